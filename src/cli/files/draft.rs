//! New content in a hidden file, which takes the place of the real one in a single step.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// It is deleted if it is dropped before it is committed.
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(target: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        let (mut builder, folder) = (Builder::new(), folder_of(&target));
        builder.prefix(".ops-");
        let old = fs::metadata(&target).ok();
        let mut file = builder.make_in(folder, |path| {
            let mut options = File::options();
            // No one else may open it before it has the old file's permissions.
            #[cfg(unix)]
            if old.is_some() {
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            }
            options.write(true).create_new(true).open(path)
        })?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            copy_access_rights(&target, &old, file.as_file())?;
            file.as_file().sync_all()?;
        }
        Ok(Self { file, target })
    }

    pub fn commit(self, may_replace: bool) -> io::Result<()> {
        let Self { file, target } = self;
        let placed = if may_replace {
            file.persist(target)
        } else {
            file.persist_noclobber(target)
        };
        placed.map(drop).map_err(|failure| failure.error)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."))
}

#[cfg(not(unix))]
fn copy_access_rights(_: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

/// Copies the owner, the group, the extended attributes and the mode. It fails rather than drop
/// an access control list.
#[cfg(unix)]
fn copy_access_rights(path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    use xattr::FileExt;

    // Only root may give a file away, and anyone else could already write to this one.
    let _ = fchown(new, Some(old.uid()), None);
    let _ = fchown(new, None, Some(old.gid()));
    let mut mode = old.mode();
    if new.metadata()?.gid() != old.gid() {
        // The new group gets no more rights than everyone had.
        mode &= !0o070 | (mode & 0o007) << 3;
    }

    // The new file may have inherited an access control list from its folder.
    let _ = new.remove_xattr("system.posix_acl_access");
    for name in xattr::list(path).into_iter().flatten() {
        let copied = xattr::get(path, &name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        // Access control lists are in `system`. Some other attributes are for root alone to set.
        if name.as_encoded_bytes().starts_with(b"system.") {
            copied?;
        }
    }
    new.set_permissions(fs::Permissions::from_mode(mode))
}
