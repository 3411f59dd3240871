//! How to play a game.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueHint};

use crate::cli::{plan, process};

#[derive(Args)]
#[command(next_help_heading = "Playing")]
pub(super) struct PlayOptions {
    /// The keys for L, R, U and D, or `arrows`
    #[arg(long, default_value = "a,d,w,s", value_parser = keys, requires = "command")]
    pub keys: [String; 4],
    /// How many moves to play [default: 400, or as many as fit in 20 seconds]
    #[arg(long, value_name = "N", value_parser = plan::positive, requires = "command")]
    pub moves: Option<usize>,
    /// How long the game may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = process::seconds)]
    #[arg(requires = "command")]
    pub timeout: Duration,
    /// The game to play, which is run on a pseudo-terminal without a shell
    #[arg(last = true, value_hint = ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

fn keys(text: &str) -> Result<[String; 4], &'static str> {
    let text = if text == "arrows" {
        "\x1B[D,\x1B[C,\x1B[A,\x1B[B"
    } else {
        text
    };
    let words = text
        .split([',', ' '])
        .filter(|word| !word.is_empty())
        .map(str::to_owned);
    let keys = words.collect::<Vec<_>>().try_into();
    keys.map_err(|_| "write `arrows`, or the keys for left, right, up and down, as in `h,l,k,j`")
}
