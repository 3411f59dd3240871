//! Checking a log: telling its moves from repeated boards, undos and new games.

use std::collections::VecDeque;

use super::house_rules::{HouseRule, NewTiles};
use super::log_reader::{BOARDS_SHOWN, LogItem, PrintedBoard, read_log, untrusted_reading};
use super::moves::{
    USUAL_START_TILES, has_only_new_tiles, is_bare_swipe, is_restart, legal_directions,
    only_gains_tiles,
};
use super::outcome::{CheckOptions, GameOutcome};
use super::reading::LogKind;
use super::score::{ScoreCheck, ShownScore};
use super::score_label::ScoreLabel;
use super::size::BoardSize;
use super::tally::{Conclusion, MoveTally};
use crate::board::{Board, Operation};
use crate::judge::diagnosis::Move;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::Source;

/// How many moves an undo may take back at once.
const MAX_UNDO: usize = 100;

/// Checks every move of the games in a log. It is an error if none can be checked.
pub(crate) fn check_log(source: Source, options: &CheckOptions) -> Result<GameOutcome, Diagnostic> {
    let name = source.name().to_owned();
    let label = ScoreLabel::new(options.score_label.as_deref());
    let mut log = LogCheck::new(options);
    let kind = LogKind::WholeGame;
    let size = read_log(source, kind, options.size, &label, &mut |item| {
        log.add(item);
    })?;
    match size {
        Some(size) => log.finish(&name, size),
        None => Err(no_moves(&name, "no board")),
    }
}

fn no_moves(name: &str, content: &str) -> Diagnostic {
    let message = format!("{name} has no move to check: it holds {content}");
    Diagnostic::new(Code::NoMoves, message).in_file(name).with_help(
        "print the board after every move, as rows of numbers with `0` or `.` for an empty cell; \
         `--size` gives its size",
    )
}

struct LogCheck {
    tally: MoveTally,
    new_tiles: NewTiles,
    scores: LogScores,
    boards: usize,
    first_boards: Vec<PrintedBoard>,
    /// The board that the next move starts from.
    current: Option<PrintedBoard>,
    /// The boards before the current one, to which an undo may return.
    recent: VecDeque<Board>,
    /// A board whose sum has not grown, so that its new tile may be yet to come.
    awaiting_tile: Option<PrintedBoard>,
    /// Whether the game has printed a board between a swipe and its new tile.
    prints_bare_swipes: bool,
    /// Whether the current game began with an empty board, and has had no move yet.
    is_setting_up: bool,
    /// How many tiles the first game had before its first move, if the log may show its start.
    start_tiles: Option<usize>,
}

impl LogCheck {
    fn new(options: &CheckOptions) -> Self {
        Self {
            tally: MoveTally::new(options),
            new_tiles: NewTiles::default(),
            scores: LogScores::new(),
            boards: 0,
            first_boards: Vec::new(),
            current: None,
            recent: VecDeque::new(),
            awaiting_tile: None,
            prints_bare_swipes: false,
            is_setting_up: false,
            start_tiles: None,
        }
    }

    fn add(&mut self, item: LogItem) {
        match item {
            LogItem::Board(printed) => {
                self.boards += 1;
                if self.first_boards.len() < BOARDS_SHOWN {
                    self.first_boards.push(printed.clone());
                }
                self.add_board(printed);
                let board = match (&self.awaiting_tile, &self.current) {
                    (None, Some(current)) => Some(&current.board),
                    _ => None,
                };
                self.scores.add_board(board, self.tally.outcome.moves);
            }
            LogItem::Score(value, span) => {
                let board = self.current.as_ref().map(|printed| &printed.board);
                self.scores
                    .add_score(value, span, board, self.tally.outcome.moves);
            }
            LogItem::Unreadable(report) => {
                self.break_off();
                self.tally.outcome.add_problem(report);
            }
        }
    }

    /// Sorts a board into a repeat, a first tile, a move, an undo, a new game, or half a move.
    fn add_board(&mut self, printed: PrintedBoard) {
        if let Some(awaiting) = self.awaiting_tile.take() {
            if awaiting.board == printed.board {
                self.awaiting_tile = Some(awaiting);
                return;
            }
            if self.only_adds_new_tile(&awaiting.board, &printed.board) {
                self.prints_bare_swipes = true;
            } else {
                self.add_move(awaiting);
            }
        }
        let Some(current) = &self.current else {
            // After a board that could not be read, the same game goes on.
            self.tally.outcome.games = self.tally.outcome.games.max(1);
            self.start_from(printed);
            return;
        };
        let before = &current.board;
        let after = &printed.board;
        let is_first_tile = self.is_setting_up
            && before.tile_count() < USUAL_START_TILES
            && only_gains_tiles(before, after);
        if before == after {
            self.current = Some(printed);
        } else if is_first_tile {
            self.start_from(printed);
            self.is_setting_up = true;
        } else if after.sum() > before.sum() {
            self.add_move(printed);
        } else if self.is_undo(before, after) {
            self.tally.outcome.undos += 1;
            self.scores.interrupt();
            self.current = Some(printed);
        } else if self.is_new_game(before, after) {
            self.tally.outcome.games += 1;
            self.start_from(printed);
        } else {
            self.awaiting_tile = Some(printed);
        }
    }

    /// Whether `after` only adds the tile that `awaiting` lacks. `0 2` and then `2 2` may also be a
    /// whole move, so the game's habit decides.
    fn only_adds_new_tile(&self, awaiting: &Board, after: &Board) -> bool {
        let only_gains = only_gains_tiles(awaiting, after);
        if self.prints_bare_swipes {
            return only_gains || awaiting.differences(after).len() == 1;
        }
        let is_first_move = self.tally.outcome.moves == 0;
        only_gains && (is_first_move || legal_directions(awaiting, after).is_empty())
    }

