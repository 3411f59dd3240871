use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::{any, proptest};
use proptest::sample::{Index, select};

use super::fault::SLIDES;
use super::turn::swiped;
use super::*;
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::WrongSlide;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;
use crate::random::Rng;
use crate::testing::seeded;

const KEEP: Keep = Keep {
    wrong_moves: true,
    script: true,
};

fn check(log: &str) -> Result<Outcome, Diagnostic> {
    check_log(Source::from_bytes("log", log), None, KEEP)
}

/// The number of moves, then each wrong one, then each problem.
fn verdict(outcome: &Outcome) -> String {
    let wrong = outcome
        .wrong
        .iter()
        .map(|wrong| format!("{} {}", wrong.number, wrong.name));
    let problems = outcome
        .problems
        .iter()
        .map(|problem| format!("line {}", problem.line().unwrap()));
    joined(
        [outcome.moves.to_string()]
            .into_iter()
            .chain(wrong)
            .chain(problems),
        ", ",
    )
}

/// The verdict on boards that are written `2 0 / 0 4, 2 2 / 4 0`.
fn verdict_on(boards: &str) -> String {
    verdict(&check(&boards.replace(" / ", "\n").replace(", ", "\nnext\n")).unwrap())
}

fn with_new_tile(mut board: Board, rng: &mut Rng) -> Board {
    if let Some(cell) = rng.pick(&board.empty_cells()) {
        *board.get_mut(cell).unwrap() = Tile::new(if rng.one_in(10) { 4 } else { 2 }).unwrap();
    }
    board
}

/// The boards of a game with random swipes.
fn game(rows: usize, columns: usize, slide: Option<WrongSlide>, seed: u64) -> Vec<Board> {
    let rng = &mut Rng::new(seed, 0);
    let mut boards = vec![with_new_tile(
        with_new_tile(Board::empty(rows, columns), rng),
        rng,
    )];
    for _ in 0..150 {
        let (board, direction) = (boards.last().unwrap(), rng.pick(&Direction::ALL).unwrap());
        let after = slide.map_or_else(
            || swiped(board, direction),
            |slide| slide.swiped(board, direction),
        );
        if after != *board || board.can_move(direction) {
            boards.push(with_new_tile(after, rng));
        }
    }
    boards
}

fn plain(boards: &[Board]) -> String {
    joined(boards, "\n\n")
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
        ("8 0 2 / 32 0 0", "1, 1 wrong-merge-value"),
        ("16 0 2 / 0 0 0", "1, 1 tile-lost"),
    ] {
        assert_eq!(
            verdict_on(&format!("8 8 0 / 0 32 0, {after}")),
            expected,
            "{after}"
        );
    }
    assert_eq!(
        verdict_on("8 0 0 / 16 0 0, 8 0 2 / 16 0 0"),
        "1, 1 tile-after-idle-swipe"
    );
}

#[test]
fn boards_that_are_no_move_are_passed_over() {
    for (boards, expected) in [
        // Printed again, and printed before its new tile.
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
        // The first tiles, and a new game.
        ("0 0 / 0 0, 0 2 / 0 0, 0 2 / 0 4, 2 2 / 4 0", "1"),
        ("0 8 / 0 2, 8 2 / 2 0, 0 2 / 0 2, 2 2 / 2 0", "2"),
        ("0 8 / 0 16, 8 2 / 16 0, 0 2 / 0 4, 2 2 / 4 0", "2"),
    ] {
        assert_eq!(verdict_on(boards), expected, "{boards}");
    }
}

#[test]
fn a_log_may_hold_several_games() {
    let games = [1, 2, 3].map(|seed| game(4, 4, None, seed));
    let outcome = check(&plain(&games.concat())).unwrap();
    assert_eq!(
        (verdict(&outcome), outcome.games),
        ((games.concat().len() - 3).to_string(), 3)
    );
}

#[test]
fn every_wrong_slide_is_named_and_takes_all_its_moves() {
    for &slide in SLIDES.iter() {
        let games: Vec<_> = (0..4)
            .flat_map(|seed| game(4, 4, Some(slide), seed))
            .collect();
        let outcome = check(&plain(&games)).unwrap();
        let names: Vec<_> = outcome
            .findings
            .iter()
            .map(|finding| finding.explanation.name)
            .collect();
        assert_eq!(names, [slide.bug().name]);
    }
}

