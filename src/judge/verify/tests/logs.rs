use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::{any, proptest};
use proptest::sample::{Index, select};

use super::styles::{PLAIN, STYLES, Style};
use super::*;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;
use crate::testing::seeded;

fn check(log: &str) -> Result<GameOutcome, Diagnostic> {
    check_log(Source::from_bytes("log", log), &listing_everything())
}

/// The number of moves, then each wrong one, then each problem.
fn digest(outcome: &GameOutcome) -> String {
    let mut parts = vec![outcome.moves.to_string()];
    for wrong in &outcome.wrong {
        parts.push(format!("{} {}", wrong.number, wrong.name));
    }
    for problem in &outcome.problems {
        parts.push(format!("line {}", problem.line().unwrap()));
    }
    parts.join(", ")
}

/// The log of boards that are written `2 0 / 0 4, 2 2 / 4 0`.
fn log_of(boards: &str) -> String {
    boards.replace(" / ", "\n").replace(", ", "\nnext\n")
}

fn digest_of(boards: &str) -> String {
    check(&log_of(boards)).map_or_else(|error| error.to_string(), |outcome| digest(&outcome))
}

fn plain(boards: &[Board]) -> String {
    joined(boards, "\n\n") + "\n"
}

#[track_caller]
fn assert_passes(log: &str, moves: usize) {
    let start = joined(log.lines().take(20), "\n");
    let outcome = check(log).unwrap_or_else(|error| panic!("{error}\n{start}"));
    assert_eq!(digest(&outcome), moves.to_string(), "\n{start}");
    assert_eq!(outcome.verdict(false), GameVerdict::Pass, "\n{start}");
}

#[test]
fn each_fault_of_a_new_tile_has_its_name() {
    for (after, expected) in [
        ("16 2 0 / 32 0 0", "1"),
        ("16 0 0 / 32 0 4", "1"),
        ("16 0 0 / 32 0 0", "1, 1 no-new-tile"),
        ("16 2 0 / 32 2 0", "1, 1 too-many-new-tiles"),
        ("16 0 8 / 32 0 0", "1, 1 bad-new-tile"),
        ("16 0 1 / 32 0 0", "1, 1 bad-new-tile"),
        ("2 0 0 / 32 0 0", "1, 1 new-tile-on-tile"),
    ] {
        assert_eq!(digest_of(&format!("8 8 0 / 0 32 0, {after}")), expected);
    }
    assert_eq!(
        digest_of("8 0 0 / 16 0 0, 8 0 2 / 16 0 0"),
        "1, 1 tile-after-idle-swipe"
    );
}

#[test]
fn a_move_without_a_known_cause_is_wrong_only_among_legal_ones() {
    let wrong_move = "8 8 0 / 0 32 0, 16 0 2 / 0 0 0";
    let error = check(&log_of(wrong_move)).err().unwrap();
    assert!(error.is(Code::UnreadableBoard), "{error}");
    assert_eq!(error.details().panels.len(), 2);

    let legal_moves = "0 0 2 / 16 0 2, 2 0 0 / 16 2 2";
    assert_eq!(
        digest_of(&format!("{wrong_move}, {legal_moves}")),
        "3, 1 tile-lost"
    );
}

#[test]
fn boards_that_are_no_move_are_passed_over() {
    for (boards, expected) in [
        // A board is printed again, or printed before its new tile.
        ("0 8 / 0 16, 0 8 / 0 16, 8 2 / 16 0, 8 2 / 16 0", "1"),
        (
            "0 8 / 0 16, 8 0 / 16 0, 8 0 / 16 0, 8 2 / 16 0, 8 0 / 16 2",
            "1",
        ),
        (
            "0 8 / 0 16, 8 0 / 16 0, 8 2 / 16 2",
            "1, 1 too-many-new-tiles",
        ),
        (
            "2 2 4 / 0 0 0, 8 0 0 / 0 0 0, 8 0 0 / 0 2 0",
            "1, 1 double-merge",
        ),
        // The last two may be a move, and this game has shown that it prints nothing between.
        (
            "0 8 / 0 16, 8 2 / 16 0, 8 0 / 16 2, 8 2 / 16 2",
            "3, 2 no-new-tile",
        ),
        // The first tiles come one by one, or a new game starts.
        ("0 0 / 0 0, 0 2 / 0 0, 0 2 / 0 4, 2 2 / 4 0", "1"),
        ("0 8 / 0 2, 8 2 / 2 0, 0 2 / 0 2, 2 2 / 2 0", "2"),
        ("0 8 / 0 16, 8 2 / 16 0, 0 2 / 0 4, 2 2 / 4 0", "2"),
    ] {
        assert_eq!(digest_of(boards), expected, "{boards}");
    }
}

