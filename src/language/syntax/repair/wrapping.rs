//! What is copied along with a script: fences, list markers, braces, quotes and a terminal's codes.

use super::cause::Cause;
use super::confirm::confirm;
use super::typed::{Kind, Typed, code_before, lines_below};
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::grid::is_row;
use crate::language::syntax::parser::Broken;
use crate::language::syntax::statement::Part;

/// How far to look for a closing brace.
const MAX_LINES: usize = 1000;

/// What a web page or a chat writes for a character. An emoji may have a variation selector.
const SUBSTITUTES: [(&str, &str); 9] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&nbsp;", " "),
    ("⬅", "←"),
    ("➡", "→"),
    ("⬆", "↑"),
    ("⬇", "↓"),
    ("\u{FE0F}", ""),
];

/// From a span to the end of the text.
fn onwards(span: &Span) -> &str {
    &span.chunk.content()[span.range.start..]
}

/// A line with its line end.
fn whole_line(span: &Span) -> Span {
    let line = span.with_range(span.chunk.line_around(span.range.start));
    line.part(
        0,
        line.range.len() + line.after().find('\n').map_or(0, |end| end + 1),
    )
}

/// The deletion of a line. After a row it leaves a blank line, or two grids could become one.
fn deleting(fix: Fix, line: &Span) -> Fix {
    let line = whole_line(line);
    let follows_row = code_before(&line)
        .next()
        .is_some_and(|above| is_row(&format!("{above}\n")));
    fix.replace(
        &line,
        if follows_row && !line.after().is_empty() {
            "\n"
        } else {
            ""
        },
    )
}

pub(super) fn fence(typed: &Typed) -> Option<Cause> {
    let is_fence = |line: &Span| grammar::parts(Rule::fence, onwards(line)).is_some();
    let opening =
        Some(typed.span.clone()).filter(|line| typed.span.starts_line() && is_fence(line))?;
    let fences: Vec<_> = [opening]
        .into_iter()
        .chain(lines_below(&typed.span).find(is_fence))
        .collect();
    let fix = fences
        .iter()
        .fold(Fix::certain("remove the fence"), deleting);
    Some(Cause::from(Habit::Fence.at(&typed.span).with_fix(fix)).covering(fences))
}

/// One kind of marker before this line and those below it, which is one mistake.
pub(super) fn list_markers(typed: &Typed) -> Option<Cause> {
    let marker = |line: &Span| {
        let marker = grammar::parse(Rule::list_marker, &line.chunk, line.range.start)
            .children()
            .required();
        let sign = marker
            .as_str()
            .chars()
            .next()
            .filter(|_| !marker.is(Rule::missing))?;
        let kind = (
            marker.rule(),
            Some(sign).filter(|_| marker.is(Rule::bullet)),
        );
        Some((
            kind,
            marker
                .span()
                .part(0, marker.as_str().trim_end_matches(['\r', '\n']).len()),
        ))
    };
    let (kind, first) = marker(&typed.span).filter(|_| typed.span.starts_line())?;
    let is_cell = is_row(onwards(&typed.span))
        && !first.after().trim_start().starts_with(char::is_alphabetic);
    if is_cell || first.range.end >= typed.span.range.end {
        return None;
    }
    let below = lines_below(&first)
        .filter_map(|line| marker(&line))
        .filter(|(other, _)| *other == kind);
    let markers: Vec<_> = [first.clone()]
        .into_iter()
        .chain(below.map(|(_, span)| span))
        .collect();
    let is_certain = match kind.0 {
        // Before cells, a `-` or a `*` may be an empty cell.
        Rule::bullet => !markers.iter().any(|bullet| is_row(onwards(bullet))),
        Rule::numbering => are_in_order(&markers),
        // `2 L` may be a swipe with a count.
        Rule::bare_number if markers.len() == 1 || !are_in_order(&markers) => return None,
        Rule::bare_number => false,
        _ => true,
    };
    let fix = Fix::possible("remove the marker from each line").delete(&markers);
    let error = Habit::ListMarker.at(&first.part(0, first.as_str().trim_end().len()));
    let cause = Cause::from(error.with_fix(fix.certain_if(is_certain))).setting(Some(Part::Board));
    Some(cause.covering(markers.iter().map(whole_line)))
}

/// Numbers that are out of order may be counts or cells.
fn are_in_order(numbering: &[Span]) -> bool {
    let number = |marker: &Span| {
        let digits = marker
            .as_str()
            .trim_matches(|sign: char| !sign.is_ascii_digit());
        digits.parse().unwrap_or(u64::MAX)
    };
    let follows = |&[one, next]: &[u64; 2]| next == 1 || one.checked_add(1) == Some(next);
    match &numbering.iter().map(number).collect::<Vec<_>>()[..] {
        [only] => *only <= 1,
        numbers => numbers.array_windows().all(follows),
    }
}

