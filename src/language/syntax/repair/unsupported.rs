//! What other languages have and this one does not. No fix here is certain.

use super::Proposal;
use super::draft::{Draft, Kind, Token, span_of};
use super::verify::verified;
use super::words::{self, SWIPE_VERBS};
use crate::language::diagnostic::{Code, Diagnostic, Fix};
use crate::language::syntax::error::{Habit, rewrite};
use crate::language::syntax::keywords::{self, Slot};
use crate::language::syntax::lower;

/// Loops, variables and the like.
pub(super) fn feature(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    repeat(draft).or_else(|| control_flow(draft)).or_else(|| name_for_value(draft, error))
}

/// `L 3`, `3xL`, `left twice`, `repeat 3 { L U }`.
fn repeat(draft: &Draft) -> Option<Proposal> {
    const MAX_WRITTEN_OUT: usize = 32;
    const GROUPS: &str = "( ) [ ] { } repeat loop do";
    const WORDS: [&str; 4] = ["once", "twice", "thrice", "four"];
    let count_of = |token: &Token| {
        let word = WORDS
            .iter()
            .position(|&word| token.is(word))
            .or(["one", "two", "three"].iter().position(|&word| token.is(word)));
        token.count().or(word.map(|index| index + 1))
    };
    // `Lx3` splits after its `x`.
    let swipes_of = |token: &'_ Token| {
        let word = token.span.as_str().trim_end_matches(['x', 'X']);
        lower::is_swipes(word).then(|| word.to_owned())
    };
    let is_part = |token: &Token| {
        count_of(token).is_some()
            || swipes_of(token).is_some()
            || token.is("x * × ^ times , : ; .")
            || token.is(GROUPS)
            || token.is(SWIPE_VERBS)
    };
    let swipes: Vec<_> = draft.tokens.iter().filter_map(swipes_of).collect();
    let counts: Vec<_> = draft.tokens.iter().filter(|token| count_of(token).is_some()).collect();
    if !draft.tokens.iter().all(is_part) || counts.is_empty() || counts.len() > swipes.len() {
        return None;
    }
    let proposal = || {
        Proposal::new(
            if draft.has("repeat loop") { Habit::Loop } else { Habit::Repeat },
            &draft.span,
        )
    };
    let times = count_of(counts[0]).filter(|&times| (1..=MAX_WRITTEN_OUT).contains(&times));
    let is_one_group = counts.len() == 1 && (swipes.len() == 1 || draft.starts_with(GROUPS));
    let written_out = times.filter(|_| is_one_group).and_then(|times| {
        let gap = if swipes.len() == 1 && swipes[0].len() == 1 { "" } else { " " };
        let text = vec![swipes.join(" "); times].join(gap);
        verified(draft, proposal().with_fix(rewrite(&draft.span, &text, false)))
    });
    written_out.or_else(|| Some(proposal()))
}

fn control_flow(draft: &Draft) -> Option<Proposal> {
    let first = draft.tokens.first()?;
    let is_prose = first.span.as_str().starts_with(char::is_uppercase)
        && draft.span.as_str().ends_with(['.', '!']);
    let runs_ops = |[name, next]: &[Token; 2]| name.is("ops") && next.is("run test check -");
    let habit = match &draft.tokens[..] {
        _ if is_prose => return None,
        _ if first.is("repeat loop for foreach while until do") => Habit::Loop,
        _ if first.is("if else elif unless switch") => Habit::Branch,
        _ if first.is("def function fn func macro return import include") => Habit::Function,
        _ if first.is("undo redo back") => Habit::Undo,
        [_, command, ..]
            if first.is(":") && first.touches(command) && command.kind == Kind::Name =>
        {
            Habit::ReplCommand
        }
        [_, _, ..] if first.is("$") || draft.tokens.array_windows().any(runs_ops) => {
            Habit::ShellCommand
        }
        [_, _, ..] if first.is("let var const") => Habit::Variable,
        [_, sign, ..] | [_, _, sign, ..]
            if first.kind == Kind::Name && !words::is_keyword(&first.text) && sign.is("= :=") =>
        {
            Habit::Variable
        }
        [_, rest @ ..]
            if words::is_named(first, "print")
                && rest.iter().any(|token| token.kind == Kind::Quoted) =>
        {
            let fix = Fix::possible("make it a comment").replace(&draft.span.part(0, 0), "# ");
            return Some(Proposal::new(Habit::Text, &span_of(rest)?).with_fix(fix));
        }
        _ => return None,
    };
    Some(Proposal::new(habit, &draft.span))
}

/// A placeholder from the manual, or a variable, where a value is due.
fn name_for_value(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let start = error.span()?.range.start;
    let mut rest = draft.tokens.get(1..)?.iter().skip_while(|token| token.span.range.end <= start);
    let name = rest.find(|token| !token.is("< [ ( { $")).filter(|name| name.kind == Kind::Name)?;
    let is_name = |slot: &Slot| {
        slot.to_string()
            .split(|sign: char| !sign.is_ascii_uppercase())
            .any(|word| word.eq_ignore_ascii_case(&name.text))
    };
    let is_placeholder =
        keywords::forms_with(&draft.tokens[0].text).flat_map(|form| form.slots).any(is_name)
            && !name.is("p");
    let keyword = keywords::all()
        .into_iter()
        .find(|keyword| keyword.eq_ignore_ascii_case(&draft.tokens[0].text))?;
    if is_placeholder {
        return Some(Proposal::new(Habit::Placeholder(keyword), &name.span));
    }
    (name.text.len() == 1
        && name.span.as_str() == name.text
        && !error.is(Code::Unexpected)
        && !name.span.after().trim_start().starts_with('=')
        && !words::is_swipes(name)
        && !name.is("p"))
    .then(|| Proposal::new(Habit::Variable, &name.span))
}
