//! Which error it is when a token stands where something else should.

use super::error::{Extra, NumberError, SyntaxError, TextError};
use super::grammar::{Node, Rule};
use super::{Command, Number, Query, keywords, lower};
use crate::language::diagnostic::wording::{closest, one_of};
use crate::language::diagnostic::{Diagnostic, Span, ascii_look_alike, is_invisible};

/// `what` should be where `found` is.
pub(super) fn missing(found: &Node, what: &str) -> Diagnostic {
    malformed(found).unwrap_or_else(|| {
        let span = found.span();
        if found.is(Rule::stop) {
            let end = span.before().trim_end_matches([' ', '\t']).len();
            SyntaxError::Missing(what).at(&span.with_range(end..end))
        } else {
            SyntaxError::Missing(what).at(&span)
        }
    })
}

pub(super) fn no_number(found: &Node, what: &str) -> Diagnostic {
    malformed(found).or_else(|| bad_number(found)).unwrap_or_else(|| missing(found, what))
}

pub(super) fn no_comparison(found: &Node) -> Diagnostic {
    misspelt_count_option(found)
        .or_else(|| broken_number(&found.span()))
        .unwrap_or_else(|| missing(found, "the comparison"))
}

fn misspelt_count_option(found: &Node) -> Option<Diagnostic> {
    let options = keywords::count_options();
    closest(found.as_str(), options.iter().copied())
        .filter(|option| !option.eq_ignore_ascii_case(found.as_str()))
        .map(|_| unknown_word(&found.span(), "part of a count", &options))
}

/// One of the `known` words, each of them a `kind`, should be where `found` is.
pub(super) fn no_word(found: &Node, kind: &str, known: &[&str]) -> Diagnostic {
    if found.is(Rule::word) || found.is(Rule::number) {
        return unknown_word(&found.span(), kind, known);
    }
    missing(found, &format!("the {kind}")).with_default_help(format!("write {}", one_of(known)))
}

pub(super) fn unknown_word(word: &Span, kind: &str, known: &[&str]) -> Diagnostic {
    odd_character(word).unwrap_or_else(|| SyntaxError::UnknownWord { kind, known }.at(word))
}

/// `found` follows a complete statement: a `command`, or else an operation.
pub(super) fn surplus(found: &Node, command: Option<&Command>) -> Diagnostic {
    let (span, word) = (found.span(), found.as_str());
    let count = match command {
        Some(Command::Print(Query::Count(count)) | Command::List(count)) => Some(count),
        _ => None,
    };
    let particular = malformed(found)
        .or_else(|| broken_number(&span))
        .or_else(|| count.and_then(|_| misspelt_count_option(found)));
    particular.unwrap_or_else(|| {
        let starts_statement = keywords::is_among(word, &keywords::statements())
            || lower::is_swipes(word)
            || word == "P";
        let extra = match (command, count) {
            (Some(Command::List(_)), _) if word.eq_ignore_ascii_case("mod") => Extra::ModInList,
            (_, Some(_)) if keywords::is_among(word, &keywords::count_options()) => Extra::Option,
            (_, Some(count))
                if count.modulus.is_none()
                    && word.len() == 1
                    && (found.is(Rule::word) || count.from.is_some()) =>
            {
                Extra::Key
            }
            _ if starts_statement => Extra::Statement,
            (None, _) if found.is(Rule::number) => Extra::FourthNumber,
            _ => Extra::Other,
        };
        SyntaxError::AfterStatement(extra).at(&span)
    })
}

/// What is wrong with a token wherever it stands.
pub(super) fn malformed(found: &Node) -> Option<Diagnostic> {
    let span = found.span();
    match found.as_str() {
        _ if found.is(Rule::stop) || found.is(Rule::string) => None,
        "//" | "/*" | "--" => Some(TextError::ForeignComment.at(&span)),
        text if found.is(Rule::open_string) => {
            let curly = text.char_indices().find(|&(_, sign)| ascii_look_alike(sign) == Some('"'));
            let curly = curly.and_then(|(at, sign)| odd_character(&span.part(at, sign.len_utf8())));
            Some(curly.unwrap_or_else(|| TextError::UnclosedString.at(&span)))
        }
        _ => odd_character(&span),
    }
}

