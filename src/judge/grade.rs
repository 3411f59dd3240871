//! Grading many programs: the data they are all tried on, and what each has earned.

use std::path::Path;
use std::time::Duration;

use crate::judge::diagnosis::Verdict;
use crate::judge::stress::{InputResult, Judgement, TestInput};
use crate::judge::verify::{GameOutcome, GameVerdict};
use crate::language::diagnostic::{Code, Diagnostic};

/// The inputs that every program gets.
pub(crate) struct TestData {
    pub inputs: Vec<TestInput>,
    /// The names of the folders that hold inputs. Generated inputs have no groups.
    pub groups: Vec<String>,
    group_of_input: Vec<String>,
}

/// One row of the table.
pub(crate) struct Grade {
    pub file: String,
    pub expected: Verdict,
    pub assessment: Assessment,
    pub score: Score,
    /// One for each group of the data.
    pub group_scores: Vec<Score>,
}

/// What came of trying a program.
pub(crate) enum Assessment {
    /// It does not compile, or cannot be started.
    NotBuilt(Diagnostic),
    Judged(Judgement),
    /// It should be wrong but has passed the data, and so was tried on generated cases too.
    Survived {
        data: Judgement,
        generated: Box<Judgement>,
    },
    Played {
        outcome: GameOutcome,
        verdict: GameVerdict,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GradeVerdict {
    BuildFailed,
    /// A game in which nothing is known to be wrong, but that could not be checked.
    Unchecked,
    Judged(Verdict),
}

/// How many cases were right, of how many. For a game, they are moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct Score {
    pub passed: usize,
    pub cases: usize,
}

impl TestData {
    pub fn without_groups(inputs: Vec<TestInput>) -> Self {
        Self {
            inputs,
            groups: Vec::new(),
            group_of_input: Vec::new(),
        }
    }

    /// The inputs from the files below a folder. Each is named by its path.
    pub fn in_groups(root: &Path, mut inputs: Vec<TestInput>) -> Self {
        // A run ends after a few timeouts in a row. With the short inputs first, a program that is
        // only slow has had those by then.
        inputs.sort_by_key(|input| input.text.len());
        let group_of_input: Vec<_> = inputs.iter().map(|input| group_name(root, input)).collect();
        let mut groups = group_of_input.clone();
        groups.sort();
        groups.dedup();
        Self {
            inputs,
            groups,
            group_of_input,
        }
    }

    /// The score on the inputs of one group, or on all. An input without a result was not run.
    fn score(&self, results: &[InputResult], group: Option<&String>) -> Score {
        let mut score = Score::default();
        for (index, input) in self.inputs.iter().enumerate() {
            if group.is_some() && group != self.group_of_input.get(index) {
                continue;
            }
            score.cases += input.case_count();
            score.passed += results.get(index).map_or(0, |result| result.right_cases);
        }
        score
    }
}

impl Grade {
    /// There is no data when the programs are games.
    pub fn new(file: &Path, assessment: Assessment, data: Option<&TestData>) -> Self {
        let mut score = Score::default();
        let mut group_scores = Vec::new();
        if let Some(data) = data {
            let results = assessment.input_results();
            score = data.score(results, None);
            for group in &data.groups {
                group_scores.push(data.score(results, Some(group)));
            }
        } else if let Assessment::Played { outcome, verdict } = &assessment {
            score = score_of_game(outcome, *verdict);
        } else {
            // The game was not built. With no cases, it would have all of them right.
            score.cases = 1;
        }
        Self {
            file: file.display().to_string(),
            expected: expected_verdict(file),
            assessment,
            score,
            group_scores,
        }
    }

    pub fn verdict(&self) -> GradeVerdict {
        match &self.assessment {
            Assessment::NotBuilt(_) => GradeVerdict::BuildFailed,
            Assessment::Judged(data) | Assessment::Survived { data, .. } => {
                GradeVerdict::Judged(data.verdict())
            }
            Assessment::Played { outcome, verdict } => match verdict {
                GameVerdict::Pass => GradeVerdict::Judged(Verdict::Right),
                GameVerdict::Fail => GradeVerdict::Judged(verdict_of_failed_game(outcome)),
                GameVerdict::Unchecked => GradeVerdict::Unchecked,
            },
        }
    }

    pub fn is_as_expected(&self) -> bool {
        match self.verdict() {
            // To a contest's judge, output of the wrong shape is a wrong answer too.
            GradeVerdict::Judged(Verdict::WrongShape) => self.expected == Verdict::WrongAnswer,
            GradeVerdict::Judged(verdict) => verdict == self.expected,
            GradeVerdict::BuildFailed | GradeVerdict::Unchecked => false,
        }
    }

    /// The longest time that an input took, if any was run.
    pub fn slowest(&self) -> Option<Duration> {
        let results = self.assessment.input_results();
        results.iter().map(|result| result.time).max()
    }
}

impl Assessment {
    fn input_results(&self) -> &[InputResult] {
        match self {
            Self::Judged(data) | Self::Survived { data, .. } => &data.results,
            Self::NotBuilt(_) | Self::Played { .. } => &[],
        }
    }
}

/// Each move is a case. A fault that is in no move, such as a crash, counts as one more wrong case.
fn score_of_game(outcome: &GameOutcome, verdict: GameVerdict) -> Score {
    let has_other_fault = verdict != GameVerdict::Pass && outcome.wrong_count == 0;
    Score {
        passed: outcome.moves - outcome.wrong_count,
        cases: outcome.moves + usize::from(has_other_fault),
    }
}

/// What `ops stress` would call the failure of a game.
fn verdict_of_failed_game(outcome: &GameOutcome) -> Verdict {
    for problem in &outcome.problems {
        match problem.details().code {
            Code::Crash => return Verdict::Crash,
            Code::EndlessOutput => return Verdict::EndlessOutput,
            _ => {}
        }
    }
    Verdict::WrongAnswer
}

/// A Kattis package sorts its wrong solutions into folders that are named for their verdicts.
pub(crate) fn expected_verdict(program: &Path) -> Verdict {
    let path = std::path::absolute(program).unwrap_or_default();
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    match folder.to_str() {
        Some("wrong_answer") => Verdict::WrongAnswer,
        Some("time_limit_exceeded") => Verdict::Timeout,
        Some("run_time_error") => Verdict::Crash,
        _ => Verdict::Right,
    }
}

/// The path of an input's folder below the root. The root itself goes by its own name.
fn group_name(root: &Path, input: &TestInput) -> String {
    let folder = Path::new(&input.name).parent().unwrap_or(root);
    let root_without_dot = root.strip_prefix(".").unwrap_or(root);
    let below_root = folder.strip_prefix(root_without_dot).unwrap_or(folder);
    if below_root.as_os_str().is_empty() {
        let name = root.file_name().unwrap_or(root.as_os_str());
        return name.to_string_lossy().into_owned();
    }
    below_root.display().to_string()
}
