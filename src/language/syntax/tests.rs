use std::io::Read;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::language::diagnostic::Position;
use crate::language::diagnostic::wording::joined;
use crate::language::source::Source;
use crate::testing::{self, seeded};

/// Gives only a few bytes to each read, as a pipe may.
struct Trickle {
    bytes: std::io::Cursor<Vec<u8>>,
    most: usize,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.most);
        self.bytes.read(&mut buffer[..length])
    }
}

/// Every step and every error, each with its position.
fn outline(source: Source) -> Vec<String> {
    let mut lines = Vec::new();
    for item in ItemStream::new(source) {
        if let Item::Error(error, _) = &item {
            lines.push(error.to_string());
        }
        for statement in item.into_statements() {
            let Position { line, column } = statement.span.position();
            lines.push(format!("{line}:{column} {statement}"));
        }
    }
    lines
}

fn at_once(bytes: &[u8]) -> Vec<String> {
    outline(Source::from_bytes("-", bytes))
}

fn trickled(bytes: &[u8], most: usize) -> Vec<String> {
    let bytes = std::io::Cursor::new(bytes.to_vec());
    outline(Source::new("-", Trickle { bytes, most }))
}

/// Each of the forms parses to `meaning`, which is itself written back as it is.
#[track_caller]
fn reads_as(forms: &[&str], meaning: &str) {
    for form in forms {
        assert_eq!(joined(parse(form).unwrap(), "; "), meaning, "{form}");
    }
    assert_eq!(joined(parse(meaning).unwrap(), "; "), meaning);
}

#[test]
fn operations_have_many_spellings() {
    reads_as(
        &[
            "LLUR",
            "l l, u;;r",
            "left,Left  UP right,",
            "LL\n\n# c\nUR # c",
            "L\u{3000}L\u{A0}U\tR",
        ],
        "L; L; U; R",
    );
    reads_as(
        &["P 1,2,4", "p (1, 2) 4", "P(1 2),2^2", "P 01 2 4,"],
        "P 1 2 4",
    );
    reads_as(&["P,1,2,4,", "P(1, 2, 4)", "P((1,2),4)"], "P 1 2 4");
    reads_as(&["←←↑→", "← ←, ↑; → # not L"], "L; L; U; R");
    reads_as(&["← P 1 1 0 → P 2 2 1"], "L; P 1 1 0; R; P 2 2 1");
    reads_as(&["L P 1 1 0, R P 2 2 1"], "L; P 1 1 0; R; P 2 2 1");
}

#[test]
fn grids_are_read_as_people_paste_them() {
    let forms = [
        "init 2 0 / 4 8",
        "init [[2, 0], [4, 8]]",
        "init[[2,-],\n [4,\n8,],]",
        "init [ # top\n  2 .\t\t# tabs\n\n\t4\t8,\n]",
        "INIT [/2 _/ /4 2^3/]",
    ];
    reads_as(&forms, "init [2 0 / 4 8]");
    let row = "2 4 8 16 0 0 0 0 0 0 0 0 1 1 1 1";
    reads_as(
        &[&format!("init {row}"), &format!("init [\n{row}\n]")],
        "init [2 4 8 16 / 0 0 0 0 / 0 0 0 0 / 1 1 1 1]",
    );
    reads_as(&[], &format!("init [[{row}]]"));
    reads_as(&["init empty", "init 4X4"], "init 4x4");
}

#[test]
fn a_line_cannot_mix_arrows_and_letters() {
    for line in ["L → U", "← L", "←; up", "P 1 1 2 → P 1 2 2"] {
        assert_eq!(
            parse(line).unwrap_err().message(),
            "this line mixes arrows and letters"
        );
    }
    reads_as(&["keypad 2 from D; ←"], "keypad 2 from D; L");
}

#[test]
fn a_question_mark_below_a_comparison_is_the_blank() {
    reads_as(
        &[
            "expect board =\n?\nL",
            "expect board = # after L\n  ? # to do\nL",
        ],
        "expect board = ?; L",
    );
    let error = parse("expect board !=\n?").unwrap_err();
    assert_eq!(error.message(), "only `=` can be followed by `?`");
}

