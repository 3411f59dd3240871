//! Tests of the real binary.

#![cfg(unix)]

mod draw;
mod repl;
mod run;
mod sandbox;
mod stress;
mod suite;
mod transcripts;
