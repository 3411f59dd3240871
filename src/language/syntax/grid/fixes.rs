//! Corrections for a grid's mistakes. A guess is offered only if the grid is valid with it.

use super::cells::{is_placeholder, plain_tile};
use super::error::{GridError, Misplaced, Reading};
use super::fields::inner_commas;
use super::lines::closer_of;
use super::piece::{Piece, cells_in};
use super::{Grid, Holds, line_kind, scan};
use crate::board::Tile;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Diagnostic, Fix, Replacement, Span};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::string_literal;

impl Grid {
    /// The report for a mistake, with its fixes.
    pub(super) fn report(&self, error: GridError) -> Diagnostic {
        let fixes = self.fixes(&error);
        if let GridError::NotAPowerOfTwo(plain) = &error
            && let (Some(span), false) = (plain.span(), fixes.is_empty())
        {
            // The nearest tiles help only if this is the one number that is no tile.
            let nearest = plain.details().fixes.iter().filter(|fix| self.is_valid_with(fix));
            let fixes = fixes.into_iter().chain(nearest.cloned());
            return fixes.fold(GridError::Exponents(span.clone()).into(), Diagnostic::with_fix);
        }
        fixes.into_iter().fold(error.into(), Diagnostic::with_fix)
    }

    pub(super) fn fixes(&self, error: &GridError) -> Vec<Fix> {
        let guesses = match error {
            GridError::Wrapped(_) => match self.unwrapping() {
                fix if fix.is_certain && !self.has_extras_after(&fix) => return vec![fix],
                fix => vec![fix],
            },
            GridError::ForeignComment(_) => return vec![self.hash_comments()],
            GridError::UnquotedHash(comment) => return vec![self.quoted_hash(comment)],
            GridError::NotATile(cell) if let Some(fix) = self.plain_tiles(cell) => {
                return vec![fix];
            }
            GridError::NotATile(cell) => self.tile_guesses(cell),
            GridError::NotAKey(cell, sign) => self.key_guesses(cell, *sign),
            GridError::NotAPowerOfTwo(_) => self.exponents().into_iter().collect(),
            GridError::Unclosed { is_in_comment: false, .. } => return self.only(self.closings()),
            GridError::Mismatched { opening, closing } => {
                let closer = closer_of(opening.as_str());
                vec![Fix::certain(format!("write `{closer}`")).replace(closing, closer)]
            }
            GridError::Misplaced(span, what) => return self.only(self.rearrangements(span, *what)),
            GridError::DecimalComma(_) => self.decimal_commas(),
            GridError::Blank(..) => vec![self.filled_blanks()],
            GridError::Ambiguous(.., readings) | GridError::Extra(.., readings) => {
                readings.iter().filter_map(|reading| self.rewriting(reading)).collect()
            }
            GridError::NeedsBrackets(_, reading) => self.rewriting(reading).into_iter().collect(),
            _ => Vec::new(),
        };
        guesses.into_iter().filter(|fix| self.is_valid_with(fix)).collect()
    }

    /// The guesses that work. If that is just one, it is what was meant.
    fn only(&self, mut guesses: Vec<Fix>) -> Vec<Fix> {
        guesses.retain(|fix| self.is_valid_with(fix));
        if let [fix] = &mut guesses[..] {
            fix.is_certain = true;
        }
        guesses
    }

    fn is_valid_with(&self, fix: &Fix) -> bool {
        self.edited(&fix.edits).is_some_and(|grid| match self.holds {
            Holds::Tiles => grid.board().is_ok(),
            Holds::Keys => grid.layout().is_ok(),
        })
    }

    /// Whether the rows would still have something beside them that no fix is sure to remove.
    fn has_extras_after(&self, fix: &Fix) -> bool {
        let Some(grid) = self.edited(&fix.edits) else { return false };
        grid.lines().is_err_and(|error| {
            matches!(error, GridError::Misplaced(..))
                && !grid.fixes(&error).iter().any(|fix| fix.is_certain)
        })
    }

