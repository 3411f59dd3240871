//! A whole 2048 game for `ops verify` to check. Its arguments name its bugs and its manners.
//!
//! It shares no code with `ops`, and its new tiles are the same on every run.

use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

type Board = Vec<Vec<u32>>;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Left,
    Right,
    Up,
    Down,
}

const DIRECTIONS: [Direction; 4] = [
    Direction::Left,
    Direction::Right,
    Direction::Up,
    Direction::Down,
];

struct Game {
    words: Vec<String>,
    board: Board,
    score: u32,
    seed: u64,
}

fn main() {
    let mut game = Game {
        words: std::env::args().collect(),
        board: Vec::new(),
        score: 0,
        seed: 2048,
    };
    game.greet();
    game.restart();
    if !game.has("late") {
        game.draw();
    }
    let mut count = 0;
    while let Some(key) = game.read_key() {
        count += 1;
        assert!(!(game.has("crash") && count == 5), "the fifth key");
        while game.has("floods") && count == 5 {
            println!("Invalid input");
        }
        while game.has("hangs-at-16") && game.board.concat().contains(&16) {
            std::thread::park();
        }
        let is_ignored =
            (game.has("drops-keys") && count == 7) || (game.has("freezes") && count > 3);
        if !is_ignored {
            game.play(&key);
        }
        if game.is_over() {
            println!("Game over");
            if !game.has("starts-again") {
                return;
            }
            game.restart();
        }
        if game.has("loses-output") && count % 5 == 0 {
            show("\x1B[2J");
        } else {
            game.draw();
        }
    }
}

