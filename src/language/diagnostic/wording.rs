//! Turns of phrase that many messages share.

use std::fmt::Display;
use std::io;

/// The text, with its middle left out if it is longer than `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    let head = text.char_indices().nth(most / 2).map_or(0, |(at, _)| at);
    let tail = text
        .char_indices()
        .nth_back(most / 3)
        .map_or(0, |(at, _)| at);
    format!("{}…{}", &text[..head], &text[tail..])
}

/// The text, with its middle lines and the middle of long lines left out.
pub(crate) fn abridged(text: &str) -> String {
    const AT_EACH_END: usize = 12;
    let lines = || text.lines().map(|line| shortened(line.trim_end(), 200));
    match text
        .lines()
        .count()
        .checked_sub(2 * AT_EACH_END)
        .filter(|&left_out| left_out > 1)
    {
        None => joined(lines(), "\n"),
        Some(left_out) => {
            let gap = format!("… {left_out} lines …");
            let last = text
                .lines()
                .skip(AT_EACH_END + left_out)
                .map(|line| shortened(line, 200));
            joined(lines().take(AT_EACH_END).chain([gap]).chain(last), "\n")
        }
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 40).replace(['\t', '\r', '\n'], " "))
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// `` `a`, `b` or `c` ``.
pub(crate) fn one_of(words: impl IntoIterator<Item = impl Display>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| format!("`{word}`")).collect();
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

pub(crate) fn joined(parts: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    let parts: Vec<_> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(between)
}

/// The candidate that `word` is most likely a misspelling or an abbreviation of.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 32;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_ascii_lowercase());
    let is_near = |candidate: &&str| {
        distance(candidate) <= candidate.len() / 3
            || (word.len() >= 3 && candidate.starts_with(&word))
    };
    let near = known.into_iter().filter(is_near);
    near.min_by_key(|candidate| distance(candidate))
}

/// A suggestion if `word` is near one of the known ones, and otherwise all of them.
pub(crate) fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write {}", one_of(known)),
    }
}

/// The system's words for a failure, without its error number.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default();
    let mut letters = words.chars();
    let first = letters.next().map(|first| first.to_ascii_lowercase());
    first.into_iter().chain(letters).collect()
}
