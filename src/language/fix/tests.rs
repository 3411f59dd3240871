use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::language::analysis;
use crate::language::diagnostic::wording::joined;
use crate::testing::seeded;

/// The steps of a script, unless it has a syntax error.
fn meaning(script: &str) -> Option<String> {
    crate::parse(script).ok().map(|steps| joined(steps, "; "))
}

fn fixed(script: &str) -> String {
    String::from_utf8(apply(script.as_bytes()).bytes).unwrap()
}

fn reports(script: &str) -> usize {
    analysis::errors(Source::from_bytes("", script), Machine::new()).count()
}

/// Statements, each with the ways in which it is mistyped.
#[rustfmt::skip]
const MISTYPED: &[(&str, &[&str])] = &[
    ("L", &["swipe left", "move('L')", "game.moveLeft();", "Direction.LEFT", "lefr", "Ｌ", "L."]),
    ("L U R", &["L -> U -> R", "L → U → R", "L→U→R", "[L, U, R]", "Moves: L U R", "left, then up and right"]),
    ("P 1 2 4", &["P(1,2)=4", "put 1 2 4", "P;1;2;4", "P1 2 4", "place a 4 at (1, 2)", "P(row=1, col=2, value=4)", "P 1 2 4.0", "P（1，2，4）"]),
    ("P 1 1 1024", &["P 1 1 1,024", "P 1 1 2**10", "P 1 1 1<<10"]),
    ("init 4x3", &["new 4x3", "init(4,3)", "init: 4x3", "init 4×3", "start with an empty 4x3 board"]),
    ("init [2 2 / 0 4]", &["let mut grid = [[2, 2], [0, 4]];", "inti [2 2 / 0 4]"]),
    ("print sum", &["print(sum)", "pritn smu", "console.log(board.sum());", "Print the sum.", "printsum"]),
    ("print sum; print max", &["print sum, max", "show sum and max"]),
    ("expect sum = 88", &["assert sum == 88", "expect sum 88", "expect 88 == sum", "expect(sum).toBe(88)"]),
    ("expect max > 4", &["expect 4 < max", "expect max &gt; 4", "expect max is greater than 4"]),
    ("expect board = [4 0 / 0 4]", &["expect [4 0 / 0 4]", "assertEqual(board, [[4, 0], [0, 4]])"]),
    ("keypad 3 from AB", &["keypad 3 start AB", "keypad(3, from=\"AB\")", "keypad 3 from A, B", "keypad 3 form AB"]),
    ("keypad 4 from 5", &["keypad from 5 4"]),
    ("keypad list 3 from A", &["keypad 3 list from A", "keypad 3 from A list"]),
    ("expect max >= 4; expect max <= 8", &["expect 4 <= max <= 8"]),
    ("keypad 9 mod 1e9+7", &["keypad 9 mod 10**9 + 7", "keypad 9 % 1,000,000,007", "keypad 9 mod 1000000007LL", "keypad 9 --mod 1e9+7"]),
    ("keypad rule knight", &["keypad knight", "rule knight", "keypad rule = nkight"]),
    ("test \"a b\"", &["test 'a b'", "test a b", "test “a b”", "test \"a b", "test \"a b\":"]),
];

/// Lines that have several readings, or that may be an operation or a check.
#[rustfmt::skip]
const UNCLEAR: &[&str] = &[
    "P 1 1 6", "P 16 2 3", "P 1 1 2L", "spawn(2, 1, 1)", "board[1][1] = 4", "print board[1][2]", "P B3 8", "C:\\> ops -e \"keypad 7\"", "Type \"print sum\" here",
    "init [2 0 \\ 4 8]", "cell 1 2 = 4", "L 3", "left twice", "leftu",
    "repeat 3 { L U }", "L U → R", "LL → U", "L ← U", "L // U // R", "L (twice)", "LLXR", "wasd", "undo", "reset", "init(board)",
    "keypad", "keypad N", "keypad 2 from A L", "expect 88", "expect sum", "score = 0", "Sum: 88", "best 5 moves so far", "print board sum",
    "test sum = 88", "Rotate the board", "Then swipe right twice", "The answer is 88",
    "On an empty board", "Moves of my game", "Moves:", "Output:", "sum", "L - left", "L (merges the twos)", "P(col=2, row=1, value=4)",
    "case 1:", "expect L = [4 4 0]", "L --count 3", "keypad 10 -- mod 97", "keypad 10 // from AB", "L //note", "// 0 4 0", "// print sum",
    "init 2 0 / 4 8 // the start", "keypad 10 997", "keypad [3]", "1000",
    "Left:", "**Left**", "(left)", "[up]", "print board after L", "keypad 4 knight", "keypad phone 5", "clear 2 3", "init L",
];