/// How a game prints: before a board, each cell, an empty one, each row, between rows, and after.
type Style = [&'static str; 6];

const STYLES: &[Style] = &[
    ["", "N ", "0", "R\n", "", ""],
    ["", "N ", "0", "R\n", "", "\n"],
    [
        "Score: S\n",
        "N\t",
        "-",
        "R\r\n",
        "",
        "1 - left\n2 - right\n3 - up\n4 - down\n> 2\n",
    ],
    ["Your move (w/a/s/d): ", " N", ".", "R\n", "", ""],
    ["Score: S  ", " N", "_", "R\n", "", "2026 10 21 12\n"],
    [
        "\x1B[2J\x1B[H",
        "\x1B[1;33m N\x1B[0m",
        "·",
        "R\n",
        "\n\n",
        "\n   S pts\n",
    ],
    ["", " N", "0", "R   Score: S\n", "\n", "\n\n"],
    ["- - - - -\n", "N, ", "None", "[R],\n", "", "* * * *\n"],
    ["[", "N ", "0", " [R]\n", "", "]\nmove S\n"],
    ["1 2 3 4 5\n", "N ", "0", "R\n", "", ""],
    [
        "+----+----+\n",
        " N |",
        " ",
        "|R\n",
        "+----+----+\n",
        "+----+----+\n",
    ],
    [
        "|----|----|----|----|\n",
        " N |",
        " ",
        "|R\n",
        "|----|----|----|----|\n",
        "\n",
    ],
    [
        "┌──┬──┐\n",
        " N │",
        " ",
        "│B\n│R\n│B\n",
        "├──┼──┤\n",
        "└──┴──┘\n",
    ],
    ["Score S\n", "[ N]", " ", "R\n", "", ""],
    [
        "[12:00:01] S: board=[",
        "N, ",
        "0",
        "[R]",
        ", ",
        "] score=S\n",
    ],
    ["", "N ", "0", "R", "/ ", "\n"],
    ["=== 2 0 4 8 ===\n", "N ", "0", "R\n", "", ""],
    ["Score: S ", " N |", " ", "|R\n", "", "\n"],
    ["", " N |", " ", "|R 4 points\n", "", "\n"],
    ["Move?", "N\t", ".", "R\n", "", ""],
    ["Move:", "N ", "0", "R\n", "", ""],
    [
        "2 0 4 8\n\n",
        "N ",
        ".",
        "R\n",
        "",
        "free: [(0, 1), (0, 2), (1, 1), (2, 2), (2, 0)]\n",
    ],
    ["", "N ", "0", "12:00:01 R 4th\n", "", "\n"],
    ["", "'N', ", " ", "[R]\n", "", "\n"],
    ["", " N |", " ", "|B\n|R\n|B\n", "+--+--+\n", "+--+--+\n"],
    ["[,1] [,2] [,3]\n", " N", "0", "[1,] R\n", "", ""],
];

fn printed(boards: &[Board], [head, cell, empty, row, between, foot]: Style) -> String {
    let mut log = String::new();
    for board in boards {
        let write_cell = |tile: &Tile| match tile.value() {
            0 => cell.replace('N', empty),
            value => cell.replace('N', &value.to_string()),
        };
        let write_row = |tiles: &[Tile]| {
            let cells = tiles.iter().map(write_cell).collect::<String>();
            let blanks = write_cell(&Tile::EMPTY).repeat(tiles.len());
            row.replace('R', cells.trim_end_matches(", "))
                .replace('B', &blanks)
        };
        let text = format!(
            "{head}{}{foot}",
            joined(board.tile_rows().map(write_row), between)
        );
        write!(
            log,
            "{}",
            text.replace("Score", "score")
                .replace('S', &board.sum().to_string())
        )
        .unwrap();
    }
    log
}

#[test]
fn a_right_game_passes_in_every_style_and_size() {
    for (style, seed) in STYLES.iter().zip(0..) {
        let is_tall = style[3].contains('B');
        for (rows, columns) in [(4, 4), (3, 3), (5, 5), (3, 5), (6, 3)] {
            let boards = game(rows, columns, None, seed);
            let size = (is_tall && rows != columns).then_some(Size { rows, columns });
            let log = Source::from_bytes("log", printed(&boards, *style));
            let outcome = check_log(log, size, KEEP).map(|outcome| verdict(&outcome));
            let example = printed(&boards[..2], *style);
            assert_eq!(
                outcome.ok(),
                Some((boards.len() - 1).to_string()),
                "\n{example}"
            );
        }
    }
}

#[test]
fn a_flat_list_is_a_square() {
    for side in 3..=5 {
        let boards = game(side, side, None, 1);
        let log = printed(&boards, ["", "N ", "0", "R", "", "\nnext\n"]);
        assert_eq!(
            verdict(&check(&log).unwrap()),
            (boards.len() - 1).to_string()
        );
    }
}

#[test]
fn the_new_tile_is_not_blamed_for_an_unknown_bug() {
    let outcome = check("8 0 4 0\n0 0 16 32\n\n4 8 0 0\n32 16 0 2\n").unwrap();
    assert_ne!(outcome.findings[0].explanation.name, "tile-added");
}

#[test]
fn blank_cells_need_no_bars_at_the_edge() {
    let boards = game(4, 4, None, 1);
    let log =
        printed(&boards, ["", " N |", " ", "R\n", "-----------\n", "\n"]).replace("|\n", "\n");
    assert_eq!(
        verdict(&check(&log).unwrap()),
        (boards.len() - 1).to_string()
    );
}

#[test]
fn a_board_may_lie_across_two_reads_of_a_long_log() {
    let boards = game(4, 4, None, 1);
    let once =
        printed(&boards, ["", "N ", "0", "R\n", "", ""]).replace('\n', &format!("{:200}\n", ""));
    let outcome = check(&once.repeat(20)).unwrap();
    assert!(20 * once.len() > 1 << 20);
    assert_eq!(verdict(&outcome), (20 * (boards.len() - 1)).to_string());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_log_breaks_nothing(
        style in select(STYLES),
        damage in vec((any::<Index>(), select(&b"0123468 \n\t|[],.-@"[..])), 0..6),
    ) {
        let mut log = printed(&game(3, 3, None, 1)[..8], style).into_bytes();
        for (index, byte) in damage {
            *index.get_mut(&mut log) = byte;
        }
        crate::fuzz::exercise(&log);
    }
}

#[test]
fn a_board_that_cannot_be_read_is_reported_and_the_rest_are_checked() {
    for broken in [
        "2 0 0\n0 6 0\n0 0 0",
        "2 0 0\n0 0\n0 0 0",
        "2 0 0\n0 4 0",
        "[[2, 0, 0], [0, 0], [0, 4, 0, 0]]",
        "2 0 0 0\n0 0 0 0\n4 0 0 0",
    ] {
        let boards = game(3, 3, None, 1);
        let log = format!(
            "{}\n\n{broken}\n\n{}",
            plain(&boards[..4]),
            plain(&boards[5..9])
        );
        let outcome = check(&log).unwrap();
        assert_eq!((outcome.moves, outcome.wrong_count), (6, 0), "{broken}");
        assert!(outcome.problems[0].is(Code::UnreadableBoard), "{broken}");
        assert!(
            (17..=18).contains(&outcome.problems[0].line().unwrap()),
            "{broken}"
        );
    }
}

#[test]
fn a_frame_around_each_cell_is_an_error_and_no_finding() {
    let log = printed(&game(4, 4, None, 1), ["", "| N |", " ", "R\n", "", "\n"]);
    assert!(check(&log).is_err_and(|error| !error.is(Code::WrongMove)));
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

#[test]
fn a_saved_game_fails_at_each_wrong_move_and_at_no_other() {
    let wrong = "8 0 / 8 0, 16 0 / 0 0, 0 16 / 2 2, 0 16 / 0 4, 16 0 / 4 8"
        .replace(" / ", "\n")
        .replace(", ", "\n\n");
    for log in [
        plain(&game(4, 4, None, 1)),
        plain(&game(4, 4, Some(WrongSlide::FarPair), 1)),
        wrong,
    ] {
        let outcome = check(&log).unwrap();
        let (mut machine, mut swipes, mut failed) = (crate::Machine::new(), 0, Vec::new());
        for statement in crate::parse(&outcome.script).unwrap() {
            swipes += usize::from(statement.to_string().len() == 1);
            failed.extend(machine.step(&statement).is_err().then_some(swipes));
        }
        assert_eq!(swipes, outcome.moves);
        assert_eq!(
            failed,
            outcome
                .wrong
                .iter()
                .map(|wrong| wrong.number)
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_log_is_held_to_its_script_with_or_without_the_start_board() {
    let script = Source::from_bytes("in", "init [2 2 4 / 0 0 0]\nU\nL\nP 1 2 8\nD\n")
        .read_all()
        .unwrap();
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
        for log in [
            format!("{start}, {steps}"),
            format!("{start}, {start}, {steps}"),
        ] {
            let log = log.replace(" / ", "\n").replace(", ", "\n");
            let outcome = check_script(
                script.clone(),
                Source::from_bytes("log", log.as_str()),
                KEEP,
            )
            .unwrap();
            assert_eq!(verdict(&outcome), expected, "{log}");
        }
    }
}

#[test]
fn the_chosen_swipes_soon_test_every_slide_and_a_full_board() {
    for seed in 0..10 {
        let (rng, mut chooser) = (&mut Rng::new(seed, 0), Chooser::new());
        let start = with_new_tile(with_new_tile(Board::empty(4, 4), rng), rng);
        let (mut board, mut untested) = (start.clone(), SLIDES.clone());
        let (mut idle_swipes, mut was_full) = (0, false);
        for _ in 0..120 {
            let Some(direction) = chooser.choose(&board, &[]) else {
                board = start.clone();
                continue;
            };
            let after = swiped(&board, direction);
            untested.retain(|slide| slide.swiped(&board, direction) == after);
            was_full |= board.empty_cells().is_empty();
            idle_swipes += usize::from(after == board);
            board = if after == board {
                after
            } else {
                with_new_tile(after, rng)
            };
        }
        assert_eq!((untested, was_full, idle_swipes > 10), (vec![], true, true));
    }
}