    /// The grid as it would be read after these edits, if there are any and none starts before it.
    pub(super) fn edited(&self, edits: &[Replacement]) -> Option<Self> {
        let content = self.span.chunk.content();
        let (mut text, mut copied) = (String::new(), self.lead_end);
        for edit in edits {
            text.extend([content.get(copied..edit.span.range.start)?, &edit.text]);
            copied = edit.span.range.end;
        }
        text += content.get(copied..self.span.range.end).unwrap_or_default();
        let starts_line = self.span_at(self.lead_end..self.lead_end).indent().is_some();
        scan::text(&text, starts_line, self.holds).filter(|_| !edits.is_empty())
    }

    pub(super) fn rewriting(&self, reading: &Reading) -> Option<Fix> {
        let fix = self.replacing(reading.title, reading.grid.as_ref()?);
        // The grid's comments are lost, which is for its author to decide.
        Some(Fix { is_certain: reading.is_certain && !self.has_comment(), ..fix })
    }

    /// A possible fix that writes `text` in place of the whole grid.
    pub(super) fn replacing(&self, title: impl Into<String>, text: &str) -> Fix {
        let whole = self.span_at(self.lead_end..self.span.range.end);
        let lead = self.span_at(self.lead_end..self.span.range.start);
        if lead.indent().is_some() || !lead.as_str().trim().is_empty() {
            return Fix::possible(title).replace(&self.span, text);
        }
        Fix::possible(title).replace(&whole, format!(" {text}"))
    }

    fn has_comment(&self) -> bool {
        let between =
            |[left, right]: &[Piece; 2]| &self.span.chunk.content()[left.end..right.start];
        self.pieces.array_windows().any(|pair| between(pair).contains('#'))
    }

    /// Adds an edit for each piece that `new_text` gives one.
    fn editing(&self, fix: Fix, new_text: impl Fn(Piece) -> Option<String>) -> Fix {
        self.pieces.iter().fold(fix, |fix, &piece| match new_text(piece) {
            Some(text) => fix.replace(&self.span_of(piece), text),
            None => fix,
        })
    }

    fn unwrapping(&self) -> Fix {
        // `Array(4)` and `list(4, 4)` may give a size, not cells.
        let is_call = self.has(Rule::wrapper) && !self.has_inner_brackets();
        let is_certain = cells_in(&self.pieces).len() > 2 || self.has(Rule::open) && !is_call;
        let mut fix = Fix { is_certain, ..Fix::possible("keep only the rows") };
        for (index, &piece) in self.pieces.iter().enumerate() {
            if self.is_wrapping(index) {
                let after = self.span_of(piece);
                let spaces = after.after().len() - after.after().trim_start_matches(' ').len();
                let touches = after.before().ends_with(char::is_alphabetic);
                fix = fix.replace(
                    &self.span_at(piece.start..piece.end + spaces),
                    if touches { " " } else { "" },
                );
            }
        }
        fix
    }

    fn hash_comments(&self) -> Fix {
        self.editing(Fix::certain("write `#` comments"), |piece| {
            let text = Some(self.text(piece)).filter(|_| piece.is(Rule::grid_comment))?;
            let ends_line = Piece::at(&self.span.chunk, piece.end, false).is(Rule::line_break);
            let words = text[2..].trim_end_matches("*/").trim_end();
            Some(if ends_line { format!("#{words}") } else { String::new() })
        })
    }

    fn quoted_hash(&self, comment: &Span) -> Fix {
        // A `#` with nothing after it may be an empty comment, unless its row is one key short.
        let fix = Fix::possible("put it in quotes").replace(&comment.part(0, 1), "\"#\"");
        let rest = Fix::possible("").replace(comment, format!("\"#\"{}", &comment.as_str()[1..]));
        let is_one_row = !self.span.as_str().trim_end().contains(['\n', '/']);
        let has_more = !comment.as_str()[1..].trim().is_empty();
        Fix { is_certain: has_more || !is_one_row && self.is_valid_with(&rest), ..fix }
    }

    /// Writes every cell such as `"2"` or `2.0` as a plain number, if `first` is one of them.
    fn plain_tiles(&self, first: &Span) -> Option<Fix> {
        // `2.` is a float only if all the numbers are. Otherwise it may be a 2 and an empty cell.
        let are_floats = cells_in(&self.pieces).len() > 1
            && self
                .pieces
                .iter()
                .all(|piece| !matches!(piece.rule, Rule::cell_number | Rule::cell_empty));
        let plain = |text: &str| plain_tile(text).filter(|_| are_floats || !text.ends_with('.'));
        plain(first.as_str())?;
        Some(self.editing(Fix::certain("write plain numbers"), |piece| {
            let is_valid = matches!(piece.rule, Rule::cell_number | Rule::cell_empty);
            plain(self.text(piece)).filter(|_| piece.is_cell() && !is_valid)
        }))
    }

