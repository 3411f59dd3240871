//! `ops test --update` on real files.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::sandbox::Sandbox;

const BLANK: &str = "expect sum = ?\n";
const FILLED: &str = "expect sum = 88\n";

fn names(sandbox: &Sandbox) -> String {
    sandbox.shell("ls -A").fine()
}

#[test]
fn an_update_keeps_permissions_and_goes_through_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("real", BLANK);
    sandbox
        .shell("chmod 750 real; ln -s real link.ops; ops test --update")
        .fine();
    assert_eq!(sandbox.read("real"), FILLED);
    assert_eq!(
        fs::metadata(sandbox.path("real"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o750
    );
    assert!(sandbox.path("link.ops").is_symlink());
    assert_eq!(names(&sandbox), "link.ops\nreal\n");
}

#[test]
fn a_file_with_an_error_is_left_untouched() {
    let sandbox = Sandbox::new();
    let script = "test \"a\"\nexpect sum = ?\ntest \"b\"\nP 9 9 2\n";
    sandbox.write("a.ops", script);
    let err = sandbox.shell("ops test --update").failed(2);
    assert!(
        err.contains("ops::off_board") && err.contains("a.ops is not updated"),
        "{err}"
    );
    assert_eq!(sandbox.read("a.ops"), script);
}

#[test]
fn a_read_only_file_is_left_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", BLANK);
    let err = sandbox
        .shell("chmod a-w a.ops; ops test --update")
        .failed(2);
    assert!(err.contains("cannot write a.ops: it is read-only"), "{err}");
    assert_eq!(sandbox.read("a.ops"), BLANK);
}

#[test]
fn a_failed_write_or_a_kill_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    let script = "expect keypad 20000 = ?\n";
    sandbox.write("a.ops", script);
    let err = sandbox
        .shell("trap '' XFSZ; ulimit -f 1; ops test --update")
        .failed(2);
    assert!(err.contains("cannot write a.ops: file too large"), "{err}");
    assert_eq!(names(&sandbox), "a.ops\n");
    assert_eq!(
        sandbox
            .shell("(ulimit -f 1; ops test --update) 2>/dev/null; kill -l $?")
            .out,
        "XFSZ\n"
    );
    assert_eq!(sandbox.read("a.ops"), script);
}

#[test]
fn a_board_is_filled_in_as_an_aligned_grid() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.ops",
        "init [2 128 / 16 0]\r\n  expect board = ? # why\r\ninit [2 2]; expect board = ?",
    );
    sandbox.shell("ops test --update").fine();
    let filled = "init [2 128 / 16 0]\r\n  expect board = [\r\n     2 128\r\n    16   0\r\n  ] # why\r\ninit [2 2]; expect board = [2 2]";
    assert_eq!(sandbox.read("a.ops"), filled);
}

#[test]
fn a_broken_file_is_reported_as_without_an_update_and_the_refusal_comes_last() {
    let sandbox = Sandbox::new();
    let cases: Vec<_> = (1..=20)
        .map(|number| format!("test \"{number}\"; {BLANK}"))
        .collect();
    sandbox.write("a.ops", cases.concat() + "test \"typo\"; pritn\n");
    let plain = sandbox.shell("ops test");
    let updating = sandbox.shell("ops test --update");
    assert_eq!(updating.out, plain.out);
    let refusal = "note: a.ops is not updated, because of the error on line 21\n";
    assert_eq!(updating.failed(2), plain.err + refusal);
}

#[test]
fn only_a_regular_file_is_updated() {
    let sandbox = Sandbox::new();
    for line in [
        "mkfifo a.ops; ops test --update a.ops",
        "ops test --update /dev/zero",
        "yes L | ops test --update /dev/stdin",
        "echo L >b.in; mkfifo b.ans; ops test --update b.in",
    ] {
        let err = sandbox.shell(line).failed(2);
        assert!(err.contains("it is not a regular file"), "{err}");
    }
}

#[test]
fn a_binary_file_is_never_overwritten_as_an_answer() {
    let (sandbox, program) = (Sandbox::new(), "\x7FELF\x02\x01\0\0 and so on");
    sandbox.write("a.ops", FILLED);
    sandbox.write("a.out", program);
    assert_eq!(
        sandbox.shell("ops test --update --force").fine(),
        "ok   a.ops (1 case)\n1 passed, 0 failed\n"
    );
    let err = sandbox
        .shell("cp a.out b.ans; echo L >b.in; ops test --update --force b.in")
        .failed(2);
    assert!(err.contains("b.ans is a binary file"), "{err}");
    assert_eq!([sandbox.read("a.out"), sandbox.read("b.ans")], [program; 2]);
}

#[test]
fn a_suite_leaves_the_answer_of_an_input_with_its_name_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("x.ops", "test \"a\"; expect sum = 88");
    sandbox.shell("echo L >x.in; ops x.in >x.ans").fine();
    let answer = sandbox.read("x.ans");
    assert!(
        sandbox
            .shell("ops test --update --force")
            .fine()
            .ends_with("2 passed, 0 failed\n")
    );
    assert_eq!(sandbox.read("x.ans"), answer);
}

/// An access control list in Linux's binary form, which denies the file's own group everything.
#[cfg(target_os = "linux")]
fn access_list() -> Vec<u8> {
    let entries: [(u16, u16, u32); 5] = [
        (0x01, 6, !0),
        (0x02, 6, 4321),
        (0x04, 0, !0),
        (0x10, 6, !0),
        (0x20, 0, !0),
    ];
    let mut bytes = 2_u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        bytes.extend([tag.to_le_bytes(), rights.to_le_bytes()].concat());
        bytes.extend(id.to_le_bytes());
    }
    bytes
}

#[test]
#[cfg(target_os = "linux")]
fn an_update_neither_drops_nor_adds_an_access_control_list() {
    const ACCESS: &str = "system.posix_acl_access";
    let sandbox = Sandbox::new();
    let [with, without] = ["with.ops", "inherits/without.ops"].map(|name| {
        sandbox.write(name, BLANK);
        sandbox.path(name)
    });
    if let Err(error) = xattr::set(&with, ACCESS, &access_list()) {
        return eprintln!("skipped, since this file system has no access control lists: {error}");
    }
    xattr::set(
        sandbox.path("inherits"),
        "system.posix_acl_default",
        &access_list(),
    )
    .unwrap();
    sandbox.shell("ops test --update").fine();
    assert_eq!(xattr::get(with, ACCESS).unwrap(), Some(access_list()));
    assert_eq!(xattr::get(without, ACCESS).unwrap(), None);
}
