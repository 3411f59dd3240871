//! What `ops` says about itself.

use crate::sandbox::Sandbox;

#[test]
fn the_help_and_the_man_page_list_the_statements_and_the_queries() {
    let sandbox = Sandbox::new();
    for command in ["ops help language", "ops man"] {
        let text = sandbox.shell(command).fine();
        for form in [
            "P ROW COLUMN VALUE",
            "expect QUERY OP VALUE",
            "the sum of the tiles",
        ] {
            assert!(text.contains(form), "{command}: {form}");
        }
    }
}

fn subcommands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.shell("ops --help").fine();
    let listed = help.split("Commands:\n").nth(1).unwrap().lines();
    let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names
        .filter(|name| !["", "help"].contains(name))
        .map(str::to_owned)
        .collect();
    assert!(names.len() >= 8);
    names
}

#[test]
fn the_short_help_fits_on_a_screen() {
    let sandbox = Sandbox::new();
    for name in subcommands(&sandbox).iter().chain([&String::new()]) {
        let help = sandbox.shell(&format!("ops {name} -h")).fine();
        assert!(help.lines().count() <= 45, "{help}");
    }
}

#[test]
fn every_subcommand_has_examples_a_manual_section_and_completions() {
    let sandbox = Sandbox::new();
    let manual = sandbox.shell("ops man").fine();
    let completions = sandbox.shell("ops completions fish").fine();
    for name in subcommands(&sandbox) {
        let help = sandbox.shell(&format!("ops {name} --help")).fine();
        assert!(
            help.rsplit("\n\n")
                .next()
                .unwrap()
                .starts_with("Examples:\n"),
            "{help}"
        );
        assert!(
            manual.contains(&format!(".SH \"OPS {}\"", name.to_uppercase())),
            "{name}"
        );
        let offer = format!(r#"-n "__fish_ops_needs_command" -a "{name}" -d '"#);
        assert!(completions.replace(" -f ", " ").contains(&offer), "{name}");
    }
}

#[test]
fn a_suggested_command_quotes_its_paths() {
    let sandbox = Sandbox::new();
    let note = sandbox
        .shell("ops gen --cases 2 --format line --out \"Bob's cases\"")
        .failed(0);
    let command = note
        .split('`')
        .find(|part| part.starts_with("ops test"))
        .expect(&note);
    let outcome = sandbox.shell(&command.replace("COMMAND", "true"));
    assert!(
        outcome.out.ends_with("0 passed, 2 failed\n"),
        "{command}: {outcome:?}"
    );
}
