//! Playing someone's game.
//!
//! Nothing tells when a game has finished drawing. So a legal board is taken as soon as it is
//! steady, and any other only when the time limit has passed.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::game::Game;
use super::options::PlayOptions;
use crate::board::{Board, Direction};
use crate::cli::interrupt;
use crate::cli::printer::progress_bar;
use crate::cli::process::in_words;
use crate::judge::verify::{Chooser, Keep, Outcome, Size, Tally, Turn, outcomes};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

const DEFAULT_MOVES: usize = 400;
const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// Each wrong move costs a wait, and more would tell nothing new.
const MAX_WRONG: usize = 20;
/// So many wrong moves may be put down to a key that worked unseen.
const MAX_DOUBTS: usize = 10;
const STEADY: Duration = Duration::from_millis(5);

const NO_KEY: &str = "give the keys for L, R, U and D, as in `--keys h,l,k,j` or `--keys arrows`; \
a slow game needs a longer `--timeout`, and no menu may come first";
const NO_BOARD: &str = "the game must show its board at once, as rows of numbers with no panel beside them \
and no frame around each cell; `--size` gives its size, and `--timeout` more time";

struct Player<'a> {
    options: &'a PlayOptions,
    game: Game<'a>,
    tally: Tally,
    chooser: Chooser,
    bar: ProgressBar,
    /// How long a legal board must stay. It grows if the game is caught in the middle of drawing.
    steady: Duration,
    /// About the longest that the last few moves took.
    slowest: Duration,
    has_moved: bool,
    /// Whether a key has had no effect on the screen since the last move. It may have had one on the game.
    is_unsure: bool,
    doubts: usize,
}

pub(super) fn play(
    options: &PlayOptions,
    size: Option<Size>,
    keep: Keep,
) -> Result<Outcome, Diagnostic> {
    interrupt::catch_all();
    let mut player = Player {
        options,
        game: Game::start(options, size)?,
        tally: Tally::new(keep),
        chooser: Chooser::new(),
        bar: progress_bar(
            "playing {wide_bar} {pos}/{len}",
            options.moves.unwrap_or(DEFAULT_MOVES) as u64,
        ),
        steady: STEADY,
        slowest: Duration::ZERO,
        has_moved: false,
        is_unsure: false,
        doubts: 0,
    };
    let mut early_ends = 0;
    loop {
        let moves = player.tally.outcome.moves;
        let is_early = player.play_game()?;
        let guess = player.game.size.filter(|_| size.is_none());
        let misreading = player
            .tally
            .misreading(guess)
            .map(|error| error.with_help(NO_BOARD));
        let is_fatal = misreading.is_some() || !player.has_moved;
        match misreading
            .or_else(|| player.problem(is_early))
            .map(|it| player.game.terminal.shown_in(it))
        {
            Some(problem) if is_fatal => return Err(problem),
            Some(problem) => player.tally.add_problem(problem),
            None => early_ends += usize::from(is_early),
        }
        if player.is_done() || player.tally.outcome.moves == moves {
            break;
        }
        player.game.restart()?;
    }
    let mut outcome = player.tally.finish();
    if early_ends > 0 {
        let games = counted(early_ends, "game");
        outcome
            .notes
            .push(format!("{games} ended while a swipe was still possible"));
    }
    let is_about_keys = |name| ["no-move", "wrong-direction", "directions-swapped"].contains(&name);
    if outcome
        .findings
        .iter()
        .any(|finding| is_about_keys(finding.explanation.name))
    {
        outcome
            .notes
            .push("if the game has other keys, give them with `--keys`".to_owned());
    }
    Ok(outcome)
}

