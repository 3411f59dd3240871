//! Running a line of typed statements, which happens whole or not at all.

use std::collections::BTreeMap;

use super::host::Host;
use super::step_list::StepKind;
use super::timeline::{Timeline, TypedExpect, apply_silently};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Machine, Value};
use crate::language::syntax::{Expected, Item, Query, Statement};

/// Each `expect` of a line, by the index of its item.
type CheckedExpects = BTreeMap<usize, TypedExpect>;

/// Runs the items of a line. Those that only print or expect do not become steps.
pub(super) fn run(
    items: &[Item],
    timeline: &mut Timeline,
    host: &mut dyn Host,
) -> Result<(), Diagnostic> {
    // Most errors need no count or search to be found, so a line that has one prints nothing.
    let mut trial = timeline.machine().clone();
    for item in items {
        apply_silently(item, &mut trial)?;
    }
    // A search can still fail or be interrupted, so the values are computed on a copy as well.
    let checked = show_output(items, timeline.machine().clone(), host)?;
    insert_steps(items, checked, timeline)
}

/// A typed line's syntax error, without the fixes that could not run on this machine. The machine
/// has the state at the start of the line, so an error in a later statement keeps all its fixes.
pub(super) fn with_working_fixes(error: Diagnostic, machine: &Machine) -> Diagnostic {
    match &error.details().statement_start {
        Some(start) if start.starts_line() => machine.with_working_fixes(error),
        _ => error,
    }
}

/// The item's statement, if it only prints or expects.
fn as_output(item: &Item) -> Option<&Statement> {
    match item {
        Item::Command(statement) if StepKind::of(statement) == StepKind::Output => Some(statement),
        _ => None,
    }
}

/// Shows what the items print, and checks what they expect. Returns the `expect`s.
fn show_output(
    items: &[Item],
    mut machine: Machine,
    host: &mut dyn Host,
) -> Result<CheckedExpects, Diagnostic> {
    let mut checked = CheckedExpects::new();
    let Some(last_output) = items.iter().rposition(|item| as_output(item).is_some()) else {
        return Ok(checked);
    };
    for (index, item) in items[..=last_output].iter().enumerate() {
        let Some(statement) = as_output(item) else {
            apply_silently(item, &mut machine)?;
            continue;
        };
        host.check_interrupt()?;
        if let Some(query) = blank_query(statement) {
            let text = fill_in_blank(query, statement, &machine, host)?;
            host.print_line(&text)?;
            checked.insert(
                index,
                TypedExpect {
                    text,
                    has_held: true,
                },
            );
            continue;
        }
        let effect = machine.execute(statement)?;
        if let Some(has_held) = effect.evaluate(&machine, &statement.span, host)? {
            let text = statement.to_string();
            checked.insert(index, TypedExpect { text, has_held });
        }
    }
    Ok(checked)
}

/// The query of `expect QUERY = ?`.
fn blank_query(statement: &Statement) -> Option<&Query> {
    let condition = &statement.expectation()?.condition;
    match condition.value {
        Expected::Blank => Some(&condition.query),
        Expected::Board(_) | Expected::Number(_) => None,
    }
}

/// The statement `expect QUERY = VALUE`, with the value that the query has on this machine.
fn fill_in_blank(
    query: &Query,
    statement: &Statement,
    machine: &Machine,
    host: &mut dyn Host,
) -> Result<String, Diagnostic> {
    let value = match host.answer(machine, &machine.question(query)?) {
        Ok(Value::Board(board)) => board.aligned_grid(""),
        Ok(value) => value.on_one_line(),
        Err(error) if error.is(Code::Interrupted) => return Err(error),
        Err(error) => return Err(error.at(&statement.span, "this search")),
    };
    Ok(format!("expect {query} = {value}"))
}

/// Adds the line's steps and `expect`s to the timeline. It fails only if memory runs out.
fn insert_steps(
    items: &[Item],
    checked: CheckedExpects,
    timeline: &mut Timeline,
) -> Result<(), Diagnostic> {
    let start = timeline.position();
    let mut positions = Vec::new();
    for item in items {
        positions.push(timeline.position());
        if as_output(item).is_none()
            && let Err(error) = timeline.insert(item)
        {
            timeline.back_to(start);
            return Err(error);
        }
    }
    for (index, expectation) in checked {
        timeline.keep_expectation(positions[index], expectation);
    }
    Ok(())
}
