//! Holding a fix to its promise: the corrected statement must parse.

use std::sync::Arc;

use super::draft::Draft;
use super::{Proposal, rewritings};
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Fix, SourceChunk, Span};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::error::rewrite;
use crate::language::syntax::parser::{Broken, Parser, Part};

/// The most fixes that are applied on top of one another, as in `1. "pritn"`.
const MAX_STEPS: usize = 8;

/// A text that parses.
pub(super) struct Settled {
    pub text: String,
    pub part: Option<Part>,
    /// How many bytes after the text belong to its last statement.
    pub overhang: usize,
}

/// The proposal with each fix completed, unless none of them leads to a valid statement.
pub(super) fn verified(draft: &Draft, mut proposal: Proposal) -> Option<Proposal> {
    let own_end =
        if draft.comment.is_some() { draft.rest_of_line() } else { draft.span.clone() }.range.end;
    for fix in std::mem::take(&mut proposal.fixes) {
        let end = fix.edits.iter().map(|edit| edit.span.range.end).fold(own_end, usize::max);
        let region = draft.span.with_range(draft.span.range.start..end);
        let Some(first_step) = applied(&region, &fix) else { continue };
        let Some(Settled { text, part, overhang }) = settled(&first_step, &region) else {
            continue;
        };
        let Some((span, replacement)) = difference(&region, &text) else { continue };
        let is_described = text == first_step && !fix.title.starts_with("write `");
        let title = if is_described { fix.title } else { rewrite(&region, &text, false).title };
        proposal.fixes.push(Fix { title, edits: Vec::new(), ..fix }.replace(&span, replacement));
        proposal.part = proposal.part.or(part);
        proposal.covered.push(region.with_range(region.range.start..end + overhang));
    }
    (!proposal.fixes.is_empty()).then_some(proposal)
}

/// `text` after all its certain fixes, if it then parses in place of `region`.
pub(super) fn settled(text: &str, region: &Span) -> Option<Settled> {
    let mut text = text.to_owned();
    for _ in 0..MAX_STEPS {
        let content = format!("{text}{}", context(&text, region));
        let chunk = Arc::new(SourceChunk::new("".into(), 1, content));
        let broken = match parse(&chunk, text.len()) {
            Ok((part, end)) => return Some(Settled { overhang: end - text.len(), text, part }),
            Err(broken) => broken,
        };
        let whole = Span::new(&chunk, 0..text.len());
        text = if broken.has_grid_fix() {
            let Some(next) = applied(&whole, broken.error.certain_fix()?) else {
                // The grid's own mistake is on a later line, and gets a report of its own.
                return Some(Settled { text, part: broken.part, overhang: 0 });
            };
            next
        } else {
            let draft = Draft::of_broken(&broken)?;
            let proposal = rewritings(&draft, &broken.error).next()?;
            applied(&whole, proposal.fixes.iter().find(|fix| fix.is_certain)?)?
        };
    }
    None
}

/// Parses the statements that start before `length`. Gives what they set, and where they end.
fn parse(chunk: &Arc<SourceChunk>, length: usize) -> Result<(Option<Part>, usize), Broken> {
    let (mut parser, mut part) = (Parser::new(Cursor::within(Arc::clone(chunk), 0)), None);
    while parser.cursor.offset < length {
        part = Part::of(&parser.plain_statement(&mut || {})?).or(part);
    }
    Ok((part, parser.cursor.offset))
}

/// What follows the region: the rest of its line, and as many lines as a grid could take.
fn context<'a>(text: &str, region: &'a Span) -> &'a str {
    const MAX_BYTES: usize = 128 << 10;
    let text = text.to_ascii_lowercase();
    let takes_grid = ["init", "board", "layout"].iter().any(|keyword| text.contains(keyword));
    let ends = memchr::memchr_iter(b'\n', region.after().as_bytes());
    let ends =
        ends.take(if takes_grid { 3 * MAX_SIDE } else { 1 }).take_while(|&end| end < MAX_BYTES);
    ends.last().map_or("\n", |end| &region.after()[..=end])
}

/// The text of a region after a fix, if all its edits are inside.
fn applied(region: &Span, fix: &Fix) -> Option<String> {
    let (content, mut copied, mut text) =
        (region.chunk.content(), region.range.start, String::new());
    for edit in &fix.edits {
        text += content.get(copied..edit.span.range.start)?;
        text += &edit.text;
        copied = edit.span.range.end;
    }
    Some(text + content.get(copied..region.range.end)?)
}

/// The smallest edit that turns the region into `text`, so that the bytes around it stay as they are.
fn difference<'a>(region: &Span, text: &'a str) -> Option<(Span, &'a str)> {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum()
    }
    let head = shared(region.as_str().chars().zip(text.chars()));
    let (old, new) = (&region.as_str()[head..], &text[head..]);
    let tail = shared(old.chars().rev().zip(new.chars().rev()));
    let replacement = &new[..new.len() - tail];
    // Bytes that are not UTF-8 cannot be written back.
    let is_possible = old != new && !replacement.contains(char::REPLACEMENT_CHARACTER);
    is_possible.then(|| (region.part(head, old.len() - tail), replacement))
}
