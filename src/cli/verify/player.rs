//! Playing someone's game: starting it, making the swipes that the judge asks for, and recording
//! what it draws.

use std::time::{Duration, Instant};

use super::game::{InputMode, Patience, RunningGame};
use super::options::{GameCommand, PlayOptions};
use super::terminal::Terminal;
use crate::board::Direction;
use crate::cli::interrupt;
use crate::judge::verify::{
    CheckOptions, ExpectedAnswer, GameOutcome, GameStart, KeyPress, NextAction, PlannedSwipe,
    Playthrough, Referee, may_show_board,
};
use crate::language::diagnostic::Diagnostic;

/// A game may take this many times `--timeout` to show its first board.
const TIMEOUTS_FOR_LOADING: u32 = 3;
/// How long a game must print nothing, for its question or its first board to be complete.
const PAUSE_AT_START: Duration = Duration::from_millis(300);
/// How long a game must print nothing after a legal board, unless it has lost keys.
const STEADY: Duration = Duration::from_millis(3);
/// How long to wait for output that need not come, such as the answer to an idle swipe.
const SHORT_PAUSE: Duration = Duration::from_millis(15);
/// How long a game gets to end on a full board, before the next key.
const PAUSE_WHEN_FULL: Duration = Duration::from_millis(30);
/// After twice its usual pause plus this margin, a silent game has most likely finished its answer.
const MARGIN: Duration = Duration::from_millis(100);
/// The usual request to draw the screen again.
const CTRL_L: &str = "\x0C";

/// Plays a game, and tells `on_move` the number of moves so far.
pub(in crate::cli) fn play(
    command: &GameCommand,
    options: &PlayOptions,
    checks: &CheckOptions,
    on_move: &dyn Fn(usize),
) -> Result<GameOutcome, Diagnostic> {
    interrupt::catch_all();
    let started = Instant::now();
    let mut playthrough = Playthrough::new(checks, options.moves);
    let mut habits = Habits::new();
    loop {
        let terminal = Terminal::start(command.words, command.folder)?;
        let mut player = Player {
            game: RunningGame::new(terminal, habits.input_mode),
            habits: &mut habits,
            options,
            timeout: command.timeout,
        };
        let start = player.reach_first_board(playthrough.referee())?;
        let has_board = playthrough.referee().is_some() || may_show_board(&start.screen);
        playthrough.add_start(start);
        while has_board && player.act(&mut playthrough)? {
            on_move(playthrough.moves());
            if !player.game.terminal.has_ended() && playthrough.is_finished(started.elapsed()) {
                return playthrough.finish();
            }
        }
        playthrough.add_end(player.game.stop());
        habits.input_mode = player.game.input_mode;
        if !playthrough.needs_another_game(started.elapsed()) {
            return playthrough.finish();
        }
    }
}

/// What has been learnt about a game. It holds from one start to the next.
struct Habits {
    input_mode: InputMode,
    /// How many of the [`Nudge`]s it needs to show a board, once that is known.
    nudges: Option<usize>,
    /// The longest recent pause within an answer, with older pauses discounted. It is `None` until
    /// the game has answered.
    usual_pause: Option<Duration>,
    /// How long it must print nothing after a legal board. This grows if it loses keys.
    steady: Duration,
    /// Whether it reads before it prints anything.
    starts_silently: bool,
    was_last_swipe_idle: bool,
}

/// What is typed, in this order, to a game that shows no board.
#[derive(Clone, Copy, PartialEq)]
enum Nudge {
    Enter,
    Swipe,
}

impl Habits {
    fn new() -> Self {
        Self {
            input_mode: InputMode::Lines,
            nudges: None,
            usual_pause: None,
            steady: STEADY,
            starts_silently: false,
            was_last_swipe_idle: false,
        }
    }

    /// Takes the longest pause in an answer. An older pause counts for a tenth less with each move.
    fn add_pause(&mut self, pause: Duration) {
        let earlier = self.usual_pause.unwrap_or_default();
        self.usual_pause = Some(pause.max(earlier * 9 / 10));
    }
}

struct Player<'a> {
    game: RunningGame,
    habits: &'a mut Habits,
    options: &'a PlayOptions,
    timeout: Duration,
}

