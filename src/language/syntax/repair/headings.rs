//! Lines that come with a puzzle's input or with a pasted document: rows, counts and titles.

use std::sync::Arc;

use super::draft::{Draft, Kind, Token, whole_line};
use super::verify::settled;
use super::words::{self, HEADINGS};
use super::{MAX_LINES, Proposal, blocks};
use crate::board::Board;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::grid::{self, Skipped};
use crate::language::syntax::parser::Part;
use crate::language::syntax::{Cursor, count_line, keywords};

/// Whether a line has no word in it, and so may be a row or a border of a grid.
pub(super) fn is_row(line: &Draft) -> bool {
    let is_word = |token: &Token| match token.kind {
        Kind::Name => !token.is("null none nil"),
        Kind::Quoted => token.text.contains(char::is_alphabetic),
        Kind::Size => true,
        Kind::Sign => token.is("@"),
        Kind::Number => false,
    };
    !line.tokens.is_empty()
        && !line.tokens.iter().any(is_word)
        && !blocks::is_fence(&line.line)
        && !line.starts_with("}")
}

/// Whether only titles stand between this line and the start of the script, or of its case.
fn is_at_start(draft: &Draft) -> bool {
    const MAX_TITLES: usize = 8;
    let mut above = draft.lines_above().map(|line| Draft::at(&line));
    for _ in 0..MAX_TITLES {
        match above.next() {
            // A piece of a long script has lines above it that are not at hand.
            None => return draft.span.with_range(0..0).line() == 1,
            Some(Some(line)) if line.starts_with("test") => {
                return line.through_semicolons().tokens.len() <= 3;
            }
            Some(Some(line)) if blocks::is_fence(&line.line) || is_clearly_title(&line, true) => {}
            _ => return false,
        }
    }
    false
}

/// The lines from this one on that may be a grid's, and those of them that hold a number.
pub(super) fn run_of_rows(draft: &Draft) -> (Span, Vec<Draft>) {
    let lines = std::iter::once(draft.span.clone()).chain(draft.lines_below().take(MAX_LINES));
    let rows: Vec<_> = lines.map_while(|line| Draft::at(&line).filter(is_row)).collect();
    let span =
        rows.last().map_or(draft.span.clone(), |last| draft.span.through(&last.rest_of_line()));
    (
        span,
        rows.into_iter()
            .filter(|row| row.span.as_str().contains(|sign: char| sign.is_ascii_digit()))
            .collect(),
    )
}

/// A grid with no statement before it. At the start it is the board; later it may be a result.
pub(super) fn rows(draft: &Draft) -> Option<Proposal> {
    let is_lone_number = matches!(&draft.tokens[..], [only] if only.count().is_some());
    if !draft.is_first() || !is_row(draft) || is_lone_number {
        return None;
    }
    let (span, mut rows) = run_of_rows(draft);
    // A count straight after the rows would be read as one of them.
    let count_fix =
        rows.last().and_then(count).and_then(|mut count| count.fixes.pop_if(|fix| fix.is_certain));
    let count_line = rows.pop_if(|_| count_fix.is_some());
    let grid = count_line
        .map_or(span.clone(), |count| span.with_range(span.range.start..count.line.range.start));
    let first = rows.first()?;
    let start = draft.span.part(0, 0);
    let is_one_line = span.range == draft.rest_of_line().range;
    let separator =
        if is_one_line || draft.span.as_str().starts_with("[[") || draft.span.as_str() == "[" {
            " "
        } else {
            "\n"
        };
    let mut proposal =
        Proposal { part: Some(Part::Board), ..Proposal::new(Habit::Rows, &first.span) }
            .covering(&span);
    // Three small numbers may be a `P` without its letter.
    let is_put = |row: &Draft| {
        let numbers: Vec<_> = row.tokens.iter().filter_map(Token::count).collect();
        matches!(numbers[..], [1..=4, 1..=4, value] if value.is_power_of_two())
    };
    if rows.iter().all(is_put) && rows.len() < 3 || rows.iter().all(is_put) && !is_at_start(draft) {
        let fix = Fix::possible("put `P` before it, to set a cell");
        proposal
            .fixes
            .push(rows.iter().fold(fix, |fix, row| fix.replace(&row.span.part(0, 0), "P ")));
    }
    let skipped =
        grid::skip(&mut Cursor::within(Arc::clone(&start.chunk), start.range.start), &mut || {});
    let board = skipped.and_then(|Skipped { span, board }| {
        proposal.covered.push(span);
        board
    });
    if let Some(fix) = board.as_ref().and_then(|board| repeated_size(draft, board)) {
        return Some(Proposal { fixes: vec![fix], ..proposal });
    }
    let is_first = is_at_start(draft);
    let is_certain = is_first
        && !rows.iter().all(is_put)
        && (rows.len() > 1 || board.is_some_and(|board| board.rows() > 1));
    for (lead, purpose) in
        [("init", "to start from this board"), ("expect board =", "to check the board")]
    {
        let text = format!("{lead}{separator}");
        if settled(&format!("{text}{}", grid.as_str()), &span).is_some() {
            let mut fix =
                Fix::possible(format!("put `{lead}` before it, {purpose}")).replace(&start, text);
            fix.edits.extend(count_fix.iter().flat_map(|count| count.edits.clone()));
            proposal.fixes.push(Fix { is_certain, ..fix });
        }
        if is_first {
            break;
        }
    }
    Some(proposal)
}

