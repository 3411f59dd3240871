//! The kinds of error. Programs match on their names, so a name never changes.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the tools have codes too"))]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!("ops::", $name),)*
                }
            }
        }
    };
}

codes! {
    // Text
    NotText = "not_text",
    OddCharacter = "odd_character",
    CommentStyle = "comment_style",
    StrayLine = "stray_line",
    // Statements
    UnknownWord = "unknown_word",
    NotASwipe = "not_a_swipe",
    Missing = "missing",
    Unexpected = "unexpected",
    BadNumber = "bad_number",
    ThousandsComma = "thousands_comma",
    BadString = "bad_string",
    Limit = "limit",
    // Grids
    BadGrid = "bad_grid",
    BlankCell = "blank_cell",
    RaggedGrid = "ragged_grid",
    UnclosedBracket = "unclosed_bracket",
    FlatGrid = "flat_grid",
    // The board
    BadTile = "bad_tile",
    OffBoard = "off_board",
    TileOverflow = "tile_overflow",
    CellTaken = "cell_taken",
    IdleSwipe = "idle_swipe",
    // The keypad
    BadKey = "bad_key",
    DuplicateKey = "duplicate_key",
    UnknownKey = "unknown_key",
    UnquotedHash = "unquoted_hash",
    // Checking
    ExpectFailed = "expect_failed",
    ExpectBlank = "expect_blank",
    Unused = "unused",
    DuplicateTest = "duplicate_test",
    MoreErrors = "more_errors",
    AnswerDiffers = "answer_differs",
    ChecksNothing = "checks_nothing",
    NothingChecked = "nothing_checked",
    BadInput = "bad_input",
    CaseSkipped = "case_skipped",
    NoAnswer = "no_answer",
    UnusualInput = "unusual_input",
    // Problems
    BadFormat = "bad_format",
    ReferenceFailed = "reference_failed",
    // Whole games
    WrongMove = "wrong_move",
    EarlyGameOver = "early_game_over",
    WrongScore = "wrong_score",
    HouseRule = "house_rule",
    UnreadableBoard = "unreadable_board",
    NoMoves = "no_moves",
    // Searching
    NoSolution = "no_solution",
    Unreachable = "unreachable",
    // Someone's solution
    WrongAnswer = "wrong_answer",
    WrongShape = "wrong_shape",
    Crash = "crash",
    Timeout = "timeout",
    EndlessOutput = "endless_output",
    CannotStart = "cannot_start",
    BuildFailed = "build_failed",
    // The world outside the script
    Io = "io",
    FileExists = "file_exists",
    Usage = "usage",
    Interrupted = "interrupted",
}

impl Code {
    /// Whether a check ran and disagreed, as opposed to something being unable to run. A count
    /// of further reports is no worse than the reports before it.
    #[cfg(feature = "cli")]
    pub fn is_difference(self) -> bool {
        matches!(
            self,
            Self::ExpectFailed
                | Self::ExpectBlank
                | Self::AnswerDiffers
                | Self::WrongAnswer
                | Self::WrongShape
                | Self::WrongMove
                | Self::EarlyGameOver
                | Self::WrongScore
                | Self::UnreadableBoard
                | Self::Crash
                | Self::Timeout
                | Self::EndlessOutput
                | Self::BuildFailed
                | Self::NoSolution
                | Self::MoreErrors
        )
    }

    pub fn is_warning(self) -> bool {
        matches!(
            self,
            Self::ChecksNothing
                | Self::FlatGrid
                | Self::Unused
                | Self::CaseSkipped
                | Self::UnusualInput
                | Self::HouseRule
        )
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn the_manual_has_a_section_for_every_code() {
        let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/errors")).unwrap();
        let manual: String = pages
            .map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap())
            .collect();
        for code in Code::ALL {
            let heading = format!("### `{}`\n", code.name());
            assert!(manual.contains(&heading), "{heading}");
        }
    }
}
