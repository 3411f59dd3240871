//! Values and diagnostics as JSON, one object a line.

use std::fmt::Write;

use serde::Serialize;

use crate::keypad::Hop;
use crate::language::diagnostic::{Diagnostic, Fix, Span, is_invisible};
use crate::language::machine::{Question, Value};

#[derive(Serialize)]
struct JsonPrint<'a> {
    file: &'a str,
    line: usize,
    query: String,
    value: JsonValue,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonValue {
    Board(Vec<Vec<u64>>),
    Number(u128),
    /// A count, as a string. Counts soon pass 2^53, and most JSON readers would round them.
    Digits(String),
    Sequences(Vec<String>),
    Keypad {
        layout: Vec<Vec<Option<char>>>,
        rule: Vec<&'static str>,
    },
}

#[derive(Serialize)]
pub(super) struct JsonDiagnostic<'a> {
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    code: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    fixes: Vec<JsonFix<'a>>,
}

#[derive(Serialize)]
struct JsonFix<'a> {
    title: &'a str,
    certain: bool,
    edits: Vec<JsonEdit<'a>>,
}

#[derive(Serialize)]
struct JsonEdit<'a> {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    text: &'a str,
}

/// A value that the statement at `span` printed.
pub(crate) fn value(question: &Question, value: &Value, span: &Span) -> String {
    let value = match value {
        Value::Board(board) => JsonValue::Board(
            board
                .tile_rows()
                .map(|row| row.iter().map(|tile| tile.value()).collect())
                .collect(),
        ),
        Value::Number(number) => match number.to_u128() {
            Some(number) if !matches!(question, Question::Count(..)) => JsonValue::Number(number),
            _ => JsonValue::Digits(number.to_string()),
        },
        Value::Sequences(sequences) => JsonValue::Sequences(sequences.clone().collect()),
        Value::Keypad(keypad) => JsonValue::Keypad {
            layout: keypad.layout().rows().map(<[_]>::to_vec).collect(),
            rule: keypad.rule().hops().map(Hop::name).collect(),
        },
    };
    line(&JsonPrint {
        file: span.file(),
        line: span.line(),
        query: question.to_string(),
        value,
    })
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> String {
    line(&JsonDiagnostic::of(diagnostic))
}

impl<'a> JsonDiagnostic<'a> {
    pub fn of(diagnostic: &'a Diagnostic) -> Self {
        Self {
            file: diagnostic.file(),
            line: diagnostic.line(),
            column: diagnostic.column(),
            code: diagnostic.code(),
            message: diagnostic.message(),
            help: diagnostic.help(),
            fixes: diagnostic.details().fixes.iter().map(JsonFix::of).collect(),
        }
    }
}

impl<'a> JsonFix<'a> {
    fn of(fix: &'a Fix) -> Self {
        let mut edits = Vec::new();
        for edit in &fix.edits {
            let start = edit.span.position();
            let end = edit.span.chunk.position(edit.span.range.end);
            edits.push(JsonEdit {
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                text: &edit.text,
            });
        }
        Self {
            title: &fix.title,
            certain: fix.is_certain,
            edits,
        }
    }
}

/// One line of JSON. Invisible characters are escaped, so that none can act on a terminal.
pub(crate) fn line(object: &impl Serialize) -> String {
    let json = serde_json::to_string(object).expect("every key is a string");
    let mut line = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if is_invisible(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                let _ = write!(line, "\\u{unit:04x}");
            }
        } else {
            line.push(character);
        }
    }
    line + "\n"
}
