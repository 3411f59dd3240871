use proptest::prelude::*;
use proptest::sample::{Index, select};

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::*;
use crate::language::analysis;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic};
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
    ("L", &["swipe left", "swipe_left", "move the tiles to the left", "move('L')", "game.moveLeft();", "Direction.LEFT", "lefr", "Ｌ", "L."]),
    ("L U R", &["L -> U -> R", "L → U → R", "L→U→R", "[L, U, R]", "moves = ['L', 'U', 'R']", "Moves: L U R", "left, then up and right"]),
    ("P 1 2 4", &["P(1,2)=4", "put 1 2 4", "set cell 1 2 to 4", "P;1;2;4", "P1 2 4", "place a 4 at (1, 2)", "P(row=1, col=2, value=4)", "P 1 2 4.0", "P（1，2，4）"]),
    ("P 1 1 1024", &["P 1 1 1,024", "P 1 1 2**10", "P 1 1 1<<10"]),
    ("init 4x3", &["new 4x3", "init(4,3)", "init: 4x3", "init 4×3", "start with an empty 4x3 board"]),
    ("init [2 2 / 0 4]", &["let mut grid = [[2, 2], [0, 4]];", "inti [2 2 / 0 4]"]),
    ("print sum", &["print(sum)", "pritn smu", "console.log(board.sum());", "Print the sum.", "printsum"]),
    ("print sum; print max", &["print sum, max", "show sum and max"]),
    ("expect sum = 88", &["assert sum == 88", "expect sum 88", "expect 88 == sum", "expect(sum).toBe(88)"]),
    ("expect max > 4", &["expect 4 < max", "expect max &gt; 4", "expect max is greater than 4"]),
    ("expect board = [4 0 / 0 4]", &["expect [4 0 / 0 4]", "assertEqual(board, [[4, 0], [0, 4]])"]),
    ("keypad 3 from AB", &["keypad 3 start AB", "keypad(3, from=\"AB\")", "keypad 3 from A, B", "keypad 3 form AB", "keypad 3 start at AB"]),
    ("keypad 4 from 5", &["keypad from 5 4"]),
    ("keypad list 3 from A", &["keypad 3 list from A", "keypad 3 from A list"]),
    ("expect max >= 4; expect max <= 8", &["expect 4 <= max <= 8", "expect max >= 4 and <= 8"]),
    ("expect max >= 4", &["expect max is greater than or equal to 4", "expect max > = 4"]),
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
    "case 1:", "expect L = [4 4 0]", "L --count 3", "keypad 10 -- mod 97", "keypad 10 -- mod 97 /* the usual one */", "keypad 10 // from AB", "L //note", "// 0 4 0", "// print sum",
    "init 2 0 / 4 8 // the start", "keypad 10 997", "keypad [3]", "1000",
    "Left:", "**Left**", "(left)", "[up]", "print board after L", "keypad 4 knight", "keypad phone 5", "clear 2 3", "init L",
];

/// Lines with no certain fix, each with all the statements that it is offered, in their order.
#[rustfmt::skip]
const OFFERS: &[(&str, &[&str])] = &[
    ("P 2 1 3", &["P 2 1 2", "P 2 1 4", "P 1 3 2"]),
    ("P 1 1 2047", &["P 1 1 2048", "P 1 1 1024"]),
    ("P 0 0 2; P 1 1 4", &["P 1 1 2; P 2 2 4"]),
    ("P 0 0 2; P 4 4 4", &["P 1 1 2; P 4 4 4"]),
    ("P 0 4 2", &[]),
    ("print board[1][2]", &["print cell 1 2", "print cell 2 3"]),
    ("print cell[0][0]", &["print cell 1 1"]),
    ("expect grid[4][4] == 16", &["expect cell 4 4 = 16"]),
    ("keypad 6 to 7", &["keypad 6 # to 7"]),
    ("keypad 6 Z", &[]),
    ("keypad 2 from A-CG-I", &["keypad 2 from ABCGHI", "keypad 2 from ACGI"]),
    ("keypad 2 from A-B", &["keypad 2 from AB"]),
    ("keypad 2 from C-A", &["keypad 2 from CA"]),
    ("keypad 2 from A-Z", &[]),
    ("keypad 2 from A+C", &["keypad 2 from AC"]),
    ("init 2x2 [2 2 / 0 4]", &["init [2 2 / 0 4]"]),
    ("keypad 10 steps from A", &["keypad 10 from A"]),
    ("cout << score", &["print score"]),
    ("echo $score", &["print score"]),
    ("print \"Score:\", score", &["print score"]),
    ("print(f\"sum {sum}\")", &["print sum"]),
    ("print(max(board))", &["print max"]),
    ("print sum of tiles", &["print sum"]),
    ("print minimum", &[]),
    ("Moves of my game", &["# Moves of my game", "print moves"]),
    ("assertEquals(88, sum)", &["expect sum = 88"]),
    ("assert not max < 4", &["expect max >= 4"]),
    ("expect score == 4 points", &["expect score = 4"]),
    ("expect game over", &["expect moves = 0"]),
    ("assert not can_move()", &["expect moves = 0"]),
    ("expect gameOver == false", &["expect moves > 0"]),
    ("print locked", &["print moves"]),
    ("print max; 32", &["print max; expect max = 32"]),
    ("cell 1 2 = 4", &["expect cell 1 2 = 4", "P 1 2 4"]),
    ("keypad 2 mod", &[]),
    ("print tile count", &[]),
    ("3L 2R", &["L L L R R"]),
    ("new game", &["init", "init empty"]),
];

