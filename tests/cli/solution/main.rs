//! Solutions to both puzzles as a contestant might write them, sharing no code with `ops`.
//!
//! The first argument picks `right` or one of the wrong ones; with none, it has a merge bug.

mod board;
mod keypad;

fn main() {
    let kind = std::env::args().nth(1).unwrap_or("double-merge".into());
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let words: Vec<&str> = input.split_whitespace().collect();
    match words[..] {
        [level] if level.parse::<u32>().is_ok() => {
            keypad::solve(&kind, level.parse().expect("a level"));
        }
        _ if std::env::args().any(|argument| argument == "kattis") => {
            board::solve_kattis(&kind, &words);
        }
        _ => board::solve(&kind, &words),
    }
}