/// The first character of a span that is invisible, not UTF-8, or a twin of an ASCII one.
pub(super) fn odd_character(span: &Span) -> Option<Diagnostic> {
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

pub(super) fn unquoted_hash(comment: &Span, example: &str) -> Diagnostic {
    TextError::UnquotedHash { example }.at(&comment.part(0, 1))
}

/// A word that starts like a number and is none.
pub(super) fn bad_number(found: &Node) -> Option<Diagnostic> {
    let word = found.as_str();
    let unsigned = word.trim_start_matches(['+', '-']);
    if !found.is(Rule::word) || !unsigned.trim_start_matches(['.', '_']).starts_with(is_digit) {
        return None;
    }
    let error = if unsigned != word {
        NumberError::Signed
    } else if [".", "e-", "E-", "^-"].iter().any(|sign| word.contains(sign)) {
        NumberError::Fraction
    } else {
        NumberError::Malformed
    };
    Some(error.at(&found.span()))
}

/// A sign straight after a number, which shows that the number was meant to go on.
fn broken_number(sign: &Span) -> Option<Diagnostic> {
    let follows_digit = sign.before().ends_with(is_digit);
    match sign.as_str() {
        "," if follows_digit => thousands_comma(&around(sign, ',')),
        "/" if follows_digit && sign.after().starts_with(is_digit) => {
            Some(NumberError::Fraction.at(&around(sign, '/')))
        }
        word if word.starts_with(['+', '-', '*', '^'])
            && sign.before().trim_end().ends_with(is_digit) =>
        {
            Some(NumberError::Spaced.at(sign))
        }
        _ => None,
    }
}

/// A value that is no tile, but would be one together with its neighbours across commas.
pub(super) fn thousands_comma_in_tile(value: &Span) -> Option<Diagnostic> {
    const MAX_GROUPS: usize = 7;
    let run = around(value, ',');
    let commas = || run.as_str().match_indices(',').map(|(at, _)| run.range.start + at);
    let starts = commas().rev().map(|at| at + 1).chain([run.range.start]);
    let ends =
        || commas().chain([run.range.end]).filter(|&end| end >= value.range.end).take(MAX_GROUPS);
    let starts = starts.filter(|&start| start <= value.range.start).take(MAX_GROUPS);
    starts
        .flat_map(|start| ends().map(move |end| value.with_range(start..end)))
        .filter(|span| {
            let joined = Number::from_digits(&span.as_str().replace(',', ""));
            joined.to_u64().is_some_and(u64::is_power_of_two)
        })
        .find_map(|span| thousands_comma(&span))
}

/// A value that is no tile, but would be one with the digits before it, as in `1 024`.
pub(super) fn thousands_space_in_tile(value: &Span) -> Option<Diagnostic> {
    let lead = value.before().strip_suffix([' ', '\u{A0}', '\u{202F}'])?;
    let thousands = lead.bytes().rev().take(4).take_while(u8::is_ascii_digit).count();
    let digits = format!("{}{}", &lead[lead.len() - thousands..], value.as_str());
    let is_grouped = (1..=3).contains(&thousands) && value.as_str().len() == 3;
    let span = value.with_range(lead.len() - thousands..value.range.end);
    (is_grouped && digits.parse().is_ok_and(u64::is_power_of_two))
        .then(|| NumberError::ThousandsSpace.at(&span))
}

/// Digits and commas that read as one number with thousands commas.
fn thousands_comma(run: &Span) -> Option<Diagnostic> {
    let groups: Vec<_> = run.as_str().rsplitn(64, ',').collect();
    let thousands = groups[..groups.len() - 1].iter().take_while(|group| group.len() == 3).count();
    let length = groups[..=thousands].join(",").len();
    let span = run.with_range(run.range.end - length..run.range.end);
    (thousands > 0).then(|| NumberError::ThousandsComma.at(&span))
}

/// The span, widened over the digits and `sign`s on both sides, as far as a number could reach.
fn around(span: &Span, sign: char) -> Span {
    const REACH: usize = 60;
    let belongs = |&character: &char| is_digit(character) || character == sign;
    let before = span.before().chars().rev().take(REACH).take_while(belongs).count();
    let after = span.after().chars().take(REACH).take_while(belongs).count();
    span.with_range(span.range.start - before..span.range.end + after)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