impl Player<'_> {
    fn is_done(&self) -> bool {
        let Outcome {
            moves,
            wrong_count,
            problem_count,
            ..
        } = self.tally.outcome;
        let is_enough = match self.options.moves {
            Some(most) => moves >= most,
            None => moves >= DEFAULT_MOVES || self.bar.elapsed() > DEFAULT_TIME,
        };
        (is_enough && self.has_moved) || wrong_count >= MAX_WRONG || problem_count > 0
    }

    /// Plays until the game ends or the run is done. Says whether it ended before it had to.
    fn play_game(&mut self) -> Result<bool, Diagnostic> {
        let Some(mut board) = self.game.first_board()? else {
            return Ok(true);
        };
        self.tally.start_game(&board);
        // What else the last move could have given, and the swipes that this board has ignored.
        let (mut alternatives, mut ignored) = (Vec::new(), Vec::new());
        let mut may_have_won = false;
        while !self.is_done() || !ignored.is_empty() {
            let Some(direction) = self.chooser.choose(&board, &ignored) else {
                if board.move_count() > 0 && self.has_moved && !may_have_won {
                    let report = Diagnostic::new(
                        Code::WrongMove,
                        "the game stops answering while a swipe is possible",
                    );
                    self.tally.add_problem(self.game.terminal.shown_in(report));
                    return Ok(false);
                }
                return Ok(board.move_count() > 0);
            };
            let after = match self.swipe(&board, direction)? {
                // Many games do not show their last board, or at once start again.
                after
                    if may_end_game(&board, direction)
                        && after
                            .as_ref()
                            .is_none_or(|it| *it == board || it.max() <= 4) =>
                {
                    return Ok(false);
                }
                Some(after) if after != board || !board.can_move(direction) => after,
                Some(_) if !self.game.terminal.is_closed => {
                    ignored.push(direction);
                    self.is_unsure = true;
                    continue;
                }
                _ => return Ok(true),
            };
            let turn = Turn::new(&board, Some(direction), &after);
            if self.doubts_move(turn, &alternatives) {
                self.tally.resume(&after);
            } else {
                // Since the game goes on, it was not over. The first keys may only have come too soon.
                for &direction in ignored.iter().filter(|_| self.has_moved) {
                    self.tally
                        .add(Turn::new(&board, Some(direction), &board), &[]);
                }
                self.tally.add(turn, &[]);
            }
            (ignored, self.is_unsure) = (Vec::new(), false);
            alternatives = outcomes(&board, direction);
            self.has_moved |= after != board;
            may_have_won = after.max() > board.max() || (may_have_won && after == board);
            self.bar.set_position(self.tally.outcome.moves as u64);
            board = after;
        }
        Ok(false)
    }

    /// The board after a swipe, if one is shown.
    fn swipe(&mut self, before: &Board, direction: Direction) -> Result<Option<Board>, Diagnostic> {
        let is_legal = |after: &Board| Turn::new(before, Some(direction), after).is_legal();
        let timeout = self.options.timeout;
        let brief = (2 * self.slowest + 4 * self.steady).min(timeout);
        self.game.press(direction)?;
        let pressed = Instant::now();
        if !before.can_move(direction) {
            self.game
                .watch(brief, Duration::ZERO, |after| after != before)?;
        }
        // A fault that has once outlasted the time limit need not do so again.
        if let Some(after) = self.game.watch(brief, self.steady, is_legal)?
            && !is_legal(&after)
            && self.tally.knows(Turn::new(before, Some(direction), &after))
        {
            return Ok(Some(after));
        }
        let mut after = self.game.watch(timeout, self.steady, is_legal)?;
        self.slowest = self
            .game
            .changed_at
            .saturating_duration_since(pressed)
            .max(self.slowest * 9 / 10);
        for _ in 0..2 {
            if after.as_ref() != Some(before) || is_legal(before) {
                break;
            }
            if self.has_moved && !may_end_game(before, direction) {
                // Some games drop a key that comes early, or take it to close a message.
                self.game.press(direction)?;
                self.is_unsure = true;
            } else if self.has_moved || !self.game.finish_line(direction) {
                break;
            }
            after = self.game.watch(timeout, self.steady, is_legal)?;
        }
        Ok(after)
    }

    /// Whether a move may only look wrong, because the screen was behind the game before it. A key
    /// may have worked unseen, or half of one board over half of the next may have looked legal.
    fn doubts_move(&mut self, turn: Turn, alternatives: &[Board]) -> bool {
        if turn.is_legal() || self.tally.outcome.wrong_count > 0 {
            return false;
        }
        self.doubts += 1;
        if self.is_unsure && self.doubts <= MAX_DOUBTS {
            return true;
        }
        let may_be_torn = self.steady < self.options.timeout / 4
            && alternatives
                .iter()
                .any(|before| Turn { before, ..turn }.is_legal());
        // Once the verdict is certain, speed matters more.
        self.steady = if may_be_torn {
            5 * self.steady
        } else {
            self.steady.min(5 * STEADY)
        };
        may_be_torn
    }

    /// Ends the program, and says what was wrong with the way in which its game ended.
    fn problem(&mut self, is_early: bool) -> Option<Diagnostic> {
        let (code, message, help) = match (self.game.terminal.stop(), &self.game.found) {
            _ if !is_early && self.has_moved => return None,
            (Some(status), _) => {
                let status = in_words(status);
                let moves = counted(self.tally.outcome.moves, "move");
                let message = format!("the game ended with {status} after {moves}");
                return Some(Diagnostic::new(Code::Crash, message));
            }
            (None, Some(Err(report))) => (Code::UnreadableBoard, report.message(), NO_BOARD),
            _ if self.has_moved => return None,
            (None, Some(Ok(_))) => (Code::NoMoves, "no key moves anything", NO_KEY),
            (None, None) => (Code::NoMoves, "no board appears on the screen", NO_BOARD),
        };
        Some(Diagnostic::new(code, message).with_help(help))
    }
}

/// Whether a swipe may win the game, or leave no move after its new tile.
fn may_end_game(board: &Board, direction: Direction) -> bool {
    let ends =
        |after: &Board| after.move_count() == 0 || (after.max() == 2048 && board.max() < 2048);
    board.can_move(direction) && outcomes(board, direction).iter().any(ends)
}
