mod frames;
mod styles;

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::select;

use super::text::{BARS, CLOSING_BRACKETS, OPENING_BRACKETS};
use super::token::GridToken;
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Diagnostic, Fix};
use crate::language::fix;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::flat_grid_warning;
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::{Command, Expectation, Item, ItemStream, Statement, parse};
use crate::testing::seeded;
use styles::{Promise, STYLES};

/// The statements of a script as `ops` writes them, such as `init [2 0 / 4 8]; L`.
fn meaning(script: &str) -> Result<String, Diagnostic> {
    parse(script).map(|statements| joined(statements, "; "))
}

fn with_fix(script: &str, fix: &Fix) -> String {
    let edits: Vec<_> = fix
        .edits
        .iter()
        .map(|edit| Edit::new(&edit.span, edit.text.clone()))
        .collect();
    String::from_utf8(splice(script.as_bytes(), &edits)).unwrap()
}

/// The only error of a script.
#[track_caller]
fn only_error(script: &str) -> Diagnostic {
    let Err(mut errors) = statements_or_errors(script) else {
        panic!("this has no error: {script}");
    };
    assert_eq!(errors.len(), 1, "{script}\n{errors:?}");
    errors.remove(0)
}

/// The statements of a script, or else all its errors.
fn statements_or_errors(script: &str) -> Result<Vec<Statement>, Vec<Diagnostic>> {
    let mut statements = Vec::new();
    let mut errors = Vec::new();
    for item in ItemStream::new(Source::from_bytes("-", script)) {
        match item {
            Item::Error(error, _) => errors.push(error),
            item => statements.extend(item.into_statements()),
        }
    }
    if errors.is_empty() {
        Ok(statements)
    } else {
        Err(errors)
    }
}

/// What a fix makes of a script: its statements, or the message of its next error.
fn meaning_with_fix(script: &str, fix: &Fix) -> String {
    meaning(&with_fix(script, fix)).unwrap_or_else(|error| error.to_string())
}

/// What each fix of a script's only error makes of it.
#[track_caller]
fn readings(script: &str) -> Vec<String> {
    let error = only_error(script);
    let mut readings = Vec::new();
    for fix in error.fixes() {
        readings.push(meaning_with_fix(script, fix));
    }
    readings
}

/// Gives one byte to each read, and fails if it is asked for more than it has.
struct SlowPipe(std::vec::IntoIter<u8>);

impl Read for SlowPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer[0] = self
            .0
            .next()
            .ok_or_else(|| io::Error::other("it would wait here"))?;
        Ok(1)
    }
}

/// The first statement of a script, unless the parser would wait for more text before it gives that.
fn first_from_pipe(script: &str) -> Option<Statement> {
    let pipe = SlowPipe(script.as_bytes().to_vec().into_iter());
    match ItemStream::new(Source::new("-", pipe)).next()? {
        Item::Command(statement) => Some(statement),
        _ => None,
    }
}

/// The script after `ops check --fix`.
fn fixed(script: &str) -> String {
    String::from_utf8(fix::apply(script.as_bytes()).bytes).unwrap()
}

/// A tile with this probability, and otherwise an empty cell.
fn cell(probability: f64) -> impl Strategy<Value = Tile> + Clone {
    let value = select(&[2, 2, 4, 4, 8, 16, 128, 1024][..]);
    prop::option::weighted(probability, value)
        .prop_map(|value| Tile::new(value.unwrap_or(0)).unwrap())
}

/// A board that is sparse, half full or full.
fn board(rows: usize, columns: usize) -> impl Strategy<Value = Board> {
    select(&[0.2, 0.6, 0.999_999][..])
        .prop_flat_map(move |probability| vec![cell(probability); rows * columns])
        .prop_map(move |tiles| Board::new(columns, tiles))
}

fn size() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![3 => Just((4, 4)), 6 => (2..6_usize, 2..6_usize), 1 => Just((2, 8))]
}

fn any_board() -> impl Strategy<Value = Board> {
    size().prop_flat_map(|(rows, columns)| board(rows, columns))
}

/// A board of few columns or few rows. Such a board may look like another, as 1x16 does like 4x4.
fn thin_board() -> impl Strategy<Value = Board> {
    prop_oneof![(1..=17_usize, 1..=2_usize), (1..=4_usize, 1..=17_usize)]
        .prop_flat_map(|(rows, columns)| board(rows, columns))
}

