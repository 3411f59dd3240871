use std::collections::HashSet;

use super::Plan;
use crate::board::{Board, Cell, Direction, Operation, Tile, search};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{Rules, WrongSlide};
use crate::judge::case::{Case, Replay};
use crate::judge::format::Style;
use crate::progress::unwatched;

fn styled(style: &str, length: &str) -> String {
    format!("style = '{style}'; length = '{length}'; cases = 4")
}

fn known(name: &str) -> String {
    format!("format = '{name}'; cases = 6")
}

fn replays(plan: &Plan) -> Vec<Replay> {
    let cases = (0..plan.cases).flat_map(|index| plan.batch(index).unwrap());
    let replay = |case| match case {
        Case::Board(replay) => replay,
        Case::Keypad(..) => panic!("the plan is for the board"),
    };
    cases.map(replay).collect()
}

/// The lines that the cases end by swiping in a direction, each with its place on the board.
fn swiped_lines(replays: &[Replay], direction: Direction) -> Vec<(usize, Vec<Tile>)> {
    let mut lines = Vec::new();
    for replay in replays
        .iter()
        .filter(|replay| replay.operations.last() == Some(&Operation::Swipe(direction)))
    {
        let mut places = 0..;
        let mut board = replay.prefix(replay.operations.len() - 1).end().board;
        board.change_lines(direction, |line| {
            lines.push((places.next().unwrap(), line.to_vec()))
        });
    }
    lines
}

#[test]
fn the_first_cases_expose_each_bug_in_each_direction_on_every_seed() {
    let formats = [
        "format = 'kattis'; cases = 4",
        "format = 'kattis'; cases = 4; max-tile = 8",
        "format = 'kickstart'; cases = 1",
        "format = 'line'; cases = 6",
        "cases = 4",
        r"input = '{rows} {cols}\n{ops}'; size = '1..8'; cases = 4",
    ];
    for (options, seed) in formats
        .iter()
        .flat_map(|options| (0..12).map(move |seed| (options, seed)))
    {
        let plan = Plan::of(&format!("{options}; seed = {seed}"));
        let replays = replays(&plan);
        for &direction in &plan.format.swipes {
            for slide in WrongSlide::all() {
                let rules = Rules::with_slide(slide, &[direction]);
                let differs = |replay: &Replay| {
                    replay.play(Some(&rules)).unwrap().board != replay.end().board
                };
                assert!(
                    replays.iter().any(differs),
                    "{options}, {seed}: {slide:?} {direction:?}"
                );
            }
        }
    }
}

#[test]
fn the_cases_hold_every_pattern_of_equal_tiles_and_each_bug_in_each_line() {
    for seed in 0..8 {
        let replays = replays(&Plan::of(&format!(
            "format = 'kattis'; max-tile = 16; seed = {seed}"
        )));
        for direction in Direction::ALL {
            let lines = swiped_lines(&replays, direction);
            let equalities = |(_, line): &(_, Vec<Tile>)| -> Vec<_> {
                let first =
                    |tile: &Tile| line.iter().position(|own| own == tile && !own.is_empty());
                line.iter().map(first).collect()
            };
            // Four cells and "empty" can be put into groups in 52 ways.
            assert_eq!(
                lines.iter().map(equalities).collect::<HashSet<_>>().len(),
                52
            );
            for (slide, place) in WrongSlide::all()
                .into_iter()
                .flat_map(|slide| (0..4).map(move |place| (slide, place)))
            {
                let exposes = |(own, line): &(usize, Vec<Tile>)| {
                    let swiped =
                        |rules: Rules| rules.swiped(&Board::new(4, line.clone()), Direction::Left);
                    *own == place
                        && swiped(Rules::with_slide(slide, &Direction::ALL))
                            != swiped(Rules::correct())
                };
                assert!(
                    lines.iter().any(exposes),
                    "{seed}: {slide:?} {direction:?} {place}"
                );
            }
        }
    }
}

#[test]
fn play_makes_the_largest_tiles_and_keeps_the_sum_within_32_bits() {
    let limits = [
        ("", 1 << 17),
        ("size = '8x8'", 1 << 17),
        ("max-tile = '2^26'", 1 << 30),
        ("swipes = 'LU'", 1 << 16),
    ];
    for (options, least) in limits {
        let growth = replays(&Plan::of(&format!("cases = 5; {options}")))
            .into_iter()
            .map(|replay| replay.end().board);
        let board = growth.max_by_key(Board::max).unwrap();
        assert!(
            board.max() >= least && board.sum() < 1 << 31,
            "{options}\n{board}"
        );
    }
    let plan = Plan::of("format = 'boj-12100'; cases = 5");
    assert_eq!(
        plan.format.write_answer(&plan.batch(4).unwrap()).unwrap(),
        "32768\n"
    );
}