/// `init 2x2` above rows of that size, where it was meant to announce them.
fn repeated_size(rows: &Draft, board: &Board) -> Option<Fix> {
    let above = rows.above()?.through_semicolons();
    let [init, size] = &above.tokens[..] else { return None };
    let span = size.span.with_range(init.span.range.end..size.span.range.end);
    (init.is("init") && size.text == format!("{}x{}", board.rows(), board.columns()))
        .then(|| Fix::certain("remove the size, which the rows show").replace(&span, ""))
}

/// A line such as `Score: 0` that was pasted with a board, and parts `init` from its rows.
pub(super) fn caption(draft: &Draft) -> Option<Proposal> {
    let is_bare_init = |line: &Draft| matches!(&line.tokens[..], [only] if only.is("init"));
    let line = draft.is_first().then(|| draft.through_semicolons())?;
    let is_caption = line.has(":") && !is_row(&line);
    draft.above().filter(|above| is_caption && is_bare_init(&above.through_semicolons()))?;
    let (rows, _) = Some(run_of_rows(&draft.below()?)).filter(|(_, rows)| rows.len() > 1)?;
    let is_statement = |token: &Token| {
        words::is_swipes(token) || keywords::is_among(&token.text, &keywords::statements())
    };
    let line_span = draft.rest_of_line();
    let fix = Fix::possible("make it a comment").replace(&line_span.part(0, 0), "# ");
    let is_certain = !line.tokens.iter().any(is_statement) && !line.has("p [");
    let proposal =
        Proposal { part: Some(Part::Board), ..Proposal::new(Habit::Caption, &line_span) };
    Some(proposal.with_fix(Fix { is_certain, ..fix }).covering(&line_span.through(&rows)))
}

