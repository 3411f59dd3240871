//! A whole 2048 game for `ops verify` to check. Its arguments name its bugs and its manners.
//!
//! It shares no code with `ops`, and its new tiles are the same on every run.

use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

type Board = Vec<Vec<u32>>;

struct Game {
    words: Vec<String>,
    board: Board,
    seed: u64,
}

fn main() {
    let mut game = Game {
        words: std::env::args().collect(),
        board: Vec::new(),
        seed: 2048,
    };
    game.board = match (game.has("3x5"), game.has("3x3")) {
        (true, _) => vec![vec![0; 5]; 3],
        (_, true) => vec![vec![0; 3]; 3],
        _ => vec![vec![0; 4]; 4],
    };
    if game.has("full-screen") || game.has("edited-lines") {
        Command::new("stty")
            .args(["-icanon", "-echo"])
            .status()
            .expect("there is an stty");
    }
    game.add_tile();
    game.add_tile();
    game.draw();
    let mut count = 0;
    while let Some(key) = game.read_key() {
        count += 1;
        assert!(!(game.has("crash") && count == 5), "the fifth key");
        if !(game.has("drops-keys") && count == 7 || game.has("freezes") && count > 3) {
            game.play(&key);
        }
        if (0..4).all(|direction| game.swiped(direction) == game.board) {
            println!("Game over");
            if !game.has("starts-again") {
                return;
            }
            game.board.iter_mut().for_each(|row| row.fill(0));
            game.add_tile();
            game.add_tile();
        }
        if game.has("loses-output") && count % 3 == 0 {
            show(if count % 2 == 0 { "" } else { "\x1B[2J" });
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

    fn play(&mut self, key: &str) {
        let keys = match (self.has("arrows"), self.has("words")) {
            (true, _) => ["\x1B[D", "\x1B[C", "\x1B[A", "\x1B[B"],
            (_, true) => ["left", "right", "up", "down"],
            _ if self.has("directions-swapped") => ["a", "d", "s", "w"],
            _ if self.has("wrong-direction") => ["w", "d", "a", "s"],
            _ if self.has("no-move") => ["a", "d", "w", ""],
            _ => ["a", "d", "w", "s"],
        };
        let Some(direction) = keys.iter().position(|&own| own == key) else {
            return;
        };
        let (swiped, was_full) = (self.swiped(direction), !self.board.concat().contains(&0));
        if swiped == self.board && !self.has("tile-after-idle-swipe") {
            return;
        }
        self.board = swiped;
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
        let is_free = |&index: &usize| {
            cells[index] == 0 || (self.has("new-tile-on-tile") && cells[index] > 4)
        };
        let free: Vec<_> = (0..cells.len()).filter(is_free).collect();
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

    fn swiped(&self, direction: usize) -> Board {
        let transposed = |board: Board| match direction {
            0 | 1 => board,
            _ => (0..board[0].len())
                .map(|column| board.iter().map(|row| row[column]).collect())
                .collect(),
        };
        let mut lines = transposed(self.board.clone());
        for line in &mut lines {
            let reverse = |line: &mut Vec<u32>| (direction % 2 == 1).then(|| line.reverse());
            reverse(line);
            *line = self.slid(line);
            reverse(line);
        }
        transposed(lines)
    }

    fn slid(&self, line: &[u32]) -> Vec<u32> {
        let (mut tiles, mut is_open, mut merges) = (Vec::new(), false, 0);
        for &tile in line.iter().filter(|&&tile| tile > 0) {
            let may_merge = is_open && !(self.has("one-merge-per-line") && merges > 0);
            if let Some(last) = tiles.last_mut().filter(|last| may_merge && **last == tile) {
                *last *= if self.has("wrong-merge-value") && tile == 16 {
                    1
                } else {
                    2
                };
                (is_open, merges) = (self.has("double-merge"), merges + 1);
            } else {
                tiles.push(tile);
                is_open = true;
            }
        }
        tiles.resize(line.len(), 0);
        tiles
    }

    fn draw(&self) {
        let is_full_screen = self.has("full-screen");
        show(if is_full_screen {
            "\x1B[H2048\n\n"
        } else {
            "\n"
        });
        let border = format!("+{}\n", "------+".repeat(self.board[0].len()));
        for row in &self.board {
            let cell = |&tile: &u32| match (is_full_screen, tile) {
                (true, 0) => "      |".to_owned(),
                (true, _) => format!("\x1B[33m{tile:^6}\x1B[0m|"),
                (false, 0) => "    .".to_owned(),
                (false, _) => format!("{tile:5}"),
            };
            let cells: String = row.iter().map(cell).collect();
            show(&if is_full_screen {
                format!("{border}|{cells}\n")
            } else {
                cells + "\n"
            });
            if self.has("row-by-row") {
                std::thread::sleep(Duration::from_millis(15));
            }
        }
        show(if is_full_screen {
            &border
        } else {
            "Your move: "
        });
    }
}

fn show(text: &str) {
    print!("{text}");
    let _ = std::io::stdout().flush();
}