#[test]
fn the_cases_reach_the_ends_of_every_range() {
    let options = r"input = '{rows} {cols}\n{board}\n{ops}'; size = '1..8x2..7'; length = '0..500'";
    let replays = replays(&Plan::of(&format!("{options}; cases = 14")));
    for size in ["1x2", "1x7", "8x2", "8x7"] {
        assert!(
            replays
                .iter()
                .any(|replay| replay.start.size_label() == size),
            "{size}"
        );
    }
    for length in [0, 500] {
        assert!(
            replays
                .iter()
                .any(|replay| replay.operations.len() == length),
            "{length}"
        );
    }
    let plan = Plan::of("format = 'kickstart'; cases = 2");
    assert_eq!(
        [0, 1].map(|index| plan.batch(index).unwrap().len()),
        [100, 1]
    );
    let sides: HashSet<_> = self::replays(&plan)
        .iter()
        .map(|replay| replay.start.rows())
        .collect();
    assert_eq!(sides, (1..=20).collect());
}

#[test]
fn the_words_of_a_setter_all_stand_on_sparse_and_on_full_boards() {
    let plan = Plan::of("format = 'kattis'; tiles = '1,2,3,5,8,13,X'; reference = 'none'");
    let boards: Vec<_> = replays(&plan)
        .into_iter()
        .map(|replay| replay.start)
        .collect();
    for filled in [1..=8, 16..=16] {
        let boards = boards
            .iter()
            .filter(|board| filled.contains(&board.tile_count()));
        let tiles = boards
            .flat_map(Board::cells)
            .map(|(_, tile)| tile)
            .filter(|tile| !tile.is_empty());
        assert_eq!(tiles.collect::<HashSet<_>>().len(), 7, "{filled:?}");
    }
}

#[test]
fn a_special_last_word_stands_before_tiles_that_can_move() {
    let options = r"input = '{rows} {cols}\n{board}\n{ops}'; size = '2..5x2..5'; cases = 30";
    for seed in 0..8 {
        let words = "tiles = '1,2,3,5,8,13,X'; reference = 'none'";
        let replays = replays(&Plan::of(&format!(
            "format = 'kattis'; {options}; {words}; seed = {seed}"
        )));
        let wall = Tile::with_bits(8);
        let shows = |(_, line): &(usize, Vec<Tile>)| {
            let behind = line.iter().skip_while(|&&tile| tile != wall);
            let mut after_gap = behind.skip_while(|tile| !tile.is_empty());
            after_gap
                .find(|tile| !tile.is_empty())
                .is_some_and(|&tile| tile != wall)
        };
        let lines = Direction::ALL
            .into_iter()
            .flat_map(|it| swiped_lines(&replays, it));
        assert!(lines.filter(shows).count() >= 3, "{seed}");
    }
}

#[test]
fn each_start_key_gets_both_ends_of_the_levels() {
    let options = "puzzle = 'keypad'; input = '{from} {level}'; setup = 'keypad layout phone'";
    let inputs = |more: &str| {
        let plan = Plan::of(&format!("{options}; {more}"));
        let input = |index| plan.format.write_input(&plan.batch(index).unwrap());
        (0..plan.cases).map(input).collect::<HashSet<_>>()
    };
    let wide = inputs("length = '1..1000'");
    for (key, level) in (0..10).flat_map(|key| [(key, 1), (key, 1000)]) {
        assert!(wide.contains(&format!("{key} {level}\n")), "{key} {level}");
    }
    assert!((2..=4).all(|level| {
        wide.iter()
            .any(|input| input.ends_with(&format!(" {level}\n")))
    }));
    assert_eq!(inputs("length = '1..2'; cases = 20").len(), 20);
}

#[test]
fn steered_cases_all_differ_or_are_counted() {
    let options = "format = 'line'; size = '1x2'; max-tile = 4; until = 'tiles = 1'";
    let found = replays(&Plan::of(&format!("{options}; cases = 6")));
    assert_eq!(found.iter().collect::<HashSet<_>>().len(), 6);
    let error = Plan::try_of(options).err().unwrap();
    assert_eq!(
        error.message(),
        "found only 6 different cases with `tiles = 1`, but 100 are needed"
    );
}

