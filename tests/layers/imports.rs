//! Which file of `src` uses which. A name counts as coming from the file that defines it, so a
//! parent that only declares and re-exports its children does not use them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

/// A module's path from the crate's root, such as `board::search`. The root's is empty.
pub type Module = String;

/// The files that each file uses.
pub type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// The code of each module, without its comments and its tests.
pub fn sources() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut paths) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let module = name.to_str().unwrap().replace(['/', '\\'], "::");
        if name.ends_with("tests") || ["main", "fuzz", "testing"].contains(&module.as_str()) {
            continue;
        }
        if let Ok(entries) = fs::read_dir(&path) {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines();
        let code: Vec<_> = code
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        sources.insert(
            if module == "lib" {
                Module::new()
            } else {
                module
            },
            code.join("\n"),
        );
    }
    sources
}

pub fn graph(sources: &BTreeMap<Module, String>) -> Graph {
    let files: BTreeMap<_, _> = sources
        .iter()
        .map(|(module, code)| (module.clone(), File::read(code)))
        .collect();
    let uses = |(module, file): (&Module, &File)| {
        let used = file.paths.iter().map(|path| definer(&files, module, path));
        (module.clone(), used.filter(|used| used != module).collect())
    };
    files.iter().map(uses).collect()
}

/// The shortest chain of uses that leads from a file back to it.
pub fn circle<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut chains, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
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

#[derive(Default)]
struct File {
    /// The path of each name that a `use` brings in.
    imports: BTreeMap<String, String>,
    /// The paths in its private `use` items and in the rest of its code.
    paths: Vec<String>,
}

impl File {
    fn read(code: &str) -> Self {
        let (mut file, mut words) = (Self::default(), Vec::new());
        for statement in code.split_inclusive(';') {
            let is_use = |line: &&str| line.split_whitespace().take(2).any(|word| word == "use");
            let Some(line) = statement.lines().find(is_use) else {
                // Every second part is a string.
                let outside_strings = statement.split('"').step_by(2);
                let is_separator = |sign: char| !sign.is_alphanumeric() && !"_:.".contains(sign);
                words.extend(outside_strings.flat_map(|part| part.split(is_separator)));
                continue;
            };
            let (_, tree) = statement[statement.find(line).unwrap()..]
                .split_once("use ")
                .unwrap();
            for (name, path) in leaves(tree) {
                file.paths
                    .extend((!line.starts_with("pub")).then(|| path.clone()));
                file.imports.insert(name, path);
            }
        }
        // A lone word in lower case may be a variable.
        let paths = words.iter().filter_map(|word| word.split('.').next());
        let paths =
            paths.filter(|path| path.contains("::") || path.starts_with(char::is_uppercase));
        file.paths.extend(paths.map(str::to_owned));
        file
    }
}

/// `a::{self, b as c};` gives `a` for the name `a`, and `a::b` for `c`.
fn leaves(tree: &str) -> Vec<(String, String)> {
    let (mut leaves, mut prefixes) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, end) = piece.split_at(piece.len() - 1);
        let text = text.trim();
        if end == "{" {
            prefixes.push(text);
        } else if !text.is_empty() {
            let path = prefixes.concat() + text.split(' ').next().unwrap();
            let path = path.trim_end_matches("::self");
            let name = if text == "self" { path } else { text }
                .rsplit([' ', ':'])
                .next()
                .unwrap();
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
