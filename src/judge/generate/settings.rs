//! The options as they were given, their defaults, and the checks that they fit together.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::error::PlanError;
use super::fit;
use super::plan::Plan;
use crate::board::{Board, Direction, Tile};
use crate::judge::format::{BoardFormat, Format, LETTERS, Puzzle, Reference, Size, Stated, Style};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::Query;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub puzzle: Option<PuzzleKind>,
    pub cases: Option<usize>,
    pub seed: Option<u64>,
    /// The condition that every case must end with, as it was typed.
    pub until: Option<String>,
    pub batch: Option<RangeInclusive<usize>>,
    pub length: Option<RangeInclusive<u64>>,
    pub style: Option<Style>,
    pub size: Option<Size>,
    pub max_tile: Option<Tile>,
    pub tiles: Option<Vec<String>>,
    pub allows_empty: Option<bool>,
    /// Statements that set the start board, or the keypad.
    pub setup: Option<String>,
    pub modulus: Option<u64>,
    pub input: Option<Template>,
    pub answer: Option<Template>,
    pub spellings: Option<[String; 4]>,
    pub swipes: Option<Vec<Direction>>,
    pub join: Option<String>,
    /// The command of the reference, as it was typed.
    pub reference: Option<String>,
    pub timeout: Option<Duration>,
    /// The options whose values come from a format file, and where it has them.
    pub places: Vec<(&'static str, Span)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    #[default]
    Board,
    Keypad,
}

impl Settings {
    /// The plan under the standard rule.
    pub fn plan(self) -> Result<Plan, Diagnostic> {
        self.plan_with(None)
    }