    fn is_undo(&self, before: &Board, after: &Board) -> bool {
        after.sum() < before.sum() && self.recent.contains(after)
    }

    fn is_new_game(&self, before: &Board, after: &Board) -> bool {
        let tiles = after.tile_count();
        let has_start_tiles = tiles <= USUAL_START_TILES || Some(tiles) == self.start_tiles;
        has_start_tiles && is_restart(before, after)
    }

    fn start_from(&mut self, printed: PrintedBoard) {
        if self.tally.outcome.moves == 0 && has_only_new_tiles(&printed.board) {
            self.start_tiles = Some(printed.board.tile_count());
        }
        self.is_setting_up = printed.board.tile_count() == 0;
        self.recent.clear();
        self.scores.interrupt();
        self.current = Some(printed);
    }

    fn add_move(&mut self, after: PrintedBoard) {
        self.is_setting_up = false;
        let Some(before) = self.current.replace(after.clone()) else {
            return;
        };
        let directions = legal_directions(&before.board, &after.board);
        let made = Move {
            before: before.board.clone(),
            operation: None,
            after: after.board,
            has_new_tile: true,
        };
        if let Some(&direction) = directions.first() {
            self.new_tiles.add(&made.before, &directions, &made.after);
            for check in self.scores.checks() {
                check.add_legal_move(&made.before, direction, &made.after);
            }
            self.tally.add_right(made, Operation::Swipe(direction));
        } else {
            let places = [
                (&after.first_row, "the board after it"),
                (&before.first_row, "the board before it"),
            ];
            self.scores.interrupt();
            self.tally.add_wrong(made, &places);
        }
        if self.recent.len() == MAX_UNDO {
            self.recent.pop_front();
        }
        self.recent.push_back(before.board);
    }

    /// Ends the run of boards. The last may be a right swipe whose new tile was cut off.
    fn break_off(&mut self) {
        if let Some(awaiting) = self.awaiting_tile.take()
            && let Some(current) = &self.current
            && !(self.prints_bare_swipes && is_bare_swipe(&current.board, &awaiting.board))
        {
            self.add_move(awaiting);
        }
        self.current = None;
    }

    fn finish(mut self, name: &str, size: BoardSize) -> Result<GameOutcome, Diagnostic> {
        self.break_off();
        let Conclusion {
            mut outcome,
            is_trusted,
        } = self.tally.finish();
        if outcome.moves == 0 {
            let content = format!("{} of size {size}", counted(self.boards, "board"));
            let first_problem = outcome.problems.into_iter().next();
            return Err(first_problem.unwrap_or_else(|| no_moves(name, &content)));
        }
        if !is_trusted {
            let boards: Vec<_> = self.first_boards.iter().map(|first| &first.board).collect();
            let report = untrusted_reading(size, &boards).in_file(name);
            return Err(report.listing("the text", &text_of(&self.first_boards)));
        }

        let mut house_rules = self.new_tiles.house_rules();
        // A log may begin after some moves, so only a single tile shows how the game starts.
        if self.start_tiles == Some(1) {
            house_rules.push(HouseRule::StartTiles(1));
        }
        self.scores.likelier().conclude(&mut outcome);
        outcome
            .warnings
            .extend(house_rules.into_iter().map(HouseRule::warning));
        Ok(outcome)
    }
}

/// The lines of some boards, with a blank line between two boards.
fn text_of(boards: &[PrintedBoard]) -> String {
    let mut texts = Vec::new();
    for PrintedBoard {
        first_row,
        last_row,
        ..
    } in boards
    {
        let chunk = &first_row.chunk;
        let start = chunk.line_around(first_row.range.start).start;
        let end = if chunk.starts_with_same_line(&last_row.chunk) {
            last_row.range.end
        } else {
            chunk.content().len()
        };
        texts.push(&chunk.content()[start..end]);
    }
    texts.join("\n\n")
}

/// A log's scores may stand before their boards or after them, so it is checked in both ways.
struct LogScores {
    before_board: ScoreCheck,
    after_board: ScoreCheck,
    /// The last score since the last board.
    latest: Option<ShownScore>,
    /// Whether the last board was a whole move, and no score has followed it yet.
    is_score_due: bool,
}

impl LogScores {
    fn new() -> Self {
        Self {
            before_board: ScoreCheck::new(),
            after_board: ScoreCheck::new(),
            latest: None,
            is_score_due: false,
        }
    }

    fn checks(&mut self) -> [&mut ScoreCheck; 2] {
        [&mut self.before_board, &mut self.after_board]
    }

    fn interrupt(&mut self) {
        for check in self.checks() {
            check.interrupt();
        }
    }

    /// Takes a board, or `None` for one that still lacks its new tile.
    fn add_board(&mut self, board: Option<&Board>, moves: usize) {
        self.is_score_due = board.is_some();
        if let Some(score) = self.latest.take()
            && let Some(board) = board
        {
            self.before_board
                .add_score(&ShownScore { moves, ..score }, board);
        }
    }

    fn add_score(&mut self, value: u64, span: Span, board: Option<&Board>, moves: usize) {
        let score = ShownScore {
            value,
            moves,
            span: Some(span),
        };
        if self.is_score_due
            && let Some(board) = board
        {
            self.after_board.add_score(&score, board);
        }
        self.is_score_due = false;
        self.latest = Some(score);
    }

    fn likelier(&self) -> &ScoreCheck {
        if self.before_board.is_likelier_than(&self.after_board) {
            &self.before_board
        } else {
            &self.after_board
        }
    }
}
