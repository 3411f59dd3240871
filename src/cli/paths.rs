//! Finding the files that paths name.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic};

/// Each path that is no folder, and the files with one of the extensions under each that is. Each
/// comes once, in a stable order.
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

fn under(folder: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, Diagnostic>> {
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_passed_over(entry));
    let file = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => {
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            (has_extension(path, extensions) && !path.is_dir()).then(|| Ok(path.to_owned()))
        }
        Err(error) => {
            let path = error.path().unwrap_or(folder).display().to_string();
            let cause =
                error.into_io_error().unwrap_or_else(|| io::Error::other("it links to itself"));
            Some(Err(Diagnostic::io("read", path, &cause)))
        }
    };
    let files: Vec<_> = entries.filter_map(file).collect();
    if files.is_empty() {
        let kinds = one_of(extensions.iter().map(|extension| format!("*.{extension}")));
        let message = format!("the folder {} holds no {kinds} file", folder.display());
        return vec![Err(Diagnostic::new(Code::Usage, message).in_file(folder.display()))];
    }
    files
}

/// Hidden files go too: editors and archivers leave `.#x.ops` and `._x.ops` behind.
fn is_passed_over(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let is_build_folder = name == "target" && entry.file_type().is_dir();
    entry.depth() > 0 && (name.as_encoded_bytes().starts_with(b".") || is_build_folder)
}
