//! `ops test --update` on real files, and its report for CI servers.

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
    sandbox.shell("chmod 750 real; ln -s real link.ops; ops test --update").fine();
    assert_eq!(sandbox.read("real"), FILLED);
    assert_eq!(fs::metadata(sandbox.path("real")).unwrap().permissions().mode() & 0o777, 0o750);
    assert!(sandbox.path("link.ops").is_symlink());
    assert_eq!(names(&sandbox), "link.ops\nreal\n");
}

#[test]
fn a_file_with_an_error_is_left_untouched() {
    let sandbox = Sandbox::new();
    let script = "test \"a\"\nexpect sum = ?\ntest \"b\"\nP 9 9 2\n";
    sandbox.write("a.ops", script);
    let err = sandbox.shell("ops test --update").failed(2);
    assert!(err.starts_with("note: a.ops is not updated, for an error on line 4"), "{err}");
    assert_eq!(sandbox.read("a.ops"), script);
}

#[test]
fn a_read_only_file_is_left_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", BLANK);
    let err = sandbox.shell("chmod a-w a.ops; ops test --update").failed(2);
    assert!(err.contains("cannot write a.ops: it is read-only"), "{err}");
    assert_eq!(sandbox.read("a.ops"), BLANK);
}

#[test]
fn a_failed_write_or_a_kill_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    let script = "expect keypad 20000 = ?\n";
    sandbox.write("a.ops", script);
    let err = sandbox.shell("trap '' XFSZ; ulimit -f 1; ops test --update").failed(2);
    assert!(err.contains("cannot write a.ops: file too large"), "{err}");
    assert_eq!(names(&sandbox), "a.ops\n");
    assert_eq!(
        sandbox.shell("(ulimit -f 1; ops test --update) 2>/dev/null; kill -l $?").out,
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
fn odd_names_stay_text_in_junit_and_json() {
    let sandbox = Sandbox::new();
    sandbox.write("<&>.ops", "test \"\\\"<a>&]]>\u{1}\"\nexpect sum = 1\ntest \"b\"\nP\ntest \"c\"\ntest \"d\"\nexpect sum = 88");
    let err = sandbox.shell("ops test --junit report.xml --error-format json").failed(2);
    for line in err.lines() {
        assert_eq!(serde_json::from_str::<serde_json::Value>(line).unwrap()["file"], "<&>.ops");
    }
    let xml = sandbox.read("report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases = cases.map(|case| {
        (
            case.attribute("name").unwrap(),
            case.first_element_child().map(|child| child.tag_name().name()),
        )
    });
    let expected = [
        ("\"<a>&]]><U+0001>", Some("failure")),
        ("b", Some("error")),
        ("c", Some("skipped")),
        ("d", None),
    ];
    assert_eq!(cases.collect::<Vec<_>>(), expected);
}
