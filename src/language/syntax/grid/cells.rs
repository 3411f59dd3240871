//! The content of a grid: a board's tiles, or a layout's keys.

use super::Grid;
use crate::board::{Board, Tile};
use crate::keypad::{Layout, MAX_KEYS};
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic, is_invisible};
use crate::language::syntax::grammar::{Node, Rule};
use crate::language::syntax::{mistake, operand};

impl Grid {
    /// `lead` is what stands before the grid, for the help: `init`, or `expect board =`.
    pub fn board(&self, lead: &str) -> Result<Board, Diagnostic> {
        let rows = self.rows()?;
        let cell_count = rows.iter().map(Vec::len).sum::<usize>();
        if !self.is_bracketed() && !self.has(Rule::slash) && cell_count != 16 {
            return Err(self.ambiguous(lead, &rows.concat()));
        }
        let tiles = rows.iter().flatten().map(tile).collect::<Result<_, _>>()?;
        Ok(Board::new(self.columns(&rows)?, tiles))
    }

    pub fn layout(&self) -> Result<Layout, Diagnostic> {
        let rows = self.rows()?;
        let mut places = Vec::new();
        let mut keys: Vec<(char, &Node)> = Vec::new();
        for cell in rows.iter().flatten() {
            let place = key(cell)?;
            places.push(place);
            let Some(name) = place else { continue };
            if let Some((_, first)) =
                keys.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name))
            {
                return Err(Diagnostic::new(
                    Code::DuplicateKey,
                    format!("the key `{name}` is there twice"),
                )
                .at(&cell.span(), "again here")
                .at(&first.span(), "first here")
                .with_help("keys are distinct, whatever their letter case; `.` is no key"));
            }
            if keys.len() == MAX_KEYS {
                let error =
                    Diagnostic::new(Code::Limit, format!("a layout has at most {MAX_KEYS} keys"));
                return Err(error.at(&cell.span(), "the first one too many"));
            }
            keys.push((name, cell));
        }
        if keys.is_empty() {
            let error = Diagnostic::new(Code::BadGrid, "this layout has no key");
            return Err(error.at(&self.span, "here").with_help("a layout has at least one key"));
        }
        Ok(Layout::new(self.columns(&rows)?, places))
    }

    /// Cells with no brackets and no `/`, which could be a size or a row.
    fn ambiguous(&self, lead: &str, cells: &[Node]) -> Diagnostic {
        let not_a_number =
            cells.iter().filter(|cell| !cell.is(Rule::number)).find_map(|cell| tile(cell).err());
        let row = quoted(&format!("{lead} [{}]", self.span.as_str()));
        let help = match cells {
            _ if self.span.after().trim_start_matches(' ').starts_with(';') && cells.len() > 2 => {
                "`;` ends the statement; part the rows with `/`".to_owned()
            }
            [rows, ..] if lead == "init" && cells.len() <= 2 => {
                let (rows, columns) = (rows.as_str(), cells[cells.len() - 1].as_str());
                let size = quoted(&format!("init {rows}x{columns}"));
                format!("write {size} for an empty board, or {row} for one row of tiles")
            }
            _ => {
                format!("write {row} for one row; a grid over several lines needs its brackets too")
            }
        };
        not_a_number.unwrap_or_else(|| {
            Diagnostic::new(
                Code::BadGrid,
                "a grid without brackets needs a `/` or exactly 16 cells",
            )
            .at(&self.span, counted(cells.len(), "cell"))
            .with_help(help)
        })
    }
}

fn tile(cell: &Node) -> Result<Tile, Diagnostic> {
    const CELLS: &str = "a cell is a power of two, or `0`, `.`, `-` or `_` if it is empty";
    let (text, span) = (cell.as_str(), cell.span());
    if cell.is(Rule::number) {
        return operand::tile(cell, CELLS);
    }
    if [".", "-", "_"].contains(&text) {
        return Ok(Tile::EMPTY);
    }
    let is_digits =
        |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let error = mistake::malformed(cell).or_else(|| mistake::bad_number(cell));
    let error = error.unwrap_or_else(|| {
        let message = format!("{} is not a tile", span.quoted());
        Diagnostic::new(Code::BadTile, message).at(&span, "not a number").with_help(CELLS)
    });
    let either = |alone: &str, parted: String| {
        format!(
            "write {} for the tile, or {} for it and an empty cell",
            quoted(alone),
            quoted(&parted)
        )
    };
    Err(
        match (text.strip_suffix('.').filter(is_digits), text.strip_prefix('-').filter(is_digits)) {
            (Some(value), _) => error.with_help(either(value, format!("{value} ."))),
            (_, Some(value)) => error.with_help(either(value, format!("- {value}"))),
            _ if text.contains(['{', '}']) => error.with_help("write `[` and `]` for `{` and `}`"),
            _ if text.contains('|') || text.contains("--") => {
                error.with_help("leave out the table's borders")
            }
            _ => error,
        },
    )
}

fn key(cell: &Node) -> Result<Option<char>, Diagnostic> {
    let span = cell.span();
    let is_quoted = cell.is(Rule::string);
    let name = if is_quoted { operand::string(&span)? } else { span.as_str().to_owned() };
    let mut characters = name.chars();
    let help = match (characters.next(), characters.next()) {
        (Some('.'), None) if !is_quoted => return Ok(None),
        (Some(key), None) if !is_invisible(key) && (is_quoted || Layout::is_plain_key(key)) => {
            return Ok(Some(key));
        }
        (Some('-' | '_'), None) => {
            "write `.` where there is no key, or put this key in quotes".to_owned()
        }
        (Some(key), None) => format!("put it in quotes: `\"{key}\"`"),
        _ => "a key is one character; put spaces between the keys".to_owned(),
    };
    Err(mistake::odd_character(&span).unwrap_or_else(|| {
        let error = Diagnostic::new(Code::BadKey, format!("{} is not a key", span.quoted()));
        error.at(&span, "not one letter, digit or `*`").with_help(help)
    }))
}
