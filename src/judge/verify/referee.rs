//! Judging the record of a played game under one reading, and planning the next swipe.
//!
//! Nothing tells when a game has finished drawing. So each move is judged only after the next, and
//! may then be corrected, but only by a board that really was on the screen. A move that is still
//! in doubt is counted as unchecked, and its direction is tried again.

use super::current_game::{CurrentGame, PlayedMove, UnansweredKey};
use super::ending::{Endings, LastPosition, with_screen};
use super::house_rules::{HouseRule, NewTiles};
use super::log_reader::{BOARDS_SHOWN, bad_tile, untrusted_reading};
use super::moves::{
    USUAL_START_TILES, has_only_new_tiles, is_full, is_legal, is_locked, is_restart, may_lock,
};
use super::outcome::{CheckOptions, GameOutcome};
use super::reading::{ScreenReading, Sight, TokenLine, tokenize_lines};
use super::record::{EndKind, GameEnd, GameStart, KeyPress};
use super::score::{ScoreCheck, ShownScore};
use super::score_label::{ScoreLabel, ScreenScores};
use super::strategy::{Aim, PlayCoverage};
use super::tally::{Conclusion, MoveTally};
use crate::board::{Board, Direction, Operation};
use crate::judge::diagnosis::Move;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::diagnostic::{Code, Diagnostic};

/// How many later moves in its direction must be checked, to settle the doubt about a move.
const RETRIES: usize = 2;

pub(crate) struct Referee {
    reading: ScreenReading,
    score_finder: ScreenScores,
    tally: MoveTally,
    scores: ScoreCheck,
    new_tiles: NewTiles,
    coverage: PlayCoverage,
    endings: Endings,
    game: CurrentGame,
    /// For each direction, how many more moves must be checked before its doubts are settled.
    retries: [usize; 4],
    /// For each direction, whether its key has once been ignored twice in a row.
    was_ignored: [bool; 4],
    has_always_shown_score: bool,
    /// How many tiles the game starts with, once that is known.
    start_tiles: Option<usize>,
    /// The boards to show if the reading is not trusted.
    first_boards: Vec<Board>,
    /// The screen of the last of `first_boards`.
    sample_screen: String,
}

/// The next swipe, and how to wait for its answer.
pub(crate) struct PlannedSwipe {
    pub direction: Direction,
    pub answer: ExpectedAnswer,
    pub is_from_full_board: bool,
    /// Whether a short wait is enough, since the game has failed already or is likely to be over.
    pub may_hurry: bool,
}

/// What it means if a swipe brings no other board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ExpectedAnswer {
    /// The swipe moves nothing, so the game need not draw anything.
    NotNeeded,
    /// The game may be over.
    MayNotCome,
    /// The key may have been lost, and is to be typed again.
    Due,
}

/// The methods that take the record, event by event.
impl Referee {
    pub(super) fn new(reading: ScreenReading, options: &CheckOptions) -> Self {
        let label = ScoreLabel::new(options.score_label.as_deref());
        Self {
            coverage: PlayCoverage::new(reading.size()),
            score_finder: ScreenScores::new(label, reading.size().rows),
            reading,
            tally: MoveTally::new(options),
            scores: ScoreCheck::new(),
            new_tiles: NewTiles::default(),
            endings: Endings::default(),
            game: CurrentGame::default(),
            retries: [0; 4],
            was_ignored: [false; 4],
            has_always_shown_score: true,
            start_tiles: None,
            first_boards: Vec::new(),
            sample_screen: String::new(),
        }
    }

    fn look_at(&self, screen: &str) -> Sight {
        self.reading.look_at(&tokenize_lines(screen))
    }

    /// What a screen shows after a swipe. A legal board counts even if a message has shifted it.
    fn look_at_result(&self, direction: Direction, screen: &[TokenLine]) -> Sight {
        let sight = self.reading.look_at(screen);
        let Some(before) = &self.game.board else {
            return sight;
        };
        if matches!(&sight, Sight::Board(after) if is_legal(before, direction, after)) {
            return sight;
        }
        for after in self.reading.shifted_boards(screen) {
            if after == *before || is_legal(before, direction, &after) {
                return Sight::Board(after);
            }
        }
        sight
    }

