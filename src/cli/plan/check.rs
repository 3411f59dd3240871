//! Whether options fit together, so that a solution can read an input and answer it.

use super::format_key::FormatKey;
use super::settings::Settings;
use crate::judge::format::{BoardFormat, Format, MAX_CELLS, MAX_OPERATIONS, Puzzle, Size, Style};
use crate::judge::template::{Field, Piece, Template};
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::Query;

/// The most that the levels of an input may add up to without a modulus. An exact count has up to
/// a digit or two for each level.
const MAX_EXACT_LEVELS_IN_INPUT: u64 = 100_000_000;

const ONLY_FOR_KEYPAD: [FormatKey; 1] = [FormatKey::Mod];
const ONLY_FOR_BOARD: [FormatKey; 10] = [
    FormatKey::Format,
    FormatKey::Style,
    FormatKey::Size,
    FormatKey::MaxTile,
    FormatKey::Tiles,
    FormatKey::EmptyBoard,
    FormatKey::Spell,
    FormatKey::Join,
    FormatKey::Until,
    FormatKey::Swipes,
];

/// Checks the options as they were given.
pub(super) fn settings(settings: &Settings) -> Result<(), Diagnostic> {
    check_one_puzzle(settings)?;
    if settings.setup.is_some() && settings.size.as_ref().is_some_and(Size::varies) {
        let message = "`--setup` makes one board, but `--size` asks for several sizes";
        return Err(settings.usage_error(FormatKey::Setup, message));
    }
    check_tile_words(settings)
}

/// Checks the format that the options and the defaults make.
pub(super) fn format(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    check_length(settings, format)?;
    check_results(settings, format)?;
    check_needed_fields(settings, format)?;
    if let Puzzle::Board(board) = &format.puzzle {
        check_operation_count(settings, format)?;
        check_operations_are_distinct(settings, format)?;
        check_swipes_have_tiles(settings, format, board)?;
    }
    Ok(())
}

/// Checks that the largest input, and its answer, are small enough to be made. A format that only
/// reads inputs needs no such check, since its inputs may be far below its limits.
pub(super) fn input_size(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    let batch = format.max_batch();
    match &format.puzzle {
        Puzzle::Board(board) => {
            let (rows, columns) = board.size.largest();
            let cells = batch * rows * columns;
            if cells > MAX_CELLS {
                let message = format!("a generated input can have at most {MAX_CELLS} cells");
                return Err(settings
                    .limit_error(FormatKey::Batch, message)
                    .with_note(format!("{batch} boards of {rows}x{columns} have {cells}"))
                    .with_help("lower `--batch` or `--size`"));
            }
        }
        Puzzle::Keypad { modulus: None, .. } => {
            if total_length(format) > MAX_EXACT_LEVELS_IN_INPUT {
                let message = format!(
                    "the levels of a generated input can add up to at most \
                     {MAX_EXACT_LEVELS_IN_INPUT}"
                );
                let help = "lower `--batch` or `--length`, or keep the answers short with `--mod`";
                return Err(settings
                    .limit_error(FormatKey::Batch, message)
                    .with_help(help));
            }
        }
        Puzzle::Keypad { .. } => {}
    }
    Ok(())
}

/// The most operations, or levels, that the cases of an input have in all.
fn total_length(format: &Format) -> u64 {
    let batch = format.max_batch() as u64;
    format.length.end().saturating_mul(batch)
}

/// Refuses the options and the fields of the puzzle that was not chosen.
fn check_one_puzzle(settings: &Settings) -> Result<(), Diagnostic> {
    let (other_puzzle, its_keys) = if settings.is_keypad() {
        ("board", ONLY_FOR_BOARD.as_slice())
    } else {
        ("keypad", ONLY_FOR_KEYPAD.as_slice())
    };
    if let Some(key) = settings.first_given(its_keys) {
        let message = format!("`{key}` is for `--puzzle {other_puzzle}`");
        return Err(settings.usage_error(key, message));
    }
    let templates = [
        (FormatKey::Input, &settings.input),
        (FormatKey::Answer, &settings.answer),
    ];
    for (key, template) in templates {
        for piece in template.iter().flat_map(Template::pieces) {
            let fits = match piece {
                Piece::Text(_) | Piece::Field(Field::Index) => true,
                Piece::Field(Field::Level | Field::From | Field::Total) => settings.is_keypad(),
                Piece::Field(_) | Piece::Query(_) => !settings.is_keypad(),
            };
            if !fits {
                let message = format!("`{piece}` is for `--puzzle {other_puzzle}`");
                return Err(settings.usage_error(key, message));
            }
        }
    }
    Ok(())
}

fn check_tile_words(settings: &Settings) -> Result<(), Diagnostic> {
    if settings.tiles.is_none() {
        return Ok(());
    }
    if settings.reference.is_none() {
        let message = "`--tiles` needs `--reference`";
        let help = "only a solution of your own knows how these tiles move and merge";
        return Err(settings
            .usage_error(FormatKey::Tiles, message)
            .with_help(help));
    }
    if let Some(option) = option_for_standard_tiles(settings) {
        let message = format!("`{option}` needs the standard tiles, which `--tiles` replaces");
        return Err(settings.usage_error(FormatKey::Tiles, message));
    }
    Ok(())
}

/// An option or a field, as it is typed, that works only with tiles that are powers of two.
fn option_for_standard_tiles(settings: &Settings) -> Option<String> {
    if let Some(key) = settings.first_given(&[FormatKey::MaxTile, FormatKey::Setup]) {
        return Some(key.to_string());
    }
    if settings.style == Some(Style::Game) {
        return Some("--style game".to_owned());
    }
    let mut queries = settings.input.as_ref()?.queries();
    let query = queries.find(|query| !matches!(query, Query::Board))?;
    Some(Piece::Query(query).to_string())
}

