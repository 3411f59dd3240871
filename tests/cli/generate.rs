//! `ops gen`.
