//! The options that say how to play a game.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::Args;

use crate::cli::plan;
use crate::judge::verify::CheckOptions;

/// A game, and how to run it.
pub(in crate::cli) struct GameCommand<'a> {
    pub words: &'a [OsString],
    /// Its working folder, if that is not the present one.
    pub folder: Option<&'a Path>,
    /// How long it may take for a move.
    pub timeout: Duration,
}

#[derive(Args, Clone)]
pub(in crate::cli) struct PlayOptions {
    /// The keys for L, R, U and D, or `arrows`
    #[arg(long, default_value = "a,d,w,s", value_parser = keys)]
    pub keys: [String; 4],
    /// What to type before the first board, with \n for Enter
    #[arg(long, value_name = "TEXT", value_parser = start_text, allow_hyphen_values = true)]
    pub start: Option<String>,
    /// How many moves to play [default: until it has seen enough]
    #[arg(long, value_name = "N", value_parser = plan::positive)]
    pub moves: Option<usize>,
    /// The word that labels the score [default: score]
    #[arg(long, value_name = "WORD", value_parser = score_label)]
    pub score: Option<String>,
}

impl PlayOptions {
    /// The options for a check that keeps nothing of each move.
    pub fn check_options(&self) -> CheckOptions {
        CheckOptions {
            score_label: self.score.clone(),
            ..CheckOptions::default()
        }
    }
}

fn keys(text: &str) -> Result<[String; 4], &'static str> {
    if text == "arrows" {
        return Ok(["\x1B[D", "\x1B[C", "\x1B[A", "\x1B[B"].map(str::to_owned));
    }
    let words: Vec<String> = text
        .split([',', ' '])
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
    words
        .try_into()
        .map_err(|_| "write `arrows`, or the keys for left, right, up and down, as in `h,l,k,j`")
}

/// The text with its escapes replaced.
fn start_text(text: &str) -> Result<String, &'static str> {
    let mut typed = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            typed.push(character);
            continue;
        }
        typed.push(match characters.next() {
            Some('n' | 'r') => '\n',
            Some('t') => '\t',
            Some('e') => '\x1B',
            Some('\\') => '\\',
            _ => {
                return Err(
                    r"write \n for Enter, \t for Tab, \e for Escape and \\ for a backslash",
                );
            }
        });
    }
    Ok(typed)
}

fn score_label(text: &str) -> Result<String, &'static str> {
    if text.contains(char::is_alphabetic) {
        Ok(text.to_owned())
    } else {
        Err("write the word that stands by the score, as in `--score points`")
    }
}
