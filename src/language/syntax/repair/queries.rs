//! Lines that ask for a value in a way that no pattern has, such as `cout << score`. They are read
//! by the queries in them, and all else is left out, so no fix here is certain.

use super::cause::{Cause, commenting_out};
use super::matcher::{Convention, Matcher};
use super::partial_match::Match;
use super::pattern::{EXPECTED, Element};
use super::tokens::{LooseStatement, LooseToken, TokenKind, code_before, is_capitalised};
use super::trial;
use super::vocabulary::{self, PUNCTUATION};
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::command::Command;
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords;

/// Words for printing in other languages, beside those that are plain other names for `print`.
const OTHER_PRINTS: &[&str] = &["cout", "write", "writeln", "say", "tell", "what", "what's"];
const NEGATIONS: &[&str] = &["not", "no", "!", "!=", "false", "cannot", "can't", "isn't"];

/// Something that people ask about a game, and that the language answers by comparing a number.
struct GameState {
    words: &'static [&'static str],
    /// Words for its opposite.
    opposites: &'static [&'static str],
    query: &'static str,
    /// The comparison and the value with which it holds, and with which it does not.
    holds: &'static str,
    fails: &'static str,
    explanation: &'static str,
}

const GAME_STATES: &[GameState] = &[
    GameState {
        words: &[
            "over", "gameover", "lost", "lose", "locked", "stuck", "blocked", "dead", "finished",
            "ended", "terminal",
        ],
        opposites: &["movable", "playable", "canmove"],
        query: "moves",
        holds: "= 0",
        fails: "> 0",
        explanation: "the game is over when `moves = 0`, as no swipe then changes the board",
    },
    GameState {
        words: &["won", "win", "victory"],
        opposites: &[],
        query: "max",
        holds: ">= 2048",
        fails: "< 2048",
        explanation: "the game is won when `max >= 2048`",
    },
    GameState {
        words: &["empty"],
        opposites: &[],
        query: "tiles",
        holds: "= 0",
        fails: "> 0",
        explanation: "`tiles` counts the cells that are not empty",
    },
];

/// What a line sets out to do, by its words.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Print,
    Check,
    /// It starts as an `init`, a swipe or another statement that takes no query.
    Other,
    Unknown,
}

fn purpose(statement: &LooseStatement) -> Purpose {
    let Some(first) = statement.tokens.first() else {
        return Purpose::Other;
    };
    let keyword = match vocabulary::statement_meant(&first.text) {
        Some((keyword, _)) if !first.is("count") => keyword,
        _ => &first.text,
    };
    match keyword {
        "print" => Purpose::Print,
        "expect" => Purpose::Check,
        _ if keywords::starts_statement(keyword) => Purpose::Other,
        _ if statement.tokens.iter().any(|token| token.means("expect")) => Purpose::Check,
        _ if statement.tokens.iter().any(is_print) => Purpose::Print,
        _ => Purpose::Unknown,
    }
}

fn is_print(token: &LooseToken) -> bool {
    token.means("print") || token.is_any(OTHER_PRINTS)
}

/// `expect game over`, `assert not can_move()`, `print(won)`.
pub(super) fn state_of_game(statement: &LooseStatement) -> Option<Cause> {
    let purpose = purpose(statement);
    // With a number or a grid, the word is about something else: `expect max over 4`.
    let has_value = statement.tokens.iter().any(|token| {
        matches!(token.kind, TokenKind::Number | TokenKind::Size) || token.is_any(&["[", "{"])
    });
    if purpose == Purpose::Other || has_value {
        return None;
    }
    let mention = state_mentioned(statement)?;
    let state = mention.state;
    // Without a statement around it, `empty` is more likely a part of a title.
    if purpose == Purpose::Unknown && mention.span.as_str().eq_ignore_ascii_case("empty") {
        return None;
    }

    let negations = statement
        .tokens
        .iter()
        .filter(|token| token.is_any(NEGATIONS))
        .count();
    let is_negated = negations % 2 == 1;
    let meant = match purpose {
        Purpose::Print => format!("print {}", state.query),
        _ if is_negated == mention.is_opposite => format!("expect {} {}", state.query, state.holds),
        _ => format!("expect {} {}", state.query, state.fails),
    };
    let fix = Fix::rewrite(&statement.span, &meant);
    let error = Habit::NoSuchQuery(state.explanation).at(&mention.span);
    let error = if purpose == Purpose::Unknown && is_capitalised(statement.span.as_str()) {
        error.with_fixes([
            fix.assuming("it is a check"),
            commenting_out(&statement.span),
        ])
    } else {
        error.with_fix(fix)
    };
    Some(Cause::from(error).covering([statement.span.clone()]))
}

