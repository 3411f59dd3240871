use super::*;
use crate::board::{Cell, Direction, search};
use crate::judge::bugs::{self, Subject};
use crate::judge::format::KnownFormat;
use crate::progress::unwatched;

fn styled(style: Style, length: RangeInclusive<u64>) -> Settings {
    Settings { style: Some(style), length: Some(length), cases: Some(4), ..Settings::default() }
}

fn known(name: &str) -> Settings {
    Settings { format: KnownFormat::named(name), cases: Some(6), ..Settings::default() }
}

fn replays(plan: &Plan) -> Vec<Replay> {
    let replay = |index| match plan.case(index).unwrap() {
        Case::Board(replay) => replay,
        Case::Keypad(..) => panic!("the plan is for the board"),
    };
    (0..plan.cases).map(replay).collect()
}

#[test]
fn a_plan_could_generate_its_own_cases_and_nothing_outside_its_options() {
    let up = Settings { swipes: Some(vec![Direction::Up]), ..styled(Style::Mixed, 30..=40) };
    let styles = Style::ALL.map(|style| styled(style, 0..=400));
    for settings in styles.into_iter().chain([up.clone(), known("line"), known("boj-12100")]) {
        let plan = settings.plan().unwrap();
        assert!(replays(&plan).iter().all(|replay| plan.could_generate(replay)));
    }

    let put = |value| Operation::Put(Cell::new(1, 3), Tile::new(value).unwrap());
    let repeated =
        |operation, times| Replay { start: Board::puzzle(), operations: vec![operation; times] };
    let plan = up.plan().unwrap();
    assert!(plan.could_generate(&repeated(put(1024), 30)));
    for operation in [put(0), put(1), put(2048), Operation::Swipe(Direction::Left)] {
        assert!(!plan.could_generate(&repeated(operation, 30)), "{operation}");
    }
    assert!(!plan.could_generate(&repeated(put(2), 29)));
    for style in [Style::Game, Style::Swipes] {
        assert!(!styled(style, 1..=1).plan().unwrap().could_generate(&repeated(put(2), 1)));
    }
}

/// The interpreter checks each condition, so steering is not judged by its own measure.
#[test]
fn steered_cases_end_with_the_condition_and_keep_to_the_options() {
    let small_tiles = Settings { max_tile: Tile::new(4), ..styled(Style::Random, 150..=150) };
    let plans: [(_, &[_]); 7] = [
        (
            styled(Style::Random, 60..=60),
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
        (styled(Style::Tricky, 0..=30), &["moves = 0"]),
        (styled(Style::Game, 60..=200), &["moves = 0", "moves = 1", "max >= 256", "sum = 300"]),
        (styled(Style::Swipes, 20..=20), &["max >= 64", "max < 64", "moves = 4"]),
        (known("kattis"), &["moves = 0", "max >= 2048", "tiles = 1", "score = 100"]),
        (Settings { size: Some(Size::Squares(1..=6)), ..known("boj-12100") }, &["tiles >= 20"]),
    ];
    for (settings, conditions) in plans {
        for condition in conditions {
            let settings = Settings { until: Some((*condition).to_owned()), ..settings.clone() };
            let is_game = settings.style == Some(Style::Game);
            let plan = settings.plan().unwrap_or_else(|error| panic!("{error}"));
            let replays = replays(&plan);
            assert_ne!(replays[0], replays[1], "{condition}");
            for replay in replays {
                assert!(plan.could_generate(&replay), "{condition}: {replay:?}");
                let script = format!("{}expect {condition}", Case::Board(replay).statements());
                let mut machine = crate::Machine::new().strict(is_game);
                for statement in crate::parse(&script).unwrap() {
                    machine.step(&statement).unwrap_or_else(|error| panic!("{error}"));
                }
            }
        }
    }
}

#[test]
fn a_condition_out_of_reach_is_refused_with_the_reason() {
    let cases = [
        (Style::Game, "max >= 512", "`max` is at least 32 and at most 256"),
        (Style::Swipes, "sum != 88", "`sum` is always 88"),
        (Style::Mixed, "tiles = 0", "`tiles` is at least 1 and at most 16"),
        (Style::Mixed, "max = 100", "a tile is a power of two"),
        (Style::Mixed, "score = 6", "`score` is a multiple of 4"),
        (Style::Mixed, "board = [2 2]", "the board is 4x4"),
        (Style::Swipes, "tiles = 1", "such a case may still exist"),
    ];
    for (style, condition, reason) in cases {
        let settings = Settings { until: Some(condition.to_owned()), ..styled(style, 100..=100) };
        let error = settings.plan().err().expect(condition);
        assert_eq!(error.code(), "ops::unreachable");
        assert!(error.details().notes[0].ends_with(reason), "{:?}", error.details().notes);
    }
}

/// For each wrong search, on how many of the plan's boards it gives a wrong answer.
fn boards_that_catch(plan: &Plan) -> Vec<(String, usize)> {
    let depth = plan.format.search_depth().unwrap();
    let best = |board: &Board, depth| search::best(board, depth, &mut unwatched).ok();
    let boards: Vec<_> = replays(plan)
        .into_iter()
        .map(|replay| (best(&replay.start, depth), replay.start))
        .collect();
    let count = |wrong: &dyn Fn(&Board) -> Option<Tile>| {
        let differs = |(right, board): &&(Option<Tile>, Board)| {
            wrong(board).is_some_and(|tile| Some(tile) != *right)
        };
        boards.iter().filter(differs).count()
    };
    let mut counts = vec![
        ("too shallow".to_owned(), count(&|board| best(board, depth - 1))),
        ("too deep".to_owned(), count(&|board| best(board, depth + 1))),
    ];
    for (bug, form) in bugs::forms().filter(|(_, form)| form.subject() == Subject::Swipe) {
        // A search tries every direction, so it does not matter what they are called.
        if bug.name != "directions-swapped" {
            counts.push((
                format!("{} {}", bug.name, form.variety),
                count(&|board| form.best(board, depth)),
            ));
        }
    }
    counts
}

#[test]
fn boards_for_a_search_catch_every_wrong_one() {
    let size = Some(Size::Squares(4..=5));
    let plan = Settings { cases: Some(29), size, ..known("boj-12100") }.plan().unwrap();
    let counts = boards_that_catch(&plan);
    assert!(counts.iter().all(|&(_, count)| count > 0), "{counts:?}");
}

#[test]
#[ignore = "it prints the table in docs/generating.md, and is slow"]
fn measure_boards_for_a_search() {
    for style in [Style::Random, Style::Mixed] {
        let plan =
            Settings { cases: Some(100), style: Some(style), ..known("boj-12100") }.plan().unwrap();
        println!("{}: {:?}", style.name(), boards_that_catch(&plan));
    }
}