    /// The plan, given the way to run the command of `--reference`.
    pub fn plan_with(self, reference: Option<Reference>) -> Result<Plan, Diagnostic> {
        let format = self.format(reference)?;
        let (cases, seed) = (self.cases.unwrap_or(100), self.seed.unwrap_or(1));
        let plan = Plan::new(format, cases, seed, self.timeout());
        match &self.until {
            Some(condition) => plan.until(condition).map_err(|error| self.placed("until", error)),
            None => Ok(plan),
        }
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(2))
    }

    /// Where a format file has the value of an option.
    pub fn place(&self, option: &str) -> Option<&Span> {
        self.places.iter().find(|(name, _)| *name == option).map(|(_, span)| span)
    }

    /// Adds to an error about an option the line on which a format file has it.
    pub fn placed(&self, option: &str, error: Diagnostic) -> Diagnostic {
        match self.place(option) {
            Some(span) if error.span().is_none() => error.at(span, format!("`--{option}`")),
            Some(span) => {
                error.with_note(format!("`{option}` is at {}:{}", span.file(), span.line()))
            }
            None => error,
        }
    }

    fn report(&self, error: PlanError) -> Diagnostic {
        self.placed(error.option(), error.into())
    }

    fn format(&self, reference: Option<Reference>) -> Result<Format, Diagnostic> {
        self.refuse_other_puzzle().map_err(|error| self.report(error))?;
        let kind = self.puzzle.unwrap_or_default();
        let template = |given: &Option<Template>, default: &str| {
            given.clone().unwrap_or_else(|| default.parse().expect("the default is valid"))
        };
        let (input, answer) = match kind {
            PuzzleKind::Board => ("{ops}", "{board}\n{sum}"),
            PuzzleKind::Keypad => ("{level}", "{total}"),
        };
        let (input, answer) = (template(&self.input, input), template(&self.answer, answer));
        let is_search = answer.queries().any(|query| matches!(query, Query::Best(_)));
        let (puzzle, length) = match kind {
            PuzzleKind::Board => {
                let length = match input.has(Field::Operations) {
                    false if self.has_one_swipe() => 1,
                    false if is_search => 0,
                    _ => 1000,
                };
                (Puzzle::Board(self.board_format(&input, is_search)?), length..=length)
            }
            PuzzleKind::Keypad => {
                let keypad = self.set_up(None)?.keypad().clone();
                (Puzzle::Keypad { keypad, modulus: self.modulus }, 1..=40)
            }
        };
        // Without an input of its own, a board problem is the default format, with its limits.
        let is_default = self.input.is_none() && kind == PuzzleKind::Board;
        let stated = Stated {
            length: is_default || self.length.is_some(),
            size: is_default || self.size.is_some(),
            max_tile: is_default || self.max_tile.is_some() || self.tiles.is_some(),
        };
        let format = Format {
            puzzle,
            length: self.length.clone().unwrap_or(length),
            batch: self.batch.clone(),
            stated,
            input,
            answer,
            spellings: self.spellings.clone().unwrap_or_else(|| LETTERS.map(String::from)),
            swipes: self.swipes.clone().unwrap_or_else(|| Direction::ALL.to_vec()),
            join: self.join.clone().unwrap_or_else(|| "\n".to_owned()),
            tiles: self.tiles.clone(),
            reference,
        };
        fit::check(&format).map_err(|error| self.report(error))?;
        Ok(format)
    }

    fn has_one_swipe(&self) -> bool {
        self.swipes.as_ref().is_some_and(|swipes| swipes.len() == 1)
    }

    fn board_format(&self, input: &Template, is_search: bool) -> Result<BoardFormat, Diagnostic> {
        let has_no_room_for_puts = self.join.as_deref() == Some("")
            || (self.has_one_swipe() && !input.has(Field::Operations));
        let style =
            self.style.unwrap_or(if has_no_room_for_puts { Style::Swipes } else { Style::Mixed });
        // The puzzle board is made of the standard tiles.
        let default_size = self.tiles.as_ref().map(|_| (4, 4));
        let start =
            self.set_up(self.size.as_ref().map(Size::usual).or(default_size))?.board().clone();
        let mut size = self.size.clone().unwrap_or_else(|| Size::of(&start));
        // Squares alone would pass a solution that takes one side for the other.
        if input.has(Field::Rows) && input.has(Field::Columns) && style != Style::Random {
            size = Size::rectangles(size.rows, size.columns);
        }
        self.check_board(&start, &size, style).map_err(|error| self.report(error))?;
        let max_tile = match &self.tiles {
            Some(words) => words.iter().fold(Tile::with_bits(1), |tile, _| tile.doubled()),
            None => self.max_tile.unwrap_or(Tile::with_bits(11)),
        };
        let allows_empty = self.allows_empty.unwrap_or(!is_search);
        Ok(BoardFormat { start, size, style, max_tile, allows_empty })
    }

    fn check_board(&self, start: &Board, size: &Size, style: Style) -> Result<(), PlanError> {
        if self.setup.is_some() && size.varies() {
            return Err(PlanError::SetupWithSizes);
        }
        if !size.contains((start.rows(), start.columns())) {
            return Err(PlanError::SetupChangesSize {
                setup: start.size(),
                given: size.to_string(),
            });
        }
        let standard_options = [
            ("--max-tile", self.max_tile.is_some()),
            ("--setup", self.setup.is_some()),
            ("--style game", style == Style::Game),
        ];
        match standard_options.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) if self.tiles.is_some() => Err(PlanError::NeedsStandardTiles(option)),
            _ => Ok(()),
        }
    }

    fn refuse_other_puzzle(&self) -> Result<(), PlanError> {
        let kind = self.puzzle.unwrap_or_default();
        let (other, options) = match kind {
            PuzzleKind::Board => (PuzzleKind::Keypad, vec![("mod", self.modulus.is_some())]),
            PuzzleKind::Keypad => (
                PuzzleKind::Board,
                vec![
                    ("style", self.style.is_some()),
                    ("size", self.size.is_some()),
                    ("max-tile", self.max_tile.is_some()),
                    ("tiles", self.tiles.is_some()),
                    ("empty-board", self.allows_empty.is_some()),
                    ("spell", self.spellings.is_some()),
                    ("join", self.join.is_some()),
                    ("until", self.until.is_some()),
                    ("swipes", self.swipes.is_some()),
                ],
            ),
        };
        let refuse =
            |option, name| Err(PlanError::OtherPuzzle { option, name, puzzle: other.name() });
        if let Some((option, _)) = options.into_iter().find(|&(_, is_given)| is_given) {
            return refuse(option, format!("--{option}"));
        }
        for (option, template) in [("input", &self.input), ("answer", &self.answer)] {
            let mut fields = template.iter().flat_map(Template::fields);
            let is_foreign = |field: &Field| {
                *field != Field::Index && field.is_about_keypad() != (kind == PuzzleKind::Keypad)
            };
            if let Some(field) = fields.find(is_foreign) {
                return refuse(option, field.to_string());
            }
        }
        Ok(())
    }

    /// The state that `--setup` leaves, from an empty board of this size.
    fn set_up(&self, size: Option<(usize, usize)>) -> Result<Machine, Diagnostic> {
        let init = size.map(|(rows, columns)| format!("init {rows}x{columns}"));
        let mut run = Run::default();
        for (name, code) in [("<--size>", init), ("<--setup>", self.setup.clone())] {
            run.source(Source::from_bytes(name, code.unwrap_or_default()), &mut Vec::new())
                .map_err(|error| self.placed("setup", error))?;
        }
        Ok(run.machine)
    }
}

impl PuzzleKind {
    pub const ALL: [Self; 2] = [Self::Board, Self::Keypad];

    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Keypad => "keypad",
        }
    }
}
