//! How long `ops repl` takes to reach a step that it has passed, in scripts of 10^7 steps.
//!
//! It drives the real binary over pipes, so each time includes reading the command and drawing the
//! stop. The peak memory of each script is printed where the system tells it.

use std::fmt::Write as _;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use tempfile::NamedTempFile;

const STEPS: u32 = 10_000_000;

struct Repl {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Repl {
    /// Waits at the end of the script.
    fn after(script: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, script).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ops"));
        command.arg("repl").arg(file.path());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let (input, output) = (
            process.stdin.take().unwrap(),
            process.stdout.take().unwrap(),
        );
        let mut repl = Self {
            process,
            input,
            output: BufReader::new(output),
        };
        repl.time(":continue");
        repl
    }

    /// The value printed after the command shows that it is done.
    fn time(&mut self, command: &str) -> Duration {
        let start = Instant::now();
        self.input
            .write_all(format!("{command}\nprint score\n").as_bytes())
            .unwrap();
        assert!(
            self.output.read_line(&mut String::new()).unwrap() > 0,
            "the REPL has ended"
        );
        start.elapsed()
    }

    /// Gives the peak memory.
    fn leave(mut self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        drop(self.input);
        assert!(self.process.wait().unwrap().success(), "a command failed");
        status
            .ok()?
            .lines()
            .find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
    }
}

fn swipe(random: &mut Pcg32) -> char {
    ['L', 'R', 'U', 'D'][random.next_u32() as usize % 4]
}

/// A step a line: a fifth of them `P`, and `commands` in a hundred something else than an operation.
fn lines(side: u32, commands: u32) -> String {
    let random = &mut Pcg32::seed_from_u64(2048);
    let mut script = format!("init {side}x{side}\n");
    for _ in 1..STEPS {
        let (kind, row, column) = (
            random.next_u32() % 100,
            random.next_u32(),
            random.next_u32(),
        );
        match kind {
            0..20 => writeln!(script, "P {} {} 2", row % side + 1, column % side + 1),
            _ if kind < 20 + commands => {
                let others = ["keypad rule king", "keypad layout phone", "init"];
                writeln!(script, "{}", others[row as usize % others.len()])
            }
            _ => writeln!(script, "{}", swipe(random)),
        }
        .unwrap();
    }
    script
}

fn one_line() -> String {
    let random = &mut Pcg32::seed_from_u64(2048);
    (0..STEPS).map(|_| swipe(random)).collect()
}

fn measure(criterion: &mut Criterion, name: &str, has_lines: bool, script: fn() -> String) {
    let random = &mut Pcg32::seed_from_u64(4096);
    // Started on first use, so that a filter spares the long load of the other scripts.
    let mut repl = None;
    let mut slowest = Duration::ZERO;
    let mut group = criterion.benchmark_group(name);
    for command in [":back", ":goto"]
        .into_iter()
        .take(if has_lines { 2 } else { 1 })
    {
        group.bench_function(&command[1..], |bencher| {
            let repl = repl.get_or_insert_with(|| Repl::after(&script()));
            bencher.iter_custom(|runs| {
                let run = |_| {
                    if command == ":back" {
                        repl.time(&format!(":goto {}", STEPS + 1));
                    }
                    let time = repl.time(&format!("{command} {}", random.next_u32() % STEPS + 1));
                    slowest = slowest.max(time);
                    time
                };
                (0..runs).map(run).sum()
            });
        });
    }
    group.finish();
    if let Some(repl) = repl {
        let memory = repl.leave().unwrap_or_else(|| "unknown".to_owned());
        println!("{name}: slowest move {slowest:.1?}, peak memory {memory}\n");
    }
}

fn timeline(criterion: &mut Criterion) {
    measure(criterion, "4x4", true, || lines(4, 0));
    measure(criterion, "commands", true, || lines(4, 20));
    measure(criterion, "one line", false, one_line);
    measure(criterion, "64x64", true, || lines(64, 0));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1));
    targets = timeline
}
criterion_main!(benches);