/// Two boards, which mostly have the same size.
fn old_and_new_board() -> impl Strategy<Value = (Board, Board)> {
    size().prop_flat_map(|(rows, columns)| {
        let new = prop_oneof![4 => board(rows, columns), 1 => board(1, columns)];
        (board(rows, columns), new)
    })
}

/// Checks that a script gives the `meant` statements or an error, and that the promise holds.
fn check_promise(script: &str, meant: &str, promise: Promise) {
    let errors = match statements_or_errors(script) {
        Ok(statements) => {
            assert_eq!(joined(statements, "; "), meant, "{script}");
            let from_pipe = first_from_pipe(script).unwrap().to_string();
            assert!(meant.starts_with(&from_pipe), "{script}");
            return;
        }
        Err(errors) => errors,
    };
    // A script that `--fix` leaves as it is still has its errors, and need not be parsed again.
    let fixed_script = fixed(script);
    let mut is_fixed = false;
    if fixed_script != script
        && let Ok(after_fix) = meaning(&fixed_script)
    {
        assert_eq!(after_fix, meant, "{script}");
        is_fixed = true;
    }
    match promise {
        Promise::Runs => panic!("this does not run: {script}"),
        Promise::IsFixed => assert!(is_fixed, "{script}"),
        Promise::IsOffered => {
            assert_eq!(errors.len(), 1, "{script}\n{errors:?}");
            let mut fixes = errors[0].fixes().iter();
            assert!(
                fixes.any(|fix| meaning_with_fix(script, fix) == meant),
                "{script}"
            );
        }
        Promise::MayFail => {}
    }
}

