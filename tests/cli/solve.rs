//! `ops solve`.
