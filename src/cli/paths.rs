//! Finding the files that paths name.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic};

/// Each path that is not a folder, and the files with one of the extensions under each that is.
/// Each comes once, in a stable order.
pub(super) fn files(paths: &[PathBuf], extensions: &[&str]) -> Vec<Result<PathBuf, Diagnostic>> {
    let expand = |path: &PathBuf| {
        if path.is_dir() {
            under(path, extensions)
        } else {
            vec![Ok(path.clone())]
        }
    };
    let mut seen = HashSet::new();
    let mut is_new =
        |file: &PathBuf| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone()));
    paths
        .iter()
        .flat_map(expand)
        .filter(|file| file.as_ref().map_or(true, &mut is_new))
        .collect()
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|wanted| own.eq_ignore_ascii_case(wanted))
    })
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
    let mut folders = VecDeque::from([root.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        if folder
            .canonicalize()
            .is_ok_and(|real| !visited.insert(real))
        {
            continue;
        }
        let entries = entries(&folder).unwrap_or_else(|error| {
            errors.push(Err(Diagnostic::io("read", folder.display(), &error)));
            Vec::new()
        });
        for path in entries {
            match (path.is_dir(), path.is_symlink()) {
                // Linked folders come last, so that a folder with several names is found by its own.
                (true, true) => folders.push_back(path),
                (true, false) => folders.push_front(path),
                (false, _) if has_extension(&path, extensions) => {
                    files.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
                }
                (false, _) => {}
            }
        }
    }
    if files.is_empty() && errors.is_empty() {
        let kinds = one_of(extensions.iter().map(|extension| format!("*.{extension}")));
        let message = format!("the folder {} holds no {kinds} file", root.display());
        return vec![Err(
            Diagnostic::new(Code::Usage, message).in_file(root.display())
        )];
    }
    files.sort();
    files
        .into_iter()
        .map(|file| require_regular(&file).map(|()| file))
        .chain(errors)
        .collect()
}

/// Without `target` and hidden ones: editors and archivers leave `.#x.ops` and `._x.ops` behind.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names: Vec<_> = fs::read_dir(folder)?
        .map(|it| Ok(it?.file_name()))
        .collect::<io::Result<_>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b".") && name != "target");
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}
