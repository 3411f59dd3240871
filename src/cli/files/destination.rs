//! What a path leads to, which decides how it is written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::draft::folder_of;
use super::identity::is_same;

/// How many symbolic links in a row Linux follows. More than that are taken for a loop.
const MAX_LINKS: usize = 40;

/// The names of standard output and standard error in `/dev/fd`.
const STDOUT_NUMBER: &str = "1";
const STDERR_NUMBER: &str = "2";

pub(super) enum Destination {
    /// A file that is replaced whole. The path is no symbolic link, and may not exist yet.
    File(PathBuf),
    /// A pipe, a device, or a descriptor such as `/dev/fd/1`. It is appended to even if it leads
    /// to a file, since the shell's `>` or `>>` has already emptied or kept the old content.
    Stream(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Self {
        let mut target = path.to_owned();
        for _ in 0..MAX_LINKS {
            if is_descriptor(&target) {
                return Self::Stream(target);
            }
            match follow_link(&target) {
                Some(next) => target = next,
                None => break,
            }
        }
        match fs::metadata(&target) {
            Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Self::Stream(target),
            _ => Self::File(target),
        }
    }

    pub fn check_writable(&self, may_replace: bool) -> io::Result<()> {
        match self {
            Self::File(path) => {
                check_old_file(path, may_replace)?;
                check_folder_writable(folder_of(path))
            }
            // On Linux, a descriptor that the shell opened with `<` could be opened again for
            // writing. The permissions of its link tell how it was opened.
            Self::Stream(path) => refuse_read_only(&path.symlink_metadata()?),
        }
    }
}

/// Writes to the end of a stream.
pub(super) fn append(stream: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opened again, the standard streams would have a position of their own, and so overwrite
    // other output.
    let mut writer: Box<dyn Write> = if is_own_descriptor(stream, STDOUT_NUMBER) {
        Box::new(io::stdout())
    } else if is_own_descriptor(stream, STDERR_NUMBER) {
        Box::new(io::stderr())
    } else {
        Box::new(File::options().append(true).open(stream)?)
    };
    writer.write_all(bytes)?;
    writer.flush()
}

/// The path that a symbolic link names. Any other path gives `None`.
fn follow_link(link: &Path) -> Option<PathBuf> {
    let named = fs::read_link(link).ok()?;
    Some(link.parent()?.join(named))
}

/// Whether a path stands for an open descriptor, as `/dev/fd/3` and `/proc/self/fd/3` do.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path);
    folder.ends_with("fd")
        && folder
            .canonicalize()
            .is_ok_and(|real| real == *"/dev/fd" || real.starts_with("/proc"))
}

/// Whether a path stands for the descriptor of this process that has this number.
fn is_own_descriptor(path: &Path, number: &str) -> bool {
    path.ends_with(number) && is_same(folder_of(path), Path::new("/dev/fd"))
}

/// Checks that nothing is at a path, or only a file that may be replaced.
fn check_old_file(path: &Path, may_replace: bool) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) => old,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(error),
    };
    if old.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if !may_replace {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    // The rename that replaces the file would ask only the folder for permission.
    refuse_read_only(&old)?;
    File::options().write(true).open(path)?;
    Ok(())
}

fn refuse_read_only(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    Ok(())
}

#[cfg(unix)]
fn check_folder_writable(folder: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(folder, rustix::fs::Access::WRITE_OK)?)
}

/// Without `access`, only a folder that is missing can be told in advance.
#[cfg(not(unix))]
fn check_folder_writable(folder: &Path) -> io::Result<()> {
    fs::metadata(folder)?;
    Ok(())
}
