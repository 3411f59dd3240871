//! Which file of `src` uses which. A name counts as coming from the file that defines it, so a
//! parent that only declares and re-exports its children does not use them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// A module's path from the crate's root, such as `board::search`. The root's is empty.
pub type Module = String;

/// The files that each file uses.
pub type Graph = BTreeMap<Module, BTreeSet<Module>>;

pub static GRAPH: LazyLock<Graph> = LazyLock::new(|| graph(&sources()));

/// The modules that stand outside the layers.
const UNLAYERED: [&str; 3] = ["main", "fuzz", "testing"];

/// The code of each module, without its comments and its tests.
pub fn sources() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = BTreeMap::new();
    let mut paths = vec![root.clone()];
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let module = name.to_str().unwrap().replace(['/', '\\'], "::");
        if name.ends_with("tests") || UNLAYERED.contains(&module.as_str()) {
            continue;
        }
        if path.is_dir() {
            paths.extend(
                fs::read_dir(&path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
            continue;
        }
        let module = if module == "lib" {
            Module::new()
        } else {
            module
        };
        sources.insert(module, code_of(&fs::read_to_string(&path).unwrap()));
    }
    sources
}

fn code_of(text: &str) -> String {
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<&str> = before_tests
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    lines.join("\n")
}

fn graph(sources: &BTreeMap<Module, String>) -> Graph {
    let files: BTreeMap<Module, File> = sources
        .iter()
        .map(|(module, code)| (module.clone(), File::read(code)))
        .collect();
    let mut graph = Graph::new();
    for (module, file) in &files {
        let mut used: BTreeSet<Module> = file
            .paths
            .iter()
            .map(|path| definer(&files, module, path))
            .collect();
        used.remove(module);
        graph.insert(module.clone(), used);
    }
    graph
}

/// The shortest chain of uses that leads from a file back to it.
pub fn circle<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let mut chains = VecDeque::from([vec![start]]);
    let mut seen = BTreeSet::new();
    while let Some(chain) = chains.pop_front() {
        for next in &graph[chain[chain.len() - 1]] {
            if next == start {
                return Some(chain);
            } else if seen.insert(next) {
                chains.push_back([&chain[..], &[next]].concat());
            }
        }
    }
    None
}

/// The paths that one file names.
#[derive(Default)]
struct File {
    /// The path of each name that a `use` brings in.
    imports: BTreeMap<String, String>,
    /// The paths in its private `use` items and in the rest of its code.
    paths: Vec<String>,
}

impl File {
    fn read(code: &str) -> Self {
        let mut file = Self::default();
        for statement in code.split_inclusive(';') {
            match statement.lines().find(|line| starts_use(line)) {
                Some(first_line) => file.add_use(&statement[statement.find(first_line).unwrap()..]),
                None => file.add_paths_in(statement),
            }
        }
        file
    }

    fn add_use(&mut self, item: &str) {
        let (_, tree) = item.split_once("use ").unwrap();
        for (name, path) in leaves(tree) {
            if !item.starts_with("pub") {
                self.paths.push(path.clone());
            }
            self.imports.insert(name, path);
        }
    }

    fn add_paths_in(&mut self, code: &str) {
        // Every second part is a string.
        for outside_strings in code.split('"').step_by(2) {
            for word in
                outside_strings.split(|sign: char| !sign.is_alphanumeric() && !"_:.".contains(sign))
            {
                let path = word.split('.').next().unwrap();
                // A lone word in lower case may be a variable.
                if path.contains("::") || path.starts_with(char::is_uppercase) {
                    self.paths.push(path.to_owned());
                }
            }
        }
    }
}

/// Whether a line starts with `use`, or with a visibility and then `use`.
fn starts_use(line: &str) -> bool {
    line.split_whitespace().take(2).any(|word| word == "use")
}

/// Each name of a `use` with its path. `a::{self, b as c};` gives `a` for `a`, and `a::b` for `c`.
fn leaves(tree: &str) -> Vec<(String, String)> {
    let mut leaves = Vec::new();
    let mut prefixes = Vec::new();
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, end) = piece.split_at(piece.len() - 1);
        let text = text.trim();
        if end == "{" {
            prefixes.push(text);
        } else if !text.is_empty() {
            let path = prefixes.concat() + text.split(' ').next().unwrap();
            let path = path.trim_end_matches("::self");
            let named = if text == "self" { path } else { text };
            let name = named.rsplit([' ', ':']).next().unwrap();
            leaves.push((name.to_owned(), path.to_owned()));
        }
        if end == "}" {
            prefixes.pop();
        }
    }
    leaves
}

/// The file that defines what `path` means in `module`. For another crate's item, it is `module`.
fn definer(files: &BTreeMap<Module, File>, module: &str, path: &str) -> Module {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = format!("{module}::{first}")
        .trim_start_matches(':')
        .to_owned();
    match (first, files[module].imports.get(first)) {
        ("crate", _) => definer(files, "", rest),
        ("super", _) => definer(files, module.rsplit_once("::").unwrap_or_default().0, rest),
        ("self", _) => definer(files, module, rest),
        ("", _) => module.to_owned(),
        _ if files.contains_key(&child) => definer(files, &child, rest),
        // `use memchr::memchr` names a crate first, and not itself.
        (_, Some(import)) if import.split("::").next() != Some(first) => {
            definer(files, module, &format!("{import}::{rest}"))
        }
        _ => module.to_owned(),
    }
}

#[test]
fn a_name_is_followed_through_re_exports_to_the_file_that_defines_it() {
    let sources = [
        ("", "mod a;\nmod d;"),
        (
            "a",
            "mod b;\nmod c;\npub use b::One;\npub(crate) use c::{self as other, two};",
        ),
        ("a::b", "use crate::d::{\n    Three, four,\n};"),
        ("a::c", "use super::One;\nuse std::fmt;"),
        ("d", "use crate::a;\nfn four() { a::two() }"),
    ];
    let graph = graph(
        &sources
            .map(|(module, code)| (module.to_owned(), code.to_owned()))
            .into(),
    );
    assert_eq!(circle(&graph, "d").unwrap(), ["d", "a::c", "a::b"]);
    assert_eq!(circle(&graph, "a"), None);
}