#[test]
fn one_mistake_gives_one_report_and_its_fix_restores_the_statement() {
    for (meant, typed) in MISTYPED
        .iter()
        .flat_map(|(meant, all)| all.iter().map(move |typed| (meant, typed)))
    {
        assert_eq!(reports(typed), 1, "{typed}");
        assert_eq!(meaning(&fixed(typed)), meaning(meant), "{typed}");
    }
}

#[test]
fn what_is_unclear_is_left_alone_and_each_offer_parses() {
    for typed in UNCLEAR {
        assert_eq!((fixed(typed).as_str(), reports(typed)), (*typed, 1));
        for fix in &crate::parse(typed).unwrap_err().details().fixes {
            let edits: Vec<_> = fix
                .edits
                .iter()
                .map(|edit| Edit::new(&edit.span, edit.text.clone()))
                .collect();
            let offered = String::from_utf8(splice(typed.as_bytes(), &edits)).unwrap();
            assert!(meaning(&offered).is_some(), "{typed} offers {offered}");
        }
    }
}

#[test]
fn a_mistake_over_several_lines_is_one_report() {
    let scripts = [
        ("```ops\nL\n```\n", "L\n"),
        ("1. L\n2. pritn\n\n3. U\n", "L\nprint\n\nU\n"),
        ("1.L\n2.U\n", "L\nU\n"),
        ("1\tL\n2\tU\n", "1\tL\n2\tU\n"),
        ("test \"a\" {\n  L\n}\n", "test \"a\"\n  L\n"),
        ("/* one\ntwo */\nL\n", "# one\n# two */\nL\n"),
        ("2 2\n0 4\nL\n", "init\n2 2\n0 4\nL\n"),
        (
            "board = [\n [2, 2],\n [0, 4]\n]\n",
            "init [\n [2, 2],\n [0, 4]\n]\n",
        ),
        ("init\n```\n2 0\n4 8\n```\n", "init\n2 0\n4 8\n"),
        ("inti\n2 0\n4 8\n", "init\n2 0\n4 8\n"),
        (
            "init // the start\n2 0\n4 8\n",
            "init # the start\n2 0\n4 8\n",
        ),
        ("init\nScore: 0\n2 0\n4 8\n", "init\nScore: 0\n2 0\n4 8\n"),
        ("init\n1 024\t0\n4\t8\n", "init [1024 0 / 4 8]\n"),
        ("\\begin{verbatim}\nL\n\\end{verbatim}\n", "L\n"),
        ("<pre><code>\nL\n</code></pre>\n", "L\n"),
        ("[10:42] L\n[10:43] print\n[10:43] U\n", "L\nprint\nU\n"),
        ("init ［２ ２ ／ ４ ４］\n", "init [2 2 / 4 4]\n"),
        ("⬅️ ⬆️\n", "← ↑\n"),
        (
            "int[][] grid = {\n{2,0},\n{4,8}};\n",
            "init {\n{2,0},\n{4,8}};\n",
        ),
        // Without the braces the `R` would join the case, and these rows may be a result.
        ("test \"a\" {\n  L\n}\nR\n", "test \"a\" {\n  L\n}\nR\n"),
        ("L\n2 2\n0 4\n", "L\n2 2\n0 4\n"),
        ("- init\n- 2 4\n- 8 16\n", "- init\n- 2 4\n- 8 16\n"),
        ("2 2\n2 0\n4 8\n", "2 2\n2 0\n4 8\n"),
        ("repeat 3 {\n  L\n}\n", "repeat 3 {\n  L\n}\n"),
    ];
    for (typed, result) in scripts {
        assert_eq!(
            (fixed(typed).as_str(), reports(typed)),
            (result, 1),
            "{typed}"
        );
    }
}

#[test]
fn the_other_bytes_of_a_file_stay_as_they_are() {
    assert_eq!(
        apply(b"pritn # \xE9\r\n// \xFF\rL").bytes,
        b"print # \xE9\r\n# \xFF\rL"
    );
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        apply(&utf16("\u{FEFF}2 2\r\n0 4\r\n")).bytes,
        utf16("\u{FEFF}init\r\n2 2\r\n0 4\r\n")
    );
    assert_eq!(apply(b"pritn\n\0\0").bytes, b"pritn\n\0\0");
}

#[test]
fn a_fix_of_a_later_pass_is_listed_at_its_original_line() {
    let applied = apply("```\nL\n> pritn\nU\n```\n".as_bytes()).applied;
    assert_eq!(
        applied.iter().map(|fix| fix.line).collect::<Vec<_>>(),
        [1, 3, 3]
    );
}

/// A line as it was meant, or nothing if it is unclear, and as it was typed.
fn line() -> impl Strategy<Value = (Option<&'static str>, &'static str)> {
    prop_oneof![
        6 => select(MISTYPED).prop_map(|(meant, _)| (Some(meant), meant)),
        6 => (select(MISTYPED), any::<Index>()).prop_map(|((meant, all), index)| (Some(meant), *index.get(all))),
        1 => select(UNCLEAR).prop_map(|typed| (None, typed)),
    ]
}

