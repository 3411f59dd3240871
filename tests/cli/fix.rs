//! `ops check --fix`: what it does to files and streams.

use std::fs;

use crate::sandbox::{Outcome, Sandbox};

#[test]
fn files_are_fixed_and_what_remains_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "```\npritn\nP 1 1 6\n```\n");
    sandbox.write("b.ops", "L // a note\r\n");
    let outcome = sandbox.shell("ops check --fix --error-format short a.ops b.ops");
    let out = "a.ops:1: fixed: remove the fence\na.ops:2: fixed: write `print`\n\
        b.ops:1: fixed: start the comment with `#`\n";
    let err = "a.ops:2:7: error[ops::bad_tile]: 6 is not a power of two\n";
    assert_eq!(
        outcome,
        Outcome {
            status: 2,
            out: out.to_owned(),
            err: err.to_owned()
        }
    );
    assert_eq!(
        [sandbox.read("a.ops"), sandbox.read("b.ops")],
        ["print\nP 1 1 6\n", "L # a note\r\n"]
    );
}

#[test]
fn standard_input_is_printed_even_if_nothing_is_fixed() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.shell("printf 'L # one' | ops check --fix -").fine(),
        "L # one"
    );
    assert_eq!(
        sandbox.shell("echo 'print(sum)' | ops check --fix -"),
        Outcome {
            status: 0,
            out: "print sum\n".to_owned(),
            err: "<stdin>:1: fixed: write `print sum`\n".to_owned(),
        }
    );
}

#[test]
fn a_read_only_file_is_an_error_only_if_it_needs_a_fix() {
    let sandbox = Sandbox::new();
    for (name, script) in [("good.ops", "print\n"), ("bad.ops", "pritn\n")] {
        sandbox.write(name, script);
        let mut permissions = fs::metadata(sandbox.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(name), permissions).unwrap();
    }
    assert_eq!(sandbox.shell("ops check --fix good.ops").fine(), "");
    let outcome = sandbox.shell("ops check --fix bad.ops");
    assert_eq!((outcome.status, outcome.out.as_str()), (2, ""));
    assert!(outcome.err.contains("read-only"), "{}", outcome.err);
    assert_eq!(sandbox.read("bad.ops"), "pritn\n");
}

#[test]
fn a_final_ctrl_z_loses_nothing() {
    let sandbox = Sandbox::new();
    for script in ["print sum\r\n\x1A", "print sum\x1A"] {
        sandbox.write("dos.ops", script);
        assert_eq!(sandbox.shell("ops dos.ops").fine(), "88\n");
    }
}
