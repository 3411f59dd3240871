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
use serde_json::json;
use tempfile::NamedTempFile;

const LINES: usize = 10_000;
const RUNS: usize = 40;

/// The first lines of many parts, each of which differs from the one before.
fn script(part: fn(usize) -> String) -> String {
    let text: String = (0..LINES).map(part).collect();
    text.split_inclusive('\n').take(LINES).collect()
}

fn game(index: usize) -> String {
    let swipe = ["L", "up", "RD", "down", "LLUR"][index % 5];
    format!("{swipe}\nP {} {} 2\n", index % 4 + 1, index / 4 % 4 + 1)
}

fn case(index: usize, sum: u64) -> String {
    let tile = 2_u64 << (index % 30);
    let (merged, sum) = (2 * tile, sum * tile);
    format!(
        "test \"case {index}\"\ninit [\n  {tile} {tile} 0 0\n  0 0 0 {tile}\n]\nL\n\
         expect board = [{merged} 0 0 0 / {tile} 0 0 0]\nexpect sum = {sum}\nprint score\n\n"
    )
}

/// The median and the longest of the times that `work` takes.
fn times(mut work: impl FnMut(usize)) -> [Duration; 2] {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(time).collect();
    times.sort();
    [times[RUNS / 2], times[RUNS - 1]]
}

fn measure(name: &str, script: &str) {
    let mistyped = |run: usize| format!("{script}P 1 1 {}\n", 2 * run + 3);
    let mut client = Client::open(script);
    client.diagnostics();
    let [edit, slowest] = times(|run| {
        client.edit(&mistyped(run));
        let typo = format!("{} is not a power", 2 * run + 3);
        let names_typo = |message: &str| message.contains(&typo);
        client.diagnostics_when(|all| {
            all.iter()
                .filter_map(|one| one["message"].as_str())
                .any(names_typo)
        });
    });
    let last_step = script
        .lines()
        .enumerate()
        .filter(|(_, line)| line.starts_with(['L', 'k']))
        .last();
    let position = json!({ "position": { "line": last_step.unwrap().0, "character": 0 } });
    let [hover, _] = times(|_| assert!(client.ask("hover", position.clone()).is_object()));
    drop(client);

    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, mistyped(0)).unwrap();
    let mut check = Command::new(env!("CARGO_BIN_EXE_ops"));
    check.arg("check").arg(file.path()).stderr(Stdio::null());
    let [peer, _] = times(|_| assert_eq!(check.status().unwrap().code(), Some(2)));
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
