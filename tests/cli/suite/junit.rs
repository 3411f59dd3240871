//! The report for CI servers.

use crate::sandbox::Sandbox;

fn with_passing_suite() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("good.ops", "L; expect sum = 88\n");
    sandbox
}

/// The numbers of failures and errors that a report gives, which must be those that it lists.
fn problems(xml: &str) -> [usize; 2] {
    let document = roxmltree::Document::parse(xml).unwrap();
    [("failures", "failure"), ("errors", "error")].map(|(attribute, tag)| {
        let listed = document
            .descendants()
            .filter(|node| node.has_tag_name(tag))
            .count();
        assert_eq!(
            document.root_element().attribute(attribute).unwrap(),
            listed.to_string()
        );
        listed
    })
}

#[test]
fn a_run_that_fails_never_leaves_a_passing_report() {
    let sandbox = with_passing_suite();
    sandbox
        .shell("mkdir empty; echo L >idle.ops; echo 1 | tee 1.in >1.ans")
        .fine();
    for (arguments, status, expected) in [
        ("1.in -- ./nosuch", 2, [0, 1]),
        ("good.ops empty", 2, [0, 1]),
        ("good.ops --filter nothing", 2, [0, 1]),
        ("good.ops idle.ops --deny-warnings", 2, [0, 1]),
        ("good.ops --format kattis --mod 7", 2, [0, 1]),
        ("good.ops --bugs", 1, [13, 0]),
        ("good.ops >/dev/full", 2, [0, 1]),
        (r#"1.in -- sh -c "kill -KILL $$""#, 137, [0, 1]),
    ] {
        sandbox.shell("ops test good.ops --junit r.xml").fine();
        assert_eq!(problems(&sandbox.read("r.xml")), [0, 0]);
        // With `exec`, `$$` is the process of `ops`.
        let line = format!("sh -c 'exec ops test --junit r.xml {arguments}'; exit $?");
        sandbox.shell(&line).failed(status);
        assert_eq!(problems(&sandbox.read("r.xml")), expected, "{arguments}");
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report_or_an_empty_file() {
    let sandbox = with_passing_suite();
    for (name, content, arguments) in [
        ("moves.txt", "L\n", "moves.txt"),
        ("blank.txt", "", "blank.txt"),
        ("sol.sh", "#!/bin/sh\n", "good.ops -- ./sol.sh"),
        (
            "pom.xml",
            "<?xml version=\"1.0\"?>\n<project/>\n",
            "good.ops",
        ),
    ] {
        sandbox.write(name, content);
        sandbox
            .shell(&format!("ops test --junit {name} {arguments}"))
            .failed(2);
        assert_eq!(sandbox.read(name), content);
    }
    sandbox
        .shell(": >r.xml; ops test good.ops --junit r.xml")
        .fine();
    assert_eq!(problems(&sandbox.read("r.xml")), [0, 0]);
}

#[test]
fn a_report_on_a_descriptor_follows_what_is_there() {
    let sandbox = with_passing_suite();
    let results = "ok   good.ops (1 case)\n1 passed, 0 failed\n";
    for (line, before) in [
        (
            "echo earlier >log; ops test --junit /dev/stdout >>log",
            format!("earlier\n{results}"),
        ),
        ("ops test --junit /dev/stdout >log", results.to_owned()),
        (
            "echo earlier >log; ops test --junit /dev/fd/3 3>>log",
            "earlier\n".to_owned(),
        ),
    ] {
        sandbox.shell(line).fine();
        assert_eq!(
            problems(sandbox.read("log").strip_prefix(&before).unwrap()),
            [0, 0]
        );
    }
}

#[test]
fn names_survive_the_common_ci_servers() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "v1.2/a.ops",
        "test \"x\"; expect sum = 88; test \"x\"; test \"y\"",
    );
    sandbox.shell("ops test --junit r.xml").failed(2);
    let xml = sandbox.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(document.root_element().attribute("skipped"), None);
    let suite = document.root_element().first_element_child().unwrap();
    assert_eq!(
        ["name", "skipped"].map(|name| suite.attribute(name).unwrap()),
        ["v1.2/a.ops", "1"]
    );
    let cases = suite.children().filter(roxmltree::Node::is_element);
    let names = cases.map(|case| ["classname", "name"].map(|name| case.attribute(name).unwrap()));
    let expected = ["x", "x (case 2)", "y"].map(|name| ["v1_2/a_ops", name]);
    assert_eq!(names.collect::<Vec<_>>(), expected);
}

#[test]
fn odd_names_stay_text_in_junit_and_json() {
    let sandbox = Sandbox::new();
    sandbox.write("<&>.ops", "test \"\\\"<a>&]]>\u{1}\"\nexpect sum = 1\ntest \"b\"\nP\ntest \"c\"\ntest \"d\"\nexpect sum = 88");
    let err = sandbox
        .shell("ops test --junit report.xml --error-format json")
        .failed(2);
    for line in err.lines() {
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(line).unwrap()["file"],
            "<&>.ops"
        );
    }
    let xml = sandbox.read("report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document
        .descendants()
        .filter(|node| node.has_tag_name("testcase"));
    let cases = cases.map(|case| {
        (
            case.attribute("name").unwrap(),
            case.first_element_child()
                .map(|child| child.tag_name().name()),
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