#[test]
fn a_whole_number_with_a_point_is_no_fraction() {
    for (number, message) in [
        ("2.", "`2.` has a decimal point"),
        ("2.00", "`2.00` has a decimal point"),
        ("2.5", "`2.5` is a fraction"),
        ("2.x", "`2.x` is not a number"),
    ] {
        assert_eq!(lone_number(number).unwrap_err().message(), message);
    }
}

#[test]
fn only_a_value_far_from_any_tile_is_taken_for_another_games() {
    for (value, is_far) in [
        (3, false),
        (6, false),
        (1000, false),
        (2047, false),
        (12, true),
        (89, true),
    ] {
        let error = parse(&format!("P 1 1 {value}")).unwrap_err();
        assert_eq!(error.help().unwrap().contains("--tiles"), is_far, "{value}");
    }
}

#[test]
fn a_lone_condition_is_the_whole_text() {
    let read = |text| {
        argument::lone_condition("", text, "")
            .map(|read| read.to_string())
            .map_err(|error| error.code())
    };
    assert_eq!(
        read("# goal\n\nmax >= 64 # c\n"),
        Ok("max >= 64".to_owned())
    );
    assert_eq!(
        read("board = [2 0\n4 8]\n"),
        Ok("board = [2 0 / 4 8]".to_owned())
    );
    assert_eq!(read("max = 64\ntiles = 1"), Err("ops::unexpected"));
}

#[test]
fn numbers_are_read_as_contests_write_them() {
    let values = [
        ("1e9+7", "1000000007"),
        ("1_000E0", "1000"),
        ("2^61-1", "2305843009213693951"),
        ("119*2^23+1", "998244353"),
        ("2^128", "340282366920938463463374607431768211456"),
        ("1^99999999999999999999999999999999999999999", "1"),
        ("0e999", "0"),
        ("000_0", "0"),
    ];
    for (numeral, value) in values {
        reads_as(
            &[&format!("expect SUM=={numeral}")],
            &format!("expect sum = {value}"),
        );
    }
}

#[test]
fn keypad_statements_are_written_back() {
    reads_as(
        &[
            "keypad 2 mod 7 from \"Ab\"",
            "print keypad 2 from Ab mod 7 # c",
        ],
        "keypad 2 from Ab mod 7",
    );
    reads_as(
        &["keypad rule Knight, stay stay"],
        "keypad rule stay knight",
    );
    reads_as(
        &["keypad layout [é \"#\" # a comment\n\"\\\"\" \"\\\\\"\n\".\" .]"],
        r##"keypad layout [é "#" / "\"" "\\" / "." .]"##,
    );
    reads_as(
        &[],
        r#"keypad list 2 from "*#"; print keypad; test "a \"b\" # c""#,
    );
}

#[test]
fn every_way_to_save_a_file_reads_as_the_clean_one() {
    let clean = "init [ # é\n2 2\n\n4 4 ]\n\nL R\ntest \"😀\"; P 1 1 3\nprint\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{clean}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let saved: [Vec<u8>; 9] = [
        format!("\u{FEFF}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', "\u{A0}").into(),
        clean
            .split('é')
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(&b"\xE9\xFF"[..]),
    ];
    let expected = at_once(clean.as_bytes());
    assert_eq!(
        expected[4],
        "-:7:17: error[ops::bad_tile]: 3 is not a power of two"
    );
    for bytes in saved {
        assert_eq!(at_once(&bytes), expected);
        assert_eq!(trickled(&bytes, 1), expected);
    }
}

#[test]
fn a_word_longer_than_a_batch_keeps_its_columns() {
    let steps = at_once(format!("U\n {} P 1 1 2", "LR".repeat(70_000)).as_bytes());
    assert_eq!(
        steps[139_999..],
        ["2:140000 L", "2:140001 R", "2:140003 P 1 1 2"]
    );
}

