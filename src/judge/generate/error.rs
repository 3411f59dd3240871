//! Why options make no plan, or a plan makes no case.

use std::ops::RangeInclusive;

use super::PuzzleKind;
use crate::judge::template::Field;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::MAX_EXACT_LEVEL;

#[derive(Clone, Debug)]
pub(super) enum PlanError {
    /// An option or a field belongs to a puzzle other than the chosen one.
    OtherPuzzle {
        name: String,
        puzzle: PuzzleKind,
    },
    LengthOutOfRange(RangeInclusive<u64>),
    SetupChangesSize {
        setup: String,
        given: String,
    },
    SetupWithSizes,
    InputLacks(Field),
    TotalInInput,
    AnswerWithoutResult,
    SwipesOnEmptyBoard,
    EverySwipeOverflows,
}

impl From<PlanError> for Diagnostic {
    fn from(error: PlanError) -> Self {
        let usage = |message: &str| Self::new(Code::Usage, message);
        match error {
            PlanError::OtherPuzzle { name, puzzle } => {
                usage(&format!("`{name}` is for `--puzzle {}`", puzzle.name()))
            }
            PlanError::LengthOutOfRange(allowed) => {
                let (least, most) = allowed.into_inner();
                let error = Self::new(
                    Code::Limit,
                    format!("`--length` must be from {least} to {most} here"),
                );
                if most == MAX_EXACT_LEVEL {
                    error.with_help("with `--mod`, levels go up to 2^63")
                } else {
                    error
                }
            }
            PlanError::SetupChangesSize { setup, given } => {
                usage(&format!("`--setup` makes the board {setup}, but `--size` is {given}"))
            }
            PlanError::SetupWithSizes => {
                usage("`--setup` makes one board, but `--size` asks for several sizes")
            }
            PlanError::InputLacks(field) => {
                let error = usage(&format!(
                    "`--input` lacks `{field}`, so no solution could find the answer"
                ));
                match field {
                    Field::Operations => error.with_help(
                        "it can be left out only with one direction in `--swipes`, and `--style swipes`",
                    ),
                    Field::Count => error.with_help("add it, or give one `--length`"),
                    Field::Rows => error.with_help("add it, or give one `--size`"),
                    _ => error,
                }
            }
            PlanError::TotalInInput => {
                usage("`{total}` is the answer, and has no place in `--input`")
            }
            PlanError::AnswerWithoutResult => usage("`--answer` holds no result")
                .with_help("add a field such as `{board}`, `{sum}`, `{best 5}` or `{total}`"),
            PlanError::SwipesOnEmptyBoard => usage("swipes on an empty board would test nothing")
                .with_help("put `{board}` in `--input`, or give a start board with `--setup`"),
            PlanError::EverySwipeOverflows => Self::new(
                Code::TileOverflow,
                "every swipe of a case would make a tile larger than 2^63",
            )
            .with_help("start from smaller tiles"),
        }
    }
}
