//! `ops solve` and `best N`: streams, statuses and sizes, which the manual's examples do not show.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::sandbox::{OPS, Sandbox};

/// A sandbox with `large.ops`, a 20x20 board on which swipes give more boards than any memory holds.
fn with_large_board() -> Sandbox {
    let tile = |index: u32| (1_u32 << ((index * index).wrapping_mul(2_654_435_761) % 11)) & !1;
    let row = |row: u32| {
        (0..20)
            .map(|column| tile(20 * row + column).to_string())
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = (0..20).map(|index| row(index).join(" ")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("large.ops", format!("init [{}]\n", rows.join("\n")));
    sandbox
}

#[test]
fn the_output_is_a_script_that_makes_the_condition_true() {
    let sandbox = Sandbox::new();
    sandbox.write("start.ops", "init [2 2 4 / 0 8 16]\nprint board\n");
    for condition in [
        "max >= 32",
        "tiles = 1",
        "score > 20",
        "cell 2 1 = 16",
        "best 1 = 32",
    ] {
        let check =
            format!("ops run --strict -e 'init [2 2 4 / 0 8 16]' - -e 'expect {condition}'");
        let swipes = sandbox
            .shell(&format!("ops solve start.ops --until '{condition}'"))
            .fine();
        assert!(
            swipes.len() >= 2 && swipes.lines().count() == 1,
            "{condition}: {swipes}"
        );
        sandbox.shell(&format!("echo '{swipes}' | {check}")).fine();
    }
}

#[test]
fn a_condition_that_holds_takes_an_empty_line() {
    assert_eq!(
        Sandbox::new()
            .shell("ops solve --until 'max = 32' --within 0")
            .fine(),
        "\n"
    );
}

#[test]
fn standard_input_is_read_only_for_a_dash() {
    let solve = |source| {
        let line = format!("echo 'init [0 32 / 0 32]' | ops solve {source} --until 'max = 64'");
        Sandbox::new().shell(&line).fine()
    };
    assert_eq!(solve("-"), "U\n");
    assert_eq!(
        solve(""),
        Sandbox::new().shell("ops solve --until 'max = 64'").fine()
    );
}

#[test]
fn the_score_goes_on_from_the_sources() {
    let solve = |score| format!("ops solve -e 'init [2 2 4]; L' --until 'score = {score}'");
    assert_eq!(Sandbox::new().shell(&solve(12)).fine(), "L\n");
    assert!(
        Sandbox::new()
            .shell(&solve(8))
            .failed(1)
            .contains("ops::no_solution")
    );
}

#[test]
fn a_hopeless_condition_on_a_large_board_is_refused_with_its_reason() {
    let sandbox = with_large_board();
    for (condition, reason) in [
        ("max >= 2^30", "`max` stays between 1024 and"),
        ("max = 3000", "can become 3000"),
        ("tiles = 1", "`tiles` stays between"),
        ("sum < 9", "`sum` stays"),
        ("score = 1001", "a multiple of 4"),
        ("moves = 0", "`moves` stays between 1 and 4"),
        ("cell 9 9 = 1", "can become 1"),
        ("best 12 < 4", "`best 12` stays between"),
        ("board = [2 2]", "the board is "),
        ("keypad 1 = 9", "no swipe changes `keypad 1`"),
    ] {
        let line = format!("ops solve large.ops --error-format json --until '{condition}'");
        let report = sandbox.shell(&line).failed(1);
        assert!(
            report.contains("ops::no_solution") && report.contains(reason),
            "{report}"
        );
    }
}

#[test]
fn an_overflow_is_an_error_only_if_the_search_meets_it() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.ops", "init [2^62 2^62 2^63]");
    assert_eq!(
        sandbox.shell("ops huge.ops -e 'print best 1'").fine(),
        "9223372036854775808\n"
    );
    assert_eq!(
        sandbox
            .shell("ops solve huge.ops --until 'tiles = 2'")
            .fine(),
        "L\n"
    );
    for line in [
        "ops huge.ops -e 'print best 2'",
        "ops solve huge.ops --until 'sum = 0'",
    ] {
        assert!(
            sandbox.shell(line).failed(2).contains("ops::tile_overflow"),
            "{line}"
        );
    }
}

#[test]
fn a_bad_condition_or_bound_is_an_error() {
    for (arguments, cause) in [
        ("--until max", "ops::missing"),
        ("--until 'cell 5 1 = 2'", "ops::off_board"),
        ("--until 'max = 64 or 128'", "ops::unexpected"),
        ("--until 'max = 64' --within -1", "--within"),
    ] {
        let outcome = Sandbox::new().shell(&format!("ops solve {arguments}"));
        assert_eq!(outcome.out, "");
        assert!(outcome.failed(2).contains(cause), "{arguments}");
    }
}

#[test]
fn best_is_the_same_with_any_number_of_threads() {
    let sandbox = with_large_board();
    let best = |threads| {
        sandbox
            .shell(&format!(
                "RAYON_NUM_THREADS={threads} ops large.ops -e 'print best 8'"
            ))
            .fine()
    };
    assert_eq!(best(1), best(7));
}

#[test]
fn ctrl_c_ends_a_long_search() {
    let sandbox = with_large_board();
    let mut command = sandbox.command(OPS);
    // The failed expectation says that the process is under way.
    command.args([
        "solve",
        "large.ops",
        "-e",
        "expect max = 0",
        "--until",
        "tiles < 20",
    ]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut reports = BufReader::new(child.stderr.take().unwrap());
    reports.read_line(&mut String::new()).unwrap();
    sandbox.shell(&format!("kill -INT {}", child.id())).fine();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.signal(), output.stdout),
        (Some(2), Vec::new())
    );
}
