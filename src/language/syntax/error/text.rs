//! Errors in characters, strings and comments.

use super::report;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span, ascii_look_alike};
use crate::language::syntax::arrows;

#[derive(Clone, Copy)]
pub(crate) enum TextError<'a> {
    NotUtf8,
    Invisible(char),
    LookAlike {
        odd: char,
        plain: char,
    },
    /// At the sign that starts it.
    ForeignComment,
    /// At the string, through the end of its line.
    UnclosedString,
    UnknownEscape,
    UnquotedHash {
        example: &'a str,
    },
}

impl TextError<'_> {
    pub fn at(self, span: &Span) -> Diagnostic {
        let odd_character =
            |message: &str, label, help| report(Code::OddCharacter, message, span, label, help);
        match self {
            Self::NotUtf8 => odd_character(
                "these bytes are not UTF-8",
                "only a comment may hold them",
                "save the file as UTF-8",
            ),
            Self::Invisible(character) => {
                let is_digit = |next: char| next.is_ascii_digit();
                let joins_digits =
                    span.before().ends_with(is_digit) && span.after().starts_with(is_digit);
                // A control character such as a backspace may have been meant to do something.
                let is_certain =
                    !joins_digits && (!character.is_control() || character == '\u{1A}');
                let message = format!("invisible character {}", code_point(character));
                odd_character(
                    &message,
                    "it is here",
                    "delete it, or type a plain space in its place",
                )
                .with_fix(Fix { is_certain, ..Fix::possible("delete it").replace(span, "") })
            }
            Self::LookAlike { odd, plain } => {
                let message = format!("`{odd}` ({}) is not the plain `{plain}`", code_point(odd));
                let title = format!("type `{plain}` ({}) in its place", code_point(plain));
                let is_certain = arrows::direction(odd).is_none() && odd != '…';
                let fix = Fix { is_certain, ..Fix::possible(&title).replace(span, plain) };
                odd_character(&message, "a look-alike", &title)
                    .with_fix(with_later_full_width_signs(fix, span))
            }
            Self::ForeignComment => {
                let help = format!("write `#` in place of {}", span.quoted());
                report(
                    Code::CommentStyle,
                    "comments start with `#`",
                    span,
                    "not a comment here",
                    &help,
                )
            }
            Self::UnclosedString => {
                let help = "end it with `\"` on the same line";
                let (text, opening) = (span.as_str(), span.part(0, 1));
                let end =
                    span.part(text.trim_end_matches('\'').len(), usize::from(text.ends_with('\'')));
                let is_certain = text.len() > 1 && !text.contains([';', '#', '{']);
                report(
                    Code::BadString,
                    "this string is never closed",
                    &opening,
                    "it opens here",
                    help,
                )
                .with_fix(Fix { is_certain, ..Fix::possible(help).replace(&end, "\"") })
            }
            Self::UnknownEscape => {
                let message = format!("unknown escape {}", span.quoted());
                let help = "the only escapes are `\\\"` for a quote and `\\\\` for a backslash";
                report(Code::BadString, &message, span, "no such escape", help)
                    .with_fix(Fix::possible("double the backslash").replace(&span.part(0, 0), "\\"))
            }
            Self::UnquotedHash { example } => {
                let message = "this `#` starts a comment, but looks meant as a key";
                let help = format!("put it in quotes, as in `{example}`");
                report(Code::UnquotedHash, message, span, "not a key unless it is quoted", &help)
            }
        }
    }
}

/// An input method that makes one sign full-width makes them all so, which is one mistake.
fn with_later_full_width_signs(mut fix: Fix, first: &Span) -> Fix {
    const REACH: usize = 1000;
    let code = first.after().char_indices().take(REACH);
    for (at, sign) in code.take_while(|&(_, sign)| !"\n#\"'＃＂＇“‘".contains(sign)) {
        if let ('！'..='～', Some(plain)) = (sign, ascii_look_alike(sign)) {
            let start = first.range.end + at;
            fix = fix.replace(&first.with_range(start..start + sign.len_utf8()), plain);
            "write the plain characters".clone_into(&mut fix.title);
        }
    }
    fix
}

fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}