#[test]
fn a_wrong_last_swipe_is_checked_without_its_new_tile() {
    let boards = "0 0 0 0 / 2 0 4 0, 2 0 4 0 / 0 0 0 0, 2 2 4 0 / 0 0 0 0";
    assert_eq!(digest_of(&format!("{boards}, 4 4 0 0 / 0 0 0 0")), "1");
    assert_eq!(
        digest_of(&format!("{boards}, 8 0 0 0 / 0 0 0 0")),
        "2, 2 double-merge"
    );
}

#[test]
fn undos_and_new_games_are_counted() {
    let first = game(4, 4, None, 1);
    let second = game(4, 4, None, 2);
    let boards = [&first[..10], &first[8..20], &first[15..], &second].concat();
    let outcome = check(&plain(&boards)).unwrap();
    assert_eq!(digest(&outcome), (boards.len() - 4).to_string());
    assert_eq!((outcome.undos, outcome.games), (2, 2));
}

#[test]
fn every_wrong_slide_is_named_and_takes_all_its_moves() {
    for slide in WrongSlide::all() {
        let games: Vec<_> = (0..3)
            .flat_map(|seed| game(4, 4, Some(slide), seed))
            .collect();
        let outcome = check(&plain(&games)).unwrap();
        let messages = outcome
            .findings()
            .map(|finding| &finding.explanation.message);
        assert_eq!(
            names(outcome.findings()),
            [slide.bug().name],
            "{}",
            joined(messages, "\n")
        );
    }
}

#[test]
fn a_late_cause_is_found_after_many_wrong_moves() {
    let mut log = "8 0 0\n0 0 0\n0 0 0\n\n0 0 8\n0 0 0\n0 0 0\n\n".repeat(200);
    log.push_str("8 0 0\n0 2 0\n0 0 0\n\n8 2 0\n0 4 0\n0 0 4\n");
    let outcome = check(&log).unwrap();
    let counts: Vec<_> = outcome.findings().map(|finding| finding.count).collect();
    assert_eq!(
        names(outcome.findings()),
        ["no-new-tile", "too-many-new-tiles"]
    );
    assert_eq!(counts, [399, 1]);
}

#[test]
fn a_right_game_passes_in_every_style_and_size() {
    for (style, seed) in STYLES.iter().zip(0..) {
        for (rows, columns) in [(4, 4), (3, 3), (5, 5), (3, 5), (6, 3)] {
            let mut boards = game(rows, columns, None, seed);
            boards.truncate(25);
            assert_passes(&style.log(&boards), boards.len() - 1);
        }
    }
}

#[test]
fn a_short_log_passes_in_every_style() {
    for (style, seed) in STYLES.iter().zip(0..) {
        assert_passes(&style.log(&game(4, 4, None, seed)[..4]), 3);
    }
}

#[test]
fn a_flat_list_is_a_board() {
    let style = Style {
        row: "R",
        foot: "\nnext\n",
        ..PLAIN
    };
    for side in 3..=5 {
        let boards = game(side, side, None, 1);
        assert_passes(&style.log(&boards), boards.len() - 1);
    }
}

#[test]
fn a_large_board_is_read() {
    assert_passes(&plain(&game(16, 16, None, 1)[..15]), 14);
}

#[test]
fn blank_cells_need_no_bars_at_the_edge() {
    let style = Style {
        cell: " N |",
        empty: " ",
        between: "-----------\n",
        foot: "\n",
        ..PLAIN
    };
    let boards = game(4, 4, None, 1);
    assert_passes(&style.log(&boards).replace("|\n", "\n"), boards.len() - 1);
}

#[test]
fn tiles_may_be_exponents() {
    let boards = game(4, 4, None, 1);
    let mut log = String::new();
    for board in &boards {
        for row in board.tile_rows() {
            let exponents = row.iter().map(|tile| tile.bits().saturating_sub(1));
            writeln!(log, "{}", joined(exponents, " ")).unwrap();
        }
        log.push('\n');
    }
    assert_passes(&log, boards.len() - 1);
}

#[test]
fn the_previous_board_may_stand_below_or_beside_the_present_one() {
    let boards = game(4, 4, None, 1);
    let mut below = String::new();
    let mut beside = String::new();
    for [previous, present] in boards.array_windows() {
        writeln!(below, "{present}\nBefore that:\n{previous}\n").unwrap();
        for (left, right) in previous
            .to_string()
            .lines()
            .zip(present.to_string().lines())
        {
            writeln!(beside, "{left:20}{right}").unwrap();
        }
        beside.push('\n');
    }
    assert_passes(&below, boards.len() - 2);
    assert_passes(&beside, boards.len() - 2);
}

