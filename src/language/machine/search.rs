//! The wording of a search that has no result.

use crate::board::search::{MAX_MEGABYTES, SearchError};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

impl From<SearchError> for Diagnostic {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::TileOverflow => Self::new(
                Code::TileOverflow,
                "a swipe in this search would make a tile larger than 2^63",
            ),
            SearchError::Limit { boards, swipes } => Self::new(
                Code::Limit,
                format!("this search needs more than {MAX_MEGABYTES} MB of memory"),
            )
            .with_note(format!(
                "it stopped at {}, after it had tried every list of up to {}",
                counted(boards, "board"),
                counted(swipes, "swipe")
            ))
            .with_help("allow fewer swipes, or start from a board with fewer tiles"),
            SearchError::Interrupted => Self::new(Code::Interrupted, "the search was interrupted"),
        }
    }
}
