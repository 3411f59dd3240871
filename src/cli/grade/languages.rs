//! The languages that `ops grade` builds and runs by itself, and finding where a program starts.
//!
//! The sources are a copy in a folder of their own. Every path here is relative to that folder.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::source_files::{build_failed, files_in};
use crate::cli::paths::has_extension;
use crate::language::diagnostic::Diagnostic;

/// What a C or C++ compiler makes. No source file has such a name.
const EXECUTABLE: &str = "./.program.exe";
/// Where the Java compiler puts its classes.
const CLASS_FOLDER: &str = ".classes";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Language {
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        let all = [
            Self::C,
            Self::Cpp,
            Self::Java,
            Self::Python,
            Self::JavaScript,
        ];
        all.into_iter()
            .find(|language| has_extension(path, language.extensions()))
    }

    /// The one language of a program's sources. A mix of C and C++ counts as C++.
    pub fn of_sources(sources: &[PathBuf]) -> Result<Self, Diagnostic> {
        let mut languages: BTreeSet<_> = sources
            .iter()
            .filter_map(|source| Self::of_file(source))
            .collect();
        if languages.contains(&Self::Cpp) {
            languages.remove(&Self::C);
        }
        let reason = match Vec::from_iter(languages)[..] {
            [language] => return Ok(language),
            [] => "it holds no Python, C, C++, Java or JavaScript".to_owned(),
            [one, other, ..] => format!("it holds both {} and {}", one.name(), other.name()),
        };
        Err(build_failed(&reason))
    }

    /// The command that compiles the sources, if they need that.
    pub fn build_command(self, sources: &[PathBuf]) -> Option<Vec<OsString>> {
        let mut command = match self {
            Self::C => os_strings(&["cc", "-O2", "-I.", "-o", EXECUTABLE]),
            Self::Cpp => os_strings(&["c++", "-O2", "-std=gnu++20", "-I.", "-o", EXECUTABLE]),
            Self::Java => os_strings(&["javac", "-encoding", "UTF-8", "-d", CLASS_FOLDER]),
            Self::Python | Self::JavaScript => return None,
        };
        command.extend(sources.iter().map(|source| as_argument(source)));
        if self == Self::C {
            // A library must come after the files that use it.
            command.push("-lm".into());
        }
        Some(command)
    }

    /// The command that runs the program that has been built in `folder`.
    pub fn run_command(
        self,
        folder: &Path,
        sources: &[PathBuf],
    ) -> Result<Vec<OsString>, Diagnostic> {
        Ok(match self {
            Self::C | Self::Cpp => vec![folder.join(EXECUTABLE).into()],
            Self::Java => os_strings(&["java", "-cp", CLASS_FOLDER, &main_class(folder)?]),
            Self::Python => vec!["python3".into(), self.main_script(folder, sources)?],
            Self::JavaScript => vec!["node".into(), self.main_script(folder, sources)?],
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Java => &["java"],
            Self::Python => &["py"],
            Self::JavaScript => &["js", "mjs", "cjs"],
        }
    }

    /// The script that is named `main`, or else the only one that no other imports.
    fn main_script(self, folder: &Path, scripts: &[PathBuf]) -> Result<OsString, Diagnostic> {
        let mut candidates = scripts.to_vec();
        if scripts.iter().any(|script| has_main_name(script)) {
            candidates.retain(|script| has_main_name(script));
        } else {
            candidates.retain(|script| !is_imported(folder, script, scripts));
        }
        match candidates.as_slice() {
            [main] => Ok(as_argument(main)),
            _ => Err(build_failed(&format!(
                "it is not clear which file starts it; name that one main.{}",
                self.extensions()[0]
            ))),
        }
    }
}

fn has_main_name(script: &Path) -> bool {
    ["main", "__main__", "index"].contains(&stem(script).as_str())
}

/// The name for the copy of a file that is a whole program. Java wants a file to be named after its
/// public class, but students' files are often named after their authors.
pub(super) fn name_of_copy(file: &Path, language: Language) -> PathBuf {
    let name = PathBuf::from(file.file_name().unwrap_or_default());
    if language == Language::Java
        && let Some(class) = public_class(&read_text(file))
    {
        return format!("{class}.java").into();
    }
    // A compiler knows `.cpp`, but not `.CPP`.
    name.with_extension(file.extension().unwrap_or_default().to_ascii_lowercase())
}

/// The name of the public class that is indented least, and so is not inside another.
fn public_class(source: &str) -> Option<&str> {
    let mut lines: Vec<_> = source.lines().collect();
    lines.sort_by_key(|line| line.len() - line.trim_start().len());
    for line in lines {
        let is_comment = line.trim_start().starts_with(['/', '*']);
        if is_comment {
            continue;
        }
        let words: Vec<_> = words_of(line).filter(|&word| word != "final").collect();
        for window in words.windows(3) {
            if let &["public", "class", name] = window {
                return Some(name);
            }
        }
    }
    None
}

/// The compiled class that has a `main` method. Among several, it is the one named `Main`.
fn main_class(folder: &Path) -> Result<String, Diagnostic> {
    // A class file holds these if it declares `main(String[])`: the name after its length, and the type.
    const SIGNS_OF_MAIN: [&[u8]; 2] = [b"\x00\x04main", b"([Ljava/lang/String;)V"];
    let mut classes = Vec::new();
    let class_folder = folder.join(CLASS_FOLDER);
    for file in files_in(&class_folder)? {
        let bytes = fs::read(class_folder.join(&file)).unwrap_or_default();
        if SIGNS_OF_MAIN
            .iter()
            .all(|sign| memmem::find(&bytes, sign).is_some())
        {
            classes.push(file.with_extension(""));
        }
    }
    if classes.is_empty() {
        return Err(build_failed("no class has a `main` method"));
    }
    if classes.len() > 1 {
        classes.retain(|class| class.ends_with("Main"));
    }
    match classes.as_slice() {
        [class] => Ok(class.to_string_lossy().replace(['/', '\\'], ".")),
        _ => Err(build_failed(
            "several classes have a `main` method; name the right one `Main`",
        )),
    }
}

/// Whether another of the scripts has this one's name on a line with `import` or `require`.
fn is_imported(folder: &Path, script: &Path, scripts: &[PathBuf]) -> bool {
    let name = stem(script);
    let imports_it = |line: &str| {
        words_of(line).any(|word| word == "import" || word == "require")
            && words_of(line).any(|word| word == name)
    };
    let mut others = scripts.iter().filter(|other| other.as_path() != script);
    // Python imports a package's `__init__.py` by the name of the package.
    name == "__init__" || others.any(|other| read_text(&folder.join(other)).lines().any(imports_it))
}

/// With `./` before it, a name such as `-x.c` is not taken for an option.
fn as_argument(file: &Path) -> OsString {
    Path::new(".").join(file).into()
}

fn os_strings(texts: &[&str]) -> Vec<OsString> {
    texts.iter().map(OsString::from).collect()
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

fn stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn read_text(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}