impl Game {
    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.seed = self
            .seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.seed >> 33) as usize % bound
    }

    /// Sets the terminal up, and asks what must be answered before the first board.
    fn greet(&self) {
        if self.has("asks") {
            show("Name? ");
            self.read_key();
            show("Side? ");
            assert_eq!(self.read_key().as_deref(), Some("4"), "only 4 will do");
        }
        if self.has("full-screen") || self.has("edited-lines") {
            let stty = Command::new("stty").args(["-icanon", "-echo"]).status();
            stty.expect("there is an stty");
        }
        if self.has("curses") {
            // It saves the cursor, and waits for the terminal to say where that is.
            show("\x1B[s\x1B[6n");
            while self.read_key().is_some_and(|key| key != "R") {}
        }
    }

    fn restart(&mut self) {
        self.board = if self.has("3x5") {
            vec![vec![0; 5]; 3]
        } else if self.has("3x3") {
            vec![vec![0; 3]; 3]
        } else {
            vec![vec![0; 4]; 4]
        };
        self.score = 0;
        self.add_tile();
        if !self.has("one-start-tile") {
            self.add_tile();
        }
    }

    fn is_full(&self) -> bool {
        !self.board.concat().contains(&0)
    }

    fn is_over(&self) -> bool {
        let is_locked = DIRECTIONS
            .iter()
            .all(|&direction| self.swiped(direction).0 == self.board);
        is_locked || (self.has("ends-when-full") && self.is_full())
    }

    fn read_key(&self) -> Option<String> {
        let mut key = String::new();
        loop {
            let mut byte = [0];
            std::io::stdin().read_exact(&mut byte).ok()?;
            key.push(byte[0].into());
            if self.has("edited-lines") {
                show(&char::from(byte[0]).to_string());
            }
            let is_unfinished = key == "\x1B" || key == "\x1B[";
            if byte[0] == b'\n' || (self.has("full-screen") && !is_unfinished) {
                return Some(key.trim().to_owned());
            }
        }
    }

    fn keys(&self) -> [&'static str; 4] {
        if self.has("arrows") {
            ["\x1B[D", "\x1B[C", "\x1B[A", "\x1B[B"]
        } else if self.has("words") {
            ["left", "right", "up", "down"]
        } else if self.has("directions-swapped") {
            ["a", "d", "s", "w"]
        } else if self.has("wrong-direction") {
            ["w", "d", "a", "s"]
        } else if self.has("no-move") {
            ["a", "d", "w", "no key"]
        } else {
            ["a", "d", "w", "s"]
        }
    }

    fn play(&mut self, key: &str) {
        let Some(index) = self.keys().iter().position(|&own| own == key) else {
            return;
        };
        let (swiped, gain) = self.swiped(DIRECTIONS[index]);
        if swiped == self.board && !self.has("tile-after-idle-swipe") {
            return;
        }
        let was_full = self.is_full();
        self.board = swiped;
        self.score = if self.has("wrong-score") {
            gain
        } else {
            self.score + gain
        };
        if self.has("animated") {
            self.draw();
            std::thread::sleep(Duration::from_millis(60));
        }
        if !(was_full && self.has("no-new-tile")) {
            self.add_tile();
        }
        if self.has("too-many-new-tiles") {
            self.add_tile();
        }
    }

    fn add_tile(&mut self) {
        let columns = self.board[0].len();
        let cells = self.board.concat();
        let is_under_way = cells.iter().sum::<u32>() > 8;
        let may_cover = self.has("new-tile-on-tile");
        let free: Vec<usize> = (0..cells.len())
            .filter(|&index| cells[index] == 0 || (may_cover && cells[index] > 4))
            .collect();
        if free.is_empty() {
            return;
        }
        let index = free[self.below(free.len())];
        self.board[index / columns][index % columns] = match self.below(10) {
            0 if is_under_way && self.has("bad-new-tile") => 8,
            0 if is_under_way && self.has("odd-new-tile") => 3,
            0 => 4,
            _ => 2,
        };
    }

    /// The board after a swipe, and what it gains.
    fn swiped(&self, direction: Direction) -> (Board, u32) {
        let is_vertical = matches!(direction, Direction::Up | Direction::Down);
        let is_backward = matches!(direction, Direction::Right | Direction::Down);
        let mut lines = if is_vertical {
            transposed(&self.board)
        } else {
            self.board.clone()
        };
        let mut gain = 0;
        for line in &mut lines {
            if is_backward {
                line.reverse();
            }
            gain += self.slide(line);
            if is_backward {
                line.reverse();
            }
        }
        if is_vertical {
            lines = transposed(&lines);
        }
        (lines, gain)
    }

    fn slide(&self, line: &mut Vec<u32>) -> u32 {
        let mut tiles: Vec<u32> = Vec::new();
        let mut may_merge = false;
        let mut gain = 0;
        for &tile in line.iter().filter(|&&tile| tile > 0) {
            if may_merge && tiles.last() == Some(&tile) {
                let is_wrong = self.has("wrong-merge-value") && tile == 16;
                tiles.pop();
                tiles.push(if is_wrong { tile } else { 2 * tile });
                gain += 2 * tile;
                may_merge = self.has("double-merge");
            } else {
                tiles.push(tile);
                may_merge = gain == 0 || !self.has("one-merge-per-line");
            }
        }
        tiles.resize(line.len(), 0);
        *line = tiles;
        gain
    }

    fn draw(&self) {
        let is_full_screen = self.has("full-screen");
        if self.has("curses") {
            show("\x1B[u");
        } else {
            show(if is_full_screen {
                "\x1B[H2048\n\n"
            } else {
                "\n"
            });
        }
        if self.has("scored") || self.has("wrong-score") {
            show(&format!("Score: {:<6} Best score: 512\n", self.score));
        }
        for row in &self.board {
            show(&self.row_text(row));
            if self.has("row-by-row") {
                std::thread::sleep(Duration::from_millis(15));
            }
        }
        if !is_full_screen {
            show("Your move: ");
        }
    }

    fn row_text(&self, row: &[u32]) -> String {
        // Curses draws a bar as an `x` in the line-drawing set.
        let bar = if self.has("curses") {
            "\x1B(0x\x1B(B"
        } else {
            "|"
        };
        let mut cells = Vec::new();
        for &tile in row {
            cells.push(match (self.has("full-screen"), tile) {
                (true, 0) => " ".repeat(6),
                (true, _) => format!("\x1B[33m{tile:^6}\x1B[0m"),
                (false, 0) => "    .".to_owned(),
                (false, _) => format!("{tile:5}"),
            });
        }
        if self.has("full-screen") && !self.has("spaces") {
            let border = "------+".repeat(row.len());
            format!("{bar}{}{bar}  1 menu\n+{border}\n", cells.join(bar))
        } else {
            cells.concat() + "\n"
        }
    }
}

fn transposed(board: &Board) -> Board {
    let columns = 0..board[0].len();
    columns
        .map(|column| board.iter().map(|row| row[column]).collect())
        .collect()
}

fn show(text: &str) {
    print!("{text}");
    let _ = std::io::stdout().flush();
}
