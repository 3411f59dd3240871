//! Findings about a program as a whole, which leave nothing to be said about its rules.

use super::reader::Reader;
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::run::{Run, Trial};
use crate::judge::stress::runner::Runner;
use crate::judge::stress::shrink::Shrunk;
use crate::judge::stress::verdict::{Attempt, Verdict};
use crate::judge::suite::tokens;
use crate::language::diagnostic::wording::{counted, shortened};

const NOT_REPEATABLE: &str = "not-repeatable";

pub(in crate::judge::stress) fn intermittent(passes: usize, runs: usize) -> Explanation {
    Explanation::new(
        NOT_REPEATABLE,
        format!("The failure does not repeat: the same input passed on {passes} of {runs} runs"),
        "Look for an uninitialised variable, or a run close to the time limit. If the program adds random tiles, check it with `ops verify`.",
    )
}

pub(super) fn finding(
    runner: &Runner,
    reader: &Reader,
    shrunk: &Shrunk,
    varies: bool,
) -> Option<Explanation> {
    let run = &shrunk.run;
    let never_answers = !run.verdict.has_shape()
        && !runner.trials.is_empty()
        && runner.trials.iter().all(|trial| reader.verdict(trial) == run.verdict);
    let has_finished = run.attempt.end.fault().is_none();
    if has_finished && runner.is_output_constant() {
        return Some(Explanation::new(
            "input-ignored",
            "The output is the same for every input, so the program may not be reading standard input",
            "Read each input from standard input, not from a file, the arguments or the source code.",
        ));
    }
    if never_answers && shrunk.cases.len() == 1 {
        return Some(always(run));
    }
    if varies && reader.finding().is_none() {
        return Some(Explanation::new(
            NOT_REPEATABLE,
            "The same input gives a different output on another run",
            "Look for an uninitialised variable. If the program adds random tiles, as the whole game does, check it with `ops verify`.",
        ));
    }
    (shrunk.cases.len() > 1).then(|| of_several_cases(shrunk))
}

fn always(run: &Run) -> Explanation {
    let claim = format!("The program {} on every input that was tried", run.verdict.behaviour());
    let advice = match run.verdict {
        Verdict::Crash => "Run it on the input shown, and mend the error that it reports.",
        Verdict::Timeout => "Check that it stops at the end of its input, or raise `--timeout`.",
        _ => {
            "Check that it reads and prints exactly the format shown, or choose another with `--format`."
        }
    };
    let finding = Explanation::new(run.verdict.finding_name(), claim, advice);
    match own_error(&run.attempt).filter(|_| run.verdict == Verdict::Crash) {
        Some(error) => finding.with_example(error),
        None => finding,
    }
}

/// The line of standard error that names the error, as in a Python or a Java trace.
fn own_error(attempt: &Attempt) -> Option<String> {
    let lines = || attempt.errors.lines().filter(|line| !line.trim().is_empty());
    let names_error = |line: &&str| {
        let lower = line.to_ascii_lowercase();
        !line.starts_with([' ', '\t'])
            && ["error", "exception"].iter().any(|word| lower.contains(word))
    };
    let is_hint = |line: &&str| line.starts_with("note:");
    match lines().find(names_error).or_else(|| lines().rfind(|line| !is_hint(line))) {
        Some(line) => Some(format!("`{}`", shortened(line.trim(), 200))),
        None => attempt.end.fault().map(|fault| format!("it {fault}")),
    }
}

fn of_several_cases(Shrunk { run, needs_every_case, .. }: &Shrunk) -> Explanation {
    let (verdict, cases) = (run.verdict, counted(run.cases.len(), "case"));
    if let Some((number, token, expected)) = wrong_fixed_text(run) {
        return Explanation::new(
            "wrong-text",
            "The text around the results differs from the answer's",
            "Number the cases of an input from 1, and copy the rest of the text exactly.",
        )
        .with_example(format!("case {number} has `{token}`, not `{expected}`"));
    }
    if *needs_every_case && verdict != Verdict::Timeout {
        return Explanation::new(
            "depends-on-earlier-cases",
            format!(
                "The program {} on an input of {cases}, but not with one fewer",
                verdict.behaviour()
            ),
            "Reset every variable and array at the start of each case, such as the marks on merged tiles.",
        );
    }
    Explanation::new(
        verdict.finding_name(),
        format!("The program {} on an input of {cases}", verdict.behaviour()),
        "Check what it keeps from one case to the next, and how long each one takes.",
    )
}

/// The number of the first wrong case with its token and the answer's, if that is no result.
fn wrong_fixed_text(run: &Run) -> Option<(usize, String, String)> {
    let index = run.first_doubtful();
    let Trial { answer, attempt, .. } = run.trials.get(index)?;
    let difference = tokens::first_difference(answer, &attempt.output)?;
    let expected = tokens::shown(difference.expected?);
    let is_text = expected.contains(|sign: char| sign.is_ascii_punctuation());
    is_text.then_some((index + 1, tokens::shown(difference.actual?), expected))
}
