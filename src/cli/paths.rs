//! Finding the files that paths name.

use std::collections::{HashSet, VecDeque};
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic};

/// A search for the files with certain extensions under a folder.
struct FolderSearch<'a> {
    root: &'a Path,
    extensions: &'a [&'a str],
    folders_to_visit: VecDeque<PathBuf>,
    /// The real paths of the folders that must not be entered again.
    visited: HashSet<PathBuf>,
    files: Vec<PathBuf>,
    errors: Vec<Diagnostic>,
}

/// The paths, with each folder replaced by the files under it that have one of the extensions.
/// Each file comes once, in a stable order.
pub(super) fn files(paths: &[PathBuf], extensions: &[&str]) -> Vec<Result<PathBuf, Diagnostic>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(FolderSearch::new(path, extensions).run());
        } else {
            found.push(Ok(path.clone()));
        }
    }
    let mut seen = HashSet::new();
    let mut distinct = Vec::new();
    for entry in found {
        let is_new = match &entry {
            Ok(file) => seen.insert(path::absolute(file).unwrap_or_else(|_| file.clone())),
            Err(_) => true,
        };
        if is_new {
            distinct.push(entry);
        }
    }
    distinct
}

/// Whether a path has one of the extensions, in any letter case.
pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(own) = path.extension() else {
        return false;
    };
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Fails for a pipe or a device, since reading one that no one asked for could wait for ever.
pub(super) fn require_regular(path: &Path) -> Result<(), Diagnostic> {
    let error = match path.metadata() {
        Ok(metadata) if metadata.is_file() => return Ok(()),
        Ok(_) => io::Error::other("it is not a regular file"),
        Err(error) => error,
    };
    Err(Diagnostic::io("read", path.display(), &error))
}

impl<'a> FolderSearch<'a> {
    fn new(root: &'a Path, extensions: &'a [&'a str]) -> Self {
        // A link to a folder above the root would be a loop.
        let real_root = root.canonicalize().unwrap_or_default();
        let above_root = real_root.ancestors().skip(1).map(Path::to_owned);
        Self {
            root,
            extensions,
            folders_to_visit: VecDeque::from([root.to_owned()]),
            visited: above_root.collect(),
            files: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// The files in the order of their paths, and then an error for each unreadable folder.
    fn run(mut self) -> Vec<Result<PathBuf, Diagnostic>> {
        while let Some(folder) = self.folders_to_visit.pop_front() {
            self.visit(&folder);
        }
        if self.files.is_empty() && self.errors.is_empty() {
            return vec![Err(self.nothing_found())];
        }
        self.files.sort();
        let mut results = Vec::new();
        for file in self.files {
            results.push(require_regular(&file).map(|()| file));
        }
        results.extend(self.errors.into_iter().map(Err));
        results
    }

    fn visit(&mut self, folder: &Path) {
        if let Ok(real_path) = folder.canonicalize()
            && !self.visited.insert(real_path)
        {
            return;
        }
        let entries = match visible_entries(folder) {
            Ok(entries) => entries,
            Err(error) => {
                let error = Diagnostic::io("read", folder.display(), &error);
                self.errors.push(error);
                return;
            }
        };
        for path in entries {
            if path.is_dir() && path.is_symlink() {
                // Links come last, so that a folder with several names is found by its own.
                self.folders_to_visit.push_back(path);
            } else if path.is_dir() {
                self.folders_to_visit.push_front(path);
            } else if has_extension(&path, self.extensions)
                && !self.is_in_kattis_files_folder(&path)
            {
                let short_path = path.strip_prefix(".").unwrap_or(&path);
                self.files.push(short_path.to_owned());
            }
        }
    }

    /// Whether a `.in` file lies in a folder such as `1.files`. There a Kattis package keeps files
    /// that a solution may open during the case `1.in`, and which are no inputs themselves.
    fn is_in_kattis_files_folder(&self, path: &Path) -> bool {
        let below_root = path.strip_prefix(self.root).unwrap_or(path);
        let mut folders = below_root.ancestors().skip(1);
        has_extension(path, &["in"]) && folders.any(|folder| has_extension(folder, &["files"]))
    }

    fn nothing_found(&self) -> Diagnostic {
        let root = self.root.display();
        let extensions = self.extensions.iter();
        let patterns = one_of(extensions.map(|extension| format!("*.{extension}")));
        let message = format!("the folder {root} holds no {patterns} file");
        Diagnostic::new(Code::Usage, message).in_file(root)
    }
}

/// The sorted entries of a folder, without Cargo's `target` and without hidden ones, such as the
/// `.#x.ops` and `._x.ops` that editors and archivers leave behind.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "target" {
            paths.push(folder.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}
