//! Errors in characters and strings.

use super::wording::{Wording, wording};
use crate::language::diagnostic::{Diagnostic, Fix, Span, ascii_look_alike, is_invisible};

const QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

#[derive(Clone, Copy)]
pub(crate) enum TextError {
    NotUtf8,
    Invisible(char),
    LookAlike {
        odd: char,
        plain: char,
    },
    /// At the string, through the end of its line.
    UnclosedString,
    UnknownEscape,
    UnquotedHash,
}

impl TextError {
    pub fn at(self, span: &Span) -> Diagnostic {
        let wording = self.wording(&span.quoted());
        match self {
            Self::NotUtf8 | Self::UnquotedHash => wording.at(span),
            Self::Invisible(character) => wording.at(span).with_fix(deletion(span, character)),
            Self::LookAlike { odd, .. } => {
                wording.at(span).with_fix(plain_characters(span).certain_if(odd != '…'))
            }
            Self::UnclosedString => wording.at(&span.part(0, 1)).with_fix(closing_quote(span)),
            Self::UnknownEscape => {
                let fix = Fix::possible("double the backslash").replace(&span.part(0, 0), "\\");
                wording.at(span).with_fix(fix)
            }
        }
    }

    fn wording(self, found: &str) -> Wording {
        let code_point = |character| format!("U+{:04X}", u32::from(character));
        match self {
            Self::NotUtf8 => wording!(
                OddCharacter,
                "these bytes are not UTF-8",
                "only a comment may hold them",
                "save the file as UTF-8"
            ),
            Self::Invisible(character) => {
                let character = code_point(character);
                wording!(OddCharacter, "invisible character {character}", "it is here")
            }
            Self::LookAlike { odd, plain } => {
                let number = code_point(odd);
                wording!(
                    OddCharacter,
                    "`{odd}` ({number}) is not the plain `{plain}`",
                    "a look-alike"
                )
            }
            Self::UnclosedString => {
                wording!(BadString, "this string is never closed", "it opens here")
            }
            Self::UnknownEscape => wording!(
                BadString,
                "unknown escape {found}",
                "no such escape",
                "the only escapes are `\\\"` for a quote and `\\\\` for a backslash"
            ),
            Self::UnquotedHash => wording!(
                UnquotedHash,
                "this `#` starts a comment, but looks meant as a key",
                "not a key unless it is quoted"
            ),
        }
    }
}

/// The first character of a span that is invisible, not UTF-8, or a twin of an ASCII one.
pub(crate) fn odd_character(span: &Span) -> Option<Diagnostic> {
    // In a word of another alphabet, the letters that look Latin are no mistake.
    let is_foreign = |letter: char| {
        letter.is_alphabetic() && !letter.is_ascii() && ascii_look_alike(letter).is_none()
    };
    let is_foreign_word = span.as_str().contains(is_foreign);
    span.as_str().char_indices().find_map(|(offset, character)| {
        let error = match character {
            char::REPLACEMENT_CHARACTER => TextError::NotUtf8,
            _ if is_invisible(character) => TextError::Invisible(character),
            _ if is_foreign_word && character.is_alphabetic() => return None,
            _ => TextError::LookAlike { odd: character, plain: ascii_look_alike(character)? },
        };
        Some(error.at(&span.part(offset, character.len_utf8())))
    })
}

fn deletion(span: &Span, character: char) -> Fix {
    let is_digit = |next: char| next.is_ascii_digit();
    let joins_digits = span.before().ends_with(is_digit) && span.after().starts_with(is_digit);
    // A control character such as a backspace may have been meant to do something.
    let may_act = character.is_control() && character != '\u{1A}';
    Fix::possible("delete it").replace(span, "").certain_if(!joins_digits && !may_act)
}

/// An input method that makes one sign full-width makes them all so, and a quote comes with its
/// pair. Either is one mistake.
fn plain_characters(first: &Span) -> Fix {
    const REACH: usize = 1000;
    let is_quote = first.as_str().contains(QUOTES);
    let later = first.after().char_indices().take(REACH);
    let ends = if is_quote { "\n\"" } else { "\n#\"'＃＂＇“‘" };
    let later = later.take_while(|&(_, sign)| !ends.contains(sign));
    let later =
        later.filter(
            |(_, sign)| {
                if is_quote { QUOTES.contains(sign) } else { ('！'..='～').contains(sign) }
            },
        );
    let later = later.map(|(at, sign)| first.part(first.range.len() + at, sign.len_utf8()));
    std::iter::once(first.clone()).chain(later).fold(
        Fix::possible("type the plain character"),
        |fix, odd| {
            fix.replace(&odd, odd.as_str().chars().filter_map(ascii_look_alike).collect::<String>())
        },
    )
}

fn closing_quote(string: &Span) -> Fix {
    let text = string.as_str();
    let end = string.part(text.trim_end_matches('\'').len(), usize::from(text.ends_with('\'')));
    let may_end_earlier = text.contains([';', '#', '{', '/', '%', '’'])
        || text.contains(QUOTES)
        || text.contains("--");
    let fix = Fix::possible("end it on the same line").replace(&end, "\"");
    fix.certain_if(text.len() > 1 && !may_end_earlier)
}
