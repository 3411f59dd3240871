//! Pictures of boards: one alone, those of a batch, or a strip with the steps between them.

use std::fmt;

use super::canvas::{BLACK, Canvas, DARK, MARGIN, Point, WHITE};
use super::tray::{CELL_SIDE, EMPTY_CELL_COLOR, TRAY_COLOR, Tray, tray_length};
use crate::board::{Board, Cell, Operation, Tile, one_line_grid};
use crate::judge::format::word_of_tile;
use crate::language::diagnostic::wording::{joined, shortened};

/// A row of boards wraps at this width.
const MAX_ROW_WIDTH: usize = 1500;
/// The space between two rows of boards, and between the boards of a batch.
const BOARD_GAP: usize = 24;
const MAX_TITLE_CHARACTERS: usize = 200;

/// The room that the text in a cell leaves free, on both sides together.
const CELL_PADDING: usize = 8;
/// The width of a digit in tenths of the font size, and of the widest letters.
const DIGIT_TENTHS: usize = 7;
const LETTER_TENTHS: usize = 11;
/// A cell grows until each digit has this many pixels.
const MIN_DIGIT_WIDTH: usize = 9;

/// The font size of the text above an arrow or a board, and the room for each of its characters.
const CAPTION_SIZE: usize = 15;
const CAPTION_CHARACTER_WIDTH: usize = 10;
/// How far the middle of a caption lies above its arrow or its board.
const CAPTION_RISE: usize = 16;
/// The room for the captions above each row of a batch.
const CAPTION_ROOM: usize = 24;
/// The room between two boards of a strip, unless a caption needs more.
const MIN_ARROW_ROOM: usize = 84;
/// The space between an arrow and a board.
const ARROW_GAP: usize = 12;

/// The colours of the tiles 1, 2, 4 and so on, which have dark text.
const PALE_TILES: [&str; 12] = [
    "#e4e7eb", "#fffbea", "#fff0b3", "#ffd08a", "#ffab76", "#ff9b9b", "#ffb8d2", "#fce22a",
    "#c7ea55", "#91e697", "#7fe9d0", "#87ceff",
];
/// The colours that the larger tiles take in turn, which have white text.
const DEEP_TILES: [&str; 6] = [
    "#1b4fbf", "#5b21b6", "#9d174d", "#a61b1b", "#0b6b3a", "#102a43",
];

/// A step of a strip, and the board after it.
pub(crate) struct StripStep {
    pub kind: StripStepKind,
    pub board: Board,
}

/// What changed the board. It displays as the caption of its arrow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StripStepKind {
    Operation(Operation),
    Init,
    Test,
}

/// Draws the boards of one picture from left to right, all with cells of one size.
struct BoardPainter<'a> {
    canvas: Canvas,
    /// The words that stand in place of the tiles, if the problem has any.
    words: &'a [String],
    cell_side: usize,
    /// The top left corner of whatever is drawn next.
    position: Point,
}

struct TileColors {
    fill: &'static str,
    text: &'static str,
    outline: &'static str,
}

/// One board. If there are `words`, they stand in place of its tiles.
pub(crate) fn board(board: &Board, words: &[String]) -> String {
    let mut painter = BoardPainter::new(&[board], words);
    painter.draw_board(board, None);
    let labels: Vec<_> = board.cells().map(|(_, tile)| label(tile, words)).collect();
    let grid = one_line_grid(board.columns(), &labels);
    let title = format!("The board {}", shortened(&grid, MAX_TITLE_CHARACTERS));
    painter.canvas.finish(&title)
}

/// The start boards of a batch, each under the number of its case.
pub(crate) fn batch(boards: &[&Board], words: &[String]) -> String {
    let mut painter = BoardPainter::new(boards, words);
    painter.position.y += CAPTION_ROOM;
    for (index, board) in boards.iter().enumerate() {
        let width = painter.width_of(board);
        if index > 0 && !painter.has_room_for(width) {
            painter.start_row();
            painter.position.y += CAPTION_ROOM;
        }
        painter.draw_caption(&format!("case {}", index + 1), width, painter.position.y);
        painter.draw_board(board, None);
        painter.position.x += BOARD_GAP;
    }
    let title = format!("The boards of {} cases", boards.len());
    painter.canvas.finish(&title)
}

/// Boards in reading order, with each step on an arrow before its board.
pub(crate) fn strip(start: &Board, steps: &[StripStep]) -> String {
    let mut boards = vec![start];
    boards.extend(steps.iter().map(|step| &step.board));
    let mut painter = BoardPainter::new(&boards, &[]);
    let arrow_room = arrow_room(steps);
    let mut total_width = 0;
    for board in boards {
        total_width += arrow_room + painter.width_of(board);
    }
    let wraps = steps.len() > 1 && total_width > MAX_ROW_WIDTH;
    if wraps {
        // Later rows start with an arrow, so the first leaves that room free, and the boards line up.
        painter.position.x += arrow_room;
    }

    painter.draw_board(start, None);
    for step in steps {
        if wraps && !painter.has_room_for(arrow_room + painter.width_of(&step.board)) {
            painter.start_row();
        }
        painter.draw_step(step, arrow_room);
    }
    let captions = joined(steps.iter().map(|step| step.kind), ", ");
    painter
        .canvas
        .finish(&format!("A board through {captions}"))
}

