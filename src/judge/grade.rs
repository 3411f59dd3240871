//! Grading many programs: the data they are all tried on, and what each has earned.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use crate::judge::diagnosis::Verdict;
use crate::judge::stress::{InputResult, Judgement, TestInput};
use crate::judge::verify::{GameOutcome, GameVerdict};
use crate::language::diagnostic::{Code, Diagnostic};

/// The inputs that every program gets.
pub(crate) struct TestData {
    pub inputs: Vec<TestInput>,
    /// The indices of the inputs in each folder, by the folder's name. Generated inputs have no groups.
    groups: BTreeMap<String, Vec<usize>>,
}

/// One row of the table.
pub(crate) struct Grade {
    pub file: String,
    pub expected: Verdict,
    pub assessment: Assessment,
    pub score: Score,
    /// The score on each group of the data, by the group's name.
    pub group_scores: BTreeMap<String, Score>,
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

/// How many cases were right, of how many.
#[derive(Clone, Copy, Default)]
pub(crate) struct Score {
    pub passed: usize,
    pub cases: usize,
}

impl TestData {
    pub fn without_groups(inputs: Vec<TestInput>) -> Self {
        let groups = BTreeMap::new();
        Self { inputs, groups }
    }

    /// The inputs from the files below `root`. The name of each must be its path.
    pub fn in_groups(root: &Path, mut inputs: Vec<TestInput>) -> Self {
        // Judging ends after a few timeouts in a row. The short inputs come first, so that a slow
        // program still gets the credit for them.
        inputs.sort_by_key(|input| input.text.len());
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, input) in inputs.iter().enumerate() {
            let name = group_name(root, input);
            groups.entry(name).or_default().push(index);
        }
        Self { inputs, groups }
    }

    /// The score on the inputs with these indices. One without a result was not run, and is wrong.
    fn score(&self, results: &[InputResult], indices: impl Iterator<Item = usize>) -> Score {
        let mut score = Score::default();
        for index in indices {
            score.cases += self.inputs[index].case_count();
            score.passed += results.get(index).map_or(0, |result| result.right_cases);
        }
        score
    }
}

impl Grade {
    pub fn on_data(file: &Path, assessment: Assessment, data: &TestData) -> Self {
        let results = assessment.input_results();
        let mut group_scores = BTreeMap::new();
        for (name, indices) in &data.groups {
            group_scores.insert(name.clone(), data.score(results, indices.iter().copied()));
        }
        Self {
            file: file.display().to_string(),
            expected: expected_verdict(file),
            score: data.score(results, 0..data.inputs.len()),
            group_scores,
            assessment,
        }
    }

    /// A game is one case. Its share of right moves would be no measure: one that crashes on its
    /// fifth move has made only right ones.
    pub fn of_game(file: &Path, assessment: Assessment) -> Self {
        let is_right = assessment.verdict() == GradeVerdict::Judged(Verdict::Right);
        Self {
            file: file.display().to_string(),
            expected: expected_verdict(file),
            score: Score {
                passed: usize::from(is_right),
                cases: 1,
            },
            group_scores: BTreeMap::new(),
            assessment,
        }
    }

    pub fn is_as_expected(&self) -> bool {
        match self.assessment.verdict() {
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
    pub fn verdict(&self) -> GradeVerdict {
        match self {
            Self::NotBuilt(_) => GradeVerdict::BuildFailed,
            Self::Judged(data) | Self::Survived { data, .. } => {
                GradeVerdict::Judged(data.verdict())
            }
            Self::Played { outcome, verdict } => match verdict {
                GameVerdict::Pass => GradeVerdict::Judged(Verdict::Right),
                GameVerdict::Fail => GradeVerdict::Judged(verdict_of_failed_game(outcome)),
                GameVerdict::Unchecked => GradeVerdict::Unchecked,
            },
        }
    }

    fn input_results(&self) -> &[InputResult] {
        match self {
            Self::Judged(data) | Self::Survived { data, .. } => &data.results,
            Self::NotBuilt(_) | Self::Played { .. } => &[],
        }
    }
}

impl GradeVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::BuildFailed => "build failed",
            Self::Unchecked => "unchecked",
            Self::Judged(verdict) => verdict.name(),
        }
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
    // The search for files drops a leading `./` from their paths.
    let root_without_dot = root.strip_prefix(".").unwrap_or(root);
    let below_root = folder.strip_prefix(root_without_dot).unwrap_or(folder);
    if below_root.as_os_str().is_empty() {
        let name = root.file_name().unwrap_or(root.as_os_str());
        return name.to_string_lossy().into_owned();
    }
    below_root.display().to_string()
}
