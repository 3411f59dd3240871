use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::select;

use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Diagnostic, Fix};
use crate::language::fix;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::{
    Command, Condition, Expectation, Expected, Item, ItemStream, Statement, parse, statements,
};
use crate::testing::{self, seeded};

/// One way to write a board: what stands around the grid, around a row, and between the two.
#[derive(Clone, Copy, Debug)]
struct Form {
    grid: [&'static str; 3],
    row: [&'static str; 3],
    empty: &'static str,
}

impl Form {
    fn write(self, board: &Board) -> String {
        let around = |[before, between, after]: [&str; 3], parts: Vec<String>| {
            format!("{before}{}{after}", parts.join(between))
        };
        let cell =
            |tile: &Tile| if tile.is_empty() { self.empty.to_owned() } else { tile.to_string() };
        let row = |row: &[Tile]| around(self.row, row.iter().map(cell).collect());
        around(self.grid, board.tile_rows().map(row).collect())
    }
}

#[rustfmt::skip]
fn form() -> impl Strategy<Value = Form> {
    let lines = vec![["\n", "\n", ""], [" ", "\n", ""], [" [\n", "\n", "\n]"], ["\r\n\r\n  ", " # note\r\n  ", ""], [" {", "\n", "}"]];
    let one_line = vec![[" ", " / ", ""], [" ", "|", ""], [" [", "; ", "]"], [" [", ";\n ", "]"], [" (", " | ", ")"]];
    let tables = vec![
        ["\n+--+--+\n", "\n+--+--+\n", "\n+--+--+"], ["\n┌──┬──┐\n", "\n├──┼──┤\n", "\n└──┴──┘"],
        [" [\n=====\n", "\n", "\n=====\n]"], ["\n", "\n", ""], [" [\n", "\n", "\n]"],
    ];
    let lists = vec![[" [", ", ", "]"], [" {\n  ", ",\n  ", ",\n}"], ["\n[", "\n ", "]"], ["\n", "\n", ""], [" ", ",\n", ","], [" (", ",", ")"]];
    let spaced = vec![["", " ", ""], ["", ", ", ""], ["  ", "   ", " "]];
    let separated = vec![["", "\t", ""], ["", ",", ""], ["", ";", ""], ["", " | ", ""], ["", ",", ","]];
    let framed = vec![["|", "|", "|"], ["| ", " | ", " |"], ["│ ", " │ ", " │"], ["║", " │", " ║"]];
    let bracketed = vec![["[", ", ", "]"], ["{", ",", "}"], ["(", ", ", ")"], ["[ ", " ", "]"], ["[", "; ", "]"]];
    let marks = vec!["0", ".", "-", "_", "____", "..", "*", "null", "None", "nil"];
    let sheets = vec![["\n", "\n", ""], [" [\n", "\n", "\n]"]];
    prop_oneof![
        (select(lines.clone()), select(spaced.clone()), select(marks.clone())),
        (select(lines), select(separated.clone()), select(marks.clone())),
        (select(one_line), select(spaced), select(marks.clone())),
        (select(lists), select(bracketed), select(marks)),
        (select(tables), select(framed), select(vec!["", "  ", "0", "."])),
        (select(sheets), select(separated), Just("")),
    ]
    .prop_map(|(grid, row, empty)| Form { grid, row, empty })
}

/// A board with a tile at each end of its first row, since a spreadsheet's blank edge is no column.
fn board(rows: usize, columns: usize) -> impl Strategy<Value = Board> {
    testing::board(rows, columns).prop_map(move |board| {
        let mut tiles: Vec<_> = board.tile_rows().flatten().copied().collect();
        (tiles[0], tiles[columns - 1]) = (Tile::with_bits(4), Tile::with_bits(5));
        Board::new(columns, tiles)
    })
}

fn two_boards() -> impl Strategy<Value = (Board, Board)> {
    let side = || prop_oneof![30 => 2..6_usize, 1 => 6..=20_usize];
    (side(), side()).prop_flat_map(|(rows, columns)| {
        let other =
            prop_oneof![4 => testing::board(rows, columns), 1 => testing::board(1, columns)];
        (board(rows, columns), other)
    })
}

fn meaning(script: &str) -> Result<String, Diagnostic> {
    parse(script).map(|statements| joined(statements, "; "))
}

fn with_fix(script: &str, fix: &Fix) -> String {
    let edits: Vec<_> =
        fix.edits.iter().map(|edit| Edit::new(&edit.span, edit.text.clone())).collect();
    String::from_utf8(splice(script.as_bytes(), &edits)).unwrap()
}

/// What each fix of a script's only error makes of it.
#[track_caller]
fn readings(script: &str) -> Vec<String> {
    let items = ItemStream::new(Source::from_bytes("-", script));
    let errors: Vec<_> = items
        .filter_map(|item| if let Item::Error(error, _) = item { Some(error) } else { None })
        .collect();
    assert_eq!(errors.len(), 1, "{script}\n{errors:?}");
    let fixes = errors[0].details().fixes.iter();
    fixes.map(|fix| meaning(&with_fix(script, fix)).expect("no fix is an error")).collect()
}

/// Gives one byte to each read, and fails if it is asked for more than it has.
struct SlowPipe(std::vec::IntoIter<u8>);

impl Read for SlowPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer[0] = self.0.next().ok_or_else(|| io::Error::other("it would wait here"))?;
        Ok(1)
    }
}

