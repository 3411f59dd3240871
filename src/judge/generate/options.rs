//! The options that describe a problem, which are also the keys of a format file.

use super::settings::{PuzzleKind, Settings};
use super::values;
use crate::judge::format::Style;

pub(crate) struct ProblemOption {
    pub name: &'static str,
    pub value_name: &'static str,
    /// Its first line is a summary.
    pub help: &'static str,
    pub shown: Shown,
    pub set: fn(&mut Settings, &str) -> Result<(), String>,
}

/// Where the help lists an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shown {
    /// With the subcommands that make cases. The others do not have it.
    ForGenerating,
    Always,
    InLongHelp,
    /// The subcommand declares it.
    Elsewhere,
}

/// Options are set in this order, since a few undo an earlier value of one that follows them.
pub(crate) const OPTIONS: &[ProblemOption] = &[
    ProblemOption {
        name: "cases",
        value_name: "N",
        help: "How many inputs to make [default: 100]",
        shown: Shown::ForGenerating,
        set: |settings, text| put(&mut settings.cases, values::positive(text)),
    },
    ProblemOption {
        name: "seed",
        value_name: "S",
        help: "The same seed gives the same cases [default: 1]",
        shown: Shown::ForGenerating,
        set: |settings, text| put(&mut settings.seed, values::number(text)),
    },
    ProblemOption {
        name: "until",
        value_name: "CONDITION",
        help: "Make every case end with this true, as in 'max >= 2048'",
        shown: Shown::ForGenerating,
        set: |settings, text| put(&mut settings.until, Ok(text.to_owned())),
    },
    ProblemOption {
        name: "puzzle",
        value_name: "board|keypad",
        help: "Which puzzle the cases are for [default: board]",
        shown: Shown::Always,
        set: |settings, text| {
            put(&mut settings.puzzle, values::named(text, &PuzzleKind::ALL, PuzzleKind::name))
        },
    },
    ProblemOption {
        name: "input",
        value_name: "TEMPLATE",
        help: "The form of a case, as in '{rows} {cols}\\n{board}\\n{ops}'\n\
            Fields: {ops} {count} {rows} {cols} {board} {index}; for the keypad, {level} {from}",
        shown: Shown::Always,
        set: |settings, text| put(&mut settings.input, text.parse()),
    },
    ProblemOption {
        name: "answer",
        value_name: "TEMPLATE",
        help: "The form of its answer, as in '{board}\\n{score}'\n\
            More fields: {sum} {max} {score} {tiles} {moves} {best N} {changed} {total}",
        shown: Shown::Always,
        set: |settings, text| put(&mut settings.answer, text.parse()),
    },
    ProblemOption {
        name: "batch",
        value_name: "N|A..B",
        help: "Put this many cases in an input, after their number",
        shown: Shown::Always,
        set: |settings, text| put(&mut settings.batch, values::batch(text)),
    },
    ProblemOption {
        name: "length",
        value_name: "N|A..B",
        help: "The operations [default: 1000], or the level [default: 1..40]",
        shown: Shown::Always,
        set: |settings, text| put(&mut settings.length, values::range(text)),
    },
    ProblemOption {
        name: "setup",
        value_name: "CODE",
        help: "Statements that set another start board, layout or rule",
        shown: Shown::InLongHelp,
        set: |settings, text| {
            settings.size = None;
            put(&mut settings.setup, Ok(text.to_owned()))
        },
    },
    ProblemOption {
        name: "size",
        value_name: "RxC|A..B",
        help: "The size of the board, as in 4x4, 1..20 or 1x1..8\n\
            With A..B boards are square, unless the input has both {rows} and {cols}",
        shown: Shown::Always,
        set: |settings, text| put(&mut settings.size, values::size(text)),
    },
    ProblemOption {
        name: "reference",
        value_name: "COMMAND",
        help: "Take each answer from this solution of your own",
        shown: Shown::Always,
        set: |settings, text| put(&mut settings.reference, Ok(text.to_owned())),
    },
    ProblemOption {
        name: "tiles",
        value_name: "WORD,...",
        help: "The words that a cell may hold besides 0, from the simplest; needs --reference",
        shown: Shown::InLongHelp,
        set: |settings, text| {
            settings.max_tile = None;
            put(&mut settings.tiles, values::tiles(text))
        },
    },
    ProblemOption {
        name: "max-tile",
        value_name: "V",
        help: "The largest tile in an input [default: 1024]",
        shown: Shown::InLongHelp,
        set: |settings, text| put(&mut settings.max_tile, values::tile(text)),
    },
    ProblemOption {
        name: "empty-board",
        value_name: "true|false",
        help: "Whether a {board} may be empty [default: true, unless the answer has {best N}]",
        shown: Shown::InLongHelp,
        set: |settings, text| {
            let choice = text.parse().map_err(|_| "write `true` or `false`".to_owned());
            put(&mut settings.allows_empty, choice)
        },
    },
    ProblemOption {
        name: "style",
        value_name: "STYLE",
        help: "How to choose the operations [default: mixed]\n\
            random: any swipe, and a P onto any cell\n\
            game: legal play, and `random` once the game is over\n\
            swipes: no P\n\
            tricky: aimed at the known bugs\n\
            mixed: the others in turn",
        shown: Shown::InLongHelp,
        set: |settings, text| {
            put(&mut settings.style, values::named(text, &Style::ALL, Style::name))
        },
    },
    ProblemOption {
        name: "swipes",
        value_name: "LETTERS",
        help: "The only directions to swipe in, as in LU; with one, an input needs no {ops}",
        shown: Shown::InLongHelp,
        set: |settings, text| put(&mut settings.swipes, values::swipes(text)),
    },
    ProblemOption {
        name: "spell",
        value_name: "L,R,U,D",
        help: "How an input spells the four swipes",
        shown: Shown::InLongHelp,
        set: |settings, text| put(&mut settings.spellings, values::spellings(text)),
    },
    ProblemOption {
        name: "join",
        value_name: "TEXT",
        help: "What stands between operations; '' writes LURD [default: \\n]",
        shown: Shown::InLongHelp,
        set: |settings, text| put(&mut settings.join, values::text(text)),
    },
    ProblemOption {
        name: "mod",
        value_name: "M",
        help: "Give keypad answers modulo M",
        shown: Shown::InLongHelp,
        set: |settings, text| put(&mut settings.modulus, values::modulus(text)),
    },
    ProblemOption {
        name: "timeout",
        value_name: "SECONDS",
        help: "",
        shown: Shown::Elsewhere,
        set: |settings, text| put(&mut settings.timeout, values::seconds(text)),
    },
];

fn put<T>(slot: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
    *slot = Some(value?);
    Ok(())
}
