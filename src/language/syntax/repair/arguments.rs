//! The values in a broken statement: numbers, sizes, swipes, keys, names and grids.

use super::matching::Match;
use super::typed::{Kind, Token, Typed};
use super::words::SQUARE_BRACKETS;
use crate::language::syntax::command::string_literal;
use crate::language::syntax::error::Habit;
use crate::language::syntax::grid::{Grid, Holds};
use crate::language::syntax::keywords;

/// What stands for a grid in a corrected text, since the grid itself stays as it is written.
pub(super) const GRID: &str = "[2 /]";

/// The groups of three digits in the largest number that a statement takes.
const MAX_GROUPS: usize = 13;

/// Every way in which the next tokens are the argument that the forms call `name`.
pub(super) fn argument(typed: &Typed, name: &str, start: &Match) -> Vec<Match> {
    let rest = &typed.tokens[start.next..];
    let found = match (name, rest.first()) {
        ("GRID", _) => grid(typed, start),
        ("VALUE", _) if start.has("board") && is_compared(start) => {
            grid(typed, start).or_else(|| blank(rest.first()?, start))
        }
        (_, None) => None,
        ("SWIPES", Some(token)) => swipes(token, start),
        ("KEYS", Some(_)) => return keys(rest, start),
        ("\"NAME\"", Some(_)) => test_name(rest, start),
        ("ROWSxCOLUMNS", Some(token)) => {
            (token.kind == Kind::Size).then(|| respelt(token, Habit::SpacedSize, start))
        }
        ("LARGE", Some(token)) => {
            let is_large = token.text.parse().is_ok_and(|value: u64| value > 4);
            is_large.then(|| start.taking(token, &token.text))
        }
        (_, Some(token)) if token.is(&["?"]) => blank(token, start),
        (_, Some(_)) => return numbers(rest, start),
    };
    found.into_iter().collect()
}

/// Whether the value that is due is compared with the whole board, and is not put in one of its cells.
fn is_compared(start: &Match) -> bool {
    !start
        .words
        .iter()
        .any(|word| word.text.starts_with(|first: char| first.is_ascii_digit()))
}

fn blank(token: &Token, start: &Match) -> Option<Match> {
    token.is(&["?"]).then(|| start.taking(token, "?"))
}

/// Takes a token, which is a change unless it was written as a script writes it.
fn respelt(token: &Token, habit: Habit, start: &Match) -> Match {
    let (longer, written) = (start.taking(token, &token.text), token.span.as_str());
    let may_be_swipe = start.has("P") && written.ends_with(['L', 'l']);
    match token.kind {
        Kind::Quoted => longer.changing(Habit::Quoted, &token.span, true),
        _ if token.text.eq_ignore_ascii_case(written) => longer,
        _ => longer.changing(habit, &token.span, !may_be_swipe),
    }
}

fn swipes(token: &Token, start: &Match) -> Option<Match> {
    if let Some(direction) = token.text.parse().ok().and_then(keywords::arrow_direction) {
        let longer = start.taking(token, direction.letter());
        return Some(longer.changing(Habit::MixedArrows, &token.span, false));
    }
    let is_named = keywords::named_direction(&token.text).is_some();
    let text = if is_named {
        token.text.to_lowercase()
    } else {
        token.text.to_uppercase()
    };
    let token = Token {
        text,
        ..token.clone()
    };
    keywords::is_swipes(&token.text).then(|| respelt(&token, Habit::Quoted, start))
}

/// One number, and the same with each further group of three digits, as in `1,000,000`.
fn numbers(rest: &[Token], start: &Match) -> Vec<Match> {
    let is_quoted_number = rest[0].kind == Kind::Quoted && rest[0].text.parse::<u64>().is_ok();
    if rest[0].kind != Kind::Number && !is_quoted_number {
        return Vec::new();
    }
    let with_group = |shorter: &Match| {
        let rest = &rest[shorter.next - start.next..];
        let has_comma = rest.first()?.is(&[","]);
        let group = rest
            .get(usize::from(has_comma))
            .filter(|group| group.kind == Kind::Number)?;
        let span = &shorter.words.last()?.span;
        let between = span.with_range(span.range.end..group.span.range.start);
        let digits = group.text.bytes().take_while(u8::is_ascii_digit).count();
        if digits != 3 || between.as_str().chars().count() != 1 {
            return None;
        }
        // In `keypad(10,997)` and `keypad 10 997`, the second number may be another argument.
        let is_certain =
            group.text.starts_with('0') || has_comma && !group.span.after().starts_with(')');
        let mut longer = Match {
            next: shorter.next + usize::from(has_comma),
            ..shorter.clone()
        };
        longer.changes.truncate(start.changes.len());
        let longer = longer
            .taking(group, &group.text)
            .merging(start.words.len(), "");
        Some(longer.changing(
            Habit::ThousandsComma,
            &span.through(&group.span),
            is_certain,
        ))
    };
    let first = respelt(&rest[0], Habit::Notation, start);
    let most = if rest[0].text.len() > 3 {
        1
    } else {
        MAX_GROUPS
    };
    std::iter::successors(Some(first), with_group)
        .take(most)
        .collect()
}