/// Checks that writing `new` over the board of the script's second statement changes nothing else.
fn check_rewrite(script: &str, statements: &[Statement], new: &Board) {
    let Some(Command::Expect(Expectation { value_span, .. })) = statements[1].command() else {
        panic!("{script}");
    };
    let rewritten = splice(script.as_bytes(), &super::rewrite(value_span, new, ""));
    let rewritten = String::from_utf8(rewritten).unwrap();
    let meant = format!("L; expect board = {}; R", new.one_line_grid());
    assert_eq!(
        meaning(&rewritten).ok(),
        Some(meant),
        "{script}\n{rewritten}"
    );
    assert_eq!(rewritten.matches('#').count(), script.matches('#').count());
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_board_in_any_style_gives_that_board_or_an_error(
        board in any_board(),
        next in select(&["D", "P 1 1 2", "print"][..]),
    ) {
        let meant = format!("init {}; {next}", board.one_line_grid());
        for style in STYLES.iter().filter(|style| style.can_show(&board)) {
            let script = format!("init{}\n{next}\n", style.write(&board));
            check_promise(&script, &meant, style.promise);
        }
    }

    #[test]
    fn a_rewritten_board_means_the_new_one((old, new) in old_and_new_board()) {
        for style in STYLES {
            let script = format!("L # before\nexpect board ={} # last\nR\n", style.write(&old));
            if let Ok(statements) = parse(&script) {
                check_rewrite(&script, &statements, &new);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_ops_writes_keeps_its_meaning(board in thin_board()) {
        let meant = format!("init {}", board.one_line_grid());
        for grid in [board.one_line_grid(), board.aligned_grid(""), board.aligned_grid("\t")] {
            prop_assert_eq!(meaning(&format!("init {grid}")).ok(), Some(meant.clone()), "{}", grid);
        }
    }
}

#[test]
fn the_lists_of_signs_agree_with_the_grammar() {
    // This range ends with the last box-drawing character.
    for sign in '!'..='\u{257F}' {
        let rule = GridToken::at(&format!("{sign}\n"), 0).rule;
        assert_eq!(rule == Rule::bar, BARS.contains(&sign), "{sign}");
        assert_eq!(
            rule == Rule::open,
            OPENING_BRACKETS.contains(&sign),
            "{sign}"
        );
        assert_eq!(
            rule == Rule::close,
            CLOSING_BRACKETS.contains(&sign),
            "{sign}"
        );
    }
}

#[test]
fn the_largest_table_fits() {
    let row = format!("+--+\n|{}\n", "\t0\t|".repeat(64));
    let read = meaning(&format!("init\n{}+--+", row.repeat(64))).unwrap();
    assert_eq!(
        read,
        format!("init {}", Board::empty(64, 64).one_line_grid())
    );
}

#[test]
fn the_last_cell_of_a_column_is_no_count() {
    assert_eq!(
        parse(&format!("init\n{}", "2\n".repeat(65)))
            .unwrap_err()
            .code(),
        "ops::limit"
    );
}

#[test]
fn comments_do_not_make_a_grid_too_large() {
    let script = format!("init [\n2 0\n{}4 8\n]", "#\n".repeat(40_000));
    assert_eq!(meaning(&script).unwrap(), "init [2 0 / 4 8]");
}

#[test]
fn forms_with_one_meaning_run() {
    let scripts = [
        "init\n| 2 |   |\n|---|:-:|\n|   | 8 |",
        "init\n| 2 |   |\n|-|-|\n|   | 8 |",
        "init\n 2 |\n---+---\n   | 8",
        "init\n+-----+\n| 2 0 |\n| 0 8 |\n+-----+",
        "init\n+---+---+\n|   |   |\n| 2 |   |\n+---+---+\n|   |   |\n|   | 8 |\n+---+---+",
        "init\n|     2     0 |\n|     0     8 |",
        "init\n _______\n| 2 |   |\n|___|___|\n|   | 8 |\n|___|___|",
        "init\n|   |   |\n| 2 |   |\n|___|___|\n|   |   |\n|   | 8 |\n|___|___|",
        "init\n[ 2][  ]\n[  ][ 8]",
        "init\n[ 2 |   ]\n[   | 8 ]",
        "init [2, 0], [0, 8]",
        "init ([[2, 0], [0, 8]]);",
        "init [|[|2; 0|]; [|0; 8|]|]",
        "init # the start\n\n# top row\n2 0\n0 8\n\n# done",
        "init,,,\n2,0,,\n0,8,,",
        "init 2 0 /\n0 8",
        "init 2 0; 0 8",
        "init\n2 ·\n· 8",
        "init\n[2;  ]\n[ ; 8]",
        "\tinit [\n\t\t2\t0\n\t\t\n\t\t0\t8\n\t]",
    ];
    for script in scripts {
        assert_eq!(
            meaning(script).ok().as_deref(),
            Some("init [2 0 / 0 8]"),
            "{script}"
        );
    }
}

#[test]
fn a_row_of_only_tabs_is_a_row() {
    assert_eq!(
        meaning("init [\n2\t4\n\t\n8\t2\n]").unwrap(),
        "init [2 4 / 0 0 / 8 2]"
    );
    assert_eq!(
        meaning("init\n\t\n2\t4\n\t\nL").unwrap(),
        "init [0 0 / 2 4 / 0 0]; L"
    );
    assert_eq!(
        meaning("init [\n2 4\n\t\n8 2\n]").unwrap(),
        "init [2 4 / 8 2]"
    );
    assert_eq!(meaning("init\n\t\t\t\nL").unwrap(), "init; L");
}

#[test]
fn a_valid_grid_is_not_second_guessed() {
    assert_eq!(
        meaning("init\n1 0 0\n2 0 0").unwrap(),
        "init [1 0 0 / 2 0 0]"
    );
    assert_eq!(
        meaning("init\n1\t2\t4\n2\t8\t16").unwrap(),
        "init [1 2 4 / 2 8 16]"
    );
    assert_eq!(meaning("init\t2 / 4").unwrap(), "init [2 / 4]");
    assert_eq!(meaning("init\n128\n2048").unwrap(), "init [128 / 2048]");
}

#[test]
fn a_separator_at_the_edge_is_spare_in_code_and_where_an_empty_cell_is_spelled_out() {
    assert_eq!(
        meaning("init\n2,0,4,\n0,8,8,").unwrap(),
        "init [2 0 4 / 0 8 8]"
    );
    assert_eq!(
        meaning("init [\n\t\t2\t0\t\n\t\t8\t2\t\n]").unwrap(),
        "init [2 0 / 8 2]"
    );
    assert_eq!(
        meaning("init {\n2, 4,\n8, 2,\n}").unwrap(),
        "init [2 4 / 8 2]"
    );
}

#[test]
fn layouts_take_the_same_forms() {
    let scripts = [
        "keypad layout [['1', '2'], [., '#']]",
        "keypad layout {{1, 2}, {., \"#\"}}",
        "keypad layout\n| 1 | 2 |\n|---|---|\n|   | '#' |",
        "keypad layout\n1 2\n. '#'",
        "keypad layout 1 2 / . '#'",
    ];
    for script in scripts {
        let read = meaning(&format!("{script}\nL R U\nP 1 1 2")).ok();
        assert_eq!(
            read.as_deref(),
            Some("keypad layout [1 2 / . \"#\"]; L; R; U; P 1 1 2"),
            "{script}"
        );
    }
    assert_eq!(
        meaning("keypad layout\n,U,\nL,X,R").unwrap(),
        "keypad layout [. U . / L X R]"
    );
    assert_eq!(
        meaning("keypad layout [* 0]").unwrap(),
        "keypad layout [* 0]"
    );
}

#[test]
fn a_clear_mistake_is_fixed() {
    let scripts = [
        "init np.array([[2, 0],\n  [4, 8]], dtype=int32)",
        "init = new int[][] {{2, 0}, {4, 8}};",
        "init vec![vec![2, 0], vec![4, 8]]",
        "init [array([2., 0.]), array([4., 8.])]",
        "init [[\"2\", \"\"], [\"4\", \"8\"]]",
        "init [[2.000e+00 0.000e+00]\n [4.000e+00 8.000e+00]]",
        "init [[2.0, NaN], [4.0, 8.0]]",
        "init \"2 0 / 4 8\"",
        "init [[2, 0], [4, 8]",
        "init [2 0 / 4 8)",
        "init\n| A | B |\n|---|---|\n| **2** |   |\n| 4 | 8 |",
        "init\n   0  1\n0  2  0\n1  4  8",
        "init\n     [,1] [,2]\n[1,]    2    0\n[2,]    4    8",
        "init\nRow 1: 2 0\nRow 2: 4 8",
        "init\nA 2 0\nB 4 8",
        "init\n;A;B\n1;2;\n2;4;8",
        "init\n| | A | B |\n|-|-|-|\n| 1 | 2 | |\n| 2 | 4 | 8 |",
        "init\n    1   2\n  +---+---+\n1 | 2 |   |\n2 | 4 | 8 |\n  +---+---+",
        "init\n> 2 0\n> 4 8",
        "init {\"board\": [[2, 0], [4, 8]]}",
        "init\n- [2, 0]\n- [4, 8]",
    ];
    for script in scripts {
        let script = format!("{script}\nL\n");
        assert!(parse(&script).is_err(), "{script}");
        assert_eq!(
            meaning(&fixed(&script)).ok().as_deref(),
            Some("init [2 0 / 4 8]; L"),
            "{script}"
        );
    }
}

#[test]
fn each_reading_is_offered_and_none_is_applied() {
    let cases: &[(&str, &[&str])] = &[
        ("init 4 4", &["init 4x4", "init [4 4]"]),
        ("init [2;0]", &["init [2 0]", "init [2 / 0]"]),
        (
            "init [2 2 4, 0 2 2]",
            &["init [2 2 4 0 2 2]", "init [2 2 4 / 0 2 2]"],
        ),
        (
            "init [2 0; 4 8\n2 2; 4 4]",
            &["init [2 0 / 4 8 / 2 2 / 4 4]", "init [2 0 4 8 / 2 2 4 4]"],
        ),
        (
            "init [\n2,\n0,\n4\n]",
            &["init [2 0 4]", "init [2 / 0 / 4]"],
        ),
        (
            "init\n2,,\n,4,\n8,,",
            &["init [2 0 0 / 0 4 0 / 8 0 0]", "init [2 0 / 0 4 / 8 0]"],
        ),
        ("init [\n2\t\n\t4\n]", &["init [2 0 / 0 4]", "init [2 / 4]"]),
        (
            "init\n|1|2|\n|---|---|\n|4|8|",
            &["init [1 2 / 4 8]", "init [4 8]"],
        ),
        (
            "init\n| 2 | 4 |\n| -- | -- |",
            &["init [2 4 / 0 0]", "init [2 4]"],
        ),
        (
            "init\n|2| |4| |8|\n|8| |2| |4|",
            &["init [2 0 4 0 8 / 8 0 2 0 4]", "init [2 4 8 / 8 2 4]"],
        ),
        (
            "init\n|| 2 | 4 ||\n|| 8 | 2 ||",
            &["init [2 4 / 8 2]", "init [0 2 4 0 / 0 8 2 0]"],
        ),
        (
            "init\n   |  2|  8|\n   |  4|  2|",
            &["init [2 8 / 4 2]", "init [0 2 8 / 0 4 2]"],
        ),
        (
            "init\n|  2|  8|   \n|  4|  2|   ",
            &["init [2 8 / 4 2]", "init [2 8 0 / 4 2 0]"],
        ),
        (
            "init\n2 - 0\n8 - 2",
            &["init [2 0 / 8 2]", "init [2 0 0 / 8 0 2]"],
        ),
        (
            "init [\n[2][4]\n[8][2]\n]",
            &["init [2 4 / 8 2]", "init [2 / 4 / 8 / 2]"],
        ),
        ("init [2,,4; ,8,]", &["init [2 0 4 / 0 8 0]"]),
        ("init\n02\n04", &["init [0 2 / 0 4]", "init [2 / 4]"]),
        (
            "init\n- 2 4\n- 8 16",
            &["init [2 4 / 8 16]", "init [0 2 4 / 0 8 16]"],
        ),
        (
            "init 2 0 4 // 0 2 2",
            &["init [2 0 4 / 0 2 2]", "init [2 0 4]"],
        ),
        ("init [[2, 0], 4, 8]]", &["init [2 0 / 4 8]"]),
        ("init\n2\n2 0\n4 8", &["init [2 0 / 4 8]"]),
        ("init\n2 0\n4 8\n2", &["init [2 0 / 4 8]"]),
        (
            "keypad layout [1 2\n# 0\n]",
            &["keypad layout [1 2 / \"#\" 0]", "keypad layout [1 2]"],
        ),
        (
            "keypad layout\nA B\nL R",
            &["keypad layout [A B / L R]", "keypad layout [A B]; L; R"],
        ),
        ("init,,,\n2,0\n4,x", &["init [2 0 / 4 0]"]),
        ("init [3 5 / 2 100]", &[]),
        ("init nan", &[]),
        ("keypad layout\nAB\nCE", &["keypad layout [A B / C E]"]),
    ];
    for &(script, expected) in cases {
        assert_eq!(readings(script), expected, "{script}");
        assert_eq!(fixed(script), script);
    }
}

#[test]
fn what_may_mean_another_board_is_left_alone() {
    let scripts = [
        "init np.zeros((4, 4))",
        "init np.transpose([[2, 0], [4, 8]])",
        "init Array(4)",
        "init [\"2 0\", \"4 8\"]",
        "init [[1, 1, 3], [0, 5, 2]]",
        "init\n2 0\n4 8\n\n2 0\n4 8",
        "init\n2 0\n4 8\n-----\n2 0\n4 8",
        "init\n[2 0] [2 0]\n[4 8] [4 8]",
        "init\n2 x\n4 8",
        "init [\n2,,4\n8,8\n]",
        "init [...]",
        "init 222",
        "init [2 | 4; 8 | 2]",
        "init [[2][4], [8][2]]",
        "init 0|4| | 4|16|",
        "init\n[2] [4]\n[8]",
        "init\n2|4\n8",
        "keypad layout\n[1] [2] [3]\n    [0]",
        "init\n\tA\tB\n1\t2\t4",
        "init\n+-------+\n| 2     |\n|     4 |\n+-------+",
        "init\n| 2     |\n| 4     |",
        "init\n| 2   4   |\n|   8   2 |",
        "init\n| 2 4 |\n|     |",
        "init {\"board\": [[2, 0], [4, 8]], \"score\": 4}",
        "init tensor([[2, 0], [4, 8]], device='cuda:0')",
    ];
    for script in scripts {
        assert!(parse(script).is_err(), "{script}");
        assert_eq!(fixed(script), script);
    }
}

#[test]
fn a_complete_grid_does_not_wait_for_the_next_line() {
    for script in [
        "init [2 0 / 4 8]\n",
        "init 2 0 / 4 8\n",
        "init [[2 0]]\n",
        "init [\n2 0\n]\n",
    ] {
        assert!(first_from_pipe(script).is_some(), "{script}");
    }
}

fn has_flat_grid_warning(script: &str) -> bool {
    flat_grid_warning(&parse(script).unwrap()[0]).is_some()
}

#[test]
fn only_a_row_that_looks_meant_as_a_square_gets_a_warning() {
    let counts: Vec<usize> = (1..=64)
        .filter(|&count| has_flat_grid_warning(&format!("init [{}]", "2 ".repeat(count))))
        .collect();
    assert_eq!(counts, [9, 15, 17, 25, 36, 49, 64]);
    assert!(has_flat_grid_warning("expect board =\n2 2 2 2 2 2 2 2 2"));
    assert!(has_flat_grid_warning("keypad layout [1 2 3 4 5 6 7 8 9]"));
    assert!(!has_flat_grid_warning("init [[2 2 2 2 2 2 2 2 2]]"));
}
