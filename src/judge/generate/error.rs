//! Why options make no plan, or a plan makes no case.

use std::ops::RangeInclusive;

use crate::judge::format::MAX_OPERATIONS;
use crate::judge::template::Field;
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::MAX_EXACT_LEVEL;

#[derive(Clone, Debug)]
pub(super) enum PlanError {
    /// An option or a field belongs to a puzzle other than the chosen one.
    OtherPuzzle {
        option: &'static str,
        name: String,
        puzzle: &'static str,
    },
    LengthOutOfRange(RangeInclusive<u64>),
    SetupChangesSize {
        setup: String,
        given: String,
    },
    SetupWithSizes,
    InputLacks(Field),
    ResultInInput(Field),
    BatchTooLong,
    OperationsRunTogether,
    TilesWithoutReference,
    NeedsStandardTiles(&'static str),
    FieldNeedsStandardTiles(Field),
    /// With the most cases that there can be.
    TooManyToSteer(u64),
    TooFew {
        condition: String,
        found: usize,
        wanted: usize,
    },
    AnswerWithoutResult,
    SwipesOnEmptyBoard,
    EverySwipeOverflows,
    UntilCount,
}

impl PlanError {
    /// The option that is most likely at fault.
    pub fn option(&self) -> &'static str {
        match self {
            Self::OtherPuzzle { option, .. } => option,
            Self::LengthOutOfRange(_) => "length",
            Self::SetupChangesSize { .. } | Self::SetupWithSizes => "setup",
            Self::InputLacks(_) | Self::ResultInInput(_) | Self::FieldNeedsStandardTiles(_) => {
                "input"
            }
            Self::AnswerWithoutResult => "answer",
            Self::BatchTooLong => "batch",
            Self::OperationsRunTogether => "join",
            Self::TilesWithoutReference | Self::NeedsStandardTiles(_) => "tiles",
            Self::SwipesOnEmptyBoard | Self::EverySwipeOverflows => "style",
            Self::UntilCount | Self::TooManyToSteer(_) | Self::TooFew { .. } => "until",
        }
    }
}

impl From<PlanError> for Diagnostic {
    fn from(error: PlanError) -> Self {
        let usage = |message: &str| Self::new(Code::Usage, message);
        match error {
            PlanError::OtherPuzzle { name, puzzle, .. } => {
                usage(&format!("`{name}` is for `--puzzle {puzzle}`"))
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
                    Field::Rows | Field::Columns => error.with_help("add it, or give one `--size`"),
                    _ => error,
                }
            }
            PlanError::ResultInInput(field) => {
                usage(&format!("`{field}` is part of the answer, and has no place in `--input`"))
            }
            PlanError::BatchTooLong => {
                let message = format!("an input can have at most {MAX_OPERATIONS} operations");
                Self::new(Code::Limit, message).with_help("lower `--batch` or `--length`")
            }
            PlanError::OperationsRunTogether => usage(
                "with nothing between them, these operations cannot be told apart",
            )
            .with_help("use `--join ' '`, or `--style swipes` and one character for each swipe"),
            PlanError::TilesWithoutReference => usage("`--tiles` needs `--reference`")
                .with_help("only a solution of your own knows how these tiles move and merge"),
            PlanError::NeedsStandardTiles(option) => {
                usage(&format!("`{option}` needs the standard tiles, which `--tiles` replaces"))
            }
            PlanError::FieldNeedsStandardTiles(field) => {
                usage(&format!("`{field}` needs the standard tiles, which `--tiles` replaces"))
            }
            PlanError::TooManyToSteer(most) => Self::new(
                Code::Limit,
                format!("`--until` makes at most {most} cases of this length"),
            )
            .with_help("lower `--cases`, and run it again with another `--seed`"),
            PlanError::TooFew { condition, found, wanted } => Self::new(
                Code::Unreachable,
                format!(
                    "found only {} with `{}`, but {wanted} are needed",
                    counted(found, "different case"),
                    shortened(&condition, 60)
                ),
            )
            .with_help("lower `--cases`, or allow more with `--length`, `--max-tile` or `--size`"),
            PlanError::AnswerWithoutResult => usage("`--answer` holds no result")
                .with_help("add a field such as `{board}`, `{sum}`, `{best 5}` or `{total}`"),
            PlanError::SwipesOnEmptyBoard => usage("swipes on an empty board would test nothing")
                .with_help("put `{board}` in `--input`, or give a start board with `--setup`"),
            PlanError::UntilCount => usage("`--until` needs a condition on the board")
                .with_help("no swipe or `P` changes a count of key sequences"),
            PlanError::EverySwipeOverflows => Self::new(
                Code::TileOverflow,
                "every swipe of a case would make a tile larger than 2^63",
            )
            .with_help("start from smaller tiles"),
        }
    }
}