    pub(super) fn add_start(&mut self, start: &GameStart) {
        self.tally.outcome.games += 1;
        self.scores.interrupt();
        self.endings.add_familiar_screen(&start.screen);
        self.score_finder.learn_from(&tokenize_lines(&start.screen));
        self.game = CurrentGame::default();
        if let Sight::Board(board) = self.look_at(&start.screen) {
            self.game.is_at_start = !start.is_after_swipe;
            self.set_board(board, &start.screen);
        }
    }

    /// Takes the board that the next move starts from.
    fn set_board(&mut self, board: Board, screen: &str) {
        if self.first_boards.len() < BOARDS_SHOWN {
            self.first_boards.push(board.clone());
            screen.clone_into(&mut self.sample_screen);
        }
        self.game.board = Some(board);
        self.game.unanswered.clear();
    }

    /// Takes a key. It makes a move if its screen answers it with a board, and else stays unanswered.
    pub(super) fn add_key(&mut self, key: &KeyPress) {
        let sight = self.look_at_result(key.direction, &tokenize_lines(&key.screen));
        if let Sight::Board(after) = &sight {
            let Some(before) = self.game.board.clone() else {
                self.set_board(after.clone(), &key.screen);
                return;
            };
            if self.game.may_start_with(&before, key.direction, after) {
                self.game.is_at_start = false;
                self.add_unchecked(key.direction);
                self.set_board(after.clone(), &key.screen);
                return;
            }
            let most_start_tiles = self.start_tiles.unwrap_or(0).max(USUAL_START_TILES);
            let has_start_tiles = after.tile_count() <= most_start_tiles;
            self.game.has_restarted = has_start_tiles && is_restart(&before, after);
            let is_answer = *after != before || !before.can_move(key.direction);
            if is_answer && !self.game.has_restarted {
                self.add_move(before, key, after.clone());
                return;
            }
        }
        self.game.unanswered.push(UnansweredKey {
            direction: key.direction,
            sight,
            has_drawn: key.has_drawn,
            was_repeated: key.was_repeated,
        });
    }

    /// Takes a move, and judges the one before it and any unanswered keys between the two.
    fn add_move(&mut self, before: Board, key: &KeyPress, after: Board) {
        let is_only_key = self.game.unanswered.is_empty() && !key.was_repeated;
        let mut played = PlayedMove {
            before,
            direction: key.direction,
            after,
            is_start_sure: is_only_key && !self.game.may_be_ahead,
            is_result_sure: key.was_awaited,
        };
        if !played.is_legal()
            && let Some(missed) = self.missed_board(&played, key)
        {
            if let Some(last_move) = &mut self.game.last_move {
                last_move.after = missed.clone();
            }
            played.before = missed;
            self.scores.interrupt();
        }

        let is_legal = played.is_legal();
        self.judge_last_move(is_legal);
        self.judge_unanswered_keys(&played);
        self.coverage.add_swipe(&played.before, played.direction);
        self.add_score(&played, key);
        self.note_largest_tile(&played);
        if !is_locked(&played.after) && !self.may_have_won(&played.after) {
            self.endings.add_familiar_screen(&key.screen);
        }
        self.game.may_be_ahead = key.was_repeated || !(is_legal || key.was_awaited);
        self.set_board(played.after.clone(), &key.screen);
        self.game.last_move = Some(played);
    }

    /// Whether the largest tile of the current board is new, and may be the game's goal.
    fn may_have_won(&self, board: &Board) -> bool {
        self.game.is_largest_tile_new() && self.endings.may_be_goal(board.max())
    }

    /// The board that a wrong move really started from, if it came too late to be seen before the key.
    fn missed_board(&self, played: &PlayedMove, key: &KeyPress) -> Option<Board> {
        for screen in key.passing_screens.iter().rev() {
            if let Sight::Board(shown) = self.look_at(screen)
                && self.game.is_missed_board(&shown, played)
            {
                return Some(shown);
            }
        }
        None
    }

