//! Errors in the words of a statement and their order.

use super::report;
use crate::language::diagnostic::wording::{one_of, quoted, suggestion};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{keywords, lower};

const NOT_A_STATEMENT: &str = "not a statement";
const NO_SUCH_START: &str = "no statement starts with this";

#[derive(Clone, Copy)]
pub(crate) enum SyntaxError<'a> {
    /// At what stands in its place, or at an empty span if the statement ends.
    Missing(&'a str),
    NoKeys,
    /// One of the `known` words, each of them a `kind`, was due.
    UnknownWord {
        kind: &'a str,
        known: &'a [&'a str],
    },
    /// At the word that should follow this keyword of `keypad`.
    KeywordLeftOut(&'a str),
    AfterStatement(Extra),
    /// After a complete command of the REPL.
    AfterCommand,
    AfterCondition,
    CommandAfterOperation,
    MixedArrows,
    OrderedBoards,
    BlankInequality,
    // Text that starts no statement.
    UnknownStart,
    UnexpectedStart,
    Misplaced(Advice<'a>),
    NotASwipe(SwipeAdvice),
    CountLine,
    RowLine,
    TitleLine,
}

/// What follows a complete statement.
#[derive(Clone, Copy)]
pub(crate) enum Extra {
    ModInList,
    /// A second `from` or `mod`.
    Option,
    Key,
    Statement,
    FourthNumber,
    Other,
}

/// What a word is, if it is known but starts no statement.
#[derive(Clone, Copy)]
pub(crate) enum Advice<'a> {
    /// A `P` that touches its row.
    SpaceAfterP,
    /// Another language's word for this keyword.
    OtherName(&'a str),
    ControlFlow,
    Query,
    KeypadWord,
}

#[derive(Clone, Copy)]
pub(crate) enum SwipeAdvice {
    SpaceAroundP,
    /// A line of one digit.
    CodeOrCount,
    Repeat,
    /// Digits or WASD.
    Code,
    Letters,
}

impl SyntaxError<'_> {
    pub fn at(self, span: &Span) -> Diagnostic {
        let found = span.quoted();
        let error =
            |code, message: &str, label: &str, help: &str| report(code, message, span, label, help);
        let unexpected =
            |message: &str, label, help: &str| error(Code::Unexpected, message, label, help);
        let unknown = |label: &str, help: &str| {
            error(Code::UnknownWord, &format!("unknown word {found}"), label, help)
        };
        let stray = |what, help| {
            error(Code::StrayLine, &format!("this line looks like {what}"), NOT_A_STATEMENT, help)
        };
        match self {
            Self::Missing(what) if span.range.is_empty() => {
                error(Code::Missing, &format!("{what} is missing"), "expected here", "")
            }
            Self::Missing(what) => error(
                Code::Missing,
                &format!("{what} is missing"),
                &format!("expected {what}, not {found}"),
                "",
            ),
            Self::NoKeys => error(Code::Missing, "the list of keys is empty", "no key", ""),
            Self::UnknownWord { kind, known } => {
                unknown(&format!("not a {kind}"), &suggestion(span.as_str(), known))
            }
            Self::KeywordLeftOut(keyword) => {
                let help =
                    format!("write {}", quoted(&format!("keypad {keyword} {}", span.as_str())));
                error(
                    Code::UnknownWord,
                    &format!("`{keyword}` is missing before {found}"),
                    "not a number",
                    &help,
                )
            }
            Self::AfterStatement(extra) => unexpected(
                &format!("unexpected {found}"),
                "the statement is complete before this",
                extra.help(),
            ),
            Self::AfterCommand => unexpected(
                &format!("unexpected {found}"),
                "the command is complete before this",
                "",
            ),
            Self::AfterCondition => unexpected(
                &format!("unexpected {found}"),
                "the condition is complete before this",
                "give one condition",
            ),
            Self::CommandAfterOperation => {
                let message = "only a swipe or a `P` may follow an operation directly";
                unexpected(message, "another statement", "put a `;` or a line end before it")
            }
            Self::MixedArrows => {
                let help = "write all the swipes of a line as letters, or all as arrows";
                error(
                    Code::OddCharacter,
                    "this line mixes arrows and letters",
                    "a swipe, or only a separator",
                    help,
                )
            }
            Self::OrderedBoards => unexpected(
                "one board cannot be less or greater than another",
                "only for numbers",
                "compare boards with `=` or `!=`",
            ),
            Self::BlankInequality => {
                let help = "write the value, or `= ?` for `ops test --update` to fill in";
                unexpected("only `=` can be followed by `?`", "many values would fit here", help)
            }
            Self::UnknownStart => unknown(NO_SUCH_START, &statement_starts()),
            Self::UnexpectedStart => {
                unexpected(&format!("unexpected {found}"), NO_SUCH_START, &statement_starts())
            }
            Self::Misplaced(advice) => error(
                Code::UnknownWord,
                &format!("{found} is not a statement"),
                NO_SUCH_START,
                &advice.help(span.as_str()),
            ),
            Self::NotASwipe(advice) => error(
                Code::NotASwipe,
                &format!("{found} is not a swipe"),
                "not L, R, U or D",
                &advice.help(),
            ),
            Self::CountLine => stray(
                "a count",
                "a script needs no count of its operations; to check a result, write it as in `expect sum = 88`",
            ),
            Self::RowLine => stray(
                "a row of a board",
                "put `init` before the rows to start from them, or `expect board =` to check them",
            ),
            Self::TitleLine => {
                stray("a title", "make it a comment with `#`, or start a case with `test \"name\"`")
            }
        }
    }
}

