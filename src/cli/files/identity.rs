//! Telling whether two names lead to one file.

use std::fs;
use std::path::Path;

/// What all the names and links of a file have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FileId {
    #[cfg(unix)]
    device: u64,
    #[cfg(unix)]
    inode: u64,
    #[cfg(not(unix))]
    real_path: std::path::PathBuf,
}

impl FileId {
    /// The identity of the file at a path, if there is one.
    #[cfg(unix)]
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            device: metadata.dev(),
            inode: metadata.ino(),
        })
    }

    #[cfg(not(unix))]
    pub fn of(path: &Path) -> Option<Self> {
        let real_path = fs::canonicalize(path).ok()?;
        Some(Self { real_path })
    }
}

/// Whether two paths lead to one file that exists.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    let file = FileId::of(one);
    file.is_some() && file == FileId::of(other)
}
