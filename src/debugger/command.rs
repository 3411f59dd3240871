//! The commands, and how they are parsed.

mod table;

use std::path::PathBuf;

pub(super) use table::{BARE_COMMANDS, COMMANDS, CommandKind, CommandSpec, FILE, TOPIC};

use super::error::DebuggerError;
use super::timeline::Breakpoint;
use crate::language::diagnostic::wording::{closest, one_of};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::keywords::{self, is_among};
use crate::language::syntax::{Condition, Cursor, argument};

pub(super) enum Command {
    Move(Move),
    Load(PathBuf),
    Reload,
    Save { path: PathBuf, may_replace: bool },
    AddBreakpoint(Breakpoint),
    ListBreakpoints,
    DeleteBreakpoint(Option<usize>),
    List,
    Solve(Condition),
    Play,
    Help(Option<Span>),
    Quit,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    Step(usize),
    Back(usize),
    Continue,
    Reverse,
    Goto(usize),
    Reset,
}

/// The command that a line's first word starts, unless the line is meant as statements. Only a
/// condition moves the cursor, since its grid may go on over more lines.
pub(super) fn parse(
    first: &Span,
    cursor: &mut Cursor,
    before_read: &mut dyn FnMut(),
) -> Option<Result<Command, Diagnostic>> {
    let spec = match find(first)? {
        Ok(spec) => spec,
        Err(error) => return Some(Err(error.into())),
    };
    let usage = format!("write {}", one_of(spec.forms.iter().map(|form| spec.usage(form))));
    let condition = |after: &Span| {
        cursor.offset = after.range.end;
        argument::condition_at(cursor, &usage, before_read)
    };
    let command = parse_arguments(spec.kind, first, &usage, condition);
    Some(command.map_err(|error| error.with_default_help(usage)))
}

fn find(first: &Span) -> Option<Result<&'static CommandSpec, DebuggerError>> {
    let word = first.as_str();
    if word.starts_with(':') {
        return Some(CommandSpec::named(word).ok_or_else(|| unknown(first)));
    }
    // Without the colon, these two are swipes.
    let spec = CommandSpec::named(&format!(":{word}")).filter(|_| !is_among(word, &["l", "u"]))?;
    let is_allowed = is_among(word, BARE_COMMANDS);
    Some(is_allowed.then_some(spec).ok_or(DebuggerError::MissingColon(first.clone(), spec.name)))
}

fn unknown(name: &Span) -> DebuggerError {
    let bare = &name.as_str()[1..];
    if is_among(bare, &keywords::statements()) {
        return DebuggerError::StatementWithColon(name.clone());
    }
    let names = || COMMANDS.iter().flat_map(CommandSpec::names);
    let meant = if is_among(bare, &["next", "n"]) {
        Some("step")
    } else {
        closest(bare, names().map(|name| &name[1..]))
    };
    DebuggerError::UnknownCommand(name.clone(), names().find(|name| Some(&name[1..]) == meant))
}

fn parse_arguments(
    kind: CommandKind,
    name: &Span,
    usage: &str,
    condition: impl FnOnce(&Span) -> Result<Condition, Diagnostic>,
) -> Result<Command, Diagnostic> {
    let next = argument::word(name);
    let amount = |what| argument::amount(name, what, usage);
    let optional = |what| next.as_ref().map(|_| amount(what)).transpose();
    let steps = || optional("the number of steps").map(|count| count.unwrap_or(1));
    let alone = |command| argument::nothing(name).map(|()| command);
    Ok(match kind {
        CommandKind::Load => Command::Load(path(name, rest_of_line(name).trim())?),
        CommandKind::Reload => alone(Command::Reload)?,
        CommandKind::Step => Command::Move(Move::Step(steps()?)),
        CommandKind::Back => Command::Move(Move::Back(steps()?)),
        CommandKind::Continue => alone(Command::Move(Move::Continue))?,
        CommandKind::Reverse => alone(Command::Move(Move::Reverse))?,
        CommandKind::Goto => Command::Move(Move::Goto(amount("the line")?)),
        CommandKind::Break => match &next {
            None => Command::ListBreakpoints,
            Some(word) if is_among(word.as_str(), &["when"]) => {
                Command::AddBreakpoint(Breakpoint::When(condition(word)?))
            }
            Some(_) => Command::AddBreakpoint(Breakpoint::Line(amount("the line")?)),
        },
        CommandKind::Watch => Command::AddBreakpoint(Breakpoint::Watch(argument::query(name)?)),
        CommandKind::Delete => Command::DeleteBreakpoint(optional("the breakpoint's number")?),
        CommandKind::List => alone(Command::List)?,
        CommandKind::Solve => Command::Solve(condition(name)?),
        CommandKind::Play => alone(Command::Play)?,
        CommandKind::Save => save(name)?,
        CommandKind::Reset => alone(Command::Move(Move::Reset))?,
        // The first word is enough: `:help keypad rule` finds all of `keypad`.
        CommandKind::Help => Command::Help(next.clone()),
        CommandKind::Quit => alone(Command::Quit)?,
    })
}

fn save(name: &Span) -> Result<Command, DebuggerError> {
    const FORCE: &str = "--force";
    let rest = rest_of_line(name).trim();
    let before = rest.strip_prefix(FORCE).filter(|file| file.is_empty() || file.starts_with(' '));
    let after = rest.strip_suffix(FORCE).filter(|file| file.ends_with(' '));
    let forced = before.or(after);
    let path = path(name, forced.unwrap_or(rest).trim())?;
    Ok(Command::Save { path, may_replace: forced.is_some() })
}

fn rest_of_line(name: &Span) -> &str {
    name.after().lines().next().unwrap_or_default()
}

/// A file name: bare, in quotes, or with the backslashes that completion writes.
fn path(name: &Span, written: &str) -> Result<PathBuf, DebuggerError> {
    let inside = |quote| written.strip_prefix(quote)?.strip_suffix(quote);
    let quoted = inside('"').or_else(|| inside('\''));
    let file = quoted.map_or_else(|| unescape(written), str::to_owned);
    if file.is_empty() {
        return Err(DebuggerError::MissingFile(name.part(name.range.len(), 0)));
    }
    let is_option = |word: &&str| quoted.is_none() && word.starts_with('-') && *word != "-";
    if let Some(option) = written.split(' ').find(is_option) {
        let start = name.range.len() + rest_of_line(name).rfind(option).unwrap_or(0);
        return Err(DebuggerError::UnknownOption(name.part(start, option.len())));
    }
    Ok(file.into())
}

/// On Windows a backslash separates folders, and escapes nothing.
fn unescape(written: &str) -> String {
    let mut characters = written.chars();
    let next = || match characters.next()? {
        '\\' if cfg!(unix) => characters.next(),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}
