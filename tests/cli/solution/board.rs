type Grid = [[u64; 4]; 4];

/// The "4096 II" form: exactly 1000 operations from the puzzle board.
pub fn solve(kind: &str, words: &[&str]) {
    let mut grid = [[0, 0, 2, 4], [0, 0, 4, 8], [0, 2, 16, 32], [0, 2, 2, 16]];
    let mut words = words.iter();
    for _ in 0..if kind == "one-short" { 999 } else { 1000 } {
        let word = *words.next().expect("there are 1000 operations");
        if word == "P" {
            let mut number = |()| {
                words
                    .next()
                    .and_then(|word| word.parse().ok())
                    .expect("a number")
            };
            put(kind, &mut grid, [(); 3].map(&mut number));
        } else {
            swipe(kind, &mut grid, word);
        }
        if std::env::args().any(|argument| argument == "--log") {
            eprintln!("{grid:?}");
        }
    }
    print(&grid);
    let sum: u64 = grid.iter().flatten().sum();
    println!(
        "{}",
        if kind == "sum-in-16-bits" {
            sum % 65536
        } else {
            sum
        }
    );
}

/// Sixteen tiles, and one direction as a digit.
pub fn solve_kattis(kind: &str, words: &[&str]) {
    let number = |index: usize| words[index].parse::<usize>().expect("a number");
    let mut grid =
        [0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|column| number(4 * row + column) as u64));
    assert!(kind != "needs-a-tile" || grid != [[0; 4]; 4]);
    swipe(kind, &mut grid, ["L", "U", "R", "D"][number(16)]);
    print(&grid);
}

fn print(grid: &Grid) {
    for [a, b, c, d] in grid {
        println!("{a} {b} {c} {d}");
    }
}

fn put(kind: &str, grid: &mut Grid, [x, y, value]: [usize; 3]) {
    let cell = if kind == "row-column-swapped" {
        &mut grid[y - 1][x - 1]
    } else {
        &mut grid[x - 1][y - 1]
    };
    if kind == "put-adds" {
        *cell += value as u64;
    } else if kind != "put-keeps-tile" || *cell == 0 {
        *cell = value as u64;
    }
}

fn swipe(kind: &str, grid: &mut Grid, way: &str) {
    let way = match (kind, way) {
        ("directions-swapped" | "directions-swapped-both", "L") => "R",
        ("directions-swapped" | "directions-swapped-both", "R") => "L",
        ("directions-swapped-up-down" | "directions-swapped-both", "U") => "D",
        ("directions-swapped-up-down" | "directions-swapped-both", "D") => "U",
        _ => way,
    };
    for line in 0..4 {
        let cells = [0, 1, 2, 3].map(|step| match way {
            "L" => (line, step),
            "R" => (line, 3 - step),
            "U" => (step, line),
            _ => (3 - step, line),
        });
        let moved = toward_start(
            kind,
            cells.map(|(row, column)| grid[row][column]).to_vec(),
            way,
        );
        for (index, (row, column)) in cells.into_iter().enumerate() {
            grid[row][column] = moved.get(index).copied().unwrap_or(0);
        }
    }
}

pub fn toward_start(kind: &str, line: Vec<u64>, way: &str) -> Vec<u64> {
    let backwards = |line: Vec<u64>| line.into_iter().rev().collect();
    let from_far_end = |line| backwards(packed(paired(packed(backwards(line)), u32::MAX)));
    match (kind, way) {
        ("double-merge", _) => stacked(line, 1),
        ("double-merge-cascade", _) => stacked(line, 3),
        ("double-merge-repeat", _) => (0..3).fold(line, |line, _| toward_start("right", line, way)),
        ("wrong-pair", _)
        | ("wrong-pair-right", "R")
        | ("wrong-pair-right-down", "R" | "D")
        | ("wrong-pair-left-up", "L" | "U") => from_far_end(line),
        ("one-merge-per-line", _) | ("careless", "L" | "U") => packed(paired(packed(line), 1)),
        ("two-merges-per-line", _) => packed(paired(packed(line), 2)),
        ("tiles-in-16-bits" | "tiles-in-15-bits", _) => {
            let limit = if kind == "tiles-in-16-bits" {
                1 << 16
            } else {
                1 << 15
            };
            toward_start("right", line, way)
                .into_iter()
                .map(|tile| tile % limit)
                .collect()
        }
        ("never-merges-2048", _) => packed(paired_unless(packed(line), |_, tile| tile == 2048)),
        ("merged-value-blocks", _) => {
            packed(paired_unless(packed(line), |made, tile| tile == made))
        }
        ("reversed-before", "D") => toward_start("right", backwards(line), way),
        ("reversed-after", "D") => {
            let mut swiped = toward_start("right", line, way);
            swiped.resize(4, 0);
            backwards(swiped)
        }
        ("short-sighted", _) if line.windows(17).any(|gap| gap == [0; 17]) => packed(line),
        ("merge-before-slide", _) => packed(paired(line, u32::MAX)),
        ("gap-after-merge", _) => paired(packed(line), u32::MAX),
        ("merge-through-tile", _) => through(packed(line)),
        ("no-merge-above-64", _) if line.iter().any(|&tile| tile > 64) => packed(line),
        ("careless", "D") if line[3] != 0 => packed(paired(packed(line[..3].to_vec()), u32::MAX)),

        _ => packed(paired(packed(line), u32::MAX)),
    }
}

fn packed(mut line: Vec<u64>) -> Vec<u64> {
    line.retain(|&tile| tile != 0);
    line
}

fn paired(mut line: Vec<u64>, mut merges_left: u32) -> Vec<u64> {
    for index in 1..line.len() {
        if merges_left > 0 && line[index] != 0 && line[index - 1] == line[index] {
            (line[index - 1], line[index]) = (2 * line[index], 0);
            merges_left -= 1;
        }
    }
    line
}

/// `is_blocked` gets the tile that the last merge made, and the tile of the pair.
fn paired_unless(mut line: Vec<u64>, is_blocked: fn(u64, u64) -> bool) -> Vec<u64> {
    let mut made = 0;
    for index in 1..line.len() {
        if line[index - 1] == line[index] && !is_blocked(made, line[index]) {
            made = 2 * line[index];
            (line[index - 1], line[index]) = (made, 0);
        }
    }
    line
}

fn stacked(line: Vec<u64>, merges_per_tile: u32) -> Vec<u64> {
    let mut stack = Vec::new();
    for mut tile in packed(line) {
        for _ in 0..merges_per_tile {
            if stack.last() == Some(&tile) {
                stack.pop();
                tile *= 2;
            }
        }
        stack.push(tile);
    }
    stack
}

fn through(mut rest: Vec<u64>) -> Vec<u64> {
    let mut done = Vec::new();
    while !rest.is_empty() {
        let tile = rest.remove(0);
        let partner = rest.iter().position(|&other| other == tile);
        done.push(tile + partner.map_or(0, |index| rest.remove(index)));
    }
    done
}
