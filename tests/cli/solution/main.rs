//! Solutions to both puzzles as a contestant might write them, sharing no code with `ops`.
//!
//! The first argument picks `right` or one of the wrong ones. With none it has a merge bug, which
//! in Kattis's format is in one direction only. The format is told from the input. With
//! `--log`, it writes the board after each operation to standard error.

mod batch;
mod board;
mod keypad;
mod search;

fn main() {
    let argument = std::env::args().nth(1);
    let kind = argument.as_deref().unwrap_or("double-merge");
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let words: Vec<&str> = input.split_whitespace().collect();
    match words[..] {
        [level] if level.parse::<u32>().is_ok() => {
            keypad::solve(kind, level.parse().expect("a level"));
        }
        _ if words.iter().any(|word| batch::WAYS.contains(word)) => batch::solve(kind, &words),
        _ if words.iter().any(|word| word.parse::<u64>().is_err()) => board::solve(kind, &words),
        _ if input
            .lines()
            .next()
            .is_some_and(|first| !first.contains(' ')) =>
        {
            search::solve(kind, &words);
        }
        _ => board::solve_kattis(argument.as_deref().unwrap_or("wrong-pair-right"), &words),
    }
}
