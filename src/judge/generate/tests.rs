mod mutants;
mod plain_solution;
mod until;

use std::collections::HashSet;

use super::Plan;
use super::line_patterns::line_patterns;
use super::unique_path::UNIQUE_PATHS;
use crate::board::{Board, Cell, Direction, Operation, Tile, search};
use crate::judge::bugs::{Rules, WrongRule, WrongSlide};
use crate::judge::case::{Case, Replay};
use crate::judge::format::Style;
use crate::progress::unwatched;

fn styled(style: &str, length: &str) -> String {
    format!("style = '{style}'; length = '{length}'; cases = 4")
}

fn built_in(name: &str) -> String {
    format!("format = '{name}'; cases = 6")
}

fn replay_of(case: Case) -> Replay {
    match case {
        Case::Board(replay) => replay,
        Case::Keypad(..) => panic!("the plan is for the board"),
    }
}

fn replays(plan: &Plan) -> Vec<Replay> {
    let cases = (0..plan.cases).flat_map(|index| plan.batch(index).unwrap());
    cases.map(replay_of).collect()
}

struct SwipedLine {
    /// Which row or column it is, from 0.
    index: usize,
    tiles: Vec<Tile>,
}

/// The lines that the cases end by swiping in a direction.
fn swiped_lines(replays: &[Replay], direction: Direction) -> Vec<SwipedLine> {
    let mut lines = Vec::new();
    for replay in replays {
        if replay.operations.last() != Some(&Operation::Swipe(direction)) {
            continue;
        }
        let mut board = replay.prefix(replay.operations.len() - 1).end().board;
        let first = lines.len();
        board.change_lines(direction, |tiles| {
            lines.push(SwipedLine {
                index: lines.len() - first,
                tiles: tiles.to_vec(),
            });
        });
    }
    lines
}

/// For each cell, where its tile first occurs in the line, or `None` if it is empty.
fn equalities(line: &[Tile]) -> Vec<Option<usize>> {
    line.iter()
        .map(|tile| {
            line.iter()
                .position(|other| other == tile && !other.is_empty())
        })
        .collect()
}

fn exposes(line: &[Tile], slide: WrongSlide) -> bool {
    let board = Board::new(line.len(), line.to_vec());
    Some(slide.swiped(&board, Direction::Left)) != Rules::correct().swiped(&board, Direction::Left)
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
    for options in formats {
        for seed in 0..12 {
            let plan = Plan::of(&format!("{options}; seed = {seed}"));
            let replays = replays(&plan);
            let right: Vec<Board> = replays.iter().map(|replay| replay.end().board).collect();
            for &direction in &plan.format.swipes {
                // The cases that end with this swipe are the likeliest, so they are tried first.
                let mut cases: Vec<_> = replays.iter().zip(&right).collect();
                let swipe = Operation::Swipe(direction);
                cases.sort_by_key(|(replay, _)| replay.operations.last() != Some(&swipe));
                for slide in WrongSlide::all() {
                    let rules = Rules::with_slide(slide, &[direction]);
                    let is_exposed = cases
                        .iter()
                        .any(|&(replay, right)| replay.play(Some(&rules)).unwrap().board != *right);
                    assert!(is_exposed, "{options}, {seed}: {slide:?} {direction:?}");
                }
            }
        }
    }
}

#[test]
fn the_cases_hold_every_pattern_of_equal_tiles_and_each_bug_in_each_line() {
    for seed in 0..8 {
        let options = format!("format = 'kattis'; max-tile = 16; seed = {seed}");
        let replays = replays(&Plan::of(&options));
        for direction in Direction::ALL {
            let lines = swiped_lines(&replays, direction);
            let patterns: HashSet<_> = lines.iter().map(|line| equalities(&line.tiles)).collect();
            // Four cells and "empty" can be put into groups in 52 ways.
            assert_eq!(patterns.len(), 52);
            for slide in WrongSlide::all() {
                let exposing = lines.iter().filter(|line| exposes(&line.tiles, slide));
                let indices: HashSet<_> = exposing.map(|line| line.index).collect();
                assert_eq!(indices.len(), 4, "{seed}: {slide:?} {direction:?}");
            }
        }
    }
}

#[test]
fn the_probes_hold_every_pattern_of_a_line_in_each_direction() {
    let patterns = line_patterns(4, &[2, 3, 4, 5].map(Tile::with_bits));
    for name in ["kattis", "kickstart", "line"] {
        let plan = Plan::of(&built_in(name));
        let probes: Vec<Replay> = plan.probes().into_iter().map(replay_of).collect();
        for &direction in &plan.format.swipes {
            let lines = swiped_lines(&probes, direction);
            for pattern in &patterns {
                let is_sent = lines.iter().any(|line| line.tiles == *pattern);
                assert!(is_sent, "{name}: {pattern:?} {direction:?}");
            }
        }
    }
}

