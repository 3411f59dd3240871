//! `:help`.

use super::manual::{COMMANDS, Form, Page, QUERIES, STATEMENTS};
use crate::board::Direction;
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::closest;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::keywords::{self, is_among};
use crate::report::{OutputStyle, palette};

/// How something is written, and what it does.
type Row = (String, String);

pub(super) fn text(word: Option<&Span>, style: OutputStyle) -> Result<String, Diagnostic> {
    let commands = COMMANDS.iter().flat_map(command_rows);
    let Some(word) = word else {
        let sections = [
            ("Commands", commands.collect()),
            ("Statements", rows(&STATEMENTS)),
            ("Queries", rows(&QUERIES)),
        ];
        let section = |(title, rows): (&str, Vec<Row>)| {
            format!("{}\n{}", style.paint(palette::STRONG, title), table(&rows, style))
        };
        return Ok(sections.map(section).join("\n"));
    };
    let found = about(word.as_str());
    if found.is_empty() {
        let help = closest(word.as_str().trim_start_matches(':'), topics())
            .map_or("`:help` lists everything".to_owned(), |near| {
                format!("did you mean `{near}`?")
            });
        return Err(Diagnostic::new(Code::UnknownWord, format!("no help on {}", word.quoted()))
            .at(word, "not a command or a statement")
            .with_help(help));
    }
    Ok(table(&found, style))
}

/// The words that there is help on.
pub(super) fn topics() -> impl Iterator<Item = &'static str> {
    let words = [
        &keywords::statements()[..],
        &keywords::queries(),
        &keywords::after("keypad"),
        &keywords::count_options(),
        &["P", "empty", "when"],
    ];
    COMMANDS.iter().map(|page| &page.name()[1..]).chain(words.concat())
}

fn about(word: &str) -> Vec<Row> {
    let page = Page::named(word).or_else(|| Page::named(&format!(":{word}")));
    let mut found: Vec<_> = page.into_iter().flat_map(command_rows).collect();
    let keyword = match word.as_bytes() {
        &[letter] => Direction::from_letter(letter).map_or(word, |direction| direction.name()),
        _ if Hop::named(word).is_some() => "rule",
        _ if Layout::named(word).is_some() => "layout",
        _ => word,
    };
    let all = COMMANDS.iter().flat_map(command_rows).chain(rows(&STATEMENTS)).chain(rows(&QUERIES));
    for row in all {
        let parts: Vec<_> = row.0.split([' ', '[', ']']).collect();
        if is_among(keyword, &parts) && !found.iter().any(|(usage, _)| *usage == row.0) {
            found.push(row);
        }
    }
    if found.iter().any(|(usage, _)| usage.contains("QUERY")) {
        let queries: Vec<_> = QUERIES.iter().map(|(usage, _)| *usage).collect();
        found.push(("QUERY".to_owned(), queries.join(", ")));
    }
    found
}

fn rows(forms: &[Form]) -> Vec<Row> {
    forms.iter().map(|&(usage, meaning)| (usage.to_owned(), meaning.to_owned())).collect()
}

fn command_rows(page: &Page) -> Vec<Row> {
    let mut rows: Vec<Row> =
        page.usages().map(|(usage, meaning)| (usage, meaning.into())).collect();
    for alias in &page.names[1..] {
        rows[0].0.extend([", ", alias]);
    }
    rows
}

/// Two columns, or on a narrow terminal one below the other.
fn table(rows: &[Row], style: OutputStyle) -> String {
    const NARROWEST_MEANING: usize = 30;
    let column = rows.iter().map(|(usage, _)| usage.len() + 4).max().unwrap_or(0);
    let is_roomy = column + NARROWEST_MEANING <= style.width;
    let indent = " ".repeat(if is_roomy { column } else { 6 });
    let options =
        textwrap::Options::new(style.width).initial_indent(&indent).subsequent_indent(&indent);
    let row = |(usage, meaning): &Row| {
        let (painted, meaning) =
            (style.paint(palette::ACCENT, usage), textwrap::fill(meaning, &options));
        if is_roomy {
            format!("  {painted}{}\n", &meaning[usage.len() + 2..])
        } else {
            format!("  {painted}\n{meaning}\n")
        }
    };
    rows.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_of_the_language_and_every_command_has_help() {
        let names = COMMANDS.iter().flat_map(|page| page.names).copied();
        let others = Hop::ALL.map(Hop::name).into_iter().chain(Layout::NAMES).chain(["L", "d"]);
        for word in topics().chain(names).chain(others) {
            assert!(!about(word).is_empty(), "{word}");
        }
        let (_, rule) = &about("rule")[0];
        assert!(Hop::ALL.iter().all(|hop| rule.contains(hop.name())), "{rule}");
    }
}
