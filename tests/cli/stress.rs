//! `ops stress`, with solutions as real child processes.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

mod batches;
mod causes;

const KATTIS: &str = "--format kattis";

fn sandbox() -> Sandbox {
    Sandbox::new().with_solution()
}

/// Stresses each solution, whose name starts with that of its bug, and gives the saved cases.
fn catch(options: &str, solutions: &[&str]) -> Vec<String> {
    let catch_one = |solution: &&str| {
        let sandbox = sandbox();
        let outcome = sandbox.shell(&format!(
            "ops stress {options} --save case.ops -- ./solution {solution}"
        ));
        let last: Vec<_> = outcome.out.lines().last().unwrap().split(' ').collect();
        assert!(
            matches!(last[..], ["FAIL", _, bug] if solution.starts_with(bug)),
            "{solution}: {last:?}"
        );
        outcome.failed(1);
        sandbox.shell("ops test case.ops").fine();
        sandbox.read("case.ops")
    };
    solutions.iter().map(catch_one).collect()
}

#[test]
fn a_right_solution_passes_with_or_without_dashes_before_it() {
    for command in [
        "-- ./solution right",
        "./solution right",
        "sh -c './solution right'",
    ] {
        let line = format!("ops stress --puzzle keypad {command}");
        assert_eq!(sandbox().shell(&line).fine(), "PASS 100/100\n");
    }
}

#[test]
fn each_board_bug_is_caught_named_and_shrunk() {
    let solutions = [
        "double-merge",
        "double-merge-cascade",
        "double-merge-repeat",
        "wrong-pair",
        "wrong-pair-right-down",
        "wrong-pair-left-up",
        "one-merge-per-line",
        "merge-before-slide",
        "gap-after-merge",
        "merge-through-tile",
        "directions-swapped",
        "directions-swapped-up-down",
        "directions-swapped-both",
        "row-column-swapped",
        "put-keeps-tile",
    ];
    for case in catch("--cases 12 --no-probe", &solutions) {
        let operations = case
            .lines()
            .filter(|line| line.starts_with(['L', 'R', 'U', 'D', 'P']));
        assert!((1..=6).contains(&operations.count()), "{case}");
    }
}

#[test]
fn each_keypad_bug_is_caught_named_and_shrunk() {
    let solutions = [
        "no-stay",
        "corner-keys",
        "off-by-one-level",
        "overflow-32",
        "overflow-32-unsigned",
        "overflow-64",
        "overflow-64-unsigned",
        "hop-missing",
        "hop-added",
        "index-wraps",
        "stay-counted-twice",
        "hop-replaced",
        "count-reduced",
        "count-rounded",
    ];
    let cases = catch("--puzzle keypad", &solutions);
    let levels: Vec<_> = cases
        .iter()
        .map(|case| case.split(' ').nth(3).unwrap())
        .collect();
    assert_eq!(
        levels,
        [
            "2", "1", "1", "16", "16", "32", "33", "2", "2", "2", "2", "3", "15", "27"
        ]
    );
    assert!(
        catch("--puzzle keypad --length 20..60 --cases 5", &["no-stay"])[0].contains("keypad 20 =")
    );
}

#[test]
fn a_generated_start_board_shrinks_to_a_few_small_tiles() {
    let case = &catch(KATTIS, &["one-merge-per-line"])[0];
    let start = ops::run(
        case.split("]\n")
            .next()
            .map(|init| format!("{init}]; print sum"))
            .unwrap()
            .as_str(),
    )
    .unwrap();
    assert_eq!(start[0].to_string(), "8\n", "{case}");
}

#[test]
fn a_bug_outside_the_catalogue_is_caught_and_gets_no_name() {
    let [one_job, three_jobs] = [1, 3].map(|jobs| {
        sandbox().shell(&format!(
            "ops stress --cases 20 --jobs {jobs} -- ./solution no-merge-above-64"
        ))
    });
    let last = one_job.out.lines().last().unwrap();
    assert!(
        last.starts_with("FAIL ") && last.ends_with("/20") && !one_job.err.contains("help:"),
        "{one_job:?}"
    );
    assert!(
        one_job
            .err
            .contains("(seen only with a tile of 128 or more)"),
        "{one_job:?}"
    );
    assert_eq!(one_job, three_jobs);
}

