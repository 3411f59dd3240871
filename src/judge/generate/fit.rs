//! Whether the parts of a format fit together, so that a solution can read an input and answer it.

use super::error::PlanError;
use crate::judge::format::{BoardFormat, Format, MAX_OPERATIONS, Puzzle, Style};
use crate::judge::template::Field;

pub(super) fn check(format: &Format) -> Result<(), PlanError> {
    let Format { puzzle, length, input, answer, .. } = format;
    if !puzzle.lengths().contains(length.start()) || !puzzle.lengths().contains(length.end()) {
        return Err(PlanError::LengthOutOfRange(puzzle.lengths()));
    }
    let is_result = |field: &Field| matches!(field, Field::Total | Field::Changed);
    if let Some(field) = input.fields().find(is_result) {
        return Err(PlanError::ResultInInput(field));
    }
    if answer.queries().next().is_none() && !answer.fields().any(|field| is_result(&field)) {
        return Err(PlanError::AnswerWithoutResult);
    }
    match puzzle {
        Puzzle::Board(board) => check_operations(format, board).and(check_board(format, board)),
        Puzzle::Keypad { .. } if !input.has(Field::Level) => {
            Err(PlanError::InputLacks(Field::Level))
        }
        Puzzle::Keypad { .. } if answer.has(Field::From) && !input.has(Field::From) => {
            Err(PlanError::InputLacks(Field::From))
        }
        Puzzle::Keypad { .. } => Ok(()),
    }
}

fn check_operations(format: &Format, board: &BoardFormat) -> Result<(), PlanError> {
    let Format { length, input, join, spellings, .. } = format;
    let has_operations = input.has(Field::Operations);
    let are_implied = format.swipes.len() == 1 && board.style == Style::Swipes;
    if !has_operations && !are_implied && *length.end() > 0 {
        return Err(PlanError::InputLacks(Field::Operations));
    }
    // In a batch, something must tell the last operation of a case from the start of the next.
    let ends_with_line = !join.contains('\n') && *length.start() > 0;
    let runs_on = format.batch.is_some()
        && !ends_with_line
        && (format.spells_with_digits() || input.fields().count() == 1);
    if length.start() != length.end() && !input.has(Field::Count) && (!has_operations || runs_on) {
        return Err(PlanError::InputLacks(Field::Count));
    }
    if length.end().saturating_mul(format.max_batch() as u64) > MAX_OPERATIONS {
        return Err(PlanError::BatchTooLong);
    }
    let starts_another =
        |word: &String| spellings.iter().any(|other| other != word && other.starts_with(word));
    let puts_run_on =
        format.allows_puts() && (format.spells_with_digits() || format.tiles.is_some());
    if join.is_empty() && (puts_run_on || spellings.iter().any(starts_another)) {
        return Err(PlanError::OperationsRunTogether);
    }
    Ok(())
}

fn check_board(format: &Format, board: &BoardFormat) -> Result<(), PlanError> {
    if format.tiles.is_some() && format.has_standard_rule() {
        return Err(PlanError::TilesWithoutReference);
    }
    let is_computed = |field: &Field| field.is_query() && !field.is_board();
    if let Some(field) = format.input.fields().find(is_computed).filter(|_| format.tiles.is_some())
    {
        return Err(PlanError::FieldNeedsStandardTiles(field));
    }
    let size = &board.size;
    let has_side = format.input.has(Field::Rows) || format.input.has(Field::Columns);
    for (field, sides) in [(Field::Rows, &size.rows), (Field::Columns, &size.columns)] {
        let is_told = format.input.has(field) || (size.is_square && has_side);
        if sides.start() != sides.end() && !is_told {
            return Err(PlanError::InputLacks(field));
        }
    }
    if board.style == Style::Swipes && board.start.max() == 0 && !format.varies_start() {
        return Err(PlanError::SwipesOnEmptyBoard);
    }
    Ok(())
}
