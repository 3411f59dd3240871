//! `ops completions` and `ops man`.

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use super::console::Console;
use crate::diagnostic::Diagnostic;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(ops completions bash)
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
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ops", &mut script);
        console.print(&String::from_utf8_lossy(&script))
    }
}

impl Manual {
    /// One page, with a section for each subcommand.
    pub fn execute(console: &mut Console) -> Result<(), Diagnostic> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        let mut page = section(|text| Man::new(command.clone()).render_title(text));
        page += &section(|text| Man::new(command.clone()).render_name_section(text));
        page += ".SH SYNOPSIS\n";
        page += &body(&command);
        for subcommand in command.get_subcommands() {
            let about = subcommand.get_about().unwrap_or_default();
            let heading =
                format!(".SH \"OPS {}\"\n{about}.\n.PP\n", subcommand.get_name().to_uppercase());
            page.extend([heading, body(subcommand)]);
        }
        console.print(&page)
    }
}

/// The synopsis, the options and the examples of a command, without headings of their own.
fn body(command: &Command) -> String {
    let man = Man::new(command.clone());
    let parts = section(|text| man.render_synopsis_section(text))
        + &section(|text| man.render_options_section(text));
    let lines = parts.lines().filter(|line| !line.starts_with(".SH"));
    let examples = command
        .get_after_help()
        .unwrap_or_default()
        .to_string()
        .replace('\\', "\\e")
        .replace('-', "\\-")
        .replace('\'', "\\(aq");
    format!("{}\n.PP\n.nf\n{examples}\n.fi\n", lines.collect::<Vec<_>>().join("\n"))
}

fn section(render: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut text = Vec::new();
    render(&mut text).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}
