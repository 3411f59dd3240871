//! Reports for a token that stands where something else should.

use super::grammar::{Node, Rule};
use super::keywords;
use super::{Command, Number, Query};
use crate::language::diagnostic::wording::{closest, one_of, quoted, suggestion};
use crate::language::diagnostic::{Code, Diagnostic, Span, ascii_look_alike, is_invisible};

/// `what` should be where `found` is.
pub(super) fn missing(found: &Node, what: &str) -> Diagnostic {
    malformed(found).unwrap_or_else(|| {
        let error = Diagnostic::new(Code::Missing, format!("{what} is missing"));
        let span = found.span();
        if found.is(Rule::stop) {
            let end = span.before().trim_end_matches([' ', '\t']).len();
            error.at(&span.with_range(end..end), "expected here")
        } else {
            error.at(&span, format!("expected {what}, not {}", span.quoted()))
        }
    })
}

pub(super) fn no_number(found: &Node, what: &str) -> Diagnostic {
    malformed(found).or_else(|| bad_number(found)).unwrap_or_else(|| missing(found, what))
}

pub(super) fn no_equals(found: &Node) -> Diagnostic {
    let is_count_word = closest(found.as_str(), keywords::count_options())
        .filter(|word| !word.eq_ignore_ascii_case(found.as_str()));
    let misspelt = is_count_word
        .map(|_| unknown_word(&found.span(), "part of a count", &keywords::count_options()));
    misspelt.or_else(|| broken_number(&found.span())).unwrap_or_else(|| missing(found, "the `=`"))
}

/// One of the `known` words, each of them a `kind`, should be where `found` is.
pub(super) fn no_word(found: &Node, kind: &str, known: &[&str]) -> Diagnostic {
    if found.is(Rule::word) || found.is(Rule::number) {
        return unknown_word(&found.span(), kind, known);
    }
    missing(found, &format!("the {kind}")).with_default_help(format!("write {}", one_of(known)))
}

pub(super) fn unknown_word(word: &Span, kind: &str, known: &[&str]) -> Diagnostic {
    odd_character(word).unwrap_or_else(|| {
        Diagnostic::new(Code::UnknownWord, format!("unknown word {}", word.quoted()))
            .at(word, format!("not a {kind}"))
            .with_help(suggestion(word.as_str(), known))
    })
}

/// `found` follows a complete statement: a `command`, or else an operation.
pub(super) fn surplus(found: &Node, command: Option<&Command>) -> Diagnostic {
    let span = found.span();
    let word = found.as_str();
    if let Some(error) = malformed(found).or_else(|| broken_number(&span)) {
        return error;
    }
    let count = match command {
        Some(Command::Print(Query::Count(count)) | Command::List(count)) => Some(count),
        _ => None,
    };
    let is_count_word = keywords::is_among(word, &keywords::count_options());
    if count.is_some() && !is_count_word && closest(word, keywords::count_options()).is_some() {
        return unknown_word(&span, "part of a count", &keywords::count_options());
    }
    let starts_statement = keywords::is_among(word, &keywords::statements())
        || word.chars().all(|letter| "LRUDP".contains(letter));
    let help = match (command, count) {
        (Some(Command::List(_)), _) if word.eq_ignore_ascii_case("mod") => "a list takes no `mod`",
        (_, Some(_)) if is_count_word => "a count takes `from` and `mod` once each",
        (_, Some(_)) if word == "%" => "write `mod`",
        (_, Some(count)) if count.from.is_some() && count.modulus.is_none() && word.len() == 1 => {
            "name the keys in one word or string: `from AB`"
        }
        _ if starts_statement => "put a `;` or a line end between the two statements",
        (None, _) if found.is(Rule::number) => "`P` takes three numbers: `P ROW COLUMN VALUE`",
        _ => "remove it, or start a comment with `#`",
    };
    Diagnostic::new(Code::Unexpected, format!("unexpected {}", span.quoted()))
        .at(&span, "the statement is complete before this")
        .with_help(help)
}

