//! What a web page, a chat or a narrow window does to a script on its way.

use super::Proposal;
use super::draft::{Draft, Kind};
use super::verify::settled;
use crate::language::diagnostic::{Diagnostic, Fix};
use crate::language::syntax::error::{Habit, rewrite};

const HTML_ENTITIES: [(&str, &str); 6] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&nbsp;", " "),
    ("&#160;", " "),
];

/// An emoji may be followed by a variation selector.
const EMOJI_ARROWS: [(&str, &str); 5] =
    [("⬅", "←"), ("➡", "→"), ("⬆", "↑"), ("⬇", "↓"), ("\u{FE0F}", "")];

/// `&gt;` for `>`, or an emoji for an arrow.
pub(super) fn substitutes(draft: &Draft) -> Option<Proposal> {
    let line = draft.rest_of_line();
    let kinds = [(Habit::HtmlEntity, &HTML_ENTITIES[..]), (Habit::EmojiArrow, &EMOJI_ARROWS)];
    kinds.into_iter().find_map(|(habit, pairs)| {
        let found = |(odd, _): &(&str, &str)| Some((line.as_str().find(odd)?, odd.len()));
        let (at, length) = pairs.iter().filter_map(found).min()?;
        // In a string or a comment, it is the author's own text.
        if line.as_str().contains('"') || line.as_str().replace("&#", "").contains('#') {
            return None;
        }
        let replace = |text: String, &(odd, plain): &(&str, &str)| text.replace(odd, plain);
        let plain = pairs.iter().fold(line.as_str().to_owned(), replace);
        let proposal = Proposal::new(habit, &line.part(at, length));
        Some(proposal.with_fix(rewrite(&line, &plain, true)))
    })
}

/// A statement whose last number has been wrapped onto the next line.
pub(super) fn wrapped_line(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let line = draft.rest_of_line();
    let ends_too_soon =
        error.span()?.range.start >= line.range.end && line.range == draft.span.range;
    let next = draft.below().filter(|next| ends_too_soon && next.span.line() == line.line() + 1)?;
    let is_number =
        |next: &Draft| next.tokens.first().is_some_and(|first| first.kind == Kind::Number);
    // Rows below are more likely a board.
    if !is_number(&next) || next.below().is_some_and(|third| is_number(&third)) {
        return None;
    }
    let joined = format!("{} {}", line.as_str(), next.span.as_str());
    settled(&joined, &next.span).filter(|settled| settled.text == joined)?;
    let line_end = line.with_range(line.range.end..next.span.range.start);
    let fix = Fix::certain("join the two lines").replace(&line_end, " ");
    let proposal = Proposal::new(Habit::WrappedLine, &next.tokens[0].span);
    Some(proposal.with_fix(fix).covering(&next.span))
}