#[test]
fn a_plan_could_generate_its_own_cases_and_nothing_outside_its_options() {
    let up = styled("mixed", "30..40") + "; swipes = 'U'";
    let styles = Style::ALL.map(|style| styled(style.name(), "0..400"));
    for settings in styles
        .into_iter()
        .chain([up.clone(), known("line"), known("boj-12100")])
    {
        let plan = Plan::of(&settings);
        assert!(
            replays(&plan)
                .iter()
                .all(|replay| plan.could_generate(replay))
        );
    }

    let put = |value| Operation::Put(Cell::new(1, 3), Tile::new(value).unwrap());
    let repeated = |operation, times| Replay {
        start: Board::puzzle(),
        operations: vec![operation; times],
    };
    let plan = Plan::of(&up);
    assert!(plan.could_generate(&repeated(put(1024), 30)));
    for operation in [put(0), put(1), put(2048), Operation::Swipe(Direction::Left)] {
        assert!(
            !plan.could_generate(&repeated(operation, 30)),
            "{operation}"
        );
    }
    assert!(!plan.could_generate(&repeated(put(2), 29)));
    for style in ["game", "swipes"] {
        assert!(!Plan::of(&styled(style, "1")).could_generate(&repeated(put(2), 1)));
    }
}

/// The interpreter checks each condition, so steering is not judged by its own measure.
#[test]
fn steered_cases_end_with_the_condition_and_keep_to_the_options() {
    let small_tiles = styled("random", "150") + "; max-tile = 4";
    let plans: [(_, &[_]); 7] = [
        (
            styled("random", "60"),
            &[
                "moves = 0",
                "moves = 1",
                "tiles = 1",
                "tiles > 15",
                "max = 2",
                "max >= 4096",
                "sum = 1234",
                "score = 0",
                "score = 1000",
                "cell 2 2 = 2048",
                "cell 1 1 = 0",
                "best 2 = 2048",
                "max != 1024",
                "board = [0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2048]",
                "board = [2 0 0 0 / 0 4 0 0 / 0 0 8 0 / 0 0 0 16]",
            ],
        ),
        (small_tiles, &["max >= 128", "moves = 0"]),
        (styled("tricky", "0..30"), &["moves = 0"]),
        (
            styled("game", "60..200"),
            &["moves = 0", "moves = 1", "max >= 256", "sum = 300"],
        ),
        (
            styled("swipes", "20"),
            &["max >= 64", "max < 64", "moves = 4"],
        ),
        (
            known("kattis"),
            &["moves = 0", "max >= 2048", "tiles = 1", "score = 100"],
        ),
        (known("boj-12100") + "; size = '1..6'", &["tiles >= 20"]),
    ];
    for (settings, conditions) in plans {
        for condition in conditions {
            let is_game = settings.contains("game");
            let plan = Plan::of(&format!("{settings}; until = '{condition}'"));
            let replays = replays(&plan);
            assert_ne!(replays[0], replays[1], "{condition}");
            for replay in replays {
                assert!(plan.could_generate(&replay), "{condition}: {replay:?}");
                let script = format!("{}expect {condition}", Case::Board(replay).statements());
                let mut machine = crate::Machine::new().strict(is_game);
                for statement in crate::parse(&script).unwrap() {
                    machine
                        .step(&statement)
                        .unwrap_or_else(|error| panic!("{error}"));
                }
            }
        }
    }
}

#[test]
fn a_condition_out_of_reach_is_refused_with_the_reason() {
    let cases = [
        ("game", "max >= 512", "`max` stays between 32 and 256"),
        ("swipes", "sum != 88", "`sum` stays 88"),
        ("mixed", "tiles = 0", "`tiles` stays between 1 and 16"),
        ("mixed", "max = 100", "is or can become 100"),
        ("mixed", "score = 6", "only by a multiple of 4"),
        ("mixed", "board = [2 2]", "the board is 4x4"),
        ("swipes", "tiles = 1", "such a case may still exist"),
    ];
    for (style, condition, reason) in cases {
        let options = format!("{}; until = '{condition}'", styled(style, "100"));
        let error = Plan::try_of(&options).err().expect(condition);
        assert_eq!(error.code(), "ops::unreachable");
        assert!(
            error.details().notes[0].ends_with(reason),
            "{:?}",
            error.details().notes
        );
    }
}

#[test]
fn boards_for_a_search_catch_every_wrong_one() {
    let plan = Plan::of("format = 'boj-12100'; size = '4..5'; cases = 72");
    let best = |board: &Board, depth| search::best(board, depth, &mut unwatched).ok();
    let boards: Vec<_> = replays(&plan)
        .into_iter()
        .map(|replay| replay.start)
        .collect();
    let catch = |wrong: &dyn Fn(&Board) -> Option<Tile>| {
        boards.iter().any(|board| wrong(board) != best(board, 5))
    };
    assert!(catch(&|board| best(board, 4)) && catch(&|board| best(board, 6)));
    for slide in WrongSlide::all() {
        for directions in Direction::ALL.chunks(1).chain([&Direction::ALL[..]]) {
            let rules = Rules::with_slide(slide, directions);
            assert!(
                catch(&|board| rules.best(board, 5)),
                "{slide:?} {directions:?}"
            );
        }
    }
}
