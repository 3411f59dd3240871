//! Turns of phrase that many messages share.

use std::fmt::Display;
use std::io;

/// The text, with its middle left out if it is longer than `most` characters. Then it keeps half of
/// `most` from its start, and a third from its end.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    let mut offsets = text.char_indices().map(|(offset, _)| offset);
    let head_end = offsets.clone().nth(most / 2).unwrap_or(0);
    let tail_start = offsets.nth_back(most / 3).unwrap_or(0);
    format!("{}…{}", &text[..head_end], &text[tail_start..])
}

/// The text, with its middle lines and the middle of long lines left out.
#[cfg(feature = "cli")]
pub(crate) fn abridged(text: &str) -> String {
    const LINES_AT_EACH_END: usize = 12;
    const LONGEST_LINE: usize = 200;
    let line_count = text.lines().count();
    let middle = LINES_AT_EACH_END..line_count.saturating_sub(LINES_AT_EACH_END);
    let mut shown = Vec::new();
    for (index, line) in text.lines().enumerate() {
        // A single line takes no more room than the note that would replace it.
        if !middle.contains(&index) || middle.len() == 1 {
            shown.push(shortened(line.trim_end(), LONGEST_LINE));
        } else if index == middle.start {
            shown.push(format!("… {} lines …", middle.len()));
        }
    }
    shown.join("\n")
}

/// The text in backticks, on one line and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let short = shortened(text, LONGEST).replace(['\t', '\r', '\n'], " ");
    format!("`{short}`")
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

/// The known word that `word` is most likely a misspelling or an abbreviation of.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 32;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_ascii_lowercase();
    known
        .into_iter()
        .filter(|candidate| is_near(&word, candidate))
        .min_by_key(|candidate| slips(&word, candidate))
}

fn is_near(word: &str, candidate: &str) -> bool {
    const LETTERS_PER_SLIP: usize = 3;
    const SHORTEST_ABBREVIATION: usize = 3;
    let is_abbreviation = word.len() >= SHORTEST_ABBREVIATION && candidate.starts_with(word);
    is_abbreviation || slips(word, candidate) <= candidate.len() / LETTERS_PER_SLIP
}

/// How many letters must be added, dropped, changed or swapped to make one word of the other.
fn slips(word: &str, candidate: &str) -> usize {
    strsim::osa_distance(word, &candidate.to_ascii_lowercase())
}

/// A suggestion if `word` is near one of the known ones, and otherwise all of them.
pub(crate) fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("write {}", one_of(known)),
    }
}

/// The system's words for a failure, without its error number: "no such file or directory".
pub(crate) fn cause(error: &io::Error) -> String {
    let mut words = error.to_string();
    if let Some(number) = words.find(" (os error") {
        words.truncate(number);
    }
    if let Some(first_letter) = words.get_mut(..1) {
        first_letter.make_ascii_lowercase();
    }
    words
}
