//! The type [`Format`], through which other modules read, write and check cases.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::limits::{Inexpressible, Limits};
use super::puzzle::{BoardFormat, Puzzle};
use super::read::{self, InputForm};
use super::spelling::{LETTERS, Spelling};
use super::write::CaseWriter;
use super::{adapt, write};
use crate::board::Direction;
use crate::judge::bugs::WrongRule;
use crate::judge::case::{Case, Replay};
use crate::judge::template::{Field, Piece, Template};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;
use crate::language::syntax::Query;

/// What a solution reads and prints, and which limits its inputs keep to.
#[derive(Clone)]
pub(crate) struct Format {
    pub puzzle: Puzzle,
    /// The number of operations, or the level.
    pub length: RangeInclusive<u64>,
    /// Whether `length` is a limit of the problem. If not, it is only a default for generating.
    pub is_length_stated: bool,
    /// How many cases an input holds, if it starts with their number.
    pub batch: Option<RangeInclusive<usize>>,
    /// The form of one case.
    pub input: Template,
    /// The form of one case's answer.
    pub answer: Template,
    /// How an input spells `L`, `R`, `U` and `D`.
    pub spellings: [String; 4],
    /// The swipes that an input may hold, in the order `L`, `R`, `U`, `D`.
    pub swipes: Vec<Direction>,
    /// What stands between two operations.
    pub join: String,
    /// The words of `--tiles`, from the simplest. A board holds the tile 2 for the first word, 4
    /// for the second, and so on, so making a tile smaller makes its word simpler.
    pub tiles: Option<Vec<String>>,
    pub reference: Option<Reference>,
}

/// The setter's own solution, which gives the answer to an input.
pub(crate) type Reference = Arc<dyn Fn(&[u8]) -> Result<String, Diagnostic> + Send + Sync>;

impl Format {
    // What kind of problem it is.

    /// Whether an input is a bare list of operations, written as in a script.
    pub fn is_default_input(&self) -> bool {
        matches!(self.input.pieces(), [Piece::Field(Field::Operations)])
            && self.spellings == LETTERS
            && self.join == "\n"
            && self.batch.is_none()
            && self.tiles.is_none()
    }

    /// The `N` of the answer's `{best N}`, if it has one.
    pub fn search_depth(&self) -> Option<u64> {
        self.answer.queries().find_map(|query| match query {
            Query::Best(depth) => Some(depth),
            _ => None,
        })
    }

    /// Whether each case has a start board of its own.
    pub fn varies_start(&self) -> bool {
        self.input.has_board()
    }

    /// Whether an input has `{rows}` or `{cols}`.
    pub fn gives_size(&self) -> bool {
        self.limits().gives_size()
    }

    /// Whether an input may hold a `P`.
    pub fn allows_puts(&self) -> bool {
        self.limits().allows_puts()
    }

    /// Whether a swipe can be mistaken for a number.
    pub fn spells_with_digits(&self) -> bool {
        self.spelling().has_digits()
    }

    /// The most cases in one input.
    pub fn max_batch(&self) -> usize {
        self.batch.as_ref().map_or(1, |batch| *batch.end())
    }

    /// Whether `ops` works out the answers itself, and not through a reference.
    pub fn has_standard_rule(&self) -> bool {
        self.reference.is_none()
    }

    /// Refuses an option that cannot work with a reference.
    pub fn needs_standard_rule(&self, option: &str) -> Result<(), Diagnostic> {
        if self.has_standard_rule() {
            return Ok(());
        }
        let message = format!("`{option}` needs the standard rule, which `--reference` replaces");
        Err(Diagnostic::new(Code::Usage, message))
    }

    // Keeping a case to the limits.

    /// Checks that an input can hold the case as it is.
    pub fn check(&self, case: &Case) -> Result<(), Inexpressible> {
        self.limits().check(case)
    }

    /// Checks that a generated input could hold the replay. Unlike [`Self::check`], this refuses a
    /// tile above 1024 even if the problem states no largest tile.
    pub fn check_replay(&self, board: &BoardFormat, replay: &Replay) -> Result<(), Inexpressible> {
        self.limits().check_generated(board, replay)
    }

    /// Changes a case so that an input can hold it, and its answer stays the same. For example, a
    /// start board becomes a list of `P`s if the input has no `{board}`.
    pub fn express(&self, case: &Case) -> Result<Case, Inexpressible> {
        adapt::express(self.limits(), case)
    }

