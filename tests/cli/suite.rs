//! `ops test`: finding and running files.

mod command;
mod findings;
mod formats;
mod inputs;
mod junit;
mod update;

use crate::sandbox::Sandbox;

#[test]
fn a_piped_suite_catches_the_bugs_that_its_file_does() {
    let sandbox = Sandbox::new();
    let file = sandbox
        .shell("ops gen --cases 8 --length 100 >s.ops; ops test --bugs s.ops")
        .fine();
    let pipe = sandbox
        .shell("cat s.ops | ops test --bugs /dev/stdin")
        .fine();
    assert!(pipe.ends_with("15 of 15 bugs caught\n"), "{pipe}");
    assert_eq!(pipe.replace("/dev/stdin", "s.ops"), file);
}

#[test]
fn a_named_pipe_with_cases_and_an_answer_is_read_once() {
    let line = r#"mkfifo a.ops; echo 88 >a.ans
        echo 'test "a"; print sum; expect max = 32' >a.ops & ops test a.ops"#;
    assert_eq!(
        Sandbox::new().shell(line).fine(),
        "ok   a.ops (2 cases)\n2 passed, 0 failed\n"
    );
}

#[test]
fn linked_folders_are_searched_once_each() {
    let sandbox = Sandbox::new();
    sandbox.write("elsewhere/a.ops", "expect sum = 88");
    sandbox.write("cases/v2/b.ops", "expect sum = 88");
    let links =
        "ln -s ../elsewhere linked; ln -s v2 latest; ln -s . self; ln -s .. up; ln -s no gone";
    assert_eq!(
        sandbox
            .shell(&format!("(cd cases; {links}); ops test --list cases"))
            .fine(),
        "cases/linked/a.ops\ncases/v2/b.ops\n"
    );
}

#[test]
fn a_pipe_in_a_folder_is_reported_and_not_read() {
    let outcome = Sandbox::new().shell("mkfifo x.ops; echo 'expect sum = 88' >y.ops; ops test");
    assert_eq!(outcome.out, "ok   y.ops (1 case)\n1 passed, 0 failed\n");
    assert!(
        outcome
            .failed(2)
            .contains("cannot read x.ops: it is not a regular file")
    );
}

#[test]
fn an_answer_file_may_have_any_encoding_and_spaces_that_a_script_may() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "print sum; print max");
    let utf16: Vec<_> = "\u{FEFF}88\r\n32"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for answer in ["\u{FEFF}88\u{A0}32".as_bytes(), &utf16] {
        sandbox.write("a.out", answer);
        assert!(
            sandbox
                .shell("ops test")
                .fine()
                .ends_with("1 passed, 0 failed\n")
        );
    }
}

#[test]
fn output_far_longer_than_the_answer_is_not_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "keypad list 8\n".repeat(1000));
    let err = sandbox
        .shell("echo 1 >a.ans; ulimit -v 2000000; ops test")
        .failed(1);
    assert!(
        err.contains("token 1 is `AAAAAAAA`, but the answer has `1`"),
        "{err}"
    );
    sandbox.write("a.in", "keypad list 5\n".repeat(5));
    let err = sandbox
        .shell("ops -e 'keypad list 5' >a.ans; ops test")
        .failed(1);
    assert!(
        err.contains("the answer ends where the output has `AAAAA`"),
        "{err}"
    );
}

#[test]
fn each_case_after_a_long_set_up_gets_its_own_suspects() {
    let sandbox = Sandbox::new();
    let cases = [("8 0 0 0", "double-merge"), ("4 0 4 0", "gap-after-merge")];
    let mut script = "L R\n".repeat(2000) + "init [2 2 4 0]\n";
    for (board, bug) in cases {
        script = format!("{script}test \"{bug}\"; L; expect board = [{board}]\n");
    }
    sandbox.write("a.ops", script);
    let out = sandbox.shell("ops test").out;
    for (_, bug) in cases {
        assert!(
            out.contains(&format!(
                "\"{bug}\" fails, but would pass under the bug `{bug}`"
            )),
            "{out}"
        );
    }
}

