//! Ways in which people and programs write a board.

use crate::board::{Board, Tile};
use Promise::{IsFixed, IsOffered, MayFail, Runs};

/// What is promised of a style, beyond that it never gives another board.
#[derive(Clone, Copy)]
pub(super) enum Promise {
    Runs,
    /// It runs after `ops check --fix`.
    IsFixed,
    /// It runs, or one of the fixes gives the board.
    IsOffered,
    MayFail,
}

pub(super) struct GridStyle {
    pub promise: Promise,
    /// What stands before, between and after the rows.
    grid: [&'static str; 3],
    /// The same for the cells of a row. A `%` before them is the row's number.
    row: [&'static str; 3],
    /// How an empty cell is written.
    empty: &'static str,
    /// The width to which each cell is padded.
    width: usize,
}

const fn style(
    promise: Promise,
    grid: [&'static str; 3],
    row: [&'static str; 3],
    empty: &'static str,
    width: usize,
) -> GridStyle {
    GridStyle {
        promise,
        grid,
        row,
        empty,
        width,
    }
}

const LINES: [&str; 3] = ["\n", "\n", ""];
const IN_BRACKETS: [&str; 3] = [" [\n", "\n", "\n]"];
const RULED: [&str; 3] = ["\n+----+----+\n", "\n+----+----+\n", "\n+----+----+"];
const SPACES: [&str; 3] = ["", " ", ""];
const LIST: [&str; 3] = ["[", ", ", "]"];

#[rustfmt::skip]
pub(super) const STYLES: &[GridStyle] = &[
    style(Runs, LINES, SPACES, "0", 0),
    style(Runs, LINES, SPACES, ".", 5),
    style(Runs, LINES, SPACES, "·", 4),
    style(Runs, LINES, SPACES, "____", 4),
    style(Runs, LINES, ["", "\t", ""], "0", 0),
    style(Runs, LINES, ["", ",", ""], "0", 0),
    style(Runs, LINES, ["", ";", ""], "0", 0),
    style(Runs, LINES, ["", " | ", ""], "0", 4),
    style(Runs, LINES, ["| ", " | ", " |"], "", 4),
    style(Runs, LINES, ["|", " ", " |"], "0", 4),
    style(Runs, LINES, ["[", "][", "]"], "", 4),
    style(Runs, LINES, [" [", ";", "]"], "0", 5),
    style(Runs, LINES, LIST, "None", 0),
    style(Runs, [" ", "\n", ""], SPACES, "_", 0),
    style(Runs, ["\r\n\r\n  ", " # note\r\n  ", ""], SPACES, "0", 0),
    style(Runs, IN_BRACKETS, ["  ", " ", ""], "0", 4),
    style(Runs, RULED, ["|", "|", "|"], "", 4),
    style(Runs, RULED, ["|", "|", "|"], "-", 4),
    style(Runs, ["\n  ┌──┬──┐\n", "\n  ├──┼──┤\n", "\n  └──┴──┘"], ["  │ ", " │ ", " │"], "", 4),
    style(Runs, ["\n", "\n|----|----|\n", "\n|----|----|"], ["|", "|", "|"], "", 4),
    style(Runs, [" [", " / ", "]"], SPACES, "0", 0),
    style(Runs, [" ", " | ", ""], SPACES, "-", 0),
    style(Runs, [" [", "; ", "]"], SPACES, "0", 0),
    style(Runs, [" [", ";\n ", "]"], ["", ", ", ""], "0", 0),
    style(Runs, [" [", ", ", "]"], LIST, "0", 0),
    style(Runs, [" [", ",", "]"], ["[", ",", "]"], "null", 0),
    style(Runs, [" (", ", ", ")"], ["(", ", ", ")"], "0", 0),
    style(Runs, [" {\n  ", ",\n  ", ",\n};"], ["{", ", ", "}"], "0", 0),
    style(Runs, ["\n[", "\n ", "]"], ["[", " ", "]"], "0", 4),
    style(Runs, [" [\n", ",\n", "\n]"], ["  [\n    ", ",\n    ", "\n  ]"], "0", 0),
    style(Runs, ["\n/----|----\\\n", "\n|----|----|\n", "\n\\----|----/"], ["|", "|", "|"], "", 4),
    style(Runs, ["\n,--------.\n", "\n", "\n`--------'"], ["|", " ", " |"], ".", 4),
    style(IsFixed, [" np.array([", ",\n       ", "])"], LIST, "0", 4),
    style(IsFixed, [" vec![", ", ", "];"], ["vec![", ", ", "]"], "0", 0),
    style(IsFixed, [" [", ", ", "]"], ["['", "', '", "']"], "", 0),
    style(IsFixed, ["\n[", "\n ", "]"], ["[", ". ", ".]"], "0", 4),
    style(IsFixed, LINES, ["Row %: ", " ", ""], "0", 0),
    style(IsFixed, LINES, ["> ", " ", ""], "0", 0),
    style(IsFixed, ["\n```\n", "\n", "\n```"], SPACES, "0", 0),
    style(IsOffered, LINES, ["", "\t", ""], "-", 0),
    style(IsOffered, LINES, ["", ",", ""], "", 0),
    style(IsOffered, LINES, ["", ",", ","], "0", 0),
    style(IsOffered, LINES, ["\t", "\t", ""], "0", 0),
    style(IsOffered, LINES, ["", "|", ""], "", 4),
    style(IsOffered, LINES, ["| ", " | ", " |"], "--", 4),
    style(IsOffered, LINES, ["|| ", " || ", " ||"], "0", 0),
    style(IsOffered, LINES, SPACES, "----", 4),
    style(IsOffered, LINES, SPACES, "x", 0),
    style(IsOffered, LINES, SPACES, "", 4),
    style(IsOffered, LINES, ["", ",0\t", ",0"], "0", 0),
    style(IsOffered, IN_BRACKETS, ["", ";", ""], "", 0),
    style(IsOffered, [" [", ", ", "]"], SPACES, "0", 0),
    style(IsOffered, [" {", ",\n ", "}"], ["", ", ", ""], "0", 0),
    style(IsOffered, [" ", " ", ""], ["", ",", ""], "0", 0),
    style(IsOffered, ["\n", "\n\n", ""], SPACES, "0", 0),
    style(IsOffered, [" ", " // ", ""], SPACES, "0", 0),
    style(IsOffered, [" {\n", ", // a row\n", "\n}"], ["{", ", ", "}"], "0", 0),
    style(IsOffered, ["\n+--+\n", "\n|    |\n", "\n+--+"], ["|", " ", " |"], ".", 4),
    style(IsOffered, ["\n******\n", "\n", "\n******"], ["* ", " ", " *"], "0", 4),
    style(IsOffered, ["\n******\n", "\n******\n", "\n******"], ["* ", " * ", " *"], "", 4),
    style(IsOffered, ["\n######\n", "\n", "\n######"], ["# ", " # ", " #"], "", 4),
    style(IsOffered, LINES, ["", " # ", ""], "0", 0),
    style(MayFail, LINES, ["", "\t", ""], "", 0),
    style(MayFail, LINES, ["|", " ", " |"], "", 4),
    style(MayFail, LINES, ["", "", ""], ".", 0),
    style(MayFail, LINES, ["%. ", " ", ""], "0", 0),
    style(MayFail, LINES, ["// ", " ", ""], "0", 0),
    style(MayFail, LINES, ["", " & ", " \\\\"], "0", 0),
];

impl GridStyle {
    pub fn write(&self, board: &Board) -> String {
        let mut rows = Vec::new();
        for (number, tiles) in (1_usize..).zip(board.tile_rows()) {
            let cells: Vec<String> = tiles.iter().map(|&tile| self.write_cell(tile)).collect();
            rows.push(join_within(self.row, &cells).replace('%', &number.to_string()));
        }
        join_within(self.grid, &rows)
    }

    fn write_cell(&self, tile: Tile) -> String {
        let width = self.width;
        if tile.is_empty() {
            format!("{:>width$}", self.empty)
        } else {
            format!("{:>width$}", tile.to_string())
        }
    }

    /// Some boards leave no trace of a row or a column, or are written just as another board is.
    pub fn can_show(&self, board: &Board) -> bool {
        let [_, separator, _] = self.row;
        match (separator, self.empty) {
            (" ", "") => !has_empty_line(board),
            // Without a separator, only tiles of one digit can be told apart.
            ("", _) => board.max() < 16,
            (_, "") => board.max() > 0,
            _ => true,
        }
    }
}

fn join_within([before, between, after]: [&str; 3], parts: &[String]) -> String {
    format!("{before}{}{after}", parts.join(between))
}

/// Whether a whole row or column is empty.
fn has_empty_line(board: &Board) -> bool {
    let has_empty_row = board
        .tile_rows()
        .any(|row| row.iter().all(|tile| tile.is_empty()));
    let has_empty_column =
        (0..board.columns()).any(|column| board.tile_rows().all(|row| row[column].is_empty()));
    has_empty_row || has_empty_column
}
