//! Counting the moves of a game, and having the wrong ones diagnosed.

use std::cmp::Reverse;
use std::fmt::Write;

use super::moves::{applied, is_new_tile};
use super::outcome::{CheckOptions, GameFinding, GameOutcome, WrongMove};
use crate::board::{Board, Direction, Operation};
use crate::judge::diagnosis::{Diagnosis, Evidence, Explanation, Finding, Move, diagnose};
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// The most right moves, and the most wrong ones, that are kept for the diagnosis. With this limit,
/// memory does not grow with a log.
const SAMPLE_SIZE: usize = 300;

/// A place at which a move is written, and what a report says there.
pub(super) type LabelledSpan<'a> = (&'a Span, &'static str);

#[derive(Default)]
pub(super) struct MoveTally {
    /// Its counts are up to date. Its findings are added by [`Self::finish`].
    pub outcome: GameOutcome,
    options: CheckOptions,
    right_sample: Vec<Move>,
    wrong_sample: Vec<SampledMove>,
    /// The diagnosis of the full sample, by which further wrong moves are sorted.
    sample_diagnosis: Option<SampleDiagnosis>,
    listed: Vec<ListedMove>,
    /// The board at the end of the script so far.
    script_board: Option<Board>,
    /// How many legal moves changed the board.
    pub legal_changes: usize,
    /// How many wrong moves raised the sum by one new tile, as a right move does.
    wrong_with_right_sum: usize,
    /// How many wrong moves should only have slid the tiles.
    wrong_without_merge: usize,
}

struct SampledMove {
    wrong: Move,
    number: usize,
    places: Vec<(Span, &'static str)>,
    /// How many moves it stands for: itself, and later ones with the same cause.
    count: usize,
}

struct SampleDiagnosis {
    diagnosis: Diagnosis,
    /// For each move of the wrong sample, the index of its finding.
    causes: Vec<Option<usize>>,
}

struct ListedMove {
    number: usize,
    line: Option<usize>,
    /// The move of the wrong sample that stands for it.
    sample_index: usize,
}

/// The outcome, and whether the moves bear out the reading that they come from.
pub(super) struct Conclusion {
    pub outcome: GameOutcome,
    pub is_trusted: bool,
}

impl MoveTally {
    pub fn new(options: &CheckOptions) -> Self {
        Self {
            options: options.clone(),
            ..Self::default()
        }
    }

    /// Takes a legal move, and an operation that gives it.
    pub fn add_right(&mut self, right: Move, operation: Operation) {
        self.outcome.moves += 1;
        self.legal_changes += usize::from(right.before != right.after);
        self.write_to_script(&right, operation, true);
        if self.right_sample.len() < SAMPLE_SIZE {
            self.right_sample.push(right);
        }
    }

    /// Takes a wrong move. Its line is that of the first of its places.
    pub fn add_wrong(&mut self, wrong: Move, places: &[LabelledSpan]) {
        self.outcome.moves += 1;
        self.outcome.wrong_count += 1;
        let gain = wrong.after.sum().checked_sub(wrong.before.sum());
        self.wrong_with_right_sum += usize::from(matches!(gain, Some(2 | 4)));
        let operation = nearest_operation(&wrong);
        let has_merge = applied(&wrong.before, operation).tile_count() < wrong.before.tile_count();
        self.wrong_without_merge += usize::from(!has_merge);
        self.write_to_script(&wrong, operation, false);

        let number = self.outcome.moves;
        let sample_index = match self.sampled_like(&wrong) {
            Some(index) => index,
            None => self.add_to_sample(wrong, places),
        };
        self.wrong_sample[sample_index].count += 1;
        if self.options.lists_wrong_moves {
            self.listed.push(ListedMove {
                number,
                line: places.first().map(|(span, _)| span.line()),
                sample_index,
            });
        }
    }

    /// Adds the latest move to the wrong sample, and gives its index there.
    fn add_to_sample(&mut self, wrong: Move, places: &[LabelledSpan]) -> usize {
        self.sample_diagnosis = None;
        self.wrong_sample.push(SampledMove {
            wrong,
            number: self.outcome.moves,
            places: places
                .iter()
                .map(|&(span, label)| (span.clone(), label))
                .collect(),
            count: 0,
        });
        self.wrong_sample.len() - 1
    }

    /// Once the sample is full, the move in it that has the same cause as this one.
    fn sampled_like(&mut self, wrong: &Move) -> Option<usize> {
        /// How many moves with new causes may join a full sample. Each costs a diagnosis.
        const MAX_LATECOMERS: usize = 20;
        if self.wrong_sample.len() < SAMPLE_SIZE {
            return None;
        }
        let known = self
            .sample_diagnosis
            .take()
            .unwrap_or_else(|| self.diagnose());
        let cause = known.diagnosis.blame(wrong).map(|(index, _)| index);
        let like = known.causes.iter().position(|&other| other == cause);
        self.sample_diagnosis = Some(known);
        if self.wrong_sample.len() < SAMPLE_SIZE + MAX_LATECOMERS {
            like
        } else {
            like.or(Some(self.wrong_sample.len() - 1))
        }
    }

    fn diagnose(&self) -> SampleDiagnosis {
        let wrong_moves = self.wrong_sample.iter().map(|sampled| &sampled.wrong);
        let moves: Vec<Move> = wrong_moves
            .clone()
            .chain(&self.right_sample)
            .cloned()
            .collect();
        let diagnosis = diagnose(Evidence::Moves(&moves));
        let causes = wrong_moves
            .map(|wrong| diagnosis.blame(wrong).map(|(index, _)| index))
            .collect();
        SampleDiagnosis { diagnosis, causes }
    }