    fn tile_guesses(&self, cell: &Span) -> Vec<Fix> {
        let text = cell.as_str();
        let mut guesses = Vec::new();
        if is_placeholder(text) {
            let fix = Fix::possible("write `0` for each empty cell");
            guesses.push(
                self.editing(fix, |piece| is_placeholder(self.text(piece)).then(|| "0".to_owned())),
            );
        } else if text.chars().all(|sign| sign == '\\') {
            let fix = Fix::possible("write `/` between the rows");
            guesses.push(
                self.editing(fix, |piece| (self.text(piece) == text).then(|| "/".to_owned())),
            );
        } else if let Some(value) = text.strip_suffix('.').or(text.strip_prefix('-')) {
            let apart = text.replace('.', " .").replace('-', "- ");
            guesses.push(Fix::possible("write the tile alone").replace(cell, value));
            guesses.push(Fix::possible("write the tile and an empty cell").replace(cell, apart));
        }
        if line_kind::starts_statement(text, self.holds) && !self.has(Rule::open) {
            let end = cell.before().trim_end().len();
            let fix = Fix::possible("end the grid before it");
            guesses.push(fix.replace(&self.span_at(end..end), ";"));
        }
        // A string that holds a whole grid, or one whole row.
        let unquoted = |piece: Piece| {
            let text = self.text(piece);
            matches!(piece.rule, Rule::string | Rule::cell_quoted)
                .then(|| text[1..text.len() - 1].to_owned())
        };
        let lines = self.pieces.split(|piece| piece.is(Rule::line_break));
        if lines.into_iter().all(|line| cells_in(line).len() <= 1) && text.contains([' ', '[']) {
            guesses.push(self.editing(Fix::certain("remove the quotes"), unquoted));
        }
        guesses
    }

    fn key_guesses(&self, cell: &Span, sign: Option<char>) -> Vec<Fix> {
        let text = cell.as_str();
        let each = |fix, new: &str| {
            self.editing(fix, |piece| (self.text(piece) == text).then(|| new.to_owned()))
        };
        let is_nothing =
            ["\"\"", "''", "null", "none", "nil"].contains(&&*text.to_ascii_lowercase());
        match sign {
            _ if is_nothing => vec![each(Fix::certain("write `.` for each hole"), ".")],
            Some('-' | '_') => vec![
                each(Fix::possible("write `.` for each hole"), "."),
                each(Fix::possible("put the key in quotes"), &string_literal(text)),
            ],
            // A sign such as `·` may be meant as a hole.
            Some(sign) => vec![self.editing(
                Fix { is_certain: sign.is_ascii(), ..Fix::possible("put such keys in quotes") },
                |piece| {
                    let is_sign = matches!(self.key(piece), Err(GridError::NotAKey(_, Some(_))));
                    (piece.is(Rule::cell_word) && is_sign).then(|| string_literal(self.text(piece)))
                },
            )],
            None => vec![self.editing(Fix::possible("put spaces between the keys"), |piece| {
                let is_word = matches!(piece.rule, Rule::cell_word | Rule::cell_number);
                is_word.then(|| joined(self.text(piece).chars(), " "))
            })],
        }
    }

    /// Many programs store a tile as its exponent. Two numbers that are no tiles, or one of them
    /// and a 1, suggest that.
    fn exponents(&self) -> Option<Fix> {
        let numbers = self.pieces.iter().filter(|piece| piece.is(Rule::cell_number));
        let exponent =
            |piece: Piece| self.text(piece).parse::<u32>().ok().filter(|&value| value <= 20);
        let exponents: Vec<_> = numbers.map(|&piece| exponent(piece)).collect::<Option<_>>()?;
        let odd =
            exponents.iter().filter(|&&value| value == 1 || Tile::new(value.into()).is_none());
        let fix =
            Fix::possible("if these numbers are exponents, write the tiles that they stand for");
        let tile = |piece| {
            exponent(piece).filter(|&value| value > 0).map(|value| (1 << value).to_string())
        };
        (odd.count() > 1).then(|| self.editing(fix, tile))
    }

