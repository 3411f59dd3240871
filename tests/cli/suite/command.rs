//! `ops test -- COMMAND`, and how any command is run.

use crate::sandbox::Sandbox;

/// A command that acts as `ops`, and adds each input to `log` with a `.` after it.
const LOGGING: &str = "sh -c 'tee -a log | ops; echo . >>log'";

fn with_answer(answer: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "1\n");
    sandbox.write("1.ans", answer);
    sandbox
}

#[test]
fn output_is_compared_as_bytes() {
    let outputs: [(&[u8], &[u8], &str); 9] = [
        (b"caf\xE9", b"caf\xE9\n", ""),
        (b"1 2", b"1\x0B\x0C2\r\n", ""),
        (b"1 2", b"\xEF\xBB\xBF1 2", "byte-order mark"),
        (b"\xEF\xBB\xBFcaf\xE9", b"caf\xE9", ""),
        (b"\xFF\xFE1\0 \x002\0", b"1 2", ""),
        (
            b"caf\xE9",
            b"caf\xE8",
            r"token 1 is `caf\xE8`, but the answer has `caf\xE9`",
        ),
        (b"1 2", "1\u{A0}2".as_bytes(), "token 1 is `1<U+00A0>2`"),
        ("1\u{A0}2".as_bytes(), b"1 2", "the answer has `1<U+00A0>2`"),
        (b"Yes", b"YES", "letter case counts"),
    ];
    for (answer, output, difference) in outputs {
        let sandbox = with_answer(answer);
        sandbox.write("output", output);
        let outcome = sandbox.shell("ops test --error-format short -- cat output");
        assert_eq!(
            outcome.status,
            i32::from(!difference.is_empty()),
            "{outcome:?}"
        );
        assert!(outcome.err.contains(difference), "{outcome:?}");
    }
}

#[test]
fn a_command_may_open_its_streams_again_and_print_more_than_a_pipe_holds() {
    let sandbox = with_answer("");
    let command = "seq 50000 >/dev/stdout; seq 50000 >/dev/stderr; cat /dev/stdin >/dev/stdout";
    sandbox
        .shell(&format!(
            "(seq 50000; echo 1) >1.ans; ops test --timeout 60 -- sh -c '{command}'"
        ))
        .fine();
}

#[test]
fn a_grandchild_that_keeps_the_output_open_is_not_waited_for() {
    with_answer("1")
        .shell("ops test --timeout 60 -- sh -c 'sleep 600 & cat'")
        .fine();
}

#[test]
fn the_end_of_a_long_log_is_shown() {
    let command = "sh -c 'seq 200000 >&2; echo ValueError: the cause >&2; exit 1'";
    let err = with_answer("1")
        .shell(&format!("ops test --timeout 60 -- {command}"))
        .failed(1);
    assert!(
        err.contains("200000\n") && err.contains("ValueError: the cause"),
        "{err}"
    );
}

#[test]
fn a_hangup_ends_the_run_unless_it_is_ignored() {
    // `$$` is the shell that becomes `ops`. An orphan's `$PPID` would be process 1.
    let line = r#"sh -c 'exec ops test --timeout 60 -- sh -c "kill -HUP $$; cat"'; exit $?"#;
    let sandbox = with_answer("1");
    assert!(
        sandbox
            .shell(&format!("nohup {line}"))
            .fine()
            .ends_with("1 passed, 0 failed\n")
    );
    sandbox.shell(line).failed(129);
}

