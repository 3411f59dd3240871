//! Playing someone's game: starting it, making the swipes that the judge asks for, and recording
//! what it draws.

use std::time::{Duration, Instant};

use super::game::{InputMode, Patience, RunningGame};
use super::options::{GameCommand, PlayOptions};
use super::terminal::Terminal;
use crate::board::Direction;
use crate::cli::interrupt;
use crate::judge::verify::{
    CheckOptions, GameOutcome, GameStart, KeyPress, NextAction, PlannedSwipe, Playthrough, Referee,
    may_show_board,
};
use crate::language::diagnostic::Diagnostic;

/// How long a game must print nothing, for its question or its first board to be complete.
const PAUSE_AT_START: Duration = Duration::from_millis(300);
/// How long it must print nothing after a legal board, at first.
const STEADY: Duration = Duration::from_millis(3);
/// The same after a swipe that moves nothing or fills the board, to which it may say more.
const SHORT_PAUSE: Duration = Duration::from_millis(15);
/// What is added to twice a game's usual pause, for it to have finished in all likelihood.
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
    /// About the longest that it has lately paused within an answer, once it has given one.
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
        let start_text = self.options.start.as_deref().unwrap_or_default();
        let mut is_after_swipe = false;
        // A program may be slow to load, but one that starts by reading may never print first.
        let mut first_wait = if start_text.is_empty() {
            3 * self.timeout
        } else {
            self.timeout
        };
        if self.habits.starts_silently {
            first_wait = PAUSE_AT_START;
        }
        self.game.await_output(first_wait)?;
        self.habits.starts_silently |= !self.game.has_drawn();
        for line in start_text.split_inclusive('\n') {
            self.game.await_pause(PAUSE_AT_START, self.timeout)?;
            self.game.type_text(line);
            self.game.await_output(self.timeout)?;
            is_after_swipe = self.options.keys.iter().any(|key| key == line.trim_end());
        }

        let mut nudges = 0;
        for nudge in [Nudge::Enter, Nudge::Swipe] {
            if self.habits.nudges.is_some_and(|needed| needed > nudges) {
                self.game.await_pause(PAUSE_AT_START, self.timeout)?;
            } else if self.await_first_board(referee)? || self.game.terminal.is_flooded() {
                break;
            }
            match nudge {
                Nudge::Enter => self.game.type_text("\n"),
                Nudge::Swipe => self
                    .game
                    .press(&self.key(Direction::Left), Duration::ZERO)?,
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

    /// Waits for something like a board, and says whether there is one.
    fn await_first_board(&mut self, referee: Option<&Referee>) -> Result<bool, Diagnostic> {
        let mut patience = Patience {
            steady: SHORT_PAUSE,
            silence: self.timeout,
            limit: 3 * self.timeout,
        };
        if !self.game.await_screen(patience, may_show_board)? {
            return Ok(false);
        }
        // A board may be drawn row by row, and get its first tiles one by one.
        patience.silence = PAUSE_AT_START;
        patience.limit = self.timeout;
        let is_known_start =
            |screen: &str| referee.is_some_and(|referee| referee.sees_start(screen));
        self.game.await_screen(patience, is_known_start)?;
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
                    self.game.await_pause(2 * SHORT_PAUSE, 2 * SHORT_PAUSE)?;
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

    fn swipe(&mut self, swipe: &PlannedSwipe, referee: &Referee) -> Result<KeyPress, Diagnostic> {
        let key = self.key(swipe.direction);
        self.game.press(&key, self.timeout)?;
        if swipe.is_idle {
            // The game need not answer. If it answers late, the record of the next move shows it.
            let usual_pause = self.habits.usual_pause.unwrap_or_default();
            self.game
                .await_output((2 * usual_pause + SHORT_PAUSE).min(self.timeout))?;
        }
        let mut is_expected = self.await_result(swipe, referee)?;
        let mut has_drawn = self.game.has_drawn();
        if is_expected && has_drawn {
            self.habits.add_pause(self.game.longest_pause());
        }

        let is_unanswered = !is_expected && !referee.sees_other_board(&self.game.screen);
        let is_running = !self.game.terminal.has_ended() && !self.game.terminal.is_flooded();
        let was_repeated = swipe.may_repeat && is_unanswered && is_running;
        if was_repeated {
            // Some games lose a key that comes early, or take it to close a message.
            self.game.press(&key, self.timeout)?;
            is_expected = self.await_result(swipe, referee)?;
            has_drawn = self.game.has_drawn();
            if is_expected && !self.habits.was_last_swipe_idle {
                self.habits.steady = (4 * self.habits.steady).min(self.timeout / 4);
            }
        }
        self.habits.was_last_swipe_idle = swipe.is_idle;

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
            has_drawn,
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
        let brief = Patience {
            silence: Duration::MAX,
            limit: self.likely_pause(),
            ..patience
        };
        self.game.await_screen(brief, is_expected)
    }

    /// Waits for a locked game to end or to say something new. Some do so only at the next key.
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
        // This gives a flood the time to show itself.
        self.game.await_pause(SHORT_PAUSE, self.timeout)
    }
}
