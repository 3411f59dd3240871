//! What is put around several lines: Markdown fences, block comments, and braces around a test.

use super::draft::{Draft, Kind, whole_line};
use super::{MAX_LINES, Proposal, headings, reader, words};
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::lower;
use crate::language::syntax::parser::Part;

/// A line that opens or closes a block of code.
pub(super) fn is_fence(line: &Span) -> bool {
    let text = line.as_str().trim();
    is_markdown_fence(text) || is_markup(text)
}

/// `\begin{verbatim}`, `<pre><code>`, `[/code]`.
fn is_markup(text: &str) -> bool {
    let mut words = text.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    let is_tag = |word: &str| {
        let tags = ["pre", "code", "begin", "end", "verbatim", "lstlisting", "alltt"];
        tags.iter().any(|tag| tag.eq_ignore_ascii_case(word))
    };
    text.starts_with(['<', '[', '\\'])
        && text.ends_with(['>', ']', '}'])
        && !text.contains(|sign: char| sign.is_ascii_digit())
        && words.next().is_some_and(is_tag)
        && words.all(is_tag)
}

fn is_markdown_fence(text: &str) -> bool {
    let language = text.trim_start_matches(['`', '~']).trim();
    (text.starts_with("```") || text.starts_with("~~~"))
        && language.chars().all(|sign| sign.is_ascii_alphanumeric())
        && !lower::is_swipes(language)
        && !words::is_keyword(language)
}

pub(super) fn fence(draft: &Draft) -> Option<Proposal> {
    let opening = Some(&draft.line).filter(|line| is_fence(line))?;
    let habit = if is_markup(opening.as_str().trim()) { Habit::Markup } else { Habit::Fence };
    let mut proposal = Proposal::new(habit, &draft.rest_of_line());
    let mut fix = Fix::certain(Habit::Fence.removal()).replace(&whole_line(opening), "");
    if let Some(closing) = draft.lines_below().find(is_fence) {
        // Only the fence keeps these rows from their statement.
        if draft
            .above()
            .is_some_and(|above| matches!(above.tokens.last(), Some(last) if last.is("init =")))
        {
            proposal.covered.extend(
                draft.below().filter(headings::is_row).map(|row| headings::run_of_rows(&row).0),
            );
        }
        fix = fix.replace(&whole_line(&closing), "");
        proposal.covered.push(closing);
    }
    Some(proposal.with_fix(fix))
}

/// A comment of another language that starts a line and ends a later one.
pub(super) fn comment(draft: &Draft) -> Option<Proposal> {
    let first = Some(draft.rest_of_line()).filter(|_| draft.is_first())?;
    let marks = [("/*", "*/"), ("<!--", "-->"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
    let (opening, closing) =
        marks.into_iter().find(|(opening, _)| first.as_str().starts_with(opening))?;
    let mut lines = vec![first.clone()];
    if !first.as_str()[opening.len()..].contains(closing) {
        let last =
            draft.lines_below().take(MAX_LINES).position(|line| line.as_str().contains(closing))?;
        lines.extend(draft.lines_below().take(last + 1));
    } else if opening != closing {
        return None;
    }
    let last = lines.last().filter(|last| {
        last.as_str().matches(closing).count() <= 2 && last.as_str().ends_with(closing)
    })?;
    // Between Python's triple quotes there may be a script, and not a comment.
    let is_prose = |line: &Span| {
        let text = line.as_str().trim_start_matches(['"', '\'']);
        Draft::at(&line.part(line.range.len() - text.len(), 0))
            .is_some_and(|line| !words::may_act(&line.tokens))
    };
    let fix = Fix {
        is_certain: opening != closing || lines.iter().all(is_prose),
        ..Fix::possible("start each line with `#`")
    };
    let fix = lines.iter().fold(fix, |fix, line| fix.replace(&line.part(0, 0), "# "));
    Some(
        Proposal::new(Habit::Comment, &first.part(0, opening.len()))
            .with_fix(fix)
            .covering(&first.through(last)),
    )
}

/// `test "a" { ... }`. The braces can go only if the next case, or nothing, follows them.
pub(super) fn braces(draft: &Draft) -> Option<Proposal> {
    let at = draft.tokens.iter().position(|token| token.is("{"))?;
    let (head, brace) = (&draft.tokens[..at], &draft.tokens[at].span);
    let statement = match head {
        [] => draft.above().filter(|above| above.starts_with("test")).map(|_| String::new())?,
        _ => reader::test_statement(draft, head)?,
    };
    let opening = draft.span.through(brace);
    let is_alone = brace.after().trim_start_matches([' ', '\t']).starts_with(['\r', '\n', '#']);
    let mut fix = match (head, is_alone) {
        ([], true) if opening.as_str() == draft.line.as_str().trim() => {
            Fix::certain("").replace(&whole_line(brace), "")
        }
        ([], _) | (_, true) => Fix::certain("").replace(&opening, statement),
        _ => Fix::certain("").replace(&opening, statement + ";"),
    };
    Habit::Braces.removal().clone_into(&mut fix.title);
    let mut proposal = Proposal { part: Some(Part::Case), ..Proposal::new(Habit::Braces, brace) }
        .covering(&opening);
    if let Some(closing) = closing_brace(brace) {
        let after = Draft::at(&closing.part(closing.range.len(), 0))?;
        let next = if after.tokens.is_empty() { after.below() } else { Some(after) };
        fix.is_certain = next.is_none_or(|next| {
            next.tokens.first().is_some_and(|first| words::is_named(first, "test"))
                || is_fence(&next.line)
        });
        let line = whole_line(&closing);
        let spaces = closing.before().len() - closing.before().trim_end_matches(' ').len();
        let widened = closing.with_range(closing.range.start - spaces..closing.range.end);
        let is_whole_line = line.as_str().trim() == closing.as_str();
        let removed = if is_whole_line {
            line
        } else if widened.range.start < brace.range.end {
            closing.clone()
        } else {
            widened
        };
        fix = fix.replace(&removed, "");
        proposal.covered.push(closing);
    }
    Some(proposal.with_fix(fix))
}

/// The `}` that matches a `{`, with any `)` and `;` straight after it.
pub(super) fn closing_brace(opening: &Span) -> Option<Span> {
    let first = Draft::at(opening).filter(|_| opening.after().contains('}'))?;
    let lines = std::iter::once(opening.clone()).chain(first.lines_below().take(MAX_LINES));
    let mut tokens =
        lines.map_while(|line| Draft::at(&line)).flat_map(|line| line.through_semicolons().tokens);
    let mut depth = 0_usize;
    let closing = tokens.find(|token| {
        depth = (depth + usize::from(token.is("{"))).saturating_sub(usize::from(token.is("}")));
        token.kind == Kind::Sign && depth == 0
    })?;
    let tail = closing.span.after().bytes().take_while(|sign| b");".contains(sign)).count();
    Some(closing.span.part(0, 1 + tail))
}
