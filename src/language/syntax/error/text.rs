//! Errors in characters and strings.

use super::table::errors;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span, ascii_look_alike, is_invisible};

const QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

errors! {
    TextError, |span, found| {
        NotUtf8 => OddCharacter: "these bytes are not UTF-8",
            label "only a comment may hold them",
            help "save the file as UTF-8";
        Invisible(number: u32) => OddCharacter: "invisible character U+{number:04X}",
            label "it is here",
            fixes [deletion(span)];
        LookAlike(number: u32, plain: char) => OddCharacter: "{found} (U+{number:04X}) is not the plain `{plain}`",
            label "a look-alike",
            fixes [plain_characters(span).certain_if(span.as_str() != "…")];
        /// At the string, through the end of its line.
        UnclosedString => BadString: "this string is never closed",
            label "no quote ends it",
            fixes [closing_quote(span)];
        UnknownEscape => BadString: "unknown escape {found}",
            label "no such escape",
            help "the only escapes are `\\\"` for a quote and `\\\\` for a backslash",
            fixes [Fix::possible("double the backslash").replace(&span.part(0, 0), "\\")];
        UnquotedHash => UnquotedHash: "this `#` starts a comment, but looks meant as a key",
            label "not a key unless it is quoted";
    }
}

/// The first character of a span that is invisible, not UTF-8, or a twin of an ASCII one.
pub(crate) fn odd_character(span: &Span) -> Option<Diagnostic> {
    // In a word of another alphabet, the letters that look Latin are no mistake.
    let is_foreign = |letter: char| {
        letter.is_alphabetic() && !letter.is_ascii() && ascii_look_alike(letter).is_none()
    };
    let is_foreign_word = span.as_str().contains(is_foreign);
    span.as_str()
        .char_indices()
        .find_map(|(offset, character)| {
            let error = match character {
                char::REPLACEMENT_CHARACTER => TextError::NotUtf8,
                _ if is_invisible(character) => TextError::Invisible(character.into()),
                _ if is_foreign_word && character.is_alphabetic() => return None,
                _ => TextError::LookAlike(character.into(), ascii_look_alike(character)?),
            };
            Some(error.at(&span.part(offset, character.len_utf8())))
        })
}

fn deletion(span: &Span) -> Fix {
    let is_digit = |next: char| next.is_ascii_digit();
    let joins_digits = span.before().ends_with(is_digit) && span.after().starts_with(is_digit);
    // A control character such as a backspace may have been meant to do something.
    let may_act = span.as_str().contains(char::is_control) && span.as_str() != "\u{1A}";
    Fix::possible("delete it")
        .replace(span, "")
        .certain_if(!joins_digits && !may_act)
}

/// An input method that makes one sign full-width makes them all so, and a quote comes with its
/// pair. Either is one mistake.
fn plain_characters(first: &Span) -> Fix {
    const REACH: usize = 1000;
    let is_quote = first.as_str().contains(QUOTES);
    let ends = if is_quote {
        "\n\""
    } else {
        "\n#\"'＃＂＇“‘"
    };
    let is_alike = |sign: char| {
        if is_quote {
            QUOTES.contains(&sign)
        } else {
            ('！'..='～').contains(&sign)
        }
    };
    let plain = |odd: &str| odd.chars().filter_map(ascii_look_alike).collect::<String>();
    let mut fix = Fix::possible("type the plain character").replace(first, plain(first.as_str()));
    let later = first.after().char_indices().take(REACH);
    for (at, sign) in later
        .take_while(|it| !ends.contains(it.1))
        .filter(|it| is_alike(it.1))
    {
        let odd = first.part(first.range.len() + at, sign.len_utf8());
        fix = fix.replace(&odd, plain(odd.as_str()));
    }
    fix
}

fn closing_quote(string: &Span) -> Fix {
    let text = string.as_str();
    let end = string.part(
        text.trim_end_matches('\'').len(),
        usize::from(text.ends_with('\'')),
    );
    let may_end_earlier = text.contains([';', '#', '{', '/', '%', '’'])
        || text.contains(QUOTES)
        || text.contains("--");
    let fix = Fix::possible("end it on the same line").replace(&end, "\"");
    fix.certain_if(text.len() > 1 && !may_end_earlier)
}
