//! A whole run of a game: finding its reading, deciding what to do next, and when to stop.
//!
//! The first swipes are made blindly. As soon as a reading makes sense of their screens, a referee
//! judges the record from its start and chooses the swipes. A better reading brings a new referee.

use std::time::Duration;

use super::ending::{crash, flood, with_screen};
use super::outcome::{CheckOptions, GameFinding, GameOutcome};
use super::reading::{Rated, ScreenReading, ScreenSample, best_for_screens, may_show_board};
use super::record::{EndKind, GameEnd, GameStart, KeyPress};
use super::referee::{PlannedSwipe, Referee};
use crate::board::Direction;
use crate::language::diagnostic::{Code, Diagnostic};

/// The swipes before there is a reading. Each is at right angles to the last, so it is seldom idle.
const BLIND_SWIPES: [Direction; 4] = [
    Direction::Left,
    Direction::Up,
    Direction::Right,
    Direction::Down,
];
/// After this many keys the reading is final, or the game cannot be read.
const KEYS_FOR_READING: usize = 40;
/// The readings are compared after each of the first few keys, and then once in this many keys.
const REVIEW_INTERVAL: usize = 4;
/// How often a game is started while there is no reading.
const MAX_BLIND_GAMES: usize = 12;
/// How often a game that answers no key is started. It may have hung on the first key, so each
/// start gets a different one.
const MAX_SILENT_GAMES: usize = 3;

/// Even a slow game is played for this many moves.
const FEWEST_MOVES: usize = 120;
/// A quicker game is played for this many moves, to find rare faults.
const THOROUGH_MOVES: usize = 600;
/// It is also played for this long, unless every kind of full board has been seen.
const THOROUGH_TIME: Duration = Duration::from_secs(5);
/// After this time, play goes on only for what every game must be tested on.
const MAX_THOROUGH_TIME: Duration = Duration::from_secs(20);
// The hard limits, unless the number of moves is given.
const MAX_MOVES: usize = 3000;
const MAX_TIME: Duration = Duration::from_secs(90);
/// A game that is won early may never fill its board.
const MAX_GAMES_WON_EARLY: usize = 6;
/// How many keys beyond a limit may be typed to settle a doubt.
const KEYS_FOR_DOUBTS: usize = 20;

// Once a game has failed, it is played on only to find the cause.
const MAX_WRONG_MOVES: usize = 30;
const MOVES_AFTER_FAILURE: usize = 150;
const TIME_AFTER_FAILURE: Duration = Duration::from_secs(8);
/// With fewer moves, a rule may fit one direction by chance.
const FEWEST_MOVES_FOR_CAUSE: usize = 50;

const START_HELP: &str = "if the game asks for something first, give the answers with `--start`, \
as in `--start 'Ann\\n4\\n'`";

pub(crate) enum NextAction {
    /// Make this swipe, although the board cannot be read yet.
    SwipeBlindly(Direction),
    Swipe(PlannedSwipe),
    /// The board is locked: see whether the game says so, and then end it.
    AwaitGameOver,
    EndGame,
}

enum Recorded {
    Start(GameStart),
    Key(KeyPress),
    End(GameEnd),
}

/// The number of moves and the time at some point of the run.
#[derive(Clone, Copy)]
struct Moment {
    moves: usize,
    time: Duration,
}

pub(crate) struct Playthrough {
    options: CheckOptions,
    /// The number of moves to play, if it is given.
    move_limit: Option<usize>,
    /// All that has happened, until the reading is final.
    record: Vec<Recorded>,
    keys: usize,
    games: usize,
    /// How many keys in a row have brought nothing to the screen.
    silent_keys: usize,
    /// Whether the game has drawn anything in answer to a key since it was last started.
    has_answered: bool,
    best_reading: Option<Rated<ScreenReading>>,
    referee: Option<Referee>,
    first_failure: Option<Moment>,
    /// How many keys had been typed when the game had first been played enough.
    keys_at_limit: Option<usize>,
}

impl Playthrough {
    pub fn new(options: &CheckOptions, move_limit: Option<usize>) -> Self {
        Self {
            options: options.clone(),
            move_limit,
            record: Vec::new(),
            keys: 0,
            games: 0,
            silent_keys: 0,
            has_answered: false,
            best_reading: None,
            referee: None,
            first_failure: None,
            keys_at_limit: None,
        }
    }

    /// The referee, once there is a reading.
    pub fn referee(&self) -> Option<&Referee> {
        self.referee.as_ref()
    }

    pub fn moves(&self) -> usize {
        self.referee.as_ref().map_or(0, Referee::moves)
    }

    pub fn add_start(&mut self, start: GameStart) {
        self.games += 1;
        self.silent_keys = 0;
        self.has_answered = false;
        self.add(Recorded::Start(start));
    }

