//! Standard output and standard error, and the exit status. The status is that of the worst
//! report written.

use std::io::{self, BufWriter, Stderr, Stdout, Write};
use std::process::ExitCode;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use clap::{Args, ValueEnum};
use terminal_size::{Height, Width, terminal_size_of};

use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic, visible};
use crate::report::{self, OutputStyle, palette};

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputOptions {
    /// Write reports as human (default), short or json
    #[arg(
        long,
        global = true,
        value_enum,
        default_value_t,
        value_name = "FORMAT"
    )]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    error_format: ErrorFormat,
    /// Use colour: auto (default), always or never
    #[arg(long, global = true, value_enum, default_value_t, value_name = "WHEN")]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    color: clap::ColorChoice,
}

#[derive(ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
enum ErrorFormat {
    #[default]
    Human,
    Short,
    Json,
}

/// The exit status, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    /// A check ran and failed.
    Differs = 1,
    /// Something could not run.
    Error = 2,
}

pub(crate) struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    err: AutoStream<Stderr>,
    pub stdout_style: OutputStyle,
    pub stderr_style: OutputStyle,
    error_format: ErrorFormat,
    status: Status,
    /// Whether the work goes on after a pipe has closed, as with `| head`. A command whose exit
    /// status is its verdict must finish, even if nobody reads its output.
    pub outlives_reader: bool,
}

impl Console {
    pub fn new(output: OutputOptions) -> Self {
        let out = io::stdout();
        let err = io::stderr();
        let mut console = Self {
            stdout_style: style_of(&out, output.color),
            stderr_style: style_of(&err, output.color),
            out: BufWriter::new(AutoStream::always(out)),
            err: AutoStream::always(err),
            error_format: output.error_format,
            status: Status::Fine,
            outlives_reader: false,
        };
        console.measure();
        console
    }

    /// Measures the terminal's width again, since the window may have been resized.
    pub fn measure(&mut self) {
        self.stdout_style.width = width_or_default(terminal_size_of(io::stdout()));
        self.stderr_style.width = width_or_default(terminal_size_of(io::stderr()));
    }

    /// Does the work, reports the error that ended it, if any, and gives the exit status.
    pub fn conclude(mut self, work: impl FnOnce(&mut Self) -> Result<(), Diagnostic>) -> ExitCode {
        let outcome = work(&mut self).and_then(|()| self.flush());
        // A closed pipe, as after `| head`, is no error, and there is no one left to tell.
        if let Err(error) = outcome
            && !error.is_io(io::ErrorKind::BrokenPipe)
        {
            let _ = self.flush();
            self.raise_status(Status::of(&error));
            let _ = self.err.write_all(self.rendered(&error).as_bytes());
        }
        super::interrupt::end_process_if_caught();
        ExitCode::from(self.status as u8)
    }

    /// Writes to standard output.
    pub fn print(&mut self, text: &str) -> Result<(), Diagnostic> {
        let written = self.out.write_all(text.as_bytes());
        self.after_write("standard output", written)
    }

    pub fn flush(&mut self) -> Result<(), Diagnostic> {
        let flushed = self.out.flush();
        self.after_write("standard output", flushed)
    }

    /// Writes to standard error, after whatever was printed before.
    pub fn eprint(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.flush()?;
        let written = self.err.write_all(text.as_bytes());
        self.after_write("standard error", written)
    }

    /// Whether standard error is meant for a person, and not for a program.
    pub fn is_for_person(&self) -> bool {
        self.error_format == ErrorFormat::Human
    }

    /// Writes to standard error, unless a program reads it.
    pub fn eprint_for_person(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.is_for_person() {
            self.eprint(text)
        } else {
            Ok(())
        }
    }

    pub fn report(&mut self, diagnostic: &Diagnostic) -> Result<(), Diagnostic> {
        self.raise_status(Status::of(diagnostic));
        self.eprint(&self.rendered(diagnostic))
    }

    /// A note for a person, on a line of its own.
    pub fn note(&mut self, text: &str) -> Result<(), Diagnostic> {
        let note = self
            .stderr_style
            .paint(palette::FAINT, format!("note: {}", visible(text)));
        self.eprint_for_person(&(note + "\n"))
    }

    pub fn raise_status(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Forgets the errors so far. A person at the prompt has already dealt with them.
    pub fn reset_status(&mut self) {
        self.status = Status::Fine;
    }

    /// Shows what clap has to say: help, the version, or a wrong argument.
    pub fn usage(&mut self, error: &clap::Error) -> Result<(), Diagnostic> {
        let message = error.render();
        let text = message.to_string();
        let is_help = !error.use_stderr();
        if is_help {
            return if self.stdout_style.has_color {
                self.print(&message.ansi().to_string())
            } else {
                self.print(&text)
            };
        }
        if !self.is_for_person() {
            return Err(Diagnostic::new(Code::Usage, cause_on_one_line(&text)));
        }
        self.raise_status(Status::Error);
        // The text may quote an argument, and so a file name with control characters.
        self.eprint(&(joined(text.lines().map(visible), "\n") + "\n"))
    }

    /// Turns a failed write into a report, unless it is a closed pipe that the work outlives.
    fn after_write(&self, stream: &str, written: io::Result<()>) -> Result<(), Diagnostic> {
        let Err(error) = written else {
            return Ok(());
        };
        if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader {
            return Ok(());
        }
        Err(Diagnostic::io("write to", stream, &error))
    }

    fn rendered(&self, diagnostic: &Diagnostic) -> String {
        match self.error_format {
            ErrorFormat::Human => report::human(diagnostic, self.stderr_style) + "\n",
            ErrorFormat::Short => format!("{diagnostic}\n"),
            ErrorFormat::Json => report::json::diagnostic(diagnostic),
        }
    }
}

impl Status {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        let code = diagnostic.details().code;
        if code.is_warning() {
            Self::Fine
        } else if code.is_difference() {
            Self::Differs
        } else {
            Self::Error
        }
    }
}

fn style_of(stream: &impl RawStream, color: clap::ColorChoice) -> OutputStyle {
    let has_color = match color {
        clap::ColorChoice::Auto => AutoStream::choice(stream) != ColorChoice::Never,
        clap::ColorChoice::Always => true,
        clap::ColorChoice::Never => false,
    };
    OutputStyle {
        is_terminal: stream.is_terminal(),
        has_color,
        ..OutputStyle::PLAIN
    }
}

fn width_or_default(terminal_size: Option<(Width, Height)>) -> usize {
    match terminal_size {
        Some((Width(width), _)) => width.into(),
        None => OutputStyle::PLAIN.width,
    }
}

/// The first paragraph of clap's message, without the usage and the tips that follow it.
fn cause_on_one_line(message: &str) -> String {
    let message = message.trim_start_matches("error: ");
    let first_paragraph = message.split("\n\n").next().unwrap_or(message);
    joined(first_paragraph.split_whitespace(), " ")
}
