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
    let sign = typed.tokens.iter().find(|token| token.is(&["%", "--"]));
    let marker = sign
        .map(|sign| sign.span.clone())
        .or_else(|| typed.marker.clone())?;
    let code = marker.with_range(typed.span.range.start..marker.range.start);
    if broken.error.span()?.range.start != marker.range.start && confirm(code.as_str()).is_none() {
        return None;
    }
    let rest = marker.with_range(marker.range.end..marker.chunk.line_around(marker.range.end).end);
    Some(match marker.as_str() {
        "<!--" => block(&code, &marker, &rest, "-->", broken),
        opener if opener.starts_with("/*") => block(&code, &marker, &rest, "*/", broken),
        opener => {
            let text = rest.as_str();
            let is_modulus = opener == "%"
                && text
                    .trim_start()
                    .starts_with(|first: char| first.is_ascii_digit());
            let is_text =
                text.starts_with([' ', '\t']) && !is_modulus && !may_be_code(code.as_str(), text);
            let fix = replacing(&marker).certain_if(is_text && !broken.is_in_grid);
            Cause::from(Habit::Comment.at(&marker).with_fix(fix)).covering([rest])
        }
    })
}

fn replacing(marker: &Span) -> Fix {
    Fix::possible("start the comment with `#`").replace(marker, "#")
}

fn block(code: &Span, marker: &Span, rest: &Span, closer: &str, broken: &Broken) -> Cause {
    let error = Habit::Comment.at(marker);
    let all = || {
        [rest.clone()]
            .into_iter()
            .chain(lines_below(marker).take(MAX_LINES))
    };
    let Some(below) = all().position(|line| line.as_str().contains(closer)) else {
        return error.into();
    };
    let lines: Vec<_> = all().take(below + 1).collect();
    let (last, whole) = (&lines[below], marker.through(&lines[below]));
    // Code after its end would become a part of the comment.
    let text = last.as_str().trim_end().strip_suffix(closer);
    let Some(text) = text.filter(|text| !text.contains(closer)) else {
        let help = "put it at the end of the line, after a `#`";
        return Cause::from(error.with_help(help)).covering([whole]);
    };
    let has_code = |line: &Span| {
        let line = line.as_str().replace(closer, "");
        line.contains(char::is_alphanumeric) && may_be_code(code.as_str(), &line)
    };
    let is_text = marker.after().starts_with(char::is_whitespace) && !lines.iter().any(has_code);
    let end = text.trim_end().len();
    let fix = match &lines[1..] {
        [] => replacing(marker).replace(&last.part(end, text.len() + closer.len() - end), ""),
        more => more.iter().fold(replacing(marker), |fix, line| {
            fix.replace(&line.part(0, 0), "# ")
        }),
    };
    Cause::from(error.with_fix(fix.certain_if(is_text && !broken.is_in_grid))).covering([whole])
}

/// Whether the text after a marker may be cells, statements, or more of the statement before it.
fn may_be_code(before: &str, text: &str) -> bool {
    let is_free_text = |token: &Token| token.is_free_text() && !token.is(&["null", "none", "nil"]);
    let has_free_text = |part: &str| {
        let typed = Typed::of_text(&part.replace(['/', '-', '%'], " "));
        typed.is_some_and(|typed| typed.tokens.iter().any(is_free_text))
    };
    let divided = text.replace("//", ";").replace(" --", ";");
    let mut parts = divided
        .split(';')
        .filter(|part| !part.trim().is_empty())
        .peekable();
    parts.peek().is_none()
        || !parts.all(has_free_text)
        || confirm(text).is_some()
        || confirm(&format!("{before} {text}")).is_some()
}
