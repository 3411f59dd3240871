//! Telling the moves in a log from its other boards.

use super::boards::{Printed, read_log};
use super::size::Size;
use super::tally::{Keep, Outcome, Tally};
use super::turn::Turn;
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

#[derive(Default)]
struct Log {
    tally: Tally,
    boards: usize,
    /// The board that the next move starts from.
    last: Option<Printed>,
    /// A board that has gained nothing, so its new tile may be yet to come.
    held: Option<Printed>,
    /// Whether the game has printed a board between a swipe and its new tile.
    prints_swipes: bool,
    /// Whether it has printed an empty board, and no move since.
    is_setting_up: bool,
    start_tiles: usize,
}

/// Checks every move of the games in a log. It fails if there is none.
pub(crate) fn check_log(
    source: Source,
    size: Option<Size>,
    keep: Keep,
) -> Result<Outcome, Diagnostic> {
    let name = source.name().to_owned();
    let mut log = Log {
        tally: Tally::new(keep),
        start_tiles: 2,
        ..Log::default()
    };
    let found_size = read_log(source, size, |found| match found {
        Ok(printed) => log.add(printed),
        Err(report) => {
            log.end();
            log.tally.add_problem(report);
        }
    })?;
    log.end();
    if let Some(error) = log.tally.misreading(found_size.filter(|_| size.is_none())) {
        return Err(error.in_file(name));
    }
    let mut outcome = log.tally.finish();
    if outcome.findings.len() > 3 && 2 * outcome.wrong_count > outcome.moves {
        outcome.notes.push(
            "most moves are wrong, in many ways: see that the boards above are the log's"
                .to_owned(),
        );
    }
    if outcome.moves > 0 {
        return Ok(outcome);
    }
    let found = found_size.map_or("no board".to_owned(), |size| {
        format!("{} of size {size}", counted(log.boards, "board"))
    });
    let error = Diagnostic::new(Code::NoMoves, format!("{name} has no move to check: it holds {found}"))
        .in_file(name)
        .with_help("print the board after every move, as rows of numbers with `0` or `.` for an empty cell; `--size` gives its size");
    Err(outcome.problems.into_iter().next().unwrap_or(error))
}

impl Log {
    fn add(&mut self, printed: Printed) {
        self.boards += 1;
        match self.held.take() {
            Some(held) if held.board == printed.board => return self.held = Some(held),
            Some(held) if self.is_new_tile(&held.board, &printed.board) => {
                self.prints_swipes = true;
            }
            Some(held) => self.add_move(held),
            None => {}
        }
        let Some(last) = &self.last else {
            return self.start(printed);
        };
        let (before, after) = (&last.board, &printed.board);
        if before == after {
            self.last = Some(printed);
        } else if self.is_setting_up && before.tile_count() < 2 && only_gains(before, after) {
            self.tally.resume(after);
            self.last = Some(printed);
        } else if [0, self.start_tiles].contains(&after.tile_count()) && is_new_game(before, after)
        {
            self.start(printed);
        } else if after.sum() <= before.sum() {
            self.held = Some(printed);
        } else {
            self.add_move(printed);
        }
    }

    /// Whether `after` only adds the tile that `held` lacks. `0 2` and then `2 2` may also be a whole
    /// move, so the game's habit decides.
    fn is_new_tile(&self, held: &Board, after: &Board) -> bool {
        if self.prints_swipes {
            return only_gains(held, after) || held.differences(after).len() == 1;
        }
        let is_first = self.tally.outcome.moves == 0;
        only_gains(held, after) && (is_first || !Turn::new(held, None, after).is_legal())
    }

    fn start(&mut self, printed: Printed) {
        let board = &printed.board;
        if (1..=4).contains(&board.max()) && self.tally.outcome.moves == 0 {
            self.start_tiles = board.tile_count();
        }
        self.is_setting_up = board.tile_count() == 0;
        self.tally.start_game(board);
        self.last = Some(printed);
    }

    fn add_move(&mut self, after: Printed) {
        if let Some(before) = &self.last {
            let places = [
                (&after.span, "the board after it"),
                (&before.span, "the board before it"),
            ];
            self.tally
                .add(Turn::new(&before.board, None, &after.board), &places);
        }
        (self.last, self.is_setting_up) = (Some(after), false);
    }

    /// No more is known of this game. Its last board may be one whose new tile was cut off.
    fn end(&mut self) {
        if let Some(held) = self.held.take().filter(|_| !self.prints_swipes) {
            self.add_move(held);
        }
        self.last = None;
    }
}

/// Whether the boards differ only in cells that were empty.
fn only_gains(before: &Board, after: &Board) -> bool {
    before
        .differences(after)
        .into_iter()
        .all(|cell| before.get(cell) == Some(Tile::EMPTY))
}

/// Whether a game gives way to a board of new tiles. A small loss is taken for a lost tile.
fn is_new_game(before: &Board, after: &Board) -> bool {
    after.max() <= 4 && (before.sum() >= after.sum() + 8 || before.move_count() == 0)
}
