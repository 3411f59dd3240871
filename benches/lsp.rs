//! How long `ops lsp` takes from an edit of a 10,000-line script to its new diagnostics.
//!
//! It drives the real binary through the protocol, so each time includes sending the whole text.
//! The peer is what an editor would do without the server: run `ops check` on the saved file.

#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/cli/lsp/client.rs"]
mod client;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use client::Client;
use serde_json::{Value as Json, json};
use tempfile::NamedTempFile;

const LINES: usize = 10_000;
const RUNS: usize = 40;

/// A script of [`LINES`] lines, made of numbered parts.
fn script(part: fn(usize) -> String) -> String {
    let text: String = (0..LINES).map(part).collect();
    text.split_inclusive('\n').take(LINES).collect()
}

fn game(index: usize) -> String {
    let swipe = ["L", "up", "RD", "down", "LLUR"][index % 5];
    format!("{swipe}\nP {} {} 2\n", index % 4 + 1, index / 4 % 4 + 1)
}

/// A case with three equal tiles, which expects their sum to be that of `tile_count` of them.
fn case(index: usize, tile_count: u64) -> String {
    let tile = 2_u64 << (index % 30);
    let merged = 2 * tile;
    let sum = tile_count * tile;
    format!(
        "test \"case {index}\"\ninit [\n  {tile} {tile} 0 0\n  0 0 0 {tile}\n]\nL\n\
         expect board = [{merged} 0 0 0 / {tile} 0 0 0]\nexpect sum = {sum}\nprint score\n\n"
    )
}

struct Timing {
    median: Duration,
    longest: Duration,
}

/// Times [`RUNS`] runs of some work, which is given the number of each.
fn time(mut work: impl FnMut(usize)) -> Timing {
    let mut times = Vec::new();
    for run in 0..RUNS {
        let start = Instant::now();
        work(run);
        times.push(start.elapsed());
    }
    times.sort();
    Timing {
        median: times[RUNS / 2],
        longest: times[RUNS - 1],
    }
}

/// The script with a last line that has an error, if `tile` is no power of two.
fn with_tile(script: &str, tile: usize) -> String {
    format!("{script}P 1 1 {tile}\n")
}

fn mentions(diagnostic: &Json, text: &str) -> bool {
    diagnostic["message"].as_str().unwrap().contains(text)
}

/// Each edit has an error of its own, and is done when that error is published.
fn time_edits(client: &mut Client, script: &str) -> Timing {
    time(|run| {
        let odd_tile = 2 * run + 3;
        client.edit(&with_tile(script, odd_tile));
        let message = format!("{odd_tile} is not a power");
        client.diagnostics_when(|all| all.iter().any(|one| mentions(one, &message)));
    })
}

/// Hovers over the last swipe or count.
fn time_hovers(client: &mut Client, script: &str) -> Timing {
    let lines: Vec<_> = script.lines().collect();
    let line = lines.iter().rposition(|line| line.starts_with(['L', 'k']));
    let position = json!({ "position": { "line": line.unwrap(), "character": 0 } });
    time(|_| assert!(client.ask("hover", position.clone()).is_object()))
}

fn time_ops_check(script: &str) -> Timing {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, with_tile(script, 3)).unwrap();
    let mut check = Command::new(env!("CARGO_BIN_EXE_ops"));
    check.arg("check").arg(file.path()).stderr(Stdio::null());
    time(|_| assert_eq!(check.status().unwrap().code(), Some(2)))
}

fn measure(name: &str, script: &str) {
    let mut client = Client::open(script);
    client.diagnostics();
    let edits = time_edits(&mut client, script);
    let hover = time_hovers(&mut client, script).median;
    drop(client);
    let peer = time_ops_check(script).median;

    let edit = edits.median;
    let slowest = edits.longest;
    let ratio = edit.as_secs_f64() / peer.as_secs_f64();
    println!("{name:<22}{edit:>10.1?}{slowest:>10.1?}{hover:>10.1?}{peer:>12.1?}{ratio:>8.1}");
}

fn main() {
    println!(
        "{:<22}{:>10}{:>10}{:>10}{:>12}{:>8}",
        "script", "edit", "slowest", "hover", "ops check", "ratio"
    );
    measure("a game", &script(game));
    measure("1,000 passing cases", &script(|index| case(index, 3)));
    measure("1,000 failing cases", &script(|index| case(index, 4)));
    measure(
        "10,000 counts",
        &script(|index| format!("keypad {} mod 1e9+7\n", index + 1)),
    );
    measure(
        "a game, slow counts",
        &script(|index| match index {
            0..20 => format!("keypad {}\n", 1_000_000 - index),
            _ => game(index),
        }),
    );
}
