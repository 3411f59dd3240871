//! `ops verify` on the logs of a small game, and playing that game.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

const KEYS: &str = "yes 'a s d w a w d s' | head -n 40 | tr ' ' '\\n'";

/// The findings that a log can show, each of which is also an argument of the game.
const BUGS: [&str; 8] = [
    "tile-after-idle-swipe",
    "no-new-tile",
    "too-many-new-tiles",
    "bad-new-tile",
    "new-tile-on-tile",
    "double-merge",
    "one-merge-per-line",
    "wrong-merge-value",
];

fn shell(line: &str) -> Outcome {
    Sandbox::new().with_game().shell(line)
}

/// The commonest finding of a run with `--json`.
#[track_caller]
fn finding(outcome: &Outcome) -> Value {
    assert_eq!(outcome.status, 1, "{}{}", outcome.out, outcome.err);
    serde_json::from_str::<Value>(&outcome.out).unwrap()["findings"][0]["name"].clone()
}

#[test]
fn the_log_of_a_right_game_passes() {
    for manner in ["", "animated 3x3", "3x5"] {
        let out = shell(&format!("{KEYS} | ./game {manner} | ops verify")).fine();
        assert!(out.starts_with("PASS "), "{out}");
        assert!(out.ends_with(" 0 wrong, no score checked\n"), "{out}");
    }
}

#[test]
fn a_log_shows_each_bug() {
    for bug in BUGS {
        let outcome = shell(&format!("{KEYS} | ./game {bug} | ops verify --json"));
        assert_eq!(finding(&outcome), bug);
    }
}

#[test]
fn json_lists_every_wrong_move_with_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "8 0\n16 0\n\n8 2\n16 0\n\n8 0\n16 2\n\n0 8\n16 2\n");
    let outcome = sandbox.shell("ops verify --json log");
    let summary: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!((outcome.status, &summary["moves"]), (1, &json!(3)));
    assert_eq!(
        summary["wrong"],
        json!([
            {"move": 1, "line": 4, "name": "tile-after-idle-swipe"},
            {"move": 2, "line": 7, "name": "no-new-tile"},
            {"move": 3, "line": 10, "name": "no-new-tile"},
        ])
    );
    assert_eq!(summary["findings"][0]["name"], "no-new-tile");
    assert_eq!(summary["findings"][0]["count"], 2);
}

#[test]
fn the_status_is_1_for_an_unreadable_board_and_2_without_a_move() {
    let report = shell(&format!("{KEYS} | ./game odd-new-tile | ops verify")).failed(1);
    assert!(report.contains("`3` is not a tile"), "{report}");
    assert!(
        shell("./game | ops verify")
            .failed(2)
            .contains("1 board of size 4x4")
    );
    assert!(
        shell("printf '2 0 0\\n0 3 0\\n0 0 0\\n' | ops verify")
            .failed(2)
            .contains("not a tile")
    );
}

#[test]
fn saving_replaces_neither_the_log_nor_another_file() {
    let sandbox = Sandbox::new().with_game();
    sandbox
        .shell(&format!("{KEYS} | ./game > log; echo mine > old.ops"))
        .fine();
    assert!(
        sandbox
            .shell("ops verify log --save log --force")
            .failed(2)
            .contains("would replace")
    );
    let report = sandbox
        .shell("ops verify --save log --force < log")
        .failed(2);
    assert!(report.contains("would replace"), "{report}");
    sandbox.shell("ops verify log --save old.ops").failed(2);
    assert_eq!(sandbox.read("old.ops"), "mine\n");
    sandbox
        .shell("ops verify log --save old.ops --force && ops --strict old.ops")
        .fine();
}

#[test]
fn json_has_the_same_keys_for_each_verdict() {
    let mut key_lists = Vec::new();
    for (manner, verdict, status) in [
        ("scored", "pass", 0),
        ("wrong-score", "fail", 1),
        ("words", "unchecked", 2),
    ] {
        let outcome = shell(&format!("{KEYS} | ./game {manner} | ops verify --json"));
        let object: Value = serde_json::from_str(&outcome.out).unwrap();
        assert_eq!(
            (outcome.status, &object["verdict"]),
            (status, &json!(verdict))
        );
        let keys: Vec<String> = object.as_object().unwrap().keys().cloned().collect();
        key_lists.push(keys);
    }
    key_lists.dedup();
    assert_eq!(key_lists.len(), 1);
}

#[test]
fn a_house_rule_fails_only_when_warnings_are_denied() {
    let line = format!("{KEYS} | ./game one-start-tile | ops verify");
    assert!(shell(&line).failed(0).contains("starts with 1 tile"));
    let outcome = shell(&format!("{line} --deny-warnings"));
    assert_eq!(outcome.status, 1);
    assert!(outcome.out.starts_with("FAIL "), "{}", outcome.out);
}