fn repetitive_line() -> impl Strategy<Value = String> {
    let operation = testing::operation(2, 2).prop_map(|operation| operation.to_string());
    let other = select(
        &[
            "",
            "LR",
            "up, L",
            "L;",
            "print",
            "P 1 1",
            "LX",
            "init [",
            "init [\n2 2]",
            "test \"#\"",
            "L print",
        ][..],
    );
    let tail = select(&["\n", "\n", "\r\n", "\r", " ", " # one\n", " # two\n", "#\n"][..]);
    (
        prop_oneof![2 => operation, 1 => other.prop_map(str::to_owned)],
        tail,
    )
        .prop_map(|(line, tail)| line + tail)
}

/// The script with spaces after the code of each line, which give that line a text of its own, so
/// that pest parses every one.
fn with_distinct_lines(script: &str) -> String {
    let unified = script.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = Vec::new();
    for (index, line) in unified.lines().enumerate() {
        let comment_start = match line.rfind('#') {
            Some(hash) if !line[hash..].contains('"') => hash,
            _ => line.len(),
        };
        let (code, comment) = line.split_at(comment_start);
        lines.push(format!("{code}{}{comment}", " ".repeat(index)));
    }
    lines.join("\n")
}

/// Each step with its text, and the code of each error.
fn steps(script: String) -> Vec<String> {
    let mut steps = Vec::new();
    for item in ItemStream::new(Source::from_bytes("-", script)) {
        match item {
            Item::Operations(operations) => {
                for step in operations.statements() {
                    steps.push(format!("{step} from {}", step.span.as_str()));
                }
            }
            Item::Command(statement) => steps.push(statement.to_string()),
            Item::Error(error, _) => steps.push(error.code().to_owned()),
        }
    }
    steps
}

/// Bytes that are often close to a script.
fn hostile_bytes() -> impl Strategy<Value = Vec<u8>> {
    let words = "init expect board keypad layout rule list from mod print cell test P L x 0 1 2 64 e ^ * - , ; / [ ] ( ) = ? # \" \\ . “ é";
    let word = select(
        words
            .split(' ')
            .chain(["\n", "\r", "\t", "\u{1B}"])
            .collect::<Vec<_>>(),
    );
    let piece = prop_oneof![
        8 => word.clone().prop_map(|word| format!("{word} ").into_bytes()),
        4 => word.prop_map(|word| word.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..4),
    ];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn remembered_lines_read_as_freshly_parsed_ones(lines in prop::collection::vec(repetitive_line(), 0..120), most in 1..40_usize) {
        // Only a long text gets the quickest way to its lines.
        let script = lines.concat() + &format!("\n#{}\n", "-".repeat(20_000));
        let expected = at_once(with_distinct_lines(&script).as_bytes());
        prop_assert_eq!(&at_once(script.as_bytes()), &expected);
        prop_assert_eq!(&trickled(lines.concat().as_bytes(), most), &expected);
    }
}

fn joined_statement() -> impl Strategy<Value = String> {
    let texts = [
        "L",
        "r",
        "UD",
        "left",
        "P 1 1 2",
        "P 1 1 1e0",
        "P 1 1 1e1",
        "P 1,1,2",
        "P 1 1",
        "P 1 1 2 4",
        "print",
        "LX",
        "é",
    ];
    (
        select(texts.to_vec()),
        select(&[" ", " ", ", ", ";", "; ", "\u{A0}"][..]),
    )
        .prop_map(|(text, gap)| format!("{text}{gap}"))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn remembered_statements_read_as_freshly_parsed_ones(statements in prop::collection::vec(joined_statement(), 0..150)) {
        // No statement is remembered that has so many spaces after it.
        let wide: Vec<_> = statements.iter().map(|statement| format!("{statement}{:50}", "")).collect();
        prop_assert_eq!(steps(statements.concat()), steps(wide.concat()));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_bytes_give_steps_or_clean_reports(bytes in hostile_bytes()) {
        crate::fuzz::exercise(&bytes);
    }
}
