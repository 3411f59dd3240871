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

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect();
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
    let parts = text
        .split("```")
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part.to_owned(),
            _ => replay(part, &sandbox),
        });
    let replayed = parts.collect::<Vec<_>>().join("```");
    snapbox::assert_data_eq!(replayed, snapbox::Data::read_from(page, None).raw());
}

/// A fenced block, with the output that it really gives.
fn replay(block: &str, sandbox: &Sandbox) -> String {
    let (kind, body) = block.split_once('\n').unwrap();
    let is_missing = |tool: &&str| {
        body.contains(&format!("{tool} "))
            && sandbox.shell(&format!("command -v {tool}")).status != 0
    };
    if let Some((_, name)) = kind.split_once(" file=") {
        sandbox.write(name, body);
    } else if kind == "ops" {
        ops::run(body).unwrap_or_else(|error| panic!("{error}\n{body}"));
    } else if kind == "console"
        && let Some(tool) = ["jq", "javac"].into_iter().find(is_missing)
    {
        eprintln!("an example is not checked, as {tool} is not installed");
    } else if kind == "console" {
        let replayed: Vec<_> = commands(body)
            .iter()
            .map(|command| transcript(command, sandbox))
            .collect();
        return format!("{kind}\n{}", replayed.concat());
    }
    block.to_owned()
}

fn commands(body: &str) -> Vec<String> {
    let mut lines = body.lines().peekable();
    let mut commands = Vec::new();
    while let Some(first) = lines.find_map(|line| line.strip_prefix("$ ")) {
        let more = std::iter::from_fn(|| {
            lines
                .next_if(|line| line.starts_with("> "))
                .map(|line| &line[2..])
        });
        commands.push(
            [first]
                .into_iter()
                .chain(more)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }
    commands
}

fn transcript(command: &str, sandbox: &Sandbox) -> String {
    let outcome = sandbox.shell(&format!("exec 2>&1\n{command}"));
    let status = (outcome.status != 0).then(|| format!("[exit {}]", outcome.status));
    let typed = format!("$ {}", command.replace('\n', "\n> "));
    let lines = [&typed, outcome.out.trim_end(), &status.unwrap_or_default()];
    lines
        .iter()
        .filter(|part| !part.is_empty())
        .flat_map(|part| [part, "\n"])
        .collect()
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
    let top = ["README.md", "CHANGELOG.md"]
        .map(|name| repository().join(name))
        .to_vec();
    let anchor = |heading: &str| -> String {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words
            .chars()
            .filter(|&sign| sign.is_alphanumeric() || "-_".contains(sign))
            .collect()
    };
    let mut dead = Vec::new();
    for page in [top, files("docs", "md"), files("docs/errors", "md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = |text: String| {
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists()
                || !heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading)
            {
                dead.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}
