//! What may come next on a line: the hint after it, and the words that Tab offers.

use super::help;
use super::manual::{COMMANDS, Page, QUERIES, STATEMENTS};
use crate::keypad::{Hop, Layout};
use crate::language::syntax::keywords;
use crate::language::syntax::tokens::{Token, tokens};

/// What is left of a form, a word at a time.
type Rest = Vec<&'static str>;

/// The arguments to come, to be shown at the end of a line.
pub(super) fn hint(line: &str) -> Option<String> {
    let words = statement(line).filter(|words| !words.is_empty())?;
    let rests = rests(&words);
    let mut firsts: Vec<_> = rests.iter().filter_map(|rest| rest.first().copied()).collect();
    firsts.dedup();
    let hint = match firsts.len() {
        0 => return None,
        1 => rests.iter().find(|rest| !rest.is_empty())?.join(" "),
        _ => firsts.join(" | "),
    };
    Some(if line.ends_with(' ') { hint } else { format!(" {hint}") })
}

/// Whether a line ends in the file name of a command.
pub(super) fn wants_file(line: &str) -> bool {
    let last_line = line.rsplit('\n').next().unwrap_or(line).trim_start();
    let page = last_line.split_once(' ').and_then(|(name, _)| Page::named(name));
    page.is_some_and(|page| page.forms[0].0.starts_with("FILE"))
}

/// Where the word at the end of a line starts, and what it may become.
pub(super) fn completions(line: &str) -> (usize, Vec<&'static str>) {
    let is_word = |token| matches!(token, Token::Operation | Token::Keyword | Token::Word);
    let last =
        tokens(line).pop().filter(|(token, range)| is_word(*token) && range.end == line.len());
    let start = last.map_or(line.len(), |(_, range)| range.start);
    let mut words: Vec<_> = match statement(&line[..start]) {
        None => Vec::new(),
        Some(words) if words.is_empty() => {
            let commands =
                COMMANDS.iter().flat_map(|page| page.names).filter(|name| name.len() > 3);
            let others = keywords::statements().into_iter().chain(["help", "quit", "exit"]);
            commands.copied().chain(others).collect()
        }
        Some(words) => rests(&words).iter().flat_map(|rest| offers(rest)).collect(),
    };
    let begun = line[start..].to_ascii_lowercase();
    words.retain(|word| word.starts_with(&begun));
    words.sort_unstable();
    words.dedup();
    (start, words)
}

/// The words of the statement that a line ends in, unless it ends in a comment or a grid.
fn statement(line: &str) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    let mut depth = 0_usize;
    for (token, range) in tokens(line) {
        match (token, &line[range]) {
            (Token::Stop, stop) if stop.starts_with('#') && !stop.ends_with('\n') => return None,
            (_, "[") => depth += 1,
            (_, "]") if depth > 0 => {
                depth -= 1;
                words.extend((depth == 0).then_some("]"));
            }
            _ if depth > 0 => {}
            (Token::Stop, _) => words.clear(),
            (_, "," | "(" | ")") => {}
            // Operations follow one another with no stop between them.
            (Token::Operation, word) if words.first().is_some_and(|first| is_operation(first)) => {
                words = vec![word];
            }
            (_, word) => words.push(word),
        }
    }
    (depth == 0).then_some(words)
}

fn is_operation(word: &str) -> bool {
    matches!(tokens(word)[..], [(Token::Operation, _)])
}

/// What is left of each form that starts with the words.
fn rests(words: &[&str]) -> Vec<Rest> {
    let split = |form: &'static str| form.split_whitespace().collect::<Rest>();
    let mut rests: Vec<Rest> = if let Some(page) = Page::named(words[0]) {
        page.forms.iter().map(|(form, _)| split(form)).collect()
    } else {
        let forms = STATEMENTS.iter().map(|(form, _)| split(form));
        let named = forms.filter(|form| form[0].eq_ignore_ascii_case(words[0]));
        named.map(|form| form[1..].to_vec()).collect()
    };
    for word in &words[1..] {
        let spelled_out = |rest: &Rest| match rest.split_first() {
            Some((&"QUERY", after)) => {
                QUERIES.iter().map(|(query, _)| [&split(query), after].concat()).collect()
            }
            _ => skipping_options(rest),
        };
        let forms: Vec<Rest> = rests.iter().flat_map(spelled_out).collect();
        let after = |fits: &dyn Fn(&str) -> bool| -> Vec<Rest> {
            let fitting = forms.iter().filter(|form| form.first().is_some_and(|part| fits(part)));
            fitting.map(|form| form[usize::from(form[0] != "HOP...")..].to_vec()).collect()
        };
        rests = after(&|part| bare(part).eq_ignore_ascii_case(word));
        if rests.is_empty() {
            rests = after(&|part| part.contains(char::is_uppercase));
        }
        // Inside an option, its bracket has done its job.
        for part in rests.iter_mut().filter_map(|rest| rest.first_mut()) {
            *part = if part.starts_with('[') { part } else { bare(part) };
        }
    }
    rests
}

/// A form, and what is left of it after each `[keyword ARGUMENT]` that it starts with.
fn skipping_options(form: &[&'static str]) -> Vec<Rest> {
    let is_option = |part: &&str| part.starts_with('[') && !part.ends_with(']');
    let skip = |form: &Rest| form.first().is_some_and(is_option).then(|| form[2..].to_vec());
    std::iter::successors(Some(form.to_vec()), skip).collect()
}

fn offers(rest: &[&'static str]) -> Vec<&'static str> {
    let words = |part| match bare(part) {
        "QUERY" => keywords::queries(),
        "HOP..." => Hop::ALL.map(Hop::name).to_vec(),
        "LAYOUT" => Layout::NAMES.to_vec(),
        "WORD" => help::topics().collect(),
        argument if argument.contains(char::is_uppercase) => Vec::new(),
        keyword => vec![keyword],
    };
    skipping_options(rest).iter().filter_map(|form| form.first().copied()).flat_map(words).collect()
}

fn bare(part: &str) -> &str {
    part.trim_matches(['[', ']'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hint_is_what_is_left_to_write() {
        for (line, expected) in [
            ("P", Some(" ROW COLUMN VALUE")),
            ("L U p (1, ", Some("COLUMN VALUE")),
            ("P 1 2 4", None),
            ("L; expect cell 1 ", Some("COLUMN = VALUE")),
            ("keypad ", Some("N | list | layout | rule")),
            ("keypad 3 from ", Some("KEYS [mod M]")),
            (":b when max ", Some("OP VALUE")),
            (":s", Some(" [N]")),
            ("init [2 ", None),
            ("P # ", None),
            ("pri", None),
            ("", None),
        ] {
            assert_eq!(hint(line).as_deref(), expected, "{line}");
        }
    }

    #[test]
    fn completion_offers_only_what_fits_the_place() {
        for (line, expected) in [
            ("PR", "print"),
            (":re", ":reload :reset :reverse"),
            ("L; print s", "score sum"),
            ("keypad rule stay k", "king knight"),
            ("keypad layout ", "phone remote"),
            ("expect keypad 3 ", "= from mod"),
            (":break w", "when"),
            (":help wa", "watch"),
            ("# pr", ""),
        ] {
            assert_eq!(completions(line).1.join(" "), expected, "{line}");
        }
    }
}
