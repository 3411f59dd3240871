//! The format that settings describe, with a default for each option that was left out.

use std::ops::RangeInclusive;

use super::format_key::FormatKey;
use super::settings::{EmptyBoard, Settings};
use crate::board::{Board, Direction, Tile};
use crate::judge::format::{
    AcceptedBoards, BoardFormat, Format, LETTERS, Puzzle, Reference, Size, Style, tile_of_word,
};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::Query;

const DEFAULT_OPERATIONS: u64 = 1000;
const DEFAULT_MAX_TILE: u64 = 1024;
const DEFAULT_LEVELS: RangeInclusive<u64> = 1..=40;
/// These go higher, because a solution that takes the remainder in the wrong place may still be
/// right for more than a hundred levels.
const DEFAULT_LEVELS_WITH_MODULUS: RangeInclusive<u64> = 1..=1000;

pub(super) fn format(
    settings: &Settings,
    reference: Option<Reference>,
) -> Result<Format, Diagnostic> {
    let puzzle = if settings.is_keypad() {
        Puzzle::Keypad {
            keypad: run_setup(settings, None)?.keypad().clone(),
            modulus: settings.modulus,
        }
    } else {
        Puzzle::Board(board_format(settings)?)
    };
    // Without an input of its own, a board problem is the default format, and has its limits.
    let is_default_format = !settings.is_keypad() && settings.input.is_none();
    Ok(Format {
        puzzle,
        length: length(settings),
        is_length_stated: settings.length.is_some() || is_default_format,
        batch: settings.batch.clone(),
        input: input(settings),
        answer: answer(settings),
        spellings: settings.spell.clone().unwrap_or(LETTERS.map(String::from)),
        swipes: settings.swipes.clone().unwrap_or(Direction::ALL.to_vec()),
        join: settings.join.clone().unwrap_or("\n".to_owned()),
        tiles: settings.tiles.clone(),
        reference,
    })
}

fn input(settings: &Settings) -> Template {
    match &settings.input {
        Some(template) => template.clone(),
        None if settings.is_keypad() => template("{level}"),
        None => template("{ops}"),
    }
}

fn answer(settings: &Settings) -> Template {
    match &settings.answer {
        Some(template) => template.clone(),
        None if settings.is_keypad() => template("{total}"),
        None => template("{board}\n{sum}"),
    }
}

fn template(default: &str) -> Template {
    default.parse().expect("the default templates are valid")
}

/// Whether the answer has `{best N}`.
fn is_search(settings: &Settings) -> bool {
    answer(settings)
        .queries()
        .any(|query| matches!(query, Query::Best(_)))
}

/// Whether the input leaves out its swipes, because there is only one direction.
fn has_implied_swipes(settings: &Settings) -> bool {
    matches!(settings.swipes.as_deref(), Some([_])) && !input(settings).has(Field::Operations)
}

fn length(settings: &Settings) -> RangeInclusive<u64> {
    if let Some(length) = &settings.length {
        length.clone()
    } else if settings.modulus.is_some() {
        DEFAULT_LEVELS_WITH_MODULUS
    } else if settings.is_keypad() {
        DEFAULT_LEVELS
    } else if has_implied_swipes(settings) {
        1..=1
    } else if is_search(settings) && !input(settings).has(Field::Operations) {
        0..=0
    } else {
        DEFAULT_OPERATIONS..=DEFAULT_OPERATIONS
    }
}

fn style(settings: &Settings) -> Style {
    let has_no_room_for_puts = has_implied_swipes(settings) || settings.join.as_deref() == Some("");
    match settings.style {
        Some(style) => style,
        None if has_no_room_for_puts => Style::Swipes,
        None => Style::Mixed,
    }
}

fn empty_board(settings: &Settings) -> EmptyBoard {
    match settings.empty_board {
        Some(choice) => choice,
        None if is_search(settings) => EmptyBoard::Refused,
        None => EmptyBoard::Allowed,
    }
}

fn board_format(settings: &Settings) -> Result<BoardFormat, Diagnostic> {
    let start = start_board(settings)?;
    let size = size(settings, &start)?;
    let default_max_tile = Tile::new(DEFAULT_MAX_TILE).expect("the default is a power of two");
    let accepted = AcceptedBoards {
        size: if settings.size.is_some() {
            size.clone()
        } else {
            Size::any()
        },
        tiles: accepted_tiles(settings),
        may_be_empty: empty_board(settings) != EmptyBoard::Refused,
    };
    Ok(BoardFormat {
        start,
        size,
        style: style(settings),
        max_tile: stated_max_tile(settings).unwrap_or(default_max_tile),
        allows_empty: empty_board(settings) == EmptyBoard::Allowed,
        accepted,
    })
}

fn start_board(settings: &Settings) -> Result<Board, Diagnostic> {
    let empty_size = match &settings.size {
        Some(size) => Some(size.usual()),
        // The puzzle board is made of the standard tiles, so only its size can be kept.
        None if settings.tiles.is_some() => {
            let puzzle = Board::puzzle();
            Some((puzzle.rows(), puzzle.columns()))
        }
        None => None,
    };
    Ok(run_setup(settings, empty_size)?.board().clone())
}

fn size(settings: &Settings, start: &Board) -> Result<Size, Diagnostic> {
    let Some(size) = settings.size.clone() else {
        return Ok(Size::of(start));
    };
    if !size.contains((start.rows(), start.columns())) {
        let own = start.size_label();
        let message = format!("`--setup` makes the board {own}, but `--size` is {size}");
        return Err(settings.usage_error(FormatKey::Setup, message));
    }
    // An input that gives both sides gets boards that are not square too, to catch a solution that
    // mixes up rows and columns.
    let input = input(settings);
    if input.has(Field::Rows) && input.has(Field::Columns) {
        return Ok(Size::rectangles(size.rows, size.columns));
    }
    Ok(size)
}

/// The largest tile that `--tiles` or `--max-tile` gives.
fn stated_max_tile(settings: &Settings) -> Option<Tile> {
    match &settings.tiles {
        Some(words) => Some(tile_of_word(words.len() - 1)),
        None => settings.max_tile,
    }
}

fn accepted_tiles(settings: &Settings) -> RangeInclusive<Tile> {
    if let Some(max_tile) = stated_max_tile(settings) {
        return BoardFormat::min_tile_for(max_tile)..=max_tile;
    }
    // The built-in problems start at the tile 2. Of any other problem, nothing is known.
    if settings.input.is_none() || settings.builds_on_built_in {
        BoardFormat::min_tile_for(Tile::MAX)..=Tile::MAX
    } else {
        Tile::EMPTY..=Tile::MAX
    }
}

/// The state that `--setup` leaves. It starts on an empty board of `empty_size`, or without that
/// on the puzzle board.
fn run_setup(
    settings: &Settings,
    empty_size: Option<(usize, usize)>,
) -> Result<Machine, Diagnostic> {
    let mut sources = Vec::new();
    if let Some((rows, columns)) = empty_size {
        let init = format!("init {rows}x{columns}");
        sources.push(Source::from_bytes("<--size>", init));
    }
    if let Some(code) = &settings.setup {
        sources.push(Source::from_bytes("<--setup>", code.as_str()));
    }
    let mut run = Run::default();
    for source in sources {
        run.source(source, &mut Vec::new())
            .map_err(|error| settings.locate(FormatKey::Setup, error))?;
    }
    Ok(run.machine)
}
