//! Mistakes in what stands around and between the rows of a grid: comments, brackets, code and gaps.

use super::content::{Holds, Trust};
use super::meaning::{self, Meaning};
use super::scanned::Grid;
use super::{line, rewrite};
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::error::{GridError, Habit, TextError};
use crate::language::syntax::grammar::Rule;

/// How many of a layout's comments are tried as the key `#`.
const MAX_COMMENTS_TRIED: usize = 8;

/// The first such mistake, given what the rows mean by themselves.
pub(super) fn mistake(grid: &Grid, meanings: &[Meaning]) -> Option<Diagnostic> {
    let brackets = brackets(grid);
    let runs = brackets.is_none() && meaning::only(meanings).is_some();
    let offering = |error: Diagnostic, trust: Trust| {
        let lowered = meanings.iter().map(|meaning| Meaning {
            trust: meaning.trust.max(trust),
            ..meaning.clone()
        });
        error.with_fixes(rewrite::fixes(grid, &lowered.collect::<Vec<_>>()))
    };
    foreign_comment(grid)
        .or_else(|| hash_key(grid, runs))
        .or_else(|| brackets.map(|(error, trust)| offering(error, trust)))
        .or_else(|| {
            let row = grid.part(grid.after_gap?.range());
            Some(offering(GridError::SetApart.at(&row), Trust::Possible))
        })
        .or_else(|| {
            // `Array(4)` and `matrix(4, 4)` give a size.
            let may_be_size = !grid.text.as_str().contains('[')
                && meanings.iter().any(|meaning| meaning.rows() == 1);
            let trust = if may_be_size {
                Trust::Possible
            } else {
                Trust::Certain
            };
            Some(offering(
                GridError::Wrapper.at(&grid.find(Rule::wrapper)?),
                trust,
            ))
        })
        .or_else(|| operations_below(grid, meaning::only(meanings)?))
}

/// Inside a grid, what follows such a marker may be cells, so no fix is certain.
fn foreign_comment(grid: &Grid) -> Option<Diagnostic> {
    let slashes = grid.all(Rule::mark).filter(|mark| mark.as_str() == "//");
    let mut markers: Vec<Span> = grid.all(Rule::grid_comment).chain(slashes).collect();
    markers.sort_by_key(|marker| marker.range.start);
    let first = markers.first()?;
    let opener = |marker: &Span| {
        marker.part(
            0,
            if marker.as_str().starts_with('%') {
                1
            } else {
                2
            },
        )
    };
    let as_comment = |fix: Fix, marker: &Span| match marker.as_str().strip_suffix("*/") {
        Some(_)
            if !marker
                .after()
                .trim_start_matches(' ')
                .starts_with(['\r', '\n']) =>
        {
            None
        }
        Some(text) => Some(
            fix.replace(&opener(marker), "#")
                .replace(&marker.part(text.len(), 2), ""),
        ),
        None => Some(fix.replace(&opener(marker), "#")),
    };
    let as_slash =
        |fix: Fix, marker: &Span| (marker.as_str() == "//").then(|| fix.replace(marker, "/"));
    let is_in_one_line = |[one, next]: &[Span; 2]| one.line() == next.line();
    // A `#` would hide a second marker in its line, or the bracket that closes the grid there.
    let hides_bracket = first.as_str() == "//" && grid.has_any(&[Rule::open]) && grid.is_inline();
    let may_be_comment = !hides_bracket && !markers.array_windows().any(is_in_one_line);
    let slash = markers
        .iter()
        .try_fold(Fix::possible("if it ends a row, write one `/`"), as_slash);
    let hash = markers.iter().try_fold(
        Fix::possible("if it starts a comment, write `#`"),
        as_comment,
    );
    let error = Habit::Comment.at(&opener(first));
    Some(
        error
            .with_fixes(slash)
            .with_fixes(hash.filter(|_| may_be_comment)),
    )
}

/// A comment that would complete a layout if its `#` were a key.
fn hash_key(grid: &Grid, runs_as_comment: bool) -> Option<Diagnostic> {
    let comments = grid
        .tokens
        .iter()
        .filter(|token| grid.holds == Holds::Keys && token.is(Rule::comment));
    let comments = comments.filter(|comment| line::may_be_keys(comment.text(grid.text.as_str())));
    let comment = comments.take(MAX_COMMENTS_TRIED).find(|&&comment| {
        let meanings = meaning::all(&grid.to_read_with_hash_key(comment)).len();
        meanings == 1 || meanings > 1 && !runs_as_comment
    })?;
    let hash = grid.part(comment.start..comment.start + 1);
    let as_key = Fix::possible("if it is a key, put it in quotes").replace(&hash, "\"#\"");
    let as_comment = Fix::possible("if it starts a comment, double it").replace(&hash, "##");
    let error = TextError::UnquotedHash.at(&hash);
    Some(if runs_as_comment {
        error.with_fixes([as_key, as_comment])
    } else {
        error.with_fix(Fix::rewrite(&hash, "\"#\"").certain_if(true))
    })
}

/// A bracket without its pair, and how far the rows can be trusted in spite of it.
fn brackets(grid: &Grid) -> Option<(Diagnostic, Trust)> {
    let mut open: Vec<Span> = Vec::new();
    for token in grid
        .tokens
        .iter()
        .filter(|token| token.is(Rule::open) || token.is(Rule::close))
    {
        let bracket = grid.part(token.range());
        if token.is(Rule::open) {
            open.push(bracket);
            continue;
        }
        let Some(opener) = open.pop() else {
            return Some((GridError::SpareBracket.at(&bracket), Trust::Possible));
        };
        let due = match opener.as_str() {
            "[" => ']',
            "{" => '}',
            _ => ')',
        };
        if !bracket.as_str().starts_with(due) {
            let error = GridError::Mismatched(due)
                .at(&bracket)
                .at(&opener, "it opens here");
            return Some((error, Trust::Certain));
        }
    }
    // A grid that ends in a separator has been cut short.
    let is_cut = grid.tokens.last().is_some_and(|last| last.is_separator());
    let error = GridError::Unclosed.at(&open.pop()?);
    if grid
        .text
        .after()
        .lines()
        .next()
        .is_some_and(|rest| rest.contains([']', '}', ')']))
    {
        let help = "a `#` has made a comment of the closing bracket";
        return Some((error.with_help(help), Trust::Possible));
    }
    Some((
        error,
        if is_cut {
            Trust::Possible
        } else {
            Trust::Certain
        },
    ))
}

/// A line such as `L R` below a layout, which would also be a row of it.
fn operations_below(grid: &Grid, layout: &Meaning) -> Option<Diagnostic> {
    let line = grid.operations_below.as_ref()?;
    let text = grid.text.through(line);
    let longer = Grid::of_text(&format!(" [{}]", text.as_str()), Holds::Keys)?;
    let meanings = meaning::all(&longer.to_read());
    let with_row = Meaning {
        assumption: "it is a row",
        ..meaning::only(&meanings)?.clone()
    };
    let without_row = Meaning {
        assumption: "it is operations",
        ..layout.clone()
    };
    let whole = Grid {
        text,
        tokens: grid.tokens.clone(),
        operations_below: None,
        ..*grid
    };
    let fixes = [
        rewrite::choice(&whole, &with_row),
        rewrite::choice(grid, &without_row),
    ];
    Some(GridError::RowOrSwipes.at(line).with_fixes(fixes))
}
