//! New content in a hidden file, which takes the place of the real one in a single step.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// A hidden file beside its target. If it is dropped before it is committed, it is deleted.
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let old = fs::metadata(target).ok();
        // No one else may open the draft before it has the old file's permissions.
        let is_private = old.is_some();
        let mut file = Builder::new()
            .prefix(".ops-")
            .make_in(folder_of(target), |path| create_file(path, is_private))?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            copy_access_rights(target, &old, file.as_file())?;
            file.as_file().sync_all()?;
        }
        Ok(Self {
            file,
            target: target.to_owned(),
        })
    }

    /// Renames the draft to its target.
    pub fn commit(self, may_replace: bool) -> io::Result<()> {
        if may_replace {
            self.file.persist(self.target)?;
        } else {
            self.file.persist_noclobber(self.target)?;
        }
        Ok(())
    }
}

/// The folder of a file, which is `.` for a bare name.
pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    }
}

#[cfg(unix)]
fn create_file(path: &Path, is_private: bool) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    const ONLY_FOR_OWNER: u32 = 0o600;
    let mut options = File::options();
    if is_private {
        options.mode(ONLY_FOR_OWNER);
    }
    options.write(true).create_new(true).open(path)
}

#[cfg(not(unix))]
fn create_file(path: &Path, _is_private: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Gives a new file the owner, the group, the extended attributes and the mode of an old one.
#[cfg(unix)]
fn copy_access_rights(old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    const GROUP_RIGHTS: u32 = 0o070;
    const OTHERS_RIGHTS: u32 = 0o007;
    /// Read, write and execute.
    const BITS_PER_CLASS: u32 = 3;

    // Only root may give a file away. Anyone else becomes its owner, but could already write to it.
    let _ = fchown(new, Some(old.uid()), None);
    let _ = fchown(new, None, Some(old.gid()));
    let mut mode = old.mode();
    if new.metadata()?.gid() != old.gid() {
        // The new group gets no more rights than everyone had.
        let allowed_to_group = (mode & OTHERS_RIGHTS) << BITS_PER_CLASS;
        let denied_to_group = GROUP_RIGHTS & !allowed_to_group;
        mode &= !denied_to_group;
    }
    copy_extended_attributes(old_path, new)?;
    new.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
fn copy_access_rights(_old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

/// Copies what attributes it can, and fails rather than drop an access control list.
#[cfg(unix)]
fn copy_extended_attributes(old_path: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    // The new file may have inherited an access control list from its folder.
    let _ = new.remove_xattr("system.posix_acl_access");
    let Ok(names) = xattr::list(old_path) else {
        return Ok(());
    };
    for name in names {
        let copied = xattr::get(old_path, &name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        // Access control lists are in `system`. Some other attributes are for root alone to set.
        if name.as_encoded_bytes().starts_with(b"system.") {
            copied?;
        }
    }
    Ok(())
}
