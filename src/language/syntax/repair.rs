//! From a statement that did not parse to what was meant by it.
//!
//! The parser says where a statement went wrong, which settles the error's code. The rules here then
//! look at the whole statement and the lines around it, to name the real cause and to attach fixes.
//! A fix is offered only if its result parses. A valid script never gets here.

mod ambiguous;
mod blocks;
mod draft;
mod headings;
mod reader;
mod transport;
mod unsupported;
mod verify;
mod words;
mod wrapping;

use draft::Draft;

use super::error::Habit;
use super::parser::{Broken, Part};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};

/// The most lines that one report corrects or looks ahead at.
const MAX_LINES: usize = 1000;

/// A broken statement's final report.
pub(super) struct Repaired {
    pub error: Diagnostic,
    /// What the corrected statement would set.
    pub part: Option<Part>,
    /// Text in which further errors would only repeat this one.
    pub covered: Vec<Span>,
}

/// What one rule makes of a broken statement.
#[derive(Default)]
struct Proposal {
    /// The cause and its place, if the parser's report does not name it.
    habit: Option<(Habit, Span)>,
    fixes: Vec<Fix>,
    part: Option<Part>,
    covered: Vec<Span>,
}

impl Proposal {
    fn new(habit: Habit, span: &Span) -> Self {
        Self { habit: Some((habit, span.clone())), ..Self::default() }
    }

    fn with_fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    fn covering(mut self, span: &Span) -> Self {
        self.covered.push(span.clone());
        self
    }
}

pub(super) fn repair(broken: Broken) -> Repaired {
    if let Some(repaired) = transport::colour_codes(&broken) {
        return repaired;
    }
    let is_final = broken.has_grid_fix() || broken.error.is(Code::UnclosedBracket);
    let draft = Draft::of_broken(&broken).filter(|_| !is_final);
    let Some(proposal) = draft.map(|draft| best_proposal(&draft, &broken.error)) else {
        return Repaired { error: broken.error, part: broken.part, covered: Vec::new() };
    };
    // No other cause explains a character that looks right and is not.
    let is_odd = |habit: &Habit| broken.error.is(Code::OddCharacter) && habit.is_about_a_word();
    let error = match proposal.habit.filter(|(habit, _)| !is_odd(habit)) {
        Some((habit, span)) => habit.at(&span, broken.error.details().code),
        None => without_fixes(&broken.error),
    };
    Repaired {
        error: proposal.fixes.into_iter().fold(error, Diagnostic::with_fix),
        part: proposal.part.or(broken.part),
        covered: proposal.covered,
    }
}

fn best_proposal(draft: &Draft, error: &Diagnostic) -> Proposal {
    let proposal = blocks::fence(draft)
        .or_else(|| blocks::comment(draft))
        .or_else(|| blocks::braces(draft))
        .or_else(|| headings::caption(draft))
        .or_else(|| headings::count(draft))
        .or_else(|| headings::rows(draft))
        .or_else(|| transport::wrapped_line(draft, error))
        .or_else(|| wrapping::lines(draft))
        .or_else(|| rewritings(draft, error).find_map(|proposal| verify::verified(draft, proposal)))
        .or_else(|| unsupported::feature(draft, error))
        .or_else(|| wrapping::remark(draft, error))
        .or_else(|| headings::title(draft, error))
        .or_else(|| first_of_two_mistakes(draft, error))
        .unwrap_or_default();
    // Whatever is wrong with a block, its `}` is no mistake of its own.
    let brace = draft.tokens.iter().rfind(|token| token.is("{"));
    match brace.and_then(|brace| blocks::closing_brace(&brace.span)) {
        Some(closing) => proposal.covering(&closing),
        None => proposal,
    }
}

/// Names the habit in `board = [[2, 6]]`, although the result of its fix would not parse.
fn first_of_two_mistakes(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let is_at_start = error.span()?.range.start == draft.span.range.start;
    let habit = rewritings(draft, error).next().filter(|_| is_at_start)?.habit;
    Some(Proposal { habit, ..Proposal::default() })
}

/// The rules that rewrite one statement. Their fixes are still to be verified.
fn rewritings(draft: &Draft, error: &Diagnostic) -> impl Iterator<Item = Proposal> {
    let rules: [fn(&Draft, &Diagnostic) -> Option<Proposal>; 9] = [
        |draft, _| transport::substitutes(draft),
        wrapping::line_comment,
        |draft, _| wrapping::marker(draft),
        |draft, _| wrapping::quotes(draft),
        |draft, _| wrapping::semicolons(draft),
        reader::restate,
        ambiguous::arrows,
        ambiguous::value_first,
        |_, error| Some(Proposal { fixes: error.details().fixes.clone(), ..Proposal::default() }),
    ];
    rules.into_iter().filter_map(move |rule| rule(draft, error))
}

/// A copy of the parser's report, to which the verified fixes can be added.
fn without_fixes(error: &Diagnostic) -> Diagnostic {
    let details = error.details();
    if details.fixes.is_empty() {
        return error.clone();
    }
    let bare = Diagnostic::new(details.code, &details.message);
    let labelled =
        details.labels.iter().fold(bare, |copy, label| copy.at(&label.span, &label.text));
    details.help.iter().fold(labelled, Diagnostic::with_help)
}
