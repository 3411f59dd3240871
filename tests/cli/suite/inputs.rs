//! Which `.in` files are inputs, and that a pass leaves none of them out.

use serde_json::{Value as Json, json};

use crate::sandbox::Sandbox;

fn with_answered_input() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell("echo L >1.in; ops 1.in >1.ans").fine();
    sandbox
}

#[test]
fn an_input_without_an_answer_fails_the_run() {
    for options in ["", "--format 4096-ii --length 1", "--timeout 60 -- ops"] {
        let sandbox = with_answered_input();
        sandbox
            .shell("mkdir more; echo R >more/right.in; ops more/right.in >more/right.sol")
            .fine();
        let outcome = sandbox.shell(&format!("ops test --junit r.xml {options}"));
        assert!(
            outcome.out.ends_with("1 passed, 0 failed, 1 skipped\n"),
            "{outcome:?}"
        );
        let err = outcome.failed(2);
        assert!(
            err.starts_with("ops::no_answer") && err.contains("more/right.sol"),
            "{err}"
        );
        let xml = sandbox.read("r.xml");
        assert!(
            xml.contains(r#"errors="1""#) && xml.contains(r#"file="more/right.in""#),
            "{xml}"
        );
    }
}

#[test]
fn templates_and_the_invalid_inputs_of_a_package_are_left_out() {
    let sandbox = with_answered_input();
    sandbox.write("Makefile.in", "all: solution\n");
    sandbox.write("config.h.in", "#undef DEBUG\n");
    sandbox.write("data/invalid_input/1.in", "P 9 9 2\n");
    sandbox.shell("mkdir data/invalid_output; cp 1.in data/invalid_output; echo 0 >data/invalid_output/1.ans").fine();
    for options in ["", "--format 4096-ii --length 1", "--timeout 60 -- ops"] {
        let out = sandbox.shell(&format!("ops test {options}")).fine();
        assert_eq!(out, "ok   1.in (1 case)\n1 passed, 0 failed\n");
    }
    sandbox.shell("ops test data/invalid_output").failed(1);
}

#[test]
fn a_file_that_may_be_a_broken_input_is_not_left_out_in_silence() {
    let sandbox = with_answered_input();
    sandbox.write("sample.in", "abc\n");
    let err = sandbox.shell("ops test --timeout 60 -- ops").failed(0);
    assert!(
        err.starts_with("note: left out 1 file, such as sample.in"),
        "{err}"
    );
    sandbox.write("sample.sol", "cba\n");
    assert!(
        sandbox
            .shell("ops test --timeout 60 -- ops")
            .failed(2)
            .contains("sample.sol")
    );
}

#[test]
fn an_input_outside_the_limits_is_refused_though_it_has_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("large.in", "2\n2048 0\n0 2\n");
    let err = sandbox
        .shell("ops test --format boj-12100 --update")
        .failed(2);
    assert!(
        err.starts_with("ops::bad_input") && err.contains("1024"),
        "{err}"
    );
    assert!(!sandbox.path("large.ans").exists());
}

#[test]
fn inputs_that_are_no_scripts_get_one_report_with_their_format() {
    for format in ["kattis", "kickstart", "line"] {
        let sandbox = Sandbox::new();
        sandbox
            .shell(&format!(
                "ops gen --cases 3 --format {format} --out . 2>/dev/null"
            ))
            .fine();
        let err = sandbox.shell("ops test --error-format json").failed(2);
        let report: Json = serde_json::from_str(&err).unwrap();
        assert_eq!(
            report["message"],
            "3 `.in` files are not scripts, and no format is given"
        );
        assert_eq!(report["help"], format!("add `--format {format}`"));
    }
}

#[test]
fn a_case_that_cannot_be_sent_fails_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "test \"sent\"; L; test \"small\"; init 2x2; L");
    let outcome = sandbox.shell("ops test a.ops --timeout 60 -- ops");
    assert!(
        outcome.out.ends_with("1 passed, 0 failed, 1 skipped\n"),
        "{outcome:?}"
    );
    assert!(
        outcome
            .failed(2)
            .contains("1 case could not be sent to the command")
    );
}

