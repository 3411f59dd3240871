//! Playing someone's game.
//!
//! Nothing tells when a game has finished drawing. So a legal board is taken as soon as it is
//! steady, and any other only when the time limit has passed.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::keyboard::Keyboard;
use super::screen::Screen;
use crate::board::{Board, Direction};
use crate::cli::interrupt;
use crate::cli::printer::progress_bar;
use crate::judge::verify::{Chooser, Found, Keep, Outcome, Size, Tally, Turn, outcomes};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

const DEFAULT_MOVES: usize = 400;
const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// Each wrong move costs a wait, and more would tell nothing new.
const MAX_WRONG: usize = 20;
/// So many wrong moves may be put down to a screen that was behind the game.
const MAX_DOUBTS: usize = 10;
const STEADY: Duration = Duration::from_millis(5);
const STEADY_AT_START: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub command: &'a [OsString],
    pub keys: &'a [String; 4],
    pub size: Option<Size>,
    pub moves: Option<usize>,
    pub timeout: Duration,
}

struct Player<'a> {
    options: Options<'a>,
    tally: Tally,
    chooser: Chooser,
    bar: ProgressBar,
    started: Instant,
    /// How long a legal board must stay. It grows if the game is caught in the middle of drawing.
    steady: Duration,
    /// About the longest that the last few moves took.
    slowest: Duration,
    keyboard: Keyboard,
    has_moved: bool,
    /// Whether a key has had no effect on the screen since the last move. It may have had one on the game.
    is_unsure: bool,
    doubts: usize,
    start_tiles: usize,
}

pub(super) fn play(options: Options, keep: Keep) -> Result<Outcome, Diagnostic> {
    interrupt::catch_all();
    let moves = options.moves.unwrap_or(DEFAULT_MOVES);
    let mut player = Player {
        options,
        tally: Tally::new(keep),
        chooser: Chooser::new(),
        bar: progress_bar("playing {wide_bar} {pos}/{len}", moves as u64),
        started: Instant::now(),
        steady: STEADY,
        slowest: Duration::ZERO,
        keyboard: Keyboard::Lines,
        has_moved: false,
        is_unsure: false,
        doubts: 0,
        start_tiles: 2,
    };
    let mut early_ends = 0;
    while !player.is_done() {
        let (mut screen, moves) =
            (Screen::start(options.command, player.options.size)?, player.tally.moves());
        let is_early = player.play_game(&mut screen)?;
        if let Some(message) = player.tally.misreading().filter(|_| options.size.is_none()) {
            return Err(screen.report(Code::UnreadableBoard, message).with_help(NO_BOARD));
        }
        match player.problem(&mut screen, is_early) {
            Some(problem) if !player.has_moved => return Err(problem),
            Some(problem) => player.tally.add_problem(problem),
            None if player.tally.moves() == moves => break,
            None => early_ends += usize::from(is_early),
        }
    }
    let mut outcome = player.tally.finish();
    if early_ends > 0 {
        let games = counted(early_ends, "game");
        outcome.notes.push(format!("{games} ended while a swipe was still possible"));
    }
    let is_about_keys = |name| ["no-move", "wrong-direction", "directions-swapped"].contains(&name);
    if outcome.findings.iter().any(|finding| is_about_keys(finding.explanation.name)) {
        outcome.notes.push(
            "if the game has other keys for L, R, U and D, give them with `--keys`".to_owned(),
        );
    }
    Ok(outcome)
}

