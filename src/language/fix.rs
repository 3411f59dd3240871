//! Applying the certain fixes of a script's diagnostics.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::language::analysis::Checker;
use crate::language::diagnostic::{Fix, Position, SourceChunk};
use crate::language::machine::Machine;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::ItemStream;

/// A fix can uncover another mistake, as in each row of a grid, so there are several passes. They
/// end after this many, or when they have read this much, but not before the least number.
const MAX_PASSES: usize = 1000;
const MAX_BYTES_READ: usize = 1 << 20;
const MIN_PASSES: usize = 16;

/// A script after its certain fixes.
pub(crate) struct Fixed {
    /// In the encoding of the original, and with its line ends.
    pub bytes: Vec<u8>,
    /// In the order of their lines. There are none if the script is unchanged.
    pub applied: Vec<AppliedFix>,
}

pub(crate) struct AppliedFix {
    /// The line of the original script at which it starts.
    pub line: usize,
    pub title: String,
}

/// Applies certain fixes until none is left. The result may still have errors.
pub(crate) fn apply(original: &[u8]) -> Fixed {
    let mut fixed = Fixed {
        bytes: original.to_vec(),
        applied: Vec::new(),
    };
    let mut earlier_passes: Vec<LineMap> = Vec::new();
    for _ in 0..(MAX_BYTES_READ / original.len().max(1)).clamp(MIN_PASSES, MAX_PASSES) {
        let Some(text) = whole_text(&fixed.bytes) else {
            break;
        };
        let mut edits: Vec<Edit> = Vec::new();
        for fix in certain_fixes(&text) {
            let own: Vec<_> = fix
                .edits
                .iter()
                .map(|edit| Edit::new(&edit.span, edit.text.clone()))
                .collect();
            let Some(start) = own.first().map(|first| first.range.start) else {
                continue;
            };
            let line = earlier_passes
                .iter()
                .rfold(start.line, |line, map| map.before(line));
            fixed.applied.push(AppliedFix {
                line,
                title: fix.title,
            });
            edits.extend(own);
        }
        if edits.is_empty() {
            break;
        }
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        fixed.bytes = splice(&fixed.bytes, &edits);
        earlier_passes.push(LineMap::new(&edits));
    }
    fixed.applied.sort_by_key(|fix| fix.line);
    fixed
}

/// The script in one piece, so that a fix sees all the lines around it. A binary file gives none.
fn whole_text(bytes: &[u8]) -> Option<Arc<SourceChunk>> {
    let text = Source::from_bytes("", bytes).read_all().ok()?;
    (!text.content().contains('\0')).then(|| Arc::new(text))
}

/// The certain fixes, without those that overlap an earlier one. They wait for the next pass.
fn certain_fixes(text: &Arc<SourceChunk>) -> impl Iterator<Item = Fix> {
    let mut checker = Checker::new(Machine::new());
    let errors = ItemStream::within(text, 0).flat_map(move |item| checker.errors(&item));
    let fixes = errors.filter_map(|error| error.certain_fix().cloned());
    // The end of each edit so far, by its start.
    let mut taken = BTreeMap::new();
    fixes.filter(move |fix| {
        let ranges = || fix.edits.iter().map(|edit| edit.span.range.clone());
        let is_free = ranges().all(|range| {
            let nearest = taken.range(..range.end.max(range.start + 1)).next_back();
            nearest.is_none_or(|(&start, &end)| start != range.start && end <= range.start)
        });
        if is_free {
            taken.extend(ranges().map(|range| (range.start, range.end)));
        }
        is_free
    })
}

/// Where the lines of a text were before some edits.
struct LineMap {
    /// For each edit, the line on which it ends: after the edits, and before them.
    ends: Vec<(usize, usize)>,
}

impl LineMap {
    fn new(edits: &[Edit]) -> Self {
        let mut last = (1, 1);
        let ends = edits.iter().map(|Edit { range, replacement }| {
            let Position { line, .. } = range.start;
            last = (
                last.0 + (line - last.1) + replacement.matches('\n').count(),
                range.end.line,
            );
            last
        });
        Self {
            ends: ends.collect(),
        }
    }

    fn before(&self, line: usize) -> usize {
        let passed = self.ends.partition_point(|&(after, _)| after <= line);
        self.ends[..passed]
            .last()
            .map_or(line, |&(after, before)| before + (line - after))
    }
}