/// The words of a line that name a state of the game, or its opposite.
struct Mention {
    state: &'static GameState,
    span: Span,
    is_opposite: bool,
}

fn state_mentioned(statement: &LooseStatement) -> Option<Mention> {
    let names: Vec<&LooseToken> = statement
        .tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Name)
        .collect();
    for pair in names.windows(2) {
        let is_game_over = pair[0].is("game") && pair[1].is("over");
        let is_can_move = pair[0].is_any(&["can", "cannot", "can't", "has", "no"])
            && pair[1].is_any(&["move", "moves"]);
        if is_game_over || is_can_move {
            return Some(Mention {
                state: &GAME_STATES[0],
                span: pair[0].span.through(&pair[1].span),
                is_opposite: is_can_move,
            });
        }
    }
    for name in names {
        for state in GAME_STATES {
            if name.is_any(state.words) || name.is_any(state.opposites) {
                return Some(Mention {
                    state,
                    span: name.span.clone(),
                    is_opposite: name.is_any(state.opposites),
                });
            }
        }
    }
    None
}

/// `expect 138`, which is likely about what was printed just before.
pub(super) fn value_without_query(statement: &LooseStatement) -> Option<Diagnostic> {
    const HELP: &str =
        "say what to check, as in `expect sum = 88`, `expect max = 32` or `expect score = 0`";
    let (keyword, value) = match &statement.tokens[..] {
        [keyword, value] => (keyword, value),
        [keyword, sign, value] if sign.is_any(&["=", "==", ":"]) => (keyword, value),
        _ => return None,
    };
    if !keyword.means("expect") || value.kind != TokenKind::Number {
        return None;
    }
    let error = Habit::LeftOut("the query").at(&value.span);
    let previous = code_before(&statement.span)
        .next()
        .and_then(trial::last_statement);
    if let Some(Command::Print(query)) = previous.as_ref().and_then(|previous| previous.command())
        && let check = format!("expect {query} = {}", value.text)
        && trial::parses(&check)
    {
        return Some(error.with_fix(Fix::rewrite(&statement.span, &check)));
    }
    Some(error.with_help(HELP))
}

/// Puts the `print` or the `expect` of a line's query before the other fixes of its error. The
/// parser stopped at `stop`.
pub(super) fn with_query_offered(
    statement: &LooseStatement,
    stop: &Span,
    error: Diagnostic,
) -> Diagnostic {
    let purpose = purpose(statement);
    let Some(offer) = offer(statement, purpose) else {
        return printed_text(statement, purpose).unwrap_or(error);
    };
    if purpose == Purpose::Unknown && is_title(statement) {
        return error.with_fix(offer.fix);
    }
    let others = error.fixes().to_vec();
    // If the parser got past the query, then its own error says more.
    let error = if stop.range.start <= offer.start {
        offer.habit.at(&statement.span)
    } else {
        error.without_fixes()
    };
    error.with_fix(offer.fix).with_fixes(others)
}

/// The fix for a line with one query in it, such as `if max > 4`.
pub(super) fn query_fix(statement: &LooseStatement) -> Option<Fix> {
    Some(offer(statement, purpose(statement))?.fix)
}

/// Whether a line is plain words that start with a capital, as `Moves of my game` is.
fn is_title(statement: &LooseStatement) -> bool {
    let is_plain = statement
        .tokens
        .iter()
        .all(|token| token.kind != TokenKind::Sign || token.is_any(&[",", ".", ":", "-", "!"]));
    is_plain && is_capitalised(statement.span.as_str())
}

/// `print "hello"`.
fn printed_text(statement: &LooseStatement, purpose: Purpose) -> Option<Diagnostic> {
    let mut rest = statement
        .tokens
        .iter()
        .rev()
        .skip_while(|token| token.is_any(PUNCTUATION));
    let text = rest.next()?;
    if purpose != Purpose::Print || text.kind != TokenKind::Quoted {
        return None;
    }
    Some(
        Habit::PrintedText
            .at(&text.span)
            .with_fix(commenting_out(&statement.span)),
    )
}

