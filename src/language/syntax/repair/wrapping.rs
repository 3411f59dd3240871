//! What is copied along with a script: fences, list markers, braces, quotes and a terminal's codes.

use super::cause::Cause;
use super::tokens::{LooseStatement, TokenKind, code_before, is_row_line, lines_below, whole_line};
use super::trial;
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::grid::is_row;
use crate::language::syntax::parser::Broken;
use crate::language::syntax::statement::Part;

/// How far to look for a closing brace.
const MAX_LINES: usize = 1000;
/// How far into a broken grid to look for a colour code.
const MAX_GRID_BYTES: usize = 16 << 10;
const ESCAPE: char = '\u{1B}';

/// What a web page or a chat writes for a character, and that character. An emoji may have a
/// variation selector after it.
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

/// A line such as `~~~` or `<pre>`, and the next one like it.
pub(super) fn fence(statement: &LooseStatement) -> Option<Cause> {
    let opening = &statement.span;
    if !opening.starts_line() || !is_fence(opening) {
        return None;
    }
    let mut fences = vec![opening.clone()];
    fences.extend(lines_below(opening).find(is_fence));

    let mut fix = Fix::certain("remove the fence");
    for fence in &fences {
        let line = whole_line(fence);
        // After a row, a blank line stays, or two grids could become one.
        let follows_row = code_before(&line).next().is_some_and(is_row_line);
        let is_last_line = line.after().is_empty();
        let keeps_blank_line = follows_row && !is_last_line;
        fix = fix.replace(&line, if keeps_blank_line { "\n" } else { "" });
    }
    Some(Cause::from(Habit::Fence.at(opening).with_fix(fix)).covering(fences))
}

fn is_fence(line: &Span) -> bool {
    grammar::parts(Rule::fence, line.onwards()).is_some()
}

/// What starts a line of a list or of a log: `1.`, `-`, `ops>` or `[10:42]`.
struct ListMarker {
    rule: Rule,
    /// With the space after it.
    span: Span,
}

impl ListMarker {
    fn at(line: &Span) -> Option<Self> {
        let marker = grammar::parse(Rule::list_marker, &line.chunk, line.range.start).first_child();
        if marker.is(Rule::missing) {
            return None;
        }
        let length = marker.as_str().trim_end_matches(['\r', '\n']).len();
        Some(Self {
            rule: marker.rule(),
            span: marker.span().part(0, length),
        })
    }

    /// Whether both are of one list. A `-` and a `*` are not.
    fn is_like(&self, other: &Self) -> bool {
        let has_same_sign = self.span.as_str().trim_end() == other.span.as_str().trim_end();
        self.rule == other.rule && (self.rule != Rule::bullet || has_same_sign)
    }
}

/// One kind of marker before this line and those below it, which is one mistake.
pub(super) fn list_markers(statement: &LooseStatement) -> Option<Cause> {
    let line = &statement.span;
    if !line.starts_line() {
        return None;
    }
    let first = ListMarker::at(line)?;
    let is_cell = is_row(line.onwards())
        && !first
            .span
            .after()
            .trim_start()
            .starts_with(char::is_alphabetic);
    let is_whole_line = first.span.range.end >= line.range.end;
    if is_cell || is_whole_line {
        return None;
    }
    let mut markers = vec![first.span.clone()];
    for below in lines_below(&first.span) {
        if let Some(marker) = ListMarker::at(&below)
            && marker.is_like(&first)
        {
            markers.push(marker.span);
        }
    }

    let is_certain = match first.rule {
        // Before cells, a `-` or a `*` may be an empty cell.
        Rule::bullet => !markers.iter().any(|bullet| is_row(bullet.onwards())),
        Rule::numbering => are_in_order(&markers),
        // `2 L` may be a swipe with a count.
        Rule::bare_number if markers.len() == 1 || !are_in_order(&markers) => return None,
        Rule::bare_number => false,
        _ => true,
    };
    let fix = Fix::possible("remove the marker from each line")
        .delete(&markers)
        .certain_if(is_certain);
    let without_space = first.span.part(0, first.span.as_str().trim_end().len());
    let cause = Cause::from(Habit::ListMarker.at(&without_space).with_fix(fix));
    // Any of the marked lines may be an `init`, so the board after them is unknown.
    Some(
        cause
            .setting(Some(Part::Board))
            .covering(markers.iter().map(whole_line)),
    )
}

/// Whether each number follows the last or starts a new list. Others may be counts or cells.
fn are_in_order(markers: &[Span]) -> bool {
    let numbers: Vec<u64> = markers.iter().map(number_in).collect();
    if let [only] = numbers[..] {
        return only <= 1;
    }
    numbers
        .array_windows()
        .all(|&[last, next]| next == 1 || last.checked_add(1) == Some(next))
}

/// The number in a marker such as `Step 2:`. A letter, as in `a)`, is in no order.
fn number_in(marker: &Span) -> u64 {
    let digits = marker
        .as_str()
        .trim_matches(|character: char| !character.is_ascii_digit());
    digits.parse().unwrap_or(u64::MAX)
}

