//! `ops completions`, `ops man` and `ops help language`, which describe `ops` itself.

use clap::{Args, Command};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::language::syntax::keywords::{Form, QUERIES, STATEMENTS};

const SYNTAX: &str = "A statement ends at a line end or a `;`, and `#` starts a comment.";
const FORMS: [(&str, &[Form]); 2] = [("Statements", STATEMENTS), ("Queries", QUERIES)];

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

impl Completions {
    pub fn script(&self, ops: Command) -> String {
        let generate = |command| written(|text| self.shell.try_generate(&built(command), text));
        if self.shell != Shell::Zsh {
            return generate(ops);
        }
        // zsh would take the subcommand for the first source, so files are offered beside it instead.
        let options = ops
            .get_arguments()
            .filter(|argument| !argument.is_positional());
        let script = generate(
            Command::new("ops")
                .args(options)
                .subcommands(ops.get_subcommands()),
        );
        let subcommands = "_describe -t commands 'ops commands' commands \"$@\"";
        script.replace(subcommands, &format!("{subcommands}\n    _files"))
    }
}

/// One page, with a section for each subcommand.
pub(super) fn manual(ops: Command) -> String {
    let ops = built(ops.disable_help_subcommand(true));
    let man = Man::new(ops.clone());
    // No hyphenation, which would break the options' names.
    let mut page = written(|text| man.render_title(text)) + ".nh\n.ad l\n";
    page += &written(|text| man.render_name_section(text));
    page += &section("SYNOPSIS", &ops);
    for command in ops.get_subcommands() {
        page += &section(
            &format!("OPS {}", command.get_name().to_uppercase()),
            command,
        );
    }
    for (heading, forms) in FORMS {
        page += &list_section(
            heading,
            forms.iter().map(|form| (form.to_string(), form.help)),
        );
    }
    page + &list_section("Environment", ENVIRONMENT)
}

/// The statements and the queries, each with what it does.
pub(super) fn language() -> String {
    let width = STATEMENTS
        .iter()
        .chain(QUERIES)
        .map(|form| form.to_string().len())
        .max()
        .unwrap_or(0);
    let row = |form: &Form| format!("  {:width$}  {}\n", form.to_string(), form.help);
    let table = |(heading, forms): (&str, &[Form])| {
        format!(
            "\n{heading}:\n{}",
            forms.iter().map(row).collect::<String>()
        )
    };
    format!("{SYNTAX}\n{}", FORMS.map(table).concat())
}

fn built(mut command: Command) -> Command {
    command.set_bin_name("ops");
    command.build();
    command
}

/// A command's usage, purpose, options and examples.
fn section(heading: &str, command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    let usage = usage.replace("Usage: ", "").replace("\n       ", "\n");
    let mut start = Roff::new();
    start
        .control("SH", [heading])
        .control("nf", [])
        .text([roman(usage)])
        .control("fi", []);
    start.control("PP", []).text([roman(format!(
        "{}.",
        command.get_about().unwrap_or_default()
    ))]);
    let options = written(|text| Man::new(command.clone()).render_options_section(text));
    let options = options
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(".SH"));
    let mut end = Roff::new();
    end.control("PP", []).control("nf", []);
    end.text([roman(
        command.get_after_help().unwrap_or_default().to_string(),
    )])
    .control("fi", []);
    start.render() + &options.collect::<String>() + &end.render()
}

fn list_section<'a>(
    heading: &str,
    items: impl IntoIterator<Item = (impl Into<String>, &'a str)>,
) -> String {
    let mut section = Roff::new();
    section.control("SH", [heading.to_uppercase().as_str()]);
    for (name, meaning) in items {
        section
            .control("TP", [])
            .text([bold(name)])
            .text([roman(meaning)]);
    }
    section.render()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut text = Vec::new();
    write(&mut text).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}
