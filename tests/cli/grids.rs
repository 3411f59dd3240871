//! Boards as people paste them.
