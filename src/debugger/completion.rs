//! What may come next at the prompt: Tab's completions, and the hint after the cursor. The
//! language's analysis does the work, and this adds the commands and the bare queries.

use super::command::{COMMANDS, CommandKind, CommandSpec, without_colon};
use super::help;
use crate::language::analysis;
use crate::language::diagnostic::is_invisible;
use crate::language::syntax::keywords::{self, QUERIES, Slot};
use crate::language::syntax::string_literal;

/// A name with at most this many letters, such as `:s` or `:rc`, needs no completing.
const MAX_SHORT_ALIAS_LETTERS: usize = 2;

/// What Tab can write.
pub(crate) enum TabCompletion {
    /// The name of a file, which only the host can look for.
    FileName,
    /// One of these words, in place of the text from the offset `start` on.
    Words { start: usize, words: Vec<String> },
}

/// What the end of the text may become. `case_names` are what `:goto` and `:break` can name.
pub(crate) fn complete(text: &str, case_names: &[String]) -> TabCompletion {
    let found = analysis::completions(text, &prompt_forms(text));
    let mut start = found.start;
    let mut words: Vec<String> = found.words.into_iter().map(str::to_owned).collect();
    words.retain(|word| is_worth_completing(word, &text[start..]));

    if let Some((name, argument)) = last_line(text).trim_start().split_once(' ')
        && let Some(spec) = CommandSpec::started_by(name)
    {
        let argument = argument.trim_start();
        let whole_arguments = match spec.kind {
            CommandKind::Load | CommandKind::Save => return TabCompletion::FileName,
            CommandKind::Goto | CommandKind::Break => matching_cases(argument, case_names),
            CommandKind::Help => matching_topics(argument),
            _ => Vec::new(),
        };
        // A case's name may be several words. Completions that replace only the last word cannot
        // be offered along with it, since all must start at one offset.
        let argument_start = text.len() - argument.len();
        if !whole_arguments.is_empty() && start != argument_start {
            start = argument_start;
            words.clear();
        }
        words.extend(whole_arguments);
    }
    words.sort_unstable();
    words.dedup();
    TabCompletion::Words { start, words }
}

/// Short aliases are left out. So is a command without its colon, until its first letter is typed,
/// or Tab on an empty line would list each command twice.
fn is_worth_completing(word: &str, typed: &str) -> bool {
    if CommandSpec::started_by(word).is_none() {
        return true;
    }
    !is_short_alias(word) && (word.starts_with(':') || !typed.is_empty())
}

fn is_short_alias(name: &str) -> bool {
    without_colon(name).len() <= MAX_SHORT_ALIAS_LETTERS
}

/// The names, in quotes, that start with what was typed, with or without its quote and capitals.
fn matching_cases(typed: &str, case_names: &[String]) -> Vec<String> {
    let typed = typed.to_lowercase();
    let starts_as_typed = |text: &str| text.to_lowercase().starts_with(&typed);
    let mut literals = Vec::new();
    for name in case_names {
        let literal = string_literal(name);
        if (starts_as_typed(name) || starts_as_typed(&literal)) && !name.contains(is_invisible) {
            literals.push(literal);
        }
    }
    literals
}

fn matching_topics(typed: &str) -> Vec<String> {
    let typed = typed.to_ascii_lowercase();
    help::topics()
        .into_iter()
        .filter(|topic| topic.starts_with(&typed))
        .map(str::to_owned)
        .collect()
}

/// The arguments still to come, to be shown after the text.
pub(crate) fn hint(text: &str) -> Option<String> {
    if text.ends_with('\n') {
        return None;
    }
    let hint = analysis::hint(text, &prompt_forms(text))?;
    let gap = if text.ends_with(' ') { "" } else { " " };
    Some(format!("{gap}{hint}"))
}

/// The forms that the prompt takes at the end of this text, besides the language's statements.
fn prompt_forms(text: &str) -> Vec<Vec<Slot>> {
    let mut forms = Vec::new();
    for query in QUERIES {
        // A count is a statement already.
        if !query.keywords().any(keywords::starts_statement) {
            forms.push(query.slots.to_vec());
        }
    }
    // A command needs a line of its own.
    if last_line(text).contains(';') {
        return forms;
    }
    for spec in COMMANDS {
        let mut names = spec.names.to_vec();
        for name in spec.names {
            // A bare `s` is more often the start of `sum` than a whole command.
            if !is_short_alias(name) {
                names.push(without_colon(name));
            }
        }
        for name in names {
            for form in spec.forms {
                forms.push([&[Slot::Keyword(name)], form.slots].concat());
            }
        }
    }
    forms
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line that Tab could make of this one.
    fn completed(line: &str) -> Vec<String> {
        let cases = ["two pairs", "two \"rows\"", "wide"].map(str::to_owned);
        let TabCompletion::Words { start, words } = complete(line, &cases) else {
            return vec!["a file".to_owned()];
        };
        let before = &line[..start];
        words.iter().map(|word| format!("{before}{word}")).collect()
    }

    #[test]
    fn the_hint_is_what_is_left_to_write() {
        for (line, expected) in [
            ("P", Some(" ROW COLUMN VALUE")),
            (":b", Some(" LINE | CASE | when")),
            (":b when max ", Some("OP VALUE")),
            (":solve best ", Some("N OP VALUE")),
            (":s", Some(" [N]")),
            (":continue ", None),
            ("L; cell 1 ", Some("COLUMN")),
            ("keypad ", Some("N | list | layout | rule")),
            ("save", Some(" FILE [--force]")),
            ("s", None),
        ] {
            assert_eq!(hint(line).as_deref(), expected, "{line}");
        }
    }

    #[test]
    fn completion_offers_only_what_fits_the_place() {
        for (line, expected) in [
            (":re", &[":reload", ":reset", ":reverse"][..]),
            (":s", &[":save", ":solve", ":step"]),
            ("s", &["save", "score", "solve", "step", "sum"]),
            ("L; :re", &[]),
            ("L; s", &["L; score", "L; sum"]),
            ("ex", &["exit", "expect"]),
            (":break wh", &[":break when"]),
            (":watch m", &[":watch max", ":watch moves"]),
            (":solve t", &[":solve tiles"]),
            (":help wa", &[":help watch"]),
            (":load a", &["a file"]),
            ("save ", &["a file"]),
        ] {
            assert_eq!(completed(line), expected, "{line}");
        }
    }

    #[test]
    fn a_case_is_completed_in_quotes() {
        for (line, expected) in [
            (":goto two p", &[r#":goto "two pairs""#][..]),
            (r#"goto "two \"#, &[r#"goto "two \"rows\"""#]),
            (":b w", &[r#":b "wide""#, ":b when"]),
            (":goto WI", &[r#":goto "wide""#]),
            (":goto 1", &[]),
        ] {
            assert_eq!(completed(line), expected, "{line}");
        }
    }
}
