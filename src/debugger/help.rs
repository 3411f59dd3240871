//! `:help`, from the tables of commands and keywords.

use super::command::{COMMANDS, CommandSpec, without_colon};
use crate::board::Direction;
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::{closest, joined};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::keywords::{self, Form, QUERIES, STATEMENTS, Slot};
use crate::report::{OutputStyle, palette};

/// The space before each column of a table.
const GAP: &str = "  ";

/// With less room than this beside the usage, the help goes below it.
const MIN_HELP_WIDTH: usize = 30;

/// The indent of a help that is below its usage.
const INDENT_BELOW: usize = 6;

struct HelpSection {
    title: &'static str,
    rows: Vec<HelpRow>,
}

/// One way to write something, and what that does.
struct HelpRow {
    usage: String,
    help: String,
    slots: &'static [Slot],
}

impl HelpRow {
    fn of(form: &Form) -> Self {
        Self {
            usage: form.to_string(),
            help: form.help.to_owned(),
            slots: form.slots,
        }
    }
}

/// The help on a word, or else all of it.
pub(super) fn text(word: Option<Span>, style: OutputStyle) -> Result<String, Diagnostic> {
    let Some(word) = word else {
        return Ok(everything(style));
    };
    let rows = rows_about(word.as_str());
    if rows.is_empty() {
        return Err(unknown_topic(&word));
    }
    Ok(table(&rows, style))
}

/// The words that there is help on. Some come more than once.
pub(super) fn topics() -> Vec<&'static str> {
    let mut topics = Vec::new();
    for spec in COMMANDS {
        topics.push(without_colon(spec.names[0]));
        topics.extend(spec.forms.iter().flat_map(Form::keywords));
    }
    topics.extend(keywords::all());
    topics
}

fn everything(style: OutputStyle) -> String {
    let mut parts = Vec::new();
    for section in sections() {
        let title = style.paint(palette::STRONG, section.title);
        parts.push(format!("{title}\n{}", table(&section.rows, style)));
    }
    parts.join("\n")
}

fn unknown_topic(word: &Span) -> Diagnostic {
    let error = Diagnostic::new(Code::UnknownWord, format!("no help on {}", word.quoted()))
        .at(word, "not a command or a statement")
        .with_help("`:help` lists everything");
    match closest(without_colon(word.as_str()), topics()) {
        Some(meant) => error.with_fix(Fix::rewrite(word, meant).certain_if(true)),
        None => error,
    }
}

fn sections() -> [HelpSection; 3] {
    [
        HelpSection {
            title: "Commands (the colon may be left out)",
            rows: COMMANDS.iter().flat_map(command_rows).collect(),
        },
        HelpSection {
            title: "Statements",
            rows: STATEMENTS.iter().map(HelpRow::of).collect(),
        },
        HelpSection {
            title: "Queries (type one to see its value)",
            rows: QUERIES.iter().map(HelpRow::of).collect(),
        },
    ]
}

/// A row for each form of a command. The first also lists the aliases.
fn command_rows(spec: &CommandSpec) -> Vec<HelpRow> {
    let mut rows = Vec::new();
    for form in spec.forms {
        rows.push(HelpRow {
            usage: spec.usage(form),
            ..HelpRow::of(form)
        });
    }
    for alias in &spec.names[1..] {
        rows[0].usage += ", ";
        rows[0].usage += alias;
    }
    rows
}

/// The rows of the command with this name, and then each other row in which the word can stand.
fn rows_about(word: &str) -> Vec<HelpRow> {
    let mut rows = CommandSpec::named(word).map_or_else(Vec::new, command_rows);
    for row in sections().into_iter().flat_map(|section| section.rows) {
        // A count is both a statement and a query, but is shown once.
        let is_new = rows.iter().all(|known| known.usage != row.usage);
        if is_new && row.slots.iter().any(|&slot| is_about(slot, word)) {
            rows.push(row);
        }
    }
    // A last row says what `QUERY` stands for.
    if rows.iter().any(|row| row.slots.contains(&Slot::Query)) {
        rows.push(HelpRow {
            usage: Slot::Query.to_string(),
            help: joined(QUERIES, ", "),
            slots: &[],
        });
    }
    rows
}

/// Whether a word can fill a slot, as `knight` fills `HOP...`, or is the slot's name, as `grid` is.
fn is_about(slot: Slot, word: &str) -> bool {
    if let Some(value) = slot.optional_value()
        && is_about(value, word)
    {
        return true;
    }
    match slot {
        Slot::Hops if Hop::named(word).is_some() => true,
        Slot::Layout if Layout::named(word).is_some() => true,
        _ => match slot.keyword() {
            Some(keyword) => keyword.eq_ignore_ascii_case(spelt_out(word)),
            None => slot.to_string().eq_ignore_ascii_case(word),
        },
    }
}

/// The name of a swipe for its letter, such as `up` for `u`. Any other word stays as it is.
fn spelt_out(word: &str) -> &str {
    if let &[letter] = word.as_bytes()
        && let Some(direction) = Direction::from_letter(letter)
    {
        return direction.name();
    }
    word
}

/// Two columns or, on a narrow terminal, each help below its usage.
fn table(rows: &[HelpRow], style: OutputStyle) -> String {
    let longest_usage = rows.iter().map(|row| row.usage.len()).max().unwrap_or(0);
    let help_column = longest_usage + 2 * GAP.len();
    let has_two_columns = help_column + MIN_HELP_WIDTH <= style.width;
    let indent = " ".repeat(if has_two_columns {
        help_column
    } else {
        INDENT_BELOW
    });
    let options = textwrap::Options::new(style.width)
        .initial_indent(&indent)
        .subsequent_indent(&indent);

    let mut text = String::new();
    for row in rows {
        let help = textwrap::fill(&row.help, &options);
        text += GAP;
        text += &style.paint(palette::ACCENT, &row.usage);
        if has_two_columns {
            // The usage stands where the help's first line has the start of its indent.
            let columns_written = GAP.len() + row.usage.len();
            text += &help[columns_written..];
        } else {
            text += "\n";
            text += &help;
        }
        text += "\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_finds_the_forms_that_take_it() {
        for (word, expected) in [
            ("u", ":back [N], :undo, :u | up"),
            ("KNIGHT", "keypad rule HOP..."),
            ("phone", "keypad layout LAYOUT"),
            ("mod", "keypad N [from KEYS] [mod M]"),
            ("when", ":break when QUERY OP VALUE | QUERY"),
            ("list", ":list, :l | keypad list N [from KEYS]"),
            ("best", "best N"),
            ("grid", "init GRID"),
            ("stpe", ""),
        ] {
            assert_eq!(
                joined(rows_about(word).iter().map(|row| &row.usage), " | "),
                expected
            );
        }
    }

    #[test]
    fn the_help_on_rules_names_every_hop() {
        let help = &rows_about("rule")[0].help;
        assert!(
            Hop::ALL.iter().all(|hop| help.contains(hop.name())),
            "{help}"
        );
    }
}
