//! Ways in which people and programs write a board.

use crate::board::{Board, Tile};
use Outcome::{IsFixed, IsOffered, MayFail, Runs};

/// What is promised of a style, beyond that it never gives another board.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Runs,
    IsFixed,
    /// It runs, or one of the fixes gives the board.
    IsOffered,
    MayFail,
}

pub(super) struct Style {
    pub outcome: Outcome,
    /// What stands before, between and after the rows.
    grid: [&'static str; 3],
    /// The same for the cells of a row. A `%` before them is the row's number.
    row: [&'static str; 3],
    empty: &'static str,
    width: usize,
}

const fn style(
    outcome: Outcome,
    grid: [&'static str; 3],
    row: [&'static str; 3],
    empty: &'static str,
    width: usize,
) -> Style {
    Style {
        outcome,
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
pub(super) const STYLES: &[Style] = &[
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
    style(MayFail, LINES, ["", "\t", ""], "", 0),
    style(MayFail, LINES, ["|", " ", " |"], "", 4),
    style(MayFail, LINES, ["", "", ""], ".", 0),
    style(MayFail, LINES, ["%. ", " ", ""], "0", 0),
    style(MayFail, LINES, ["// ", " ", ""], "0", 0),
    style(MayFail, LINES, ["", " & ", " \\\\"], "0", 0),
];

impl Style {
    pub fn write(&self, board: &Board) -> String {
        let around = |[before, between, after]: [&str; 3], parts: Vec<String>| {
            format!("{before}{}{after}", parts.join(between))
        };
        let cell = |tile: &Tile| {
            let text = if tile.is_empty() {
                self.empty.to_owned()
            } else {
                tile.to_string()
            };
            format!("{text:>0$}", self.width)
        };
        let row = |(number, row): (usize, &[Tile])| {
            around(self.row, row.iter().map(cell).collect()).replace('%', &number.to_string())
        };
        around(self.grid, (1..).zip(board.tile_rows()).map(row).collect())
    }

    /// Some boards leave no trace of a row or a column, or are written just as another board is.
    pub fn can_show(&self, board: &Board) -> bool {
        let has_tile = |line: &[Tile]| line.iter().any(|tile| !tile.is_empty());
        let column = |index: usize| board.tile_rows().map(|row| row[index]).collect::<Vec<_>>();
        match (self.row, self.empty) {
            ([_, " ", _], "") => {
                board.tile_rows().all(has_tile)
                    && (0..board.columns()).all(|index| has_tile(&column(index)))
            }
            ([_, "", _], _) => board.max() < 16,
            (_, "") => board.max() > 0,
            _ => true,
        }
    }
}
