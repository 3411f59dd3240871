//! The causes that `repair` finds behind a syntax error: habits from other languages and from prose.

use super::table::errors;
use crate::language::diagnostic::{Code, Diagnostic, Span};

const WRITE_OUT: &str = "write each operation as often as it should run; `LLL` is three swipes";
const BOARDS: &str =
    "write `init` before a board to start from it, or `expect board =` to check it";

errors! {
    Habit, |span, found| {
        // A word or a sign.
        Misspelt => UnknownWord: "unknown word {found}",
            label "misspelt";
        OtherName => UnknownWord: "{found} is not a keyword",
            label "it has another name here";
        Extra => Unexpected: "this statement is written without {found}",
            label "not part of it";
        Separator => Unexpected: "{found} does not separate statements",
            label "not a separator";
        RunTogether => UnknownWord: "a space is missing in {found}",
            label "two words run together";
        Notation => BadNumber: "{found} is not a number as a script writes it",
            label "another notation";
        ThousandsComma => ThousandsComma: "only `_` may group the digits of a number",
            label "this is several numbers";
        SpacedSize => BadGrid: "a size is written in one piece, with an `x`",
            label "not a size";
        Quoted => Unexpected: "{found} takes no quotes",
            label "only a test's name and keys are quoted";
        OtherQuotes => BadString: "a string needs plain double quotes",
            label "other quotes";
        UnquotedName => Missing: "the name of a test needs quotes",
            label "not in quotes";
        ListedKeys => Unexpected: "`from` takes its keys in one word",
            label "a second word";
        Comparison => Unexpected: "{found} is not a comparison",
            label "expected `=`, `!=`, `<`, `<=`, `>` or `>=`";
        MixedArrows => OddCharacter: "this line mixes arrows and letters",
            label "a swipe, or only a separator";
        NotASwipe => NotASwipe: "{found} is not a swipe",
            label "not L, R, U or D",
            help "swipes are `L`, `R`, `U` and `D`; digits and WASD differ from site to site";
        Placeholder => UnknownWord: "{found} is only a placeholder",
            label "a value belongs here",
            help "write a value of your own in its place; a script has no variables";

        // The parts of a statement.
        /// With the part, as in "the comparison".
        LeftOut(part: &'static str) => Missing: "{part} is missing before {found}",
            label "it belongs before this";
        Order => Unexpected: "the parts of this statement are in another order",
            label "this belongs later";
        Indexing => Unexpected: "a script has no arrays",
            label "an index",
            help "a cell is named by its row and its column, both counted from 1";
        ChainedComparison => Unexpected: "an `expect` makes one comparison",
            label "a second one";
        SwipeAsQuery => Unexpected: "expected a query, but found the swipe {found}",
            label "a swipe is a statement of its own";
        SettingInCount => Unexpected: "a count takes no rule or layout",
            label "this is set by a statement of its own";
        NoSeparator => Unexpected: "two statements need a `;` or a line end between them",
            label "the second starts here";

        // What was copied along.
        Comment => CommentStyle: "comments start with `#`",
            label "not a comment here";
        Remark => Unexpected: "this text follows a complete statement",
            label "not part of it";
        ListMarker => StrayLine: "{found} was copied along with the statement",
            label "not part of it";
        Fence => StrayLine: "the fence around a block of code was copied with the script",
            label "not a statement";
        Braces => Unexpected: "a test takes no braces",
            label "not part of the statement",
            help "a case runs to the next `test`, or to the end of the file";
        ColourCode => OddCharacter: "this is a terminal's colour code",
            label "it was saved with the text";
        Substitute => OddCharacter: "{found} stands for a plain character",
            label "an HTML entity or an emoji";

        // In place of a statement.
        Rows => StrayLine: "this line looks like a row of a board",
            label "not a statement",
            help "{BOARDS}";
        Assignment => UnknownWord: "a board cannot be assigned or named",
            label "not a statement",
            help "{BOARDS}";
        CountLine => StrayLine: "this line looks like a count",
            label "not a statement",
            help "a script needs no count of its operations; check a result as in `expect sum = 88`";
        Prose => StrayLine: "this line is not a statement",
            label "neither code nor a comment";
        ReplCommand => StrayLine: "a command with `:` works only in the REPL",
            label "not a statement",
            help "remove it, or type it at the prompt of `ops repl`";

        // What the language does not have.
        Repeat => NotASwipe: "the language has no repeat counts",
            label "a swipe with a count",
            help "{WRITE_OUT}";
        Loop => UnknownWord: "the language has no loops",
            label "not a statement",
            help "{WRITE_OUT}";
        /// With the feature, as in "variables".
        Lacks(feature: &'static str) => UnknownWord: "the language has no {feature}",
            label "not a statement",
            help "write out the statements and their values; each runs once, from top to bottom";
    }
}
