//! The diagnosis by itself, on evidence that no runner has chosen. `stress` has tests of whole runs.

use super::*;
use crate::board::Direction::{Down, Left, Right};
use crate::board::{Board, Cell, Game, Tile, slide};
use crate::judge::bugs::{Rules, Subject, WrongRule, WrongSlide};
use crate::judge::case::{Case, Replay};
use crate::judge::generate::Plan;
use crate::random::Rng;

/// Each finding as its name and its swipes, such as `wrong-pair DR`, with the swipes sorted.
fn found(diagnosis: &Diagnosis) -> Vec<String> {
    let mut briefs = Vec::new();
    for mut explanation in diagnosis.explanations() {
        explanation.swipes.sort_unstable();
        let swipes = String::from_iter(explanation.swipes);
        briefs.push(
            format!("{} {swipes}", explanation.name)
                .trim_end()
                .to_owned(),
        );
    }
    briefs
}

/// Diagnoses what a program prints for the inputs of a plan, as if that were in answer files.
fn diagnose_files(settings: &str, program: impl Fn(&Plan, &[Case]) -> String) -> Diagnosis {
    let plan = Plan::of(settings);
    let mut observations = Vec::new();
    for index in 0..plan.cases {
        let cases = plan.batch(index).unwrap();
        observations.push(Observation {
            answer: plan.format.write_answer(&cases).unwrap().into(),
            attempt: Attempt::printing(program(&plan, &cases)),
            cases,
        });
    }
    diagnose(Evidence::Outputs {
        format: &plan.format,
        matching: &Matching::new(&plan.format, false),
        observations: &observations,
    })
}

fn under(rules: Rules) -> impl Fn(&Plan, &[Case]) -> String {
    move |plan, cases| plan.format.answer_under(cases, &rules).unwrap()
}

#[test]
fn a_bug_in_one_direction_is_named_from_answer_files_alone() {
    let rules = Rules::with_slide(WrongSlide::IntoLast, &[Right]);
    for settings in ["format = 'kattis'", "length = 60; cases = 40"] {
        let diagnosis = diagnose_files(settings, under(rules));
        assert_eq!(found(&diagnosis), ["double-merge R"]);
        assert_eq!(diagnosis.bug(), Some("double-merge"));
    }
}

#[test]
fn a_case_that_is_wrong_only_after_others_is_no_example_of_a_wrong_swipe() {
    let plan = Plan::of("format = 'line'; size = '1x2'; batch = '1..9'");
    let observe = |rows: &[[u64; 2]], output: &str| {
        let mut cases = Vec::new();
        for &row in rows {
            cases.push(Case::Board(Replay {
                start: Board::from_rows(&[row]).unwrap(),
                operations: vec![Operation::Swipe(Left)],
            }));
        }
        Observation {
            answer: plan.format.write_answer(&cases).unwrap().into(),
            attempt: Attempt::printing(output),
            cases,
        }
    };
    let diagnosis = diagnose(Evidence::Outputs {
        format: &plan.format,
        matching: &Matching::default(),
        observations: &[
            observe(&[[0, 0]], "0 0"),
            observe(&[[2, 2], [0, 0]], "4 2\n4 2"),
        ],
    });
    assert_eq!(found(&diagnosis), ["depends-on-earlier-cases"]);
}

#[test]
fn right_outputs_get_no_finding() {
    let diagnosis = diagnose_files("format = 'kattis'; cases = 5", under(Rules::correct()));
    assert!(diagnosis.findings.is_empty());
}

#[test]
fn a_program_that_prints_its_row_back_does_not_move() {
    let diagnosis = diagnose_files("format = 'line'", |plan, cases| {
        plan.format.write_input(cases)
    });
    assert_eq!(found(&diagnosis), ["no-move L"]);
}

#[test]
fn a_program_that_prints_nothing_is_told_so() {
    let diagnosis = diagnose_files("format = 'line'; cases = 5", |_, _| "\n".to_owned());
    assert_eq!(found(&diagnosis), ["no-output"]);
}