#[test]
fn a_line_that_is_reversed_once_gives_one_finding() {
    for solution in ["reversed-before", "reversed-after"] {
        let report = json(&sandbox(), &format!("{KATTIS} -- ./solution {solution}"));
        let [finding] = &report["findings"].as_array().unwrap()[..] else {
            panic!("{report}")
        };
        assert_eq!(finding["name"], "board-flipped");
        assert_eq!(finding["swipes"], json!(["D"]));
        let message = finding["message"].as_str().unwrap();
        assert!(message.contains("with each column reversed"), "{message}");
    }
}

#[test]
fn padding_that_fails_by_itself_is_shown_and_saved() {
    let sandbox = sandbox();
    sandbox
        .shell("ops stress --cases 2 --save case.ops -- ./solution put-adds")
        .failed(1);
    assert!(sandbox.read("case.ops").contains("init\nP 3 3 16\nexpect"));
}

#[test]
fn each_way_to_misbehave_has_its_own_verdict() {
    let verdicts = [
        ("echo Level? 10", "wrong_shape", "Level? 10"),
        ("echo 10; echo oops >&2; exit 3", "crash", "oops"),
        ("yes more", "endless_output", "more"),
    ];
    for (command, code, shown) in verdicts {
        let err = Sandbox::new()
            .shell(&format!(
                "ops stress --puzzle keypad --cases 2 --timeout 60 -- sh -c '{command}'"
            ))
            .failed(1);
        assert!(
            err.starts_with(&format!("ops::{code}\n")) && err.contains(shown),
            "{err}"
        );
    }
}

/// Each run of the command leaves a grandchild, and notes its id.
const LINGERING: &str = "sh -c 'sleep 600 & echo $! >>pids; wait'";

fn assert_none_outlives(sandbox: &Sandbox) {
    let line = r#"for pid in $(cat pids); do
        for try in $(seq 100); do case $(ps -o stat= -p "$pid") in ""|Z*) continue 2;; esac; sleep 0.1; done
        echo "$pid lives"
    done"#;
    assert!(!sandbox.read("pids").is_empty());
    assert_eq!(sandbox.shell(line).fine(), "");
}

#[test]
fn a_command_that_keeps_timing_out_ends_the_run_early() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.shell(&format!("ops stress --timeout 0.3 -- {LINGERING}"));
    assert_eq!(
        outcome.out,
        "timeout: 3 cases\nnot run, since the command keeps timing out: 97 cases\nFAIL 0/100\n"
    );
    assert_none_outlives(&sandbox);
}

#[test]
fn no_child_outlives_a_signal() {
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let sandbox = Sandbox::new();
        let line = format!(
            "ops stress --timeout 600 -- {LINGERING} & until [ -s pids ]; do sleep 0.05; done; kill -{signal} $!; wait $!"
        );
        assert!(
            sandbox
                .shell(&line)
                .failed(status)
                .contains("the run was interrupted")
        );
        assert_none_outlives(&sandbox);
    }
}

fn json(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_str(&sandbox.shell(&format!("ops stress --json {arguments}")).out).unwrap()
}

#[test]
fn a_wrong_search_is_named_on_a_small_board() {
    let solutions = [
        "double-merge",
        "search-too-shallow",
        "direction-never-tried",
    ];
    for case in catch("--format boj-12100 --size 1..6 --cases 40", &solutions) {
        assert!(case.lines().count() <= 9, "{case}");
    }
}

