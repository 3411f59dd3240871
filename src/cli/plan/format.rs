//! The format and the plan that options describe, with the defaults for those left out.

use super::check;
use super::given::Given;
use super::settings::{PuzzleKind, Settings};
use crate::board::Tile;
use crate::judge::format::{BoardFormat, Format, Puzzle, Reference, Size, Style};
use crate::judge::generate::Plan;
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::Query;

/// The plan, given the way to run the command of `--reference`.
pub(super) fn plan(given: &Given, reference: Option<Reference>) -> Result<Plan, Diagnostic> {
    let settings = given.settings();
    check::options(given, &settings)?;
    let format = format(given, &settings, reference)?;
    check::format(given, &format)?;
    let plan = Plan::new(format, settings.cases, settings.seed, settings.timeout);
    match &settings.until {
        Some(condition) => plan
            .until(condition)
            .map_err(|error| given.placed("until", error)),
        None => Ok(plan),
    }
}

fn format(
    given: &Given,
    settings: &Settings,
    reference: Option<Reference>,
) -> Result<Format, Diagnostic> {
    let is_board = settings.puzzle == PuzzleKind::Board;
    let template = |given: &Option<Template>, default: &str| {
        given
            .clone()
            .unwrap_or_else(|| default.parse().expect("the default is valid"))
    };
    let input = template(&settings.input, if is_board { "{ops}" } else { "{level}" });
    let answer = template(
        &settings.answer,
        if is_board {
            "{board}\n{sum}"
        } else {
            "{total}"
        },
    );
    let is_search = answer
        .queries()
        .any(|query| matches!(query, Query::Best(_)));
    let length = match input.has(Field::Operations) {
        _ if !is_board => 1..=40,
        false if settings.swipes.len() == 1 => 1..=1,
        false if is_search => 0..=0,
        _ => 1000..=1000,
    };
    let puzzle = if is_board {
        Puzzle::Board(board_format(given, settings, &input, is_search)?)
    } else {
        let keypad = set_up(given, settings, None)?.keypad().clone();
        Puzzle::Keypad {
            keypad,
            modulus: settings.modulus,
        }
    };
    Ok(Format {
        puzzle,
        length: settings.length.clone().unwrap_or(length),
        // Without an input of its own, a board problem is the default format, with its limits.
        limits_length: settings.length.is_some() || (is_board && settings.input.is_none()),
        batch: settings.batch.clone(),
        input,
        answer,
        spellings: settings.spell.clone(),
        swipes: settings.swipes.clone(),
        join: settings.join.clone(),
        tiles: settings.tiles.clone(),
        reference,
    })
}

fn board_format(
    given: &Given,
    settings: &Settings,
    input: &Template,
    is_search: bool,
) -> Result<BoardFormat, Diagnostic> {
    let implies_swipes = settings.swipes.len() == 1 && !input.has(Field::Operations);
    let has_room_for_puts = !implies_swipes && !settings.join.is_empty();
    let style = settings.style.unwrap_or(if has_room_for_puts {
        Style::Mixed
    } else {
        Style::Swipes
    });
    // The puzzle board is made of the standard tiles.
    let empty = settings
        .size
        .as_ref()
        .map(Size::usual)
        .or(settings.tiles.as_ref().map(|_| (4, 4)));
    let start = set_up(given, settings, empty)?.board().clone();
    let mut size = settings.size.clone().unwrap_or_else(|| Size::of(&start));
    if !size.contains((start.rows(), start.columns())) {
        let message = format!(
            "`--setup` makes the board {}, but `--size` is {size}",
            start.size_label()
        );
        return Err(given.refuse("setup", message));
    }
    // Squares alone would pass a solution that takes one side for the other.
    if input.has(Field::Rows) && input.has(Field::Columns) && style != Style::Random {
        size = Size::rectangles(size.rows, size.columns);
    }
    let last_word = |words: &Vec<_>| {
        words
            .iter()
            .fold(Tile::with_bits(1), |tile, _| tile.doubled())
    };
    let max_tile = settings.tiles.as_ref().map(last_word).or(settings.max_tile);
    Ok(BoardFormat {
        start,
        size,
        style,
        max_tile: max_tile.unwrap_or(Tile::with_bits(11)),
        allows_empty: settings.empty_board.unwrap_or(!is_search),
        limits_size: settings.size.is_some() || settings.input.is_none(),
        limits_tiles: max_tile.is_some() || settings.input.is_none(),
    })
}

/// The state that `--setup` leaves, from an empty board if there is a size.
fn set_up(
    given: &Given,
    settings: &Settings,
    size: Option<(usize, usize)>,
) -> Result<Machine, Diagnostic> {
    let init = size.map(|(rows, columns)| format!("init {rows}x{columns}"));
    let mut run = Run::default();
    for (name, code) in [("<--size>", init), ("<--setup>", settings.setup.clone())] {
        run.source(
            Source::from_bytes(name, code.unwrap_or_default()),
            &mut Vec::new(),
        )
        .map_err(|error| given.placed("setup", error))?;
    }
    Ok(run.machine)
}
