//! The commands, and the table that parsing, help, hints and completion all read.

use std::path::PathBuf;

use super::arguments::ArgumentReader;
use super::breakpoints::Breakpoint;
use super::file_argument::{self, SaveTarget};
use super::place::NamedPlace;
use crate::language::diagnostic::wording::{closest, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::keywords::Slot::{Argument, Comparison, Keyword, Query};
use crate::language::syntax::keywords::{self, Form, form, is_among};
use crate::language::syntax::{Condition, Cursor, argument};

/// A command with its arguments.
pub(super) enum ReplCommand {
    Move(Movement),
    Load(PathBuf),
    Reload,
    Save(SaveTarget),
    AddBreakpoint(Breakpoint),
    ListBreakpoints,
    DeleteBreakpoint(usize),
    DeleteAllBreakpoints,
    List,
    Solve(Condition),
    Play,
    Help(Option<Span>),
    Quit,
}

#[derive(Clone)]
pub(super) enum Movement {
    Step(usize),
    Back(usize),
    Continue,
    Reverse,
    Goto(NamedPlace),
    Reset,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CommandKind {
    Load,
    Reload,
    Step,
    Back,
    Continue,
    Reverse,
    Goto,
    Break,
    Watch,
    Delete,
    List,
    Solve,
    Play,
    Save,
    Reset,
    Help,
    Quit,
}

/// A row of the table of commands.
pub(super) struct CommandSpec {
    pub kind: CommandKind,
    /// Its full name and then its aliases, each with its colon.
    pub names: &'static [&'static str],
    /// The ways to write what follows the name.
    pub forms: &'static [Form],
}

const fn spec(kind: CommandKind, names: &'static [&str], forms: &'static [Form]) -> CommandSpec {
    CommandSpec { kind, names, forms }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[CommandSpec] = &[
    spec(CommandKind::Load, &[":load"], &[
        form(&[Argument("FILE")], "start again with a script"),
    ]),
    spec(CommandKind::Reload, &[":reload"], &[
        form(&[], "read the script again, and return to this line"),
    ]),
    spec(CommandKind::Step, &[":step", ":s", ":next", ":n"], &[
        form(&[Argument("[N]")], "go N steps forward; an empty line repeats it"),
    ]),
    spec(CommandKind::Back, &[":back", ":undo", ":u"], &[
        form(&[Argument("[N]")], "go N steps back; an empty line repeats it"),
    ]),
    spec(CommandKind::Continue, &[":continue", ":c"], &[
        form(&[], "go forward to the next breakpoint, or to the end"),
    ]),
    spec(CommandKind::Reverse, &[":reverse", ":rc"], &[
        form(&[], "go back to the last breakpoint, or to the start"),
    ]),
    spec(CommandKind::Goto, &[":goto"], &[
        form(&[Argument("LINE")], "go to just before that line, ignoring breakpoints"),
        form(&[Argument("CASE")], "go to the start of the case with that name"),
    ]),
    spec(CommandKind::Break, &[":break", ":b"], &[
        form(&[Argument("LINE")], "stop before that line"),
        form(&[Argument("CASE")], "stop at the start of the case with that name"),
        form(&[Keyword("when"), Query, Comparison, Argument("VALUE")], "stop when it becomes true; OP is = != < <= > >="),
        form(&[], "list the breakpoints"),
    ]),
    spec(CommandKind::Watch, &[":watch"], &[
        form(&[Query], "stop after a step that changes the value"),
    ]),
    spec(CommandKind::Delete, &[":delete"], &[
        form(&[Argument("[N]")], "remove breakpoint N, or all of them"),
    ]),
    spec(CommandKind::List, &[":list", ":l"], &[
        form(&[], "show the script around the position, or else what was typed"),
    ]),
    spec(CommandKind::Solve, &[":solve"], &[
        form(&[Query, Comparison, Argument("VALUE")], "find the fewest swipes that make it true"),
    ]),
    spec(CommandKind::Play, &[":play"], &[
        form(&[], "play with the arrow keys; u undoes, Esc returns"),
    ]),
    spec(CommandKind::Save, &[":save"], &[
        form(&[Argument("FILE"), Argument("[--force]")], "write the steps that led here as a script"),
    ]),
    spec(CommandKind::Reset, &[":reset"], &[
        form(&[], "go back to before the first step"),
    ]),
    spec(CommandKind::Help, &[":help", ":h", ":?"], &[
        form(&[Argument("[WORD]")], "show help on a command or a statement"),
    ]),
    spec(CommandKind::Quit, &[":quit", ":exit", ":q"], &[
        form(&[], "leave, as Ctrl-D does"),
    ]),
];

impl CommandSpec {
    /// The command that has this name, with or without its colon.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = format!(":{}", without_colon(name));
        COMMANDS.iter().find(|spec| is_among(&name, spec.names))
    }

    /// The command that a line runs if it starts with this word. Without a colon, a word that is
    /// also a statement is that statement: `u` swipes up, and `:u` undoes.
    pub fn started_by(word: &str) -> Option<&'static Self> {
        let spec = Self::named(word)?;
        if keywords::starts_statement(word) {
            return None;
        }
        Some(spec)
    }

    /// One of its forms with the name before it, such as `:goto LINE`.
    pub fn usage(&self, form: &Form) -> String {
        format!("{} {form}", self.names[0]).trim_end().to_owned()
    }

    /// Reads the arguments that follow `name`. A grid among them may move the cursor.
    pub fn read(
        &self,
        name: Span,
        cursor: &mut Cursor,
        before_read: &mut dyn FnMut(),
    ) -> Result<ReplCommand, Diagnostic> {
        let usages = self.forms.iter().map(|form| self.usage(form));
        let usage = format!("write {}", one_of(usages));
        let mut arguments = ArgumentReader {
            name,
            usage: &usage,
            cursor,
            before_read,
        };
        self.read_arguments(&mut arguments)
            .map_err(|error| error.with_default_help(&usage))
    }

    fn read_arguments(&self, arguments: &mut ArgumentReader) -> Result<ReplCommand, Diagnostic> {
        let name = &arguments.name;
        if self.forms.iter().all(|form| form.slots.is_empty()) {
            argument::line_end(name)?;
        }
        Ok(match self.kind {
            CommandKind::Load => ReplCommand::Load(file_argument::path_after(name)?),
            CommandKind::Reload => ReplCommand::Reload,
            CommandKind::Step => ReplCommand::Move(Movement::Step(arguments.step_count()?)),
            CommandKind::Back => ReplCommand::Move(Movement::Back(arguments.step_count()?)),
            CommandKind::Continue => ReplCommand::Move(Movement::Continue),
            CommandKind::Reverse => ReplCommand::Move(Movement::Reverse),
            CommandKind::Goto => ReplCommand::Move(Movement::Goto(arguments.place()?)),
            CommandKind::Break => match arguments.breakpoint()? {
                Some(breakpoint) => ReplCommand::AddBreakpoint(breakpoint),
                None => ReplCommand::ListBreakpoints,
            },
            CommandKind::Watch => {
                ReplCommand::AddBreakpoint(Breakpoint::Watch(argument::query(name)?))
            }
            CommandKind::Delete => match arguments.optional_number("the breakpoint's number")? {
                Some(number) => ReplCommand::DeleteBreakpoint(number),
                None => ReplCommand::DeleteAllBreakpoints,
            },
            CommandKind::List => ReplCommand::List,
            CommandKind::Solve => ReplCommand::Solve(arguments.condition()?),
            CommandKind::Play => ReplCommand::Play,
            CommandKind::Save => ReplCommand::Save(file_argument::save_target_after(name)?),
            CommandKind::Reset => ReplCommand::Move(Movement::Reset),
            CommandKind::Help => ReplCommand::Help(argument::next_word(name)),
            CommandKind::Quit => ReplCommand::Quit,
        })
    }
}

pub(super) fn without_colon(name: &str) -> &str {
    name.strip_prefix(':').unwrap_or(name)
}

/// The command that a misspelt word most likely means: `step` for `stpe`, both without a colon.
pub(super) fn closest_name(word: &str) -> Option<&'static str> {
    let names = COMMANDS.iter().flat_map(|spec| spec.names);
    closest(word, names.map(|name| without_colon(name)))
}

/// The error for a word that was meant as a command, but is none.
pub(super) fn unknown(name: &Span) -> Diagnostic {
    let message = format!("unknown command {}", name.quoted());
    let error = Diagnostic::new(Code::UnknownWord, message);
    let word = without_colon(name.as_str());
    if is_among(word, &keywords::statements()) || is_among(word, &keywords::queries()) {
        return error
            .at(name, "a statement takes no colon")
            .with_fix(Fix::rewrite(name, word).certain_if(true));
    }
    let error = error
        .at(name, "not a command")
        .with_help("`:help` lists the commands");
    match closest_name(word) {
        Some(meant) => error.with_fix(Fix::rewrite(name, &format!(":{meant}")).certain_if(true)),
        None => error,
    }
}