fn with_fix(script: &str, fix: &Fix) -> String {
    String::from_utf8(splice(script.as_bytes(), &edits_of(fix))).unwrap()
}

fn errors(script: &str) -> Vec<Diagnostic> {
    crate::check(script)
        .filter(|error| !error.is_warning())
        .collect()
}

#[test]
fn one_mistake_gives_one_report_and_its_fix_restores_the_statement() {
    for (meant, mistypings) in MISTYPED {
        for typed in *mistypings {
            assert_eq!(reports(typed), 1, "{typed}");
            assert_eq!(meaning(&fixed(typed)), meaning(meant), "{typed}");
        }
    }
}

#[test]
fn what_is_unclear_is_left_alone_and_each_offer_parses() {
    for typed in UNCLEAR {
        assert_eq!(fixed(typed), *typed);
        assert_eq!(reports(typed), 1, "{typed}");
        for fix in crate::parse(typed).unwrap_err().fixes() {
            let offered = with_fix(typed, fix);
            assert!(meaning(&offered).is_some(), "{typed} offers {offered}");
        }
    }
}

#[test]
fn a_line_is_offered_its_readings_and_no_others() {
    for (typed, expected) in OFFERS {
        let error = &errors(typed)[0];
        let offered: Vec<String> = error
            .fixes()
            .iter()
            .map(|fix| with_fix(typed, fix))
            .collect();
        assert_eq!(offered, *expected, "{typed}");
        assert!(error.certain_fix().is_none(), "{typed}");
    }
}

/// The scripts in the examples of a page: those after `-e`, `echo` or `printf`, and whole files.
fn scripts_in(page: &str) -> Vec<String> {
    let mut scripts = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if kind.contains("file=") && kind.contains(".ops") {
            scripts.push(body.to_owned());
        }
        // A command goes on in the lines that start with `> `.
        for command in body.replace("\n> ", "\n").split("$ ") {
            let pieces: Vec<&str> = command.split('\'').collect();
            for pair in pieces.chunks_exact(2) {
                if pair[0].ends_with("-e ") || pair[0] == "echo " {
                    scripts.push(pair[1].to_owned());
                } else if pair[0] == "printf " {
                    scripts.push(pair[1].replace("\\n", "\n").replace("\\t", "\t"));
                }
            }
        }
    }
    scripts
}

static BROKEN_SCRIPTS: LazyLock<Vec<String>> = LazyLock::new(broken_scripts);

/// The scripts with an error in the tables above, the manual, the transcripts and the fuzzer's finds.
fn broken_scripts() -> Vec<String> {
    let mut typed: Vec<&str> = UNCLEAR.to_vec();
    typed.extend(MISTYPED.iter().flat_map(|(_, mistypings)| *mistypings));
    typed.extend(OFFERS.iter().map(|(typed, _)| typed));
    typed.extend(SEVERAL_LINES.iter().map(|(typed, _)| typed));
    let mut scripts: Vec<String> = typed.into_iter().map(str::to_owned).collect();
    for folder in ["docs", "docs/errors", "tests/transcripts", "tests/found"] {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            // A folder, or a find that is not UTF-8.
            let Ok(text) = fs::read_to_string(&path) else {
                continue;
            };
            match path.extension() {
                Some(_) => scripts.extend(scripts_in(&text)),
                None => scripts.push(text),
            }
        }
    }
    scripts.retain(|script| !errors(script).is_empty());
    scripts
}

/// The new errors of a script after one of its fixes, and after the certain fixes that this uncovers.
/// A stray line below the fix was there before, although another report may have covered it.
fn errors_left(script: &str, error: &Diagnostic, fix: &Fix) -> Vec<String> {
    let mut others = errors(script);
    others.retain(|other| other.to_string() != error.to_string());
    let mut left = errors(&fixed(&with_fix(script, fix)));
    left.retain(|left| others.iter().all(|other| other.message() != left.message()));
    left.retain(|left| !(left.is(Code::StrayLine) && left.line() > error.line()));
    left.iter().map(|left| left.message().to_owned()).collect()
}

