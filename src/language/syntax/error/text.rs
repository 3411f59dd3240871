//! Errors in characters and strings.

use super::table::errors;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span, ascii_look_alike, is_invisible};

/// The double quotes of word processors.
const QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

errors! {
    TextError, |span, found| {
        NotUtf8 => OddCharacter: "these bytes are not UTF-8",
            label "only a comment may hold them",
            help "save the file as UTF-8";
        Invisible(number: u32) => OddCharacter: "invisible character U+{number:04X}",
            label "it may have been copied with the text",
            fixes [deletion(span)];
        LookAlike(number: u32, plain: char) => OddCharacter: "{found} (U+{number:04X}) is not the plain `{plain}`",
            label "it only looks the same",
            fixes [plain_characters(span).certain_if(span.as_str() != "…")];
        /// At the string, through the end of its line.
        UnclosedString => BadString: "this string is never closed",
            label "a `\"` must end it on this line",
            fixes [closing_quote(span)];
        UnknownEscape => BadString: "unknown escape {found}",
            label "a backslash starts an escape",
            help "the only escapes are `\\\"` for a quote and `\\\\` for a backslash",
            fixes [Fix::possible("double the backslash").replace(&span.start(), "\\")];
        UnquotedHash => UnquotedHash: "this `#` starts a comment, but looks meant as a key",
            label "put it in quotes to make it a key";
    }
}

/// The first character of a span that is invisible, not UTF-8, or a twin of an ASCII one.
pub(crate) fn odd_character(span: &Span) -> Option<Diagnostic> {
    // In a word of another alphabet, the letters that look Latin are no mistake.
    let is_foreign_word = span.as_str().contains(is_foreign_letter);
    for (offset, character) in span.as_str().char_indices() {
        let error = if character == char::REPLACEMENT_CHARACTER {
            TextError::NotUtf8
        } else if is_invisible(character) {
            TextError::Invisible(character.into())
        } else if is_foreign_word && character.is_alphabetic() {
            continue;
        } else if let Some(plain) = ascii_look_alike(character) {
            TextError::LookAlike(character.into(), plain)
        } else {
            continue;
        };
        return Some(error.at(&span.part(offset, character.len_utf8())));
    }
    None
}

fn is_foreign_letter(letter: char) -> bool {
    letter.is_alphabetic() && !letter.is_ascii() && ascii_look_alike(letter).is_none()
}

/// Deletes an invisible character. That is not certain between digits, where it may part two numbers.
fn deletion(invisible: &Span) -> Fix {
    const CTRL_Z: &str = "\u{1A}";
    let joins_digits = invisible
        .before()
        .ends_with(|last: char| last.is_ascii_digit())
        && invisible
            .after()
            .starts_with(|next: char| next.is_ascii_digit());
    // A control character such as a backspace may have been meant to do something.
    let may_act = invisible.as_str().contains(char::is_control) && invisible.as_str() != CTRL_Z;
    Fix::possible("delete it")
        .replace(invisible, "")
        .certain_if(!joins_digits && !may_act)
}

/// Replaces a look-alike, and those like it on the rest of its line. An input method that makes one
/// sign full-width makes them all so, and a quote comes with its pair, so each is one mistake.
fn plain_characters(first: &Span) -> Fix {
    const MAX_CHARACTERS: usize = 1000;
    let is_quote = first.as_str().contains(QUOTES);
    // What stands in a string or a comment is the author's own text.
    let own_text_starts = if is_quote {
        "\n\""
    } else {
        "\n#\"'＃＂＇“‘"
    };
    let mut fix = Fix::possible("type the plain character");
    for (offset, character) in first.onwards().char_indices().take(MAX_CHARACTERS) {
        let is_first = offset == 0;
        if !is_first && own_text_starts.contains(character) {
            break;
        }
        let is_alike = if is_quote {
            QUOTES.contains(&character)
        } else {
            ('！'..='～').contains(&character)
        };
        if (is_first || is_alike)
            && let Some(plain) = ascii_look_alike(character)
        {
            fix = fix.replace(&first.part(offset, character.len_utf8()), plain);
        }
    }
    fix
}

/// Closes a string at the end of its line. That is not certain if a comment, a block or another
/// statement may start inside it.
fn closing_quote(string: &Span) -> Fix {
    let text = string.as_str();
    // In `"name'`, the wrong quote is replaced.
    let end = match text.strip_suffix('\'') {
        Some(before) => string.part(before.len(), 1),
        None => string.end(),
    };
    let may_end_earlier = text.contains([';', '#', '{', '/', '%', '’'])
        || text.contains(QUOTES)
        || text.contains("--");
    let is_empty = text == "\"";
    Fix::possible("end it on the same line")
        .replace(&end, "\"")
        .certain_if(!is_empty && !may_end_earlier)
}
