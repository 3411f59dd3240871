//! Comments as other languages write them.

use super::cause::Cause;
use super::tokens::{LooseStatement, lines_below};
use super::trial;
use super::vocabulary::EMPTY_CELLS;
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::parser::Broken;

/// How far to look for the end of a block.
const MAX_LINES: usize = 1000;

/// A line with another language's comment marker in it.
struct MarkedLine {
    /// The statement before the marker.
    code: Span,
    marker: Span,
    /// The rest of the line after the marker.
    text: Span,
    /// In a grid, `//` and `--` may be row ends or empty cells.
    is_in_grid: bool,
}

pub(super) fn comment(statement: &LooseStatement, broken: &Broken) -> Option<Cause> {
    // `%` and a `--` without a space after it have other meanings too, so they are among the tokens.
    let mut tokens = statement.tokens.iter();
    let marker = match tokens.find(|token| token.is_any(&["%", "--"])) {
        Some(sign) => sign.span.clone(),
        None => statement.comment_marker.clone()?,
    };
    let code = statement.text_before(&marker);
    let stopped_at_marker = broken.error.span()?.range.start == marker.range.start;
    if !stopped_at_marker && !trial::parses(code.as_str()) {
        return None;
    }
    let line_end = marker.chunk.line_around(marker.range.end).end;
    let line = MarkedLine {
        code,
        text: marker.with_range(marker.range.end..line_end),
        marker,
        is_in_grid: broken.is_in_grid,
    };
    Some(match line.marker.as_str() {
        "<!--" => line.block_comment("-->"),
        opener if opener.starts_with("/*") => line.block_comment("*/"),
        _ => line.line_comment(),
    })
}

impl MarkedLine {
    fn line_comment(&self) -> Cause {
        let text = self.text.as_str();
        let is_modulus = self.marker.as_str() == "%"
            && text
                .trim_start()
                .starts_with(|first: char| first.is_ascii_digit());
        let is_prose = text.starts_with([' ', '\t']) && !is_modulus && !self.may_be_code(text);
        let fix = self
            .replacing_marker()
            .certain_if(is_prose && !self.is_in_grid);
        Cause::from(Habit::Comment.at(&self.marker).with_fix(fix)).covering([self.text.clone()])
    }

    fn block_comment(&self, closer: &str) -> Cause {
        let error = Habit::Comment.at(&self.marker);
        let Some(lines) = self.lines_through(closer) else {
            return error.into();
        };
        let last = &lines[lines.len() - 1];
        let whole = self.marker.through(last);
        let (last_text, after_closer) = last
            .as_str()
            .split_once(closer)
            .expect("the last line has it");
        if !after_closer.trim().is_empty() {
            // That code would become a part of the comment.
            let help = "put it at the end of the line, after a `#`";
            return Cause::from(error.with_help(help)).covering([whole]);
        }

        let mut fix = self.replacing_marker();
        let text_end = last_text.trim_end().len();
        let closer_end = last_text.len() + closer.len();
        let closing = last.part(text_end, closer_end - text_end);
        let is_closer_alone = lines.len() > 1 && text_end == 0;
        let lines_with_text = lines.len() - usize::from(is_closer_alone);
        for line in &lines[1..lines_with_text] {
            fix = fix.replace(&line.start(), "# ");
        }
        fix = fix.replace(&closing, if is_closer_alone { "#" } else { "" });
        let has_code = lines.iter().any(|line| {
            let text = line.as_str().replace(closer, "");
            text.contains(char::is_alphanumeric) && self.may_be_code(&text)
        });
        let is_prose = self.marker.after().starts_with(char::is_whitespace) && !has_code;
        Cause::from(error.with_fix(fix.certain_if(is_prose && !self.is_in_grid))).covering([whole])
    }

    /// The text after the marker, line by line, through the first line that has `closer`.
    fn lines_through(&self, closer: &str) -> Option<Vec<Span>> {
        let mut lines = vec![self.text.clone()];
        let mut below = lines_below(&self.marker).take(MAX_LINES);
        while !lines[lines.len() - 1].as_str().contains(closer) {
            lines.push(below.next()?);
        }
        Some(lines)
    }

    fn replacing_marker(&self) -> Fix {
        Fix::possible("start the comment with `#`").replace(&self.marker, "#")
    }

    /// Whether some text of the comment may be cells, statements, or more of the statement before it.
    fn may_be_code(&self, text: &str) -> bool {
        // Further markers may divide statements, as in `L // U // R`, or start the real comment.
        let mut divided = text.to_owned();
        for marker in ["//", "/*", "<!--", " --", " %"] {
            divided = divided.replace(marker, ";");
        }
        let parts: Vec<&str> = divided
            .split(';')
            .filter(|part| !part.trim().is_empty())
            .collect();
        parts.is_empty()
            || !parts.into_iter().all(has_free_text)
            || trial::parses(text)
            || trial::parses(&format!("{} {text}", self.code.as_str()))
    }
}

/// Whether a text has a word that can be neither a part of a statement nor an empty cell.
fn has_free_text(text: &str) -> bool {
    let Some(words) = LooseStatement::of_text(&text.replace(['/', '-', '%'], " ")) else {
        return false;
    };
    words
        .tokens
        .iter()
        .any(|word| word.is_free_text() && !word.is_any(EMPTY_CELLS))
}
