//! Checking that a game's score follows a rule.

use std::collections::BTreeMap;

use super::house_rules::HouseRule;
use super::outcome::{GameFinding, GameOutcome};
use crate::board::{Board, Direction, Tile};
use crate::judge::diagnosis::Explanation;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// How many different moves have their gain remembered, so that memory does not grow with a log.
const MAX_REMEMBERED: usize = 4096;

/// The rules that a score may follow, from the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ScoreRule {
    /// The original's rule: a merge gains the value of the tile that it makes.
    Merges,
    HalfOfMerges,
    SumOfTiles,
    LargestTile,
    /// The score that the tiles would have brought if each had been merged from 2s.
    MergedFromTwos,
    /// Any other rule under which the same move always gains the same, and a merge gains something.
    Consistent,
}

impl ScoreRule {
    const ALL: [Self; 6] = [
        Self::Merges,
        Self::HalfOfMerges,
        Self::SumOfTiles,
        Self::LargestTile,
        Self::MergedFromTwos,
        Self::Consistent,
    ];

    /// How a score under this rule differs from the original's.
    fn claim(self) -> &'static str {
        match self {
            Self::HalfOfMerges => "A merge gains half the value of the tile that it makes",
            Self::SumOfTiles => "The score is the sum of the tiles",
            Self::LargestTile => "The score is the largest tile",
            Self::MergedFromTwos => "The score counts a new 4 as if it had been merged",
            Self::Merges | Self::Consistent => "The score has a rule of its own",
        }
    }
}

/// What has happened between two scores.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    moves: usize,
    /// One tile of each pair that the last move merged, in order of value.
    merges: Vec<Tile>,
    /// What all the merges gain in the original.
    usual_gain: u128,
    /// The sum of the new tiles.
    added: u128,
}

/// A score, and where it was shown.
#[derive(Clone)]
pub(super) struct ShownScore {
    pub value: u64,
    /// How many moves had been checked by then.
    pub moves: usize,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub(super) struct ScoreCheck {
    /// The rules that every score so far has followed.
    rules: Vec<ScoreRule>,
    /// The last score, unless a restart, an undo or a wrong move has come since.
    last_score: Option<u64>,
    progress: Progress,
    /// What each single move has gained.
    gains: BTreeMap<Progress, u128>,
    comparisons: usize,
    /// The first score that ruled out [`ScoreRule::Consistent`], and how it did.
    fault: Option<(ShownScore, String)>,
    /// The first gain that differs from the original's, in words.
    first_difference: Option<String>,
}

impl Progress {
    fn add_move(&mut self, before: &Board, direction: Direction, after: &Board) {
        if before == after {
            return;
        }
        self.moves += 1;
        self.merges = before.merges(direction);
        self.merges.sort_unstable();
        for tile in &self.merges {
            self.usual_gain += 2 * u128::from(tile.value());
        }
        self.added += after.sum() - before.sum();
    }

    /// Such as `merging 2+2 and 8+8`.
    fn in_words(&self) -> String {
        let pairs = self.merges.iter().map(|tile| format!("{tile}+{tile}"));
        match (self.moves, self.usual_gain) {
            (0, _) => "a swipe that moves nothing".to_owned(),
            (1, 0) => "a move without a merge".to_owned(),
            (1, _) => format!("merging {}", joined(pairs, " and ")),
            (moves, worth) => format!("a run of {moves} moves with merges worth {worth}"),
        }
    }
}

impl ScoreCheck {
    pub fn new() -> Self {
        Self {
            rules: ScoreRule::ALL.to_vec(),
            last_score: None,
            progress: Progress::default(),
            gains: BTreeMap::new(),
            comparisons: 0,
            fault: None,
            first_difference: None,
        }
    }

    pub fn add_legal_move(&mut self, before: &Board, direction: Direction, after: &Board) {
        if self.last_score.is_some() {
            self.progress.add_move(before, direction, after);
        }
    }

    /// Says that the next score cannot be compared with the last.
    pub fn interrupt(&mut self) {
        self.last_score = None;
        self.progress = Progress::default();
    }

    /// Takes the score that is shown with `board`.
    pub fn add_score(&mut self, score: &ShownScore, board: &Board) {
        let progress = std::mem::take(&mut self.progress);
        let Some(last_score) = self.last_score.replace(score.value) else {
            return;
        };
        self.comparisons += usize::from(progress.moves > 0);
        let change = ScoreChange {
            from: last_score,
            to: score.value,
            progress: &progress,
            board,
        };
        if self.fault.is_none() {
            self.fault = self.inconsistency(&change).map(|why| (score.clone(), why));
        }
        if self.first_difference.is_none() && !self.follows(ScoreRule::Merges, &change) {
            self.first_difference = Some(change.beside_usual_gain());
        }
        let mut rules = std::mem::take(&mut self.rules);
        rules.retain(|&rule| self.follows(rule, &change));
        self.rules = rules;

        if let Some(gain) = change.gain()
            && progress.moves <= 1
            && self.gains.len() < MAX_REMEMBERED
        {
            self.gains.entry(progress).or_insert(gain);
        }
    }