fn check_length(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    let (least, most) = format.puzzle.lengths().into_inner();
    if least <= *format.length.start() && *format.length.end() <= most {
        return Ok(());
    }
    let message = format!("`--length` must be from {least} to {most} here");
    let error = settings.limit_error(FormatKey::Length, message);
    if matches!(format.puzzle, Puzzle::Keypad { modulus: None, .. }) {
        return Err(error.with_help("with `--mod`, levels go up to 2^63"));
    }
    Err(error)
}

/// Checks that the answer has something to work out, and that the input does not give it away.
fn check_results(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    const RESULT_FIELDS: [Field; 2] = [Field::Total, Field::Changed];
    for field in RESULT_FIELDS {
        if format.input.has(field) {
            let message = format!("`{field}` is part of the answer, and has no place in `--input`");
            return Err(settings.usage_error(FormatKey::Input, message));
        }
    }
    let answer = &format.answer;
    let has_result = answer.queries().next().is_some()
        || answer.fields().any(|field| RESULT_FIELDS.contains(&field));
    if !has_result {
        let message = "`--answer` holds no result";
        let help = "add a field such as `{board}`, `{sum}`, `{best 5}` or `{total}`";
        return Err(settings
            .usage_error(FormatKey::Answer, message)
            .with_help(help));
    }
    Ok(())
}

/// Checks that the input has each field without which a solution could not read a case.
fn check_needed_fields(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    let fields_with_help = [
        (Field::Level, "add it"),
        (Field::From, "add it"),
        (
            Field::Operations,
            "it can be left out only with one direction in `--swipes`, and `--style swipes`",
        ),
        (Field::Count, "add it, or give one `--length`"),
        (Field::Rows, "add it, or give one `--size`"),
        (Field::Columns, "add it, or give one `--size`"),
    ];
    for (field, help) in fields_with_help {
        if !format.input.has(field) && is_needed(field, format) {
            let message =
                format!("`--input` lacks `{field}`, so no solution could find the answer");
            return Err(settings
                .usage_error(FormatKey::Input, message)
                .with_help(help));
        }
    }
    Ok(())
}

fn is_needed(field: Field, format: &Format) -> bool {
    let Puzzle::Board(board) = &format.puzzle else {
        return field == Field::Level || (field == Field::From && format.answer.has(Field::From));
    };
    // One side of a square tells the other.
    let has_both_sides = board.size.is_square && format.gives_size();
    match field {
        Field::Operations => needs_operations(format, board),
        Field::Count => needs_count(format),
        Field::Rows => board.size.rows.start() < board.size.rows.end() && !has_both_sides,
        Field::Columns => board.size.columns.start() < board.size.columns.end() && !has_both_sides,
        _ => false,
    }
}

/// Whether a case has operations that the format alone does not determine.
fn needs_operations(format: &Format, board: &BoardFormat) -> bool {
    let operations_can_differ = format.swipes.len() > 1 || board.style != Style::Swipes;
    *format.length.end() > 0 && operations_can_differ
}

/// Whether only a `{count}` could tell how many operations a case has.
fn needs_count(format: &Format) -> bool {
    let input = &format.input;
    if format.length.start() == format.length.end() {
        return false;
    }
    if !input.has(Field::Operations) {
        return true;
    }
    // Without a batch, the operations end where the input does.
    if format.batch.is_none() {
        return false;
    }
    // Operations that share a line, of which there is at least one, end with that line.
    if !format.join.contains('\n') && *format.length.start() > 0 {
        return false;
    }
    // What is left is whether the start of the next case could pass for one more operation.
    let has_only_operations = input.fields().count() + input.queries().count() == 1;
    format.spells_with_digits() || has_only_operations
}

fn check_operation_count(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    if total_length(format) <= MAX_OPERATIONS {
        return Ok(());
    }
    let message = format!("an input can have at most {MAX_OPERATIONS} operations");
    let help = "lower `--batch` or `--length`";
    Err(settings
        .limit_error(FormatKey::Batch, message)
        .with_help(help))
}

/// Refuses cases that have only swipes, and always start on an empty board.
fn check_swipes_have_tiles(
    settings: &Settings,
    format: &Format,
    board: &BoardFormat,
) -> Result<(), Diagnostic> {
    let starts_empty = board.start.tile_count() == 0 && !format.varies_start();
    if board.style != Style::Swipes || !starts_empty {
        return Ok(());
    }
    let message = "swipes on an empty board would test nothing";
    let help = "put `{board}` in `--input`, or give a start board with `--setup`";
    Err(settings
        .usage_error(FormatKey::Style, message)
        .with_help(help))
}

/// Checks that operations with nothing between them can be read in only one way.
fn check_operations_are_distinct(settings: &Settings, format: &Format) -> Result<(), Diagnostic> {
    if !format.join.is_empty() {
        return Ok(());
    }
    // As in `P 1 1 20`, where `0` is a swipe.
    let tile_runs_into_swipe =
        format.allows_puts() && (format.spells_with_digits() || format.tiles.is_some());
    if !tile_runs_into_swipe && !one_starts_another(&format.spellings) {
        return Ok(());
    }
    let message = "with nothing between them, these operations cannot be told apart";
    let help = "use `--join ' '`, or `--style swipes` and one character for each swipe";
    Err(settings
        .usage_error(FormatKey::Join, message)
        .with_help(help))
}

/// Whether one of the words is a prefix of another, as `go` is of `gone`.
fn one_starts_another(words: &[String]) -> bool {
    for word in words {
        if words
            .iter()
            .any(|other| other != word && other.starts_with(word))
        {
            return true;
        }
    }
    false
}
