//! Lines that ask for a value in a way that no pattern has, such as `cout << score`. They are read
//! by the queries in them, and all else is left out, so no fix here is certain.

use super::cause::{Cause, commenting_out};
use super::matcher::{Convention, Matcher};
use super::operands::GRID_STAND_IN;
use super::partial_match::Match;
use super::pattern::{EXPECTED, Element};
use super::tokens::{LooseStatement, LooseToken, TokenKind, code_before, is_capitalised};
use super::trial;
use super::vocabulary::{self, NEGATIONS, PUNCTUATION};
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::command::{Command, Comparison};
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords;

/// Words for printing in other languages, beside those that are plain other names for `print`.
const OTHER_PRINTS: &[&str] = &["cout", "write", "writeln", "say", "tell", "what", "what's"];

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
    /// Whether its words are common in titles, and so count only after a `print` or an `expect`.
    is_common_in_titles: bool,
}

const GAME_OVER: GameState = GameState {
    words: &[
        "over", "gameover", "lost", "lose", "locked", "stuck", "blocked", "dead", "finished",
        "ended", "terminal",
    ],
    opposites: &["movable", "playable", "canmove"],
    query: "moves",
    holds: "= 0",
    fails: "> 0",
    explanation: "the game is over when `moves = 0`, as no swipe then changes the board",
    is_common_in_titles: false,
};

const GAME_STATES: &[GameState] = &[
    GAME_OVER,
    GameState {
        words: &["won", "win", "victory"],
        opposites: &[],
        query: "max",
        holds: ">= 2048",
        fails: "< 2048",
        explanation: "the game is won when `max >= 2048`",
        is_common_in_titles: false,
    },
    GameState {
        words: &["full"],
        opposites: &[],
        query: "tiles",
        holds: "= 16",
        fails: "< 16",
        explanation: "a 4x4 board is full when `tiles = 16`",
        is_common_in_titles: true,
    },
    GameState {
        words: &["empty"],
        opposites: &[],
        query: "tiles",
        holds: "= 0",
        fails: "> 0",
        explanation: "`tiles` counts the cells that are not empty, so subtract it from the number of cells",
        is_common_in_titles: true,
    },
];

/// What a line sets out to do, by its words.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Print,
    Check,
    /// It starts as an `init`, a swipe or another statement that takes no query.
    Other,
    Unknown,
}

fn intent(statement: &LooseStatement) -> Intent {
    let Some(first) = statement.tokens.first() else {
        return Intent::Other;
    };
    // `count` is another name for `keypad`, but `count tiles` asks for a value.
    let keyword = match vocabulary::statement_meant(&first.text) {
        Some((keyword, _)) if !first.is("count") => keyword,
        _ => &first.text,
    };
    match keyword {
        "print" => Intent::Print,
        "expect" => Intent::Check,
        _ if keywords::starts_statement(keyword) => Intent::Other,
        _ if statement.tokens.iter().any(|token| token.means("expect")) => Intent::Check,
        _ if statement.tokens.iter().any(is_print) => Intent::Print,
        _ => Intent::Unknown,
    }
}

fn is_print(token: &LooseToken) -> bool {
    token.means("print") || token.is_any(OTHER_PRINTS)
}