    /// Whether `score`, after this legal move, is what the likeliest rule so far gives.
    pub fn expects(&self, before: &Board, direction: Direction, after: &Board, score: u64) -> bool {
        let (Some(last_score), Some(&rule)) = (self.last_score, self.rules.first()) else {
            return true;
        };
        let mut progress = self.progress.clone();
        progress.add_move(before, direction, after);
        let change = ScoreChange {
            from: last_score,
            to: score,
            progress: &progress,
            board: after,
        };
        self.follows(rule, &change)
    }

    fn follows(&self, rule: ScoreRule, change: &ScoreChange) -> bool {
        let board = change.board;
        let usual_gain = change.progress.usual_gain;
        match rule {
            ScoreRule::Merges => change.gain() == Some(usual_gain),
            ScoreRule::HalfOfMerges => change.gain() == Some(usual_gain / 2),
            ScoreRule::SumOfTiles => change.ends_near(board.sum()),
            ScoreRule::LargestTile => change.to == board.max() || board.max() <= 4,
            ScoreRule::MergedFromTwos => {
                change.ends_near(board.potential().saturating_sub(board.sum()))
            }
            ScoreRule::Consistent => self.inconsistency(change).is_none(),
        }
    }

    /// Why a change follows no rule that goes by the merges, in words.
    fn inconsistency(&self, change: &ScoreChange) -> Option<String> {
        let ScoreChange {
            from, to, progress, ..
        } = change;
        let Some(gain) = change.gain() else {
            return Some(format!("it falls from {from} to {to}"));
        };
        if gain == 0 && progress.usual_gain > 0 {
            return Some(format!("{} gains nothing", progress.in_words()));
        }
        let earlier_gain = *self.gains.get(progress)?;
        if gain == earlier_gain {
            return None;
        }
        let cause = progress.in_words();
        Some(format!(
            "{cause} gains {earlier_gain} at one time and {gain} at another"
        ))
    }

    pub fn has_score(&self) -> bool {
        self.last_score.is_some()
    }

    pub fn is_wrong(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether this check of some scores makes more sense than another: it has compared any, or has
    /// found a likelier rule, or has found its first fault later.
    pub fn is_likelier_than(&self, other: &Self) -> bool {
        if self.comparisons == 0 || other.comparisons == 0 {
            return self.comparisons > 0;
        }
        match (self.rules.first(), other.rules.first()) {
            (Some(rule), Some(other_rule)) => rule < other_rule,
            (None, None) => self.moves_before_fault() > other.moves_before_fault(),
            (rule, _) => rule.is_some(),
        }
    }

    fn moves_before_fault(&self) -> Option<usize> {
        self.fault.as_ref().map(|(score, _)| score.moves)
    }

    /// Adds a finding for a wrong score, or a warning for one with a rule of its own.
    pub fn conclude(&self, outcome: &mut GameOutcome) {
        let is_checked = self.comparisons > 0;
        outcome.is_score_checked = Some(is_checked);
        match (self.rules.first(), &self.fault, &self.first_difference) {
            (None, Some((score, why)), _) => outcome.game_findings.push(wrong_score(score, why)),
            (Some(&rule), _, Some(example)) if is_checked => {
                let house_rule = HouseRule::Score {
                    claim: rule.claim(),
                    example: example.clone(),
                };
                outcome.warnings.push(house_rule.warning());
            }
            _ => {}
        }
    }
}

struct ScoreChange<'a> {
    from: u64,
    to: u64,
    progress: &'a Progress,
    /// The board that is shown with the new score.
    board: &'a Board,
}

impl ScoreChange<'_> {
    /// What the score has gained, unless it has fallen.
    fn gain(&self) -> Option<u128> {
        self.to.checked_sub(self.from).map(u128::from)
    }

    /// Whether the new score is this value of the board, with or without its new tile.
    fn ends_near(&self, value: u128) -> bool {
        const LARGEST_NEW_TILE: u128 = 4;
        (value.saturating_sub(LARGEST_NEW_TILE)..=value).contains(&self.to.into())
    }

    fn beside_usual_gain(&self) -> String {
        let cause = self.progress.in_words();
        let usual_score = u128::from(self.from) + self.progress.usual_gain;
        format!(
            "{cause} takes it from {} to {}, not {usual_score}",
            self.from, self.to
        )
    }
}

fn wrong_score(score: &ShownScore, why: &str) -> GameFinding {
    let explanation = Explanation::new(
        "wrong-score",
        "The score follows no rule",
        "Add the value of each merged tile to the score, once, and only in a swipe that is really made.",
    );
    let message = format!("the score is wrong after move {}: wrong-score", score.moves);
    let report =
        Diagnostic::new(Code::WrongScore, message).maybe_at(score.span.as_ref(), "this score");
    GameFinding::once(explanation.with_example(why.to_owned()), report)
}