/// One string or word, or single keys in a list.
fn keys(rest: &[Token], start: &Match) -> Vec<Match> {
    let name = |token: &Token| {
        if token.kind == Kind::Quoted {
            token.text.clone()
        } else {
            token.span.as_str().to_owned()
        }
    };
    let is_keys = |token: &Token| match token.kind {
        Kind::Name => {
            !keywords::is_known(&token.text)
                || token.text.bytes().all(|key| b"lrudp".contains(&key)) && !token.is(&["up"])
        }
        Kind::Number | Kind::Quoted => true,
        Kind::Size | Kind::Sign => token.is(&["*"]),
    };
    let (mut found, mut names) = (Vec::new(), String::new());
    let mut listed = start.clone();
    for (index, token) in rest.iter().enumerate().take(2 * crate::keypad::MAX_KEYS) {
        if token.is(&[",", "and", "or"]) && index > 0 || token.is(SQUARE_BRACKETS) {
            continue;
        }
        let is_apart = !names.is_empty() && !rest[index - 1].touches(token)
            || index > 0 && rest[index - 1].kind == Kind::Sign;
        if !is_keys(token) || is_apart && !names.is_empty() && name(token).chars().count() > 1 {
            break;
        }
        if is_apart {
            // In `from A L`, the last key may be a swipe.
            listed = listed.changing(
                Habit::ListedKeys,
                &token.span,
                !keywords::is_swipes(&token.text),
            );
        } else if token.kind == Kind::Quoted && token.span.as_str() != string_literal(&token.text) {
            listed = listed.changing(Habit::OtherQuotes, &token.span, true);
        }
        names += &name(token);
        let is_plain = names.chars().all(char::is_alphanumeric);
        let text = if is_plain {
            names.clone()
        } else {
            string_literal(&names)
        };
        found.push(listed.with_word(
            start.next + index + 1,
            text,
            &rest[0].span.through(&token.span),
        ));
    }
    found
}

/// A string in any quotes, or else all the text that is left.
fn test_name(rest: &[Token], start: &Match) -> Option<Match> {
    let (first, written) = (&rest[0], rest[0].span.as_str());
    if first.kind == Kind::Quoted && written.starts_with('"') && written.ends_with('"') {
        return Some(start.taking(first, written));
    } else if first.kind == Kind::Quoted {
        let taken = start.taking(first, string_literal(&first.text));
        return Some(taken.changing(Habit::OtherQuotes, &first.span, true));
    }
    let words = rest
        .split_last()
        .filter(|(last, _)| last.is(&[":"]))
        .map_or(rest, |(_, words)| words);
    let span = words
        .first()
        .filter(|first| first.kind != Kind::Sign)?
        .span
        .through(&words.last()?.span);
    if span.as_str().contains(['"', '{']) {
        return None;
    }
    // `Test the merge` may be a title, and `test sum = 88` a check.
    let is_plain = words
        .iter()
        .all(|word| word.kind != Kind::Sign || word.is(&[",", "-", "."]));
    let is_certain = start.words[0].span.as_str() == "test" && is_plain;
    let taken = start.with_word(
        start.next + rest.len(),
        string_literal(span.as_str()),
        &span,
    );
    Some(taken.changing(Habit::UnquotedName, &span, is_certain))
}

/// Square brackets, braces or several rows, at the next token or on the lines below.
fn grid(typed: &Typed, start: &Match) -> Option<Match> {
    let holds = if start.has("keypad") || start.has("layout") {
        Holds::Keys
    } else {
        Holds::Tiles
    };
    let offset = typed
        .tokens
        .get(start.next)
        .map_or(typed.span.range.end, |next| next.span.range.start);
    let grid = Grid::at(&typed.span.with_range(offset..offset), holds)?;
    let span = grid.span();
    let rows = match holds {
        Holds::Tiles => grid.board().map(|board| board.rows()),
        Holds::Keys => grid.layout().map(|layout| layout.rows().count()),
    };
    // `keypad [3]` is more likely a count.
    let is_bracketed = span.as_str().starts_with(['[', '{'])
        && span
            .as_str()
            .trim_matches(['[', ']'])
            .parse::<u64>()
            .is_err();
    let is_grid = is_bracketed
        || match rows {
            Ok(rows) => rows > 1 || span.range.start > typed.span.range.end,
            Err(error) => span.as_str().contains(['[', '{']) && error.certain_fix().is_some(),
        };
    let next = typed
        .tokens
        .partition_point(|token| token.span.range.start < span.range.end);
    is_grid.then(|| Match {
        grid: Some(span.clone()),
        ..start.with_word(next, GRID, &span)
    })
}