    /// The places where a forgotten closing bracket could go.
    fn closings(&self) -> Vec<Fix> {
        let mut openers = Vec::new();
        let mut guesses = Vec::new();
        let add = |at: usize, closers: String| {
            let title = format!("add the missing `{}`", closers.trim());
            Fix::possible(title).replace(&self.span_at(at..at), closers)
        };
        for (index, &piece) in self.pieces.iter().enumerate() {
            if piece.is(Rule::close) {
                openers.pop();
            } else if piece.is(Rule::open) {
                let last_cell = self.pieces[..index].iter().rfind(|piece| {
                    piece.is_cell() || piece.is(Rule::open) || piece.is(Rule::close)
                });
                if let (Some(cell), Some(&closer), true) =
                    (last_cell.filter(|last| last.is_cell()), openers.last(), guesses.is_empty())
                {
                    guesses.push(add(cell.end, String::from(closer)));
                }
                openers.push(closer_of(self.text(piece)));
            }
        }
        // After a separator, more cells were to come.
        if self.pieces.last().is_some_and(|last| !last.is(Rule::slash)) {
            guesses.push(add(self.span.range.end, openers.into_iter().rev().collect()));
        }
        guesses
    }

    fn rearrangements(&self, span: &Span, what: Misplaced) -> Vec<Fix> {
        let each = |title, new: &str| {
            let is_same =
                |piece: Piece| piece.is(Rule::cell_mark) && self.text(piece) == span.as_str();
            self.editing(Fix::possible(title), |piece| is_same(piece).then(|| new.to_owned()))
        };
        match what {
            Misplaced::Mark if span.as_str() == "//" => {
                vec![each("write `/` between the rows", "/"), each("write `#` comments", "#")]
            }
            Misplaced::Mark if self.holds == Holds::Keys => {
                vec![each("put the key in quotes", &string_literal(span.as_str()))]
            }
            Misplaced::Bracket | Misplaced::SpareBracket
                if self.pieces.last().is_some_and(|last| last.start == span.range.start) =>
            {
                let removal = Fix::possible("remove the bracket").replace(span, "");
                std::iter::once(removal).chain(self.opening(span.as_str())).collect()
            }

            _ => Vec::new(),
        }
    }

    /// Opens the first row that follows another's closing bracket without an opening one.
    fn opening(&self, closer: &str) -> Option<Fix> {
        let opener = ["[", "{", "("].into_iter().find(|opener| closer_of(opener) == closer)?;
        let pieces: Vec<_> = self
            .pieces
            .iter()
            .filter(|piece| piece.is_cell() || piece.is(Rule::open) || piece.is(Rule::close))
            .collect();
        let [_, cell] =
            pieces.array_windows().find(|[last, cell]| last.is(Rule::close) && cell.is_cell())?;
        let fix = Fix::possible(format!("add the missing `{opener}`"));
        Some(fix.replace(&self.span_at(cell.start..cell.start), opener))
    }

    fn decimal_commas(&self) -> Vec<Fix> {
        let mut whole = Fix::possible("write whole numbers");
        let mut apart = Fix::possible("write two cells for each");
        let separator =
            self.pieces.iter().find(|piece| piece.is_separator() && !piece.is(Rule::comma));
        let separator = separator.and_then(|&piece| self.text(piece).chars().next()).unwrap_or(' ');
        for [_, comma, fraction] in inner_commas(&self.pieces) {
            if self.text(fraction).bytes().all(|digit| digit == b'0') {
                whole = whole.replace(&self.span_at(comma.start..fraction.end), "");
            }
            apart = apart.replace(&self.span_of(comma), separator);
        }
        vec![whole, apart]
    }

    /// Writes an empty cell before each comma that has none.
    fn filled_blanks(&self) -> Fix {
        let empty = if self.holds == Holds::Tiles { "0" } else { "." };
        let mut fix = Fix::possible(format!("write `{empty}` in each blank cell"));
        for &[last, piece] in self.pieces.array_windows() {
            if piece.is(Rule::comma) && matches!(last.rule, Rule::comma | Rule::open) {
                fix = fix.replace(&self.span_at(piece.start..piece.start), empty);
            }
        }
        fix
    }
}
