//! Judging the way in which each game ends.

use std::collections::BTreeSet;

use super::house_rules::HouseRule;
use super::moves::{is_locked, may_lock, swiped};
use super::outcome::{GameFinding, GameOutcome};
use super::record::{EndKind, GameEnd};
use crate::board::{Board, Direction};
use crate::judge::diagnosis::Explanation;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::diagnostic::{Code, Diagnostic};

/// The tile that wins the original.
const WINNING_TILE: u64 = 2048;
/// A smaller tile is made too soon to be anyone's goal.
const SMALLEST_GOAL: u64 = 16;

/// The state of a game when it ended.
pub(super) struct LastPosition<'a> {
    pub board: &'a Board,
    /// A swipe that the game may have made, although it did not show the result.
    pub unseen_swipe: Option<Direction>,
    /// Whether the largest tile is so new that it may have ended the game.
    pub is_largest_new: bool,
    /// Whether the program has begun a new game by itself.
    pub has_restarted: bool,
    pub moves: usize,
}

impl LastPosition<'_> {
    /// Whether the board is locked, or the unseen swipe may have locked it.
    fn may_be_lost(&self) -> bool {
        let board = self.board;
        is_locked(board)
            || self
                .unseen_swipe
                .is_some_and(|swipe| may_lock(board, swipe))
    }
}

/// What is known so far of how the games of one program end.
#[derive(Default)]
pub(super) struct Endings {
    /// The [`characters_of`] each line that was on the screen while a swipe was possible.
    familiar_lines: BTreeSet<u128>,
    has_rightful_end: bool,
    /// Whether a locked game was seen to say so, once there has been a locked game.
    shows_game_over: Option<bool>,
    /// The largest tile that has not ended a game.
    largest_survived: u64,
    /// The ends that came with a new largest tile, and so may be wins.
    possible_wins: Vec<PossibleWin>,
    early_ends: Vec<GameFinding>,
    problems: Vec<Diagnostic>,
    /// A failing status with which a game ended when it was over.
    final_status: Option<String>,
}

struct PossibleWin {
    tile: u64,
    /// What the end is if it is no win.
    early_end: GameFinding,
}

impl Endings {
    /// Takes a screen on which the game was not over.
    pub fn add_familiar_screen(&mut self, screen: &str) {
        self.familiar_lines
            .extend(screen.lines().map(characters_of));
    }

    /// Whether a screen says something that the game has not said before, in whatever language.
    pub fn has_new_text(&self, screen: &str) -> bool {
        let mut lines = screen.lines().map(characters_of);
        lines.any(|line| line != 0 && !self.familiar_lines.contains(&line))
    }

    pub fn add_survived_tile(&mut self, tile: u64) {
        self.largest_survived = self.largest_survived.max(tile);
        for win in self.possible_wins.extract_if(.., |win| win.tile <= tile) {
            self.early_ends.push(win.early_end);
        }
    }

    pub fn add(&mut self, end: &GameEnd, position: &LastPosition) {
        let board = position.board;
        let new_tile = self.new_largest_tile(position);
        // A game that only falls silent has hung, whatever tile it has just made.
        let may_be_won = position.has_restarted || self.shows_end(end);
        let is_won = may_be_won && new_tile.unwrap_or(board.max()) >= WINNING_TILE;
        let is_over = is_won || position.may_be_lost();
        match &end.kind {
            EndKind::Flooded => self.problems.push(flood(&end.screen)),
            EndKind::Killed(status) => self.problems.push(crash(status, end, position.moves)),
            _ if is_over => self.add_rightful_end(end, board),
            EndKind::Failed(status) => self.problems.push(crash(status, end, position.moves)),
            EndKind::Exited | EndKind::Stalled => {
                let early_end = early_game_over(end, position);
                match new_tile {
                    Some(tile) if may_be_won => {
                        self.possible_wins.push(PossibleWin { tile, early_end });
                    }
                    _ => self.early_ends.push(early_end),
                }
            }
        }
    }

    fn add_rightful_end(&mut self, end: &GameEnd, board: &Board) {
        self.has_rightful_end = true;
        if let EndKind::Failed(status) = &end.kind {
            self.final_status = Some(status.clone());
        }
        if is_locked(board) && self.shows_game_over != Some(true) {
            self.shows_game_over = Some(self.shows_end(end));
        }
    }

    /// Whether there is any sign that the game is over: the program has ended, or says something new.
    fn shows_end(&self, end: &GameEnd) -> bool {
        !matches!(end.kind, EndKind::Stalled) || self.has_new_text(&end.screen)
    }

