//! The wording of a search that has no result.

use crate::board::search::SearchError;
use crate::language::diagnostic::{Code, Diagnostic};

impl From<SearchError> for Diagnostic {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::TileOverflow => Self::new(
                Code::TileOverflow,
                "a swipe in this search would make a tile larger than 2^63",
            ),
            SearchError::Interrupted => Self::new(Code::Interrupted, "the search was interrupted"),
        }
    }
}
