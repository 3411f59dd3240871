//! What must hold for any bytes at all. The fuzzer and the property tests both call this.

use std::ops::ControlFlow;

use crate::judge::suite::{Options, script, update};
use crate::judge::verify::{Keep, Outcome, check_log, check_script};
use crate::language::diagnostic::{Diagnostic, is_invisible};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Command, Item, ItemStream, Statement};
use crate::language::{analysis, fix};
use crate::report::{self, OutputStyle};

const NAME: &str = "fuzz\u{1B}.ops";

/// Reads, runs, reports on, fixes and updates a script, and checks the same bytes as a game's log.
///
/// # Panics
///
/// When one of them misbehaves.
pub fn exercise(bytes: &[u8]) {
    check_game(bytes);
    let (mut statements, mut is_valid) = (Vec::new(), true);
    for item in ItemStream::new(Source::from_bytes(NAME, bytes)) {
        match item {
            Item::Operations(operations) => statements.extend(operations.statements()),
            Item::Command(statement) => statements.push(statement),
            Item::Error(error, _) => {
                is_valid = false;
                render(&error);
            }
        }
    }
    check_fixes(bytes, is_valid);
    if statements.iter().any(is_slow) {
        return;
    }
    let mut machine = Machine::new().strict(bytes.len() % 4 == 3);
    for statement in &statements {
        let written = statement.to_string();
        let read_again = crate::parse(&written).expect("a statement is written as one");
        assert_eq!(read_again[0].to_string(), written);
        machine.step(statement).err().iter().for_each(render);
    }
    // An update leaves a bound such as `max <= 8` as it is, even if it fails.
    let is_bound = |it: &Statement| matches!(it.command(), Some(Command::Expect(it)) if !analysis::may_fill_in(it));
    if let Ok(updated) = update::script(NAME, bytes, Options::default(), true) {
        let source = Source::from_bytes(NAME, updated.bytes);
        let run = script::run(source, None, Options::default(), &mut |result, _| {
            assert!(
                !result.has_failed() || statements.iter().any(is_bound),
                "an updated script passes"
            );
            ControlFlow::Continue(())
        });
        assert!(run.is_ok());
    }
}

/// A saved game is a script that fails only if a move was wrong. What comes before a first `@` is
/// the script for `--script`.
fn check_game(bytes: &[u8]) {
    let keep = Keep {
        wrong_moves: true,
        script: true,
    };
    let log = || Source::from_bytes(NAME, bytes);
    if let Some(outcome) = render_game(check_log(log(), None, keep)) {
        let failure = crate::run(&outcome.script).err();
        assert_eq!(
            failure.is_some(),
            outcome.wrong_count > 0,
            "{failure:?}\n{}",
            outcome.script
        );
    }
    if let Some(end) = bytes.iter().position(|&byte| byte == b'@')
        && let Ok(script) = Source::from_bytes(NAME, &bytes[..end]).read_all()
    {
        render_game(check_script(script, log(), keep));
    }
}

fn render_game(outcome: Result<Outcome, Diagnostic>) -> Option<Outcome> {
    let outcome = outcome.inspect_err(render).ok()?;
    outcome
        .findings
        .iter()
        .map(|finding| &finding.report)
        .chain(&outcome.problems)
        .for_each(render);
    let counted: usize = outcome.findings.iter().map(|finding| finding.count).sum();
    assert_eq!(
        counted,
        outcome.wrong.len(),
        "each wrong move has one finding"
    );
    Some(outcome)
}

/// `--fix` leaves no certain fix behind, and does not touch a script that runs.
fn check_fixes(bytes: &[u8], is_valid: bool) {
    let fixed = fix::apply(bytes);
    assert_eq!(
        fixed.applied.is_empty(),
        fixed.bytes == bytes,
        "every change is listed"
    );
    let has_errors = || {
        analysis::errors(Source::from_bytes(NAME, bytes), Machine::new())
            .any(|error| !error.is_warning())
    };
    assert!(
        fixed.applied.is_empty() || !is_valid || has_errors(),
        "a script that runs is not fixed"
    );
    if !fixed.applied.is_empty() {
        assert!(
            fix::apply(&fixed.bytes).applied.is_empty(),
            "a second run has nothing to do"
        );
    }
}

/// Valid, but it would hold the fuzzer up.
fn is_slow(statement: &Statement) -> bool {
    let is_long_list = matches!(statement.command(), Some(Command::List(count)) if count.level > 3);
    is_long_list
        || statement
            .count()
            .is_some_and(|count| count.modulus.is_none() && count.level > 2000)
}

fn render(error: &Diagnostic) {
    let narrow = OutputStyle {
        is_terminal: true,
        width: 12,
        ..OutputStyle::PLAIN
    };
    let json = report::json::diagnostic(error);
    serde_json::from_str::<serde_json::Value>(&json).expect("it is JSON");
    for text in [
        report::human(error, OutputStyle::PLAIN),
        report::human(error, narrow),
        error.to_string(),
        json,
    ] {
        assert!(
            !text.contains(|character| is_invisible(character) && character != '\n'),
            "{text:?}"
        );
        assert!(
            !text.contains("Failed to read contents"),
            "miette lost a label: {text}"
        );
    }
}

#[test]
fn the_inputs_that_once_broke_something_no_longer_do() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/found");
    let inputs: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        exercise(&std::fs::read(input).unwrap());
    }
}