    /// The tile that may have won the game: one that it has just made, and never gone on from.
    fn new_largest_tile(&self, position: &LastPosition) -> Option<u64> {
        let shown = position.board.max();
        if position.is_largest_new && self.may_be_goal(shown) {
            return Some(shown);
        }
        let unseen = swiped(position.board, position.unseen_swipe?).max();
        if unseen > shown && self.may_be_goal(unseen) {
            return Some(unseen);
        }
        None
    }

    pub fn may_be_goal(&self, tile: u64) -> bool {
        tile >= SMALLEST_GOAL && tile > self.largest_survived
    }

    /// The tile at which at least one game has ended, and beyond which none has gone.
    pub fn suspected_goal(&self) -> Option<u64> {
        self.possible_wins.iter().map(|win| win.tile).min()
    }

    /// The tile at which at least two games have ended.
    pub fn goal(&self) -> Option<u64> {
        if self.needs_confirmation() {
            return None;
        }
        self.suspected_goal()
    }

    /// Whether one more game has to reach the same tile, to tell a win from an early end.
    pub fn needs_confirmation(&self) -> bool {
        self.possible_wins.len() == 1
    }

    pub fn has_seen_end(&self) -> bool {
        self.has_rightful_end || self.goal().is_some()
    }

    pub fn has_seen_locked_game(&self) -> bool {
        self.shows_game_over.is_some()
    }

    pub fn has_crash_or_flood(&self) -> bool {
        !self.problems.is_empty()
    }

    pub fn has_fault(&self) -> bool {
        !self.early_ends.is_empty() || self.has_crash_or_flood()
    }

    pub fn conclude(self, outcome: &mut GameOutcome) {
        if let Some(tile) = self.goal() {
            outcome.warnings.push(HouseRule::EndsAtTile(tile).warning());
        } else if let Some(tile) = self.suspected_goal() {
            let message = format!("one game ended at the tile {tile}, and no other got that far");
            let doubt = Diagnostic::new(Code::NoMoves, message)
                .with_help("a second game would tell a win from an early end; give more `--moves`");
            outcome.open_doubt = Some(doubt);
        }
        if self.shows_game_over == Some(false) {
            outcome.warnings.push(HouseRule::NoSignOfGameOver.warning());
        }
        if let Some(status) = self.final_status {
            outcome
                .notes
                .push(format!("when it was over, the game ended with {status}"));
        }
        let count = self.early_ends.len();
        if let Some(first) = self.early_ends.into_iter().next() {
            outcome.game_findings.push(GameFinding { count, ..first });
        }
        for problem in self.problems {
            outcome.add_problem(problem);
        }
    }
}

/// The set of the letters and signs of a line, as bits. It is the same for `Score: 8` and
/// `Score: 16`, and new for `Game over` or for a banner drawn with slashes.
fn characters_of(line: &str) -> u128 {
    let mut bits = 0;
    for character in line.chars() {
        if !character.is_whitespace() && !character.is_ascii_digit() {
            bits |= 1 << (u32::from(character) % u128::BITS);
        }
    }
    bits
}

pub(super) fn with_screen(report: Diagnostic, screen: &str) -> Diagnostic {
    report.listing("the screen", screen.trim_matches('\n'))
}

pub(super) fn flood(screen: &str) -> Diagnostic {
    let report = Diagnostic::new(Code::EndlessOutput, "the game prints without end")
        .with_help("look for a loop that prints again without waiting for a new key");
    with_screen(report, screen)
}

pub(super) fn crash(status: &str, end: &GameEnd, moves: usize) -> Diagnostic {
    let message = format!(
        "the game ended with {status} after {}",
        counted(moves, "move")
    );
    with_screen(Diagnostic::new(Code::Crash, message), &end.screen)
}

fn early_game_over(end: &GameEnd, position: &LastPosition) -> GameFinding {
    let board = position.board;
    let possible = Direction::ALL
        .into_iter()
        .filter(|&direction| board.can_move(direction))
        .map(Direction::letter);
    let (behaviour, advice) = match end.kind {
        EndKind::Stalled => (
            "stops taking keys",
            "A game is over only when no swipe changes the board. If it says nothing, look for a \
             loop that never ends, such as a search for an empty cell.",
        ),
        _ => (
            "ends",
            "A game is over only when no swipe changes the board: every cell is taken, and no two \
             neighbours in any row or column are equal.",
        ),
    };
    let claim = format!("The game {behaviour} while a swipe is possible");
    let example = format!("{} would change the last board", joined(possible, " or "));
    let message = format!(
        "the game {behaviour} after {}: early-game-over",
        counted(position.moves, "move")
    );
    let report =
        Diagnostic::new(Code::EarlyGameOver, message).showing("the last board", board, &[]);
    GameFinding::once(
        Explanation::new("early-game-over", claim, advice).with_example(example),
        with_screen(report, &end.screen),
    )
}