const COMMENTS: [&str; 5] = [
    " // a note",
    " -- why not",
    " /* the best so far */",
    " % so it goes",
    " <!-- see above -->",
];

/// Wraps the lines in each of the ways whose bit is set.
fn wrapped(lines: &[&str], marker: usize, ways: u8) -> String {
    let has = |bit: u8| ways >> bit & 1 == 1;
    let line = |(number, line): (usize, &&str)| {
        let marker = [
            "",
            "",
            "",
            "- ",
            &format!("{number}. "),
            &format!("Step {number}: "),
        ][marker]
            .to_owned();
        let comment = if has(0) && !line.contains('"') {
            COMMENTS[number % COMMENTS.len()]
        } else {
            ""
        };
        format!("{marker}{line}{comment}\n")
    };
    let mut script: String = (1..).zip(lines).map(line).collect();
    if has(1) {
        script = format!("```\n{script}```\n");
    }
    if has(2) {
        script = format!("// Moves of my game\n{script}");
    }
    if has(3) {
        script.replace('\n', "\r\n")
    } else {
        script
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn fixing_a_damaged_script_restores_its_meaning_or_leaves_an_error(
        lines in prop::collection::vec(line(), 1..5),
        marker in 0..6_usize,
        ways in 0..16_u8,
    ) {
        let (meant, typed): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let meant = meant.into_iter().collect::<Option<Vec<_>>>().and_then(|lines| meaning(&lines.join("\n")));
        let script = wrapped(&typed, marker, ways);
        let result = meaning(&fixed(&script));
        prop_assert!(result.is_none() || result == meant, "{script}\nbecame\n{}", fixed(&script));
        if ways & 1 == 1 && result.is_some() {
            prop_assert_eq!(fixed(&script).matches(" # ").count(), typed.iter().filter(|line| !line.contains('"')).count());
        }
        // With no marker or comment, each line has one mistake at most, and that must be fixed.
        if marker < 3 && ways & 1 == 0 {
            prop_assert_eq!(result, meant, "{}", script);
        }
    }

    #[test]
    fn a_slip_in_a_keyword_never_gives_another_meaning(
        (meant, _) in select(MISTYPED),
        at in any::<Index>(),
        letter in prop::option::of(prop::char::range('a', 'z')),
    ) {
        let keyword = meant.split(' ').next().unwrap();
        let mut typed = meant.to_owned();
        let at = at.index(keyword.len());
        typed.replace_range(at..=at, &letter.map(String::from).unwrap_or_default());
        // A one-letter word with a slip is another word, or none.
        if keyword.len() > 1 {
            let result = meaning(&fixed(&typed));
            prop_assert!(result.is_none() || result == meaning(meant), "{typed}");
        }
    }
}

#[test]
fn a_line_of_many_mistakes_is_fixed_whole() {
    let fixed = apply(format!("{}\n", "pritn;".repeat(200)).as_bytes());
    assert_eq!(
        fixed.bytes,
        format!("{}\n", "print;".repeat(200)).as_bytes()
    );
}

#[test]
fn colour_codes_are_removed() {
    let plain = "# a game\ninit\n2 0\n0 4\nL\nexpect board = [\n2 0\n4 0\n]\n";
    let by_word: String = plain
        .split_inclusive([' ', '\n'])
        .flat_map(|word| {
            [
                "\u{1B}[1;31m",
                word.trim_end(),
                "\u{1B}[0m",
                &word[word.len() - 1..],
            ]
        })
        .collect();
    let by_line = plain
        .lines()
        .flat_map(|line| ["\u{1B}[32m", line, "\u{1B}[m\n"])
        .collect();
    let cells = plain.replace('4', "\u{1B}[38;5;208m4\u{1B}[0m");
    for coloured in [by_word, by_line, cells] {
        assert_eq!(
            String::from_utf8(apply(coloured.as_bytes()).bytes).unwrap(),
            plain
        );
    }
}

#[test]
fn removing_a_fence_does_not_join_two_grids() {
    assert!(meaning(&fixed("```\ninit\n2 0\n4 8\n```\n```\n4 0\n4 8\n```\n")).is_none());
}

#[test]
fn a_value_without_a_query_is_offered_the_one_before_it() {
    let error = crate::parse("keypad 3\nexpect 138").unwrap_err();
    assert_eq!(
        error.details().fixes[0].edits[0].text,
        "expect keypad 3 = 138"
    );
}

#[test]
fn many_stray_rows_are_one_report_and_one_pass() {
    let rows = format!("L\n{}", "2 0 4 8\n".repeat(15_000));
    assert_eq!((reports(&rows), fixed(&rows) == rows), (1, true));
}