#[test]
fn a_reference_writes_and_checks_the_answers_from_its_own_folder() {
    let sandbox = Sandbox::new();
    let format = "input = '{board}'\nsize = '1x3'\nlength = 0\ntiles = '1,2,3,X'\ntimeout = 60\nreference = 'sh rule.sh'";
    sandbox.write("problem/p.toml", format);
    sandbox.write("problem/rule.sh", "tr X Y");
    sandbox.write("1.in", "3 X 0\n");
    let test =
        |options: &str| sandbox.shell(&format!("ops test --format problem/p.toml {options}"));
    test("--update").fine();
    assert_eq!(sandbox.read("1.ans"), "3 Y 0\n");
    assert!(
        test("--reference cat")
            .failed(1)
            .starts_with("ops::answer_differs")
    );
    assert!(test("--bugs").failed(2).contains("needs the standard rule"));

    sandbox.write("a.ops", "L; expect max = ?");
    assert!(
        test("a.ops --update")
            .failed(2)
            .contains("needs the standard rule")
    );
    assert_eq!(sandbox.read("a.ops"), "L; expect max = ?");

    sandbox.write("2.in", "1 1 1\n");
    for reference in ["false", "true"] {
        let err = test(&format!("2.in --update --reference {reference}")).failed(2);
        assert!(
            err.starts_with("ops::reference_failed") && !sandbox.path("2.ans").exists(),
            "{err}"
        );
    }
    sandbox.write("2.in", "1 4 1\n");
    assert!(
        test("2.in --update")
            .failed(2)
            .starts_with("ops::bad_input")
    );
}

#[test]
fn a_reference_gets_the_bytes_that_a_solution_gets() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "l\n");
    let test = |options: &str| {
        sandbox.shell(&format!(
            "ops test --length 1 --reference cat --timeout 60 {options}"
        ))
    };
    test("-- cat").fine();
    let warning = test("--update --junit r.xml").failed(0);
    assert!(
        warning.contains("1.in has `l` where the format writes `L`"),
        "{warning}"
    );
    assert_eq!(sandbox.read("1.ans"), "l\n");
    assert!(!sandbox.read("r.xml").contains("<skipped"));
    test("--deny-warnings").failed(2);

    sandbox.write("1.ans", "stale\n");
    assert!(test("--update").failed(1).contains("`--force` replaces"));
    sandbox.write("1.in", "2 2 4\n");
    assert!(test("").failed(2).contains("that is the default format"));
}

#[test]
fn inputs_that_are_unusual_in_one_way_share_a_warning() {
    let sandbox = Sandbox::new();
    for name in ["1", "2", "3"] {
        sandbox.write(&format!("{name}.in"), "2 2 0 0\r\n");
        sandbox.write(&format!("{name}.ans"), "4 0 0 0\n");
    }
    let outcome = sandbox.shell("ops test --format line --json --error-format short");
    let json: Json = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(json["cases"][0]["reports"][0]["code"], "ops::unusual_input");
    assert_eq!(outcome.failed(0).lines().count(), 1);
    sandbox
        .shell("ops test --format line --deny-warnings")
        .failed(2);
}

#[test]
fn json_has_the_result_of_each_case() {
    let sandbox = Sandbox::new();
    let script = "init [2 2 4 0]; L\ntest \"a\"; expect max = 4\ntest \"b\"; expect board = [8 0 0 0]\ntest \"c\"";
    sandbox.write("a.ops", script);
    let outcome = sandbox.shell("ops test a.ops nothing/ --json --bugs=double-merge,wrong-pair");
    assert_eq!(outcome.status, 2);
    let json: Json = serde_json::from_str(&outcome.out).unwrap();
    let [a, b, c] = [0, 1, 2].map(|index| &json["cases"][index]);
    assert_eq!(
        *a,
        json!({ "file": "a.ops", "name": "a", "result": "passed", "reports": [], "suspects": [] })
    );
    assert_eq!(
        [&b["result"], &b["reports"][0]["code"], &b["suspects"][0]],
        ["failed", "ops::expect_failed", "double-merge"]
    );
    assert_eq!(c["result"], "skipped");
    assert_eq!(
        [&json["passed"], &json["failed"], &json["skipped"]],
        [1, 2, 1]
    );
    assert_eq!(
        [&json["bugs"][0]["caught"], &json["bugs"][1]["caught"]],
        [true, false]
    );
}
