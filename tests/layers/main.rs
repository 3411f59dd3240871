//! Imports go one way, so that the list of folders in `src` is the architecture.

mod imports;

use std::collections::BTreeSet;

/// What only `cli` may do.
const WORLD: [&str; 7] = [
    "std::process",
    "std::env",
    "fs::write",
    "io::stdin",
    "io::stdout",
    "io::stderr",
    "println!",
];

/// The child of `parent` that a module is, or is inside: `grid` for `syntax::` and `syntax::grid::line`.
fn part_of<'a>(parent: &str, module: &'a str) -> Option<&'a str> {
    let part = module.strip_prefix(parent)?.split("::").next()?;
    if part.is_empty() { None } else { Some(part) }
}

/// The index of the row that a module belongs to, unless it is outside `parent`.
fn row_of(module: &str, parent: &str, rows: &[&str]) -> Option<usize> {
    let part = part_of(parent, module)?;
    let row = rows
        .iter()
        .position(|row| row.split(' ').any(|name| name == part));
    assert!(row.is_some(), "`{parent}{part}` has no place in the order");
    row
}

/// Each row names children of `parent`, which may use their own row and those before it.
fn assert_order(parent: &str, rows: &[&str]) {
    let mut backward = Vec::new();
    for (module, uses) in imports::GRAPH.iter() {
        let Some(row) = row_of(module, parent, rows) else {
            continue;
        };
        for used in uses {
            if row_of(used, parent, rows) > Some(row) {
                backward.push(format!("{module} uses {used}"));
            }
        }
    }
    assert!(backward.is_empty(), "\n{}", backward.join("\n"));
}

#[test]
fn a_module_uses_only_the_layers_before_it() {
    let layers = [
        "progress parallel",
        "board",
        "keypad random",
        "language",
        "judge",
        "report",
        "debugger",
        "cli",
    ];
    assert_order("", &layers);
}

#[test]
fn a_stage_of_the_language_uses_only_the_stages_before_it() {
    let stages = [
        "diagnostic",
        "source",
        "syntax",
        "machine",
        "run",
        "solve",
        "analysis",
        "fix",
        "api",
    ];
    assert_order("language::", &stages);
}

#[test]
fn a_part_of_the_syntax_uses_only_the_parts_before_it() {
    let parts = [
        "keywords",
        "number command statement",
        "grammar cursor",
        "error",
        "arrows numeral operand grid",
        "lower parser highlight",
        "repair",
        "stream argument",
    ];
    assert_order("language::syntax::", &parts);
}

#[test]
fn a_part_of_the_judge_uses_only_the_parts_before_it() {
    assert_order(
        "judge::",
        &[
            "case template bugs tokens",
            "format",
            "generate",
            "diagnosis",
            "suite stress verify",
            "grade",
        ],
    );
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let mut circles = BTreeSet::new();
    for module in imports::GRAPH.keys() {
        let Some(circle) = imports::circle(&imports::GRAPH, module) else {
            continue;
        };
        // Each of its files finds the circle, so it is written from the first of them.
        let first = (0..circle.len())
            .min_by_key(|&index| circle[index])
            .unwrap();
        circles.insert([&circle[first..], &circle[..=first]].concat().join(" -> "));
    }
    assert!(
        circles.is_empty(),
        "\n{}",
        Vec::from_iter(circles).join("\n")
    );
}

#[test]
fn only_the_command_line_touches_streams_processes_and_the_environment() {
    for (module, code) in imports::sources() {
        let used = WORLD.iter().find(|name| code.contains(*name));
        assert!(
            used.is_none() || part_of("", &module) == Some("cli"),
            "{module} uses {used:?}"
        );
    }
}