#[test]
fn json_gives_a_finding_with_its_line_in_reading_order() {
    let report = json(
        &sandbox(),
        "--format kattis --cases 20 -- ./solution wrong-pair-right-down",
    );
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["name"], &finding["swipes"]),
        (&json!("wrong-pair"), &json!(["R", "D"]))
    );
    assert_eq!(
        json!([finding["line"], finding["expected"], finding["actual"]]),
        json!([[0, 2, 2, 2], [0, 0, 2, 4], [0, 0, 4, 2]])
    );
    assert_eq!(report["right_swipes"], json!(["L", "U"]));
}

#[test]
fn json_always_has_all_its_keys() {
    let keys =
        |object: &Value| -> Vec<String> { object.as_object().unwrap().keys().cloned().collect() };
    let [passed, failed, silent] =
        ["./solution right", "./solution no-stay", "true"].map(|command| {
            json(
                &sandbox(),
                &format!("--puzzle keypad --cases 4 -- {command}"),
            )
        });
    assert_eq!(keys(&passed).len(), 12);
    assert_eq!(keys(&failed), keys(&passed));
    assert_eq!(failed["standard_error"], "");
    assert_eq!(silent["findings"][0]["name"], "no-output");
    assert_eq!(keys(&silent["findings"][0]).len(), 8);
}

#[test]
fn a_timeout_counts_only_if_it_happens_again() {
    let slow_once = "sh -c 'mkdir started 2>&- && sleep 60; exec ./solution right'";
    let line = format!("ops stress --puzzle keypad --cases 2 -- {slow_once}");
    assert_eq!(sandbox().shell(&line).fine(), "PASS 2/2\n");
}

#[test]
fn a_saved_input_fails_again_and_replaces_nothing() {
    let sandbox = sandbox();
    let arguments = "--cases 2 --no-probe --save-input fail.in -- ./solution";
    let report = json(&sandbox, arguments);
    assert_eq!(report["input"], sandbox.read("fail.in"));
    assert_eq!(report["answer"], sandbox.read("fail.ans"));
    assert_eq!(
        report["output"],
        sandbox.shell("./solution < fail.in").fine()
    );

    let refused = sandbox.shell(&format!(
        "rm fail.in; echo mine > fail.ans; ops stress {arguments}"
    ));
    assert!(refused.failed(2).starts_with("ops::file_exists"));
    assert!(sandbox.read("fail.ans") == "mine\n" && !sandbox.path("fail.in").exists());
    let twice = sandbox.shell("ops stress --force --save-input a.ans -- ./solution");
    assert!(twice.failed(2).contains("would be written twice"));

    sandbox.write("mine.in", "L\n");
    for own_input in ["--save ./solution", "--replay mine.in --save-input mine.in"] {
        let refused = sandbox.shell(&format!("ops stress --force {own_input} -- ./solution"));
        assert!(refused.failed(2).contains("which this run uses"));
    }
}

#[test]
fn a_replay_is_first_wrong_at_an_error_that_later_lines_hide() {
    let sandbox = sandbox();
    let hidden = "P 4 1 2\n\nL\nP 4 1 4\nP 4 2 2\n";
    let replay = "--no-probe --replay mine.in -- ./solution wrong-pair";
    sandbox.write("mine.in", hidden);
    assert_eq!(
        sandbox.shell(&format!("ops stress {replay}")).fine(),
        "PASS 1/1\n"
    );

    sandbox.write(
        "mine.in",
        format!("{hidden}{}P 4 2 4\nP 4 3 4\nL\n", "P 4 1 4\n".repeat(9)),
    );
    assert_eq!(json(&sandbox, replay)["first_wrong_line"], 3);
    let err = sandbox.shell(&format!("ops stress {replay}")).failed(1);
    let lead: Vec<_> = err.lines().skip(2).take(2).collect();
    assert!(
        lead[0].ends_with("first wrong after line 3 of mine.in"),
        "{err}"
    );
    assert!(lead[1].contains("before L"), "{err}");
}

