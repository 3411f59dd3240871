//! Whole scripts through the library, to see what a change does without the noise of a process.
//! The library has no `ops verify`, so that runs as a command.

use std::fmt::Write;
use std::process::Command;

use criterion::{Criterion, Throughput};
use ops::{Board, Direction};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Four swipes to each `P`.
fn operations(count: u64, side: u64) -> impl Iterator<Item = String> {
    let mut dice = Pcg64::seed_from_u64(2048);
    let mut below = move |bound| dice.next_u64() % bound;
    (0..count).map(move |_| match below(5) {
        0 => "L".to_owned(),
        1 => "R".to_owned(),
        2 => "U".to_owned(),
        3 => "D".to_owned(),
        _ => format!(
            "P {} {} {}",
            1 + below(side),
            1 + below(side),
            2 << below(8)
        ),
    })
}

fn board(side: u64, count: u64, line: impl Fn(usize, String) -> String) -> String {
    let lines = operations(count, side)
        .enumerate()
        .map(|(number, text)| line(number, text));
    format!("init {side}x{side}\n{}", lines.collect::<String>())
}

/// What a right game prints for so many random moves, starting again whenever it ends.
fn game_log(moves: usize) -> String {
    let mut dice = Pcg64::seed_from_u64(2048);
    let mut below = move |bound: usize| dice.next_u32() as usize % bound;
    let (mut log, mut cells, mut made) = (String::new(), vec![0; 16], 0);
    while made < moves {
        let board = Board::from_rows(&cells.chunks(4).collect::<Vec<_>>()).expect("it is 4x4");
        let swiped = Direction::ALL.into_iter().filter_map(|direction| {
            let mut after = board.clone();
            (after.swipe(direction).is_ok() && after != board).then_some(after)
        });
        let swiped: Vec<_> = swiped.collect();
        let new_tiles = if swiped.is_empty() {
            cells.fill(0);
            2
        } else {
            let after = &swiped[below(swiped.len())];
            cells = (0..16)
                .filter_map(|index| after.cell(index / 4 + 1, index % 4 + 1))
                .collect();
            made += 1;
            1
        };
        for _ in 0..new_tiles {
            let empty: Vec<_> = (0..16).filter(|&index| cells[index] == 0).collect();
            cells[empty[below(empty.len())]] = if below(10) == 0 { 4 } else { 2 };
        }
        let _ = writeln!(log, "Moves: {made}");
        for row in cells.chunks(4) {
            let _ = writeln!(log, "|{:5}|{:5}|{:5}|{:5}|", row[0], row[1], row[2], row[3]);
        }
        log += "Your move: a\n\n";
    }
    log
}

/// Checking a log, beside running the same game as a script.
fn verify(criterion: &mut Criterion, ops: &str) {
    const MOVES: usize = 100_000;
    let run = |words: &[&str]| {
        let output = Command::new(ops)
            .args(words)
            .current_dir(env!("CARGO_TARGET_TMPDIR"))
            .output();
        assert!(output.expect("it starts").status.success());
    };
    let log = concat!(env!("CARGO_TARGET_TMPDIR"), "/game.log");
    std::fs::write(log, game_log(MOVES)).expect("the folder is writable");
    run(&["verify", log, "--save", "game.ops", "--force"]);
    let mut group = criterion.benchmark_group("verify");
    group
        .sample_size(10)
        .throughput(Throughput::Elements(MOVES as u64));
    group.bench_function("log", |bencher| bencher.iter(|| run(&["verify", log])));
    group.bench_function("as-a-script", |bencher| bencher.iter(|| run(&["game.ops"])));
}

fn main() {
    let plain = |_, text| text + "\n";
    let letters = |_, text: String| {
        if text.len() == 1 {
            text
        } else {
            "L".to_owned()
        }
    };
    let counts =
        (0..1000).map(|step| format!("keypad {} mod 1e9+7", 999_999_999_999_989_u64 * (step + 1)));
    let scripts = [
        ("lines", 1_000_000, board(4, 1_000_000, plain)),
        ("one-line", 1_000_000, board(4, 1_000_000, letters)),
        (
            "distinct",
            100_000,
            board(4, 100_000, |number, text| format!("{text} # {number}\n")),
        ),
        ("20x20", 100_000, board(20, 100_000, plain)),
        ("64x64", 10_000, board(64, 10_000, plain)),
        ("exact", 1, "keypad 100_000".to_owned()),
        ("modular", 1000, counts.collect::<Vec<_>>().join("\n")),
    ];

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("run");
    for (name, steps, script) in scripts {
        group.throughput(Throughput::Elements(steps));
        group.bench_function(name, |bencher| {
            bencher.iter(|| ops::run(&script).expect("it runs"));
        });
    }
    group.finish();
    if let Some(ops) = option_env!("CARGO_BIN_EXE_ops") {
        verify(&mut criterion, ops);
    }
    criterion.final_summary();
}
