use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::joined;

/// How a game prints a board. `N` stands for a cell's number, `R` for the cells of a row, `B` for a
/// row of blank cells, and `S` for the sum of the tiles.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub head: &'static str,
    pub cell: &'static str,
    pub empty: &'static str,
    pub row: &'static str,
    pub between: &'static str,
    pub foot: &'static str,
}

pub const PLAIN: Style = Style {
    head: "",
    cell: "N ",
    empty: "0",
    row: "R\n",
    between: "",
    foot: "",
};

pub const STYLES: &[Style] = &[
    PLAIN,
    Style {
        foot: "\n",
        ..PLAIN
    },
    Style {
        head: "Score: S\n",
        cell: "N\t",
        empty: "-",
        row: "R\r\n",
        foot: "1 - left\n2 - right\n3 - up\n4 - down\n> 2\n",
        ..PLAIN
    },
    Style {
        head: "Your move (w/a/s/d): ",
        cell: " N",
        empty: ".",
        ..PLAIN
    },
    Style {
        head: "Score: S  ",
        cell: " N",
        empty: "_",
        foot: "2026 10 21 12\n",
        ..PLAIN
    },
    Style {
        head: "\x1B[2J\x1B[H",
        cell: "\x1B[1;33m N\x1B[0m",
        empty: "·",
        between: "\n\n",
        foot: "\n   S pts\n",
        ..PLAIN
    },
    Style {
        cell: " N",
        row: "R   Score: S\n",
        between: "\n",
        foot: "\n\n",
        ..PLAIN
    },
    Style {
        head: "- - - - -\n",
        cell: "N, ",
        empty: "None",
        row: "[R],\n",
        foot: "* * * *\n",
        ..PLAIN
    },
    Style {
        head: "[",
        row: " [R]\n",
        foot: "]\nmove S\n",
        ..PLAIN
    },
    Style {
        head: "1 2 3 4 5\n",
        ..PLAIN
    },
    Style {
        head: "+----+----+\n",
        cell: " N |",
        empty: " ",
        row: "|R\n",
        between: "+----+----+\n",
        foot: "+----+----+\n",
    },
    Style {
        head: "|----|----|----|----|\n",
        cell: " N |",
        empty: " ",
        row: "|R\n",
        between: "|----|----|----|----|\n",
        foot: "\n",
    },
    Style {
        head: "┌──┬──┐\n",
        cell: " N │",
        empty: " ",
        row: "│B\n│R\n│B\n",
        between: "├──┼──┤\n",
        foot: "└──┴──┘\n",
    },
    Style {
        head: "Score S\n",
        cell: "[ N]",
        empty: " ",
        ..PLAIN
    },
    Style {
        head: "[12:00:01] S: board=[",
        cell: "N, ",
        row: "[R]",
        between: ", ",
        foot: "] score=S\n",
        ..PLAIN
    },
    Style {
        row: "R",
        between: "/ ",
        foot: "\n",
        ..PLAIN
    },
    Style {
        head: "=== 2 0 4 8 ===\n",
        ..PLAIN
    },
    Style {
        head: "Score: S ",
        cell: " N |",
        empty: " ",
        row: "|R\n",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: " N |",
        empty: " ",
        row: "|R 4 points\n",
        foot: "\n",
        ..PLAIN
    },
    Style {
        head: "Move?",
        cell: "N\t",
        empty: ".",
        ..PLAIN
    },
    Style {
        head: "Move:",
        ..PLAIN
    },
    Style {
        head: "2 0 4 8\n\n",
        empty: ".",
        foot: "free: [(0, 1), (0, 2), (1, 1), (2, 2), (2, 0)]\n",
        ..PLAIN
    },
    Style {
        row: "12:00:01 R 4th\n",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: "'N', ",
        empty: " ",
        row: "[R]\n",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: " N |",
        empty: " ",
        row: "|B\n|R\n|B\n",
        between: "+--+--+\n",
        foot: "+--+--+\n",
        ..PLAIN
    },
    Style {
        head: "[,1] [,2] [,3]\n",
        cell: " N",
        row: "[1,] R\n",
        ..PLAIN
    },
    Style {
        cell: "N\t",
        empty: "",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: " N |",
        empty: " ",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: "| N |",
        empty: " ",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: "'N', ",
        empty: ".",
        row: "[R]\n",
        foot: "\n",
        ..PLAIN
    },
    Style {
        cell: "N. ",
        row: "[R]\n",
        foot: "\n",
        ..PLAIN
    },
    Style {
        empty: "-1",
        foot: "\n",
        ..PLAIN
    },
];

impl Style {
    pub fn log(&self, boards: &[Board]) -> String {
        boards.iter().map(|board| self.board(board)).collect()
    }

    pub fn board(&self, board: &Board) -> String {
        let rows = joined(board.tile_rows().map(|row| self.row(row)), self.between);
        let text = format!("{}{rows}{}", self.head, self.foot);
        text.replace("Score", "score")
            .replace('S', &board.sum().to_string())
    }

    fn row(&self, tiles: &[Tile]) -> String {
        let cells: String = tiles.iter().map(|&tile| self.cell(tile)).collect();
        let blanks = self.cell(Tile::EMPTY).repeat(tiles.len());
        self.row
            .replace('R', cells.trim_end_matches(", "))
            .replace('B', &blanks)
    }

    fn cell(&self, tile: Tile) -> String {
        match tile.value() {
            0 => self.cell.replace('N', self.empty),
            value => self.cell.replace('N', &value.to_string()),
        }
    }
}
