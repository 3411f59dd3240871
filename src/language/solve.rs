//! The shortest list of swipes after which a condition holds.