#[test]
fn the_example_of_a_bug_on_large_boards_is_a_short_line() {
    let settings = "format = 'kickstart'; size = '20x20'; batch = 4; cases = 4";
    let rules = Rules::with_slide(WrongSlide::OneMerge, &[Left]);
    let explanations = diagnose_files(settings, under(rules)).explanations();
    assert_eq!(
        explanations[0].examples,
        ["`2 2 2 2` L would give `4 2 2 0`, not `4 4 0 0`"]
    );
}

#[test]
fn a_search_that_errs_both_ways_gets_one_finding_with_its_swipes() {
    let settings = "format = 'boj-12100'; size = '2..3'; cases = 12; style = 'random'";
    let diagnosis = diagnose_files(settings, |plan, cases| {
        let Case::Board(replay) = &cases[0] else {
            panic!("it is a board");
        };
        let best: u64 = plan
            .format
            .write_answer(cases)
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        let printed = match replay.start.max() {
            largest if largest < best => largest,
            _ => 1 << 40,
        };
        printed.to_string()
    });
    let [only] = &diagnosis.explanations()[..] else {
        panic!("{:?}", found(&diagnosis));
    };
    assert!(only.name.starts_with("best-too-"), "{}", only.name);
    assert!(only.message.contains("too small a tile for some boards"));
    assert!(only.message.contains(", which "), "{}", only.message);
}

#[test]
fn a_word_of_a_tile_in_the_wrong_cell_is_a_wrong_answer() {
    let mut format = Plan::of("format = 'line'").format;
    let verdict = |format: &_, output: &str| {
        Attempt::printing(output).verdict(b"X 1 0", &Matching::new(format, false))
    };
    assert_eq!(verdict(&format, "1 X 0"), Verdict::WrongShape);
    format.tiles = Some(vec!["1".to_owned(), "X".to_owned()]);
    assert_eq!(verdict(&format, "1 X 0"), Verdict::WrongAnswer);
    assert_eq!(verdict(&format, "Y 1 0"), Verdict::WrongShape);
}

#[test]
fn a_script_gets_the_bug_under_which_it_passes() {
    let start = Board::from_rows(&[[0, 2, 0, 2]]).unwrap();
    let expected = Board::from_rows(&[[0, 0, 0, 0]]).unwrap();
    let findings_if_right_gives = |expected: &Board| {
        diagnose(Evidence::Script {
            subjects: &[Subject::Swipe],
            passes_under: &|rule| rule.swiped(&start, Right).as_ref() == Some(expected),
        })
    };
    assert!(findings_if_right_gives(&expected).findings.is_empty());

    let unmerged = findings_if_right_gives(&Board::from_rows(&[[0, 0, 2, 2]]).unwrap());
    let names: Vec<_> = unmerged.findings[0]
        .bugs()
        .iter()
        .map(|bug| bug.name)
        .collect();
    assert_eq!(names, ["merge-before-slide", "no-merge", "slide-one-cell"]);
    assert_eq!(found(&unmerged), ["merge-before-slide R"]);
    assert_eq!(unmerged.bug(), None);
}

/// The moves of a game with random keys, which starts again whenever its board is full.
/// `play` makes one move, with its new tile.
fn play_game(knows_keys: bool, play: impl Fn(&mut Board, Direction, &mut Rng)) -> Vec<Move> {
    let rng = &mut Rng::new(1, 0);
    let mut board = Board::puzzle();
    let mut moves = Vec::new();
    for _ in 0..400 {
        let direction = Direction::ALL[rng.index(4)];
        let before = board.clone();
        play(&mut board, direction, rng);
        moves.push(Move {
            before,
            operation: Some(Operation::Swipe(direction)).filter(|_| knows_keys),
            after: board.clone(),
            has_new_tile: true,
        });
        if board.empty_cells().is_empty() {
            board = Board::puzzle();
        }
    }
    moves
}

