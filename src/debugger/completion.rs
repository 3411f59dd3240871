//! What a line editor shows while the user types: completions, a hint and colours. The language's
//! analysis does the work, and this adds the commands to it.

use anstyle::Style;

use super::command::{BARE_COMMANDS, COMMANDS, CommandSpec, FILE, TOPIC};
use super::help;
use crate::language::analysis::{self, Highlight, Highlighted};
use crate::language::diagnostic::is_invisible;
use crate::language::syntax::keywords::Slot;
use crate::report::{OutputStyle, palette};

/// The arguments still to come, to be shown after the text.
pub(crate) fn hint(text: &str) -> Option<String> {
    let hint = analysis::hint(text, &command_forms()).filter(|_| !text.ends_with('\n'))?;
    Some(if text.ends_with(' ') {
        hint
    } else {
        format!(" {hint}")
    })
}

/// Whether the text ends in the file name of a command.
pub(crate) fn wants_file(text: &str) -> bool {
    let line = text.rsplit('\n').next().unwrap_or(text).trim_start();
    line.split_once(' ')
        .is_some_and(|(name, _)| takes_file(name))
}

/// Where the word at the end of the text starts, and what it may become.
pub(crate) fn completions(text: &str) -> (usize, Vec<&'static str>) {
    let found = analysis::completions(text, &command_forms());
    let (start, mut words) = (found.start, found.words);
    // A command fills a line of its own, and its short aliases need no completing.
    let starts_line = text[..start]
        .rsplit('\n')
        .next()
        .is_some_and(|line| line.trim().is_empty());
    words.retain(|word| !word.starts_with(':') || (starts_line && word.len() > ":rc".len()));
    if found.arguments.contains(&TOPIC) {
        let typed = text[start..].to_ascii_lowercase();
        words.extend(help::topics().filter(|topic| topic.starts_with(&typed)));
        words.sort_unstable();
        words.dedup();
    }
    (start, words)
}

/// The text in colour. It keeps its width, since the editor places the cursor by the plain text.
pub(crate) fn highlight(text: &str, style: OutputStyle) -> String {
    let printable = |text: &str| {
        text.replace(
            |sign| is_invisible(sign) && sign != '\n' && sign != '\t',
            "\u{FFFD}",
        )
    };
    let (mut painted, mut done, mut is_file) = (String::new(), 0, false);
    for Highlighted { kind, range, .. } in analysis::highlights(text) {
        let word = &text[range.clone()];
        let color = match kind {
            _ if is_file => Style::new(),
            Highlight::Plain if CommandSpec::named(word).is_some() => palette::STRONG,
            Highlight::Operation => palette::GOOD,
            Highlight::Keyword | Highlight::Name => palette::ACCENT,
            Highlight::Number | Highlight::String => palette::CAUTION,
            Highlight::Comment => palette::FAINT,
            Highlight::Operator | Highlight::Stop | Highlight::Plain => Style::new(),
        };
        is_file = (is_file || takes_file(word)) && !word.ends_with('\n');
        painted += &printable(&text[done..range.start]);
        painted += &style.paint(color, printable(word));
        done = range.end;
    }
    painted + &printable(&text[done..])
}

fn takes_file(name: &str) -> bool {
    CommandSpec::named(name).is_some_and(|spec| spec.forms[0].slots.contains(&Slot::Argument(FILE)))
}

/// Each form of each command, under each of its names.
fn command_forms() -> Vec<Vec<Slot>> {
    let mut forms = Vec::new();
    for spec in COMMANDS {
        let names = spec.names.iter().copied();
        let bare = names
            .clone()
            .map(|name| &name[1..])
            .filter(|name| BARE_COMMANDS.contains(name));
        for name in names.chain(bare) {
            forms.extend(
                spec.forms
                    .iter()
                    .map(|it| [&[Slot::Keyword(name)], it.slots].concat()),
            );
        }
    }
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hint_is_what_is_left_to_write() {
        for (line, expected) in [
            ("P", Some(" ROW COLUMN VALUE")),
            (":b", Some(" LINE | when")),
            (":b when max ", Some("OP VALUE")),
            (":solve best ", Some("N OP VALUE")),
            (":s", Some(" [N]")),
            (":continue ", None),
        ] {
            assert_eq!(hint(line).as_deref(), expected, "{line}");
        }
    }

    #[test]
    fn completion_offers_only_what_fits_the_place() {
        for (line, expected) in [
            (":re", ":reload :reset :reverse"),
            (":s", ":save :solve :step"),
            ("L; :re", ""),
            ("ex", "exit expect"),
            (":break w", "when"),
            (":watch m", "max moves"),
            (":solve t", "tiles"),
            (":help wa", "watch"),
        ] {
            assert_eq!(completions(line).1.join(" "), expected, "{line}");
        }
    }

    #[test]
    fn a_file_name_is_not_coloured_as_statements() {
        let style = OutputStyle {
            has_color: true,
            ..OutputStyle::PLAIN
        };
        let [load, left] = [
            style.paint(palette::STRONG, ":load"),
            style.paint(palette::GOOD, "L"),
        ];
        assert_eq!(
            highlight(":load L 2\nL", style),
            format!("{load} L 2\n{left}")
        );
    }
}
