//! The cases of `--until`.

use std::collections::HashSet;

use super::{built_in, replays, styled};
use crate::judge::case::Case;
use crate::judge::generate::Plan;

#[test]
fn the_cases_all_differ_or_are_counted() {
    let options = "format = 'line'; size = '1x2'; max-tile = 4; until = 'tiles = 1'";
    let found = replays(&Plan::of(&format!("{options}; cases = 6")));
    assert_eq!(found.iter().collect::<HashSet<_>>().len(), 6);
    let error = Plan::try_of(options).err().unwrap();
    assert_eq!(
        error.message(),
        "found only 6 different cases with `tiles = 1`, but 100 are needed"
    );
}

/// The interpreter checks each condition, so the search is not judged by its own measure.
#[test]
fn the_cases_end_with_the_condition_and_keep_to_the_options() {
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
            built_in("kattis"),
            &["moves = 0", "max >= 2048", "tiles = 1", "score = 100"],
        ),
        (built_in("boj-12100") + "; size = '1..6'", &["tiles >= 20"]),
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
