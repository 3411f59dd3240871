//! Reading the `{ops}` of an input.

use super::form::InputForm;
use super::scanner::{Scanner, broken_limit, starts_with_any_case, starts_with_word};
use crate::board::{Cell, Direction, Operation};
use crate::judge::case::to_usize;
use crate::judge::format::limits::check_tile;
use crate::judge::format::puzzle::{BoardFormat, MAX_OPERATIONS};
use crate::judge::format::spelling::{LETTERS, Spelling};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::one_of;

/// How many letters of a word such as `LLUR` are looked at to tell that it is a run of swipes.
/// Looking at all would take quadratic time on a word of millions.
const LOOKAHEAD: usize = 8;

pub(super) struct OperationReader<'a, 'text> {
    pub form: InputForm<'a>,
    pub board_format: &'a BoardFormat,
    pub scanner: &'a mut Scanner<'text>,
    /// The `{count}`, if that came before the operations.
    pub count: Option<u64>,
    /// How many numbers the template has after the operations. They must not be taken for swipes
    /// that are spelled as digits.
    pub numbers_after: usize,
    /// Whether nothing follows the operations in the input.
    pub ends_input: bool,
}

/// The operations of a case, and the offset of each in the input.
#[derive(Default)]
pub(super) struct LocatedOperations {
    pub operations: Vec<Operation>,
    pub offsets: Vec<usize>,
}

/// A swipe at the start of a text.
struct SpelledSwipe {
    direction: Direction,
    length: usize,
}

impl OperationReader<'_, '_> {
    /// Reads as many operations as there are. Whether that number is allowed is checked later.
    pub fn read(mut self) -> Result<LocatedOperations, Diagnostic> {
        let (least, most) = match self.count {
            Some(count) => (count, count),
            None => self.form.limits.lengths().into_inner(),
        };
        // At the end of the input, surplus operations are read too, so that the error counts them.
        let most_to_read = if self.ends_input {
            MAX_OPERATIONS + 1
        } else {
            most
        };
        let end_offset = self.end_offset();

        let mut list = LocatedOperations::default();
        for already_read in 0..most_to_read {
            let after_previous = self.scanner.offset;
            let has_enough = already_read >= least;
            // Whatever is no operation may then belong to the next field, or to the next case.
            let may_stop = has_enough && !self.ends_input;
            let has_join = if already_read == 0 {
                self.skip_separators();
                true
            } else {
                self.skip_join(may_stop)
            };
            let offset = self.scanner.offset;
            if has_join
                && offset < end_offset
                && let Some(operation) = self.read_operation()?
            {
                list.operations.push(operation);
                list.offsets.push(offset);
                continue;
            }
            // No operation is next. If the list can end here, what was skipped is given back.
            if may_stop || (has_enough && self.has_left_shared_line(after_previous)) {
                self.scanner.offset = after_previous;
                break;
            }
            // Otherwise, a word that stands where there is room for an operation is a mistake.
            if offset < end_offset && already_read < most {
                return Err(self.scanner.expected(self.what_is_expected(has_join)));
            }
            break;
        }
        Ok(list)
    }

    /// The offset from which nothing is an operation.
    fn end_offset(&self) -> usize {
        let reserved = if self.form.spelling.has_digits() {
            self.numbers_after
        } else {
            0
        };
        self.scanner.start_of_last_numbers(reserved)
    }

    /// Whether the operations share one line, and the next word is on a later one.
    fn has_left_shared_line(&self, after_previous: usize) -> bool {
        let word_end = self.scanner.next_word().range.end.max(after_previous);
        let passed = &self.scanner.text()[after_previous..word_end];
        self.operations_share_a_line() && passed.contains('\n')
    }

    fn operations_share_a_line(&self) -> bool {
        !self.form.spelling.join.contains('\n')
    }

    fn what_is_expected(&self, has_join: bool) -> String {
        let InputForm {
            limits, spelling, ..
        } = self.form;
        if !has_join {
            return match spelling.join.trim() {
                "" => "the next operation with no space before it (see `--join`)".to_owned(),
                join => format!("`{join}` between the operations (see `--join`)"),
            };
        }
        let mut words = Vec::new();
        for &direction in limits.swipes {
            words.push(spelling.swipe(direction));
        }
        if limits.allows_puts() {
            words.push("P");
        }
        one_of(words)
    }