fn first_from_pipe(script: &str) -> Option<Statement> {
    let pipe = SlowPipe(script.as_bytes().to_vec().into_iter());
    match ItemStream::new(Source::new("-", pipe)).next()? {
        Item::Command(statement) => Some(statement),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_board_in_any_form_reads_back((board, _) in two_boards(), form in form(), next in select(vec!["D", "P 1 1 2", "print"])) {
        let script = format!("init{}\n{next}\n", form.write(&board));
        let meant = format!("init {}", board.one_line_grid());
        if let Ok(read) = meaning(&script) {
            prop_assert_eq!(read, format!("{meant}; {next}"), "{}", script);
            prop_assert_eq!(first_from_pipe(&script).unwrap().to_string(), meant);
        } else {
            // Only a row of dashes or blank cells can make a form ambiguous.
            prop_assert!(matches!(form.empty, "" | "-"), "{}", script);
            prop_assert!(readings(&script).contains(&format!("{meant}; {next}")), "{}", script);
        }
    }

    #[test]
    fn a_rewritten_board_means_the_new_one((old, new) in two_boards(), form in form()) {
        let script = format!("L # before\nexpect board ={} # last\nR\n", form.write(&old));
        let Ok(parsed) = parse(&script) else { return Ok(()) };
        let Some(Command::Expect(Expectation { value_span, condition: Condition { value: Expected::Board(_), .. } })) = parsed[1].command() else {
            panic!("{script}");
        };
        let rewritten = splice(script.as_bytes(), &super::rewrite(value_span, &new, ""));
        let rewritten = String::from_utf8(rewritten).unwrap();
        let meant = format!("L; expect board = {}; R", new.one_line_grid());
        prop_assert_eq!(meaning(&rewritten).ok(), Some(meant), "{}\n{}", script, rewritten);
        prop_assert_eq!(rewritten.matches('#').count(), script.matches('#').count());
    }
}

#[test]
fn the_largest_table_fits() {
    let board = Board::empty(64, 64);
    let form =
        Form { grid: ["\n+--+\n", "\n+--+\n", "\n+--+"], row: ["|\t", "\t|\t", "\t|"], empty: "0" };
    let read = meaning(&format!("init{}", form.write(&board))).unwrap();
    assert_eq!(read, format!("init {}", board.one_line_grid()));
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
        "init\n| 2 | - |\n|-|-|\n| - | 8 |",
        "init [2, 0], [0, 8]",
        "init ([[2, 0], [0, 8]]);",
        "init [|[|2; 0|]; [|0; 8|]|]",
        "init # the start\n\n# top row\n2 0\n0 8\n\n# done",
        "init,,,\n2,0,,\n0,8,,",
        "init\t2\t\n\t\t8",
        "init 2 0 /\n0 8",
        "\tinit [\n\t\t2\t0\n\t\t\n\t\t0\t8\n\t]",
    ];
    for script in scripts {
        assert_eq!(meaning(script).ok().as_deref(), Some("init [2 0 / 0 8]"), "{script}");
    }
}

