use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::board::search::Goal;
use crate::board::{Board, Game, Operation, Tile};
use crate::language::diagnostic::Code;
use crate::language::machine::Value;
use crate::language::syntax::{Comparison, argument};
use crate::progress::unwatched;
use crate::testing::seeded;

const QUERIES: [&str; 10] = [
    "board", "sum", "max", "score", "tiles", "moves", "best 1", "best 2", "cell 1 1", "keypad 1",
];

/// A game in progress, with a few neighbouring sizes of tile from 1 on or up to 2^63.
fn game(max_side: usize) -> impl Strategy<Value = Game> {
    let smallest = prop_oneof![3 => 1..3_u32, 1 => 60..=62_u32];
    (1..=max_side, 1..=max_side, smallest, 0..9_u128).prop_flat_map(
        |(rows, columns, smallest, score)| {
            let tile =
                prop_oneof![1 => Just(0), 3 => smallest..smallest + 3].prop_map(Tile::with_bits);
            let game = move |tiles| Game {
                board: Board::new(columns, tiles),
                score,
            };
            prop::collection::vec(tile, rows * columns).prop_map(game)
        },
    )
}

/// Each list of swipes that gives a new board or score, by length and then in the order L, R, U, D.
/// A swipe that overflows gives no game.
fn every_game(start: &Game, within: u64) -> Vec<(Vec<Direction>, Option<Game>)> {
    let mut seen = HashSet::from([(start.board.clone(), start.score)]);
    let mut queue = VecDeque::from([(Vec::new(), Some(start.clone()))]);
    let mut games = Vec::new();
    while let Some((path, game)) = queue.pop_front() {
        for direction in Direction::ALL {
            let Some(mut child) = game.clone().filter(|_| (path.len() as u64) < within) else {
                break;
            };
            let overflows = child.apply(Operation::Swipe(direction)).is_err();
            if overflows || seen.insert((child.board.clone(), child.score)) {
                queue.push_back((
                    [&path[..], &[direction]].concat(),
                    (!overflows).then_some(child),
                ));
            }
        }
        games.push((path, game));
    }
    games
}

fn parse(text: &str) -> Condition {
    argument::lone_condition("<test>", text, "").unwrap()
}

/// The query's value as a script would print it, or `None` if that overflows.
fn value(game: &Game, query: &Query) -> Option<Value> {
    let machine = Machine::with_game(game.clone());
    machine
        .answer(&machine.question(query).unwrap(), &mut unwatched)
        .ok()
}

/// A game, a bound, and a condition with a value that the query has on some board near the bound,
/// or nearly has.
fn problem(max_side: usize, max_within: u64) -> impl Strategy<Value = (Game, u64, Condition)> {
    let comparison = prop_oneof![Just(Comparison::Equal), select(&Comparison::ALL[..])];
    let condition = (
        select(&QUERIES[..]),
        comparison,
        any::<Index>(),
        select(&[0, 0, 0, 1, 2][..]),
    );
    (game(max_side), 0..=max_within, condition).prop_map(|(game, within, condition)| {
        let (query, comparison, index, offset) = condition;
        let games = every_game(&game, within + 1);
        let other = index.get(&games).1.as_ref().unwrap_or(&game);
        let text = if query == "board" {
            let sign = if offset == 1 { "!=" } else { "=" };
            format!("board {sign} {}", other.board.one_line_grid())
        } else {
            let number = match value(other, &parse(&format!("{query} = 0")).query) {
                Some(Value::Number(number)) => number.to_u128().unwrap(),
                _ => 1 << 64,
            };
            format!("{query} {} {}", comparison.sign(), number + offset)
        };
        (game, within, parse(&text))
    })
}

/// The first list of swipes that meets the condition or overflows.
fn plain_solve(
    start: &Game,
    within: u64,
    condition: &Condition,
) -> Result<Option<Vec<Direction>>, Code> {
    for (path, game) in every_game(start, within) {
        let value = game.and_then(|game| value(&game, &condition.query));
        if condition.holds(&value.ok_or(Code::TileOverflow)?) {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

fn solved(
    start: &Game,
    within: Option<u64>,
    condition: &Condition,
) -> Result<Option<Vec<Direction>>, Code> {
    match solve(
        &Machine::with_game(start.clone()),
        condition,
        within,
        &mut unwatched,
    ) {
        Ok(SearchResult::Solved(swipes)) => Ok(Some(swipes)),
        Ok(SearchResult::Impossible(_)) => Ok(None),
        Err(error) => Err(error.details().code),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn solve_agrees_with_a_plain_search((game, within, condition) in problem(4, 4)) {
        prop_assert_eq!(solved(&game, Some(within), &condition), plain_solve(&game, within, &condition));
    }

    /// A search as small as these uses no bound, so this asks the bound itself.
    #[test]
    fn no_bound_rules_out_a_solution((game, within, condition) in problem(4, 4)) {
        let count = value(&game, &condition.query).filter(|_| matches!(condition.query, Query::Count(_)));
        let (target, tiles) = (Target::new(&condition, &game, count.as_ref()), TileCounts::of(&game.board));
        if !target.may_be_met(&game.board, &tiles, within) && tiles.fully_merged(within).largest().is_some() {
            prop_assert_eq!(plain_solve(&game, within, &condition), Ok(None));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn solve_with_no_bound_agrees_with_a_plain_search((game, _, condition) in problem(3, 5)) {
        prop_assert_eq!(solved(&game, None, &condition), plain_solve(&game, u64::MAX, &condition));
    }
}

#[test]
fn a_search_large_enough_to_use_bounds_agrees_with_a_plain_one() {
    let tile = |index: u32| Tile::with_bits(index * index % 31 % 5);
    let game = Game::new(Board::new(7, (0..56).map(tile).collect()));
    let games = every_game(&game, 7);
    assert!(games.len() > 1500, "{}", games.len());
    let last = games.last().unwrap().1.as_ref().unwrap();
    let (board, score) = (&last.board, last.score);
    let fewest = games
        .iter()
        .map(|(_, game)| game.as_ref().unwrap().board.tile_count())
        .min();
    for text in [
        format!("board = {}", board.one_line_grid()),
        format!("score = {score}"),
        format!("tiles = {}", fewest.unwrap()),
        "max >= 64".to_owned(),
    ] {
        let condition = parse(&text);
        assert_eq!(
            solved(&game, Some(7), &condition),
            plain_solve(&game, 7, &condition),
            "{text}"
        );
    }
}