impl Player<'_> {
    fn is_done(&self) -> bool {
        let moves = self.tally.moves();
        let is_enough = match self.options.moves {
            Some(most) => moves >= most,
            None => moves >= DEFAULT_MOVES || self.started.elapsed() > DEFAULT_TIME,
        };
        (is_enough && moves > 0 && self.has_moved)
            || self.tally.wrong_count() >= MAX_WRONG
            || self.tally.has_problems()
    }

    /// Plays until the game ends or the run is done. Says whether it ended before it had to.
    fn play_game(&mut self, screen: &mut Screen) -> Result<bool, Diagnostic> {
        let Some(mut board) = self.start_board(screen)? else { return Ok(true) };
        self.tally.start_game(&board);
        // What else the last move could have given, and the swipes that this board has ignored.
        let (mut alternatives, mut ignored) = (Vec::new(), Vec::new());
        while !self.is_done() {
            let Some(direction) = self.chooser.choose(&board, &ignored) else {
                return Ok(board.move_count() > 0);
            };
            let after = self.swipe(screen, &board, direction)?;
            let is_stuck = board.can_move(direction) || screen.terminal.is_closed;
            let Some(after) = after.clone().filter(|after| *after != board || !is_stuck) else {
                // Many games do not show their last board.
                if may_end_game(&board, direction) {
                    return Ok(false);
                }
                if after.is_none() || screen.terminal.is_closed {
                    return Ok(true);
                }
                ignored.push(direction);
                self.is_unsure = true;
                continue;
            };
            let turn = Turn::new(&board, Some(direction), &after);
            if self.doubts_move(&turn, &alternatives) {
                self.tally.resume(&after);
            } else {
                // Since the game goes on, it was not over. The first keys may only have come too soon.
                for &direction in ignored.iter().filter(|_| self.has_moved) {
                    self.tally.add(&Turn::new(&board, Some(direction), &board), &[]);
                }
                self.tally.add(&turn, &[]);
            }
            (ignored, self.is_unsure) = (Vec::new(), false);
            alternatives = outcomes(&board, direction);
            self.has_moved |= after != board;
            self.bar.set_position(self.tally.moves() as u64);
            board = after;
        }
        Ok(false)
    }

    /// A board may be drawn row by row, and get its first tiles one by one.
    fn start_board(&mut self, screen: &mut Screen) -> Result<Option<Board>, Diagnostic> {
        let Options { timeout, size, .. } = self.options;
        let is_whole = |board: &Board| {
            (size.is_some() || board.rows() == board.columns())
                && board.tile_count() >= self.start_tiles
        };
        let has_tile = |board: &Board| board.tile_count() > 0;
        let first = screen.watch(timeout.saturating_mul(3), Duration::ZERO, has_tile)?;
        if !first.as_ref().is_some_and(has_tile) {
            return Ok(None);
        }
        let board = screen.watch(timeout, STEADY_AT_START, is_whole)?;
        if let Some(board) = &board {
            (self.options.size, self.start_tiles) = (Some(Size::of(board)), board.tile_count());
            screen.reader.size = self.options.size;
        }
        Ok(board)
    }

    /// The board after a swipe, if one is shown.
    fn swipe(
        &mut self,
        screen: &mut Screen,
        before: &Board,
        direction: Direction,
    ) -> Result<Option<Board>, Diagnostic> {
        let turn = |after: &Board| Turn::new(before, Some(direction), after);
        let is_legal = |after: &Board| turn(after).is_legal();
        let (key, timeout) = (&self.options.keys[direction as usize], self.options.timeout);
        let brief = (2 * self.slowest + 4 * self.steady).min(timeout);
        self.keyboard.press(screen, key, timeout)?;
        let pressed = Instant::now();
        if !before.can_move(direction) {
            screen.watch(brief, Duration::ZERO, |after| after != before)?;
        }
        let mut after = screen.watch(brief, self.steady, is_legal)?;
        // A fault that has once outlasted the time limit need not do so again.
        let is_settled =
            after.as_ref().is_some_and(|after| !is_legal(after) && self.tally.knows(&turn(after)));
        if !is_settled {
            after = screen.watch(timeout, self.steady, is_legal)?;
        }
        self.slowest =
            screen.changed_at.saturating_duration_since(pressed).max(self.slowest * 9 / 10);
        for _ in 0..2 {
            if is_settled || after.as_ref() != Some(before) || is_legal(before) {
                break;
            }
            if self.has_moved && !may_end_game(before, direction) {
                // Some games drop a key that comes early, or take it to close a message.
                self.keyboard.press(screen, key, timeout)?;
                self.is_unsure = true;
            } else if self.has_moved || !self.keyboard.finish_line(screen, key) {
                break;
            }
            after = screen.watch(timeout, self.steady, is_legal)?;
        }
        Ok(after)
    }

    /// Whether a move may only look wrong, because the screen was behind the game before it. A key
    /// may have worked unseen, or half of one board over half of the next may have looked legal.
    fn doubts_move(&mut self, turn: &Turn, alternatives: &[Board]) -> bool {
        if turn.is_legal() || self.tally.wrong_count() > 0 {
            return false;
        }
        let is_legal_from =
            |before: &Board| Turn { before: before.clone(), ..turn.clone() }.is_legal();
        self.doubts += 1;
        if self.is_unsure && self.doubts <= MAX_DOUBTS {
            true
        } else if self.steady < self.options.timeout / 4 && alternatives.iter().any(is_legal_from) {
            self.steady *= 5;
            true
        } else {
            // The verdict is certain now, so speed matters more.
            self.steady = self.steady.min(5 * STEADY);
            false
        }
    }

    /// Ends the program, and says what was wrong with the way in which its game ended.
    fn problem(&self, screen: &mut Screen, is_early: bool) -> Option<Diagnostic> {
        let failure = screen.terminal.stop();
        if !is_early && self.has_moved {
            return None;
        }
        if let Some(status) = failure {
            let status = status.to_string().replacen(':', "", 1);
            let message = format!(
                "the game ended with {status} after {}",
                counted(self.tally.moves(), "move")
            );
            return Some(screen.report(Code::Crash, message));
        }
        match &screen.found {
            Some(Found::Unreadable(report)) => {
                Some(screen.report(Code::UnreadableBoard, report.message()).with_help(NO_BOARD))
            }
            _ if self.has_moved => None,
            Some(Found::Board(_)) => {
                Some(screen.report(Code::NoMoves, "no key moves anything").with_help(NO_KEY))
            }
            None => Some(
                screen.report(Code::NoMoves, "no board appears on the screen").with_help(NO_BOARD),
            ),
        }
    }
}

const NO_KEY: &str = "give the keys for L, R, U and D, as in `--keys h,l,k,j` or `--keys arrows`; \
a slow game needs a longer `--timeout`";
const NO_BOARD: &str = "the game must show its board at once, as rows of numbers with no panel beside them \
and no frame around each cell; `--size` gives its size, and `--timeout` more time";

/// Whether a swipe may win the game, or leave no move after its new tile.
fn may_end_game(board: &Board, direction: Direction) -> bool {
    let ends =
        |after: &Board| after.move_count() == 0 || (after.max() == 2048 && board.max() < 2048);
    board.can_move(direction) && outcomes(board, direction).iter().any(ends)
}
