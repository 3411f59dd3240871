//! Mistakes in what stands around and between the rows of a grid: comments, brackets, gaps and code.

use super::assumption::Assumption;
use super::cell::{CellKind, Trust};
use super::meaning::{self, GridMeaning};
use super::scanned_grid::ScannedGrid;
use super::text::CLOSING_BRACKETS;
use super::token::GridToken;
use super::{fixes, line_kind, scanner};
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::error::{GridError, Habit, TextError};
use crate::language::syntax::grammar::Rule;

/// How many of a layout's comments are tried as the key `#`. Each try reads the whole grid.
const MAX_COMMENTS_TRIED: usize = 8;

/// A mistake that writing the grid anew would mend.
struct SurroundingMistake {
    error: Diagnostic,
    /// What writing it anew takes for granted, such as that no row is missing. Without an assumption,
    /// the fix may be certain.
    assumption: Option<Assumption>,
}

impl SurroundingMistake {
    /// Its error, with a fix for each meaning of the rows.
    fn into_report(self, grid: &ScannedGrid, meanings: &[GridMeaning]) -> Diagnostic {
        let mut meanings = meanings.to_vec();
        for meaning in &mut meanings {
            if self.assumption.is_some() && meaning.trust != Trust::Possible {
                meaning.trust = Trust::Possible;
                meaning.other_assumption = self.assumption;
            }
        }
        self.error.with_fixes(fixes::for_meanings(grid, &meanings))
    }
}

/// The report on the first such mistake, given what the rows mean by themselves.
pub(super) fn report(grid: &ScannedGrid, meanings: &[GridMeaning]) -> Option<Diagnostic> {
    if let Some(error) = foreign_comment(grid) {
        return Some(error);
    }
    let bracket = unpaired_bracket(grid);
    let runs = bracket.is_none() && meaning::runnable(meanings).is_some();
    if let Some(error) = unquoted_hash(grid, runs) {
        return Some(error);
    }

    let mistake = bracket
        .or_else(|| gap_between_rows(grid))
        .or_else(|| code_around_rows(grid, meanings));
    if let Some(mistake) = mistake {
        return Some(mistake.into_report(grid, meanings));
    }
    operations_below(grid, meaning::runnable(meanings)?)
}

/// The report on comments of another language, such as `// top`. What follows such a marker inside
/// a grid may be cells, so no fix is certain.
fn foreign_comment(grid: &ScannedGrid) -> Option<Diagnostic> {
    let mut comments = Vec::new();
    for token in &grid.tokens {
        // Without a word after it, as in `2 0 // 4 8`, the marker is a token of its own.
        let is_bare_marker = token.is(Rule::mark) && token.text(grid.extent.as_str()) == "//";
        if token.is(Rule::grid_comment) || is_bare_marker {
            comments.push(grid.span_of(token.range()));
        }
    }
    let error = Habit::Comment.at(&comment_marker(comments.first()?));
    Some(
        error
            .with_fixes(as_row_ends(&comments))
            .with_fixes(as_hash_comments(grid, &comments)),
    )
}

/// The `//`, `/*`, `--` or `%` that starts a comment.
fn comment_marker(comment: &Span) -> Span {
    if comment.as_str().starts_with('%') {
        comment.part(0, "%".len())
    } else {
        comment.part(0, "//".len())
    }
}

/// The fix that takes each `//` for the end of a row.
fn as_row_ends(comments: &[Span]) -> Option<Fix> {
    let mut fix = Fix::possible("write one `/`").assuming("it ends a row");
    for comment in comments {
        if comment.as_str() != "//" {
            return None;
        }
        fix = fix.replace(comment, "/");
    }
    Some(fix)
}

/// The fix that starts each comment with `#`. There is none if that would hide more of a line than
/// the comment: a second marker, the grid's closing bracket, or what follows a `*/`.
fn as_hash_comments(grid: &ScannedGrid, comments: &[Span]) -> Option<Fix> {
    let would_hide_bracket =
        comments[0].as_str() == "//" && grid.has(Rule::open) && grid.is_inline();
    let share_line = comments
        .array_windows()
        .any(|[one, next]| one.line() == next.line());
    if would_hide_bracket || share_line {
        return None;
    }
    let mut fix = Fix::possible("write `#`").assuming("it starts a comment");
    for comment in comments {
        fix = fix.replace(&comment_marker(comment), "#");
        if let Some(before_end) = comment.as_str().strip_suffix("*/") {
            let rest_of_line = comment.after().trim_start_matches(' ');
            if !rest_of_line.starts_with(['\r', '\n']) {
                return None;
            }
            fix = fix.replace(&comment.part(before_end.len(), "*/".len()), "");
        }
    }
    Some(fix)
}

