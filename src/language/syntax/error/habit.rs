//! The causes that `repair` finds behind a syntax error: habits from other languages and from prose.

use super::wording::{Wording, wording};
use crate::language::diagnostic::{Diagnostic, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Habit {
    // A word or a sign.
    Misspelt,
    OtherName,
    Extra,
    Separator,
    RunTogether,
    Notation,
    ThousandsComma,
    SpacedSize,
    Quoted,
    OtherQuotes,
    UnquotedName,
    ListedKeys,
    Comparison,
    MixedArrows,
    NotASwipe,
    Placeholder,
    // The parts of a statement.
    /// With the part, as in "the comparison".
    LeftOut(&'static str),
    /// With the keyword that the statement lacks at its start.
    NoKeyword(&'static str),
    Order,
    Indexing,
    ChainedComparison,
    SwipeAsQuery,
    SettingInCount,
    NoSeparator,
    WrappedLine,
    // What was copied along.
    Comment,
    Remark,
    ListMarker,
    Fence,
    Braces,
    ColourCode,
    Substitute,
    // In place of a statement.
    Rows,
    Assignment,
    CountLine,
    Prose,
    ReplCommand,
    ShellCommand,
    // What the language does not have.
    Repeat,
    Loop,
    Branch,
    Function,
    Undo,
    Variable,
    Text,
}

impl Habit {
    pub fn at(self, span: &Span) -> Diagnostic {
        self.wording(&span.quoted()).at(span)
    }

    #[expect(clippy::too_many_lines, reason = "it is a table")]
    fn wording(self, found: &str) -> Wording {
        const WRITE_OUT: &str =
            "write each operation as often as it should run; `LLL` is three swipes";
        const BOARDS: &str =
            "write `init` before a board to start from it, or `expect board =` to check it";
        match self {
            Self::Misspelt => wording!(UnknownWord, "unknown word {found}", "misspelt"),
            Self::OtherName => {
                wording!(UnknownWord, "{found} is not a keyword", "it has another name here")
            }
            Self::Extra => {
                wording!(Unexpected, "this statement is written without {found}", "not part of it")
            }
            Self::Separator => {
                wording!(Unexpected, "{found} does not separate statements", "not a separator")
            }
            Self::RunTogether => {
                wording!(UnknownWord, "a space is missing in {found}", "two words run together")
            }
            Self::Notation => wording!(
                BadNumber,
                "{found} is not a number as a script writes it",
                "another notation"
            ),
            Self::ThousandsComma => wording!(
                ThousandsComma,
                "only `_` may group the digits of a number",
                "this is several numbers"
            ),
            Self::SpacedSize => {
                wording!(BadGrid, "a size is written in one piece, with an `x`", "not a size")
            }
            Self::Quoted => wording!(
                Unexpected,
                "{found} takes no quotes",
                "only a test's name and keys are quoted"
            ),
            Self::OtherQuotes => {
                wording!(BadString, "a string needs plain double quotes", "other quotes")
            }
            Self::UnquotedName => {
                wording!(Missing, "the name of a test needs quotes", "not in quotes")
            }
            Self::ListedKeys => {
                wording!(Unexpected, "`from` takes its keys in one word", "a second word")
            }
            Self::Comparison => wording!(
                Unexpected,
                "{found} is not a comparison",
                "expected `=`, `!=`, `<`, `<=`, `>` or `>=`"
            ),
            Self::MixedArrows => wording!(
                OddCharacter,
                "this line mixes arrows and letters",
                "a swipe, or only a separator"
            ),
            Self::NotASwipe => wording!(
                NotASwipe,
                "{found} is not a swipe",
                "not L, R, U or D",
                "swipes are `L`, `R`, `U` and `D`; digits and WASD differ from site to site"
            ),
            Self::Placeholder => wording!(
                UnknownWord,
                "{found} is only a placeholder",
                "a value belongs here",
                "write a value of your own in its place; a script has no variables"
            ),
            Self::LeftOut(part) => {
                wording!(Missing, "{part} is missing before {found}", "it belongs before this")
            }
            Self::NoKeyword(keyword) => wording!(
                UnknownWord,
                "{found} does not start a statement",
                "it can follow `{keyword}`"
            ),
            Self::Order => wording!(
                Unexpected,
                "the parts of this statement are in another order",
                "this belongs later"
            ),
            Self::Indexing => wording!(
                Unexpected,
                "a script has no arrays",
                "an index",
                "a cell is named by its row and its column, both counted from 1"
            ),
            Self::ChainedComparison => {
                wording!(Unexpected, "an `expect` makes one comparison", "a second one")
            }
            Self::SwipeAsQuery => wording!(
                Unexpected,
                "expected a query, but found the swipe {found}",
                "a swipe is a statement of its own"
            ),
            Self::SettingInCount => wording!(
                Unexpected,
                "a count takes no rule or layout",
                "this is set by a statement of its own"
            ),
            Self::NoSeparator => wording!(
                Unexpected,
                "two statements need a `;` or a line end between them",
                "the second starts here"
            ),
            Self::WrappedLine => wording!(
                Missing,
                "a statement is broken over two lines",
                "this belongs to the line above"
            ),
            Self::Comment => {
                wording!(CommentStyle, "comments start with `#`", "not a comment here")
            }
            Self::Remark => {
                wording!(Unexpected, "this text follows a complete statement", "not part of it")
            }
            Self::ListMarker => {
                wording!(StrayLine, "{found} was copied along with the statement", "not part of it")
            }
            Self::Fence => wording!(
                StrayLine,
                "the fence around a block of code was copied with the script",
                "not a statement"
            ),
            Self::Braces => wording!(
                Unexpected,
                "a test takes no braces",
                "not part of the statement",
                "a case runs to the next `test`, or to the end of the file"
            ),
            Self::ColourCode => wording!(
                OddCharacter,
                "this is a terminal's colour code",
                "it was saved with the text"
            ),
            Self::Substitute => wording!(
                OddCharacter,
                "{found} stands for a plain character",
                "an HTML entity or an emoji"
            ),
            Self::Rows => wording!(
                StrayLine,
                "this line looks like a row of a board",
                "not a statement",
                "{BOARDS}"
            ),
            Self::Assignment => wording!(
                UnknownWord,
                "a board cannot be assigned or named",
                "not a statement",
                "{BOARDS}"
            ),
            Self::CountLine => wording!(
                StrayLine,
                "this line looks like a count",
                "not a statement",
                "a script needs no count of its operations; check a result as in `expect sum = 88`"
            ),
            Self::Prose => {
                wording!(StrayLine, "this line is not a statement", "neither code nor a comment")
            }
            Self::ReplCommand => wording!(
                StrayLine,
                "a command with `:` works only in the REPL",
                "not a statement",
                "remove it, or type it at the prompt of `ops repl`"
            ),
            Self::ShellCommand => wording!(
                StrayLine,
                "this line looks like a shell command",
                "not a statement",
                "remove it from the script, and type it in your shell"
            ),
            Self::Repeat => wording!(
                NotASwipe,
                "the language has no repeat counts",
                "a swipe with a count",
                "{WRITE_OUT}"
            ),
            Self::Loop => {
                wording!(UnknownWord, "the language has no loops", "not a statement", "{WRITE_OUT}")
            }
            Self::Branch => wording!(
                UnknownWord,
                "the language has no conditions",
                "not a statement",
                "every statement runs once, from top to bottom; `expect` checks a value"
            ),
            Self::Function => wording!(
                UnknownWord,
                "the language has no functions or imports",
                "not a statement",
                "write the statements themselves; `test \"name\"` starts a case"
            ),
            Self::Undo => wording!(
                UnknownWord,
                "a script cannot undo",
                "not a statement",
                "remove this line and the operation before it; the REPL can go back"
            ),
            Self::Variable => wording!(
                UnknownWord,
                "the language has no variables",
                "not a statement",
                "write the value itself wherever it is needed"
            ),
            Self::Text => wording!(
                Unexpected,
                "`print` cannot print text",
                "not a query",
                "print a query such as `board`, `sum` or `max`; `test \"name\"` names a case"
            ),
        }
    }
}