/// The `}` on a line of its own that closes the `{` at a statement's end.
pub(super) fn closing_brace(typed: &Typed) -> Option<Span> {
    typed.tokens.last().filter(|last| last.is(&["{"]))?;
    let mut depth = 1;
    let closing = lines_below(&typed.span).take(MAX_LINES).find(|line| {
        depth += line.as_str().matches('{').count();
        depth = depth.saturating_sub(line.as_str().matches('}').count());
        depth == 0
    })?;
    (closing.as_str().trim() == "}").then_some(closing)
}

pub(super) fn braces(typed: &Typed) -> Option<Cause> {
    let [keyword, name, brace] = &typed.tokens[..] else {
        return None;
    };
    let closing =
        closing_brace(typed).filter(|_| keyword.is(&["test"]) && name.kind == Kind::Quoted)?;
    // Without the braces, statements after them would join the case.
    let mut lines = closing.after().lines().map(str::trim_start);
    let next = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
    let ends_case = next.is_none_or(|next| next.starts_with("test "));
    let opening = brace
        .span
        .with_range(name.span.range.end..brace.span.range.end);
    let fix = Fix::possible("remove the braces").delete(&[opening, whole_line(&closing)]);
    let error = Habit::Braces
        .at(&brace.span)
        .with_fix(fix.certain_if(ends_case));
    Some(Cause::from(error).setting(Some(Part::Case)))
}

/// Quotes around a statement or around its grid, as a spreadsheet or a shell needs them.
pub(super) fn quotes(typed: &Typed) -> Option<Cause> {
    let (string, before) = typed
        .tokens
        .split_last()
        .filter(|(last, _)| last.kind == Kind::Quoted)?;
    let is_around = before.is_empty()
        || string
            .text
            .starts_with(|first: char| first == '[' || first.is_ascii_digit());
    let head = &typed.span.as_str()[..string.span.range.start - typed.span.range.start];
    let confirmed = confirm(&format!("{head}{}", string.text))
        .filter(|_| is_around && !string.text.contains('#'))?;
    let fix = Fix::rewrite(&string.span, &string.text).certain_if(true);
    Some(Cause::from(Habit::Quoted.at(&string.span).with_fix(fix)).setting(confirmed.part))
}

/// `&gt;` for `>`, or an emoji for an arrow. In a string or a comment, it is the author's own text.
pub(super) fn substitutes(typed: &Typed) -> Option<Cause> {
    let start = typed.span.range.start;
    let line = typed
        .span
        .with_range(start..typed.span.chunk.line_around(start).end);
    let code = line.part(
        0,
        line.as_str().find(['"', '#']).unwrap_or(line.range.len()),
    );
    let (at, odd) = SUBSTITUTES
        .iter()
        .filter_map(|(odd, _)| Some((code.as_str().find(odd)?, odd)))
        .min()?;
    let replace = |text: String, &(odd, plain): &(&str, &str)| text.replace(odd, plain);
    let plain = SUBSTITUTES.iter().fold(code.as_str().to_owned(), replace);
    let fix = Fix::rewrite(&code, &plain).certain_if(true);
    Some(
        Cause::from(
            Habit::Substitute
                .at(&code.part(at, odd.len()))
                .with_fix(fix),
        )
        .covering([line]),
    )
}

/// Coloured output has codes all through it, which is one mistake.
pub(super) fn colour_codes(broken: &Broken) -> Option<Cause> {
    const GRID_BYTES: usize = 16 << 10;
    // A code has a `[`, so in a grid it can look like any other mistake.
    let (from, reach) = if broken.is_in_grid {
        (&broken.start, GRID_BYTES)
    } else {
        (broken.error.span()?, 1)
    };
    onwards(from)
        .bytes()
        .take(reach)
        .position(|byte| byte == 0x1B)?;
    let code_at = |(at, _)| {
        let text = &onwards(from)[at..];
        let is_parameter = |sign: char| sign.is_ascii_digit() || sign == ';';
        let rest = text
            .strip_prefix("\u{1B}[")?
            .trim_start_matches(is_parameter)
            .strip_prefix('m')?;
        Some(from.part(at, text.len() - rest.len()))
    };
    let mut escapes = onwards(from).match_indices('\u{1B}');
    let codes: Vec<Span> = [code_at(escapes.next()?)?]
        .into_iter()
        .chain(escapes.filter_map(code_at))
        .collect();
    let fix = Fix::certain("remove the colour codes").delete(&codes);
    let cause = Cause::from(Habit::ColourCode.at(&codes[0]).with_fix(fix));
    Some(cause.covering([broken.start.through(codes.last()?)]))
}
