//! Mistakes that have several readings. No fix here is certain.

use super::Proposal;
use super::draft::Draft;
use crate::board::Tile;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::arrows;
use crate::language::syntax::error::{Habit, rewrite};

/// Arrows among letters, where they do not just separate them.
pub(super) fn arrows(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let line = error.is(Code::OddCharacter).then(|| draft.through_semicolons().span)?;
    let is_arrow = |sign: char| arrows::direction(sign).is_some();
    let first = line.as_str().find(is_arrow)?;
    let spelled = |sign: char| {
        arrows::direction(sign).map_or(sign.to_string(), |direction| direction.letter().to_string())
    };
    let letters: String = line.as_str().chars().map(spelled).collect();
    let proposal = Proposal::new(Habit::MixedArrows, &line.part(first, '→'.len_utf8()))
        .with_fix(rewrite(&line, &letters, false));
    let separated = line.as_str().split('→').map(str::trim).collect::<Vec<_>>().join(" ");
    Some(if separated.contains(is_arrow) {
        proposal
    } else {
        proposal.with_fix(rewrite(&line, &separated, false))
    })
}

/// `P 16 2 3`: the last number is no tile, but the first is one.
pub(super) fn value_first(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    const USUAL_SIDE: usize = 4;
    let end = error.span().filter(|_| error.is(Code::BadTile))?.range.end;
    let mut tokens =
        draft.tokens.iter().rev().filter(|token| token.span.range.end <= end && !token.is(", ( )"));
    let (column, row, value, put) =
        (tokens.next()?, tokens.next()?, tokens.next()?, tokens.next()?);
    let tile =
        Tile::new(value.text.parse().ok()?).filter(|tile| tile.value() > 1 && put.is("p"))?;
    let span = value.span.through(&column.span);
    let fix = rewrite(&span, &format!("{} {} {}", row.text, column.text, value.text), false);
    let is_row_too = tile.value() <= USUAL_SIDE as u64;
    match column.count()? {
        ..=USUAL_SIDE if is_row_too => Some(
            Proposal { fixes: error.details().fixes.clone(), ..Proposal::default() }.with_fix(fix),
        ),
        column if !is_row_too && (column as u64) < tile.value() => {
            Some(Proposal::new(Habit::ValueFirst, &value.span).with_fix(fix))
        }
        _ => None,
    }
}