#[test]
fn the_probes_expose_each_bug_where_they_are_laid_out_with_puts() {
    let plan = Plan::of("length = 100");
    let probes: Vec<Replay> = plan.probes().into_iter().map(replay_of).collect();
    assert!(probes.iter().all(|probe| probe.operations.len() == 100));
    for direction in Direction::ALL {
        let lines = swiped_lines(&probes, direction);
        for slide in WrongSlide::all() {
            let is_exposed = lines.iter().any(|line| exposes(&line.tiles, slide));
            assert!(is_exposed, "{slide:?} {direction:?}");
        }
    }
}

#[test]
fn every_tiny_board_is_a_case() {
    let plan = Plan::of("format = 'kickstart'; size = '1..3'; max-tile = 4; cases = 8");
    let mut tiny = replays(&plan);
    tiny.retain(|replay| replay.start.rows() <= 2 && replay.start.max() > 0);
    // Each cell is empty, 2 or 4.
    let boards = (3 - 1) + (3 * 3 * 3 * 3 - 1);
    assert_eq!(tiny.into_iter().collect::<HashSet<_>>().len(), 4 * boards);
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
        let count = Direction::ALL
            .into_iter()
            .flat_map(|direction| swiped_lines(&replays, direction))
            .filter(|line| moves_toward_wall(&line.tiles, wall))
            .count();
        assert!(count >= 3, "{seed}");
    }
}

/// Whether the line has a wall, then a gap, and then a tile that is no wall.
fn moves_toward_wall(line: &[Tile], wall: Tile) -> bool {
    line.iter()
        .skip_while(|&&tile| tile != wall)
        .skip_while(|tile| !tile.is_empty())
        .find(|tile| !tile.is_empty())
        .is_some_and(|&tile| tile != wall)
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
fn a_plan_could_generate_its_own_cases_and_nothing_outside_its_options() {
    let up = styled("mixed", "30..40") + "; swipes = 'U'";
    let styles = Style::ALL.map(|style| styled(style.name(), "0..400"));
    for settings in styles
        .into_iter()
        .chain([up.clone(), built_in("line"), built_in("boj-12100")])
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

/// Every list of `depth` swipes that makes the tile, where each swipe changes the board.
fn paths_to(board: &Board, tile: Tile, depth: u64) -> Vec<Vec<Direction>> {
    if depth == 0 {
        return vec![Vec::new()];
    }
    let mut lists = Vec::new();
    for direction in Direction::ALL {
        let mut next = board.clone();
        next.swipe(direction).unwrap();
        if next != *board && search::best(&next, depth - 1, &mut unwatched) == Ok(tile) {
            for rest in paths_to(&next, tile, depth - 1) {
                lists.push([&[direction], &rest[..]].concat());
            }
        }
    }
    lists
}

#[test]
fn the_listed_swipes_are_the_only_path_of_each_board() {
    for single in &UNIQUE_PATHS {
        let board = single.board_for(10);
        let best = search::best(&board, 10, &mut unwatched).unwrap();
        assert!(search::best(&board, 9, &mut unwatched).unwrap() < best);
        let lists = paths_to(&board, best, 10);
        assert_eq!(lists.len(), 2);
        assert!(lists.contains(&single.swipes.to_vec()));
        assert_eq!(lists[0][..9], lists[1][..9]);
    }
}

#[test]
fn the_boards_for_a_search_need_every_list_of_three_swipes_at_each_depth() {
    for depth in [5, 7, 10] {
        let options = format!("format = 'boj-12100'; answer = '{{best {depth}}}'; size = '4x4'");
        let mut needed = HashSet::new();
        for Replay { start, .. } in replays(&Plan::of(&format!("{options}; cases = 47"))) {
            let best = search::best(&start, depth, &mut unwatched).unwrap();
            if search::best(&start, depth - 1, &mut unwatched) == Ok(best) {
                continue;
            }
            let lists = paths_to(&start, best, depth);
            for three in lists[0].windows(3) {
                if lists
                    .iter()
                    .all(|list| list.windows(3).any(|other| other == three))
                {
                    needed.insert(three.to_vec());
                }
            }
        }
        assert_eq!(needed.len(), 64, "best {depth}");
    }
}
