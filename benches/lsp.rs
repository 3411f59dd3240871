//! How soon the language server answers an edit.

fn main() {}
