//! The commands of `--build` and `--run`, which have `{file}` and `{out}` in their words.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};

const FILE: &str = "{file}";
const OUT: &str = "{out}";
const SHELL_OPERATORS: [&str; 4] = ["|", "&&", "||", ";"];

/// A command that is split into words already, so that a name put into it stays within its word.
#[derive(Clone)]
pub(super) struct CommandTemplate {
    words: Vec<String>,
}

impl CommandTemplate {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let words = shlex::split(text).ok_or("a quote is not closed, or a `\\` is at the end")?;
        if words.is_empty() {
            return Err("it names no command");
        }
        if words.iter().any(|word| is_shell_syntax(word)) {
            return Err("it runs without a shell; for one, write `sh -c '... \"$0\" ...' {file}`");
        }
        Ok(Self { words })
    }

    pub fn has_file(&self) -> bool {
        self.words.iter().any(|word| word.contains(FILE))
    }

    /// Whether it starts the submission or what was built from it, and not a tool such as `python3`.
    pub fn starts_submission(&self) -> bool {
        self.words[0].contains(FILE) || self.words[0].contains(OUT)
    }

    /// Refuses to put an odd name into a word that holds spaces. Such a word is likely to be a script,
    /// as in `sh -c 'cat {file}'`, where the name `a;rm x` would be run.
    pub fn check_name(&self, file: &Path) -> Result<(), Diagnostic> {
        let name = file.to_string_lossy();
        let is_plain = |letter: char| letter.is_alphanumeric() || "/\\._-".contains(letter);
        let script = self
            .words
            .iter()
            .find(|word| word.contains(FILE) && word.contains(char::is_whitespace));
        match script {
            Some(script) if !name.chars().all(is_plain) => {
                let message = format!(
                    "the name {} could be run as code inside {}",
                    quoted(&name),
                    quoted(script)
                );
                let help = "make `{file}` a word of its own, as in `sh -c 'cat \"$0\"' {file}`";
                Err(Diagnostic::new(Code::Usage, message).with_help(help))
            }
            Some(_) | None => Ok(()),
        }
    }

    pub fn unfilled(&self) -> Vec<OsString> {
        self.words.iter().map(OsString::from).collect()
    }

    /// The words, with the paths in place of `{file}` and `{out}`.
    pub fn fill(&self, file: &Path, out: &Path) -> Vec<OsString> {
        // Without `./`, `-x` is an option, `@x` a file of arguments, and a first word is sought in PATH.
        let needs_dot =
            file.to_string_lossy().starts_with(['-', '@', '+']) || self.words[0].starts_with(FILE);
        let file = if needs_dot {
            Path::new(".").join(file)
        } else {
            PathBuf::from(file)
        };
        self.words
            .iter()
            .map(|word| fill_word(word, &file, out))
            .collect()
    }
}

fn is_shell_syntax(word: &str) -> bool {
    SHELL_OPERATORS.contains(&word) || word.starts_with(['<', '>']) || word.starts_with("2>")
}

/// Unlike two calls of `replace`, this leaves a `{out}` in the file's own name as it is.
fn fill_word(word: &str, file: &Path, out: &Path) -> OsString {
    let mut filled = OsString::new();
    for (index, around_file) in word.split(FILE).enumerate() {
        if index > 0 {
            filled.push(file);
        }
        for (index, text) in around_file.split(OUT).enumerate() {
            if index > 0 {
                filled.push(out);
            }
            filled.push(text);
        }
    }
    filled
}
