//! Tests of the real binary.

#![cfg(unix)]

mod run;
mod sandbox;
mod transcripts;