    /// `is_confirmed` says that the game went on from the last move's result with a legal move.
    fn judge_last_move(&mut self, is_confirmed: bool) {
        let Some(played) = self.game.last_move.take() else {
            return;
        };
        let direction = played.direction;
        let is_legal = played.is_legal();
        let is_sure = played.is_start_sure && (played.is_result_sure || is_confirmed);
        let is_from_start = std::mem::take(&mut self.game.is_at_start);
        if !is_legal && !is_sure {
            self.add_unchecked(direction);
            return;
        }

        if is_from_start && has_only_new_tiles(&played.before) {
            self.start_tiles.get_or_insert(played.before.tile_count());
        }
        if played.before.can_move(direction) {
            let retries = &mut self.retries[direction as usize];
            *retries = retries.saturating_sub(1);
        } else if is_confirmed {
            self.coverage.add_idle_swipe(&played.before, direction);
        }
        if is_legal {
            self.new_tiles
                .add(&played.before, &[direction], &played.after);
            self.tally
                .add_right(played.into_move(), Operation::Swipe(direction));
        } else {
            self.tally.add_wrong(played.into_move(), &[]);
        }
    }

    /// Judges the keys that had no effect, now that the key of `next` has had one.
    ///
    /// A key may be lost, or may only close a message. So it is wrong only if it was ignored twice,
    /// and the game drew the same board in answer, or has ignored that key on another board too.
    fn judge_unanswered_keys(&mut self, next: &PlayedMove) {
        for key in std::mem::take(&mut self.game.unanswered) {
            let direction = key.direction;
            let is_ignored = key.was_repeated
                && matches!(key.sight, Sight::Board(_))
                && next.is_legal()
                && next.before.can_move(direction);
            if is_ignored && (key.has_drawn || self.was_ignored[direction as usize]) {
                let ignored = Move {
                    before: next.before.clone(),
                    operation: Some(Operation::Swipe(direction)),
                    after: next.before.clone(),
                    has_new_tile: true,
                };
                self.tally.add_wrong(ignored, &[]);
            } else {
                self.add_unchecked(direction);
            }
            self.was_ignored[direction as usize] |= is_ignored;
        }
    }

    fn add_unchecked(&mut self, direction: Direction) {
        self.tally.outcome.unchecked_count += 1;
        self.retries[direction as usize] = RETRIES;
        self.scores.interrupt();
    }

    fn add_score(&mut self, played: &PlayedMove, key: &KeyPress) {
        let lines = tokenize_lines(&key.screen);
        self.score_finder.learn_from(&lines);
        // A game may print its last board without a score, so that the one on the screen is old.
        if !played.is_legal() || !key.was_awaited || is_locked(&played.after) {
            self.scores.interrupt();
            return;
        }
        self.scores
            .add_legal_move(&played.before, played.direction, &played.after);
        let Some(value) = self.score_finder.current(&lines) else {
            self.has_always_shown_score = false;
            return;
        };
        let score = ShownScore {
            value,
            moves: self.tally.outcome.moves + 1,
            span: None,
        };
        self.scores.add_score(&score, &played.after);
    }

    /// Notes which tiles the game has gone on from, since those cannot be its goal.
    fn note_largest_tile(&mut self, played: &PlayedMove) {
        if played.after.max() > played.before.max() {
            self.endings.add_survived_tile(played.before.max());
            self.game.moves_since_largest_tile = 0;
        } else if played.after != played.before {
            self.game.moves_since_largest_tile += 1;
        }
        if !self.game.is_largest_tile_new() {
            self.endings.add_survived_tile(played.after.max());
        }
    }

    pub(super) fn add_end(&mut self, end: &GameEnd) {
        let Some(mut board) = self.game.board.clone() else {
            return;
        };
        // A program that has ended may have made the swipe without printing anything.
        let has_ended = !matches!(end.kind, EndKind::Stalled);
        let first_key = self.game.unanswered.first();
        let mut unseen_swipe = first_key
            .filter(|key| key.has_drawn || has_ended)
            .map(|key| key.direction);

        if let Some(last) = self.game.last_move.take_if(|last| last.may_be_hidden_end()) {
            self.tally.outcome.unchecked_count += 1;
            board = last.before;
            unseen_swipe = Some(last.direction);
        }
        self.judge_last_move(false);

        let game = std::mem::take(&mut self.game);
        let may_be_over = unseen_swipe.is_some_and(|swipe| may_lock(&board, swipe));
        match (game.last_sight(), &end.kind) {
            (Some(Sight::BadTile(number)), EndKind::Stalled) if !may_be_over => {
                let report = with_screen(bad_tile(number), &end.screen);
                self.tally.outcome.add_problem(report);
            }
            (Some(Sight::Ragged), EndKind::Stalled) if !may_be_over => {
                self.tally.outcome.open_doubt = Some(unreadable_screen(&end.screen));
            }
            // No game has an empty board, so the reading has lost the tiles.
            (_, EndKind::Stalled) if board.tile_count() == 0 => {
                self.tally.outcome.open_doubt = Some(unreadable_screen(&end.screen));
            }
            _ => {
                let position = LastPosition {
                    board: &board,
                    unseen_swipe,
                    is_largest_new: game.is_largest_tile_new(),
                    has_restarted: game.has_restarted,
                    moves: self.tally.outcome.moves,
                };
                self.endings.add(end, &position);
            }
        }
    }