/// A statement that is offered in place of a whole line.
struct Offer {
    fix: Fix,
    habit: Habit,
    /// The offset of the query in the line.
    start: usize,
}

fn offer(statement: &LooseStatement, purpose: Purpose) -> Option<Offer> {
    if purpose == Purpose::Other {
        return None;
    }
    let matcher = Matcher {
        statement,
        convention: Convention::Usual,
    };
    let queries = queries_in(statement);
    if let [only] = &queries[..]
        && let Some(check) = check_of(&matcher, only, purpose)
    {
        return Some(Offer {
            fix: Fix::rewrite(&statement.span, &check).assuming("it checks that value"),
            habit: Habit::OtherCheck,
            start: only.words[0].span.range.start,
        });
    }
    if purpose == Purpose::Check {
        return None;
    }

    let start = queries.first().map_or(statement.span.range.end, |first| {
        first.words[0].span.range.start
    });
    let mut texts: Vec<String> = queries.iter().map(Match::text).collect();
    if texts.is_empty() && purpose == Purpose::Print {
        texts = queries_in_strings(statement);
    }
    let assumption = match &texts[..] {
        [only] => format!("you want {}", keywords::query_help(only)?),
        [_, _, ..] if purpose == Purpose::Print => "you want each of these values".to_owned(),
        _ => return None,
    };
    let prints = format!("print {}", texts.join("; print "));
    Some(Offer {
        fix: Fix::rewrite(&statement.span, &prints).assuming(&assumption),
        habit: Habit::OtherPrint,
        start,
    })
}

/// The distinct queries among the tokens, each as a match of one word.
fn queries_in(statement: &LooseStatement) -> Vec<Match> {
    let matcher = Matcher {
        statement,
        convention: Convention::Usual,
    };
    let mut queries: Vec<Match> = Vec::new();
    let mut index = 0;
    while index < statement.tokens.len() {
        let longest = matcher
            .fit(Element::Query, &Match::at(index))
            .into_iter()
            .filter(|query| !query.has_misspelling() && !query.has_change(Habit::Quoted))
            .max_by_key(|query| query.next);
        let Some(query) = longest else {
            index += 1;
            continue;
        };
        index = query.next;
        queries.retain(|earlier| earlier.text() != query.text());
        queries.push(query);
    }
    // In `max(board)` and `board.score`, the board is only what the query is about.
    if queries.len() > 1 {
        queries.retain(|query| !query.has_keyword("board"));
    }
    queries
}

/// The queries in a string such as `f"sum: {sum}"`.
fn queries_in_strings(statement: &LooseStatement) -> Vec<String> {
    let mut texts = Vec::new();
    for string in statement
        .tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Quoted)
    {
        if let Some(inside) = LooseStatement::of_text(&string.text) {
            texts.extend(queries_in(&inside).iter().map(Match::text));
        }
    }
    texts
}

/// The `expect` of a query, if a value follows it or the line is plainly a check.
fn check_of(matcher: &Matcher, query: &Match, purpose: Purpose) -> Option<String> {
    let compared = matcher.pattern(&[Element::Comparison, EXPECTED], query);
    let followed = matcher.pattern(&[EXPECTED], query);
    let rest = &matcher.statement.tokens[query.next..];
    let check = if let Some(found) = compared.last() {
        match found.grid {
            Some(_) => return None,
            None => format!("expect {}", found.text()),
        }
    } else if let Some(found) = followed.last()
        && found.grid.is_none()
        && purpose != Purpose::Print
    {
        format!("expect {} = {}", query.text(), found.words[1].text)
    } else if purpose == Purpose::Check && rest.iter().all(|token| token.is_any(PUNCTUATION)) {
        // In `assertEqual(88, sum)`, the value comes first.
        let before = &matcher.statement.tokens
            [..matcher.statement.index_at(query.words[0].span.range.start)];
        match before {
            [.., value, comma] if value.kind == TokenKind::Number && comma.is(",") => {
                format!("expect {} = {}", query.text(), value.text)
            }
            _ => format!("expect {} = ?", query.text()),
        }
    } else {
        return None;
    };
    if trial::parses(&check) {
        Some(check)
    } else {
        None
    }
}