impl Player<'_> {
    fn key(&self, direction: Direction) -> String {
        self.options.keys[direction as usize].clone()
    }

    /// A silence after which the game has most likely finished its answer.
    fn likely_pause(&self) -> Duration {
        match self.habits.usual_pause {
            Some(pause) => (2 * pause + MARGIN).min(self.timeout),
            None => self.timeout / 3,
        }
    }

    /// Types the start text and, if no board appears, the nudges.
    fn reach_first_board(&mut self, referee: Option<&Referee>) -> Result<GameStart, Diagnostic> {
        self.await_loading()?;
        let mut is_after_swipe = self.type_start_text()?;
        let mut nudges = 0;
        for nudge in [Nudge::Enter, Nudge::Swipe] {
            // If an earlier start needed this nudge, there is no use in waiting for a board without it.
            let was_needed = self.habits.nudges.is_some_and(|needed| needed > nudges);
            if was_needed {
                self.game.await_pause(PAUSE_AT_START, self.timeout)?;
            } else if self.await_first_board(referee)? || self.game.terminal.is_flooded() {
                break;
            }
            match nudge {
                Nudge::Enter => self.game.type_text("\n"),
                Nudge::Swipe => self.game.press(&self.key(Direction::Left), self.timeout)?,
            }
            is_after_swipe |= nudge == Nudge::Swipe;
            nudges += 1;
        }
        self.await_first_board(referee)?;
        self.habits.nudges.get_or_insert(nudges);
        self.game.terminal.forget_screens();
        Ok(GameStart {
            screen: self.game.screen.clone(),
            is_after_swipe,
        })
    }

    /// Waits for the first output. A program may be slow to load, but one that starts by reading an
    /// answer may never print first.
    fn await_loading(&mut self) -> Result<(), Diagnostic> {
        let limit = if self.habits.starts_silently {
            PAUSE_AT_START
        } else if self.options.start.is_some() {
            self.timeout
        } else {
            self.timeout.saturating_mul(TIMEOUTS_FOR_LOADING)
        };
        self.game.await_output(limit)?;
        self.habits.starts_silently |= !self.game.has_drawn();
        Ok(())
    }

    /// Types each line of `--start` after a pause, and says whether the last was the key of a swipe.
    fn type_start_text(&mut self) -> Result<bool, Diagnostic> {
        let start_text = self.options.start.as_deref().unwrap_or_default();
        for line in start_text.split_inclusive('\n') {
            self.game.await_pause(PAUSE_AT_START, self.timeout)?;
            match line.strip_suffix('\n') {
                Some(text) => self.game.type_line(text, self.timeout)?,
                None => self.game.type_text(line),
            }
            self.game.await_output(self.timeout)?;
        }
        let last_line = start_text.lines().next_back().unwrap_or_default();
        Ok(self.options.keys.iter().any(|key| key == last_line))
    }

    /// Waits for something like a board, and says whether there is one.
    fn await_first_board(&mut self, referee: Option<&Referee>) -> Result<bool, Diagnostic> {
        let for_any_tile = Patience {
            steady: SHORT_PAUSE,
            silence: self.timeout,
            limit: self.timeout.saturating_mul(TIMEOUTS_FOR_LOADING),
        };
        if !self.game.await_screen(for_any_tile, may_show_board)? {
            return Ok(false);
        }
        // A board may be drawn row by row, and get its first tiles one by one.
        let for_the_rest = Patience {
            steady: SHORT_PAUSE,
            silence: PAUSE_AT_START,
            limit: self.timeout,
        };
        self.game.await_screen(for_the_rest, |screen| {
            referee.is_some_and(|referee| referee.sees_start(screen))
        })?;
        Ok(true)
    }

    /// Does what the judge asks for next, and says whether this game goes on.
    fn act(&mut self, playthrough: &mut Playthrough) -> Result<bool, Diagnostic> {
        if self.game.terminal.has_ended() || self.game.terminal.is_flooded() {
            return Ok(false);
        }
        let key = match (playthrough.next_action(), playthrough.referee()) {
            (NextAction::SwipeBlindly(direction), _) => self.swipe_blindly(direction)?,
            (NextAction::Swipe(swipe), Some(referee)) => {
                if swipe.is_from_full_board {
                    // If the game takes this board for its last, it should end before it gets a key.
                    self.game.await_pause(PAUSE_WHEN_FULL, PAUSE_WHEN_FULL)?;
                }
                if self.game.terminal.has_ended() {
                    return Ok(false);
                }
                self.swipe(&swipe, referee)?
            }
            (NextAction::AwaitGameOver, Some(referee)) => {
                self.await_game_over(referee)?;
                return Ok(false);
            }
            _ => return Ok(false),
        };
        playthrough.add_key(key);
        Ok(true)
    }

    fn swipe_blindly(&mut self, direction: Direction) -> Result<KeyPress, Diagnostic> {
        let key = self.key(direction);
        let earlier_screen = self.game.screen.clone();
        self.game.press(&key, self.timeout)?;
        self.await_answer()?;
        if self.game.finish_line(&key, &earlier_screen) {
            self.await_answer()?;
        }
        if self.game.has_drawn() {
            self.habits.add_pause(self.game.longest_pause());
        }
        Ok(KeyPress {
            direction,
            screen: self.game.screen.clone(),
            passing_screens: self.game.terminal.take_passing_screens(),
            has_drawn: self.game.has_drawn(),
            was_repeated: false,
            was_awaited: false,
        })
    }

    /// Waits until the game has printed something, and has most likely finished.
    fn await_answer(&mut self) -> Result<(), Diagnostic> {
        self.game.await_output(self.timeout)?;
        self.game.await_pause(self.likely_pause(), self.timeout)
    }

    /// Presses the key of a swipe, a second time if it seems lost, and records the answer.
    fn swipe(&mut self, swipe: &PlannedSwipe, referee: &Referee) -> Result<KeyPress, Diagnostic> {
        let key = self.key(swipe.direction);
        self.game.press(&key, self.timeout)?;
        if swipe.answer == ExpectedAnswer::NotNeeded {
            // The game need not answer. If it answers late, the record of the next move shows it.
            let usual_pause = self.habits.usual_pause.unwrap_or_default();
            self.game
                .await_output((2 * usual_pause + SHORT_PAUSE).min(self.timeout))?;
        }
        let mut is_expected = self.await_result(swipe, referee)?;
        if is_expected && self.game.has_drawn() {
            self.habits.add_pause(self.game.longest_pause());
        }

        let is_unanswered = !is_expected && !referee.sees_other_board(&self.game.screen);
        let is_running = !self.game.terminal.has_ended() && !self.game.terminal.is_flooded();
        let was_repeated = swipe.answer == ExpectedAnswer::Due && is_unanswered && is_running;
        if was_repeated {
            // Some games lose a key that comes early, or take it to close a message.
            self.game.press(&key, self.timeout)?;
            is_expected = self.await_result(swipe, referee)?;
            // The first key came too early, unless it only closed a message about an idle swipe.
            if is_expected && !self.habits.was_last_swipe_idle {
                // Back off: wait four times as long after each board, up to a quarter of the timeout.
                self.habits.steady = (4 * self.habits.steady).min(self.timeout / 4);
            }
        }
        self.habits.was_last_swipe_idle = swipe.answer == ExpectedAnswer::NotNeeded;

        let passing_screens = if is_expected {
            self.game.terminal.forget_screens();
            Vec::new()
        } else {
            self.game.terminal.take_passing_screens()
        };
        Ok(KeyPress {
            direction: swipe.direction,
            screen: self.game.screen.clone(),
            passing_screens,
            has_drawn: self.game.has_drawn(),
            was_repeated,
            was_awaited: true,
        })
    }

    /// Waits for a legal board with its score, and says whether they came.
    fn await_result(
        &mut self,
        swipe: &PlannedSwipe,
        referee: &Referee,
    ) -> Result<bool, Diagnostic> {
        let is_expected = |screen: &str| referee.expects(swipe.direction, screen);
        let patience = Patience {
            steady: self.habits.steady,
            silence: if swipe.may_hurry {
                self.likely_pause()
            } else {
                self.timeout
            },
            limit: self.timeout,
        };
        if self.game.await_screen(patience, is_expected)? {
            return Ok(true);
        }
        // A game that flushes its terminal before it reads a key may lose what it has just printed.
        let may_have_lost_board = self.game.input_mode == InputMode::Keys
            && self.game.has_drawn()
            && !referee.sees_board(&self.game.screen);
        if !may_have_lost_board {
            return Ok(false);
        }
        self.game.terminal.type_keys(CTRL_L);
        // Only the short `limit` ends a wait in vain; silence does not.
        let brief = Patience {
            silence: Duration::MAX,
            limit: self.likely_pause(),
            ..patience
        };
        self.game.await_screen(brief, is_expected)
    }

    /// Once no swipe can move a tile, waits for the game to end or to say something new. Some games do
    /// so only at the next key.
    fn await_game_over(&mut self, referee: &Referee) -> Result<(), Diagnostic> {
        let is_new = |screen: &str| referee.sees_new_text(screen);
        let mut patience = Patience::for_pause(self.likely_pause(), self.timeout);
        for direction in [Direction::Left, Direction::Up] {
            if self.game.await_screen(patience, is_new)? {
                break;
            }
            self.game.press(&self.key(direction), self.likely_pause())?;
        }
        patience.silence = self.timeout;
        self.game.await_screen(patience, is_new)?;
        // If the game now prints without end, this wait lets the terminal notice.
        self.game.await_pause(SHORT_PAUSE, self.timeout)
    }
}