    /// Skips what stands between two operations, and says whether it is the format's `--join`.
    /// If the list `may_stop` and is written on one line, the line end is not skipped.
    fn skip_join(&mut self, may_stop: bool) -> bool {
        if self.form.is_script {
            self.skip_separators();
            return true;
        }
        let join = self.form.spelling.join;
        if join.is_empty() {
            return !self.scanner.rest().starts_with(char::is_whitespace);
        }
        let stays_on_line = may_stop && self.operations_share_a_line();
        self.skip_spaces(stays_on_line);
        if !self.scanner.rest().starts_with(join.trim()) {
            return false;
        }
        self.scanner.offset += join.trim().len();
        self.skip_spaces(stays_on_line);
        true
    }

    fn skip_spaces(&mut self, stays_on_line: bool) {
        if stays_on_line {
            self.scanner
                .skip_while(|character| character.is_whitespace() && character != '\n');
        } else {
            self.scanner.skip_white_space();
        }
    }

    /// Skips white space, and in a script also punctuation and comments.
    fn skip_separators(&mut self) {
        if !self.form.is_script {
            self.scanner.skip_white_space();
            return;
        }
        loop {
            self.scanner
                .skip_while(|character| character.is_whitespace() || ",;()".contains(character));
            if !self.scanner.rest().starts_with('#') {
                return;
            }
            self.scanner.skip_while(|character| character != '\n');
        }
    }

    /// Reads an operation, if one is next.
    fn read_operation(&mut self) -> Result<Option<Operation>, Diagnostic> {
        let limits = self.form.limits;
        if let Some(swipe) = leading_swipe(self.form.spelling, self.scanner.rest()) {
            let start = self.scanner.offset;
            self.scanner.offset += swipe.length;
            if let Err(fault) = limits.check_swipe(swipe.direction) {
                let span = self.scanner.span(start..self.scanner.offset);
                return Err(broken_limit(&fault, &span));
            }
            return Ok(Some(Operation::Swipe(swipe.direction)));
        }
        if limits.allows_puts() && self.scanner.take_word("P") {
            return self.read_put().map(Some);
        }
        Ok(None)
    }

    /// Reads the row, the column and the tile that follow a `P`.
    fn read_put(&mut self) -> Result<Operation, Diagnostic> {
        let row = self.read_coordinate("the row of the `P`")?;
        let column = self.read_coordinate("the column of the `P`")?;
        self.skip_separators();
        let words = self.form.spelling.tile_words;
        let (tile, span) = self.scanner.take_tile(words, "the tile of the `P`")?;
        check_tile(self.board_format, tile).map_err(|fault| broken_limit(&fault, &span))?;
        Ok(Operation::Put(Cell::new(row, column), tile))
    }

    fn read_coordinate(&mut self, what: &str) -> Result<usize, Diagnostic> {
        self.skip_separators();
        let (number, _) = self.scanner.take_number(what)?;
        Ok(to_usize(number))
    }
}

/// The swipe that a text starts with. Of several that fit, as `go` and `go right` may, the longest
/// wins, and then the one in the text's own letter case.
fn leading_swipe(spelling: Spelling, text: &str) -> Option<SpelledSwipe> {
    // With nothing between the operations, the next one follows within the same word.
    let starts_with = if spelling.join.is_empty() {
        starts_with_any_case
    } else {
        starts_with_word
    };
    let best = Direction::ALL
        .into_iter()
        .filter(|&direction| starts_with(text, spelling.swipe(direction)))
        .max_by_key(|&direction| {
            let word = spelling.swipe(direction);
            (word.len(), text.starts_with(word))
        });
    match best {
        Some(direction) => Some(SpelledSwipe {
            direction,
            length: spelling.swipe(direction).len(),
        }),
        // A format that spells swipes as a script does also takes their other forms.
        None if *spelling.swipes == LETTERS => leading_script_swipe(text),
        None => None,
    }
}

/// A swipe as only a script would write it: by its name, or as the first letter of `LLUR`.
fn leading_script_swipe(text: &str) -> Option<SpelledSwipe> {
    for direction in Direction::ALL {
        if starts_with_word(text, direction.name()) {
            let length = direction.name().len();
            return Some(SpelledSwipe { direction, length });
        }
    }
    let is_run_of_swipes = text
        .bytes()
        .take(LOOKAHEAD)
        .take_while(u8::is_ascii_alphanumeric)
        .all(|letter| Direction::from_letter(letter).is_some());
    if !is_run_of_swipes {
        return None;
    }
    Some(SpelledSwipe {
        direction: Direction::from_letter(text.bytes().next()?)?,
        length: 1,
    })
}
