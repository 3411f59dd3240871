//! The two output streams, and the exit status that what went through them adds up to.

use std::io::{self, BufWriter, IsTerminal, Stderr, Stdout, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use clap::{Args, ValueEnum};
use terminal_size::{Width, terminal_size_of};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    Differs = 1,
    Error = 2,
}

pub(crate) struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    err: AutoStream<Stderr>,
    pub stdout_style: OutputStyle,
    pub stderr_style: OutputStyle,
    error_format: ErrorFormat,
    status: Status,
    /// Whether the work goes on when a reader has gone, because the exit status is its verdict.
    pub outlives_reader: bool,
}

impl Console {
    pub fn new(output: OutputOptions) -> Self {
        let has_color = |detected| match output.color {
            clap::ColorChoice::Auto => detected != ColorChoice::Never,
            chosen => chosen == clap::ColorChoice::Always,
        };
        let style = |is_terminal, detected| OutputStyle {
            is_terminal,
            has_color: has_color(detected),
            ..OutputStyle::PLAIN
        };
        let (out, err) = (io::stdout(), io::stderr());
        let mut console = Self {
            stdout_style: style(out.is_terminal(), AutoStream::choice(&out)),
            stderr_style: style(err.is_terminal(), AutoStream::choice(&err)),
            out: BufWriter::new(AutoStream::always(out)),
            err: AutoStream::always(err),
            error_format: output.error_format,
            status: Status::Fine,
            outlives_reader: false,
        };
        console.measure();
        console
    }

    /// Takes the terminal's width, which may have changed.
    pub fn measure(&mut self) {
        let width = |size: Option<(Width, _)>| {
            size.map_or(OutputStyle::PLAIN.width, |(Width(width), _)| width.into())
        };
        self.stdout_style.width = width(terminal_size_of(io::stdout()));
        self.stderr_style.width = width(terminal_size_of(io::stderr()));
    }

    /// Does the work, reports how it ended, and gives the worst status met.
    pub fn conclude(mut self, work: impl FnOnce(&mut Self) -> Result<(), Diagnostic>) -> ExitCode {
        let outcome = work(&mut self).and_then(|()| self.flush());
        // When the reader has gone, as after `| head`, there is no one left to tell.
        if let Some(error) = outcome
            .err()
            .filter(|error| !error.is_io(io::ErrorKind::BrokenPipe))
        {
            let _ = self.flush();
            self.raise_status(Status::of(&error));
            let _ = self.err.write_all(self.rendered(&error).as_bytes());
        }
        super::interrupt::give_way();
        ExitCode::from(self.status as u8)
    }

    /// Writes to standard output.
    pub fn print(&mut self, text: &str) -> Result<(), Diagnostic> {
        let written = self.out.write_all(text.as_bytes());
        self.checked("standard output", written)
    }

    pub fn flush(&mut self) -> Result<(), Diagnostic> {
        let flushed = self.out.flush();
        self.checked("standard output", flushed)
    }

    /// Writes to standard error, after whatever was printed before.
    pub fn eprint(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.flush()?;
        let written = self.err.write_all(text.as_bytes());
        self.checked("standard error", written)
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

    /// Forgets the errors so far, which a person at a prompt has already dealt with.
    pub fn reset_status(&mut self) {
        self.status = Status::Fine;
    }

    /// Shows what clap has to say: help, the version, or a wrong argument.
    pub fn usage(&mut self, error: &clap::Error) -> Result<(), Diagnostic> {
        let text = error.render().to_string();
        match (error.use_stderr(), self.stdout_style.has_color) {
            (false, true) => self.print(&error.render().ansi().to_string()),
            (false, false) => self.print(&text),
            (true, _) if self.is_for_person() => {
                self.raise_status(Status::Error);
                // It may quote an argument, and so a file name.
                self.eprint(&(joined(text.lines().map(visible), "\n") + "\n"))
            }
            (true, _) => {
                let cause = text.trim_start_matches("error: ").split("\n\n").take(1);
                Err(Diagnostic::new(
                    Code::Usage,
                    joined(cause.flat_map(str::split_whitespace), " "),
                ))
            }
        }
    }

    fn checked(&self, stream: &str, written: io::Result<()>) -> Result<(), Diagnostic> {
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                Ok(())
            }
            written => written.map_err(|error| Diagnostic::io("write to", stream, &error)),
        }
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
        match diagnostic.details().code {
            code if code.is_warning() => Self::Fine,
            code if code.is_difference() => Self::Differs,
            _ => Self::Error,
        }
    }
}
