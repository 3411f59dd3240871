//! Finding the files that paths name.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic};

/// Each path that is not a folder, and the files with one of the extensions under each that is.
/// Each comes once, in a stable order.
pub(super) fn files(paths: &[PathBuf], extensions: &[&str]) -> Vec<Result<PathBuf, Diagnostic>> {
    let expand = |path: &PathBuf| {
        if path.is_dir() { under(path, extensions) } else { vec![Ok(path.clone())] }
    };
    let mut seen = HashSet::new();
    let mut is_new =
        |file: &PathBuf| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone()));
    paths.iter().flat_map(expand).filter(|file| file.as_ref().map_or(true, &mut is_new)).collect()
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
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

fn under(root: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, Diagnostic>> {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    // A link to a folder above the root would be a loop.
    let real_root = root.canonicalize().unwrap_or_default();
    let mut visited: HashSet<_> = real_root.ancestors().skip(1).map(Path::to_owned).collect();
    let mut is_new =
        |folder: &Path| folder.canonicalize().map_or(true, |real| visited.insert(real));
    // Linked folders are walked last, so that a folder with several names is found by its own.
    let mut folders = VecDeque::from([root.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        if !is_new(&folder) {
            continue;
        }
        let entries = WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| {
            !is_ignored(entry) && (!entry.file_type().is_dir() || is_new(entry.path()))
        });
        for entry in entries {
            match entry {
                Ok(entry) if entry.path().is_dir() => {
                    if entry.path_is_symlink() {
                        folders.push_back(entry.into_path());
                    }
                }
                Ok(entry) if has_extension(entry.path(), extensions) => {
                    files.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&folder).display().to_string();
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    errors.push(Err(Diagnostic::io("read", path, &cause)));
                }
            }
        }
    }
    if files.is_empty() && errors.is_empty() {
        let kinds = one_of(extensions.iter().map(|extension| format!("*.{extension}")));
        let message = format!("the folder {} holds no {kinds} file", root.display());
        return vec![Err(Diagnostic::new(Code::Usage, message).in_file(root.display()))];
    }
    files.sort();
    files.into_iter().map(|file| require_regular(&file).map(|()| file)).chain(errors).collect()
}

/// Hidden files are ignored too: editors and archivers leave `.#x.ops` and `._x.ops` behind.
fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let is_build_folder = name == "target" && entry.path().is_dir();
    name.as_encoded_bytes().starts_with(b".") || is_build_folder
}