    /// The outcome. It is an error if the moves make too little sense to judge the game by.
    pub(super) fn finish(mut self) -> Result<GameOutcome, Diagnostic> {
        self.judge_last_move(false);
        for key in std::mem::take(&mut self.game.unanswered) {
            self.add_unchecked(key.direction);
        }
        let gaps = self.gaps();
        let has_failed = self.has_failed();
        let has_open_retries = self.has_open_retries();
        let Conclusion {
            mut outcome,
            is_trusted,
        } = self.tally.finish();
        // If most keys have no effect that can be checked, the reading sees only a part of the board.
        let accuses_blindly = has_failed
            && outcome.unchecked_count > outcome.moves
            && !self.endings.has_crash_or_flood();
        if !is_trusted || accuses_blindly || outcome.moves == 0 {
            let boards: Vec<_> = self.first_boards.iter().collect();
            let report = untrusted_reading(self.reading.size(), &boards);
            return Err(with_screen(report, &self.sample_screen));
        }

        self.scores.conclude(&mut outcome);
        let mut house_rules = self.new_tiles.house_rules();
        if let Some(count) = self.start_tiles
            && count != USUAL_START_TILES
        {
            house_rules.push(HouseRule::StartTiles(count));
        }
        outcome
            .warnings
            .extend(house_rules.into_iter().map(HouseRule::warning));
        self.endings.conclude(&mut outcome);
        if has_open_retries && !has_failed && outcome.open_doubt.is_none() {
            let moves = counted(outcome.unchecked_count, "move");
            let message =
                format!("{moves} could not be checked, and trying again did not settle it");
            let help = "a slow game needs a longer `--timeout`";
            outcome.open_doubt = Some(Diagnostic::new(Code::NoMoves, message).with_help(help));
        }
        if !has_failed && !gaps.is_empty() {
            outcome
                .notes
                .push(format!("not tested: {}", joined(gaps, "; ")));
        }
        Ok(outcome)
    }
}

fn unreadable_screen(screen: &str) -> Diagnostic {
    let message = "the board on the screen can no longer be read";
    let report = Diagnostic::new(Code::UnreadableBoard, message)
        .with_help("leave a space between cells, even if their numbers are long");
    with_screen(report, screen)
}

/// The questions that the player asks while the game runs.
impl Referee {
    /// Whether a screen shows a legal result of this swipe, with the score that goes with it.
    pub fn expects(&self, direction: Direction, screen: &str) -> bool {
        let lines = tokenize_lines(screen);
        let Sight::Board(after) = self.look_at_result(direction, &lines) else {
            return false;
        };
        let Some(before) = &self.game.board else {
            return true;
        };
        if !is_legal(before, direction, &after) {
            return false;
        }
        match self.score_finder.current(&lines) {
            Some(score) => self.scores.expects(before, direction, &after, score),
            None => !(self.has_always_shown_score && self.scores.has_score()),
        }
    }

    pub fn sees_board(&self, screen: &str) -> bool {
        matches!(self.look_at(screen), Sight::Board(_) | Sight::BadTile(_))
    }

    /// Whether a screen shows a board that differs from the last.
    pub fn sees_other_board(&self, screen: &str) -> bool {
        match self.look_at(screen) {
            Sight::Board(board) => Some(board) != self.game.board,
            Sight::BadTile(_) => true,
            Sight::Ragged | Sight::Nothing => false,
        }
    }

    /// Whether a screen shows a board with as many tiles as the game has started with before.
    pub fn sees_start(&self, screen: &str) -> bool {
        match self.look_at(screen) {
            Sight::Board(board) => Some(board.tile_count()) == self.start_tiles,
            _ => false,
        }
    }