#[test]
fn a_command_that_cannot_start_gets_advice_that_fits() {
    for (set_up, command, advice) in [
        (
            "echo 'int main() {}' >x.cpp",
            "./x.cpp",
            "compile it with `c++ -O2 -o solution ./x.cpp`",
        ),
        ("echo 'int main() {}' >x.cpp", "x.cpp", "compile it"),
        (
            "echo 'int main() {}' >x.cpp; chmod +x x.cpp",
            "./x.cpp",
            "compile it",
        ),
        ("echo pass >x.py", "./x.py", "`python3 ./x.py`"),
        (
            r"printf '#!/bin/sh\r\n' >x; chmod +x x",
            "./x",
            "the interpreter on its `#!` line",
        ),
        ("echo pass >'a b.py'", "'./a b.py'", "`python3 './a b.py'`"),
        ("mkdir x", "./x", "it is a folder"),
    ] {
        let err = with_answer("1")
            .shell(&format!("{set_up}; ops test -- {command}"))
            .failed(2);
        assert!(err.contains(advice), "{err}");
    }
}

#[test]
fn a_case_is_sent_after_its_set_up_and_padded() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.ops",
        "U\ntest \"a\"; L; expect sum = 88\ntest \"b\"; init; R; expect max = ?",
    );
    let out = sandbox
        .shell(&format!(
            "ops test s.ops --length 3 --timeout 60 -- {LOGGING}"
        ))
        .fine();
    assert_eq!(out, "ok   s.ops (2 cases)\n2 passed, 0 failed\n");
    assert_eq!(
        sandbox.read("log"),
        "P 3 3 16\nU\nL\n.\nP 3 3 16\nP 3 3 16\nR\n.\n"
    );
}

#[test]
fn a_case_is_sent_up_to_each_check_of_each_game() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.ops",
        "D; init; L; print; expect sum = 88; R; print; init; U",
    );
    sandbox
        .shell(&format!(
            "ops test s.ops --length 0..9 --timeout 60 -- {LOGGING}"
        ))
        .fine();
    assert_eq!(sandbox.read("log"), "L\n.\nL\nR\n.\nU\n.\n");
}

#[test]
fn a_case_is_repeated_to_fill_the_smallest_batch() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ops", "init [2 2 0 0]; L");
    sandbox
        .shell("ops test s.ops --format line --batch 2 --timeout 60 -- sh -c 'cat >log; echo 4 0 0 0 4 0 0 0'")
        .fine();
    assert_eq!(sandbox.read("log"), "2\n2 2 0 0\n2 2 0 0\n");
}

#[test]
fn each_count_of_a_case_is_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ops", "expect keypad 1 = 10; expect keypad 2 = 36");
    let err = sandbox
        .shell("ops test s.ops --puzzle keypad -- echo 10")
        .failed(1);
    assert!(
        err.contains("token 1 is `10`, but the answer has `36`"),
        "{err}"
    );
}

#[test]
fn a_case_that_is_itself_wrong_does_not_reach_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("s.ops", "L; expect sum = 1");
    let err = sandbox
        .shell(&format!("ops test s.ops -- {LOGGING}"))
        .failed(1);
    assert!(
        err.starts_with("ops::expect_failed") && !sandbox.path("log").exists(),
        "{err}"
    );
}

#[test]
fn a_script_with_an_answer_file_is_sent_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("echo 'L # as it is' >s.ops; ops s.ops >s.ans")
        .fine();
    sandbox
        .shell(&format!("ops test s.ops --timeout 60 -- {LOGGING}"))
        .fine();
    assert_eq!(sandbox.read("log"), "L # as it is\n.\n");
}

#[test]
fn loose_ignores_prompts_and_punctuation() {
    let sandbox = with_answer("2 0");
    assert!(
        sandbox
            .shell("ops test -- echo 'Row 1: [2, 0]'")
            .failed(1)
            .contains("--loose")
    );
    sandbox
        .shell("ops test --loose -- echo 'Row 1: [2, 0]'")
        .fine();
    sandbox
        .shell("ops test --loose -- echo 'Row 1: [0, 2]'")
        .failed(1);
}

#[test]
fn the_suites_in_a_folder_are_not_left_out_in_silence() {
    let sandbox = with_answer("1");
    sandbox.write("edges.ops", "test \"r\"; R");
    let outcome = sandbox.shell("ops test -- cat");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    assert!(
        outcome.err.contains("left out 1 file, such as edges.ops"),
        "{outcome:?}"
    );
}
