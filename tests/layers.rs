//! Imports go one way, so that the list of folders in `src` is the architecture.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use itself and those in the rows above it.
const LAYERS: [&[&str]; 8] = [
    &["progress"],
    &["board"],
    &["keypad"],
    &["language"],
    &["judge"],
    &["report"],
    &["debugger"],
    &["cli"],
];

/// The same, for the stages inside `language`.
const STAGES: [&[&str]; 8] = [
    &["diagnostic"],
    &["source"],
    &["syntax"],
    &["machine"],
    &["run", "solve"],
    &["analysis"],
    &["fix"],
    &["api"],
];

/// The files that only declare modules, or only serve tests.
const OUTSIDE: [&str; 4] = ["lib", "main", "fuzz", "testing"];

/// What only `cli` may do.
const WORLD: [&str; 7] =
    ["std::process", "std::env", "fs::write", "io::stdin", "io::stdout", "io::stderr", "println!"];

fn source_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each file under `folder`, with the module that it belongs to and its code without its tests.
fn modules(folder: &str) -> Vec<(PathBuf, String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let files = source_files(&folder).into_iter().filter(|path| {
        !path.iter().rev().take(2).any(|part| part == "tests.rs" || part == "tests")
    });
    let describe = |path: PathBuf| {
        let first = path.strip_prefix(&folder).unwrap().iter().next().unwrap();
        let module = first.to_str().unwrap().trim_end_matches(".rs").to_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        (path, module, code.join("\n"))
    };
    files.map(describe).filter(|(_, module, _)| !OUTSIDE.contains(&module.as_str())).collect()
}

fn assert_one_way(folder: &str, prefix: &str, layers: &[&[&str]]) {
    let row = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    for (path, module, code) in modules(folder) {
        let own = row(&module).unwrap_or_else(|| panic!("`{module}` has no layer"));
        for path_after in code.split(prefix).skip(1) {
            let used = path_after.split(|sign: char| !sign.is_alphanumeric()).next().unwrap();
            assert!(
                used == module
                    || row(used).is_some_and(|used| used < own)
                    || own == layers.len() - 1,
                "{} uses {prefix}{}",
                path.display(),
                path_after.lines().next().unwrap()
            );
        }
    }
}

#[test]
fn a_module_uses_only_the_layers_above_it() {
    assert_one_way("src", "crate::", &LAYERS);
}

#[test]
fn a_stage_of_the_language_uses_only_the_stages_before_it() {
    assert_one_way("src/language", "crate::language::", &STAGES);
}

#[test]
fn only_the_command_line_touches_streams_processes_and_the_environment() {
    for (path, _, code) in modules("src").into_iter().filter(|(_, module, _)| module != "cli") {
        for name in WORLD {
            assert!(!code.contains(name), "{} uses {name}", path.display());
        }
    }
}
