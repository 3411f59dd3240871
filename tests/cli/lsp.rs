//! `ops lsp`, driven through the protocol.

mod client;
mod features;
mod protocol;

use serde_json::{Value as Json, json};

use client::{Client, URI};

fn at(line: u32, character: u32) -> Json {
    json!({ "line": line, "character": character })
}

fn lines(first: u32, last: u32) -> Json {
    json!({ "start": at(first, 0), "end": at(last, 0) })
}

/// A position as `line:character`.
fn point(position: &Json) -> String {
    format!("{}:{}", position["line"], position["character"])
}

/// A range as `line:character-line:character`.
fn place(range: &Json) -> String {
    format!("{}-{}", point(&range["start"]), point(&range["end"]))
}

fn number(json: &Json) -> usize {
    json.as_u64().unwrap().try_into().unwrap()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}

/// Each diagnostic's place and code.
fn summary(diagnostics: &[Json]) -> Vec<String> {
    diagnostics
        .iter()
        .map(|one| format!("{} {}", place(&one["range"]), text(&one["code"])))
        .collect()
}

impl Client {
    fn hover(&mut self, line: u32, character: u32) -> String {
        let hover = self.ask("hover", json!({ "position": at(line, character) }));
        hover["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    /// Each as `line:character label`.
    fn hints(&mut self) -> Vec<String> {
        let hints = self.ask("inlayHint", json!({ "range": lines(0, 1000) }));
        let mut shown = Vec::new();
        for hint in list(&hints) {
            shown.push(format!(
                "{} {}",
                point(&hint["position"]),
                text(&hint["label"])
            ));
        }
        shown
    }

    /// Counts and searches come late, each time with a new list of diagnostics.
    fn hints_when_there_are(&mut self, count: usize) -> Vec<String> {
        loop {
            let hints = self.hints();
            if hints.len() >= count {
                return hints;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    fn actions(&mut self, line: u32, mut context: Json) -> Vec<Json> {
        context["diagnostics"] = json!([]);
        list(&self.ask(
            "codeAction",
            json!({ "range": lines(line, line), "context": context }),
        ))
        .to_vec()
    }

    fn titles(&mut self, line: u32, context: Json) -> Vec<String> {
        self.actions(line, context)
            .iter()
            .map(|action| text(&action["title"]).to_owned())
            .collect()
    }

    /// The text after an action's edits, made as an editor that counts in UTF-16 would.
    fn applied(&self, action: &Json) -> String {
        let mut units: Vec<_> = self.text.encode_utf16().collect();
        let mut edits = list(&action["edit"]["changes"][URI]).to_vec();
        edits.sort_by_key(|edit| self.utf16_offset(&edit["range"]["start"]));
        for edit in edits.iter().rev() {
            let start = self.utf16_offset(&edit["range"]["start"]);
            let end = self.utf16_offset(&edit["range"]["end"]);
            units.splice(start..end, text(&edit["newText"]).encode_utf16());
        }
        String::from_utf16(&units).unwrap()
    }

    fn utf16_offset(&self, position: &Json) -> usize {
        let lines = self.text.split_inclusive('\n');
        let earlier_lines = lines.take(number(&position["line"]));
        earlier_lines.flat_map(str::encode_utf16).count() + number(&position["character"])
    }
}
