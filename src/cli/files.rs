//! Writing files so that a failure or a kill leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::language::diagnostic::{Code, Diagnostic};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    fs::read(path).map_err(|error| Diagnostic::io("read", path.display(), &error))
}

/// Writes a file, which must be new unless `may_replace`.
pub(crate) fn write(path: &Path, bytes: &[u8], may_replace: bool) -> Result<(), Diagnostic> {
    // A device or a pipe has no content to lose, and must not be replaced by a file.
    if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
        return fs::write(path, bytes).map_err(|error| cannot_write(path, &error));
    }
    if !may_replace {
        refuse_existing(path)?;
    }
    let (draft, target) = draft(path, bytes).map_err(|error| cannot_write(path, &error))?;
    let placed = if may_replace { draft.persist(target) } else { draft.persist_noclobber(target) };
    placed.map(drop).map_err(|failure| cannot_write(path, &failure.error))
}

/// Replaces a file, unless it no longer holds `old`.
pub(crate) fn update(path: &Path, old: &[u8], new: &[u8]) -> Result<(), Diagnostic> {
    let (draft, target) = draft(path, new).map_err(|error| cannot_write(path, &error))?;
    if read(path)? != old {
        let message = format!("{} was edited during the run, and is left as it is", path.display());
        return Err(Diagnostic::new(Code::Io, message)
            .in_file(path.display())
            .with_help("run the command again"));
    }
    draft.persist(target).map(drop).map_err(|failure| cannot_write(path, &failure.error))
}

/// Whether two paths lead to one file that exists.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

pub(crate) fn refuse_existing(path: &Path) -> Result<(), Diagnostic> {
    if !path.is_file() {
        return Ok(());
    }
    Err(Diagnostic::new(Code::FileExists, format!("{} exists already", path.display()))
        .in_file(path.display())
        .with_help("add `--force` to replace it"))
}

/// The new content in a hidden file, and the file beside it that it is to become.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = behind_links(path);
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A rename asks only the folder for permission.
        File::options().write(true).open(&target)?;
    }
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut draft =
        Builder::new().prefix(".ops-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = &old {
        inherit(draft.as_file(), old)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    if old.is_some() {
        draft.as_file().sync_all()?;
    }
    Ok((draft, target))
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and for others the owner is right as a rule.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}

/// Where symbolic links lead, even if nothing is there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::io("write", path.display(), error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_edited_meanwhile_is_left_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ops");
        fs::write(&path, "edited").unwrap();
        let error = update(&path, b"as it was read", b"updated").unwrap_err();
        assert!(error.message().contains("was edited during the run"));
        assert_eq!(fs::read_to_string(path).unwrap(), "edited");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
