use crate::board::toward_start;

type Grid = Vec<Vec<u64>>;

/// A size and a square board. The answer is the largest tile within five swipes.
pub fn solve(kind: &str, words: &[&str]) {
    let numbers: Vec<u64> = words
        .iter()
        .map(|word| word.parse().expect("a number"))
        .collect();
    let size = words[0].parse().expect("a size");
    let grid: Grid = numbers[1..].chunks(size).map(<[u64]>::to_vec).collect();
    println!(
        "{}",
        best(
            kind,
            &grid,
            if kind == "search-too-shallow" { 4 } else { 5 },
            ""
        )
    );
}

fn best(kind: &str, grid: &Grid, swipes: u32, last: &str) -> u64 {
    let largest = grid.iter().flatten().copied().max().unwrap_or(0);
    let ways = ["L", "R", "U", "D"].into_iter();
    let ways = ways.filter(|&way| swipes > 0 && (kind, way) != ("direction-never-tried", "D"));
    let ways = ways.filter(|&way| kind != "never-repeats" || way != last);
    ways.map(|way| best(kind, &swiped(kind, grid, way), swipes - 1, way))
        .fold(largest, u64::max)
}

fn swiped(kind: &str, grid: &Grid, way: &str) -> Grid {
    let (size, mut after) = (grid.len(), grid.clone());
    for line in 0..size {
        let cell = |step| cell(way, line, step, size);
        let tiles = (0..size).map(cell).map(|(row, column)| grid[row][column]);
        let mut moved = toward_start(kind, tiles.collect(), way).into_iter();
        for (row, column) in (0..size).map(cell) {
            after[row][column] = moved.next().unwrap_or(0);
        }
    }
    after
}

/// The cell that is so many steps from the edge toward which a line moves.
pub fn cell(way: &str, line: usize, step: usize, length: usize) -> (usize, usize) {
    match way {
        "L" => (line, step),
        "R" => (line, length - 1 - step),
        "U" => (step, line),
        _ => (length - 1 - step, line),
    }
}