#[test]
fn a_game_is_not_accused_if_its_boards_cannot_be_read() {
    let only_spaces = Style {
        cell: "  N",
        empty: " ",
        foot: "\n",
        ..PLAIN
    };
    let run_together = Style {
        cell: "N",
        foot: "\n",
        ..PLAIN
    };
    for seed in 1..=6 {
        let boards = game(4, 4, None, seed);
        for style in [&only_spaces, &run_together] {
            for length in [boards.len() / 2, boards.len()] {
                let log = style.log(&boards[..length]);
                assert!(
                    check(&log).is_err(),
                    "{style:?}, seed {seed}, {length} boards"
                );
            }
        }
    }
}

#[test]
fn a_board_may_lie_across_two_reads_of_a_long_log() {
    let boards = game(4, 4, None, 1);
    let once = PLAIN.log(&boards).replace('\n', &format!("{:200}\n", ""));
    assert!(20 * once.len() > 1 << 20);
    assert_passes(&once.repeat(20), 20 * (boards.len() - 1));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_log_breaks_nothing(
        style in select(STYLES),
        damage in vec((any::<Index>(), select(&b"0123468 \n\t|[],.-@"[..])), 0..6),
    ) {
        let mut log = style.log(&game(3, 3, None, 1)[..5]).into_bytes();
        for (index, byte) in damage {
            *index.get_mut(&mut log) = byte;
        }
        crate::fuzz::exercise(&log);
    }
}

#[test]
fn a_board_that_cannot_be_read_is_reported_wherever_it_stands() {
    let boards = game(3, 3, None, 1);
    for broken in [
        "2 0 0\n0 6 0\n0 0 0",
        "2.5 0 0\n0 4 0\n0 0 0",
        "7 93 -1\n5 66 13\n21 3 9",
        "2 0 0\n0 0\n0 0 0",
        "2 0 0\n0 4 0",
        "2 0 0\n0 NaN 0\n0 4 0",
        "[[2, 0, 0], [0, 0], [0, 4, 0, 0]]",
        "2 0 0 0\n0 0 0 0\n4 0 0 0",
    ] {
        let at_end = format!("{}\n{broken}\n", plain(&boards[..4]));
        let in_middle = format!("{at_end}\n{}", plain(&boards[5..9]));
        for (log, moves) in [(at_end, 3), (in_middle, 6)] {
            let outcome = check(&log).unwrap();
            assert_eq!((outcome.moves, outcome.wrong_count), (moves, 0), "{broken}");
            let [problem] = &outcome.problems[..] else {
                panic!("{broken}");
            };
            assert!(problem.is(Code::UnreadableBoard), "{broken}");
            assert!((17..=18).contains(&problem.line().unwrap()), "{broken}");
        }
    }
}

#[test]
fn a_log_without_a_move_is_an_error() {
    for log in ["", "Hello\n", "2 0\n0 4\n", "2 0\n0 4\n\n2 0\n0 4\n"] {
        assert!(
            check(log).is_err_and(|error| error.is(Code::NoMoves)),
            "{log}"
        );
    }
}

/// A log whose score changes as `next_score` says. That gets the score, what the original gains,
/// and the new board. `frame` has a `B` for the board and an `S` for the score.
fn scored_log(frame: &str, next_score: fn(u128, u128, &Board) -> u128) -> String {
    let boards = game(4, 4, None, 1);
    let mut log = String::new();
    let mut score = 0;
    for [before, after] in boards.array_windows() {
        let new_tile = Tile::new((after.sum() - before.sum()).try_into().unwrap()).unwrap();
        let gain = after.potential() - new_tile.potential() - before.potential();
        score = next_score(score, gain, after);
        let text = frame.replace('S', &score.to_string());
        log.push_str(&text.replace('B', &after.to_string()));
    }
    log
}

#[test]
fn the_score_is_found_by_its_label_before_or_after_its_board() {
    for frame in [
        "score: S\nB\n",
        "B\nyour score is S\n",
        "high score: 9000   score = S\nB\n",
        "B\nscore::S (best score 9000)\n",
        "score   best\n  S     9000\nB\n",
    ] {
        let outcome = check(&scored_log(frame, |score, gain, _| score + gain)).unwrap();
        assert_eq!(outcome.is_score_checked, Some(true), "{frame}");
        assert_eq!(outcome.verdict(true), GameVerdict::Pass, "{frame}");
        let outcome = check(&scored_log(frame, |_, gain, _| gain)).unwrap();
        assert_eq!(names(outcome.findings()), ["wrong-score"], "{frame}");
    }
}

