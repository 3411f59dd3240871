//! The words for each finding: its name, its claim, its examples and its advice.
//!
//! Advice must hold for every program that gets the finding. Where none does, there is none.

mod board;
mod count;
mod phrases;
mod program;
mod search;
mod swipes;

pub(crate) use phrases::letters;

use super::explanation::Explanation;
use super::finding::Finding;

impl Explanation {
    pub fn of(finding: &Finding) -> Self {
        match finding {
            Finding::NoOutput { error } => program::no_output(error.as_deref()),
            Finding::InputIgnored { right_for } => program::input_ignored(right_for.as_ref()),
            Finding::NotRepeatable { sometimes_passes } => {
                program::not_repeatable(*sometimes_passes)
            }
            Finding::DependsOnEarlierCases {
                verdict,
                cases,
                error,
            } => program::depends_on_earlier_cases(*verdict, *cases, error.as_deref()),
            Finding::WrongAfterOtherCases(case) => program::wrong_after_other_cases(case),
            Finding::NoAnswer(no_answer) => program::no_answer(no_answer),
            Finding::Printing(fault) => program::printing(fault),
            Finding::Sizes(sizes) => program::sizes(*sizes),
            Finding::Unexplained {
                case,
                is_second_cause,
            } => program::unexplained(case, *is_second_cause),

            Finding::WrongStart(cells) => board::wrong_start(cells),
            Finding::ReadByColumns => board::read_by_columns(),
            Finding::PrintedByColumns => board::printed_by_columns(),
            Finding::Misread(misreading) => board::misread(*misreading),
            Finding::StraySwipe { puts, direction } => board::stray_swipe(puts, *direction),
            Finding::WrongPut { bug, example } => board::wrong_put(*bug, example.as_ref()),
            Finding::WrongValue(value) => board::wrong_value(value),
            Finding::NewTile {
                fault,
                direction,
                cell,
            } => board::new_tile(*fault, *direction, *cell),

            Finding::WrongSlide(bug) => swipes::wrong_slide(bug),
            Finding::WrongDirections { rules, example } => swipes::wrong_directions(rules, example),
            Finding::Flipped { flips, example } => swipes::flipped(flips, example),
            Finding::WrongSwipes(wrong) => swipes::wrong_swipes(wrong),

            Finding::SearchDepth { expected, actual } => search::depth(*expected, *actual),
            Finding::NeverTried(directions) => search::never_tried(directions),
            Finding::WrongBest(wrong) => search::wrong_best(wrong),

            Finding::CountBugs(bugs) => phrases::of_bugs(bugs, &[]),
            Finding::CountRules(rules) => count::wrong_rules(rules),
            Finding::Arithmetic(fault) => count::arithmetic(*fault),
            Finding::WrongLevel(wrong) => count::wrong_level(wrong),
        }
    }
}
