//! The commands, and how they are read.

use std::path::PathBuf;

use rustyline::completion::unescape;

use super::manual::{COMMANDS, Page, Verb};
use crate::debugger::timeline::Stop;
use crate::language::diagnostic::wording::{closest, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::argument;
use crate::language::syntax::keywords::{self, is_among};

pub(super) enum Command {
    Move(Move),
    Load(PathBuf),
    Reload,
    Save { path: PathBuf, may_replace: bool },
    AddStop(Stop),
    ListStops,
    Delete(Option<usize>),
    List,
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

/// The command that a line's first word starts, unless the line is meant as statements.
pub(super) fn parse(first: &Span) -> Option<Result<Command, Diagnostic>> {
    let word = first.as_str();
    if word.starts_with(':') {
        let page = Page::named(word).ok_or_else(|| unknown(first));
        return Some(page.and_then(|page| read(page, first)));
    }
    // Without the colon, these two are swipes.
    let page = Page::named(&format!(":{word}")).filter(|_| !is_among(word, &["l", "u"]))?;
    if is_among(word, &["help", "quit", "exit"]) {
        return Some(read(page, first));
    }
    let error =
        Diagnostic::new(Code::UnknownWord, format!("{} is not a statement", first.quoted()));
    let help = format!("did you mean `{}`?", page.name());
    Some(Err(error.at(first, "a command starts with `:`").with_help(help)))
}

fn unknown(name: &Span) -> Diagnostic {
    let bare = &name.as_str()[1..];
    let near = closest(bare, COMMANDS.iter().flat_map(|page| page.names).map(|name| &name[1..]));
    let help = match near {
        _ if is_among(bare, &keywords::statements()) => {
            format!("a statement takes no colon: `{bare}`")
        }
        _ if is_among(bare, &["next", "n"]) => "did you mean `:step`?".to_owned(),
        Some(near) => format!("did you mean `:{near}`?"),
        None => "`:help` lists the commands".to_owned(),
    };
    Diagnostic::new(Code::UnknownWord, format!("unknown command {}", name.quoted()))
        .at(name, "not a command")
        .with_help(help)
}

fn read(page: &Page, name: &Span) -> Result<Command, Diagnostic> {
    let usage = format!("write {}", one_of(page.usages().map(|(usage, _)| usage)));
    let next = argument::word(name);
    let amount = |what| argument::amount(name, what, &usage);
    let optional = |what| next.as_ref().map(|_| amount(what)).transpose();
    let steps = || optional("the number of steps").map(|count| count.unwrap_or(1));
    let alone = |command| argument::nothing(name).map(|()| command);
    let command = match page.verb {
        Verb::Load => path(name, rest_of_line(name)).map(Command::Load),
        Verb::Reload => alone(Command::Reload),
        Verb::Step => steps().map(Move::Step).map(Command::Move),
        Verb::Back => steps().map(Move::Back).map(Command::Move),
        Verb::Continue => alone(Command::Move(Move::Continue)),
        Verb::Reverse => alone(Command::Move(Move::Reverse)),
        Verb::Goto => amount("the line").map(Move::Goto).map(Command::Move),
        Verb::Break => match &next {
            None => Ok(Command::ListStops),
            Some(word) if is_among(word.as_str(), &["when"]) => {
                argument::condition(word, &usage).map(Stop::When).map(Command::AddStop)
            }
            Some(_) => amount("the line").map(Stop::Line).map(Command::AddStop),
        },
        Verb::Watch => argument::query(name).map(Stop::Watch).map(Command::AddStop),
        Verb::Delete => optional("the stop's number").map(Command::Delete),
        Verb::List => alone(Command::List),
        Verb::Play => alone(Command::Play),
        Verb::Save => save(name),
        Verb::Reset => alone(Command::Move(Move::Reset)),
        // The first word is enough: `:help keypad rule` finds all of `keypad`.
        Verb::Help => Ok(Command::Help(next.clone())),
        Verb::Quit => alone(Command::Quit),
    };
    command.map_err(|error| error.with_default_help(usage))
}

fn save(name: &Span) -> Result<Command, Diagnostic> {
    const FORCE: &str = "--force";
    let rest = rest_of_line(name);
    let before = rest.strip_prefix(FORCE).filter(|file| file.is_empty() || file.starts_with(' '));
    let after = rest.strip_suffix(FORCE).filter(|file| file.ends_with(' '));
    let forced = before.or(after);
    let path = path(name, forced.unwrap_or(rest).trim())?;
    Ok(Command::Save { path, may_replace: forced.is_some() })
}

fn rest_of_line(name: &Span) -> &str {
    name.after().trim()
}

/// A file name: bare, in quotes, or with the backslashes that completion writes.
fn path(name: &Span, written: &str) -> Result<PathBuf, Diagnostic> {
    let inside = |quote| written.strip_prefix(quote)?.strip_suffix(quote);
    let quoted = inside('"').or_else(|| inside('\''));
    let file = quoted.map_or_else(|| unescape(written, cfg!(unix).then_some('\\')), Into::into);
    if file.is_empty() {
        let end = name.part(name.range.len(), 0);
        return Err(Diagnostic::new(Code::Missing, "the file is missing").at(&end, "expected here"));
    }
    let is_option = |word: &&str| quoted.is_none() && word.starts_with('-') && *word != "-";
    if let Some(option) = written.split(' ').find(is_option) {
        let start = name.after().rfind(option).unwrap_or(0);
        let span = name.part(name.range.len() + start, option.len());
        let error = Diagnostic::new(Code::Unexpected, format!("unexpected {}", span.quoted()));
        return Err(error.at(&span, "not an option here; a file with this name needs quotes"));
    }
    Ok(match file.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((below, home)) => home.join(below),
        None => PathBuf::from(&*file),
    })
}