#[test]
fn a_score_with_another_label_is_checked_on_request() {
    let log = scored_log("S Punkte\nB\n", |_, gain, _| gain);
    assert_eq!(check(&log).unwrap().is_score_checked, Some(false));
    let options = CheckOptions {
        score_label: Some("PUNKTE".to_owned()),
        ..CheckOptions::default()
    };
    let outcome = check_log(Source::from_bytes("log", log), &options).unwrap();
    assert_eq!(names(outcome.findings()), ["wrong-score"]);
}

#[test]
fn a_score_by_another_rule_is_a_warning_and_one_by_no_rule_fails() {
    let frame = "score: S\nB\n";
    for (log, claim) in [
        (
            scored_log(frame, |score, gain, _| score + gain / 2),
            "half the value",
        ),
        (
            scored_log(frame, |_, _, board| board.sum()),
            "sum of the tiles",
        ),
        (
            scored_log(frame, |_, _, board| board.max().into()),
            "largest tile",
        ),
        (
            scored_log(frame, |score, gain, _| score + 10 * gain + 1),
            "rule of its own",
        ),
    ] {
        let outcome = check(&log).unwrap();
        assert_eq!(outcome.verdict(false), GameVerdict::Pass, "{claim}");
        assert_eq!(outcome.verdict(true), GameVerdict::Fail, "{claim}");
        assert!(
            outcome.warnings[0].explanation.claim.contains(claim),
            "{claim}"
        );
    }
    for (log, cause) in [
        (scored_log(frame, |_, _, _| 0), "gains nothing"),
        (
            scored_log(frame, |score, gain, _| score + gain + score / 50),
            "at another",
        ),
        (
            scored_log(frame, |score, gain, _| (score + gain) % 200),
            "falls",
        ),
    ] {
        let outcome = check(&log).unwrap();
        assert!(
            outcome.game_findings[0].explanation.message.contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_saved_game_fails_at_each_wrong_move_and_at_no_other() {
    for log in [
        plain(&game(4, 4, None, 1)),
        plain(&game(4, 4, Some(WrongSlide::FarPair), 1)),
        log_of("8 0 / 8 0, 16 0 / 0 0, 0 16 / 2 2, 0 16 / 0 4, 16 0 / 4 8"),
    ] {
        let outcome = check(&log).unwrap();
        let mut machine = crate::Machine::new();
        let mut swipes = 0;
        let mut failed = Vec::new();
        for statement in crate::parse(&outcome.script).unwrap() {
            swipes += usize::from(statement.to_string().len() == 1);
            if machine.step(&statement).is_err() {
                failed.push(swipes);
            }
        }
        let wrong: Vec<_> = outcome.wrong.iter().map(|wrong| wrong.number).collect();
        assert_eq!((swipes, failed), (outcome.moves, wrong));
    }
}

#[test]
fn a_log_is_held_to_its_script_with_or_without_the_start_board() {
    let script = Source::from_bytes("in", "init [2 2 4 / 0 0 0]\nU\nL\nP 1 2 8\nD\n");
    let script = script.read_all().unwrap();
    let start = "2 2 4 / 0 0 0";
    for (steps, expected) in [
        ("4 4 0 / 0 0 0, 4 8 0 / 0 0 0, 0 0 0 / 4 8 0", "4"),
        (
            "4 4 0 / 0 0 0, 4 8 0 / 0 0 0, 0 0 0 / 4 8 0, 0 0 0 / 4 8 0",
            "4",
        ),
        (
            "8 0 0 / 0 0 0, 8 8 0 / 0 0 0, 0 0 0 / 8 8 0",
            "4, 2 double-merge",
        ),
        (
            "4 4 0 / 0 0 0, 4 4 0 / 8 0 0, 0 0 0 / 8 4 0",
            "4, 3 row-column-swapped, 4 tile-lost",
        ),
        (
            "4 4 0 / 0 0 0, 4 8 0 / 0 0 0, 4 8 0 / 0 0 0",
            "4, 4 no-move",
        ),
        ("4 4 0 / 0 0 0, 4 8 0 / 0 0 0", "3, line 5"),
    ] {
        for boards in [
            format!("{start}, {steps}"),
            format!("{start}, {start}, {steps}"),
        ] {
            let log = Source::from_bytes("log", boards.replace(" / ", "\n").replace(", ", "\n"));
            let outcome = check_script(script.clone(), log, &listing_everything()).unwrap();
            assert_eq!(digest(&outcome), expected, "{boards}");
        }
    }
}
