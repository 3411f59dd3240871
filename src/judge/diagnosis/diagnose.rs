//! The questions of a diagnosis, in the order in which they are asked.

use super::attempt::Verdict;
use super::finding::Finding;
use super::matching::Matching;
use super::moves::Move;
use super::observation::{CaseOutput, Observation, Weight};
use super::printing::PrintingFault;
use super::sizes::RightSizes;
use super::{Diagnosis, boards, counts, moves, program, rules, search, sizes};
use crate::judge::bugs::{Subject, WrongRule};
use crate::judge::format::{Format, Puzzle};

/// What is known of a program. Its right results count too, since they rule bugs out.
#[derive(Clone, Copy)]
pub(crate) enum Evidence<'a> {
    /// What it printed for the inputs of a problem.
    Outputs {
        format: &'a Format,
        matching: &'a Matching,
        observations: &'a [Observation],
    },
    /// The moves of a game.
    Moves(&'a [Move]),
    /// A script whose expected values came from the program.
    Script {
        /// What the script does, which decides the bugs that could show in it.
        subjects: &'a [Subject],
        passes_under: &'a dyn Fn(&'static dyn WrongRule) -> bool,
    },
}

pub(crate) fn diagnose(evidence: Evidence) -> Diagnosis {
    match evidence {
        Evidence::Outputs {
            format,
            matching,
            observations,
        } => diagnose_outputs(format, matching, observations),
        Evidence::Moves(moves) => Diagnosis::of(moves::findings(moves)),
        Evidence::Script {
            subjects,
            passes_under,
        } => Diagnosis::of(rules::script_findings(subjects, passes_under)),
    }
}

/// First asks whether the program runs, reads its input and prints the right shape.
fn diagnose_outputs(
    format: &Format,
    matching: &Matching,
    observations: &[Observation],
) -> Diagnosis {
    if observations
        .iter()
        .all(|one| one.verdict(matching) == Verdict::Right)
    {
        return Diagnosis::default();
    }
    if let Some(finding) =
        program::no_output(observations).or_else(|| program::input_ignored(observations, matching))
    {
        return Diagnosis::of(vec![finding]);
    }
    let Some(fault) = PrintingFault::find(format, matching, observations) else {
        return diagnose_results(format, matching, observations);
    };
    // The outputs are mended as if they had been printed rightly, so that other bugs can show.
    let mended = fault.mend_all(format, matching, observations);
    let mut diagnosis = diagnose_results(&fault.printed_format(format), matching, &mended);
    diagnosis.findings.insert(0, Finding::Printing(fault));
    diagnosis
}

/// Then asks whether each result depends on its case alone, and which cases get no answer.
fn diagnose_results(
    format: &Format,
    matching: &Matching,
    observations: &[Observation],
) -> Diagnosis {
    let outputs: Vec<CaseOutput> = observations
        .iter()
        .flat_map(|observation| observation.split(format, matching))
        .collect();
    let inconsistency = program::not_repeatable(observations, matching)
        .or_else(|| program::depends_on_earlier_cases(format, matching, observations, &outputs));
    if let Some(finding) = inconsistency {
        return Diagnosis::of(vec![finding]);
    }

    let mut diagnosis = diagnose_answers(format, &outputs);
    let unanswered = program::unanswered(format, matching, observations, &outputs);
    if !unanswered.is_empty() {
        diagnosis.right.clear();
        diagnosis.findings.splice(..0, unanswered);
    }

    // What a program makes of a size that it was not written for says nothing about its swipes.
    let is_explained = diagnosis.findings.iter().all(Finding::is_known_cause);
    if !is_explained && let Some(sizes) = sizes::find(format, &outputs) {
        // An array that is too small spoils tiles. Wrong merges in long lines are a fault of the swipe.
        let is_fault_of_long_lines = matches!(sizes, RightSizes::Below(_))
            && diagnosis.findings.iter().all(Finding::is_about_merges);
        if !is_fault_of_long_lines {
            return Diagnosis::of(vec![Finding::Sizes(sizes)]);
        }
    }
    if !is_explained && boards::fails_only_with_put(format, &outputs) {
        let note = "only cases with a `P` fail; if the problem has none, pass `--style swipes`";
        diagnosis.notes.push(note.to_owned());
    }
    diagnosis
}

/// Last, asks which wrong rule gives the answers, or else what the wrong ones have in common.
fn diagnose_answers(format: &Format, outputs: &[CaseOutput]) -> Diagnosis {
    let simplest_wrong = outputs
        .iter()
        .filter(|output| output.verdict == Verdict::WrongAnswer)
        .min_by_key(|output| Weight::of(&output.case));
    let Some(simplest_wrong) = simplest_wrong else {
        return Diagnosis::default();
    };
    if !format.has_standard_rule() {
        // The bugs of the standard rule say nothing about the rule of a reference.
        return Diagnosis::default();
    }
    let mut diagnosis = match (&format.puzzle, format.search_depth()) {
        (Puzzle::Keypad { keypad, .. }, _) => {
            Diagnosis::of(counts::findings(format, keypad, outputs))
        }
        (Puzzle::Board(_), Some(depth)) if *format.length.end() == 0 => {
            search::diagnose(format, depth, outputs)
        }
        (Puzzle::Board(_), _) => boards::diagnose(format, outputs),
    };
    if diagnosis.findings.is_empty() {
        diagnosis.findings.push(Finding::Unexplained {
            case: simplest_wrong.case.clone(),
            is_second_cause: false,
        });
    }
    diagnosis
}