impl Extra {
    fn help(self) -> &'static str {
        match self {
            Self::ModInList => "a list takes no `mod`",
            Self::Option => "a count takes `from` and `mod` once each",
            Self::Key => "name the starting keys in one word after `from`, as in `from AB`",
            Self::Statement => "put a `;` or a line end between the two statements",
            Self::FourthNumber => "`P` takes three numbers: `P ROW COLUMN VALUE`",
            Self::Other => "remove it, or start a comment with `#`",
        }
    }
}

impl Advice<'_> {
    fn help(self, word: &str) -> String {
        match self {
            Self::SpaceAfterP => {
                "write `P ROW COLUMN VALUE` with spaces, as in `P 1 2 8`".to_owned()
            }
            Self::OtherName(keyword) => usage(keyword),
            Self::ControlFlow => "a script only runs forward, each statement once".to_owned(),
            Self::Query => format!("a query must follow `print` or `expect`, as in `print {word}`"),
            Self::KeypadWord => usage(word),
        }
    }
}

impl SwipeAdvice {
    fn help(self) -> String {
        const SWIPES: &str = "swipes are `L`, `R`, `U` and `D`";
        const NO_CODES: &str = "digits and WASD mean different things on every site";
        match self {
            Self::SpaceAroundP => "put a space on each side of `P`".to_owned(),
            Self::CodeOrCount => {
                format!("{SWIPES} ({NO_CODES}); if this line is a count, delete it")
            }
            Self::Repeat => format!("{SWIPES}; there is no repeat count, so three are `LLL`"),
            Self::Code => format!("{SWIPES} ({NO_CODES})"),
            Self::Letters => SWIPES.to_owned(),
        }
    }
}

/// How the statements that have this keyword are written.
pub(super) fn usage(keyword: &str) -> String {
    if lower::is_swipes(keyword) {
        return "a swipe is its direction alone, as in `L` or `left`".to_owned();
    }
    let forms = keywords::STATEMENTS.iter();
    let forms = forms.filter(|form| form.keywords().any(|word| word.eq_ignore_ascii_case(keyword)));
    format!("write {}", one_of(forms))
}

pub(super) fn statement_starts() -> String {
    let commands = keywords::statements().into_iter().filter(|word| !lower::is_swipes(word));
    format!("a statement starts with a swipe, `P`, {}", one_of(commands))
}