/// `expect game over`, `assert not can_move()`, `print(won)`.
pub(super) fn state_of_game(statement: &LooseStatement) -> Option<Cause> {
    let intent = intent(statement);
    // With a number or a grid, the word is about something else: `expect max over 4`.
    let has_value = statement.tokens.iter().any(|token| {
        matches!(token.kind, TokenKind::Number | TokenKind::Size) || token.is_any(&["[", "{"])
    });
    if intent == Intent::Other || has_value {
        return None;
    }
    let mention = state_mentioned(statement)?;
    let state = mention.state;
    if intent == Intent::Unknown && state.is_common_in_titles {
        return None;
    }

    let negations = statement
        .tokens
        .iter()
        .filter(|token| token.is_any(NEGATIONS))
        .count();
    let is_negated = negations % 2 == 1;
    // `not movable` says the same as `over`.
    let is_asserted = is_negated == mention.is_opposite;
    let value = if is_asserted {
        state.holds
    } else {
        state.fails
    };
    let fix = if intent == Intent::Print {
        // The query is not what was asked for, so the fix says what it gives.
        Fix::rewrite(&statement.span, &format!("print {}", state.query))
            .assuming(&wish_for(state.query)?)
    } else {
        Fix::rewrite(&statement.span, &format!("expect {} {value}", state.query))
    };
    let error = Habit::NoSuchQuery(state.explanation).at(&mention.span);
    let error = if intent == Intent::Unknown && is_capitalised(statement.span.as_str()) {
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
                state: &GAME_OVER,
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

/// `expect 138`, or a bare `138`, which is likely about what was printed just before.
pub(super) fn value_without_query(statement: &LooseStatement) -> Option<Diagnostic> {
    const HELP: &str =
        "say what to check, as in `expect sum = 88`, `expect max = 32` or `expect score = 0`";
    let (value, head) = statement.tokens.split_last()?;
    if value.kind != TokenKind::Number {
        return None;
    }
    let is_check = match head {
        [] => false,
        [keyword] if keyword.means("expect") => true,
        [keyword, sign] if keyword.means("expect") && sign.is_any(&["=", "==", ":"]) => true,
        _ => return None,
    };
    let fix = check_of_last_print(&statement.span, &value.text);
    if !is_check {
        return Some(Habit::Output.at(&value.span).with_fix(fix?));
    }
    let error = Habit::LeftOut("the query").at(&value.span);
    match fix {
        Some(fix) => Some(error.with_fix(fix)),
        None => Some(error.with_help(HELP)),
    }
}

/// The fix that writes, in place of a statement, an `expect` of what the one before it prints.
fn check_of_last_print(statement: &Span, value: &str) -> Option<Fix> {
    let previous = trial::last_statement(code_before(statement).next()?)?;
    let Some(Command::Print(query)) = previous.command() else {
        return None;
    };
    let check = format!("expect {query} = {value}");
    if !trial::parses(&check) {
        return None;
    }
    Some(Fix::rewrite(statement, &check))
}

/// Puts the `print` or the `expect` of a line's query before the other fixes of its error. The
/// parser stopped at `stop`.
pub(super) fn with_query_offered(
    statement: &LooseStatement,
    stop: &Span,
    error: Diagnostic,
) -> Diagnostic {
    let intent = intent(statement);
    let Some(offer) = offer(statement, intent) else {
        return printed_text(statement, intent).unwrap_or(error);
    };
    if intent == Intent::Unknown && is_title(statement) {
        return error.with_fix(offer.fix);
    }
    // If the parser got past the query, then its own error says more.
    if stop.range.start > offer.query_start {
        let others = error.fixes().to_vec();
        return error.without_fixes().with_fix(offer.fix).with_fixes(others);
    }
    let replaced = offer.habit.at(&statement.span).with_fix(offer.fix);
    match intent {
        Intent::Unknown => replaced.with_fixes(error.fixes().to_vec()),
        _ => replaced,
    }
}

/// The fix for a line with one query in it, such as `if max > 4`.
pub(super) fn query_fix(statement: &LooseStatement) -> Option<Fix> {
    Some(offer(statement, intent(statement))?.fix)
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
fn printed_text(statement: &LooseStatement, intent: Intent) -> Option<Diagnostic> {
    let mut rest = statement
        .tokens
        .iter()
        .rev()
        .skip_while(|token| token.is_any(PUNCTUATION));
    let text = rest.next()?;
    if intent != Intent::Print || text.kind != TokenKind::Quoted {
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
    /// The offset of the first query, or of the line's end if the queries are in a string.
    query_start: usize,
}

/// The `expect` of a line's query if it has a value, and otherwise the `print`.
fn offer(statement: &LooseStatement, intent: Intent) -> Option<Offer> {
    if intent == Intent::Other {
        return None;
    }
    let queries = queries_in(statement);
    let query_start = match queries.first() {
        Some(first) => first.words[0].span.range.start,
        None => statement.span.range.end,
    };
    if let [only] = &queries[..]
        && let Some(check) = check_of(statement, only, intent)
    {
        return Some(Offer {
            fix: Fix::rewrite(&statement.span, &check).assuming("it checks that value"),
            habit: Habit::OtherCheck,
            query_start,
        });
    }
    if intent == Intent::Check {
        return None;
    }

    let mut texts: Vec<String> = queries.iter().map(Match::text).collect();
    if texts.is_empty() && intent == Intent::Print {
        texts = queries_in_strings(statement);
    }
    let assumption = match &texts[..] {
        [only] => wish_for(only)?,
        [_, _, ..] if intent == Intent::Print => "you want each of these values".to_owned(),
        _ => return None,
    };
    let prints = format!("print {}", texts.join("; print "));
    Some(Offer {
        fix: Fix::rewrite(&statement.span, &prints).assuming(&assumption),
        habit: Habit::OtherPrint,
        query_start,
    })
}

/// What the `print` of a query assumes, as in "you want the largest tile".
fn wish_for(query: &str) -> Option<String> {
    let keyword = query.split(' ').next()?;
    Some(format!("you want {}", keywords::query_form(keyword)?.help))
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
            .filter(is_plainly_a_query)
            .max_by_key(|query| query.next);
        let Some(query) = longest else {
            index += 1;
            continue;
        };
        index = query.next;
        queries.retain(|earlier| earlier.text() != query.text());
        queries.push(query);
        // In `the sum of all tiles`, what follows only describes the query.
        if statement
            .tokens
            .get(index)
            .is_some_and(|next| next.is("of"))
        {
            break;
        }
    }
    // In `max(board)` and `board.score`, the board is only what the query is about.
    if queries.len() > 1 {
        queries.retain(|query| !query.has_keyword("board"));
    }
    queries
}

/// Whether a match counts as a query. Among other words, a misspelt or quoted one does not. And
/// the 36 in `keypad = 36` is a value, not the number of keys.
fn is_plainly_a_query(found: &Match) -> bool {
    !found.has_misspelling()
        && !found.has_change(Habit::Quoted)
        && !found.words[0].span.as_str().contains('=')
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

/// The `expect` of a query, if a value goes with it or the line is plainly a check.
fn check_of(statement: &LooseStatement, query: &Match, intent: Intent) -> Option<String> {
    let matcher = Matcher {
        statement,
        convention: Convention::Usual,
    };
    let tokens = &statement.tokens;
    let before = &tokens[..statement.index_at(query.words[0].span.range.start)];
    let after = &tokens[query.next..];
    // `sum == 88`, and `sum, 88`.
    let with_comparison = matcher
        .pattern(&[Element::Comparison, EXPECTED], query)
        .pop();
    let with_value = matcher.pattern(&[EXPECTED], query).pop();

    let mut comparison = Comparison::Equal;
    let value = if let Some(found) = &with_comparison {
        comparison = Comparison::from_sign(&found.words[1].text)?;
        &found.words[2].text
    } else if let Some(found) = &with_value
        && intent != Intent::Print
        && !after.first().is_some_and(|next| next.is("?"))
    {
        &found.words[1].text
    } else if intent != Intent::Check || after.iter().any(|token| token.kind == TokenKind::Number) {
        return None;
    } else if let [.., value, comma] = before
        && value.kind == TokenKind::Number
        && comma.is(",")
    {
        // In `assertEqual(88, sum)`, the value comes first.
        &value.text
    } else {
        "?"
    };
    if before.iter().any(|token| token.is_any(NEGATIONS)) {
        comparison = comparison.negated();
    }
    let check = format!("expect {} {} {value}", query.text(), comparison.sign());
    // A grid is not copied into a new statement.
    if value == GRID_STAND_IN || !trial::parses(&check) {
        return None;
    }
    Some(check)
}
