//! Applying the certain fixes of a script's diagnostics.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::language::analysis::Checker;
use crate::language::diagnostic::{Fix, SourceChunk};
use crate::language::machine::Machine;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::ItemStream;

/// A fix can uncover another mistake, as in each row of a grid, so there are several passes. A long
/// script gets fewer, so that they read about `MAX_BYTES_READ` in all.
const MAX_PASSES: usize = 1000;
const MIN_PASSES: usize = 16;
const MAX_BYTES_READ: usize = 1 << 20;

/// A script after its certain fixes.
pub(crate) struct Fixed {
    /// In the encoding of the original, and with its line ends.
    pub bytes: Vec<u8>,
    /// In the order of their lines. There are none if the script is unchanged.
    pub applied: Vec<AppliedFix>,
}

/// A fix as `ops check --fix` lists it.
pub(crate) struct AppliedFix {
    /// The line of the original script at which it starts.
    pub line: usize,
    pub title: String,
}

/// Applies certain fixes until none is left. The result may still have errors.
pub(crate) fn apply(original: &[u8]) -> Fixed {
    let mut bytes = original.to_vec();
    let mut applied = Vec::new();
    let mut earlier_passes: Vec<LineMap> = Vec::new();
    let passes = (MAX_BYTES_READ / original.len().max(1)).clamp(MIN_PASSES, MAX_PASSES);
    for _ in 0..passes {
        let Some(text) = whole_text(&bytes) else {
            break;
        };
        let fixes = certain_fixes(&text);
        if fixes.is_empty() {
            break;
        }
        let mut edits = Vec::new();
        for fix in fixes {
            edits.extend(edits_of(&fix));
            applied.push(AppliedFix {
                line: original_line(fix.edits[0].span.line(), &earlier_passes),
                title: fix.title,
            });
        }
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        bytes = splice(&bytes, &edits);
        earlier_passes.push(LineMap::new(&edits));
    }
    applied.sort_by_key(|fix| fix.line);
    Fixed { bytes, applied }
}

/// The number that a line had before some passes.
fn original_line(mut line: usize, passes: &[LineMap]) -> usize {
    for pass in passes.iter().rev() {
        line = pass.line_before(line);
    }
    line
}

fn edits_of(fix: &Fix) -> Vec<Edit> {
    fix.edits
        .iter()
        .map(|edit| Edit::new(&edit.span, edit.text.clone()))
        .collect()
}

/// The script in one piece, so that a fix sees all the lines around it. A binary file gives none.
fn whole_text(bytes: &[u8]) -> Option<Arc<SourceChunk>> {
    let text = Source::from_bytes("", bytes).read_all().ok()?;
    if text.content().contains('\0') {
        return None;
    }
    Some(Arc::new(text))
}

/// The certain fixes, without those that overlap an earlier one. They wait for the next pass.
fn certain_fixes(text: &Arc<SourceChunk>) -> Vec<Fix> {
    let mut checker = Checker::new(Machine::new());
    let mut edited = EditedRanges::default();
    let mut fixes = Vec::new();
    for item in ItemStream::within(text, 0) {
        for error in checker.errors(&item) {
            if let Some(fix) = error.certain_fix()
                && !fix.edits.is_empty()
                && !fix
                    .edits
                    .iter()
                    .any(|edit| edited.overlaps(&edit.span.range))
            {
                edited.add(fix);
                fixes.push(fix.clone());
            }
        }
    }
    fixes
}

/// The bytes that the fixes of a pass replace.
#[derive(Default)]
struct EditedRanges {
    end_by_start: BTreeMap<usize, usize>,
}

impl EditedRanges {
    fn add(&mut self, fix: &Fix) {
        for edit in &fix.edits {
            self.end_by_start
                .insert(edit.span.range.start, edit.span.range.end);
        }
    }

    /// Two edits that start at one place overlap even if they are empty, as their order is unclear.
    fn overlaps(&self, range: &Range<usize>) -> bool {
        if self.end_by_start.contains_key(&range.start) {
            return true;
        }
        let nearest = self.end_by_start.range(..range.end).next_back();
        nearest.is_some_and(|(_, &end)| end > range.start)
    }
}

/// Where the lines of a text were before some edits.
struct LineMap {
    /// For each edit, the line on which it ends.
    ends: Vec<MovedLine>,
}

/// The number of one line before the edits, and after them.
#[derive(Clone, Copy)]
struct MovedLine {
    before: usize,
    after: usize,
}

impl LineMap {
    fn new(edits: &[Edit]) -> Self {
        let mut ends = Vec::new();
        let mut last = MovedLine {
            before: 1,
            after: 1,
        };
        for edit in edits {
            let untouched_lines = edit.range.start.line - last.before;
            let written_lines = edit.replacement.matches('\n').count();
            last = MovedLine {
                before: edit.range.end.line,
                after: last.after + untouched_lines + written_lines,
            };
            ends.push(last);
        }
        Self { ends }
    }

    fn line_before(&self, line: usize) -> usize {
        let edits_above = self.ends.partition_point(|end| end.after <= line);
        match self.ends[..edits_above].last() {
            Some(end) => end.before + (line - end.after),
            None => line,
        }
    }
}
