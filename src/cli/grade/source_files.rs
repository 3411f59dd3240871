//! Listing the files of a submission, and the report for one that cannot be built.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::language::diagnostic::wording::cause;
use crate::language::diagnostic::{Code, Diagnostic};

/// Folders that tools leave in a submission, and that are not copied with it.
const SKIPPED_FOLDERS: [&str; 3] = ["__MACOSX", "__pycache__", "venv"];

/// The regular files below a folder, as sorted relative paths. Hidden entries, links to folders and
/// [`SKIPPED_FOLDERS`] are left out.
pub(super) fn files_in(root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).map_err(|error| cannot_read(&error))? {
            let entry = entry.map_err(|error| cannot_read(&error))?;
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(b".")
                || SKIPPED_FOLDERS.iter().any(|skipped| name == *skipped)
            {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(folder.join(name));
            } else if entry.path().is_file() {
                files.push(folder.join(name));
            }
        }
    }
    files.sort();
    Ok(files)
}

pub(super) fn cannot_read(error: &io::Error) -> Diagnostic {
    build_failed(&format!("it cannot be read: {}", cause(error)))
}

pub(super) fn build_failed(reason: &str) -> Diagnostic {
    Diagnostic::new(Code::BuildFailed, reason)
}