impl<'a> BoardPainter<'a> {
    /// A painter whose cells have room for the widest tile of these boards.
    fn new(boards: &[&Board], words: &'a [String]) -> Self {
        let mut cell_side = CELL_SIDE;
        for (_, tile) in boards.iter().flat_map(|board| board.cells()) {
            // The width of the label in the font size at which a digit has its minimum width.
            let text_width = width_in_tenths(&label(tile, words)) * MIN_DIGIT_WIDTH / DIGIT_TENTHS;
            cell_side = cell_side.max(text_width + CELL_PADDING);
        }
        Self {
            canvas: Canvas::default(),
            words,
            cell_side,
            position: Point {
                x: MARGIN,
                y: MARGIN,
            },
        }
    }

    fn width_of(&self, board: &Board) -> usize {
        tray_length(board.columns(), self.cell_side)
    }

    fn has_room_for(&self, width: usize) -> bool {
        self.position.x + width <= MARGIN + MAX_ROW_WIDTH
    }

    fn start_row(&mut self) {
        self.position = Point {
            x: MARGIN,
            y: self.canvas.bottom() + BOARD_GAP,
        };
    }

    /// Draws the arrow of a step, and then its board, on which the cell of a `P` is outlined.
    fn draw_step(&mut self, step: &StripStep, arrow_room: usize) {
        let height = tray_length(step.board.rows(), self.cell_side);
        let tail = Point {
            x: self.position.x + ARROW_GAP,
            y: self.position.y + height / 2,
        };
        self.canvas
            .arrow(tail, arrow_room - 2 * ARROW_GAP, TRAY_COLOR);
        self.draw_caption(&step.kind.to_string(), arrow_room, tail.y);
        self.position.x += arrow_room;
        let outlined = match step.kind {
            StripStepKind::Operation(Operation::Put(cell, _)) => Some(cell),
            _ => None,
        };
        self.draw_board(&step.board, outlined);
    }

    /// Draws text above the next thing, which has this width and whose top is at `top`.
    fn draw_caption(&mut self, text: &str, width: usize, top: usize) {
        let centre = Point {
            x: self.position.x + width / 2,
            y: top - CAPTION_RISE,
        };
        self.canvas.text(centre, text, CAPTION_SIZE, DARK);
    }

    /// Draws a board, and moves on to its right edge.
    fn draw_board(&mut self, board: &Board, outlined: Option<Cell>) {
        let tray = Tray {
            corner: self.position,
            rows: board.rows(),
            columns: board.columns(),
            cell_side: self.cell_side,
        };
        tray.draw(&mut self.canvas);
        for (cell, tile) in board.cells() {
            let area = tray.cell(cell.row() - 1, cell.column() - 1);
            let colors = TileColors::of(tile);
            let outline = (outlined == Some(cell)).then_some(colors.outline);
            self.canvas.rectangle(area, colors.fill, outline);
            if !tile.is_empty() {
                let text = label(tile, self.words);
                let font_size = self.font_size_for(&text);
                self.canvas
                    .text(area.centre(), &text, font_size, colors.text);
            }
        }
        self.position.x += self.width_of(board);
    }

    /// The largest font size at which a text fits in a cell, up to half the cell's height.
    fn font_size_for(&self, text: &str) -> usize {
        let room_in_tenths = (self.cell_side - CELL_PADDING) * 10;
        let fitting = room_in_tenths / width_in_tenths(text);
        fitting.min(self.cell_side / 2)
    }
}

impl TileColors {
    fn of(tile: Tile) -> Self {
        if tile.is_empty() {
            return Self::with_dark_text(EMPTY_CELL_COLOR);
        }
        let exponent = tile.bits() as usize - 1;
        match PALE_TILES.get(exponent) {
            Some(fill) => Self::with_dark_text(fill),
            None => Self {
                fill: DEEP_TILES[exponent % DEEP_TILES.len()],
                text: WHITE,
                outline: WHITE,
            },
        }
    }

    fn with_dark_text(fill: &'static str) -> Self {
        Self {
            fill,
            text: DARK,
            outline: BLACK,
        }
    }
}

impl fmt::Display for StripStepKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operation(operation) => operation.fmt(f),
            Self::Init => f.write_str("init"),
            Self::Test => f.write_str("test"),
        }
    }
}

/// The room between two boards of a strip, which holds the longest caption and a space on each side.
fn arrow_room(steps: &[StripStep]) -> usize {
    let mut room = MIN_ARROW_ROOM;
    for step in steps {
        let characters = step.kind.to_string().len() + 2;
        room = room.max(characters * CAPTION_CHARACTER_WIDTH);
    }
    room
}

/// The text on a tile: its word if it has one, and otherwise its number.
fn label(tile: Tile, words: &[String]) -> String {
    match word_of_tile(words, tile) {
        Some(word) => word.to_owned(),
        None => tile.to_string(),
    }
}

/// The most width that a text may take, in tenths of its font size.
fn width_in_tenths(text: &str) -> usize {
    let mut width = 0;
    for character in text.chars() {
        width += if character.is_ascii_digit() {
            DIGIT_TENTHS
        } else {
            LETTER_TENTHS
        };
    }
    width
}
