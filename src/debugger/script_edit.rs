//! What `:save` writes over the loaded script: all of its text, with the typed lines added.

use super::loading;
use super::saving::{SavedScript, ScriptWriter};
use super::script::Script;
use super::step_list::{StepKind, StepList};
use super::timeline::Timeline;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

const SAVE_ELSEWHERE: &str = "`:save` with another file's name writes the steps that led here";

pub(super) struct EditedScript {
    pub saved: SavedScript,
    /// The new text as a script.
    pub script: Script,
    /// How many of its steps lead to the timeline's present state.
    pub steps_taken: usize,
}

/// Adds the earlier sources at the top, and each typed line at the place where it was typed.
///
/// While the script has steps left, the typed cases go at its end instead. In their own place they
/// would cut one of the script's cases in two.
pub(super) fn add_typed_lines(
    earlier: &[Script],
    timeline: &Timeline,
) -> Result<EditedScript, Diagnostic> {
    let script = timeline.script();
    if script.error.is_some() {
        return Err(refusal(script, "it has a syntax error"));
    }
    let defers_cases = timeline.script_steps_taken() < script.steps.len();
    if defers_cases && has_typed_case_in_set_up(timeline) {
        let error = refusal(script, "a case was typed before the end of its set-up");
        return Err(error.with_help(format!(
            "{SAVE_ELSEWHERE}; to add a case to this one, `:continue` before typing it"
        )));
    }

    let mut editor = ScriptEditor::new(earlier, script);
    let mut moved_positions = Vec::new();
    let mut is_in_moved_case = false;
    editor.add_expectations(timeline, 0);
    for position in 0..timeline.position() {
        let is_typed = timeline.steps().is_typed(position);
        if timeline.steps().kind(position) == Some(StepKind::Test) {
            is_in_moved_case = is_typed && defers_cases;
        }
        if !is_typed {
            editor.steps_passed += 1;
        }
        if is_in_moved_case {
            moved_positions.push(position);
            continue;
        }
        if is_typed {
            editor.copy_passed_steps();
            editor.writer.write_step_from(timeline, position);
        }
        editor.add_expectations(timeline, position + 1);
    }

    editor.copy_up_to(offset_before_step(&script.steps, editor.steps_passed));
    // The byte offset in the new text at which the session now stands.
    let mut present_offset = editor.writer.length();
    editor.copy_up_to(script.steps.text().content().len());
    for position in moved_positions {
        editor.writer.write_step_from(timeline, position);
        editor.writer.write_expectations(timeline, position + 1);
    }
    if is_in_moved_case {
        present_offset = editor.writer.length();
    }
    read_back(editor.writer.finish(), script, present_offset)
}

/// Whether a case was typed before the script's set-up had finished. Moved to the end of the script,
/// that case would start from another state.
fn has_typed_case_in_set_up(timeline: &Timeline) -> bool {
    let script = timeline.script();
    let set_up_length = match script.cases.first() {
        Some(case) => case.first_step - 1,
        None => script.steps.len(),
    };
    let Some(last_of_set_up) = set_up_length.checked_sub(1) else {
        return false;
    };
    let last_position = timeline.steps().position_of(last_of_set_up);
    let typed_cases = timeline.steps().typed_cases();
    typed_cases
        .first()
        .is_some_and(|case| case.position <= last_position)
}

/// Copies a script's text piece by piece, so that lines can be written between the pieces.
struct ScriptEditor<'a> {
    steps: &'a StepList,
    writer: ScriptWriter,
    /// How many of the script's steps come before the next line that is written.
    steps_passed: usize,
    bytes_copied: usize,
}

impl<'a> ScriptEditor<'a> {
    fn new(earlier: &[Script], script: &'a Script) -> Self {
        let mut writer = ScriptWriter::after(earlier);
        for case in &script.cases {
            writer.reserve_name(&case.name);
        }
        Self {
            steps: &script.steps,
            writer,
            steps_passed: 0,
            bytes_copied: 0,
        }
    }

    fn add_expectations(&mut self, timeline: &Timeline, position: usize) {
        let typed = timeline.expectations_at(position);
        if typed.iter().any(|expectation| expectation.has_held) {
            self.copy_passed_steps();
        }
        self.writer.write_expectations(timeline, position);
    }

    fn copy_passed_steps(&mut self) {
        self.copy_up_to(offset_before_step(self.steps, self.steps_passed));
    }

    fn copy_up_to(&mut self, offset: usize) {
        let text = self.steps.text().content();
        self.writer.copy(&text[self.bytes_copied..offset]);
        self.bytes_copied = offset;
    }
}

/// The byte offset at which to insert a line before this step. It is just after the previous step's
/// line, so that each comment stays with its step, or at this step's start if the two share a line.
fn offset_before_step(steps: &StepList, index: usize) -> usize {
    let text = steps.text().content();
    let next_start = match steps.statement(index) {
        Some(next) => next.span.range.start,
        None => text.len(),
    };
    let previous = index.checked_sub(1).and_then(|last| steps.statement(last));
    let Some(previous) = previous else {
        return next_start;
    };
    let previous_end = previous.span.range.end;
    match text[previous_end..next_start].find('\n') {
        Some(line_end) => previous_end + line_end + 1,
        None => next_start,
    }
}

/// Parses the new text. A line next to a grid without brackets may change how that grid is read,
/// so this checks that the old steps are all still there.
fn read_back(
    mut saved: SavedScript,
    old: &Script,
    present_offset: usize,
) -> Result<EditedScript, Diagnostic> {
    let read = |text: &str| loading::read(Source::from_bytes(old.name(), text));
    let mut script = read(&saved.text)?;
    if script.error.is_some() || !has_steps_in_order(&script.steps, &old.steps) {
        return Err(refusal(old, "they would change how its own lines are read"));
    }
    let steps_taken = script.steps.count_before_offset(present_offset);
    // The added lines end as the script's own do.
    if old.steps.text().content().contains("\r\n") {
        saved.text = saved.text.replace("\r\n", "\n").replace('\n', "\r\n");
        script = read(&saved.text)?;
    }
    Ok(EditedScript {
        saved,
        script,
        steps_taken,
    })
}

fn has_steps_in_order(steps: &StepList, wanted: &StepList) -> bool {
    let text_at = |list: &StepList, index| list.statement(index).map(|step| step.to_string());
    let mut found = 0;
    for index in 0..steps.len() {
        if text_at(steps, index) == text_at(wanted, found) {
            found += 1;
        }
    }
    found == wanted.len()
}

pub(super) fn refusal(script: &Script, reason: &str) -> Diagnostic {
    let name = script.name();
    let message = format!("cannot add the typed lines to {name}: {reason}");
    Diagnostic::new(Code::Usage, message).with_help(SAVE_ELSEWHERE)
}
