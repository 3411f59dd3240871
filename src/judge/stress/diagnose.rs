//! Working out what a solution that has failed does wrong.
//!
//! One model is fitted to all its outputs: how it prints them (`reader`), what it does besides
//! swiping (`frame`), and its swipes (`model`). What no model fits is described by its symptoms.

mod board;
mod frame;
mod hops;
mod keypad;
mod model;
mod patterns;
mod probes;
mod reader;
mod search;
mod sizes;
mod swipes;
mod values;
mod whole;

use reader::Reader;
pub(super) use whole::intermittent;

use super::explanation::Diagnosis;
use super::runner::Runner;
use super::shrink::Shrunk;
use crate::judge::format::Puzzle;
use crate::language::diagnostic::Diagnostic;

/// `varies` tells whether the failing input gave another output when it was run again.
pub(super) fn diagnose(
    runner: &mut Runner,
    shrunk: &Shrunk,
    varies: bool,
) -> Result<Diagnosis, Diagnostic> {
    let format = runner.format();
    let reader = Reader::fitting(format, runner.matching(), &runner.trials);
    let mut diagnosis = Diagnosis::default();
    if let Some(finding) = whole::finding(runner, &reader, shrunk, varies) {
        diagnosis.findings.push(finding);
        return Ok(diagnosis);
    }
    // The bugs of the standard rule say nothing about another one.
    if !format.has_standard_rule() {
        diagnosis.findings.extend(reader.finding());
        return Ok(diagnosis);
    }
    match &format.puzzle {
        Puzzle::Board(limits) => board::diagnose(runner, &reader, limits, shrunk, &mut diagnosis)?,
        Puzzle::Keypad { .. } => keypad::diagnose(runner, &reader, shrunk, &mut diagnosis)?,
    }
    if let Some(fault) = reader.finding() {
        diagnosis.findings.insert(0, fault);
        diagnosis.bug = None;
    }
    Ok(diagnosis)
}
