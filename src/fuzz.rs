//! What must hold for any bytes at all. The fuzzer and the property tests both call this.

use std::ops::ControlFlow;

use crate::judge::suite::{SuiteOptions, script, update};
use crate::judge::verify::{CheckOptions, GameOutcome, check_log, check_script};
use crate::language::diagnostic::{Diagnostic, is_invisible};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Command, Item, ItemStream, Statement};
use crate::language::{analysis, fix};
use crate::report::{self, OutputStyle};

/// The file's name has an Escape in it, which no report may print as it is.
const NAME: &str = "fuzz\u{1B}.ops";

/// Reads, runs, reports on, fixes and updates a script, and checks the same bytes as a game's log.
///
/// # Panics
///
/// When one of them misbehaves.
pub fn exercise(bytes: &[u8]) {
    check_game(bytes);
    let mut statements = Vec::new();
    let mut is_valid = true;
    for item in ItemStream::new(source(bytes)) {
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
    // The length stands in for a random choice, so that a quarter of the inputs are played strictly.
    check_run(&statements, bytes.len() % 4 == 3);
    check_update(bytes, &statements);
}

fn source(bytes: &[u8]) -> Source {
    Source::from_bytes(NAME, bytes)
}

/// Each statement reads back as it is written, and runs or gives an error that can be shown.
fn check_run(statements: &[Statement], is_strict: bool) {
    let mut machine = Machine::new().strict(is_strict);
    for statement in statements {
        let written = statement.to_string();
        let read_again = crate::parse(&written).expect("a statement is written as one");
        assert_eq!(read_again[0].to_string(), written);
        if let Err(error) = machine.step(statement) {
            render(&error);
        }
    }
}

/// A script passes after `--update`, unless it has a bound such as `max <= 8`, which stays as it is.
fn check_update(bytes: &[u8], statements: &[Statement]) {
    let Ok(updated) = update::script(NAME, bytes, SuiteOptions::default(), true) else {
        return;
    };
    let has_bound = statements.iter().any(is_bound);
    let updated = source(&updated.bytes);
    let run = script::run(updated, None, SuiteOptions::default(), &mut |result, _| {
        assert!(
            has_bound || !result.has_failed(),
            "an updated script passes"
        );
        ControlFlow::Continue(())
    });
    assert!(run.is_ok());
}

fn is_bound(statement: &Statement) -> bool {
    match statement.command() {
        Some(Command::Expect(expectation)) => !analysis::may_fill_in(expectation),
        _ => false,
    }
}

/// Checks the bytes as a log, whose saved script must fail exactly if a move was wrong. If they hold
/// an `@`, they are also checked with the text before it as the script of `--script`.
fn check_game(bytes: &[u8]) {
    let options = CheckOptions {
        lists_wrong_moves: true,
        writes_script: true,
        ..CheckOptions::default()
    };
    if let Some(outcome) = render_game(check_log(source(bytes), &options)) {
        let failure = crate::run(&outcome.script).err();
        assert_eq!(
            failure.is_some(),
            outcome.wrong_count > 0,
            "{failure:?}\n{}",
            outcome.script
        );
    }
    if let Some(end) = bytes.iter().position(|&byte| byte == b'@')
        && let Ok(script) = source(&bytes[..end]).read_all()
    {
        render_game(check_script(script, source(bytes), &options));
    }
}

/// Renders every report of a game's check, and gives its outcome if it has one.
fn render_game(checked: Result<GameOutcome, Diagnostic>) -> Option<GameOutcome> {
    let outcome = match checked {
        Ok(outcome) => outcome,
        Err(error) => {
            render(&error);
            return None;
        }
    };
    for part in report::game::parts(&outcome, outcome.verdict(false), OutputStyle::PLAIN) {
        render(part.report);
    }
    let findings = outcome.move_findings.iter();
    let explained: usize = findings.map(|finding| finding.count).sum();
    assert_eq!(
        explained,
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
    if fixed.applied.is_empty() {
        return;
    }
    let mut reports = analysis::errors(source(bytes), Machine::new());
    assert!(
        !is_valid || reports.any(|report| !report.is_warning()),
        "a script that runs is not fixed"
    );
    assert!(
        fix::apply(&fixed.bytes).applied.is_empty(),
        "a second run has nothing to do"
    );
}

/// Whether a valid statement would take long enough to hold the fuzzer up.
fn is_slow(statement: &Statement) -> bool {
    let is_long_list = matches!(statement.command(), Some(Command::List(count)) if count.level > 3);
    is_long_list
        || statement
            .count()
            .is_some_and(|count| count.modulus.is_none() && count.level > 2000)
}

/// Checks that an error can be shown in every form, and without an invisible character.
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
