//! The languages that `ops grade` builds and runs by itself, and finding where a program starts.
//!
//! The sources are a copy in a folder of their own. Every path here is relative to that folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::cli::paths::has_extension;

/// What a C or C++ compiler makes. No source file has such a name.
const EXECUTABLE: &str = "./.program.exe";
/// Where the Java compiler puts its classes.
pub(super) const CLASS_FOLDER: &str = ".classes";
/// Among several scripts, the one with such a name is where the program starts.
const MAIN_NAMES: [&str; 3] = ["main", "__main__", "index"];

#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// The one language of a program's sources, or else why there is none.
    pub fn of_sources(sources: &[PathBuf]) -> Result<Self, String> {
        let mut languages = sources.iter().filter_map(|source| Self::of_file(source));
        let mut language = languages
            .next()
            .ok_or("it holds no Python, C, C++, Java or JavaScript")?;
        for other in languages {
            language = match (language, other) {
                _ if language == other => language,
                (Self::C, Self::Cpp) | (Self::Cpp, Self::C) => Self::Cpp,
                _ => {
                    return Err(format!(
                        "it holds both {} and {}",
                        language.name(),
                        other.name()
                    ));
                }
            };
        }
        Ok(language)
    }

    /// The command that compiles the sources, if they need that.
    pub fn build_command(self, sources: &[PathBuf]) -> Option<Vec<OsString>> {
        let (start, end): (&[&str], &[&str]) = match self {
            Self::C => (&["cc", "-O2", "-I.", "-o", EXECUTABLE], &["-lm"]),
            Self::Cpp => (
                &["c++", "-O2", "-std=gnu++20", "-I.", "-o", EXECUTABLE],
                &[],
            ),
            Self::Java => (&["javac", "-encoding", "UTF-8", "-d", CLASS_FOLDER], &[]),
            Self::Python | Self::JavaScript => return None,
        };
        let mut command = words(start);
        command.extend(sources.iter().map(|source| as_argument(source)));
        command.extend(words(end));
        Some(command)
    }

    /// The command that runs the program, or else why it is not known. `files` are its sources or,
    /// for Java, the files in [`CLASS_FOLDER`].
    pub fn run_command(self, folder: &Path, files: &[PathBuf]) -> Result<Vec<OsString>, String> {
        Ok(match self {
            Self::C | Self::Cpp => vec![folder.join(EXECUTABLE).into()],
            Self::Java => words(&["java", "-cp", CLASS_FOLDER, &main_class(folder, files)?]),
            Self::Python => vec!["python3".into(), self.main_script(folder, files)?],
            Self::JavaScript => vec!["node".into(), self.main_script(folder, files)?],
        })
    }

    /// Whether what is run is the product of the build, and not a tool that must be installed.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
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

    /// The only script, or the one named `main`, or the only one that no other mentions.
    fn main_script(self, folder: &Path, files: &[PathBuf]) -> Result<OsString, String> {
        let scripts: Vec<_> = files
            .iter()
            .filter(|file| Self::of_file(file) == Some(self))
            .collect();
        let mut candidates = scripts.clone();
        candidates.retain(|script| MAIN_NAMES.contains(&stem(script).as_str()));
        if candidates.is_empty() {
            candidates.clone_from(&scripts);
            candidates.retain(|script| !is_imported(folder, script, &scripts));
        }
        match candidates.as_slice() {
            [main] => Ok(as_argument(main)),
            _ => Err(format!(
                "it is not clear which file starts it; name that one main.{}",
                self.extensions()[0]
            )),
        }
    }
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
        if line.trim_start().starts_with(['/', '*']) {
            continue;
        }
        let words: Vec<_> = words_of(line).filter(|&word| word != "final").collect();
        if let Some(&[_, _, name]) = words
            .windows(3)
            .find(|three| three[..2] == ["public", "class"])
        {
            return Some(name);
        }
    }
    None
}

/// The compiled class that has a `main` method. Among several, it is the one named `Main`.
fn main_class(folder: &Path, files: &[PathBuf]) -> Result<String, String> {
    // A class file holds these two strings if it declares `main(String[])`.
    const SIGNS_OF_MAIN: [&[u8]; 2] = [b"\x00\x04main", b"([Ljava/lang/String;)V"];
    let mut classes = Vec::new();
    for file in files {
        let bytes = fs::read(folder.join(CLASS_FOLDER).join(file)).unwrap_or_default();
        if SIGNS_OF_MAIN
            .iter()
            .all(|sign| memmem::find(&bytes, sign).is_some())
        {
            classes.push(file.with_extension(""));
        }
    }
    if classes.is_empty() {
        return Err("no class has a `main` method".to_owned());
    }
    if classes.len() > 1 {
        classes.retain(|class| class.ends_with("Main"));
    }
    match classes.as_slice() {
        [class] => Ok(class.to_string_lossy().replace(['/', '\\'], ".")),
        _ => Err("several classes have a `main` method; name the right one `Main`".to_owned()),
    }
}

/// Whether another of the scripts has this one's name on a line with `import` or `require`.
fn is_imported(folder: &Path, script: &Path, scripts: &[&PathBuf]) -> bool {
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

fn words(texts: &[&str]) -> Vec<OsString> {
    texts.iter().map(OsString::from).collect()
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| !sign.is_alphanumeric() && sign != '_')
        .filter(|word| !word.is_empty())
}

fn stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn read_text(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}