#[test]
fn every_offered_fix_works() {
    let mut tried = 0;
    let mut failures = Vec::new();
    for script in BROKEN_SCRIPTS.iter() {
        for error in errors(script) {
            for fix in error.fixes() {
                tried += 1;
                // A certain fix may leave another mistake, if this report or the next one names it.
                let mut notes = error.details().notes.concat();
                if let Some(next) = errors(&with_fix(script, fix)).first() {
                    notes += &next.details().notes.concat();
                }
                let mut left = errors_left(script, &error, fix);
                left.retain(|message| !(fix.is_certain && notes.contains(message)));
                if !left.is_empty() {
                    failures.push(format!("{script:?}, after \"{}\": {left:?}", fix.title));
                }
            }
        }
    }
    assert!(tried > 300, "only {tried} fixes were found");
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn each_of_several_readings_says_what_it_assumes() {
    for script in BROKEN_SCRIPTS.iter() {
        for error in errors(script)
            .iter()
            .filter(|error| error.fixes().len() > 1)
        {
            for fix in error.fixes() {
                assert!(fix.title.starts_with("if "), "{script:?}: {}", fix.title);
            }
        }
    }
}

/// Scripts with one mistake over several lines, each with what `--fix` makes of it.
const SEVERAL_LINES: &[(&str, &str)] = &[
    ("```ops\nL\n```\n", "L\n"),
    ("1. L\n2. pritn\n\n3. U\n", "L\nprint\n\nU\n"),
    ("1.L\n2.U\n", "L\nU\n"),
    ("1\tL\n2\tU\n", "1\tL\n2\tU\n"),
    ("test \"a\" {\n  L\n}\n", "test \"a\"\n  L\n"),
    ("/* one\ntwo */\nL\n", "# one\n# two\nL\n"),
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

#[test]
fn a_mistake_over_several_lines_is_one_report() {
    for (typed, result) in SEVERAL_LINES {
        assert_eq!(fixed(typed), *result);
        assert_eq!(reports(typed), 1, "{typed}");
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

/// What was copied along with a script.
#[derive(Clone, Copy, Debug)]
struct Wrapping {
    /// What starts each line. An `N` in it stands for the line's number.
    marker: &'static str,
    has_comments: bool,
    has_fence: bool,
    title: &'static str,
    line_end: &'static str,
}

fn wrapping() -> impl Strategy<Value = Wrapping> {
    let marker = select(&["", "", "", "- ", "N. ", "Step N: "][..]);
    let title = select(&["", "// Moves of my game\n"][..]);
    let line_end = select(&["\n", "\r\n"][..]);
    (marker, any::<bool>(), any::<bool>(), title, line_end).prop_map(
        |(marker, has_comments, has_fence, title, line_end)| Wrapping {
            marker,
            has_comments,
            has_fence,
            title,
            line_end,
        },
    )
}

fn wrapped(lines: &[&str], wrapping: Wrapping) -> String {
    let mut script = String::new();
    for (number, line) in (1..).zip(lines) {
        script += &wrapping.marker.replace('N', &number.to_string());
        script += line;
        if wrapping.has_comments && !line.contains('"') {
            script += COMMENTS[number % COMMENTS.len()];
        }
        script.push('\n');
    }
    if wrapping.has_fence {
        script = format!("```\n{script}```\n");
    }
    format!("{}{script}", wrapping.title).replace('\n', wrapping.line_end)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn fixing_a_damaged_script_restores_its_meaning_or_leaves_an_error(
        lines in prop::collection::vec(line(), 1..5),
        wrapping in wrapping(),
    ) {
        let (meant, typed): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let meant_lines: Option<Vec<&str>> = meant.into_iter().collect();
        let meant = meant_lines.and_then(|lines| meaning(&lines.join("\n")));
        let script = wrapped(&typed, wrapping);
        let corrected = fixed(&script);
        let result = meaning(&corrected);
        prop_assert!(result.is_none() || result == meant, "{script}\nbecame\n{corrected}");
        if wrapping.has_comments && result.is_some() {
            let commented_lines = typed.iter().filter(|line| !line.contains('"')).count();
            prop_assert_eq!(corrected.matches(" # ").count(), commented_lines);
        }
        // With no marker or comment, each line has one mistake at most, and that must be fixed.
        // Only a named board is unclear after other statements, as it may be their result.
        let has_late_board = typed[1..].iter().any(|line| line.starts_with("let "));
        if wrapping.marker.is_empty() && !wrapping.has_comments && !has_late_board {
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
    assert_eq!(error.fixes()[0].edits[0].text, "expect keypad 3 = 138");
}

#[test]
fn a_line_that_ends_in_board_is_reported_above_its_rows() {
    for title in [
        "my board",
        "Here is the grid",
        "x << board",
        "asert board x board",
    ] {
        let script = format!("{title}\n2 0\n4 8\n");
        assert_eq!(errors(&script)[0].line(), Some(1), "{title}");
    }
}

#[test]
fn many_stray_rows_are_one_report_and_one_pass() {
    let rows = format!("L\n{}", "2 0 4 8\n".repeat(15_000));
    assert_eq!(reports(&rows), 1);
    assert!(fixed(&rows) == rows);
}