#[test]
fn a_right_game_passes_however_it_draws_and_reads() {
    std::thread::scope(|scope| {
        for (moves, options, manner) in [
            (100, "", "3x3 starts-again scored"),
            (30, "", "3x5"),
            (30, "", "full-screen scored"),
            (30, "", "full-screen curses"),
            (30, "", "full-screen spaces"),
            (15, "", "full-screen animated row-by-row scored"),
            (15, "", "drops-keys"),
            (15, "", "full-screen loses-output"),
            (15, "", "edited-lines"),
            (15, "", "late"),
            (15, r"--start 'Ann\n4\n'", "asks"),
            (15, "--keys arrows", "full-screen arrows"),
            (15, "--keys left,right,up,down", "words"),
        ] {
            let line =
                format!("ops verify --deny-warnings --moves {moves} {options} -- ./game {manner}");
            scope.spawn(move || {
                let Outcome { out, err, .. } = shell(&line);
                let expected = format!("PASS {moves} moves checked");
                assert!(out.starts_with(&expected), "{manner}: {out}{err}");
            });
        }
    });
}

#[test]
fn by_default_a_game_is_played_until_everything_is_tested() {
    let out = shell("ops verify -- ./game 3x3 scored").fine();
    assert!(
        out.starts_with("PASS ") && out.ends_with(" 0 wrong\n"),
        "{out}"
    );
    let notes = shell("ops verify --moves 5 -- ./game").failed(0);
    assert!(
        notes.contains("not tested") && notes.contains("the end of a game"),
        "{notes}"
    );
}

#[test]
fn playing_shows_each_bug_of_a_game_that_reads_lines_or_keys() {
    let only_in_play = [
        "directions-swapped",
        "wrong-direction",
        "no-move",
        "wrong-score",
    ];
    let manners = ["", "full-screen"].into_iter().cycle();
    std::thread::scope(|scope| {
        for (bug, manner) in BUGS.into_iter().chain(only_in_play).zip(manners) {
            let line = format!("ops verify --json -- ./game {bug} {manner}");
            scope.spawn(move || assert_eq!(finding(&shell(&line)), bug, "{manner}"));
        }
    });
}

#[track_caller]
fn assert_mentions(report: &str, parts: &[&str]) {
    for part in parts {
        assert!(report.contains(part), "{part} is not in:\n{report}");
    }
}

#[test]
fn a_game_without_a_board_is_shown_with_the_start_option() {
    let report = shell("ops verify -- echo Press any key").failed(2);
    assert_mentions(&report, &["no board", "Press any key", "--start"]);
    let report = shell("ops verify -- ./game asks").failed(2);
    assert_mentions(&report, &["no board", "Side?", "--start"]);
    assert!(!report.contains("--keys"), "{report}");
}

#[test]
fn the_keys_are_blamed_if_a_board_stays_as_it_is() {
    let report = shell("ops verify -- ./game words").failed(2);
    assert_mentions(&report, &["no key moves", "Your move", "--keys"]);
}

#[test]
fn a_game_that_dies_or_floods_fails_with_its_screen() {
    let report = shell("ops verify -- ./game crash").failed(1);
    assert_mentions(&report, &["exit status 101", "the fifth key"]);
    let report = shell("ops verify -- ./game floods").failed(1);
    assert_mentions(&report, &["ops::endless_output", "Invalid input"]);
}

#[test]
fn a_game_that_dies_before_any_key_has_crashed() {
    let report = shell("ops verify -- sh -c 'echo SyntaxError; exit 1'").failed(1);
    assert_mentions(&report, &["ops::crash", "exit status 1", "SyntaxError"]);
}

#[test]
fn a_hang_at_a_new_largest_tile_is_no_win() {
    let report = shell("ops verify --timeout 1 -- ./game hangs-at-16").failed(1);
    assert_mentions(&report, &["early-game-over", "stops taking keys"]);
}

#[test]
fn a_game_that_ends_early_or_stops_taking_keys_fails() {
    let report = shell("ops verify -- ./game 3x3 ends-when-full").failed(1);
    assert_mentions(&report, &["early-game-over", "Game over"]);
    let report = shell("ops verify --timeout 1 -- ./game freezes").failed(1);
    assert_mentions(
        &report,
        &["early-game-over", "stops taking keys", "Your move"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_processes_of_a_game_end_with_the_run() {
    // `cat` ends only when every process that holds the pipe has gone. `setsid` leaves the group.
    let sandbox = Sandbox::new().with_game();
    let survivor = "sh -c 'sleep 30; echo survived >&3'";
    sandbox.write(
        "start",
        format!("trap '' HUP\n{survivor} &\nsetsid {survivor} &\nexec ./game scored\n"),
    );
    let outcome = sandbox.shell("ops verify --moves 5 -- sh start 3>&1 | cat");
    assert_eq!(outcome.out, "PASS 5 moves checked, 0 wrong\n");
}

#[test]
fn a_failed_expect_says_that_only_a_new_tile_differs() {
    let report = shell("ops -e 'init [2 2 4 0]; L; expect board = [4 4 0 2]'").failed(1);
    assert!(
        report.contains("only by one new tile") && report.contains("L; P 1 4 2; expect"),
        "{report}"
    );
    let report = shell("ops -e 'init [2 2 4 0]; L; expect board = [4 4 0 8]'").failed(1);
    assert!(!report.contains("new tile"), "{report}");
}