#[test]
fn a_row_of_only_tabs_is_a_row() {
    assert_eq!(meaning("init [\n2\t4\n\t\n8\t2\n]").unwrap(), "init [2 4 / 0 0 / 8 2]");
    assert_eq!(meaning("init\n\t\n2\t4\n\t\nL").unwrap(), "init [0 0 / 2 4 / 0 0]; L");
    assert_eq!(meaning("init [\n2 4\n\t\n8 2\n]").unwrap(), "init [2 4 / 8 2]");
    assert_eq!(meaning("init\n\t\t\t\nL").unwrap(), "init; L");
}

#[test]
fn a_separator_at_the_edge_of_every_row_adds_no_cell() {
    assert_eq!(meaning("init\n2,,4,\n,8,8,").unwrap(), "init [2 0 4 / 0 8 8]");
    assert_eq!(meaning("init [\n\t\t2\t4\t\n\t\t8\t2\t\n]").unwrap(), "init [2 4 / 8 2]");
}

#[test]
fn a_header_keeps_a_blank_column() {
    assert_eq!(readings("init\n\tA\tB\n1\t2\t\n2\t4\t"), ["init [2 0 / 4 0]"]);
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
        let read = meaning(&format!("{script}\nL R\nP 1 1 2")).ok();
        assert_eq!(
            read.as_deref(),
            Some("keypad layout [1 2 / . \"#\"]; L; R; P 1 1 2"),
            "{script}"
        );
    }
    assert_eq!(meaning("keypad layout [* 0]").unwrap(), "keypad layout [* 0]");
}

#[test]
fn a_clear_mistake_is_fixed() {
    let scripts = [
        "init np.array([[2, 0],\n  [4, 8]], dtype=int32)",
        "init = new int[][] {{2, 0}, {4, 8}};",
        "init vec![vec![2, 0], vec![4, 8]]",
        "init [array([2., 0.]), array([4., 8.])]",
        "init [[\"2\", \"\"], [\"4\", \"8\"]]",
        "init [[2.0, NaN], [4.0, 8.0]]",
        "init \"2 0 / 4 8\"",
        "init {\n  {2, 0}, // top\n  {4, 8}  /* bottom */\n}",
        "init [2 0 // 4 8]",
        "init 2 0; 4 8",
        "init [[2, 0], [4, 8]",
        "init [[2, 0, [4, 8]]",
        "init [[2, 0], 4, 8]]",
        "init [2, 0], [4, 8]]",
        "init [2 0 / 4 8)",
        "init\n| A | B |\n|---|---|\n| **2** |   |\n| 4 | 8 |",
        "init\n| | |\n|---|---|\n| 2 |   |\n| 4 | 8 |",
        "init\n   0  1\n0  2  0\n1  4  8",
        "init\n     [,1] [,2]\n[1,]    2    0\n[2,]    4    8",
        "init\nRow 1: 2 0\nRow 2: 4 8",
        "init\nA 2 0\nB 4 8",
        "init\n;A;B\n1;2;\n2;4;8",
        "init\n| | A | B |\n|-|-|-|\n| 1 | 2 | |\n| 2 | 4 | 8 |",
        "init\n    1   2\n  +---+---+\n1 | 2 |   |\n2 | 4 | 8 |\n  +---+---+",
        "init\n    0 1\n0 | 2 0\n1 | 4 8",
        "init\n> 2 0\n> 4 8",
        "init {\"board\": [[2, 0], [4, 8]]}",
        "init\n- [2, 0]\n- [4, 8]",
        "init\n* 2 0\n* 4 8",
        "init\n2\n2 0\n4 8",
    ];
    for script in scripts {
        let script = format!("{script}\nL\n");
        assert!(parse(&script).is_err(), "{script}");
        let fixed = String::from_utf8(fix::apply(script.as_bytes()).bytes).unwrap();
        assert_eq!(meaning(&fixed).ok().as_deref(), Some("init [2 0 / 4 8]; L"), "{script}");
    }
}

