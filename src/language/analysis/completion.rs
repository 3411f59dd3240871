//! What may come next in a statement, derived from the forms in the keyword table.
//!
//! Both functions take the text before the cursor, and any forms that the host adds to the
//! language's own, such as the REPL's commands.

use crate::board::Direction;
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::joined;
use crate::language::syntax::Comparison;
use crate::language::syntax::highlight::{Highlight, Highlighted, highlights};
use crate::language::syntax::keywords::{self, QUERIES, STATEMENTS, Slot, is_among};

/// The slots of a form that are still to be filled.
type Rest = Vec<Slot>;

/// What the word before the cursor may become.
#[derive(Debug, Default)]
pub(crate) struct Completions {
    /// The offset at which that word starts.
    pub start: usize,
    /// The words that fit there and begin with what is typed, sorted.
    pub words: Vec<&'static str>,
    /// The names of the arguments that fit there, such as `ROW`, for a host that can suggest values.
    pub arguments: Vec<&'static str>,
}

pub(crate) fn completions(before: &str, host_forms: &[Vec<Slot>]) -> Completions {
    let is_word = |last: &Highlighted| {
        let typed = &before[last.range.start..];
        let starts_word =
            typed.starts_with(|first: char| first.is_alphanumeric() || "\":-".contains(first));
        starts_word && last.range.end == before.len()
    };
    let start = highlights(before)
        .pop()
        .filter(is_word)
        .map_or(before.len(), |last| last.range.start);
    let mut found = Completions {
        start,
        ..Completions::default()
    };
    let Some(statement) = OpenStatement::at_end_of(&before[..start]) else {
        return found;
    };

    let rests = statement.rests(host_forms);
    for slot in rests
        .iter()
        .flat_map(|rest| alternatives(rest))
        .filter_map(|r| r.first().copied())
    {
        match slot {
            Slot::Argument(name) => found.arguments.push(name),
            _ => found.words.extend(statement.words_for(slot)),
        }
    }
    if statement.is_operation && rests.iter().all(Vec::is_empty) {
        found.words.extend(Direction::ALL.map(Direction::name));
    }
    let typed = before[start..].to_ascii_lowercase();
    found.words.retain(|word| word.starts_with(&typed));
    found.words.sort_unstable();
    found.words.dedup();
    found
}

/// The arguments that the statement still needs, such as `COLUMN VALUE` after `P 1`.
pub(crate) fn hint(before: &str, host_forms: &[Vec<Slot>]) -> Option<String> {
    let statement = OpenStatement::at_end_of(before).filter(|open| !open.words.is_empty())?;
    let mut rests = statement.rests(host_forms);
    rests.retain(|rest| !rest.is_empty());
    rests.dedup_by_key(|rest| rest[0]);
    match &rests[..] {
        [] => None,
        [rest] => Some(joined(rest, " ")),
        several => Some(joined(several.iter().map(|rest| rest[0]), " | ")),
    }
}

/// The statement that a text ends in.
#[derive(Default)]
struct OpenStatement<'a> {
    /// Its words so far. A whole grid counts as one.
    words: Vec<&'a str>,
    is_operation: bool,
}

impl<'a> OpenStatement<'a> {
    /// Gives `None` if the text ends inside a comment or a grid.
    fn at_end_of(text: &'a str) -> Option<Self> {
        let mut statement = Self::default();
        let mut is_inside = false;
        for Highlighted {
            kind,
            range,
            is_in_grid,
        } in highlights(text)
        {
            let word = &text[range];
            is_inside = is_in_grid || kind == Highlight::Comment;
            match kind {
                Highlight::Stop => statement = Self::default(),
                // Operations follow one another with no stop between them.
                Highlight::Operation => {
                    statement = Self {
                        words: vec![word],
                        is_operation: true,
                    }
                }
                _ if is_inside || matches!(word, "," | "(" | ")") => {}
                _ => statement.words.push(word),
            }
        }
        (!is_inside).then_some(statement)
    }

    /// What is left of each form that starts with the words.
    fn rests(&self, host_forms: &[Vec<Slot>]) -> Vec<Rest> {
        let forms = STATEMENTS.iter().map(|form| form.slots.to_vec());
        let forms = forms.chain(host_forms.iter().cloned()).collect();
        self.words.iter().fold(forms, |rests: Vec<Rest>, word| {
            let rests: Vec<_> = rests.iter().flat_map(|rest| alternatives(rest)).collect();
            let is_keyword = |slot: &Slot| slot.keyword().is_some_and(|k| is_among(word, &[k]));
            let has_keyword = rests
                .iter()
                .any(|rest| rest.first().is_some_and(is_keyword));
            let fits = |slot: &Slot| {
                if has_keyword {
                    is_keyword(slot)
                } else {
                    slot.keyword().is_none()
                }
            };
            rests
                .into_iter()
                .filter(|rest| rest.first().is_some_and(fits))
                .map(advance)
                .collect()
        })
    }

