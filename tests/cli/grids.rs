//! Boards as people paste them.

use crate::sandbox::Sandbox;

/// A script with CRLF line ends that expects each of these grids after a swipe.
fn script(grids: [&str; 4]) -> String {
    let expects = grids.map(|grid| format!("expect board ={grid}\n")).concat();
    format!("init\n8 8\n0 4\nL\n{expects}print sum\n").replace('\n', "\r\n")
}

#[test]
fn an_update_keeps_the_form_of_each_expected_board() {
    let sandbox = Sandbox::new();
    let before = [
        "\n+----+----+\n|  8 |  8 | # top\n|    |  4 |\n+----+----+",
        "\n8\t8\n\t4",
        " {{8, 8}, {null, 4}};",
        "\n8 8 8 # three\n0 4 4",
    ];
    let after = [
        "\n+----+----+\n| 16 |    | # top\n|  4 |    |\n+----+----+",
        // With its second column blank, the spreadsheet would be read as one column.
        "\n[\n  16 0\n   4 0\n]",
        " {{16, null}, {4, null}};",
        "\n[ # three\n  16 0\n   4 0\n]",
    ];
    sandbox.write("a.ops", script(before));
    assert_eq!(sandbox.shell("ops test --update --force a.ops").status, 0);
    assert_eq!(sandbox.read("a.ops"), script(after));
}

#[test]
fn a_pasted_table_runs_however_the_file_is_saved() {
    let sandbox = Sandbox::new();
    let script = "init\n┌───┬───┐\n│ 2 │   │\n├───┼───┤\n│   │ 8 │\n└───┴───┘\nL\nprint board";
    let utf16 = format!("\u{FEFF}{script}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved: [Vec<u8>; 4] = [
        script.into(),
        script.replace('\n', "\r").into(),
        script.replace(' ', "\u{A0}").replace('\n', " \r\n").into(),
        utf16,
    ];
    for bytes in saved {
        sandbox.write("a.ops", bytes);
        assert_eq!(sandbox.shell("ops a.ops").fine(), "2 0\n8 0\n");
    }
}