    pub fn sees_new_text(&self, screen: &str) -> bool {
        self.endings.has_new_text(screen)
    }

    /// Whether the board is locked, and it is not known yet if the game says so.
    pub(super) fn awaits_game_over(&self) -> bool {
        self.game.board.as_ref().is_some_and(is_locked) && !self.endings.has_seen_locked_game()
    }

    /// The next swipe, or `None` if this game cannot go on.
    pub(super) fn plan_swipe(&self) -> Option<PlannedSwipe> {
        let game = &self.game;
        if game.has_restarted || matches!(game.last_sight(), Some(Sight::BadTile(_))) {
            return None;
        }
        let mut untried = game.untried_directions();
        let Some(board) = &game.board else {
            return untried.first().map(|&direction| PlannedSwipe {
                direction,
                answer: ExpectedAnswer::MayNotCome,
                is_from_full_board: false,
                may_hurry: false,
            });
        };
        untried.retain(|&direction| board.can_move(direction));
        let best = untried.into_iter().max_by_key(|&direction| {
            let is_retry = self.retries[direction as usize] > 0;
            (
                is_retry,
                self.coverage.prospect(board, direction, self.aim()),
            )
        })?;

        let is_first_try = game.unanswered.is_empty();
        // There is no idle swipe after a possible win, or a hang on that swipe would look like one.
        let idle = if is_first_try && !self.may_have_won(board) {
            self.coverage.idle_swipe(board)
        } else {
            None
        };
        let direction = idle.unwrap_or(best);
        let answer = if idle.is_some() {
            ExpectedAnswer::NotNeeded
        } else if is_first_try && !may_lock(board, direction) {
            ExpectedAnswer::Due
        } else {
            ExpectedAnswer::MayNotCome
        };
        Some(PlannedSwipe {
            direction,
            answer,
            is_from_full_board: is_full(board),
            may_hurry: game.is_likely_over(self.endings.suspected_goal())
                || (is_first_try && self.wrong_count() > 0),
        })
    }

    fn aim(&self) -> Aim {
        let needs_large_tile = !self.coverage.has_large_tile() && self.endings.goal().is_none();
        // A game with wrong merges must make some moves without one, to bear out its reading.
        let needs_legal_moves = self.tally.outcome.wrong_count > self.tally.legal_changes;
        if (needs_large_tile || self.endings.needs_confirmation()) && !needs_legal_moves {
            Aim::LargeTile
        } else if self.endings.has_seen_end() {
            Aim::FullBoards
        } else {
            Aim::LockedBoard
        }
    }

    /// How many moves have been played and can be judged.
    pub(super) fn moves(&self) -> usize {
        self.tally.outcome.moves + usize::from(self.game.last_move.is_some())
    }

    pub(super) fn wrong_count(&self) -> usize {
        self.tally.outcome.wrong_count
    }

    pub(super) fn has_failed(&self) -> bool {
        self.wrong_count() > 0 || self.scores.is_wrong() || self.cannot_go_on()
    }

    /// Whether a game has broken off, so that another would tell nothing more.
    pub(super) fn cannot_go_on(&self) -> bool {
        let outcome = &self.tally.outcome;
        self.endings.has_fault() || outcome.problem_count > 0 || outcome.open_doubt.is_some()
    }

    fn has_open_retries(&self) -> bool {
        self.retries.iter().any(|&retries| retries > 0)
    }

    /// Whether stopping now would leave a question open.
    pub(super) fn has_doubt(&self) -> bool {
        let last_move = self.game.last_move.as_ref();
        self.has_open_retries()
            || !self.game.unanswered.is_empty()
            || last_move.is_some_and(|played| !played.is_legal())
    }

    pub(super) fn is_won_early(&self) -> bool {
        self.endings.goal().is_some()
    }

    /// What must still be seen, in words.
    pub(super) fn gaps(&self) -> Vec<String> {
        let mut gaps = self.coverage.gaps(self.is_won_early());
        if !self.endings.has_seen_end() || self.endings.needs_confirmation() {
            gaps.push("the end of a game".to_owned());
        }
        if !self.new_tiles.are_values_known() {
            gaps.push("whether a new tile is ever a 4".to_owned());
        }
        gaps
    }

    pub(super) fn has_seen_rare_boards(&self) -> bool {
        self.coverage.has_every_kind_of_full_board()
    }
}