    pub fn add_key(&mut self, key: KeyPress) {
        self.keys += 1;
        self.has_answered |= key.has_drawn;
        self.silent_keys = if key.has_drawn {
            0
        } else {
            self.silent_keys + 1
        };
        self.add(Recorded::Key(key));
        let is_early = self.referee.is_none() && self.keys < REVIEW_INTERVAL;
        if is_early || self.keys.is_multiple_of(REVIEW_INTERVAL) {
            self.review_reading();
        }
    }

    pub fn add_end(&mut self, end: GameEnd) {
        self.add(Recorded::End(end));
        self.review_reading();
    }

    fn add(&mut self, event: Recorded) {
        if let Some(referee) = &mut self.referee {
            event.show_to(referee);
        }
        if self.keys <= KEYS_FOR_READING {
            self.record.push(event);
        }
    }

    /// Seeks the best reading of all the screens so far, and has the record judged by it.
    fn review_reading(&mut self) {
        let is_beyond_doubt = self
            .best_reading
            .as_ref()
            .is_some_and(Rated::is_beyond_doubt);
        if self.keys > KEYS_FOR_READING || (is_beyond_doubt && self.referee.is_some()) {
            return;
        }
        let screens: Vec<_> = self.record.iter().filter_map(Recorded::sample).collect();
        let Some(best) = best_for_screens(&screens, self.options.size) else {
            return;
        };
        if self.referee.is_some() || self.is_usable(&best) {
            let mut referee = Referee::new(best.reading.clone(), &self.options);
            for event in &self.record {
                event.show_to(&mut referee);
            }
            self.referee = Some(referee);
        }
        self.best_reading = Some(best);
    }

    /// Whether a reading is likely enough to choose swipes by.
    fn is_usable(&self, rated: &Rated<ScreenReading>) -> bool {
        /// As many points as two legal moves bring.
        const FEWEST_POINTS: i64 = 4;
        /// After this many keys, a tile has very likely been in every row and column.
        const MANY_KEYS: usize = 24;
        let is_whole_board = match &rated.reading {
            ScreenReading::Rows(_) => !rated.reading.size().is_tiny(),
            ScreenReading::Columns(_) => rated.is_beyond_doubt(),
        };
        rated.points() >= FEWEST_POINTS
            && (is_whole_board || self.options.size.is_some() || self.answered_keys() >= MANY_KEYS)
    }

    pub fn next_action(&self) -> NextAction {
        let Some(referee) = &self.referee else {
            return self.next_blind_action();
        };
        match referee.plan_swipe() {
            Some(swipe) => NextAction::Swipe(swipe),
            None if referee.awaits_game_over() => NextAction::AwaitGameOver,
            None => NextAction::EndGame,
        }
    }

    fn next_blind_action(&self) -> NextAction {
        // Once a game has ignored all four keys, the later ones only try another first key.
        let tries_first_key = self.games > 1 && self.answered_keys() == 0;
        if self.silent_keys >= BLIND_SWIPES.len() || (tries_first_key && self.silent_keys > 0) {
            return NextAction::EndGame;
        }
        let turn = if tries_first_key {
            self.games - 1
        } else {
            self.keys
        };
        NextAction::SwipeBlindly(BLIND_SWIPES[turn % BLIND_SWIPES.len()])
    }

    /// How many of the recorded keys have brought anything to the screen.
    fn answered_keys(&self) -> usize {
        self.record
            .iter()
            .filter(|event| event.is_answered_key())
            .count()
    }

    /// Whether to start the game again after it has ended.
    pub fn needs_another_game(&mut self, time: Duration) -> bool {
        let may_get_further = if self.referee.is_some() {
            self.has_answered
        } else if self.keys == 0 || self.fault_before_reading().is_some() {
            false
        } else if self.answered_keys() == 0 {
            self.games < MAX_SILENT_GAMES
        } else {
            self.games < MAX_BLIND_GAMES
        };
        may_get_further && !self.is_finished(time)
    }

    /// Whether to stop, when the run has taken `time`.
    pub fn is_finished(&mut self, time: Duration) -> bool {
        let Some(referee) = &self.referee else {
            let ignores_keys =
                self.answered_keys() >= 2 * BLIND_SWIPES.len() && self.has_unmoving_board();
            return ignores_keys || self.keys >= KEYS_FOR_READING;
        };
        let now = Moment {
            moves: referee.moves(),
            time,
        };
        if referee.cannot_go_on() {
            return true;
        }
        if referee.has_failed() {
            let failure = *self.first_failure.get_or_insert(now);
            let knows_cause = referee.wrong_count() >= MAX_WRONG_MOVES
                || now.moves >= failure.moves + MOVES_AFTER_FAILURE
                || now.time >= failure.time + TIME_AFTER_FAILURE;
            if knows_cause && now.moves >= FEWEST_MOVES_FOR_CAUSE {
                return true;
            }
        }
        if !self.has_played_enough(referee, now) {
            return false;
        }
        let keys_at_limit = *self.keys_at_limit.get_or_insert(self.keys);
        !referee.has_doubt() || self.keys >= keys_at_limit + KEYS_FOR_DOUBTS
    }

