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

/// The share of a script's lines that are a `P`.
const PUT_PERCENT: u32 = 20;

const COMMANDS: [&str; 3] = ["keypad rule king", "keypad layout phone", "init"];

struct Repl {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Repl {
    /// Starts a REPL, and takes it to the end of the script.
    fn at_end_of(script: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, script).unwrap();
        let mut process = Command::new(env!("CARGO_BIN_EXE_ops"))
            .arg("repl")
            .arg(file.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut repl = Self {
            input: process.stdin.take().unwrap(),
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
        };
        repl.time(":continue");
        repl
    }

    /// Runs a command. A value that is printed after it shows when it is done.
    fn time(&mut self, command: &str) -> Duration {
        let start = Instant::now();
        let lines = format!("{command}\nprint score\n");
        self.input.write_all(lines.as_bytes()).unwrap();
        let length = self.output.read_line(&mut String::new()).unwrap();
        assert!(length > 0, "the REPL has ended");
        start.elapsed()
    }

    /// The time of `:back` from the end, or of `:goto` from wherever the REPL stands.
    fn time_move(&mut self, command: &str, amount: u32) -> Duration {
        if command == "back" {
            self.time(&format!(":goto {}", STEPS + 1));
        }
        self.time(&format!(":{command} {amount}"))
    }

    fn peak_memory(&self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim().to_owned())
    }

    fn leave(mut self) {
        drop(self.input);
        assert!(self.process.wait().unwrap().success(), "a command failed");
    }
}

fn swipe(random: &mut Pcg32) -> char {
    ['L', 'R', 'U', 'D'][random.next_u32() as usize % 4]
}

/// A script with a step on each line, on a square board. Besides the `P`s and this share of
/// [`COMMANDS`], they are swipes.
fn lines(side: u32, command_percent: u32) -> String {
    let random = &mut Pcg32::seed_from_u64(2048);
    let mut script = format!("init {side}x{side}\n");
    for _ in 1..STEPS {
        let percentile = random.next_u32() % 100;
        let row = random.next_u32();
        let column = random.next_u32();
        if percentile < PUT_PERCENT {
            writeln!(script, "P {} {} 2", row % side + 1, column % side + 1).unwrap();
        } else if percentile < PUT_PERCENT + command_percent {
            writeln!(script, "{}", COMMANDS[row as usize % COMMANDS.len()]).unwrap();
        } else {
            writeln!(script, "{}", swipe(random)).unwrap();
        }
    }
    script
}

fn one_line() -> String {
    let random = &mut Pcg32::seed_from_u64(2048);
    (0..STEPS).map(|_| swipe(random)).collect()
}

fn measure(criterion: &mut Criterion, name: &str, commands: &[&str], script: fn() -> String) {
    let random = &mut Pcg32::seed_from_u64(4096);
    // The REPL starts on first use, so that a filter spares the long load of the other scripts.
    let mut repl = None;
    let mut slowest = Duration::ZERO;
    let mut group = criterion.benchmark_group(name);
    for &command in commands {
        group.bench_function(command, |bencher| {
            let repl = repl.get_or_insert_with(|| Repl::at_end_of(&script()));
            bencher.iter_custom(|runs| {
                let mut total = Duration::ZERO;
                for _ in 0..runs {
                    let time = repl.time_move(command, random.next_u32() % STEPS + 1);
                    slowest = slowest.max(time);
                    total += time;
                }
                total
            });
        });
    }
    group.finish();
    if let Some(repl) = repl {
        let memory = repl.peak_memory().unwrap_or_else(|| "unknown".to_owned());
        repl.leave();
        println!("{name}: slowest move {slowest:.1?}, peak memory {memory}\n");
    }
}

fn timeline(criterion: &mut Criterion) {
    measure(criterion, "4x4", &["back", "goto"], || lines(4, 0));
    measure(criterion, "commands", &["back", "goto"], || lines(4, 20));
    measure(criterion, "one line", &["back"], one_line);
    measure(criterion, "64x64", &["back", "goto"], || lines(64, 0));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1));
    targets = timeline
}
criterion_main!(benches);
