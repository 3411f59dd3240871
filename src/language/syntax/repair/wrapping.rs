//! What is put around a statement on its line: list markers, quotes, cell separators and comments.

use super::draft::{Draft, Kind, Token, span_of};
use super::verify::{settled, verified};
use super::{MAX_LINES, Proposal, reader, words};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::error::{Habit, rewrite};

/// A marker or quotes on this line and on those that follow. They are one mistake.
pub(super) fn lines(draft: &Draft) -> Option<Proposal> {
    [marker, quotes].into_iter().find_map(|rule| {
        let title = rule(draft)?.fixes.pop()?.title;
        let mut proposal = unwrapped(draft, rule)?;
        let others = draft
            .lines_below()
            .take(MAX_LINES)
            .map_while(|line| unwrapped(&Draft::at(&line)?, rule));
        let mut is_only_wrapping = proposal.fixes[0].title == title;
        for mut other in others {
            is_only_wrapping &= other.fixes[0].title == title;
            proposal.fixes[0].title = if is_only_wrapping {
                title.clone()
            } else {
                format!("{title}, and correct the statements")
            };
            proposal.fixes[0].edits.append(&mut other.fixes[0].edits);
            proposal.covered.append(&mut other.covered);
            proposal.part = proposal.part.or(other.part);
        }
        Some(proposal)
    })
}

/// The rule's fix, which may leave a second mistake if there is clearly a statement under it.
fn unwrapped(draft: &Draft, rule: fn(&Draft) -> Option<Proposal>) -> Option<Proposal> {
    verified(draft, rule(draft)?).or_else(|| {
        let first = draft
            .tokens
            .iter()
            .find(|token| matches!(token.kind, Kind::Name | Kind::Quoted) && !token.is("step"))?;
        let word = first.text.split(' ').next()?;
        let is_statement = words::is_keyword(word) || words::is_swipes(first);
        Some(rule(draft).filter(|_| is_statement)?.covering(&draft.span))
    })
}

/// `1.`, `2)`, `Step 3:`, a bullet, or a prompt or a timestamp that was copied along.
pub(super) fn marker(draft: &Draft) -> Option<Proposal> {
    let tokens = draft.tokens.as_slice();
    let is_spaced = |token: &Token| token.span.after().starts_with(char::is_whitespace);
    let prompt = tokens
        .iter()
        .skip(usize::from(draft.starts_with("ops")))
        .take_while(|token| token.is(">"))
        .count();
    let (habit, length) = match tokens {
        _ if let Some(length) = timestamp_length(tokens) => (Habit::Timestamp, length),
        [word, number, end, ..]
            if word.is("step move turn") && number.count().is_some() && end.is(". ) : -") =>
        {
            (Habit::Numbering, 3)
        }
        [open, number, close, ..]
            if open.is("( [") && number.count().is_some() && close.is(") ]") =>
        {
            (Habit::Numbering, 3)
        }
        [number, end, ..] if number.count().is_some() && end.is(". ) : - |") => {
            (Habit::Numbering, 2)
        }
        [number, next, ..] if is_numbered_in_sequence(draft, number) => {
            (Habit::Numbering, 1 + usize::from(next.is(",")))
        }
        [bullet, ..] if bullet.is("- * + • ◦ ▪ · – —") && is_spaced(bullet) => {
            (Habit::Bullet, 1)
        }
        _ if prompt > 0 => (Habit::Prompt, prompt + usize::from(draft.starts_with("ops"))),
        _ => return None,
    };
    let (marker, rest) = tokens.split_at(length);
    let first = rest.first().filter(|first| draft.is_first() && first.kind != Kind::Number)?;
    let marker = span_of(marker)?;
    let fix = Fix::certain(habit.removal())
        .replace(&marker.with_range(marker.range.start..first.span.range.start), "");
    Some(Proposal::new(habit, &marker).with_fix(fix))
}

/// The number of tokens in `[10:42] maya:` or `[INFO]`.
fn timestamp_length(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|first| first.is("["))?;
    let (stamp, rest) = tokens.split_at(tokens.iter().position(|token| token.is("]"))? + 1);
    let is_time = |[hour, colon, minute]: &[Token; 3]| {
        hour.kind == Kind::Number && hour.touches(colon) && colon.is(":") && minute.text.len() >= 2
    };
    let is_level = stamp.len() == 3 && stamp[1].is("info debug trace warn log");
    let is_name =
        |token: &&Token| token.kind == Kind::Name && !words::may_act(std::slice::from_ref(token));
    let names = rest.iter().take_while(is_name).count();
    let sender = if rest.get(names).is_some_and(|end| end.is(":")) { names + 1 } else { 0 };
    (is_level || stamp.array_windows().any(is_time)).then_some(stamp.len() + sender)
}

/// A bare number may be a repeat count, unless three lines in a row count up.
fn is_numbered_in_sequence(draft: &Draft, number: &Token) -> bool {
    let Some(number) = number.count() else { return false };
    let run = |lines: &mut dyn Iterator<Item = Span>, step: isize| {
        let is_due = |(line, distance): &(Span, isize)| {
            let found = Draft::at(line)
                .and_then(|line| line.tokens.iter().find(|token| !token.is("|"))?.count());
            found.is_some() && found == number.checked_add_signed(step * distance)
        };
        lines.zip(1..=2).take_while(is_due).count()
    };
    run(&mut draft.lines_above(), -1) + run(&mut draft.lines_below(), 1) >= 2
}

