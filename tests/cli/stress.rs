//! `ops gen` and `ops stress`, with solutions as real child processes.

use crate::sandbox::Sandbox;

const KATTIS: &str =
    r"--input '{board}\n{ops}' --answer '{board}' --spell 0,2,1,3 --style swipes --length 1";

fn sandbox() -> Sandbox {
    Sandbox::new().with_solution()
}

/// Stresses each solution, whose name starts with that of its bug, and gives the saved cases.
fn catch(options: &str, solutions: &[&str]) -> Vec<String> {
    let catch_one = |solution: &&str| {
        let sandbox = sandbox();
        let outcome = sandbox
            .shell(&format!("ops stress {options} --save case.ops -- ./solution {solution}"));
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
fn a_right_solution_passes() {
    for (options, solution) in
        [("", "right"), ("--puzzle keypad", "right"), (KATTIS, "right kattis")]
    {
        assert_eq!(
            sandbox().shell(&format!("ops stress {options} -- ./solution {solution}")).fine(),
            "PASS 100/100\n"
        );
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
    for case in catch("", &solutions) {
        let operations = case.lines().filter(|line| line.starts_with(['L', 'R', 'U', 'D', 'P']));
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
    ];
    let cases = catch("--puzzle keypad", &solutions);
    let levels: Vec<_> = cases.iter().map(|case| case.split(' ').nth(3).unwrap()).collect();
    assert_eq!(levels, ["2", "1", "1", "16", "16", "32", "33"]);
    assert!(
        catch("--puzzle keypad --length 20..60 --cases 5", &["no-stay"])[0].contains("keypad 20 =")
    );
}

#[test]
fn a_generated_start_board_shrinks_to_a_few_small_tiles() {
    let case = &catch(KATTIS, &["one-merge-per-line kattis"])[0];
    let start = ops::run(
        case.split("]\n").next().map(|init| format!("{init}]; print sum")).unwrap().as_str(),
    )
    .unwrap();
    assert_eq!(start[0].to_string(), "8\n", "{case}");
}

#[test]
fn a_bug_outside_the_catalogue_is_caught_and_gets_no_name() {
    let [one_job, three_jobs] = [1, 3].map(|jobs| {
        sandbox()
            .shell(&format!("ops stress --cases 20 --jobs {jobs} -- ./solution no-merge-above-64"))
    });
    let last = one_job.out.lines().last().unwrap();
    assert!(
        last.starts_with("FAIL ") && last.ends_with("/20") && !one_job.err.contains("help:"),
        "{one_job:?}"
    );
    assert_eq!(one_job, three_jobs);
}

#[test]
fn padding_that_fails_by_itself_is_shown_and_saved() {
    let sandbox = sandbox();
    sandbox.shell("ops stress --cases 2 --save case.ops -- ./solution put-adds").failed(1);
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
        assert!(err.starts_with(&format!("ops::{code}\n")) && err.contains(shown), "{err}");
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
        assert!(sandbox.shell(&line).failed(status).contains("the run was interrupted"));
        assert_none_outlives(&sandbox);
    }
}

#[test]
fn the_default_suites_catch_every_bug() {
    for (puzzle, tally) in [("board", "9 of 9"), ("keypad", "5 of 5")] {
        let out = Sandbox::new()
            .shell(&format!("ops gen --puzzle {puzzle} >suite.ops; ops test --bugs"))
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
        sandbox.shell("ops test cases -- ./solution").failed(1).starts_with("ops::wrong_answer")
    );

    let before = sandbox.read("cases/002.in");
    sandbox.shell("rm cases/001.*; ops gen --seed 2 --out cases").failed(2);
    assert!(!sandbox.path("cases/001.in").exists() && sandbox.read("cases/002.in") == before);
    let forced = sandbox.shell("ops gen --seed 2 --cases 2 --out cases --force");
    assert_eq!(forced.err, "note: older cases are still there, from cases/003.in on\n");
    assert_ne!(sandbox.read("cases/002.in"), before);
}

#[test]
fn the_game_style_is_legal_play() {
    Sandbox::new()
        .shell("ops gen --style game --size 6x6 --cases 5 --length 300 | ops --strict")
        .fine();
}

/// Users keep seeds in place of cases, so these sums must never change.
#[test]
fn the_same_options_give_the_same_bytes_in_every_release() {
    let sums = [
        ("", "893783876 399941"),
        ("--seed 7 --size 3x5 --max-tile 64 --length 0..300 --cases 20", "1476908079 17366"),
        (r"--input '{board}\n{ops}' --answer '{score}' --length 5", "3996982510 12017"),
        ("--puzzle keypad", "2961073502 4742"),
        (
            "--puzzle keypad --length 1..10^18 --mod 1e9+7 --setup 'keypad rule knight'",
            "2869359191 14042",
        ),
    ];
    for (options, sum) in sums {
        assert_eq!(
            Sandbox::new().shell(&format!("ops gen {options} 2>/dev/null | cksum")).fine().trim(),
            sum,
            "{options}"
        );
    }
}
