//! Findings about a program as a whole, which leave nothing to be said about its rules.

use super::reader::Reader;
use crate::judge::stress::attempt::Attempt;
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::record::Record;
use crate::judge::stress::run::Run;
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::wording::shortened;

pub(super) fn intermittent(passes: usize, runs: usize) -> Explanation {
    not_repeatable(&format!(
        "The failure does not repeat: the same input passed on {passes} of {runs} runs"
    ))
}

/// `varies` tells whether the failing input gave another output when it was run again.
pub(super) fn finding(
    record: &Record,
    reader: &Reader,
    shrunk: &Run,
    varies: bool,
) -> Option<Explanation> {
    let (verdict, cases) = (shrunk.verdict, shrunk.cases.len());
    if shrunk.attempt.end.fault().is_none() && record.is_output_constant() {
        return Some(Explanation::new(
            "input-ignored",
            "The output is the same for every input, so the program may not be reading standard input",
            "Read each input from standard input, not from a file, the arguments or the source code.",
        ));
    }
    let mut trials = record.trials.iter().chain(&shrunk.trials);
    if cases == 1 && !verdict.has_shape() && trials.all(|it| reader.read(it).verdict == verdict) {
        return Some(never_answers(shrunk));
    }
    if varies && reader.finding.is_none() {
        return Some(not_repeatable(
            "The same input gives a different output on another run",
        ));
    }
    let is_only_printing =
        verdict.has_shape() && shrunk.trials.iter().all(|it| reader.read(it).is_right());
    if cases == 1 || is_only_printing {
        return None;
    }
    let when = format!("on an input of {cases} cases, and no case was found that fails by itself");
    let advice = "Reset every variable, table and flag at the start of each case.";
    Some(match verdict {
        Verdict::Timeout => {
            Explanation::of_verdict(verdict, &when, "Check how long each case takes.")
        }
        _ => Explanation {
            name: "depends-on-earlier-cases",
            ..Explanation::of_verdict(verdict, &when, advice)
        },
    })
}

fn not_repeatable(claim: &str) -> Explanation {
    let advice = "Look for an uninitialised variable, or a run close to the time limit. If the program adds random tiles, as the whole game does, check it with `ops verify`.";
    Explanation::new("not-repeatable", claim, advice)
}

fn never_answers(run: &Run) -> Explanation {
    let finding =
        |advice| Explanation::of_verdict(run.verdict, "on every input that was tried", advice);
    match run.verdict {
        Verdict::Crash => finding("Run it on the input shown, and mend the error that it reports.")
            .with_example(own_error(&run.attempt)),
        Verdict::Timeout => {
            finding("Check that it stops at the end of its input, or raise `--timeout`.")
        }
        _ => finding(
            "Check that it reads and prints exactly the format shown, or choose another with `--format`.",
        ),
    }
}

/// The line of standard error that names the error, as in a Python or a Java trace.
fn own_error(attempt: &Attempt) -> String {
    let lines = || {
        attempt
            .errors
            .lines()
            .filter(|line| !line.trim().is_empty())
    };
    let names_error = |line: &&str| {
        let lower = line.to_ascii_lowercase();
        !line.starts_with([' ', '\t']) && (lower.contains("error") || lower.contains("exception"))
    };
    match lines()
        .find(names_error)
        .or_else(|| lines().rfind(|line| !line.starts_with("note:")))
    {
        Some(line) => format!("`{}`", shortened(line.trim(), 200)),
        None => format!("it {}", attempt.end.fault().unwrap_or_default()),
    }
}