#[test]
fn two_readings_are_both_offered_and_neither_is_applied() {
    let cases = [
        ("init 4 4", ["init 4x4", "init [4 4]"]),
        ("init [2;0]", ["init [2 0]", "init [2 / 0]"]),
        ("init [2 0; 4 8\n2 2; 4 4]", ["init [2 0 4 8 / 2 2 4 4]", "init [2 0 / 4 8 / 2 2 / 4 4]"]),
        ("init [\n2,0\t4,0\n8,0\t2,0\n]", ["init [2 4 / 8 2]", "init [2 0 4 0 / 8 0 2 0]"]),
        ("init\n2,,\n,4,\n8,,", ["init [2 0 0 / 0 4 0 / 8 0 0]", "init [2 0 / 0 4 / 8 0]"]),
        ("init\n|1|2|\n|---|---|\n|4|8|", ["init [4 8]", "init [1 2 / 4 8]"]),
        ("init\n02\n04", ["init [0 2 / 0 4]", "init [2 / 4]"]),
        ("init\n0 | 2 0\n1 | 4 8", ["init [2 0 / 4 8]", "init [0 2 0 / 1 4 8]"]),
        ("init\n- 2 4\n- 8 16", ["init [2 4 / 8 16]", "init [0 2 4 / 0 8 16]"]),
        ("init\n1\t2\t4\n2\t8\t16", ["init [2 4 / 8 16]", "init [1 2 4 / 2 8 16]"]),
        ("init [2. 4]", ["init [2 4]", "init [2 0 4]"]),
    ];
    for (script, expected) in cases {
        assert_eq!(readings(script), expected, "{script}");
        assert_eq!(fix::apply(script.as_bytes()).bytes, script.as_bytes());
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
        "init\n+-------+\n| 2     |\n|     4 |\n+-------+",
        "init\n| 2     |\n| 4     |",
        "init\n| 2   4   |\n|   8   2 |",
        "init\n| 2 4 |\n|     |",
        "init {\"board\": [[2, 0], [4, 8]], \"score\": 4}",
        "init tensor([[2, 0], [4, 8]], device='cuda:0')",
    ];
    for script in scripts {
        assert!(parse(script).is_err(), "{script}");
        assert_eq!(fix::apply(script.as_bytes()).bytes, script.as_bytes(), "{script}");
    }
}

#[test]
fn a_complete_grid_does_not_wait_for_the_next_line() {
    for script in ["init [2 0 / 4 8]\n", "init 2 0 / 4 8\n", "init [[2 0]]\n", "init [\n2 0\n]\n"] {
        assert!(first_from_pipe(script).is_some(), "{script}");
    }
}

#[test]
fn only_a_flat_square_gets_a_warning() {
    let warns = |script: String| {
        let parsed = statements(ItemStream::new(Source::from_bytes("-", script))).unwrap();
        super::warning(&parsed[0]).is_some()
    };
    let cells = |count| "2 ".repeat(count);
    let counts: Vec<_> =
        (1..=64).filter(|&count| warns(format!("init [{}]", cells(count)))).collect();
    assert_eq!(counts, [9, 25, 36, 49, 64]);
    assert!(warns(format!("expect board =\n{}", cells(9))));
    assert!(warns("keypad layout [1 2 3 4 5 6 7 8 9]".to_owned()));
    assert!(!warns(format!("init [[{}]]", cells(9))));
}
