//! `--feedback`: a text file for each program.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::cli::files::{self, FilesInUse};
use crate::judge::grade::Grade;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::joined;
use crate::report;

/// File systems allow 255 bytes in a name, and the temporary name of a file being written is longer.
const MAX_NAME_BYTES: usize = 200;

pub(super) struct FeedbackFiles {
    /// One for each program, in their order.
    paths: Vec<PathBuf>,
    may_replace: bool,
}

impl FeedbackFiles {
    /// Checks that every file can be written, so that the work of a long run is not lost.
    pub fn prepare(
        folder: &Path,
        programs: &[PathBuf],
        may_replace: bool,
        in_use: &FilesInUse,
    ) -> Result<Self, Diagnostic> {
        fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::io("create", folder.display(), &error))?;
        let mut paths = Vec::new();
        for name in file_names(programs) {
            let path = folder.join(name);
            in_use.check_not_replaced(&path)?;
            files::check_writable(&path, may_replace)?;
            paths.push(path);
        }
        Ok(Self { paths, may_replace })
    }

    pub fn write(&self, grades: &[Grade]) -> Result<(), Diagnostic> {
        for (path, grade) in self.paths.iter().zip(grades) {
            let text = report::grade::feedback(grade);
            files::write(path, text.as_bytes(), self.may_replace)?;
        }
        Ok(())
    }
}

/// Each program's path below the folder that they all share, with `-` for `/`. So `class/ann/game.py`
/// and `class/bo/game.py` get `ann-game.py.txt` and `bo-game.py.txt`.
fn file_names(programs: &[PathBuf]) -> Vec<String> {
    let paths: Vec<_> = programs.iter().map(|program| parts(program)).collect();
    let shared = shared_folders(&paths);
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for path in &paths {
        let mut stem = joined(&path[shared..], "-");
        stem.truncate(stem.floor_char_boundary(MAX_NAME_BYTES));
        let mut name = format!("{stem}.txt");
        let mut copies = 1;
        // Some file systems ignore letter case.
        while !taken.insert(name.to_lowercase()) {
            copies += 1;
            name = format!("{stem}-{copies}.txt");
        }
        names.push(name);
    }
    names
}

/// The names of a path's folders and of its file.
fn parts(path: &Path) -> Vec<String> {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut parts = Vec::new();
    for component in path.components() {
        if let Component::Normal(name) = component {
            parts.push(name.to_string_lossy().into_owned());
        }
    }
    parts
}

/// How many folders all the paths start with.
fn shared_folders(paths: &[Vec<String>]) -> usize {
    let shortest = paths.iter().map(Vec::len).min().unwrap_or(0);
    (0..shortest.saturating_sub(1))
        .take_while(|&depth| paths.iter().all(|path| path[depth] == paths[0][depth]))
        .count()
}