/// `"P","1","1","2"`, `` `L` ``, `**L**`, or the row of a table.
pub(super) fn quotes(draft: &Draft) -> Option<Proposal> {
    let text = draft.span.as_str();
    let is_cell =
        |token: &Token| token.kind == Kind::Quoted || token.kind == Kind::Number || token.is(", ;");
    let whole = (draft.tokens.first()?.kind == Kind::Quoted).then(|| draft.through_semicolons());
    let (span, plain) = if let Some(whole) = &whole
        && whole.tokens.iter().all(is_cell)
    {
        let cells =
            whole.tokens.iter().filter(|token| token.kind != Kind::Sign && !token.text.is_empty());
        (&whole.span, cells.map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" "))
    } else {
        let inner = ["**", "*", "_", "|"]
            .iter()
            .find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark))?;
        let is_numbered = draft.starts_with("|")
            && draft.tokens.get(1).is_some_and(|first| is_numbered_in_sequence(draft, first));
        let cells =
            inner.split(['|', ' ']).filter(|cell| !cell.is_empty()).skip(is_numbered.into());
        (&draft.span, cells.collect::<Vec<_>>().join(" "))
    };
    let fix = Fix::certain(Habit::Wrapped.removal()).replace(span, &plain);
    let is_statement = plain.starts_with(char::is_alphabetic) && !plain.contains('#');
    is_statement.then(|| Proposal::new(Habit::Wrapped, span).with_fix(fix))
}

/// `P;1;1;2`, from a spreadsheet that separates its cells with `;`.
pub(super) fn semicolons(draft: &Draft) -> Option<Proposal> {
    let whole =
        draft.tokens.first().filter(|first| first.is("p")).map(|_| draft.through_semicolons())?;
    let cells = whole.tokens[1..].iter().filter(|token| !token.is(";"));
    let numbers: Vec<_> = cells.take(3).take_while(|token| token.kind == Kind::Number).collect();
    let [row, column, value] = numbers[..] else { return None };
    let span = draft.span.through(&value.span);
    let semicolon = span.part(span.as_str().find(';')?, 1);
    let text = format!("P {} {} {}", row.text, column.text, value.text);
    Some(Proposal::new(Habit::Semicolons, &semicolon).with_fix(rewrite(&span, &text, true)))
}

/// A comment of another language that runs to the end of the line.
pub(super) fn line_comment(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let is_reached = |comment: &&Span| {
        draft.tokens.is_empty() || error.span().is_some_and(|at| at.range.end > comment.range.start)
    };
    let opening = match (draft.comment.as_ref().filter(is_reached), draft.tokens.first()) {
        (Some(comment), _) => comment,
        (None, Some(first)) if first.is("% rem") && draft.is_first() => &first.span,
        _ => return None,
    };
    let rest = opening.with_range(opening.range.end..draft.rest_of_line().range.end);
    let closing = match opening.as_str() {
        "/*" => "*/",
        "<!--" => "-->",
        _ => "",
    };
    let fix = Fix::certain("start the comment with `#`");
    let fix = if closing.is_empty() {
        // `L // U` may be two swipes, and `88 // 2` a division.
        let is_code = |token: &Token| {
            token.kind == Kind::Number
                || words::is_swipes(token) && token.span.as_str() != token.text
        };
        let first_words = Draft::at(&rest)?.tokens;
        let is_doubtful =
            !draft.tokens.is_empty() && !first_words.is_empty() && first_words.iter().all(is_code);
        let slashes = rest.as_str().bytes().take_while(|&sign| sign == b'/').count();
        let opening = opening.with_range(opening.range.start..opening.range.end + slashes);
        Fix { is_certain: !is_doubtful, ..fix }.replace(&opening, "#")
    } else {
        let (comment, code) = rest.as_str().split_once(closing)?;
        let text = format!("{} # {}", code.trim(), comment.trim_matches(['*', ' ']));
        fix.replace(&opening.through(&rest), text.trim_start())
    };
    Some(Proposal::new(Habit::Comment, opening).with_fix(fix))
}

/// Words after a complete statement, as in `L (merges the twos)` or `L - merges the twos`.
pub(super) fn remark(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let start = error.span()?.range.start;
    let (code, remark) =
        draft.tokens.split_at(draft.tokens.iter().position(|token| token.span.range.end > start)?);
    let (code, span) = (span_of(code)?, span_of(remark)?);
    let names = remark.iter().filter(|token| token.kind == Kind::Name).count();
    let is_set_off = remark[0].is("( - – — : % [");
    if names < if is_set_off { 1 } else { 2 } || error.is(Code::OddCharacter) && !is_set_off {
        return None;
    }
    settled(code.as_str(), &draft.span).filter(|settled| settled.text == code.as_str())?;
    let is_last = !draft.span.after().trim_start_matches(' ').starts_with(';');
    // `L (swipe left)` says the same thing twice.
    let is_said = |token: &&Token| reader::explains(&token.text, code.as_str());
    let other_words =
        remark.iter().filter(|token| !is_said(token) && !token.is(words::SWIPE_VERBS));
    let is_harmless = if remark.iter().any(|token| is_said(&token)) {
        !words::may_act(&other_words.cloned().collect::<Vec<_>>())
    } else {
        names > 1 && !words::may_act(remark)
    };
    let has_number = remark.iter().any(|token| token.kind == Kind::Number);
    let is_certain = is_set_off && is_last && is_harmless && !has_number;
    let gap = span.with_range(code.range.end..span.range.start);
    let fix = Fix { is_certain, ..Fix::possible("make it a comment").replace(&gap, " # ") };
    Some(Proposal::new(Habit::Remark, &span).with_fix(fix))
}
