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
        assert!(
            out.starts_with("PASS ") && out.ends_with(" moves checked, 0 wrong\n"),
            "{out}"
        );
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
    sandbox.shell("ops verify log --save old.ops").failed(2);
    assert_eq!(sandbox.read("old.ops"), "mine\n");
    sandbox
        .shell("ops verify log --save old.ops --force && ops --strict old.ops")
        .fine();
}

#[test]
fn a_right_game_passes_however_it_draws_and_reads() {
    for (options, manner) in [
        ("--moves 150", "3x3"),
        ("--moves 100", "3x3 starts-again"),
        ("--moves 30", "3x5"),
        ("--moves 30", "full-screen"),
        ("--moves 15", "full-screen animated row-by-row"),
        ("--moves 15", "drops-keys"),
        ("--moves 15", "full-screen loses-output"),
        ("--moves 15", "edited-lines"),
        ("--moves 15 --keys arrows", "full-screen arrows"),
        ("--moves 15 --keys left,right,up,down", "words"),
    ] {
        let out = shell(&format!("ops verify {options} -- ./game {manner}")).fine();
        let moves = options.split(' ').nth(1).unwrap();
        assert!(
            out.starts_with(&format!("PASS {moves} moves checked")),
            "{manner}: {out}"
        );
    }
}

#[test]
fn playing_shows_each_bug_of_a_game_that_reads_lines_or_keys() {
    let bugs = BUGS
        .into_iter()
        .chain(["directions-swapped", "wrong-direction", "no-move"]);
    std::thread::scope(|scope| {
        for (bug, manner) in bugs.flat_map(|bug| [(bug, ""), (bug, "full-screen")]) {
            let line = format!("ops verify --json --moves 150 -- ./game {bug} {manner}");
            scope.spawn(move || assert_eq!(finding(&shell(&line)), bug, "{manner}"));
        }
    });
}

#[test]
fn a_game_that_cannot_be_played_is_shown_with_the_options() {
    let report = shell("ops verify -- echo Press any key").failed(2);
    assert!(
        ["no board", "Press any key", "--size"]
            .iter()
            .all(|part| report.contains(part)),
        "{report}"
    );
    let report = shell("ops verify --timeout 1 -- ./game words").failed(2);
    assert!(
        ["no key moves", "Your move", "--keys"]
            .iter()
            .all(|part| report.contains(part)),
        "{report}"
    );
}

#[test]
fn a_crash_is_reported_with_the_screen() {
    let report = shell("ops verify -- ./game crash").failed(1);
    assert!(
        report.contains("exit status 101") && report.contains("the fifth key"),
        "{report}"
    );
}

#[test]
fn a_game_that_stops_answering_fails() {
    let report = shell("ops verify --timeout 1 -- ./game freezes").failed(1);
    assert!(
        report.contains("stops answering") && report.contains("Your move"),
        "{report}"
    );
}

#[test]
fn the_processes_of_a_game_end_with_the_run() {
    // `cat` ends only when every process that holds the pipe has gone.
    let game = "sh -c \"trap '' HUP; (sleep 30; echo survived >&3) & exec ./game\"";
    let out = shell(&format!("ops verify --moves 3 -- {game} 3>&1 | cat")).fine();
    assert_eq!(out, "PASS 3 moves checked, 0 wrong\n");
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
