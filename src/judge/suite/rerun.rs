//! Running a finished case again under a bug, to see whether a solution with that bug would pass it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::ptr;

use super::answer::AnswerFile;
use super::options::SuiteOptions;
use super::result::CaseResult;
use super::script_run::LimitedOutput;
use super::usage::PuzzleUsage;
use crate::judge::bugs::{Bug, WrongRule};
use crate::judge::case::Case;
use crate::judge::diagnosis::{Evidence, Finding, diagnose};
use crate::judge::format::Format;
use crate::judge::tokens;
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::syntax::{Expectation, Item};

/// The function that is called after each case, and may stop the run.
pub(crate) type CaseListener<'a> = &'a mut dyn FnMut(CaseResult, &FinishedCase) -> ControlFlow<()>;

/// The wrong rule to run under, or `None` for the right rules.
type RuleToTry = Option<&'static dyn WrongRule>;

/// A case that has run, with all that is needed to run it again.
pub(crate) struct FinishedCase<'a> {
    pub(super) usage: &'a PuzzleUsage,
    pub(super) content: CaseContent<'a>,
    pub(super) answer: Option<&'a AnswerFile>,
    pub(super) options: SuiteOptions<'a>,
}

pub(super) enum CaseContent<'a> {
    /// A `test` of a script.
    Test {
        set_up: &'a SetUp,
        items: &'a [Item],
    },
    WholeScript(&'a [Item]),
    /// An input file, as its format reads it.
    Input {
        format: &'a Format,
        cases: &'a [Case],
        /// It is empty if there is no answer file to compare it with.
        right_answer: &'a str,
    },
}

/// The statements before a script's first `test`.
pub(super) struct SetUp {
    items: Vec<Item>,
    /// The state after the set-up under each rule, so that it runs only once however many cases follow.
    /// A rule cannot be hashed, so the key is its address.
    ends: RefCell<HashMap<Option<*const ()>, Rerun>>,
}

/// How a case does under some rule, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RerunResult {
    Passes,
    /// It would pass if a swipe added a tile, as in the real game.
    NeedsNewTile,
    Fails,
    /// The input has no answer to compare with, or its search is too large under this rule.
    Unknown,
}

/// A script in the middle of running under a rule.
#[derive(Clone)]
struct Rerun {
    rule: RuleToTry,
    run: Run,
    result: RerunResult,
    output: LimitedOutput,
}

/// The sink that answers a rerun's queries by its rule, and notes which expectations hold.
struct RerunSink<'a> {
    rule: RuleToTry,
    options: SuiteOptions<'a>,
    result: &'a mut RerunResult,
    output: &'a mut LimitedOutput,
}

impl FinishedCase<'_> {
    /// The items of its set-up, and then its own. An input file has none.
    pub(super) fn items(&self) -> impl Iterator<Item = &Item> {
        let (set_up, own): (&[Item], &[Item]) = match self.content {
            CaseContent::Test { set_up, items } => (&set_up.items, items),
            CaseContent::WholeScript(items) => (&[], items),
            CaseContent::Input { .. } => (&[], &[]),
        };
        set_up.iter().chain(own)
    }

    pub(super) fn rerun(&self, rule: RuleToTry) -> RerunResult {
        match self.content {
            CaseContent::Test { set_up, items } => {
                let mut rerun = set_up.end_under(rule, self.options);
                rerun.feed(items, self.options);
                rerun.result
            }
            CaseContent::WholeScript(items) => {
                let mut rerun = Rerun::new(rule, self.answer.map_or(0, AnswerFile::max_output));
                rerun.feed(items, self.options);
                match self.answer {
                    Some(answer) if !rerun.finishes_with(answer, self.options) => {
                        RerunResult::Fails
                    }
                    Some(_) | None => rerun.result,
                }
            }
            CaseContent::Input { format, cases, .. } => match (rule, self.answer) {
                (Some(rule), Some(answer)) => rerun_input(rule, format, cases, answer.text()),
                _ => RerunResult::Unknown,
            },
        }
    }

    /// The bugs under which a failed case would pass, if need be with a new tile in each expected board.
    /// There are none if new tiles explain the failure without any bug.
    pub(super) fn suspects(&self) -> Vec<&'static Bug> {
        if !self.usage.is_short() || self.passes_with_new_tiles(None) {
            return Vec::new();
        }
        let diagnosis = diagnose(Evidence::Script {
            subjects: &self.usage.subjects(),
            passes_under: &|rule| self.passes_with_new_tiles(Some(rule)),
        });
        diagnosis.findings.iter().flat_map(Finding::bugs).collect()
    }

    /// If only the values of `expect`s made the case fail, names the bugs under which they hold.
    pub(super) fn name_suspects(&self, result: &mut CaseResult) {
        let is_wrong_value =
            |report: &Diagnostic| report.is(Code::ExpectFailed) || report.is(Code::MoreErrors);
        if result.reports.is_empty() || !result.reports.iter().all(is_wrong_value) {
            return;
        }
        let suspects = self.suspects();
        result.suspects = suspects.iter().map(|bug| bug.name).collect();
        // The help is shown once, below the last report.
        if let Some(help) = help_for_suspects(&suspects)
            && let Some(last) = result.reports.pop()
        {
            result.reports.push(last.with_default_help(help));
        }
    }

    pub(super) fn passes_with_new_tiles(&self, rule: RuleToTry) -> bool {
        self.rerun(rule) <= RerunResult::NeedsNewTile
    }
}

