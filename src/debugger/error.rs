//! The errors of the debugger and its commands, and their wording.

use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::machine::Sink;

pub(super) enum DebuggerError {
    /// With the command that is closest to it, if one is close.
    UnknownCommand(Span, Option<String>),
    /// A command's name without its colon, and the command.
    MissingColon(Span, &'static str),
    /// A statement written as if it were a command.
    StatementWithColon(Span),
    /// With the topic that is closest to it, if one is close.
    UnknownTopic(Span, Option<&'static str>),
    MissingFile(Span),
    UnknownOption(Span),
    NoScript,
    NoSuchBreakpoint(usize),
    NoStepFromLine {
        script: String,
        line: usize,
        /// Where an error ends the script's steps.
        error_line: Option<usize>,
    },
    /// With the script's name, and what it is larger than.
    ScriptTooLarge(String, &'static str),
    TooManyTypedSteps {
        max_bytes: usize,
    },
}

impl From<DebuggerError> for Diagnostic {
    fn from(error: DebuggerError) -> Self {
        use DebuggerError as E;
        match error {
            E::UnknownCommand(name, closest) => {
                let error =
                    Self::new(Code::UnknownWord, format!("unknown command {}", name.quoted()))
                        .at(&name, "not a command");
                suggest(error, &name, closest.as_deref())
                    .with_default_help("`:help` lists the commands")
            }
            E::MissingColon(word, command) => {
                let error =
                    Self::new(Code::UnknownWord, format!("{} is not a statement", word.quoted()))
                        .at(&word, "a command starts with `:`");
                suggest(error, &word, Some(command))
            }
            E::StatementWithColon(name) => {
                Self::new(Code::UnknownWord, format!("unknown command {}", name.quoted()))
                    .at(&name, "not a command")
                    .with_help(format!("a statement takes no colon: `{}`", &name.as_str()[1..]))
                    .with_fix(Fix::certain("remove the colon").replace(&name.part(0, 1), ""))
            }
            E::UnknownTopic(word, closest) => {
                let error = Self::new(Code::UnknownWord, format!("no help on {}", word.quoted()))
                    .at(&word, "not a command or a statement");
                suggest(error, &word, closest).with_default_help("`:help` lists everything")
            }
            E::MissingFile(place) => {
                Self::new(Code::Missing, "the file is missing").at(&place, "expected here")
            }
            E::UnknownOption(option) => {
                Self::new(Code::Unexpected, format!("unexpected {}", option.quoted()))
                    .at(&option, "not an option here; a file with this name needs quotes")
            }
            E::NoScript => {
                Self::new(Code::Usage, "no script is loaded").with_help("write `:load FILE`")
            }
            E::NoSuchBreakpoint(number) => {
                Self::new(Code::Usage, format!("there is no breakpoint {number}"))
                    .with_help("`:break` lists the breakpoints with their numbers")
            }
            E::NoStepFromLine { script, line, error_line } => {
                Self::new(Code::Usage, format!("{script} has no step on line {line} or after it"))
                    .with_help(match error_line {
                        Some(line) => format!("the steps end at the error on line {line}"),
                        None => "`:continue` stops at the end by itself".to_owned(),
                    })
            }
            E::ScriptTooLarge(script, limit) => {
                Self::new(Code::Limit, format!("{script} is larger than {limit}"))
                    .in_file(script)
                    .with_help("`ops run` takes a script of any length")
            }
            E::TooManyTypedSteps { max_bytes } => {
                let limit = max_bytes >> 20;
                Self::new(Code::Limit, format!("the typed steps would take more than {limit} MiB"))
                    .with_help("`:reset` drops them; `ops run` takes a script of any length")
            }
        }
    }
}

fn suggest(error: Diagnostic, word: &Span, meant: Option<&str>) -> Diagnostic {
    let Some(meant) = meant else { return error };
    error
        .with_help(format!("did you mean `{meant}`?"))
        .with_fix(Fix::certain(format!("write `{meant}`")).replace(word, meant))
}

pub(crate) fn check_interrupt(sink: &dyn Sink) -> Result<(), Diagnostic> {
    if sink.is_interrupted() {
        Err(Diagnostic::new(Code::Interrupted, "interrupted"))
    } else {
        Ok(())
    }
}