    fn has_played_enough(&self, referee: &Referee, now: Moment) -> bool {
        if let Some(limit) = self.move_limit {
            // The keys count too, in case none of the moves can be checked.
            return now.moves >= limit || self.keys >= limit.saturating_mul(2) + KEYS_FOR_READING;
        }
        let is_at_hard_limit = now.moves >= MAX_MOVES
            || now.time >= MAX_TIME
            || (referee.is_won_early() && self.games > MAX_GAMES_WON_EARLY);
        let has_had_chances = referee.has_seen_rare_boards() || now.time >= THOROUGH_TIME;
        let is_thorough =
            (now.moves >= THOROUGH_MOVES && has_had_chances) || now.time >= MAX_THOROUGH_TIME;
        is_at_hard_limit || (is_thorough && now.moves >= FEWEST_MOVES && referee.gaps().is_empty())
    }

    fn last_end(&self) -> Option<&GameEnd> {
        match self.record.last() {
            Some(Recorded::End(end)) => Some(end),
            _ => None,
        }
    }

    /// The outcome. It is an error if the game could not be played or read.
    pub fn finish(self) -> Result<GameOutcome, Diagnostic> {
        if let Some(referee) = self.referee {
            let mut outcome = referee.finish()?;
            if outcome.move_findings.iter().any(may_come_from_other_keys) {
                let note = "if the game has other keys, give them with `--keys`";
                outcome.notes.push(note.to_owned());
            }
            return Ok(outcome);
        }
        let Some(problem) = self.fault_before_reading() else {
            return Err(self.why_unplayable());
        };
        let mut outcome = GameOutcome::default();
        outcome.add_problem(problem);
        Ok(outcome)
    }

    /// An end that no wrong key or answer can excuse. Once something has been typed, a failing
    /// status may be only the game's way to refuse it.
    fn fault_before_reading(&self) -> Option<Diagnostic> {
        let end = self.last_end()?;
        match &end.kind {
            EndKind::Flooded => Some(flood(&end.screen)),
            EndKind::Killed(status) if self.keys > 0 => Some(crash(status, end, 0)),
            EndKind::Failed(status) | EndKind::Killed(status) if !end.had_input => {
                Some(crash(status, end, 0))
            }
            _ => None,
        }
    }

    /// Whether the best reading finds a board of a fair size, but no move.
    fn has_unmoving_board(&self) -> bool {
        let best = self.best_reading.as_ref();
        best.is_some_and(|best| !best.reading.size().is_tiny() && best.points() == 0)
    }

    fn why_unplayable(&self) -> Diagnostic {
        let last_screen = self.record.last().map_or("", Recorded::text);
        let first_screen = self.record.first().map_or("", Recorded::text);
        let mut report = if self.keys > 0 && self.has_unmoving_board() {
            Diagnostic::new(Code::NoMoves, "no key moves anything").with_help(
                "give the keys for L, R, U and D, as in `--keys h,l,k,j` or `--keys arrows`; \
                 a slow game needs a longer `--timeout`",
            )
        } else if may_show_board(first_screen) {
            let message = "no board that follows the swipes was found on the screen";
            Diagnostic::new(Code::NoMoves, message)
                .with_help(START_HELP)
                .with_note("tiles must be numbers, with a space or a sign between them")
        } else {
            Diagnostic::new(Code::NoMoves, "no board appears on the screen").with_help(START_HELP)
        };
        if let Some(end) = self.last_end()
            && let EndKind::Failed(status) | EndKind::Killed(status) = &end.kind
        {
            report = report.with_note(format!("the game ended with {status}"));
        }
        with_screen(report, last_screen)
    }
}

/// Whether a right game would get this finding if it were played with the wrong keys.
fn may_come_from_other_keys(finding: &GameFinding) -> bool {
    ["no-move", "wrong-direction", "directions-swapped"].contains(&finding.explanation.name)
}

impl Recorded {
    fn show_to(&self, referee: &mut Referee) {
        match self {
            Self::Start(start) => referee.add_start(start),
            Self::Key(key) => referee.add_key(key),
            Self::End(end) => referee.add_end(end),
        }
    }

    fn text(&self) -> &str {
        match self {
            Self::Start(GameStart { screen, .. })
            | Self::Key(KeyPress { screen, .. })
            | Self::End(GameEnd { screen, .. }) => screen,
        }
    }

    /// Its screen, if that may help to find the reading.
    fn sample(&self) -> Option<ScreenSample<'_>> {
        let direction = match self {
            Self::Start(_) => None,
            Self::Key(key) if key.has_drawn => Some(key.direction),
            Self::Key(_) | Self::End(_) => return None,
        };
        Some(ScreenSample {
            screen: self.text(),
            direction,
        })
    }

    fn is_answered_key(&self) -> bool {
        matches!(self, Self::Key(key) if key.has_drawn)
    }
}
