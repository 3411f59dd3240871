//! Tests of the real binary.

#![cfg(unix)]

mod draw;
mod fix;
mod generate;
mod grade;
mod grids;
mod help;
mod lsp;
mod repl;
mod run;
mod sandbox;
mod solve;
mod stress;
mod suite;
mod transcripts;
mod verify;