    /// The replay, brought up to the minimum length by operations in front that change nothing.
    /// It is `None` if the replay is too short and the format has no `P` to pad it with.
    pub fn padded(&self, replay: &Replay) -> Option<Replay> {
        adapt::padded(self.limits(), replay)
    }

    /// The same format with no minimum length, if [`Self::padded`] could make up that length.
    pub fn unpadded(&self) -> Self {
        let mut format = self.clone();
        if self.allows_puts() {
            format.length = 0..=*self.length.end();
        }
        format
    }

    /// The case, repeated as often as an input must hold one.
    pub fn smallest_batch(&self, case: &Case) -> Vec<Case> {
        vec![case.clone(); self.limits().min_batch()]
    }

    // Reading inputs.

    /// The cases of an input that keeps to all of the format's limits.
    pub fn read_input(&self, source: Source) -> Result<Vec<Case>, Diagnostic> {
        let text = read::whole_text(source)?;
        let cases = read::cases(self.input_form(), &text)?;
        Ok(cases.into_iter().map(|located| located.case).collect())
    }

    /// The cases of an input that may have too few cases or operations, as a shrunk one does. Each
    /// comes with the line number of each of its operations.
    pub fn read_with_line_numbers(
        &self,
        source: Source,
    ) -> Result<Vec<(Case, Vec<usize>)>, Diagnostic> {
        let text = read::whole_text(source)?;
        let mut cases = Vec::new();
        for located in read::cases(self.without_minimums().input_form(), &text)? {
            let offsets = located.operation_offsets.into_iter();
            let lines = offsets.map(|offset| text.position(offset).line).collect();
            cases.push((located.case, lines));
        }
        Ok(cases)
    }

    /// The same format, whose inputs may have fewer cases and, where possible, fewer operations.
    fn without_minimums(&self) -> Self {
        if self.batch.is_none() {
            return self.unpadded();
        }
        // In a batch without `{count}`, the length is all that tells where a case ends.
        let mut format = if self.input.has(Field::Count) {
            self.unpadded()
        } else {
            self.clone()
        };
        format.batch = Some(1..=self.max_batch());
        format
    }

    // Writing inputs and answers.

    /// The input that holds these cases. A format without a batch takes exactly one case.
    pub fn write_input(&self, cases: &[Case]) -> String {
        let mut text = match self.batch {
            Some(_) => format!("{}\n", cases.len()),
            None => String::new(),
        };
        for writer in self.writers(cases) {
            text += &writer.input(&self.input);
        }
        text
    }

    /// The answer to an input, from the reference if there is one.
    pub fn write_answer(&self, cases: &[Case]) -> Result<String, Diagnostic> {
        match &self.reference {
            Some(reference) => reference(self.write_input(cases).as_bytes()),
            None => Ok(self.answers(cases)?.concat()),
        }
    }

    /// Each case's part of the answer, by the standard rule.
    pub fn answers(&self, cases: &[Case]) -> Result<Vec<String>, Diagnostic> {
        self.writers(cases)
            .map(|writer| writer.answer(&self.answer, None))
            .collect()
    }

    /// What a solution with a wrong rule prints, unless an operation or a search cannot be done.
    pub fn answer_under(&self, cases: &[Case], rule: &dyn WrongRule) -> Option<String> {
        self.writers(cases)
            .map(|writer| writer.answer(&self.answer, Some(rule)).ok())
            .collect()
    }

    /// A case as a `test` that stands alone, and expects what the standard rule answers.
    pub fn write_test(&self, case: &Case, name: &str) -> Result<String, Diagnostic> {
        write::test(case, name, &self.answer)
    }

    // The parts that the other files work on.

    fn limits(&self) -> Limits<'_> {
        Limits {
            puzzle: &self.puzzle,
            input: &self.input,
            length: &self.length,
            is_length_stated: self.is_length_stated,
            batch: self.batch.as_ref(),
            swipes: &self.swipes,
            has_standard_rule: self.has_standard_rule(),
        }
    }

    fn spelling(&self) -> Spelling<'_> {
        Spelling {
            swipes: &self.spellings,
            join: &self.join,
            tile_words: self.tiles.as_deref(),
        }
    }

    fn input_form(&self) -> InputForm<'_> {
        InputForm {
            limits: self.limits(),
            spelling: self.spelling(),
            is_script: self.is_default_input(),
        }
    }

    fn writers<'a>(&'a self, cases: &'a [Case]) -> impl Iterator<Item = CaseWriter<'a>> {
        (1..).zip(cases).map(|(number, case)| CaseWriter {
            case,
            number,
            spelling: self.spelling(),
        })
    }
}