/// Programs that are wrong only at a limit of their problem, each with its corrected form.
#[test]
fn the_cases_alone_fail_a_program_that_is_wrong_at_a_limit() {
    let oblong = r"--format kickstart --input '{rows} {cols} {ops}\n{board}' --size 1..8";
    let sandbox = sandbox();
    for (options, wrong, right) in [
        (
            "--format kickstart",
            &["always-case-1", "assumes-4x4", "two-merges-per-line"][..],
            "right",
        ),
        ("--format kickstart", &["keeps-marks"], "resets-marks"),
        (
            "--format boj-12100",
            &["tiles-in-15-bits", "never-repeats"],
            "right",
        ),
        (
            "",
            &["never-merges-2048", "tiles-in-16-bits", "sum-in-16-bits"],
            "right",
        ),
        (oblong, &["rows-for-columns"], "right"),
        (KATTIS, &["merged-value-blocks"], "right"),
        (
            "--format kattis --empty-board true",
            &["needs-a-tile"],
            "right",
        ),
    ] {
        let stress = |kind| {
            sandbox.shell(&format!(
                "ops stress --no-probe --timeout 60 {options} ./solution {kind}"
            ))
        };
        assert_eq!(stress(right).fine(), "PASS 100/100\n");
        for kind in wrong {
            assert_eq!(stress(kind).status, 1, "{kind}");
        }
    }
}

#[test]
fn a_right_program_passes_on_a_crowded_machine() {
    // It hangs whenever another copy of it is running.
    let shy = "sh -c 'echo $$ >>pids; sleep 0.05; for pid in $(grep -vx $$ pids); do kill -0 $pid 2>&- && sleep 60; done; exec ./solution right'";
    let line = format!("ops stress {KATTIS} --cases 4 --jobs 4 --timeout 2 -- {shy}");
    assert_eq!(sandbox().shell(&line).fine(), "PASS 4/4\n");
}

#[test]
#[cfg(target_os = "linux")]
fn as_process_1_it_judges_a_command_that_leaves_a_child() {
    let sandbox = Sandbox::new();
    if sandbox.shell("unshare -Urpf true").status != 0 {
        return eprintln!("skipped: this system allows no new namespaces");
    }
    let line = "unshare -Urpf ops stress --cases 5 -- sh -c 'sleep 1 & ops'";
    assert_eq!(sandbox.shell(line).fine(), "PASS 5/5\n");
}

#[test]
fn a_prompt_and_a_bug_are_two_findings() {
    let (sandbox, prompting) = (
        sandbox(),
        "sh -c 'echo Enter 17 numbers:; exec ./solution $0'",
    );
    let report = json(
        &sandbox,
        &format!("--format kattis --cases 20 -- {prompting} no-merge-above-64"),
    );
    assert_eq!(report["findings"][0]["name"], "extra-output");
    assert_eq!(report["findings"][1]["name"], "merge-missed");
    let loose =
        format!("ops stress --format kattis --cases 5 --no-probe --loose -- {prompting} right");
    assert_eq!(sandbox.shell(&loose).fine(), "PASS 5/5\n");
}

#[test]
fn the_default_suites_catch_every_bug() {
    for (puzzle, tally) in [("board", "15 of 15"), ("keypad", "5 of 5")] {
        let out = Sandbox::new()
            .shell(&format!(
                "ops gen --puzzle {puzzle} >suite.ops; ops test --bugs"
            ))
            .fine();
        assert!(out.ends_with(&format!("{tally} bugs caught\n")), "{out}");
    }
}

#[test]
fn generated_files_are_scripts_and_judge_a_command() {
    let sandbox = sandbox();
    sandbox.shell("ops gen --cases 4 --out cases").fine();
    assert_eq!(sandbox.read("cases/004.in").lines().count(), 1000);
    for line in ["ops test cases", "ops test cases -- ./solution right"] {
        assert!(sandbox.shell(line).fine().ends_with("4 passed, 0 failed\n"));
    }
    assert!(
        sandbox
            .shell("ops test cases -- ./solution")
            .failed(1)
            .starts_with("ops::wrong_answer")
    );
}