/// The size of the grid, or the number of operations, on a line of its own before them.
pub(super) fn count(draft: &Draft) -> Option<Proposal> {
    let numbers: Vec<_> = draft.tokens.iter().map(Token::count).collect::<Option<_>>()?;
    let below = draft
        .below()
        .filter(|_| draft.is_first() && draft.span.range == draft.rest_of_line().range)?;
    let (&rows, &columns) = (numbers.first()?, numbers.last()?);
    if is_row(&below) {
        let (span, grid) = run_of_rows(&below);
        let is_full = |row: &Draft| {
            row.tokens.iter().filter(|token| token.kind == Kind::Number).count() == columns
        };
        // A third row of two numbers is no size.
        let is_size = numbers.len() <= 2
            && numbers.len() != columns
            && grid.len() >= rows
            && grid[..rows].iter().all(is_full)
            && grid[rows..].iter().all(|count| count.tokens.len() == 1)
            && rows > 0;
        let fix = Fix {
            is_certain: is_at_start(draft),
            ..Fix::possible("write `init` in its place").replace(&draft.span, "init")
        };
        let proposal =
            Proposal { part: Some(Part::Board), ..Proposal::new(Habit::SizeLine, &draft.span) };
        return is_size.then(|| proposal.with_fix(fix).covering(&span));
    }
    let [count] = numbers[..] else { return None };
    let is_operation = |line: &Span| count_line::is_operation(line.as_str());
    // After operations, a number may be their expected result.
    let follows_operation = draft.lines_above().next().is_some_and(|line| is_operation(&line));
    let is_certain = count_line::matches(count, &draft.span) && !follows_operation;
    let fix = Fix {
        is_certain,
        ..Fix::possible("remove the count").replace(&whole_line(&draft.span), "")
    };
    (is_operation(&below.span) && (is_certain || count > 9))
        .then(|| Proposal::new(Habit::CountLine, &draft.span).with_fix(fix))
}

/// A title, a header row, a ruled line or a sentence.
pub(super) fn title(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let whole = draft.is_first().then(|| draft.through_semicolons())?;
    let is_end = matches!(&whole.tokens[..], [word] if word.is("end exit quit done stop eof"));
    let is_certain = if is_end {
        draft.below().is_none_or(|next| next.starts_with("test") && whole.starts_with("end"))
    } else {
        is_clearly_title(&whole, is_at_start(draft))
    };
    let names = whole.tokens.iter().filter(|token| token.kind == Kind::Name).count();
    let is_prose = error.is(Code::StrayLine) && names > 0
        || names > 3 && !words::is_keyword(&whole.tokens[0].text);
    if !(is_certain || is_prose || is_end) {
        return None;
    }
    let line = draft.rest_of_line();
    let habit = match () {
        () if is_end => Habit::End,
        () if is_header(&whole) => Habit::Header,
        () if is_certain => Habit::Title,
        () => Habit::Prose,
    };
    let fix =
        Fix { is_certain, ..Fix::possible("make it a comment").replace(&line.part(0, 0), "# ") };
    Some(Proposal::new(habit, &line).with_fix(fix).covering(&line))
}

/// The names of a spreadsheet's columns.
fn is_header(line: &Draft) -> bool {
    let is_column = |token: &Token| {
        token.is(HEADINGS)
            || token.is("move swipe step type dir row column col value tile x y r c v , ; |")
            || token.kind == Kind::Quoted && !words::may_act(std::slice::from_ref(token))
    };
    let names = || line.tokens.iter().filter(|token| token.kind != Kind::Sign);
    line.tokens.iter().all(is_column)
        && names().next().is_some_and(|first| first.text.len() > 1)
        && (names().count() > 2 || !line.has("r"))
}

fn is_clearly_title(line: &Draft, is_at_start: bool) -> bool {
    let text = line.rest_of_line();
    let text = text.as_str();
    let names = line.tokens.iter().filter(|token| token.kind == Kind::Name).count();
    let is_sentence =
        text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase) && names > 1;
    // It speaks of the code in the fence, whatever it says.
    let introduces_fence = is_sentence
        && names > 3
        && text.ends_with(':')
        && line.lines_below().next().is_some_and(|next| blocks::is_fence(&next));
    let is_ruled =
        ["==", "--", "**", "~~", "__", "|-", "| -", "|:"].iter().any(|rule| text.starts_with(rule));
    let is_title = is_ruled
        || names > 0 && text.ends_with(':')
        || line.has(HEADINGS) && (is_at_start || text.starts_with(char::is_uppercase))
        || is_sentence && (is_at_start || names > 3 && text.ends_with(['.', '!', '?']));
    let has_number = || text.contains(|sign: char| sign.is_ascii_digit());
    introduces_fence
        || is_at_start && is_header(line)
        || is_title
            && !words::may_act(&line.tokens)
            && !line.has("( [ {") | is_sentence
            && (names > 0 || !has_number())
}
