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

/// The child of `parent` that a module is, or is inside.
fn part_of<'a>(parent: &str, module: &'a str) -> Option<&'a str> {
    module
        .strip_prefix(parent)?
        .split("::")
        .next()
        .filter(|part| !part.is_empty())
}

/// Each row names children of `parent`, which may use their own row and those before it.
fn assert_order(parent: &str, rows: &[&str]) {
    let row = |module: &str| {
        let part = part_of(parent, module)?;
        let row = rows
            .iter()
            .position(|row| row.split(' ').any(|name| name == part));
        Some(row.unwrap_or_else(|| panic!("`{parent}{part}` has no place in the order")))
    };
    let mut backward = Vec::new();
    for (module, uses) in imports::graph(&imports::sources()) {
        let Some(own) = row(&module) else { continue };
        let later = uses.iter().filter(|used| row(used) > Some(own));
        backward.extend(later.map(|used| format!("{module} uses {used}")));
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
            "case template bugs",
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
    let graph = imports::graph(&imports::sources());
    let describe = |mut circle: Vec<&str>| {
        let first = (0..circle.len())
            .min_by_key(|&index| circle[index])
            .unwrap();
        circle.rotate_left(first);
        format!("{} -> {}", circle.join(" -> "), circle[0])
    };
    let circles = graph
        .keys()
        .filter_map(|module| imports::circle(&graph, module));
    let circles: BTreeSet<_> = circles.map(describe).collect();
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
