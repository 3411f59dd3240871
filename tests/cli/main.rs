//! Tests of the real binary.

#![cfg(unix)]

mod repl;
mod run;
mod sandbox;
mod transcripts;
