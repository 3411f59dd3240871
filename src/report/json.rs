//! Values and diagnostics as JSON, one object a line.

use serde_json::{Value as Json, json};

use crate::board::Tile;
use crate::keypad::Hop;
use crate::language::diagnostic::{Diagnostic, Span, is_invisible};
use crate::language::machine::{Question, Value};

pub(crate) fn value(question: &Question, value: &Value, span: &Span) -> String {
    let value = match value {
        Value::Board(board) => {
            let row = |row: &[Tile]| row.iter().map(|tile| tile.value()).collect::<Json>();
            board.tile_rows().map(row).collect::<Json>().to_string()
        }
        // Most JSON readers would round a count, which soon passes 2^53.
        Value::Number(count) if matches!(question, Question::Count(..)) => format!("\"{count}\""),
        Value::Number(number) => number.to_string(),
        Value::Sequences(sequences) => sequences.clone().collect::<Json>().to_string(),
        Value::Keypad(keypad) => {
            let layout: Vec<_> = keypad.layout().rows().collect();
            let rule: Vec<_> = keypad.rule().hops().map(Hop::name).collect();
            json!({ "layout": layout, "rule": rule }).to_string()
        }
    };
    line([
        ("file", json!(span.file()).to_string()),
        ("line", span.line().to_string()),
        ("query", json!(question.to_string()).to_string()),
        ("value", value),
    ])
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> String {
    let fields = [
        ("file", json!(diagnostic.file())),
        ("line", json!(diagnostic.line())),
        ("column", json!(diagnostic.column())),
        ("code", json!(diagnostic.code())),
        ("message", json!(diagnostic.message())),
        ("help", json!(diagnostic.help())),
    ];
    line(fields.map(|(name, value)| (name, value.to_string())))
}

/// An object with its fields in this order, and no character that acts on a terminal.
fn line<const N: usize>(fields: [(&str, String); N]) -> String {
    let object = fields.map(|(name, value)| format!("\"{name}\":{value}")).join(",");
    let mut line = String::from("{");
    for character in object.chars() {
        if is_invisible(character) {
            line.extend(
                character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")),
            );
        } else {
            line.push(character);
        }
    }
    line + "}\n"
}
