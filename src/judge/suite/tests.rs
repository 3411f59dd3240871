use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::language::source::Source;
use crate::testing::{self, seeded};

// In the generated scripts, the value of each `expect` stands between `«` and `»`, `¤` stands for
// something that the file's encoding does not allow, and `@` for a number that is new each time.
const NUMBERS: &[&str] = &["?", "0", "88", "1_0", "2^7"];
const QUERIES: &[&str] = &[
    "sum",
    "MAX",
    "score",
    "cell (1,1)",
    "keypad 70",
    "keypad 3 mod 7",
];
const GRIDS: &[&str] = &[
    "?",
    "[2 0 / 4 8]",
    "2 / 4",
    "[[2, 2]]",
    "[\n 2 2\n 4 4\n]",
    "[ 2 # first ¤\n\n  # alone\n 4\n 8 # third\n 8\n 2\n 2 # sixth\n 2 ]",
];
const OTHER_STATEMENTS: &[&str] = &[
    "init",
    "init 1x16",
    "init 5x1",
    "init [2 2 / 128 .]",
    "keypad rule queen",
    "print",
    "test \"😀@\"",
    "",
];
const INDENTS: &[&str] = &["", "  ", "\t"];
const LINE_TAILS: &[&str] = &["", " # é ¤ = ?", ";"];
const LINE_ENDS: &[&str] = &["\n", "\r\n", "\r"];
const ENCODINGS: &[Encoding] = &[
    Encoding::Utf8,
    Encoding::Utf8WithMark,
    Encoding::Utf16Little,
    Encoding::Utf16Big,
];

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

fn statement() -> impl Strategy<Value = String> {
    prop_oneof![
        (select(QUERIES), select(NUMBERS))
            .prop_map(|(query, value)| format!("expect {query} = «{value}»")),
        select(GRIDS).prop_map(|value| format!("expect board\u{A0}==\t«{value}»")),
        testing::operation(1, 1).prop_map(|operation| operation.to_string()),
        select(OTHER_STATEMENTS).prop_map(str::to_owned),
    ]
}

fn line() -> impl Strategy<Value = String> {
    let statements = prop::collection::vec(statement(), 1..3);
    (select(INDENTS), statements, select(LINE_TAILS))
        .prop_map(|(indent, statements, tail)| format!("{indent}{}{tail}", statements.join("; ")))
}

/// The text with 1, 2, 3, ... in place of each `@`.
fn numbered(mut text: String) -> String {
    for number in 1..=text.matches('@').count() {
        text = text.replacen('@', &number.to_string(), 1);
    }
    text
}

fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    match encoding {
        Encoding::Utf8 => {
            let parts: Vec<_> = text.split('¤').map(str::as_bytes).collect();
            parts.join(&b"\xE9\xF0\x9F"[..])
        }
        Encoding::Utf8WithMark => encode(&format!("\u{FEFF}{text}"), Encoding::Utf8),
        Encoding::Utf16Little => encode_utf16(text, u16::to_le_bytes),
        Encoding::Utf16Big => encode_utf16(text, u16::to_be_bytes),
    }
}

fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    const LONE_SURROGATE: u16 = 0xD800;
    let mut bytes = Vec::new();
    for unit in format!("\u{FEFF}{text}").encode_utf16() {
        let is_marker = u32::from(unit) == u32::from('¤');
        bytes.extend(to_bytes(if is_marker { LONE_SURROGATE } else { unit }));
    }
    bytes
}

fn is_part_of_value(character: char) -> bool {
    character.is_ascii_digit() || "[]/ \t\r\n".contains(character)
}

/// Whether `new` is `old` with nothing but digits, brackets, slashes and space in place of each value.
fn differs_only_in_values(old: &str, new: &str) -> bool {
    let Some((before_value, rest)) = old.split_once('«') else {
        return old == new;
    };
    let (value, old_rest) = rest.split_once('»').unwrap();
    let Some(mut new_rest) = new.strip_prefix(before_value) else {
        return false;
    };
    if let Some(after_same_value) = new_rest.strip_prefix(value)
        && differs_only_in_values(old_rest, after_same_value)
    {
        return true;
    }
    // The comments inside a grid stay, in order.
    for line in value.split(['\r', '\n']) {
        let Some(start) = line.find('#') else {
            continue;
        };
        let after_value = new_rest.trim_start_matches(is_part_of_value);
        let Some(after_comment) = after_value.strip_prefix(&line[start..]) else {
            return false;
        };
        new_rest = after_comment;
    }
    let longest_value = new_rest.len() - new_rest.trim_start_matches(is_part_of_value).len();
    (0..=longest_value)
        .rev()
        .any(|length| differs_only_in_values(old_rest, &new_rest[length..]))
}

fn updated(bytes: &[u8], force: bool) -> Vec<u8> {
    update::script("suite.ops", bytes, SuiteOptions::default(), force)
        .unwrap()
        .bytes
}

fn failures(bytes: &[u8]) -> usize {
    let source = Source::from_bytes("suite.ops", bytes);
    let mut failures = 0;
    let flow = script::run(source, None, SuiteOptions::default(), &mut |result, _| {
        failures += usize::from(result.has_failed());
        ControlFlow::Continue(())
    });
    assert!(flow.unwrap().is_continue());
    failures
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_forced_update_makes_any_script_pass_and_changes_only_values(
        lines in prop::collection::vec(line(), 1..8),
        line_end in select(LINE_ENDS),
        encoding in select(ENCODINGS),
    ) {
        let marked = numbered(format!("# a suite\n{}", lines.join("\n"))).replace('\n', line_end);
        let script = marked.replace(['«', '»'], "");

        let plain = String::from_utf8(updated(script.as_bytes(), true)).unwrap();
        prop_assert!(differs_only_in_values(&marked, &plain), "{plain}");
        prop_assert!(!plain.replace(line_end, "").contains(['\r', '\n']), "line ends are the file's own");

        let bytes = updated(&encode(&script, encoding), true);
        prop_assert_eq!(&bytes, &encode(&plain, encoding));
        prop_assert_eq!(failures(&bytes), 0);
        prop_assert_eq!(updated(&bytes, true), bytes);
    }
}

#[test]
fn only_force_rewrites_a_value_that_someone_wrote() {
    let script = b"expect sum = 1; expect max = ?; expect sum = 2^3*11";
    assert_eq!(
        updated(script, false),
        b"expect sum = 1; expect max = 32; expect sum = 2^3*11"
    );
    assert_eq!(
        updated(script, true),
        b"expect sum = 88; expect max = 32; expect sum = 2^3*11"
    );
}
