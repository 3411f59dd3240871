//! Boards inside the frames that games and people draw.

use super::{fixed, meaning, readings};

const PUZZLE: &str = "[0 0 2 4 / 0 0 4 8 / 0 2 16 32 / 0 2 2 16]";

fn below_init(lines: &[&str]) -> String {
    format!("init\n{}\n", lines.join("\n"))
}

#[track_caller]
fn assert_runs(lines: &[&str], board: &str) {
    assert_eq!(
        meaning(&below_init(lines)).unwrap(),
        format!("init {board}")
    );
}

/// Asserts that the lines are an error which offers these boards, and that `--fix` picks none.
#[track_caller]
fn assert_offers(lines: &[&str], boards: &[&str]) {
    let script = below_init(lines);
    let expected: Vec<String> = boards.iter().map(|board| format!("init {board}")).collect();
    assert_eq!(readings(&script), expected);
    assert_eq!(fixed(&script), script);
}

#[test]
fn a_border_may_have_any_corners() {
    let borders = [
        ["/---+---\\", "\\---+---/"],
        ["/=======\\", "\\_______/"],
        [",-------,", "`-------'"],
        ["o---o---o", "o---o---o"],
        ["+ - + - +", "+ - + - +"],
        [" _______ ", " ‾‾‾‾‾‾‾ "],
        ["*********", "*********"],
    ];
    for [top, bottom] in borders {
        assert_runs(&[top, "| 2 | 4 |", "| 8 | 2 |", bottom], "[2 4 / 8 2]");
    }
}

#[test]
fn a_solid_line_in_the_middle_of_a_frame_is_a_border() {
    let lines = [
        "/-------\\",
        "| 2 | 4 |",
        "|---|---|",
        "| 8 | 2 |",
        "\\-------/",
    ];
    assert_runs(&lines, "[2 4 / 8 2]");
}

#[test]
fn empty_cells_between_commas_are_no_border() {
    assert_runs(&[",2,4,", ",____,____,"], "[2 4 / 0 0]");
}

#[test]
fn blank_lines_pad_a_frame_whose_grid_spells_out_an_empty_cell() {
    let lines = [
        "+-----+", "|     |", "| 2 . |", "|     |", "| . 8 |", "+-----+",
    ];
    assert_runs(&lines, "[2 0 / 0 8]");
}

#[test]
fn other_blank_lines_may_be_padding() {
    assert_offers(&["| 2 4 |", "|     |", "| 8 2 |"], &["[2 4 / 8 2]"]);
    assert_offers(
        &["|2|.|", "| | |", "|.|8|"],
        &["[2 0 / 0 8]", "[2 0 / 0 0 / 0 8]"],
    );
    assert_offers(
        &["| | |", "|2|4|", "| | |", "|8|2|", "| | |"],
        &["[2 4 / 8 2]", "[0 0 / 2 4 / 0 0 / 8 2 / 0 0]"],
    );
}

#[test]
fn a_blank_line_is_a_row_among_blank_cells_or_between_borders() {
    assert_runs(&["|2| |", "| | |", "| |8|"], "[2 0 / 0 0 / 0 8]");
    assert_runs(&["|2|0|", "+-+-+", "| | |"], "[2 0 / 0 0]");
}

#[test]
fn a_border_may_show_blank_outer_columns() {
    for border in [
        "---+---+---+---",
        "---|---|---|---",
        "───┼───┼───┼───",
        "---------------",
    ] {
        assert_offers(
            &["   | 2 | 4 |", border, "   |   | 8 |"],
            &["[2 4 / 0 8]", "[0 2 4 0 / 0 0 8 0]"],
        );
    }
    assert_offers(
        &["   | 2 | 4 |", "---+---+---+", "   | 8 | 2 |"],
        &["[2 4 / 8 2]", "[0 2 4 / 0 8 2]"],
    );
    assert_offers(
        &["| 2 | 4 |", "+---+---+---", "| 8 | 2 |"],
        &["[2 4 / 8 2]", "[2 4 0 / 8 2 0]"],
    );
}

#[test]
fn a_border_that_is_only_too_long_shows_no_column() {
    for border in ["--------------", "+---+---+---+"] {
        assert_runs(&[border, "| 2 | 4 |", "| 8 |   |", border], "[2 4 / 8 0]");
    }
}

#[test]
fn signs_around_the_cells_may_be_a_frame() {
    let with_ring = "[0 0 0 0 / 0 2 0 0 / 0 4 8 0 / 0 0 0 0]";
    for sign in ["*", "-", ".", "_"] {
        let lines =
            ["* * * *", "* 2 0 *", "* 4 8 *", "* * * *"].map(|line| line.replace('*', sign));
        assert_offers(
            &lines.each_ref().map(String::as_str),
            &[with_ring, "[2 0 / 4 8]"],
        );
    }
    assert_offers(
        &["* 2 4 *", "* 8 2 *"],
        &["[2 4 / 8 2]", "[0 2 4 0 / 0 8 2 0]"],
    );
    assert_offers(
        &["- -", "2 0", "4 8"],
        &["[2 0 / 4 8]", "[0 0 / 2 0 / 4 8]"],
    );
}

#[test]
fn signs_that_are_the_only_empty_cells_are_no_frame() {
    assert_runs(&[". . .", ". 2 .", ". . ."], "[0 0 0 / 0 2 0 / 0 0 0]");
    assert_runs(&["* 2 * *", "* * 4 *"], "[0 2 0 0 / 0 0 4 0]");
}

#[test]
fn a_board_drawn_with_hashes_is_not_passed_over() {
    assert_offers(
        &["# # # #", "# 2 0 #", "# 4 8 #", "# # # #"],
        &["[2 0 / 4 8]", PUZZLE],
    );
    assert_offers(
        &["# the start", "#   # 2 #", "#---#---#", "#   #   #"],
        &["[0 2 / 0 0]", PUZZLE],
    );
    assert_offers(&["2 # 0", "4 # 8"], &["[2 0 / 4 8]", "[2 / 4]"]);
    assert_eq!(
        readings("expect board =\n# 2 # 0 #\n# 4 # 8 #\nL"),
        ["expect board = [2 0 / 4 8]; L"]
    );
}

#[test]
fn banners_and_rows_that_are_commented_out_stay_comments() {
    for comments in [
        "########\n# 2048 #\n########",
        "# 2 0\n# 4 8",
        "# step 1 # 2 #",
    ] {
        assert_eq!(meaning(&format!("init\n{comments}\nL")).unwrap(), "init; L");
    }
    assert_runs(&["# 2 # 2 #", "2 0 # 1", "4 8 # 2"], "[2 0 / 4 8]");
}