    pub fn finish(mut self) -> Conclusion {
        if self.wrong_sample.is_empty() {
            return Conclusion {
                outcome: self.outcome,
                is_trusted: true,
            };
        }
        let SampleDiagnosis { diagnosis, causes } = self.diagnose();
        let mut names = vec![""; self.wrong_sample.len()];
        let mut with_known_cause = 0;
        for (index, finding) in diagnosis.findings.iter().enumerate() {
            let mut explanation = Explanation::of(finding);
            if matches!(finding, Finding::NewTile { .. }) {
                // Its direction is only that of its first move, and says nothing about the cause.
                explanation.swipes.clear();
            }
            let members: Vec<usize> = (0..causes.len())
                .filter(|&member| causes[member].unwrap_or(0) == index)
                .collect();
            let Some(&first) = members.first() else {
                continue;
            };
            let mut count = 0;
            for member in members {
                count += self.wrong_sample[member].count;
                names[member] = explanation.name;
            }
            if finding.is_known_cause() {
                with_known_cause += count;
            }
            let first = &self.wrong_sample[first];
            self.outcome.move_findings.push(GameFinding {
                report: first.report(&diagnosis, explanation.name),
                explanation,
                count,
                first_move: first.number,
            });
        }
        let findings = &mut self.outcome.move_findings;
        findings.sort_by_key(|finding| Reverse(finding.count));
        for listed in &self.listed {
            self.outcome.wrong.push(WrongMove {
                number: listed.number,
                line: listed.line,
                name: names[listed.sample_index],
            });
        }
        Conclusion {
            is_trusted: self.bears_out_reading(with_known_cause),
            outcome: self.outcome,
        }
    }

    /// Whether the moves make enough sense to accuse the game by them.
    fn bears_out_reading(&self, with_known_cause: usize) -> bool {
        const FEWEST_LEGAL: usize = 5;
        let legal = self.legal_changes;
        let wrong = self.outcome.wrong_count;
        let are_most_explained = 2 * with_known_cause > wrong;
        if legal > wrong || are_most_explained {
            return true;
        }
        // A misreading would spoil the moves that only slide, and would lose and find tiles.
        let slides_well = legal > 2 * self.wrong_without_merge;
        // Four in five wrong moves have the right sum, and at least one move in four is legal.
        let keeps_sums = 5 * self.wrong_with_right_sum >= 4 * wrong && 3 * legal >= wrong;
        legal >= FEWEST_LEGAL && (slides_well || keeps_sums)
    }

    /// Writes a move as statements, whose `expect` fails if the move is wrong.
    fn write_to_script(&mut self, made: &Move, operation: Operation, is_legal: bool) {
        if !self.options.writes_script {
            return;
        }
        let script = &mut self.outcome.script;
        if self.script_board.as_ref() != Some(&made.before) {
            let _ = writeln!(script, "init {}", made.before.one_line_grid());
        }
        if !is_legal {
            let _ = writeln!(script, "# Move {} is wrong.", self.outcome.moves);
        }
        let _ = writeln!(script, "{operation}");
        let mut result = applied(&made.before, operation);
        let is_tile_due = made.has_new_tile && result != made.before;
        if is_tile_due && let Some(put) = new_tile_on(&result, &made.after) {
            let _ = writeln!(script, "{put}");
            result = applied(&result, put);
        }
        let _ = writeln!(script, "expect board = {}", made.after.one_line_grid());
        if !is_legal && result == made.after {
            let _ = writeln!(script, "expect sum > {} # a new tile is due", result.sum());
        }
        self.script_board = Some(result);
    }
}

impl SampledMove {
    fn report(&self, diagnosis: &Diagnosis, name: &str) -> Diagnostic {
        let Move { before, after, .. } = &self.wrong;
        let operation = match diagnosis.blame(&self.wrong) {
            Some((_, operation)) => operation,
            None => nearest_operation(&self.wrong),
        };
        let expected = applied(before, operation);
        let caption = if self.wrong.has_new_tile && expected != *before {
            "expected, plus a 2 or 4"
        } else {
            "expected"
        };
        let message = format!("move {} is wrong: {name}", self.number);
        let mut report = Diagnostic::new(Code::WrongMove, message);
        for (span, label) in &self.places {
            report = report.at(span, *label);
        }
        let marked = expected.differences(after);
        report
            .showing(&format!("before {operation}"), before, &[])
            .showing(caption, &expected, &marked)
            .showing("printed", after, &marked)
    }
}

/// The operation of a move, or else the swipe whose result is nearest to the printed board.
fn nearest_operation(made: &Move) -> Operation {
    let swipes = Direction::ALL.map(Operation::Swipe);
    let nearest = swipes
        .into_iter()
        .min_by_key(|&swipe| applied(&made.before, swipe).differences(&made.after).len());
    made.operation.or(nearest).unwrap_or(swipes[0])
}

/// The `P` for the first 2 or 4 that `after` has in a cell which is empty in `before`.
fn new_tile_on(before: &Board, after: &Board) -> Option<Operation> {
    for ((cell, old), (_, new)) in before.cells().zip(after.cells()) {
        if old.is_empty() && is_new_tile(new) {
            return Some(Operation::Put(cell, new));
        }
    }
    None
}