/// The report on a comment that would complete a layout if its `#` were a key. `runs` says whether
/// the layout is also complete without it.
fn unquoted_hash(grid: &ScannedGrid, runs: bool) -> Option<Diagnostic> {
    if grid.holds != CellKind::Keys {
        return None;
    }
    let comment = grid
        .tokens
        .iter()
        .filter(|token| token.is(Rule::comment))
        .filter(|comment| line_kind::may_be_keys(comment.text(grid.extent.as_str())))
        .take(MAX_COMMENTS_TRIED)
        .find(|&&comment| completes_layout(grid, comment, runs))?;

    let hash = grid.span_of(comment.start..comment.start + 1);
    let error = TextError::UnquotedHash.at(&hash);
    if !runs {
        return Some(error.with_fix(Fix::rewrite(&hash, "\"#\"").certain_if(true)));
    }
    Some(
        error.with_fixes([
            Fix::possible("put it in quotes")
                .assuming("it is a key")
                .replace(&hash, "\"#\""),
            Fix::possible("double it")
                .assuming("it starts a comment")
                .replace(&hash, "##"),
        ]),
    )
}

/// Whether a layout has a meaning with a comment read as keys. If it also runs without them, the
/// comment gets the benefit of the doubt unless there is exactly one such meaning.
fn completes_layout(grid: &ScannedGrid, comment: GridToken, runs_without_it: bool) -> bool {
    let meanings = meaning::of_text(&grid.text_with_comment_as_keys(comment));
    if runs_without_it {
        meanings.len() == 1
    } else {
        !meanings.is_empty()
    }
}

fn unpaired_bracket(grid: &ScannedGrid) -> Option<SurroundingMistake> {
    let mut unclosed: Vec<Span> = Vec::new();
    for token in grid.tokens.iter().filter(|token| token.is_bracket()) {
        let bracket = grid.span_of(token.range());
        if token.is(Rule::open) {
            unclosed.push(bracket);
            continue;
        }
        let Some(opener) = unclosed.pop() else {
            return Some(SurroundingMistake {
                error: GridError::SpareBracket.at(&bracket),
                assumption: Some(Assumption::NothingIsMissing),
            });
        };
        let expected = match opener.as_str() {
            "[" => ']',
            "{" => '}',
            _ => ')',
        };
        if !bracket.as_str().starts_with(expected) {
            let error = GridError::Mismatched(expected).at(&bracket);
            return Some(SurroundingMistake {
                error: error.at(&opener, "it opens here"),
                assumption: None,
            });
        }
    }
    Some(unclosed_bracket(grid, &unclosed.pop()?))
}

fn unclosed_bracket(grid: &ScannedGrid, opener: &Span) -> SurroundingMistake {
    let error = GridError::Unclosed.at(opener);
    let rest_of_line = grid.extent.after().lines().next().unwrap_or_default();
    if rest_of_line.contains(CLOSING_BRACKETS) {
        return SurroundingMistake {
            error: error.with_help(
                "close it before the `#`, which makes a comment of the rest of the line",
            ),
            assumption: Some(Assumption::NothingIsMissing),
        };
    }
    // A grid that ends in a separator may have lost rows too.
    let is_cut_short = grid.tokens.last().is_some_and(|last| last.is_separator());
    let assumption = if is_cut_short {
        Some(Assumption::NothingIsMissing)
    } else {
        None
    };
    SurroundingMistake { error, assumption }
}

fn gap_between_rows(grid: &ScannedGrid) -> Option<SurroundingMistake> {
    let row = grid.span_of(grid.row_after_gap?.range());
    Some(SurroundingMistake {
        error: GridError::SetApart.at(&row),
        assumption: Some(Assumption::OneGrid),
    })
}

/// Code or labels such as `np.array` and `Row 1:`.
fn code_around_rows(grid: &ScannedGrid, meanings: &[GridMeaning]) -> Option<SurroundingMistake> {
    let error = GridError::Wrapper.at(&grid.first(Rule::wrapper)?);
    // The numbers in `Array(4)` and `matrix(4, 4)` are a size, and no row.
    let may_be_size =
        !grid.extent.as_str().contains('[') && meanings.iter().any(|meaning| meaning.rows() == 1);
    let assumption = if may_be_size {
        Some(Assumption::NumbersAreCells)
    } else {
        None
    };
    Some(SurroundingMistake { error, assumption })
}

/// The report on a line such as `L R` below a layout, if it would also be a row of that layout.
fn operations_below(grid: &ScannedGrid, layout: &GridMeaning) -> Option<Diagnostic> {
    let line = grid.operations_below.as_ref()?;
    let with_line = ScannedGrid {
        extent: grid.extent.through(line),
        ..grid.clone()
    };
    // In brackets, the line is read as a row.
    let bracketed = format!(" [{}]", with_line.extent.as_str());
    let meanings = meaning::of_text(&scanner::scan_text(&bracketed, CellKind::Keys)?.text());
    let longer_layout = meaning::runnable(&meanings)?;
    Some(GridError::RowOrSwipes.at(line).with_fixes([
        fixes::conditional(&with_line, longer_layout, Assumption::LineIsKeys.claim()),
        fixes::conditional(grid, layout, Assumption::LineIsOperations.claim()),
    ]))
}