fn add_tile(board: &mut Board, rng: &mut Rng) {
    if let Some(cell) = rng.pick(&board.empty_cells()) {
        *board.get_mut(cell).unwrap() = Tile::TWO;
    }
}

/// Diagnoses the moves, and checks that every wrong one is blamed on a finding.
fn diagnose_game(moves: &[Move]) -> Diagnosis {
    let diagnosis = diagnose(Evidence::Moves(moves));
    for wrong_move in moves.iter().filter(|one| !one.is_legal()) {
        assert!(diagnosis.blame(wrong_move).is_some());
    }
    diagnosis
}

#[test]
fn a_wrong_slide_and_a_wrong_new_tile_are_two_findings_with_or_without_the_keys() {
    let rules = Rules::with_slide(WrongSlide::MergeFirst, &[Down, Right]);
    for knows_keys in [true, false] {
        let moves = play_game(knows_keys, |board, direction, rng| {
            *board = rules.swiped(board, direction).unwrap();
            add_tile(board, rng);
        });
        let [swipe, tile] = found(&diagnose_game(&moves)).try_into().unwrap();
        assert_eq!(swipe, "merge-before-slide DR");
        assert!(tile.starts_with("tile-after-idle-swipe"), "{tile}");
    }
}

#[test]
fn a_rule_that_other_moves_refute_is_not_named() {
    // The first cell of a line takes part in no merge, which on some lines looks like `no-merge`.
    let moves = play_game(true, |board, direction, rng| {
        let before = board.clone();
        board.change_lines(direction, |line| {
            line.sort_by_key(|tile| tile.is_empty());
            slide(&mut line[1..], drop);
        });
        if *board != before {
            add_tile(board, rng);
        }
    });
    assert_eq!(found(&diagnose_game(&moves)), ["merge-missed DLRU"]);
}

#[test]
fn a_tile_that_a_merge_leaves_behind_is_no_new_tile() {
    // The second tile of a pair of 2s or 4s stays, if the pair is alone in its line.
    let moves = play_game(true, |board, direction, rng| {
        let before = board.clone();
        board.change_lines(direction, |line| {
            let tiles: Vec<Tile> = line.iter().copied().filter(|one| !one.is_empty()).collect();
            slide(line, drop);
            if let [first, second] = tiles[..]
                && first == second
                && first <= Tile::FOUR
            {
                line[1] = second;
            }
        });
        if *board != before {
            add_tile(board, rng);
        }
    });
    let [only] = found(&diagnose_game(&moves)).try_into().unwrap();
    assert!(only.starts_with("tile-added"), "{only}");
}

#[test]
fn a_swipe_that_goes_another_way_is_shown_with_a_tile_that_moves() {
    let moves = play_game(true, |board, direction, rng| {
        let before = board.clone();
        board
            .swipe(if direction == Down { Left } else { direction })
            .unwrap();
        if *board != before {
            add_tile(board, rng);
        }
    });
    let diagnosis = diagnose_game(&moves);
    let Finding::WrongDirections { example, .. } = &diagnosis.findings[0] else {
        panic!("{:?}", found(&diagnosis));
    };
    assert!(matches!(example, finding::SwipeExample::Board(swipe) if !swipe.is_unchanged()));
    assert_eq!(found(&diagnosis), ["wrong-direction D"]);
}

#[test]
fn a_put_that_takes_the_row_for_the_column_is_named() {
    let before = Board::empty(2, 2);
    let mut game = Game::new(before.clone());
    game.apply(Operation::Put(Cell::new(2, 1), Tile::FOUR))
        .unwrap();
    let moves = [Move {
        before,
        operation: Some(Operation::Put(Cell::new(1, 2), Tile::FOUR)),
        after: game.board,
        has_new_tile: false,
    }];
    assert_eq!(found(&diagnose_game(&moves)), ["row-column-swapped"]);
}