/// The `}` on a line of its own that closes the `{` at a statement's end.
pub(super) fn closing_brace(statement: &LooseStatement) -> Option<Span> {
    if !statement.tokens.last()?.is("{") {
        return None;
    }
    let mut depth = 1;
    for line in lines_below(&statement.span).take(MAX_LINES) {
        depth += line.as_str().matches('{').count();
        depth = depth.saturating_sub(line.as_str().matches('}').count());
        if depth == 0 {
            // A block that is an argument ends in `});`.
            return if line.as_str().trim().trim_end_matches([')', ';']) == "}" {
                Some(line)
            } else {
                None
            };
        }
    }
    None
}

/// `test "name" {`, and its `}`.
pub(super) fn braces(statement: &LooseStatement) -> Option<Cause> {
    let [keyword, name, brace] = &statement.tokens[..] else {
        return None;
    };
    if !keyword.is("test") || name.kind != TokenKind::Quoted {
        return None;
    }
    let closing = closing_brace(statement)?;
    // Without the braces, statements after them would join the case.
    let next_statement = closing
        .after()
        .lines()
        .map(str::trim_start)
        .find(|line| !line.is_empty() && !line.starts_with('#'));
    let ends_case = next_statement.is_none_or(|next| next.starts_with("test "));
    let opening = name.span.end().through(&brace.span);
    let fix = Fix::possible("remove the braces")
        .delete(&[opening, whole_line(&closing)])
        .certain_if(ends_case);
    Some(Cause::from(Habit::Braces.at(&brace.span).with_fix(fix)).setting(Some(Part::Case)))
}

/// Quotes around a statement or around its grid, as a spreadsheet or a shell needs them.
pub(super) fn quotes(statement: &LooseStatement) -> Option<Cause> {
    let (string, before) = statement.tokens.split_last()?;
    let holds_grid = string
        .text
        .starts_with(|first: char| first == '[' || first.is_ascii_digit());
    // Without its quotes, a `#` would start a comment.
    if string.kind != TokenKind::Quoted
        || string.text.contains('#')
        || !(before.is_empty() || holds_grid)
    {
        return None;
    }
    let head = statement.text_before(&string.span);
    let unquoted = trial::parse(&format!("{}{}", head.as_str(), string.text))?;
    let fix = Fix::rewrite(&string.span, &string.text).certain_if(true);
    Some(Cause::from(Habit::Quoted.at(&string.span).with_fix(fix)).setting(unquoted.part))
}

/// `&gt;` for `>`, or an emoji for an arrow. In a string or a comment, it is the author's own text.
pub(super) fn substitutes(statement: &LooseStatement) -> Option<Cause> {
    // The `;` of an entity has ended the statement, so the whole line is read.
    let start = statement.span.range.start;
    let line = statement
        .span
        .with_range(start..statement.span.chunk.line_around(start).end);
    let code_length = line.as_str().find(['"', '#']).unwrap_or(line.range.len());
    let code = line.part(0, code_length);
    let first = SUBSTITUTES
        .iter()
        .filter_map(|(odd, _)| Some(code.part(code.as_str().find(odd)?, odd.len())))
        .min_by_key(|found| found.range.start)?;

    let mut plain_code = code.as_str().to_owned();
    for (odd, plain) in SUBSTITUTES {
        plain_code = plain_code.replace(odd, plain);
    }
    let fix = Fix::rewrite(&code, &plain_code).certain_if(true);
    Some(Cause::from(Habit::Substitute.at(&first).with_fix(fix)).covering([line]))
}

/// Coloured output has codes all through it, which is one mistake.
pub(super) fn colour_codes(broken: &Broken) -> Option<Cause> {
    // A code has a `[`, so in a grid it can look like any other mistake.
    let (from, bytes_searched) = if broken.is_in_grid {
        (&broken.start, MAX_GRID_BYTES)
    } else {
        // Elsewhere, the parser stops right at the code.
        (broken.error.span()?, 1)
    };
    let first_escape = from
        .onwards()
        .bytes()
        .take(bytes_searched)
        .position(|byte| byte == ESCAPE as u8)?;
    let first = colour_code_at(from, first_escape)?;
    let codes: Vec<Span> = from
        .onwards()
        .match_indices(ESCAPE)
        .filter_map(|(offset, _)| colour_code_at(from, offset))
        .collect();
    let fix = Fix::certain("remove the colour codes").delete(&codes);
    let cause = Cause::from(Habit::ColourCode.at(&first).with_fix(fix));
    Some(cause.covering([broken.start.through(codes.last()?)]))
}

/// The code, such as `ESC[1;31m`, that starts `offset` bytes after the start of `from`.
fn colour_code_at(from: &Span, offset: usize) -> Option<Span> {
    let text = &from.onwards()[offset..];
    let after = text
        .strip_prefix(ESCAPE)?
        .strip_prefix('[')?
        .trim_start_matches(|parameter: char| parameter.is_ascii_digit() || parameter == ';')
        .strip_prefix('m')?;
    Some(from.part(offset, text.len() - after.len()))
}
