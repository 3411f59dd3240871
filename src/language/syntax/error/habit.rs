//! The causes that `repair` finds behind a syntax error: habits from other languages and from prose.

use super::table::errors;
use crate::language::diagnostic::{Code, Diagnostic, Span};

const BOARDS: &str =
    "write `init` before a board to start from it, or `expect board =` to check it";
const WRITE_OUT: &str = "write each operation as often as it should run";

errors! {
    Habit, |span, found| {
        // A word or a sign. A `&str` is what the language has in its place.
        Misspelt(meant: &'static str) => UnknownWord: "unknown word {found}",
            label "did you mean `{meant}`?";
        OtherName(meant: &'static str) => UnknownWord: "{found} is not a keyword",
            label "write `{meant}`";
        SwipeVerb => UnknownWord: "{found} is not a keyword",
            label "write `L`, `R`, `U` or `D`";
        Comparison(meant: &'static str) => Unexpected: "{found} is not a comparison",
            label "write `{meant}`";
        ExtraWord => Unexpected: "remove {found}",
            label "the statement says the same without this word";
        /// A word that no table knows, and that may or may not matter.
        StrayWord => Unexpected: "{found} has no place in this statement",
            label "remove it";
        ExtraSign => Unexpected: "remove {found}",
            label "the statement says the same without this sign";
        Parentheses => Unexpected: "remove the parentheses",
            label "spaces are enough between the parts of a statement";
        Separator => Unexpected: "{found} does not separate statements",
            label "write a `;`, or only a space between swipes";
        RunTogether => UnknownWord: "a space is missing in {found}",
            label "these are two words";
        Notation => BadNumber: "{found} is not a number as a script writes it",
            label "write digits, or a form such as `10^9+7`";
        ThousandsComma => ThousandsComma: "only `_` may group the digits of a number",
            label "this would be several numbers";
        SpacedSize => BadGrid: "a size is written in one piece, with an `x`",
            label "write it as in `3x5`";
        Quoted => Unexpected: "remove the quotes from {found}",
            label "only a test's name and keys are quoted";
        OtherQuotes => BadString: "a string needs plain double quotes",
            label "write `\"` at both ends";
        UnquotedName => Missing: "the name of a test needs quotes",
            label "write `\"` at both ends";
        ListedKeys => Unexpected: "`from` takes its keys in one word",
            label "join this key to those before it";
        MixedArrows => OddCharacter: "this line mixes arrows and letters",
            label "a swipe, or only a separator";
        NotASwipe => NotASwipe: "{found} is not a swipe",
            label "write `L`, `R`, `U` or `D`",
            help "the letters stand for left, right, up and down; digits and WASD differ from site to site";
        Placeholder => UnknownWord: "{found} is only a placeholder",
            label "write a value of your own here";

        // The parts of a statement.
        /// With the part, as in "the comparison".
        LeftOut(part: &'static str) => Missing: "{part} is missing",
            label "write it before this";
        NoPrint => Missing: "`print` is missing before {found}",
            label "a query alone is no statement";
        NoExpect => Missing: "`expect` is missing",
            label "write it before this";
        Fragment => Unexpected: "no statement starts with {found}",
            label "this is a later part of one";
        Order => Unexpected: "the parts of this statement are in another order",
            label "this belongs later";
        Indexing => Unexpected: "a script has no arrays",
            label "name a cell by its row and its column, both counted from 1";
        ChainedComparison => Unexpected: "an `expect` makes one comparison",
            label "give each comparison an `expect` of its own";
        SwipeAsQuery => Unexpected: "expected a query, but found the swipe {found}",
            label "a swipe is a statement of its own";
        SettingInCount => Unexpected: "a count takes no rule or layout",
            label "set this in a statement of its own";
        SizeAndGrid => Unexpected: "`init` takes a size or a grid, but not both",
            label "remove this, as a grid has its own size";
        NoSeparator => Unexpected: "two statements need a `;` or a line end between them",
            label "the second starts here";

        // Another way to ask for a value.
        OtherPrint => Unexpected: "a value is printed by `print` and a query alone",
            label "a script has no text, variables or arithmetic";
        OtherCheck => Unexpected: "a value is checked by `expect`, a query and a comparison alone",
            label "a script has no text, variables or arithmetic";
        PrintedText => Unexpected: "a script prints no text",
            label "`print` takes a query, as in `print score`";
        /// With the query that answers it, and how.
        NoSuchQuery(instead: &'static str) => UnknownWord: "the language has no query for {found}",
            label "{instead}";

        // What was copied along.
        Comment => CommentStyle: "comments start with `#`",
            label "this marker is from another language";
        Remark => Unexpected: "the statement is complete before {found}",
            label "remove this, or make it a comment";
        ListMarker => StrayLine: "{found} was copied along with the statement",
            label "remove it";
        Fence => StrayLine: "the fence around a block of code was copied with the script",
            label "remove it";
        Braces => Unexpected: "a test takes no braces",
            label "a case runs to the next `test`, or to the end of the file";
        ColourCode => OddCharacter: "this is a terminal's colour code",
            label "it was saved with the text";
        Substitute => OddCharacter: "{found} stands for a plain character",
            label "an HTML entity or an emoji";

        // In place of a statement.
        Rows => StrayLine: "this line looks like a row of a board",
            label "no statement takes it",
            help "{BOARDS}";
        Assignment => UnknownWord: "a board cannot be assigned or named",
            label "a script has one board, and no variables",
            help "{BOARDS}";
        CountLine => StrayLine: "this line looks like a count",
            label "a script needs no count of its operations",
            help "check a result as in `expect sum = 88`";
        Output => StrayLine: "this line looks like the output of the statement above it",
            label "a script checks a value with `expect`";
        Prose => StrayLine: "this line is not a statement",
            label "only a comment may hold free text";
        ReplCommand => StrayLine: "a command with `:` works only in the REPL",
            label "remove it, or type it at the prompt of `ops repl`";
        Ending => UnknownWord: "a script needs no {found}",
            label "it ends with its last line, and a case ends at the next `test`";
        Help => UnknownWord: "{found} is not a statement",
            label "run `ops help language` in a shell for a list of them";

        // What the language does not have.
        Repeat => NotASwipe: "the language has no repeat counts",
            label "{WRITE_OUT}";
        Loop => UnknownWord: "the language has no loops",
            label "{WRITE_OUT}";
        Random => UnknownWord: "nothing in a script is random",
            label "write out each swipe, and place each tile with `P ROW COLUMN VALUE`",
            help "`ops gen` makes random boards and operations";
        Undo => UnknownWord: "a script cannot undo or redo a step",
            label "write only the steps that should count",
            help "in `ops repl`, `:back` takes a step back";
        Search => UnknownWord: "no statement searches for swipes",
            label "run `ops solve --until 'max >= 64'` in a shell, with a condition of your own",
            help "in a script, `print best N` gives the largest tile that N swipes can make";
        /// With the feature, as in "variables".
        Lacks(feature: &'static str) => UnknownWord: "the language has no {feature}",
            label "write out the statements and their values",
            help "each statement runs once, from top to bottom";
    }
}
