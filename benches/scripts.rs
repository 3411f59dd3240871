//! Whole scripts through the library, to see what a change does without the noise of a process.

use criterion::{Criterion, Throughput};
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
        _ => format!("P {} {} {}", 1 + below(side), 1 + below(side), 2 << below(8)),
    })
}

fn board(side: u64, count: u64, line: impl Fn(usize, String) -> String) -> String {
    let lines = operations(count, side).enumerate().map(|(number, text)| line(number, text));
    format!("init {side}x{side}\n{}", lines.collect::<String>())
}

fn main() {
    let plain = |_, text| text + "\n";
    let letters = |_, text: String| if text.len() == 1 { text } else { "L".to_owned() };
    let counts =
        (0..1000).map(|step| format!("keypad {} mod 1e9+7", 999_999_999_999_989_u64 * (step + 1)));
    let scripts = [
        ("lines", 1_000_000, board(4, 1_000_000, plain)),
        ("one-line", 1_000_000, board(4, 1_000_000, letters)),
        ("distinct", 100_000, board(4, 100_000, |number, text| format!("{text} # {number}\n"))),
        ("20x20", 100_000, board(20, 100_000, plain)),
        ("64x64", 10_000, board(64, 10_000, plain)),
        ("exact", 1, "keypad 100_000".to_owned()),
        ("modular", 1000, counts.collect::<Vec<_>>().join("\n")),
    ];

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("run");
    for (name, steps, script) in scripts {
        group.throughput(Throughput::Elements(steps));
        group.bench_function(name, |bencher| bencher.iter(|| ops::run(&script).expect("it runs")));
    }
    group.finish();
    criterion.final_summary();
}