pub(super) fn help_for_suspects(suspects: &[&Bug]) -> Option<String> {
    let bugs = match suspects {
        [] => return None,
        [bug] => format!("`{}`, where {}", bug.name, bug.explanation),
        several => one_of(several.iter().map(|bug| bug.name)),
    };
    Some(format!(
        "the answer may have come from a wrong program: this case would pass under the bug {bugs}"
    ))
}

/// How a solution with a bug does on an input that has this answer.
pub(super) fn rerun_input(
    rule: &dyn WrongRule,
    format: &Format,
    cases: &[Case],
    answer: &str,
) -> RerunResult {
    if !format.has_standard_rule() {
        return RerunResult::Unknown;
    }
    let cannot_be_played =
        |case: &Case| matches!(case, Case::Board(replay) if replay.play(Some(rule)).is_none());
    match format.answer_under(cases, rule) {
        Some(output) if tokens::agree(answer, &output) => RerunResult::Passes,
        Some(_) => RerunResult::Fails,
        None if cases.iter().any(cannot_be_played) => RerunResult::Fails,
        None => RerunResult::Unknown,
    }
}

impl SetUp {
    pub fn new(items: Vec<Item>) -> Self {
        Self {
            items,
            ends: RefCell::default(),
        }
    }

    fn end_under(&self, rule: RuleToTry, options: SuiteOptions) -> Rerun {
        let mut ends = self.ends.borrow_mut();
        let address = rule.map(|rule| ptr::from_ref(rule).cast());
        let end = ends.entry(address).or_insert_with(|| {
            let mut rerun = Rerun::new(rule, 0);
            rerun.feed(&self.items, options);
            rerun
        });
        end.clone()
    }
}

impl Rerun {
    fn new(rule: RuleToTry, output_limit: usize) -> Self {
        Self {
            rule,
            run: Run::default(),
            result: RerunResult::Passes,
            output: LimitedOutput::new(output_limit),
        }
    }

    /// Runs items up to the first failure, which settles the result.
    fn feed(&mut self, items: &[Item], options: SuiteOptions) {
        for item in items {
            if self.result == RerunResult::Fails {
                return;
            }
            if !self.runs_without_error(item, options) {
                self.result = RerunResult::Fails;
            }
        }
    }

    /// Runs one item under the rule.
    fn runs_without_error(&mut self, item: &Item, options: SuiteOptions) -> bool {
        let (run, mut sink) = self.run_and_sink(options);
        let (Some(rule), Item::Operations(operations)) = (sink.rule, item) else {
            return run.item(item, &mut sink).is_ok();
        };
        let mut game = run.machine.game().clone();
        for &operation in operations.list() {
            if rule.apply(&mut game, operation).is_err() {
                return false;
            }
        }
        // The machine makes the right moves, and its game is then replaced by the wrong one. It must
        // make them, since a script prints its final state only if it has made a move.
        let outcome = run.item(item, &mut sink);
        run.machine.set_game(game);
        outcome.is_ok()
    }

    /// Ends a whole script, and says whether it has given this answer.
    fn finishes_with(&mut self, answer: &AnswerFile, options: SuiteOptions) -> bool {
        let (run, mut sink) = self.run_and_sink(options);
        if run.finish(&mut sink).is_err() {
            return false;
        }
        match options.template {
            Some(template) => template
                .render(self.run.machine.game())
                .is_ok_and(|state| answer.matches(&state)),
            None => answer.matches(self.output.as_str()),
        }
    }

    /// Borrows the run and its sink at once.
    fn run_and_sink<'a>(&'a mut self, options: SuiteOptions<'a>) -> (&'a mut Run, RerunSink<'a>) {
        let sink = RerunSink {
            rule: self.rule,
            options,
            result: &mut self.result,
            output: &mut self.output,
        };
        (&mut self.run, sink)
    }
}

impl Sink for RerunSink<'_> {
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        let progress = &mut |fraction| self.options.progress(fraction);
        let wrong_value = match (self.rule, question) {
            (Some(rule), Question::Game(query)) => rule.value(query, machine.board()),
            (Some(rule), Question::Count(count, _)) => rule
                .count(machine.keypad(), count, progress)
                .map(Value::Number),
            _ => None,
        };
        match wrong_value {
            Some(value) => Ok(value),
            None => machine.answer(question, progress),
        }
    }

    fn wants_values(&self) -> bool {
        self.output.is_wanted()
    }

    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        self.output.add(&value);
        Ok(())
    }

    fn answered(&mut self, expectation: &Expectation, _: &Span, actual: &Value) {
        let condition = &expectation.condition;
        let result = if condition.holds(actual) {
            RerunResult::Passes
        } else if condition.holds_with_new_tile(actual) {
            RerunResult::NeedsNewTile
        } else {
            RerunResult::Fails
        };
        *self.result = result.max(*self.result);
    }

    /// A failed `expect` is no error here, as `answered` has noted it.
    fn checked(&mut self, _: Option<Diagnostic>) -> Result<(), Diagnostic> {
        Ok(())
    }
}
