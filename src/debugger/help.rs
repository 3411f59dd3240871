//! `:help`, from the tables of commands and keywords.

use super::command::{COMMANDS, CommandSpec};
use crate::board::Direction;
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::{closest, joined};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::keywords::{self, Form, QUERIES, STATEMENTS, Slot};
use crate::report::{OutputStyle, palette};

/// A line of the help.
struct Row {
    usage: String,
    help: String,
    slots: &'static [Slot],
}

/// The help on a word, or else all of it.
pub(super) fn text(word: Option<Span>, style: OutputStyle) -> Result<String, Diagnostic> {
    let Some(word) = word else {
        let section = |(title, rows): (&str, Vec<Row>)| {
            format!(
                "{}\n{}",
                style.paint(palette::STRONG, title),
                table(&rows, style)
            )
        };
        return Ok(sections().map(section).join("\n"));
    };
    let rows = rows_about(word.as_str());
    if rows.is_empty() {
        let meant = closest(word.as_str().trim_start_matches(':'), topics());
        return Err(
            Diagnostic::new(Code::UnknownWord, format!("no help on {}", word.quoted()))
                .at(&word, "not a command or a statement")
                .with_help("`:help` lists everything")
                .with_fixes(meant.map(|meant| Fix::rewrite(&word, meant).certain_if(true))),
        );
    }
    Ok(table(&rows, style))
}

/// The words that there is help on.
pub(super) fn topics() -> impl Iterator<Item = &'static str> {
    let words = |spec: &'static CommandSpec| {
        std::iter::once(&spec.names[0][1..]).chain(spec.forms.iter().flat_map(Form::keywords))
    };
    COMMANDS.iter().flat_map(words).chain(keywords::all())
}

fn sections() -> [(&'static str, Vec<Row>); 3] {
    [
        ("Commands", COMMANDS.iter().flat_map(command_rows).collect()),
        ("Statements", STATEMENTS.iter().map(form_row).collect()),
        ("Queries", QUERIES.iter().map(form_row).collect()),
    ]
}

fn rows_about(word: &str) -> Vec<Row> {
    let command = CommandSpec::named(word).or_else(|| CommandSpec::named(&format!(":{word}")));
    let keyword = match word.as_bytes() {
        &[letter] => Direction::from_letter(letter).map_or(word, |direction| direction.name()),
        _ => word,
    };
    let takes_word = |slot: &Slot| match *slot {
        Slot::Hops if Hop::named(word).is_some() => true,
        Slot::Layout if Layout::named(word).is_some() => true,
        Slot::Optional(_, name) if name.eq_ignore_ascii_case(word) => true,
        _ => slot
            .keyword()
            .map_or_else(|| slot.to_string(), str::to_owned)
            .eq_ignore_ascii_case(keyword),
    };
    let mut rows = command.map(command_rows).unwrap_or_default();
    for row in sections().into_iter().flat_map(|(_, rows)| rows) {
        // A count is both a statement and a query.
        let is_new = rows.iter().all(|known| known.usage != row.usage);
        if is_new && row.slots.iter().any(takes_word) {
            rows.push(row);
        }
    }
    if rows.iter().any(|row| row.slots.contains(&Slot::Query)) {
        let (usage, help) = (Slot::Query.to_string(), joined(QUERIES, ", "));
        rows.push(Row {
            usage,
            help,
            slots: &[],
        });
    }
    rows
}

fn form_row(form: &Form) -> Row {
    Row {
        usage: form.to_string(),
        help: form.help.to_owned(),
        slots: form.slots,
    }
}

fn command_rows(spec: &CommandSpec) -> Vec<Row> {
    let row = |form| Row {
        usage: spec.usage(form),
        ..form_row(form)
    };
    let mut rows: Vec<Row> = spec.forms.iter().map(row).collect();
    for alias in &spec.names[1..] {
        rows[0].usage.extend([", ", alias]);
    }
    rows
}

/// Two columns, or on a narrow terminal one below the other.
fn table(rows: &[Row], style: OutputStyle) -> String {
    const MIN_HELP_WIDTH: usize = 30;
    let column = rows
        .iter()
        .map(|row| row.usage.len() + 4)
        .max()
        .unwrap_or(0);
    let fits = column + MIN_HELP_WIDTH <= style.width;
    let indent = " ".repeat(if fits { column } else { 6 });
    let options = textwrap::Options::new(style.width)
        .initial_indent(&indent)
        .subsequent_indent(&indent);
    let row = |Row { usage, help, .. }: &Row| {
        let (painted, help) = (
            style.paint(palette::ACCENT, usage),
            textwrap::fill(help, &options),
        );
        if fits {
            format!("  {painted}{}\n", &help[usage.len() + 2..])
        } else {
            format!("  {painted}\n{help}\n")
        }
    };
    rows.iter().map(row).collect()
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
