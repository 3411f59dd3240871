//! The history file.

use std::fs;

use super::UP;
use super::terminal::Terminal;
use crate::sandbox::Sandbox;

/// As many entries as are kept, in the format of the first release.
fn full_history() -> String {
    let entries: Vec<_> = (2..10_000).map(|number| format!("L # {number}")).collect();
    format!(
        "#V2\nkeypad 16 # oldest\n{}\ninit [\\n2 4\\n] # a\\\\b\n",
        entries.join("\n")
    )
}

#[test]
fn history_outlives_the_run_merges_and_can_be_searched() {
    let sandbox = Sandbox::new();
    let mut one = Terminal::start(&sandbox, "ops repl");
    let mut other = Terminal::start(&sandbox, "ops repl");
    one.enter("keypad 16", "6140331048");
    other.enter("keypad 3", "138");
    one.leave();
    other.leave();
    let folder = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".local/state"
    };
    let history = format!("{folder}/ops/history");
    assert_eq!(sandbox.read(&history), "#V2\nkeypad 16\nkeypad 3\n");

    fs::rename(sandbox.path(&history), sandbox.path("moved")).unwrap();
    let mut later = Terminal::start(&sandbox, "OPS_HISTORY=moved ops repl");
    later.enter("\x1216", "6140331048");
    later.leave();
    assert!(!sandbox.path(&history).exists());
}

#[test]
fn a_history_that_cannot_be_written_is_mentioned_once() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    let mut terminal = Terminal::start(&sandbox, "OPS_HISTORY=file/history ops repl");
    terminal.enter("keypad 2", "history is not kept: cannot write file/history");
    terminal.send("keypad 3\r");
    terminal.expect("138");
    assert!(!terminal.await_prompt().contains("history"));
    terminal.leave();
}

#[test]
fn a_full_history_opens_whole_and_is_only_appended_to() {
    let sandbox = Sandbox::new();
    sandbox.write("history", full_history());
    let mut one = Terminal::start(&sandbox, "OPS_HISTORY=history ops repl");
    let mut other = Terminal::start(&sandbox, "OPS_HISTORY=history ops repl");
    one.enter("\x12oldest", "6140331048");
    other.enter(UP, " 2  4\r\nscore 0");
    other.enter("keypad 3", "138");
    one.leave();
    other.leave();
    assert_eq!(
        sandbox.read("history"),
        full_history() + "keypad 16 # oldest\nkeypad 3\n"
    );
}

#[test]
fn a_limit_on_file_size_costs_no_history_and_no_session() {
    let sandbox = Sandbox::new();
    // The first needs trimming, and the second has room for part of an entry.
    for history in [
        full_history() + "L\n",
        format!("#V2\n{}\n", "L".repeat(505)),
    ] {
        sandbox.write("history", &history);
        let mut terminal = Terminal::start(&sandbox, "ulimit -f 1; OPS_HISTORY=history ops repl");
        terminal.enter(
            "keypad 2",
            "history is not kept: cannot write history: file too large",
        );
        terminal.enter("keypad 3", "138");
        terminal.leave();
        assert_eq!(sandbox.read("history"), history);
    }
}