#[test]
fn the_cases_offered_for_missed_bugs_complete_the_suite() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "P 1 1 2; L; expect sum > 2; expect keypad 1 = 10");
    let line = "ops test --bugs a.ops | sed -n 's/^    //p' >b.ops; ops test --bugs a.ops b.ops";
    let all = sandbox.shell(line).fine();
    assert!(
        all.contains("\nno-move ") && !all.contains("does not apply"),
        "{all}"
    );
    let named = sandbox
        .shell("ops test --bugs=no-move,no-stay a.ops b.ops")
        .fine();
    assert!(named.ends_with("2 of 2 bugs caught\n"), "{named}");
    assert!(
        sandbox
            .shell("ops test --bugs=no-mvoe")
            .failed(2)
            .contains("no-move")
    );
    assert!(
        sandbox
            .shell("ops test --bugs no-move")
            .failed(2)
            .contains("`--bugs=no-move`")
    );
}

#[test]
fn a_new_tile_in_an_expected_board_does_not_hide_the_bug() {
    let suspects = |board| {
        let line = format!("echo 'init [2 2 4 0]; L; expect board = [{board}]' >a.ops; ops test");
        Sandbox::new().shell(&line).out
    };
    assert!(suspects("8 0 0 2").contains("under the bug `double-merge`"));
    assert!(!suspects("4 4 0 2").contains("under the bug"));
}

#[test]
fn a_case_with_a_duplicate_name_catches_no_bug() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "test \"a\"; L; expect sum = 88\n".repeat(2));
    assert!(
        sandbox
            .shell("ops test --bugs")
            .out
            .ends_with("0 of 13 bugs caught\n")
    );
}

#[test]
fn searches_and_comparisons_are_run_under_each_bug() {
    for (case, bug, coverage) in [
        ("init [2 2 4]; expect best 1 = 4", "double-merge", "caught"),
        (
            "init [2 2 4]; expect best 1 >= 4",
            "double-merge",
            "not caught",
        ),
        (
            "init [2 4 2]; expect moves = 0",
            "merge-through-tile",
            "caught",
        ),
        (
            "init [2 2 2 2]; L; expect tiles < 3",
            "one-merge-per-line",
            "caught",
        ),
    ] {
        let out = Sandbox::new()
            .shell(&format!("echo '{case}' >a.ops; ops test --bugs"))
            .out;
        assert!(
            out.contains(&format!("\n{bug:21}{coverage}")),
            "{case}: {out}"
        );
    }
}

#[test]
fn the_verdict_stands_when_the_reader_has_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "expect sum = 88");
    sandbox.write("z.ops", "expect sum = 1");
    // The pipe is closed before `ops` starts.
    let line =
        "mkfifo closed; { cat closed; ops test; echo $? >status; } 2>&1 | { exec <&-; : >closed; }";
    sandbox.shell(line).fine();
    assert_eq!(sandbox.read("status"), "1\n");
}

#[test]
fn a_file_is_given_up_after_ten_thousand_errors() {
    let sandbox = Sandbox::new();
    let case = |name| format!("test \"{name}\"; expect sum = 88\n");
    sandbox.write(
        "a.ops",
        [
            case("first"),
            case("junk"),
            "x;".repeat(10_000),
            case("last"),
        ]
        .concat(),
    );
    let all = sandbox.shell("ops test --error-format short 2>&1");
    assert_eq!(all.status, 2);
    assert!(
        all.out
            .contains("its later cases were not run\n1 passed, 2 failed"),
        "{}",
        all.out
    );
    assert!(
        sandbox
            .shell("ops test --filter last")
            .out
            .ends_with("1 passed, 0 failed\n")
    );
}

#[test]
fn an_endless_input_meets_a_named_limit() {
    let endless = "yes \"$(printf '%4000s')\" |";
    for command in ["stress --replay - -- cat", "check --fix -"] {
        let err = Sandbox::new()
            .shell(&format!("{endless} ops {command}"))
            .failed(2);
        assert!(
            err.starts_with("ops::limit") && err.contains("256 MiB"),
            "{err}"
        );
    }
}