/// What is wrong with a token wherever it stands.
pub(super) fn malformed(found: &Node) -> Option<Diagnostic> {
    let span = found.span();
    match found.as_str() {
        _ if found.is(Rule::stop) || found.is(Rule::string) => None,
        "//" | "/*" | "--" => Some(
            Diagnostic::new(Code::CommentStyle, "comments start with `#`")
                .at(&span, "not a comment here")
                .with_help(format!("write `#` in place of {}", span.quoted())),
        ),
        text if found.is(Rule::open_string) => {
            let curly = text.char_indices().find(|&(_, sign)| ascii_look_alike(sign) == Some('"'));
            let curly = curly.and_then(|(at, sign)| odd_character(&span.part(at, sign.len_utf8())));
            Some(curly.unwrap_or_else(|| {
                Diagnostic::new(Code::BadString, "this string is never closed")
                    .at(&span.part(0, 1), "it opens here")
                    .with_help("end it with `\"` on the same line")
            }))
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
        let span = || span.part(offset, character.len_utf8());
        let code_point = || format!("U+{:04X}", u32::from(character));
        if character == char::REPLACEMENT_CHARACTER {
            return Some(not_utf8(&span()));
        }
        if is_invisible(character) {
            let message = format!("invisible character {}", code_point());
            let error = Diagnostic::new(Code::OddCharacter, message).at(&span(), "it is here");
            return Some(error.with_help("delete it, or type a plain space in its place"));
        }
        let plain = ascii_look_alike(character)
            .filter(|_| !(is_foreign_word && character.is_alphabetic()))?;
        let message = format!("`{character}` ({}) is not the plain `{plain}`", code_point());
        let error = Diagnostic::new(Code::OddCharacter, message).at(&span(), "a look-alike");
        Some(error.with_help(format!("type `{plain}` (U+{:04X}) in its place", u32::from(plain))))
    })
}

pub(super) fn not_utf8(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::OddCharacter, "these bytes are not UTF-8")
        .at(span, "only a comment may hold them")
        .with_help("save the file as UTF-8")
}

pub(super) fn unquoted_hash(comment: &Span, example: &str) -> Diagnostic {
    Diagnostic::new(Code::UnquotedHash, "this `#` starts a comment, but looks meant as a key")
        .at(&comment.part(0, 1), "not a key unless it is quoted")
        .with_help(format!("put it in quotes, as in `{example}`"))
}

/// A word that starts like a number and is none.
pub(super) fn bad_number(found: &Node) -> Option<Diagnostic> {
    let (word, span) = (found.as_str(), found.span());
    let unsigned = word.trim_start_matches(['+', '-']);
    if !found.is(Rule::word) || !unsigned.trim_start_matches(['.', '_']).starts_with(is_digit) {
        return None;
    }
    let (problem, help) = if unsigned != word {
        (
            "has a sign",
            format!("numbers are never negative, and take no sign: {}", quoted(unsigned)),
        )
    } else if word.contains('.') || word.to_ascii_lowercase().contains("e-") || word.contains("^-")
    {
        ("is a fraction", "numbers are whole, and have no `.`".to_owned())
    } else {
        let forms = "write digits, or a form such as `1_000`, `1e9+7`, `2^61-1` or `2*10^5`";
        ("is not a number", forms.to_owned())
    };
    let error = Diagnostic::new(Code::BadNumber, format!("{} {problem}", span.quoted()));
    Some(error.at(&span, "not a whole number").with_help(help))
}

/// A sign straight after a number, which shows that the number was meant to go on.
fn broken_number(sign: &Span) -> Option<Diagnostic> {
    let follows_digit = sign.before().ends_with(is_digit);
    match sign.as_str() {
        "," if follows_digit => thousands_comma(&around(sign, ',')),
        "/" if follows_digit && sign.after().starts_with(is_digit) => {
            let fraction = around(sign, '/');
            let error =
                Diagnostic::new(Code::BadNumber, format!("{} is a fraction", fraction.quoted()));
            Some(error.at(&fraction, "not a whole number"))
        }
        word if word.starts_with(['+', '-', '*', '^'])
            && sign.before().trim_end().ends_with(is_digit) =>
        {
            Some(
                Diagnostic::new(Code::BadNumber, "a number has no spaces in it")
                    .at(sign, "the number ended before this")
                    .with_help("write it in one piece, as in `1e9+7` or `2*10^5`"),
            )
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

/// Digits and commas that read as one number with thousands commas.
fn thousands_comma(run: &Span) -> Option<Diagnostic> {
    let groups: Vec<_> = run.as_str().rsplitn(64, ',').collect();
    let thousands = groups[..groups.len() - 1].iter().take_while(|group| group.len() == 3).count();
    let length = groups[..=thousands].join(",").len();
    let span = run.with_range(run.range.end - length..run.range.end);
    let digits = quoted(&span.as_str().replace(',', ""));
    (thousands > 0).then(|| {
        Diagnostic::new(Code::ThousandsComma, "numbers take no thousands comma")
            .at(&span, "a comma parts two numbers")
            .with_help(format!("write {digits}; `_` may group the digits"))
    })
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
