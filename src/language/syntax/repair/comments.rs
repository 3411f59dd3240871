//! Comments as other languages write them.

use super::cause::Cause;
use super::confirm::confirm;
use super::typed::{Token, Typed, lines_below};
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::parser::Broken;

/// How far to look for the end of a block.
const MAX_LINES: usize = 1000;

pub(super) fn comment(typed: &Typed, broken: &Broken) -> Option<Cause> {
    // These signs have other meanings too, so they did not end the tokens.
    let sign =
        typed.tokens.iter().find(|token| token.is(&["%", "--"])).map(|token| token.span.clone());
    let marker = sign.or_else(|| typed.marker.clone())?;
    let code = marker.with_range(typed.span.range.start..marker.range.start);
    if broken.error.span()?.range.start != marker.range.start && confirm(code.as_str()).is_none() {
        return None;
    }
    let rest = marker.with_range(marker.range.end..marker.chunk.line_around(marker.range.end).end);
    let closer = match marker.as_str() {
        "<!--" => "-->",
        opener if opener.starts_with("/*") => "*/",
        _ => {
            let is_modulus = marker.as_str() == "%"
                && rest.as_str().trim_start().starts_with(|first: char| first.is_ascii_digit());
            let is_certain = rest.as_str().starts_with([' ', '\t'])
                && !is_modulus
                && !may_be_code(code.as_str(), rest.as_str());
            let fix = replacing(&marker).certain_if(is_certain && !broken.is_in_grid);
            return Some(Cause::from(Habit::Comment.at(&marker).with_fix(fix)).covering([rest]));
        }
    };
    Some(block(&code, &marker, rest, closer, broken))
}

fn replacing(marker: &Span) -> Fix {
    Fix::possible("start the comment with `#`").replace(marker, "#")
}

fn block(code: &Span, marker: &Span, rest: Span, closer: &str, broken: &Broken) -> Cause {
    let error = Habit::Comment.at(marker);
    let mut lines = Vec::new();
    let below = lines_below(marker).take(MAX_LINES);
    let Some(last) = [rest]
        .into_iter()
        .chain(below)
        .inspect(|line| lines.push(line.clone()))
        .find(|line| line.as_str().contains(closer))
    else {
        return error.into();
    };
    let whole = marker.through(&last);
    // Code after its end would become a part of the comment.
    let Some(text) =
        last.as_str().trim_end().strip_suffix(closer).filter(|text| !text.contains(closer))
    else {
        return Cause::from(error.with_help("put it at the end of the line, after a `#`"))
            .covering([whole]);
    };
    let is_spaced = marker.after().starts_with(char::is_whitespace);
    let has_code = lines
        .iter()
        .map(|line| line.as_str().replace(closer, ""))
        .any(|line| line.contains(char::is_alphanumeric) && may_be_code(code.as_str(), &line));
    let fix =
        lines[1..].iter().fold(replacing(marker), |fix, line| fix.replace(&line.part(0, 0), "# "));
    let end = text.trim_end().len();
    let fix = if lines.len() == 1 {
        fix.replace(&last.part(end, text.len() + closer.len() - end), "")
    } else {
        fix
    };
    Cause::from(error.with_fix(fix.certain_if(is_spaced && !has_code && !broken.is_in_grid)))
        .covering([whole])
}

/// Whether the text after a marker may be cells, statements, or more of the statement before it.
fn may_be_code(before: &str, text: &str) -> bool {
    let has_no_free_text = |part: &str| {
        let part = part.replace(['/', '-', '%'], " ");
        Typed::of_text(&part).is_none_or(|typed| {
            !typed
                .tokens
                .iter()
                .any(|token: &Token| token.is_free_text() && !token.is(&["null", "none", "nil"]))
        })
    };
    let mut parts = text
        .split(';')
        .flat_map(|part| part.split("//"))
        .flat_map(|part| part.split(" --"))
        .filter(|part| !part.trim().is_empty())
        .peekable();
    parts.peek().is_none()
        || parts.any(has_no_free_text)
        || confirm(text).is_some()
        || confirm(&format!("{before} {text}")).is_some()
}
