//! The files that a run reads, which even `--force` must not replace.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::identity::FileId;
use crate::language::diagnostic::{Code, Diagnostic};

/// The signs that may touch a file's name in an argument, as in `--data=in.txt` or `./game<keys`.
const NAME_SEPARATORS: [char; 9] = ['=', ',', '<', '>', '|', '&', ';', '(', ')'];

/// The files that a run reads. Each is known under every name and link that leads to it.
#[derive(Default)]
pub(crate) struct FilesInUse {
    files: HashSet<FileId>,
}

impl FilesInUse {
    /// Adds a file. As on the command line, `-` is standard input, which may come from a file.
    pub fn add(&mut self, path: &Path) {
        let path = if path == "-" {
            Path::new("/dev/stdin")
        } else {
            path
        };
        // Writing to a terminal or a pipe replaces nothing.
        if path.is_file() {
            self.files.extend(FileId::of(path));
        }
    }

    /// Adds the program of a command, and every file that its arguments name.
    pub fn add_command(&mut self, words: &[OsString]) {
        self.add_command_in(Path::new("."), words);
    }

    /// The same, for a command that runs in another folder.
    pub fn add_command_in(&mut self, folder: &Path, words: &[OsString]) {
        if let Some(program) = words.first() {
            self.add_from_search_path(Path::new(program));
        }
        for word in words {
            self.add(&folder.join(word));
            for name in names_within(&word.to_string_lossy()) {
                self.add(&folder.join(name));
            }
        }
    }

    /// Fails if writing to `destination` would replace one of the files.
    pub fn check_not_replaced(&self, destination: &Path) -> Result<(), Diagnostic> {
        if !FileId::of(destination).is_some_and(|file| self.files.contains(&file)) {
            return Ok(());
        }
        let name = destination.display();
        let message = format!("saving would replace {name}, which this run uses");
        Err(Diagnostic::new(Code::Usage, message).with_help("save under another name"))
    }

    /// Adds the file that `PATH` gives for a program whose name has no folder in it.
    fn add_from_search_path(&mut self, program: &Path) {
        if program.components().count() > 1 {
            return;
        }
        let search_path = env::var_os("PATH").unwrap_or_default();
        for folder in env::split_paths(&search_path) {
            self.add(&folder.join(program));
        }
    }
}

/// The parts of an argument that may name files. It may be a whole command, as after `sh -c`.
fn names_within(argument: &str) -> Vec<String> {
    let words = shlex::split(argument).unwrap_or_default();
    let mut names = Vec::new();
    for word in words.iter().map(String::as_str).chain([argument]) {
        names.push(word.to_owned());
        names.extend(word.split(NAME_SEPARATORS).map(str::to_owned));
    }
    names
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_in_use_under_every_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("log"), "read").unwrap();
        fs::write(path("copy"), "read").unwrap();
        fs::hard_link(path("log"), path("hard")).unwrap();
        std::os::unix::fs::symlink("log", path("soft")).unwrap();

        let mut in_use = FilesInUse::default();
        in_use.add(&path("log"));
        for name in ["log", "./log", "hard", "soft"] {
            assert!(in_use.check_not_replaced(&path(name)).is_err(), "{name}");
        }
        for name in ["copy", "new"] {
            assert!(in_use.check_not_replaced(&path(name)).is_ok(), "{name}");
        }
    }

    #[test]
    fn a_command_uses_the_files_named_within_its_arguments() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my keys");
        fs::write(&file, "read").unwrap();
        let arguments = [
            ("my keys", true),
            ("--keys=my keys", true),
            ("./game<'my keys' | head", true),
            ("my other keys", false),
        ];
        for (argument, is_used) in arguments {
            let mut in_use = FilesInUse::default();
            in_use.add_command_in(folder.path(), &["sh".into(), argument.into()]);
            let is_refused = in_use.check_not_replaced(&file).is_err();
            assert_eq!(is_refused, is_used, "{argument}");
        }
    }
}
