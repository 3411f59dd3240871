use std::collections::HashSet;

use crate::board::toward_start;
use crate::search::cell;

pub const WAYS: [&str; 4] = ["left", "right", "up", "down"];

/// Kick Start's form: a number of cases, each with its side or its two sides, a word and a board.
pub fn solve(kind: &str, words: &[&str]) {
    let mut words = words.iter().copied().peekable();
    let number = |word: Option<&str>| word.and_then(|word| word.parse().ok()).expect("a number");
    let mut has_merged = HashSet::new();
    for case in 1..=number(words.next()) {
        let mut rows: usize = number(words.next());
        let mut columns = words
            .next_if(|word| !WAYS.contains(word))
            .map_or(rows, |it| number(Some(it)));
        let way = words.next().expect("a direction")[..1].to_uppercase();
        if kind == "assumes-4x4" {
            (rows, columns) = (4, 4);
        }
        let mut row = |_| (0..columns).map(|_| number(words.next()) as u64).collect();
        let mut grid: Vec<Vec<u64>> = (0..rows).map(&mut row).collect();
        if kind != "keeps-marks" {
            has_merged.clear();
        }

        let width = if kind == "rows-for-columns" {
            rows.min(columns)
        } else {
            columns
        };
        let (lines, length) = if "LR".contains(&way) {
            (rows, width)
        } else {
            (width, rows)
        };
        for line in 0..lines {
            let cells: Vec<_> = (0..length)
                .map(|step| cell(&way, line, step, length))
                .collect();
            let tiles = cells
                .iter()
                .map(|&(row, column)| grid[row][column])
                .collect();
            let moved = match kind {
                "keeps-marks" | "resets-marks" => with_marks(tiles, &cells, &mut has_merged),
                _ => toward_start(kind, tiles, &way),
            };
            for (step, &(row, column)) in cells.iter().enumerate() {
                grid[row][column] = moved.get(step).copied().unwrap_or(0);
            }
        }

        println!("Case #{}:", if kind == "always-case-1" { 1 } else { case });
        for row in grid {
            println!(
                "{}",
                row.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
            );
        }
    }
}

/// Marks each cell in which tiles merge, so that they do not merge there again.
fn with_marks(
    tiles: Vec<u64>,
    cells: &[(usize, usize)],
    has_merged: &mut HashSet<(usize, usize)>,
) -> Vec<u64> {
    let mut moved: Vec<u64> = Vec::new();
    for tile in tiles.into_iter().filter(|&tile| tile != 0) {
        match moved.len().checked_sub(1) {
            Some(last) if moved[last] == tile && has_merged.insert(cells[last]) => moved[last] *= 2,
            _ => moved.push(tile),
        }
    }
    moved
}
