//! `ops check --fix`.
