//! What a web page, a chat or a terminal does to a script on its way.

use super::draft::{Draft, Kind};
use super::verify::settled;
use super::{Proposal, Repaired};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::error::{Habit, rewrite};
use crate::language::syntax::parser::Broken;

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

/// Coloured output has codes all through it, which is one mistake. They never mean anything to a
/// script, so removing them needs no verifying.
pub(super) fn colour_codes(broken: &Broken) -> Option<Repaired> {
    const GRID_BYTES: usize = 16 << 10;
    let (error, content) = (broken.error.span()?, broken.start.chunk.content());
    // A code has a `[`, so in a grid it can look like any other mistake.
    let reach = if broken.is_in_grid { GRID_BYTES } else { 1 };
    let from = if broken.is_in_grid { broken.start.range.start } else { error.range.start };
    let start =
        from + content.as_bytes().get(from..)?.iter().take(reach).position(|&byte| byte == 0x1B)?;
    let first = colour_code(&broken.start, start)?;
    let (mut fix, mut last) = (Fix::certain("remove the colour codes"), first.clone());
    for (offset, _) in content[start..].match_indices('\u{1B}') {
        if let Some(code) = colour_code(&first, start + offset) {
            (fix, last) = (fix.replace(&code, ""), code);
        }
    }
    Some(Repaired {
        error: Habit::ColourCode.at(&first, Code::OddCharacter).with_fix(fix),
        part: broken.part,
        covered: vec![broken.start.through(&last)],
    })
}

/// The `ESC[1;31m` or the like that starts at an offset of the span's text.
fn colour_code(span: &Span, start: usize) -> Option<Span> {
    let text = &span.chunk.content()[start..];
    let is_parameter = |sign: char| sign.is_ascii_digit() || sign == ';';
    let rest = text.strip_prefix("\u{1B}[")?.trim_start_matches(is_parameter).strip_prefix('m')?;
    Some(span.with_range(start..start + text.len() - rest.len()))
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
