//! `ops completions`, `ops man` and `ops help language`, which describe `ops` itself.

use clap::{Args, Command};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::language::syntax::keywords::{QUERIES, STATEMENTS};

const SYNTAX: &str = "A statement ends at a line end or a `;`, and `#` starts a comment.";

/// The environment variables that `ops` reads, each with its meaning.
const ENVIRONMENT: [(&str, &str); 6] = [
    (
        "NO_COLOR",
        "If it is set and not empty, `--color auto` colours nothing.",
    ),
    (
        "CLICOLOR_FORCE",
        "If it is set and not empty, `--color auto` colours all, unless NO_COLOR is.",
    ),
    (
        "CLICOLOR",
        "If it is 0, `--color auto` colours nothing, unless CLICOLOR_FORCE is set.",
    ),
    (
        "TERM",
        "If it is `dumb`, `--color auto` colours nothing, and the REPL reads plain lines.",
    ),
    (
        "OPS_HISTORY",
        "The file for the REPL's history. If it is empty, no history is kept.",
    ),
    (
        "XDG_STATE_HOME",
        "On Linux, the history is ops/history in this folder, or in ~/.local/state.",
    ),
];

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(ops completions bash)
  autoload -Uz compinit && compinit && source <(ops completions zsh)
  ops completions fish > ~/.config/fish/completions/ops.fish")]
pub(super) struct Completions {
    /// The shell that is to read it
    shell: Shell,
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops man | man -l -
  ops man > ~/.local/share/man/man1/ops.1")]
pub(super) struct Manual;

/// A list of terms under a heading, each with its meaning.
struct Glossary {
    heading: &'static str,
    entries: Vec<(String, &'static str)>,
}

impl Completions {
    pub fn script(&self, ops: Command) -> String {
        if self.shell != Shell::Zsh {
            return self.generate(ops);
        }
        // zsh would take a subcommand for the first SOURCE. So the script is made without the
        // positional arguments, and then offers files beside the subcommands.
        let options = ops
            .get_arguments()
            .filter(|argument| !argument.is_positional());
        let without_sources = Command::new("ops")
            .args(options)
            .subcommands(ops.get_subcommands());
        let offer_subcommands = "_describe -t commands 'ops commands' commands \"$@\"";
        self.generate(without_sources).replace(
            offer_subcommands,
            &format!("{offer_subcommands}\n    _files"),
        )
    }

    fn generate(&self, ops: Command) -> String {
        text_written_by(|text| self.shell.try_generate(&fully_built(ops), text))
    }
}

/// The manual page, with a section for each subcommand.
pub(super) fn manual(ops: Command) -> String {
    let ops = fully_built(ops.disable_help_subcommand(true));
    let man = Man::new(ops.clone());
    let mut page = text_written_by(|text| man.render_title(text));
    // These turn off hyphenation, which would break the options' names, and justified lines.
    page += ".nh\n.ad l\n";
    page += &text_written_by(|text| man.render_name_section(text));
    page += &command_section("SYNOPSIS", &ops);
    for command in ops.get_subcommands() {
        let heading = format!("OPS {}", command.get_name().to_uppercase());
        page += &command_section(&heading, command);
    }
    for glossary in language_glossaries() {
        page += &glossary_section(&glossary);
    }
    let environment = Glossary {
        heading: "Environment",
        entries: ENVIRONMENT
            .map(|(name, meaning)| (name.to_owned(), meaning))
            .to_vec(),
    };
    page + &glossary_section(&environment)
}

/// The text of `ops help language`: the statements and the queries, each with what it does.
pub(super) fn language() -> String {
    let glossaries = language_glossaries();
    let entries = glossaries.iter().flat_map(|glossary| &glossary.entries);
    let width = entries.map(|(term, _)| term.len()).max().unwrap_or(0);
    let mut lines = vec![SYNTAX.to_owned()];
    for glossary in &glossaries {
        lines.push(format!("\n{}:", glossary.heading));
        for (term, meaning) in &glossary.entries {
            lines.push(format!("  {term:width$}  {meaning}"));
        }
    }
    lines.join("\n") + "\n"
}

fn language_glossaries() -> [Glossary; 2] {
    [("Statements", STATEMENTS), ("Queries", QUERIES)].map(|(heading, forms)| Glossary {
        heading,
        entries: forms
            .iter()
            .map(|form| (form.to_string(), form.help))
            .collect(),
    })
}

/// The command with its name and its inherited options filled in, as clap's generators need it.
fn fully_built(mut command: Command) -> Command {
    command.set_bin_name("ops");
    command.build();
    command
}

/// A section of the manual page with a command's usage, purpose, options and examples.
fn command_section(heading: &str, command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    // clap starts the first line with a label, and indents the others by as much.
    let label = "Usage: ";
    let indented_line = format!("\n{}", " ".repeat(label.len()));
    let usage = usage.replace(label, "").replace(&indented_line, "\n");
    let purpose = format!("{}.", command.get_about().unwrap_or_default());
    let mut start = Roff::new();
    start.control("SH", [heading]);
    add_verbatim(&mut start, usage);
    start.control("PP", []).text([roman(purpose)]);

    let examples = command.get_after_help().unwrap_or_default().to_string();
    let mut end = Roff::new();
    end.control("PP", []);
    add_verbatim(&mut end, examples);

    start.render() + &options_without_heading(command) + &end.render()
}

/// Adds text whose line breaks are kept.
fn add_verbatim(roff: &mut Roff, text: String) {
    roff.control("nf", []).text([roman(text)]).control("fi", []);
}

fn options_without_heading(command: &Command) -> String {
    let options = text_written_by(|text| Man::new(command.clone()).render_options_section(text));
    options
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(".SH"))
        .collect()
}

fn glossary_section(glossary: &Glossary) -> String {
    let mut section = Roff::new();
    section.control("SH", [glossary.heading.to_uppercase().as_str()]);
    for (term, meaning) in &glossary.entries {
        section
            .control("TP", [])
            .text([bold(term)])
            .text([roman(*meaning)]);
    }
    section.render()
}

/// The text that `write` writes.
fn text_written_by(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut text = Vec::new();
    write(&mut text).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}
