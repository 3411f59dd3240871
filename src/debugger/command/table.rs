//! The table of commands. Parsing, help, hints and completion all read it.

use crate::language::syntax::keywords::Slot::{Argument, Comparison, Keyword, Query};
use crate::language::syntax::keywords::{Form, Slot, is_among};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CommandKind {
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

pub(crate) struct CommandSpec {
    pub kind: CommandKind,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The ways to write what follows the name.
    pub forms: &'static [Form],
}

/// The arguments that the REPL completes itself.
pub(crate) const FILE: &str = "FILE";
pub(crate) const TOPIC: &str = "[WORD]";

const fn command(
    kind: CommandKind,
    name: &'static str,
    aliases: &'static [&'static str],
    forms: &'static [Form],
) -> CommandSpec {
    CommandSpec { kind, name, aliases, forms }
}

const fn form(slots: &'static [Slot], help: &'static str) -> Form {
    Form { slots, help }
}

#[rustfmt::skip]
pub(crate) const COMMANDS: &[CommandSpec] = {
    use CommandKind as K;
    &[
        command(K::Load, ":load", &[], &[form(&[Argument(FILE)], "start again with a script")]),
        command(K::Reload, ":reload", &[], &[form(&[], "read the script again, and return to this line")]),
        command(K::Step, ":step", &[":s"], &[form(&[Argument("[N]")], "go N steps forward; an empty line repeats it")]),
        command(K::Back, ":back", &[":undo", ":u"], &[form(&[Argument("[N]")], "go N steps back; an empty line repeats it")]),
        command(K::Continue, ":continue", &[":c"], &[form(&[], "go forward to the next breakpoint, or to the end")]),
        command(K::Reverse, ":reverse", &[":rc"], &[form(&[], "go back to the last breakpoint, or to the start")]),
        command(K::Goto, ":goto", &[], &[form(&[Argument("LINE")], "go to just before that line, ignoring breakpoints")]),
        command(K::Break, ":break", &[":b"], &[
            form(&[Argument("LINE")], "stop before that line"),
            form(&[Keyword("when"), Query, Comparison, Argument("VALUE")], "stop when it becomes true; OP is = != < <= > >="),
            form(&[], "list the breakpoints"),
        ]),
        command(K::Watch, ":watch", &[], &[form(&[Query], "stop after a step that changes the value")]),
        command(K::Delete, ":delete", &[], &[form(&[Argument("[N]")], "remove breakpoint N, or all of them")]),
        command(K::List, ":list", &[":l"], &[form(&[], "show the lines around the position")]),
        command(K::Solve, ":solve", &[], &[form(&[Query, Comparison, Argument("VALUE")], "find the fewest swipes that make it true")]),
        command(K::Play, ":play", &[], &[form(&[], "play with the arrow keys; u undoes, Esc returns")]),
        command(K::Save, ":save", &[], &[form(&[Argument(FILE), Argument("[--force]")], "write the steps that led here as a script")]),
        command(K::Reset, ":reset", &[], &[form(&[], "go back to before the first step")]),
        command(K::Help, ":help", &[":h"], &[form(&[Argument(TOPIC)], "show help on a command or a statement")]),
        command(K::Quit, ":quit", &[":exit", ":q"], &[form(&[], "leave, as Ctrl-D does")]),
    ]
};

/// The commands that also work without their colon.
pub(crate) const BARE_COMMANDS: &[&str] = &["help", "quit", "exit"];

impl CommandSpec {
    /// The command with this name or alias, colon included.
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|spec| is_among(name, &[spec.name]) || is_among(name, spec.aliases))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// One of its forms, with the name before it.
    pub fn usage(&self, form: &Form) -> String {
        format!("{} {form}", self.name).trim_end().to_owned()
    }
}
