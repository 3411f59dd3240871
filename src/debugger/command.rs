//! The commands, and the table that parsing, help, hints and completion all read.

use std::path::PathBuf;

use super::arguments::Arguments;
use super::timeline::Breakpoint;
use crate::language::diagnostic::wording::{closest, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::keywords::Slot::{Argument, Comparison, Keyword, Query};
use crate::language::syntax::keywords::{self, Form, form, is_among};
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

pub(super) struct CommandSpec {
    /// Its full name first.
    pub names: &'static [&'static str],
    /// The ways to write what follows the name.
    pub forms: &'static [Form],
    read: Read,
}

type Read = fn(Arguments) -> Result<Command, Diagnostic>;

/// The arguments that the REPL completes itself.
pub(super) const FILE: &str = "FILE";
pub(super) const TOPIC: &str = "[WORD]";

/// The commands that also work without their colon.
pub(super) const BARE_COMMANDS: &[&str] = &["help", "quit", "exit"];

const fn command(names: &'static [&str], forms: &'static [Form], read: Read) -> CommandSpec {
    CommandSpec { names, forms, read }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[CommandSpec] = &[
    command(&[":load"], &[form(&[Argument(FILE)], "start again with a script")],
        |it| it.path(it.text()).map(Command::Load)),
    command(&[":reload"], &[form(&[], "read the script again, and return to this line")],
        |it| it.none(Command::Reload)),
    command(&[":step", ":s"], &[form(&[Argument("[N]")], "go N steps forward; an empty line repeats it")],
        |it| it.steps().map(Move::Step).map(Command::Move)),
    command(&[":back", ":undo", ":u"], &[form(&[Argument("[N]")], "go N steps back; an empty line repeats it")],
        |it| it.steps().map(Move::Back).map(Command::Move)),
    command(&[":continue", ":c"], &[form(&[], "go forward to the next breakpoint, or to the end")],
        |it| it.none(Command::Move(Move::Continue))),
    command(&[":reverse", ":rc"], &[form(&[], "go back to the last breakpoint, or to the start")],
        |it| it.none(Command::Move(Move::Reverse))),
    command(&[":goto"], &[form(&[Argument("LINE")], "go to just before that line, ignoring breakpoints")],
        |it| it.amount("the line").map(Move::Goto).map(Command::Move)),
    command(&[":break", ":b"], &[
        form(&[Argument("LINE")], "stop before that line"),
        form(&[Keyword("when"), Query, Comparison, Argument("VALUE")], "stop when it becomes true; OP is = != < <= > >="),
        form(&[], "list the breakpoints"),
    ], read_break),
    command(&[":watch"], &[form(&[Query], "stop after a step that changes the value")],
        |it| argument::query(&it.name).map(Breakpoint::Watch).map(Command::AddBreakpoint)),
    command(&[":delete"], &[form(&[Argument("[N]")], "remove breakpoint N, or all of them")],
        |it| it.optional_amount("the breakpoint's number").map(Command::DeleteBreakpoint)),
    command(&[":list", ":l"], &[form(&[], "show the lines around the position")],
        |it| it.none(Command::List)),
    command(&[":solve"], &[form(&[Query, Comparison, Argument("VALUE")], "find the fewest swipes that make it true")],
        |it| it.condition().map(Command::Solve)),
    command(&[":play"], &[form(&[], "play with the arrow keys; u undoes, Esc returns")],
        |it| it.none(Command::Play)),
    command(&[":save"], &[form(&[Argument(FILE), Argument("[--force]")], "write the steps that led here as a script")],
        |it| it.destination().map(|(path, may_replace)| Command::Save { path, may_replace })),
    command(&[":reset"], &[form(&[], "go back to before the first step")],
        |it| it.none(Command::Move(Move::Reset))),
    command(&[":help", ":h"], &[form(&[Argument(TOPIC)], "show help on a command or a statement")],
        |it| Ok(Command::Help(argument::word(&it.name)))),
    command(&[":quit", ":exit", ":q"], &[form(&[], "leave, as Ctrl-D does")],
        |it| it.none(Command::Quit)),
];

impl CommandSpec {
    /// The command that has this name, colon included.
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|spec| is_among(name, spec.names))
    }

    /// One of its forms, with the name before it.
    pub fn usage(&self, form: &Form) -> String {
        format!("{} {form}", self.names[0]).trim_end().to_owned()
    }
}

/// The command that a line's first word starts, unless the line is meant as statements.
pub(super) fn parse(
    name: Span,
    cursor: &mut Cursor,
    before_read: &mut dyn FnMut(),
) -> Option<Result<Command, Diagnostic>> {
    let word = name.as_str();
    let spec = match (
        CommandSpec::named(word),
        CommandSpec::named(&format!(":{word}")),
    ) {
        (Some(spec), _) => spec,
        (_, Some(spec)) if is_among(word, BARE_COMMANDS) => spec,
        (_, Some(spec)) if !keywords::is_swipes(word) => {
            let error = Diagnostic::new(
                Code::UnknownWord,
                format!("{} is not a statement", name.quoted()),
            );
            let fix = Fix::rewrite(&name, spec.names[0]).certain_if(true);
            return Some(Err(error
                .at(&name, "a command starts with `:`")
                .with_fix(fix)));
        }
        _ => return word.starts_with(':').then(|| Err(unknown(&name))),
    };
    let usage = &format!(
        "write {}",
        one_of(spec.forms.iter().map(|form| spec.usage(form)))
    );
    let command = (spec.read)(Arguments {
        name,
        usage,
        cursor,
        before_read,
    });
    Some(command.map_err(|error| error.with_default_help(usage)))
}

fn unknown(name: &Span) -> Diagnostic {
    let error = Diagnostic::new(
        Code::UnknownWord,
        format!("unknown command {}", name.quoted()),
    );
    let bare = &name.as_str()[1..];
    if is_among(bare, &keywords::statements()) {
        return error
            .at(name, "a statement takes no colon")
            .with_fix(Fix::rewrite(name, bare).certain_if(true));
    }
    let names = COMMANDS
        .iter()
        .flat_map(|spec| spec.names)
        .map(|name| &name[1..]);
    let meant = if is_among(bare, &["next", "n"]) {
        Some("step")
    } else {
        closest(bare, names)
    };
    let fix = meant.map(|meant| Fix::rewrite(name, &format!(":{meant}")).certain_if(true));
    error
        .at(name, "not a command")
        .with_help("`:help` lists the commands")
        .with_fixes(fix)
}

fn read_break(arguments: Arguments) -> Result<Command, Diagnostic> {
    let Some(word) = argument::word(&arguments.name) else {
        return Ok(Command::ListBreakpoints);
    };
    Ok(Command::AddBreakpoint(
        if is_among(word.as_str(), &["when"]) {
            Breakpoint::When(
                Arguments {
                    name: word,
                    ..arguments
                }
                .condition()?,
            )
        } else {
            Breakpoint::Line(arguments.amount("the line")?)
        },
    ))
}
