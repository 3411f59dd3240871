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

/// A range as `line:character-line:character`.
fn place(range: &Json) -> String {
    let end = |name: &str| format!("{}:{}", range[name]["line"], range[name]["character"]);
    format!("{}-{}", end("start"), end("end"))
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
        let hint = |hint: &Json| {
            let position = &hint["position"];
            format!(
                "{}:{} {}",
                position["line"],
                position["character"],
                text(&hint["label"])
            )
        };
        list(&self.ask("inlayHint", json!({ "range": lines(0, 1000) })))
            .iter()
            .map(hint)
            .collect()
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
        let offset = |position: &Json| {
            let number = |name: &str| usize::try_from(position[name].as_u64().unwrap()).unwrap();
            let earlier = self.text.split_inclusive('\n').take(number("line"));
            earlier.flat_map(str::encode_utf16).count() + number("character")
        };
        let mut edits = list(&action["edit"]["changes"][URI]).to_vec();
        edits.sort_by_key(|edit| offset(&edit["range"]["start"]));
        for edit in edits.iter().rev() {
            let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
            units.splice(range, text(&edit["newText"]).encode_utf16());
        }
        String::from_utf16(&units).unwrap()
    }
}
