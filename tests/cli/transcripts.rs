//! Runs the examples in the README, `docs/` and `tests/transcripts/`, and compares the output.
//!
//! A page runs top to bottom in one temporary folder that holds a copy of `scripts/`, `./game`,
//! and `./solution`, which the README has as `./a.out` too.
//! - A block that opens with ```` ```LANGUAGE file=NAME ```` is written to that file.
//! - In a ```` ```console ```` block, each `$ ` line (with the `> ` lines that continue it) goes to
//!   `sh`. Both output streams follow it, and then `[exit N]` unless the status is 0.
//! - Any other ```` ```ops ```` block must run without an error.
//!
//! `SNAPSHOTS=overwrite cargo test` rewrites the output in place, and `PAGE=docs/repl.md` picks one page.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Sandbox, repository};

const FENCE: &str = "```";
/// An example that needs one of these is left out where that is not installed.
const OPTIONAL_TOOLS: [&str; 2] = ["jq", "javac"];

#[test]
fn the_readme_and_the_manual_show_real_output() {
    check(&repository().join("README.md"));
    for page in [files("docs", "md"), files("docs/errors", "md")].concat() {
        check(&page);
    }
}

#[test]
fn the_recorded_transcripts_hold() {
    for page in files("tests/transcripts", "md") {
        check(&page);
    }
}

/// The files with this extension in a folder of the repository.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    assert!(!paths.is_empty(), "{folder}");
    paths
}

fn check(page: &Path) {
    if std::env::var("PAGE").is_ok_and(|name| !page.ends_with(name)) {
        return;
    }
    let sandbox = Sandbox::new().with_solution().with_game();
    if page.ends_with("README.md") {
        std::os::unix::fs::symlink("solution", sandbox.path("a.out")).unwrap();
    }
    for script in files("scripts", "ops") {
        let name = script.strip_prefix(repository()).unwrap().to_str().unwrap();
        sandbox.write(name, fs::read(&script).unwrap());
    }
    let text = fs::read_to_string(page).unwrap();
    // Prose and fenced blocks take turns, starting with prose.
    let mut parts: Vec<_> = text.split(FENCE).map(str::to_owned).collect();
    for block in parts.iter_mut().skip(1).step_by(2) {
        *block = replay(block, &sandbox);
    }
    snapbox::assert_data_eq!(
        parts.join(FENCE),
        snapbox::Data::read_from(page, None).raw()
    );
}

/// A fenced block, with the output that it really gives.
fn replay(block: &str, sandbox: &Sandbox) -> String {
    let (kind, body) = block.split_once('\n').unwrap();
    if let Some((_, name)) = kind.split_once(" file=") {
        sandbox.write(name, body);
    } else if kind == "ops" {
        ops::run(body).unwrap_or_else(|error| panic!("{error}\n{body}"));
    } else if kind == "console" {
        if let Some(tool) = missing_tool(body, sandbox) {
            eprintln!("an example is not checked, as {tool} is not installed");
            return block.to_owned();
        }
        let mut replayed = format!("{kind}\n");
        for command in commands(body) {
            replayed += &transcript(&command, sandbox);
        }
        return replayed;
    }
    block.to_owned()
}

/// An optional tool that a block names, and that this machine lacks.
fn missing_tool(body: &str, sandbox: &Sandbox) -> Option<&'static str> {
    OPTIONAL_TOOLS
        .into_iter()
        .find(|tool| body.contains(&format!("{tool} ")) && !is_installed(tool, sandbox))
}

pub fn is_installed(tool: &str, sandbox: &Sandbox) -> bool {
    sandbox.shell(&format!("command -v {tool}")).status == 0
}

fn commands(body: &str) -> Vec<String> {
    let mut commands = Vec::new();
    let mut lines = body.lines().peekable();
    while let Some(first) = lines.find_map(|line| line.strip_prefix("$ ")) {
        let mut command = first.to_owned();
        while let Some(line) = lines.next_if(|line| line.starts_with("> ")) {
            command.push('\n');
            command += &line["> ".len()..];
        }
        commands.push(command);
    }
    commands
}

fn transcript(command: &str, sandbox: &Sandbox) -> String {
    let outcome = sandbox.shell(&format!("exec 2>&1\n{command}"));
    let mut lines = vec![format!("$ {}", command.replace('\n', "\n> "))];
    let output = outcome.out.trim_end();
    if command.contains("ops grade") {
        lines.push(without_times(output));
    } else if !output.is_empty() {
        lines.push(output.to_owned());
    }
    if outcome.status != 0 {
        lines.push(format!("[exit {}]", outcome.status));
    }
    lines.join("\n") + "\n"
}

/// A table with `#.## s` in place of each time, such as `0.07 s`, which differs from run to run.
fn without_times(table: &str) -> String {
    const MASK: &str = "#.## s";
    let is_time = |text: &str| {
        let shape = text.replace(|sign: char| sign.is_ascii_digit(), "#");
        shape == MASK
    };
    let mut masked = table.to_owned();
    for start in 0..table.len() {
        let place = start..start + MASK.len();
        if table.get(place.clone()).is_some_and(is_time) {
            masked.replace_range(place, MASK);
        }
    }
    masked
}

#[test]
fn every_message_about_syntax_is_in_a_transcript() {
    let read = |path: &PathBuf| fs::read_to_string(path).unwrap();
    let pages = [files("tests/transcripts", "md"), files("docs/errors", "md")].concat();
    let shown: String = pages.iter().map(read).collect();
    let code: String = files("src/language/syntax/error", "rs")
        .iter()
        .map(read)
        .collect();
    let variants = code.lines().filter(|line| line.contains(" => "));
    let messages: Vec<_> = variants
        .filter_map(|line| line.split_once(": \"")?.1.strip_suffix("\","))
        .collect();
    let is_shown = |message: &&str| {
        // What stands between braces is filled in.
        let parts = || message.split(['{', '}']).step_by(2);
        shown
            .lines()
            .any(|line| parts().all(|part| line.contains(part)))
    };
    let missing: Vec<_> = messages
        .iter()
        .filter(|message| !is_shown(message))
        .collect();
    assert!(messages.len() > 50 && missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = [files("docs", "md"), files("docs/errors", "md")].concat();
    pages.extend(["README.md", "CHANGELOG.md"].map(|name| repository().join(name)));
    let mut dead = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split(FENCE).step_by(2).collect();
        for from_link in prose.split("](").skip(1) {
            let link = from_link.split(')').next().unwrap();
            if !link.contains("://") && !leads_somewhere(&page, link) {
                dead.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    if heading.is_empty() {
        return target.exists();
    }
    let text = fs::read_to_string(target).unwrap_or_default();
    text.lines()
        .any(|line| line.starts_with('#') && anchor(line) == heading)
}

/// What GitHub makes of a heading: `## The JSON object` has the anchor `the-json-object`.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches('#').trim().to_lowercase();
    anchor.retain(|sign| sign.is_alphanumeric() || "-_ ".contains(sign));
    anchor.replace(' ', "-")
}
