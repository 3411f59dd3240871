//! Counting the moves of a game, and gathering the wrong ones under as few findings as explain them.

use std::cmp::Reverse;

use serde::Serialize;

use super::fault::{Fault, SLIDES, faults};
use super::size::Size;
use super::turn::{Turn, applied};
use crate::board::{Board, Operation};
use crate::judge::bugs::WrongSlide;
use crate::judge::stress::Explanation;
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// What is kept of every move, and so takes memory, only if it is asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keep {
    pub wrong_moves: bool,
    pub script: bool,
}

#[derive(Default)]
pub(crate) struct Tally {
    keep: Keep,
    /// All but its findings are up to date.
    pub outcome: Outcome,
    groups: Vec<Group>,
    /// The wrong slides that no legal move has ruled out.
    possible: Vec<WrongSlide>,
}

/// The wrong moves that the same names fit.
struct Group {
    /// The findings that it may come to, each shown by the first of the moves.
    findings: Vec<Finding>,
    count: usize,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub moves: usize,
    pub games: usize,
    pub wrong_count: usize,
    /// How many of the wrong moves fit no known bug.
    unknown_count: usize,
    /// The most frequent first.
    pub findings: Vec<Finding>,
    pub wrong: Vec<WrongMove>,
    /// The first reports of what kept moves from being checked, and how many there were in all.
    pub problems: Vec<Diagnostic>,
    pub problem_count: usize,
    pub notes: Vec<String>,
    pub script: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct Finding {
    #[serde(flatten)]
    pub explanation: Explanation,
    pub count: usize,
    /// The number of its first move, which the report shows.
    #[serde(skip)]
    pub first: usize,
    #[serde(skip)]
    pub report: Diagnostic,
}

#[derive(Serialize)]
pub(crate) struct WrongMove {
    #[serde(rename = "move")]
    pub number: usize,
    pub line: Option<usize>,
    pub name: &'static str,
    #[serde(skip)]
    group: usize,
}

impl Tally {
    pub fn new(keep: Keep) -> Self {
        Self {
            keep,
            possible: SLIDES.clone(),
            ..Self::default()
        }
    }

    pub fn start_game(&mut self, board: &Board) {
        self.outcome.games += 1;
        self.resume(board);
    }

    /// Goes on from a board, without a move that leads to it.
    pub fn resume(&mut self, board: &Board) {
        self.save(|| format!("init {}\n", board.one_line_grid()));
    }

    /// `places` say where the move is written, each with a label. Its line is that of the first.
    pub fn add(&mut self, turn: Turn, places: &[(&Span, &str)]) {
        self.outcome.moves += 1;
        let legal: Vec<_> = turn.legal_operations().collect();
        if let [(Operation::Swipe(direction), right)] = &legal[..] {
            self.possible
                .retain(|slide| slide.swiped(turn.before, *direction) == *right);
        }
        match legal.first() {
            Some(&(operation, _)) => self.save(|| turn.as_script(operation)),
            None => self.add_wrong(turn, places),
        }
    }

    pub fn add_problem(&mut self, problem: Diagnostic) {
        const MAX_REPORTS: usize = 3;
        self.outcome.problem_count += 1;
        self.outcome.problems.push(problem);
        self.outcome.problems.truncate(MAX_REPORTS);
    }

    /// Whether the likeliest fault of this wrong move has been seen before.
    pub fn knows(&self, turn: Turn) -> bool {
        let name = faults(turn)[0].explanation.name;
        self.groups.iter().any(|group| group.fits(name))
    }

    /// Says so if frames or text seem to have been read as cells: the size that was guessed is no
    /// square, and many moves fit no known bug.
    pub fn misreading(&self, guess: Option<Size>) -> Option<Diagnostic> {
        let size = guess.filter(|size| size.rows != size.columns)?;
        let message = format!(
            "the boards cannot be told from what is around them: read as {size}, they make no game"
        );
        let help = "print `0` or `.` for an empty cell and no frame around each, or confirm the size with `--size`";
        let is_senseless = 4 * self.outcome.unknown_count > self.outcome.moves.max(4);
        is_senseless.then(|| Diagnostic::new(Code::UnreadableBoard, message).with_help(help))
    }

