//! The causes that `repair` finds behind a syntax error: habits from other languages and from prose.

use super::report;
use super::statement::{statement_starts, usage};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::lower::{self, EXPECT_USAGE};

/// A `&str` is the keyword that was meant, or that of the statement concerned.
#[derive(Clone, Copy)]
pub(crate) enum Habit {
    // In a statement.
    Misspelt(&'static str),
    OtherName(&'static str),
    /// A sign or a word that adds nothing.
    Extra(&'static str),
    Trailing,
    Separator,
    Label,
    Notation,
    SpacedSize,
    Quoted,
    OtherQuotes,
    UnquotedName,
    ListedKeys,
    Semicolons,
    ValueFirst,
    Assignment,
    Indexing,
    IndexedQuery,
    SeveralQueries,
    Comparison,
    ValueBeforeQuery,
    NoQuery,
    NoExpect,
    MixedArrows,
    EmojiArrow,
    HtmlEntity,
    ColourCode,
    WrappedLine,
    CellName,
    ListAfterLength,
    OptionBeforeLength,
    Placeholder(&'static str),
    // Around a statement.
    Comment,
    Remark,
    Numbering,
    Bullet,
    Prompt,
    Timestamp,
    Wrapped,
    Fence,
    Markup,
    Braces,
    // In place of a statement.
    Rows,
    SizeLine,
    CountLine,
    Header,
    Caption,
    Title,
    Prose,
    End,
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
    /// The report has the `code` of the parser's error, on which programs match.
    pub fn at(self, span: &Span, code: Code) -> Diagnostic {
        let found = span.quoted().replace('\t', " ");
        let (message, label, help) = self.composed_wording(&found).unwrap_or_else(|| {
            let [message, label, help] =
                self.fixed_wording().map(|text| text.replace("{}", &found));
            (message, label, help)
        });
        report(code, &message, span, &label, &help)
    }

    /// Whether it blames one word or sign, which an odd character in it explains better.
    pub fn is_about_a_word(self) -> bool {
        matches!(
            self,
            Self::Misspelt(_)
                | Self::Extra(_)
                | Self::OtherQuotes
                | Self::UnquotedName
                | Self::SpacedSize
                | Self::Wrapped
                | Self::Prose
        )
    }

    /// The title of the fix that removes it.
    pub fn removal(self) -> &'static str {
        match self {
            Self::Numbering => "remove the numbering",
            Self::Bullet => "remove the bullets",
            Self::Prompt => "remove the prompts",
            Self::Timestamp => "remove the timestamps and names",
            Self::Fence => "remove the fence lines",
            Self::Braces => "remove the braces",
            _ => "remove the marks around each statement",
        }
    }

    fn composed_wording(self, found: &str) -> Option<(String, String, String)> {
        Some(match self {
            Self::Misspelt(keyword) => (
                format!("unknown word {found}"),
                "misspelt".to_owned(),
                format!("did you mean `{keyword}`?"),
            ),
            Self::OtherName("init") => {
                let help = "`init` starts on the puzzle board, `init empty` on an empty one, and `init GRID` on your own";
                (
                    format!("{found} is not a keyword"),
                    "this is called `init` here".to_owned(),
                    help.to_owned(),
                )
            }
            Self::OtherName(keyword) => (
                format!("{found} is not a keyword"),
                format!("this is called `{keyword}` here"),
                format!("write `{keyword}` in its place"),
            ),
            Self::Extra(keyword) => {
                let subject = if lower::is_swipes(keyword) {
                    "a swipe".to_owned()
                } else {
                    format!("`{keyword}`")
                };
                let message = match found {
                    "`(`" | "`)`" => format!("{subject} takes no parentheses here"),
                    _ => format!("{subject} is written without {found}"),
                };
                (message, "not part of the statement".to_owned(), usage(keyword))
            }
            Self::Placeholder(keyword) => {
                let example = match keyword {
                    "P" => "P 1 2 8",
                    "init" => "init 3x5",
                    "print" => "print sum",
                    "expect" => "expect sum = 88",
                    _ if found.eq_ignore_ascii_case("`N`") => "keypad 10",
                    _ => "keypad 10 from A mod 1e9+7",
                };
                let help = format!(
                    "write a value of your own in its place, as in `{example}`; a script has no variables"
                );
                (format!("{found} is only a placeholder"), "a value belongs here".to_owned(), help)
            }
            Self::Prose => (
                "this line is not a statement".to_owned(),
                "neither code nor a comment".to_owned(),
                statement_starts(),
            ),
            _ => return None,
        })
    }

    /// The message, the label and the help, in which `{}` stands for the text at fault.
    #[rustfmt::skip]
    fn fixed_wording(self) -> [&'static str; 3] {
        const NONE: &str = "not a statement";
        const NO_PART: &str = "not part of the statement";
        const WRITE_OUT: &str = "write each operation out as often as it should run; `LLL` is three swipes";
        const PUT: &str = "write `P ROW COLUMN VALUE`, with rows and columns counted from 1";
        match self {
            Self::Misspelt(_) | Self::OtherName(_) | Self::Extra(_) | Self::Placeholder(_) | Self::Prose | Self::Trailing => ["unexpected {}", "the statement is complete before this", ""],
            Self::Separator => ["{} does not separate statements", "not a separator", "put spaces between operations, and a `;` or a line end between other statements"],
            Self::Label => ["operations take no label", NO_PART, ""],
            Self::Notation => ["{} is not a number as a script writes it", "another notation", "a number has no spaces or `.` in it, and a power is written with `^`"],
            Self::SpacedSize => ["a size is written in one piece", "not a size", "write it as in `init 3x5`"],
            Self::Quoted => ["{} takes no quotes", "a string", "only a test's name and a keypad's keys are quoted"],
            Self::OtherQuotes => ["a string needs double quotes", "other quotes", ""],
            Self::UnquotedName => ["the name of a test needs quotes", "not in quotes", ""],
            Self::ListedKeys => ["`from` takes its keys in one word", "a second word", "name the keys in one word or string, as in `from AB`"],
            Self::Semicolons => ["a `;` ends the statement before its numbers", "the statement ends here", "separate the numbers with spaces or commas"],
            Self::ValueFirst => ["the value comes last in a `P`", "this looks like the value", PUT],
            Self::Assignment => ["a board is set with `init`", "a script has no variables", "write `init` before a board to start from it, or `expect board =` to check it"],
            Self::Indexing => ["a cell is set with `P`", "a script has no arrays", PUT],
            Self::IndexedQuery => ["a cell is read with `cell`", "a script has no arrays", "write `cell ROW COLUMN`, with rows and columns counted from 1"],
            Self::SeveralQueries => ["a statement takes one query", "a second query follows", "write one statement for each query"],
            Self::Comparison => ["{} is not a comparison", "write a sign here", "the comparisons are `=`, `!=`, `<`, `<=`, `>` and `>=`"],
            Self::ValueBeforeQuery => ["the query comes before the value", "this is the value", EXPECT_USAGE],
            Self::NoQuery => ["`expect` does not say what to check", "a query belongs before this", "write `expect QUERY = VALUE`, with a query such as `board`, `sum`, `max` or `score`"],
            Self::NoExpect => ["a check starts with `expect`", NONE, "a query has a value to print or to check, and cannot be assigned"],
            Self::MixedArrows => ["this line mixes arrows and letters", "a swipe, or only a separator", "write all the swipes of a line as letters, or all as arrows"],
            Self::EmojiArrow => ["an emoji is not a swipe", "a picture of an arrow", "write the letters `L`, `R`, `U` and `D`, or the plain arrows `←`, `→`, `↑` and `↓`"],
            Self::HtmlEntity => ["{} is an HTML entity", "copied from the source of a web page", "write the character that it stands for"],
            Self::ColourCode => ["this is a terminal's colour code", "it was saved with the text", "remove the codes, or save the text again with its colours turned off"],
            Self::WrappedLine => ["a statement is broken over two lines", "this belongs to the line above", "only a grid may go on to another line"],
            Self::CellName => ["a cell is named by two numbers", "a spreadsheet's name for a cell", "write the row and then the column, both counted from 1"],
            Self::ListAfterLength => ["`list` comes before the number of keys", "out of place", "write `keypad list N [from KEYS]`"],
            Self::OptionBeforeLength => ["the number of keys comes first", "this belongs after it", "write `keypad N [from KEYS] [mod M]`"],
            Self::Comment => ["comments start with `#`", "not a comment here", ""],
            Self::Remark => ["this text follows a complete statement", NO_PART, "a comment starts with `#`; put a `;` or a line end before another statement"],
            Self::Numbering => ["statements are not numbered", NO_PART, ""],
            Self::Bullet => ["statements take no bullet", NO_PART, ""],
            Self::Prompt => ["a prompt was copied with the statement", NO_PART, ""],
            Self::Timestamp => ["this line starts as in a chat or a log", NO_PART, ""],
            Self::Wrapped => ["this statement is wrapped in quotes or markup", "not a statement as it stands", ""],
            Self::Markup => ["the markup around a block of code was copied with the script", NONE, ""],
            Self::Fence => ["a Markdown fence was copied with the script", NONE, ""],
            Self::Braces => ["a test takes no braces", NO_PART, "a case runs to the next `test`, or to the end of the file"],
            Self::Rows => ["this line looks like a row of a board", NONE, "put `init` before the rows to start from them, or `expect board =` to check them"],
            Self::SizeLine => ["this line looks like the size of the board below", NONE, "a board starts with `init`, and its rows show its size"],
            Self::CountLine => ["this line looks like a count", NONE, "a script needs no count of its operations"],
            Self::Header => ["this line looks like a header row", NONE, ""],
            Self::Caption => ["this line stands between `init` and its rows", "neither a row nor a statement", ""],
            Self::Title => ["this line looks like a title or a remark", NONE, ""],
            Self::End => ["a script needs no {}", NONE, "a script runs to the end of its file, and a case to the next `test`"],
            Self::ReplCommand => ["a command with `:` works only in the REPL", NONE, "remove it, or type it at the prompt of `ops repl`"],
            Self::ShellCommand => ["this line looks like a shell command", NONE, "remove it from the script, and type it in your shell"],
            Self::Repeat => ["the language has no repeat counts", "a swipe with a count", WRITE_OUT],
            Self::Loop => ["the language has no loops", NONE, WRITE_OUT],
            Self::Branch => ["the language has no conditions", NONE, "every statement runs once, from top to bottom; `expect` checks a value"],
            Self::Function => ["the language has no functions or imports", NONE, "write the statements themselves; `test \"name\"` starts a case"],
            Self::Undo => ["a script cannot undo", NONE, "remove this line and the operation before it; the REPL can go back"],
            Self::Variable => ["the language has no variables", "not a value or a statement", "write the value itself wherever it is needed"],
            Self::Text => ["`print` cannot print text", "not a query", "print a query such as `board`, `sum` or `max`; `test \"name\"` names a case"],
        }
    }
}
