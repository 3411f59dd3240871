//! Whether options fit together, so that a solution can read an input and answer it.

use super::given::Given;
use super::settings::{PuzzleKind, Settings};
use crate::judge::format::{BoardFormat, Format, MAX_OPERATIONS, Puzzle, Size, Style};
use crate::judge::template::{Field, Piece, Template};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{MAX_EXACT_LEVEL, Query};

type Checked = Result<(), Diagnostic>;

const FOR_BOARD: &[&str] = &[
    "format",
    "style",
    "size",
    "max-tile",
    "tiles",
    "empty-board",
    "spell",
    "join",
    "until",
    "swipes",
];

/// Checks the options as they were given.
pub(super) fn options(given: &Given, settings: &Settings) -> Checked {
    let is_keypad = settings.puzzle == PuzzleKind::Keypad;
    let (other, its_options) = if is_keypad {
        ("board", FOR_BOARD)
    } else {
        ("keypad", &["mod"][..])
    };
    if let Some(option) = given.first_of(its_options) {
        return Err(given.refuse(option, format!("`--{option}` is for `--puzzle {other}`")));
    }
    let is_foreign = |piece: &&Piece| match piece {
        Piece::Text(_) | Piece::Field(Field::Index) => false,
        Piece::Field(Field::Level | Field::From | Field::Total) => !is_keypad,
        Piece::Field(_) | Piece::Query(_) => is_keypad,
    };
    for (option, template) in [("input", &settings.input), ("answer", &settings.answer)] {
        if let Some(piece) = template.iter().flat_map(Template::pieces).find(is_foreign) {
            return Err(given.refuse(option, format!("`{piece}` is for `--puzzle {other}`")));
        }
    }
    if settings.setup.is_some() && settings.size.as_ref().is_some_and(Size::varies) {
        let message = "`--setup` makes one board, but `--size` asks for several sizes";
        return Err(given.refuse("setup", message));
    }
    if settings.tiles.is_some() {
        tiles(given, settings)
    } else {
        Ok(())
    }
}

fn tiles(given: &Given, settings: &Settings) -> Checked {
    if settings.reference.is_none() {
        let help = "only a solution of your own knows how these tiles move and merge";
        return Err(given
            .refuse("tiles", "`--tiles` needs `--reference`")
            .with_help(help));
    }
    let option = given
        .first_of(&["max-tile", "setup"])
        .map(|option| format!("--{option}"));
    let style = (settings.style == Some(Style::Game)).then(|| "--style game".to_owned());
    let mut queries = settings.input.iter().flat_map(Template::queries);
    let query = queries
        .find(|it| !matches!(it, Query::Board))
        .map(|it| format!("{{{it}}}"));
    let Some(name) = option.or(style).or(query) else {
        return Ok(());
    };
    Err(given.refuse(
        "tiles",
        format!("`{name}` needs the standard tiles, which `--tiles` replaces"),
    ))
}

/// Checks the format that the options and the defaults make.
pub(super) fn format(given: &Given, format: &Format) -> Checked {
    let Format {
        puzzle,
        length,
        input,
        answer,
        ..
    } = format;
    let (least, most) = puzzle.lengths().into_inner();
    if *length.start() < least || *length.end() > most {
        let message = format!("`--length` must be from {least} to {most} here");
        let error = given.placed("length", Diagnostic::new(Code::Limit, message));
        let help = "with `--mod`, levels go up to 2^63";
        return Err(if most == MAX_EXACT_LEVEL {
            error.with_help(help)
        } else {
            error
        });
    }
    let is_result = |field: &Field| matches!(field, Field::Total | Field::Changed);
    if let Some(field) = input.fields().find(is_result) {
        let message = format!("`{field}` is part of the answer, and has no place in `--input`");
        return Err(given.refuse("input", message));
    }
    if answer.queries().next().is_none() && !answer.fields().any(|field| is_result(&field)) {
        let help = "add a field such as `{board}`, `{sum}`, `{best 5}` or `{total}`";
        return Err(given
            .refuse("answer", "`--answer` holds no result")
            .with_help(help));
    }
    if let Some((field, help)) = needed_fields(format)
        .into_iter()
        .find(|&(it, _)| !input.has(it))
    {
        let message = format!("`--input` lacks `{field}`, so no solution could find the answer");
        return Err(given.refuse("input", message).with_help(help));
    }
    if let Puzzle::Board(board) = puzzle {
        operations(given, format, board)
    } else {
        Ok(())
    }
}

/// The fields without which a solution could not read a case, each with the way to do without.
fn needed_fields(format: &Format) -> Vec<(Field, &'static str)> {
    let Format { length, input, .. } = format;
    let Puzzle::Board(BoardFormat { size, style, .. }) = &format.puzzle else {
        let from = format
            .answer
            .has(Field::From)
            .then_some((Field::From, "add it"));
        return [(Field::Level, "add it")].into_iter().chain(from).collect();
    };
    let mut needed = Vec::new();
    if *length.end() > 0 && (format.swipes.len() > 1 || *style != Style::Swipes) {
        let help = "it can be left out only with one direction in `--swipes`, and `--style swipes`";
        needed.push((Field::Operations, help));
    }
    // In a batch, something must tell the last operation of a case from the start of the next.
    let ends_with_line = !format.join.contains('\n') && *length.start() > 0;
    let has_only_operations = input.fields().count() + input.queries().count() == 1;
    let looks_like_next = format.spells_with_digits() || has_only_operations;
    let runs_on = format.batch.is_some() && !ends_with_line && looks_like_next;
    if length.start() != length.end() && (runs_on || !input.has(Field::Operations)) {
        needed.push((Field::Count, "add it, or give one `--length`"));
    }
    for (field, sides) in [(Field::Rows, &size.rows), (Field::Columns, &size.columns)] {
        if sides.start() != sides.end() && !(size.is_square && format.gives_size()) {
            needed.push((field, "add it, or give one `--size`"));
        }
    }
    needed
}

fn operations(given: &Given, format: &Format, board: &BoardFormat) -> Checked {
    if format
        .length
        .end()
        .saturating_mul(format.max_batch() as u64)
        > MAX_OPERATIONS
    {
        let message = format!("an input can have at most {MAX_OPERATIONS} operations");
        let error =
            Diagnostic::new(Code::Limit, message).with_help("lower `--batch` or `--length`");
        return Err(given.placed("batch", error));
    }
    let words = &format.spellings;
    let starts_another = |word: &String| words.iter().any(|it| it != word && it.starts_with(word));
    let puts_run_on =
        format.allows_puts() && (format.spells_with_digits() || format.tiles.is_some());
    if format.join.is_empty() && (puts_run_on || words.iter().any(starts_another)) {
        let message = "with nothing between them, these operations cannot be told apart";
        let help = "use `--join ' '`, or `--style swipes` and one character for each swipe";
        return Err(given.refuse("join", message).with_help(help));
    }
    if board.style == Style::Swipes && board.start.max() == 0 && !format.varies_start() {
        let message = "swipes on an empty board would test nothing";
        let help = "put `{board}` in `--input`, or give a start board with `--setup`";
        return Err(given.refuse("style", message).with_help(help));
    }
    Ok(())
}