    /// One move often fits several faults. So the name that fits the most moves takes them all, and
    /// so on with the rest.
    pub fn finish(mut self) -> Outcome {
        let mut left: Vec<_> = self.groups.iter().collect();
        while let Some(finding) = self.likeliest(&left) {
            left.retain(|group| !group.fits(finding.explanation.name));
            self.outcome.findings.push(finding);
        }
        for wrong in &mut self.outcome.wrong {
            let mut names = self
                .outcome
                .findings
                .iter()
                .map(|finding| finding.explanation.name);
            wrong.name = names
                .find(|name| self.groups[wrong.group].fits(name))
                .unwrap_or_default();
        }
        self.outcome
    }

    fn save(&mut self, statements: impl FnOnce() -> String) {
        self.outcome
            .script
            .extend(self.keep.script.then(statements));
    }

    fn add_wrong(&mut self, turn: Turn, places: &[(&Span, &str)]) {
        let (number, mut faults) = (self.outcome.moves, faults(turn));
        faults.dedup_by_key(|fault| fault.explanation.name);
        self.outcome.wrong_count += 1;
        self.outcome.unknown_count += usize::from(!faults[0].is_known);
        self.save(|| {
            format!(
                "# Move {number} is wrong.\n{}",
                turn.as_script(faults[0].operation)
            )
        });
        let is_alike = |group: &Group| {
            group.findings.len() == faults.len()
                && faults.iter().all(|it| group.fits(it.explanation.name))
        };
        let group = self
            .groups
            .iter()
            .position(is_alike)
            .unwrap_or(self.groups.len());
        if group == self.groups.len() {
            let findings = faults
                .into_iter()
                .map(|fault| finding(fault, turn, number, places));
            self.groups.push(Group {
                findings: findings.collect(),
                count: 0,
            });
        }
        self.groups[group].count += 1;
        if self.keep.wrong_moves {
            let line = places.first().map(|(span, _)| span.line());
            self.outcome.wrong.push(WrongMove {
                number,
                line,
                name: "",
                group,
            });
        }
    }

    /// The finding that fits the most of these moves. Of equals, it is one that no legal move denies.
    fn likeliest(&self, groups: &[&Group]) -> Option<Finding> {
        let count = |name| {
            groups
                .iter()
                .filter(|it| it.fits(name))
                .map(|it| it.count)
                .sum()
        };
        let is_among = |slides: &[WrongSlide], name| slides.iter().any(|it| it.bug().name == name);
        let is_denied = |name| is_among(&SLIDES, name) && !is_among(&self.possible, name);
        let findings = groups.iter().flat_map(|group| &group.findings);
        let counted = findings.map(|it| Finding {
            count: count(it.explanation.name),
            ..it.clone()
        });
        counted.min_by_key(|it| (Reverse(it.count), is_denied(it.explanation.name)))
    }
}

impl Group {
    fn fits(&self, name: &str) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.explanation.name == name)
    }
}

fn finding(fault: Fault, turn: Turn, number: usize, places: &[(&Span, &str)]) -> Finding {
    let Fault {
        operation,
        explanation,
        ..
    } = fault;
    let report = Diagnostic::new(
        Code::WrongMove,
        format!("move {number} is wrong: {}", explanation.name),
    );
    let expected = applied(turn.before, operation);
    let caption = if turn.is_tile_due(&expected) {
        "expected, plus a 2 or 4"
    } else {
        "expected"
    };
    let marked = expected.differences(turn.after);
    let report = places
        .iter()
        .fold(report, |report, &(span, label)| report.at(span, label));
    let report = report
        .showing(&format!("before {operation}"), turn.before, &[])
        .showing(caption, &expected, &marked)
        .showing("printed", turn.after, &marked);
    Finding {
        explanation,
        count: 1,
        first: number,
        report,
    }
}
