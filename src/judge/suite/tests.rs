use std::fmt::Write;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::language::source::Source;
use crate::testing::{self, seeded};

/// A line of a script. The value of an `expect` stands between `«` and `»`.
fn line() -> impl Strategy<Value = String> {
    let number = select(&["?", "0", "88", "1_0", "2^7"][..]);
    let query = select(
        &[
            "sum",
            "MAX",
            "score",
            "cell (1,1)",
            "keypad 70",
            "keypad 3 mod 7",
        ][..],
    );
    let grid = select(
        &[
            "?",
            "[2 0 / 4 8]",
            "2 / 4",
            "[[2, 2]]",
            "[\n 2 2\n 4 4\n]",
            "[ 2 # first ¤\n\n  # alone\n 4\n 8 # third\n 8\n 2\n 2 # sixth\n 2 ]",
        ][..],
    );
    let statement = prop_oneof![
        (query, number).prop_map(|(query, value)| format!("expect {query} = «{value}»")),
        grid.prop_map(|value| format!("expect board\u{A0}==\t«{value}»")),
        testing::operation(1, 1).prop_map(|operation| operation.to_string()),
        select(
            &[
                "init",
                "init 1x16",
                "init 5x1",
                "init [2 2 / 128 .]",
                "keypad rule queen",
                "print",
                "test \"😀@\"",
                ""
            ][..]
        )
        .prop_map(str::to_owned),
    ];
    let parts = (
        select(&["", "  ", "\t"][..]),
        prop::collection::vec(statement, 1..3),
        select(&["", " # é ¤ = ?", ";"][..]),
    );
    parts.prop_map(|(indent, statements, tail)| format!("{indent}{}{tail}", statements.join("; ")))
}

#[derive(Clone, Copy, Debug)]
enum Saved {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

/// `¤` stands for something that the encoding does not allow.
fn encode(text: &str, saved: Saved) -> Vec<u8> {
    let units = || {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .map(|unit| if unit == 0xA4 { 0xD800 } else { unit })
            .collect::<Vec<_>>()
    };
    match saved {
        Saved::Utf8 => text
            .split('¤')
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(&b"\xE9\xF0\x9F"[..]),
        Saved::Utf8WithMark => encode(&format!("\u{FEFF}{text}"), Saved::Utf8),
        Saved::Utf16Little => units().into_iter().flat_map(u16::to_le_bytes).collect(),
        Saved::Utf16Big => units().into_iter().flat_map(u16::to_be_bytes).collect(),
    }
}

/// Whether `new` is `old` with nothing but digits, brackets, slashes and space in place of each value.
fn differs_only_in_values(old: &str, new: &str) -> bool {
    let is_value_part = |sign: char| sign.is_ascii_digit() || "[]/ \t\r\n".contains(sign);
    let Some((same, rest)) = old.split_once('«') else {
        return old == new;
    };
    let (value, rest) = rest.split_once('»').unwrap();
    let Some(new) = new.strip_prefix(same) else {
        return false;
    };
    if let Some(new) = new
        .strip_prefix(value)
        .filter(|new| differs_only_in_values(rest, new))
    {
        return differs_only_in_values(rest, new);
    }
    // The comments inside a grid stay, in order.
    let mut comments = value
        .split(['\r', '\n'])
        .filter_map(|line| Some(&line[line.find('#')?..]));
    let new = comments.try_fold(new, |new, comment| {
        new.trim_start_matches(is_value_part).strip_prefix(comment)
    });
    new.is_some_and(|new| {
        let longest = new.len() - new.trim_start_matches(is_value_part).len();
        (0..=longest)
            .rev()
            .any(|length| differs_only_in_values(rest, &new[length..]))
    })
}

fn updated(bytes: &[u8], force: bool) -> Vec<u8> {
    update::script("suite.ops", bytes, Options::default(), force)
        .unwrap()
        .bytes
}

fn failures(bytes: &[u8]) -> usize {
    let (source, mut failures) = (Source::from_bytes("suite.ops", bytes), 0);
    let run = script::run(source, None, Options::default(), &mut |result, _| {
        failures += usize::from(result.has_failed());
        ControlFlow::Continue(())
    });
    assert!(run.unwrap().is_continue());
    failures
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_forced_update_makes_any_script_pass_and_changes_only_values(
        lines in prop::collection::vec(line(), 1..8),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        saved in select(&[Saved::Utf8, Saved::Utf8WithMark, Saved::Utf16Little, Saved::Utf16Big][..]),
    ) {
        let mut marked = String::from("# a suite\n");
        for (number, part) in lines.join("\n").split('@').enumerate() {
            write!(marked, "{}{part}", if number == 0 { String::new() } else { number.to_string() }).unwrap();
        }
        let marked = marked.replace('\n', line_end);
        let script = marked.replace(['«', '»'], "");

        let plain = String::from_utf8(updated(script.as_bytes(), true)).unwrap();
        prop_assert!(differs_only_in_values(&marked, &plain), "{plain}");
        prop_assert!(!plain.replace(line_end, "").contains(['\r', '\n']), "line ends are the file's own");

        let bytes = updated(&encode(&script, saved), true);
        prop_assert_eq!(&bytes, &encode(&plain, saved));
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