    fn words_for(&self, slot: Slot) -> Vec<&'static str> {
        match slot {
            // `P` is a letter like `L`, and needs no completing.
            Slot::Keyword(word) if word.len() == 1 => Vec::new(),
            Slot::Keyword(word) | Slot::Optional(word, _) => vec![word],
            Slot::Comparison if self.words.iter().any(|word| is_among(word, &["board"])) => {
                [Comparison::Equal, Comparison::NotEqual]
                    .map(Comparison::sign)
                    .to_vec()
            }
            Slot::Comparison => Comparison::ALL.map(Comparison::sign).to_vec(),
            Slot::Query => keywords::queries(),
            Slot::Layout => Layout::NAMES.to_vec(),
            Slot::Hops => Hop::ALL.map(Hop::name).to_vec(),
            Slot::Argument(_) => Vec::new(),
        }
    }
}

/// The ways to go on: with each query in the place of `QUERY`, with each optional part first, and
/// with none of those parts.
fn alternatives(rest: &[Slot]) -> Vec<Rest> {
    if let [Slot::Query, after @ ..] = rest {
        return QUERIES
            .iter()
            .map(|query| [query.slots, after].concat())
            .collect();
    }
    let optional = rest
        .iter()
        .take_while(|slot| matches!(slot, Slot::Optional(..)))
        .count();
    let with_first =
        |index: usize| [&rest[index..=index], &rest[..index], &rest[index + 1..]].concat();
    (0..optional)
        .map(with_first)
        .chain([rest[optional..].to_vec()])
        .collect()
}

/// What is left once the first slot has taken a word.
fn advance(mut rest: Rest) -> Rest {
    match rest[0] {
        Slot::Optional(_, argument) => rest[0] = Slot::Argument(argument),
        Slot::Hops => {}
        _ => drop(rest.remove(0)),
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn host_forms() -> [Vec<Slot>; 2] {
        use Slot::{Argument, Comparison, Keyword, Query};
        [
            vec![
                Keyword(":break"),
                Keyword("when"),
                Query,
                Comparison,
                Argument("VALUE"),
            ],
            vec![Keyword(":load"), Argument("FILE")],
        ]
    }

    #[test]
    fn the_hint_is_what_is_left_to_write() {
        for (line, expected) in [
            ("P", Some("ROW COLUMN VALUE")),
            ("L U p (1, ", Some("COLUMN VALUE")),
            ("P 1 2 4", None),
            ("L; expect cell 1 ", Some("COLUMN OP VALUE")),
            ("keypad ", Some("N | list | layout | rule")),
            ("keypad 3 from ", Some("KEYS [mod M]")),
            ("keypad 3 from D ", Some("[mod M]")),
            ("keypad 3 mod 7 ", Some("[from KEYS]")),
            (":break when max ", Some("OP VALUE")),
            ("init [2 ", None),
            ("init [2 4] ", None),
            ("P # ", None),
            ("pri", None),
            ("", None),
        ] {
            assert_eq!(hint(line, &host_forms()).as_deref(), expected, "{line}");
        }
    }

    #[test]
    fn completion_offers_only_what_fits_the_place() {
        for (line, expected) in [
            ("PR", "print"),
            (
                "",
                ":break :load down expect init keypad left print right test up",
            ),
            ("L; print s", "score sum"),
            ("LLUR ", "down left right up"),
            ("P 1 1 2 r", "right"),
            ("P 1 ", ""),
            ("keypad rule stay k", "king knight"),
            ("keypad layout ", "phone remote"),
            ("keypad 3", ""),
            ("expect keypad 3 ", "!= < <= = > >= from mod"),
            ("expect board ", "!= ="),
            (":break w", "when"),
            (":break when ti", "tiles"),
            ("# pr", ""),
            ("L # a comment\npr", "print"),
            ("keypad layout [\n  A B\n  r", ""),
            ("init [\n  2 4\n]\npr", "print"),
            ("test \"pr", ""),
        ] {
            assert_eq!(
                completions(line, &host_forms()).words.join(" "),
                expected,
                "{line}"
            );
        }
        assert_eq!(completions(":load a", &host_forms()).arguments, ["FILE"]);
    }
}
