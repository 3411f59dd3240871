//! What a path leads to, which decides how it is written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use super::draft::{Draft, folder_of};
use super::identity::is_same;

pub(super) enum Destination {
    /// A file that is replaced whole. The path is no symbolic link, and may not exist yet.
    File(PathBuf),
    /// A pipe, a device, or a descriptor such as `/dev/fd/1`. Even if that is on a file, the shell
    /// has already decided what becomes of the old content.
    Stream(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Self {
        const MAX_LINKS: usize = 40;
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let mut target = PathBuf::new();
        for step in successors(Some(path.to_owned()), follow).take(MAX_LINKS) {
            if is_descriptor(&step) {
                return Self::Stream(step);
            }
            target = step;
        }
        match fs::metadata(&target) {
            Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Self::Stream(target),
            _ => Self::File(target),
        }
    }

    pub fn check(&self, may_replace: bool) -> io::Result<()> {
        match self {
            Self::File(path) => check_file(path, may_replace),
            // On Linux, opening a descriptor again would get round the mode that the shell chose.
            Self::Stream(path) => refuse_read_only(&path.symlink_metadata()?),
        }
    }

    /// Writes to a stream at once. For a file, gives the draft that is still to be committed.
    pub fn prepare(self, bytes: &[u8], may_replace: bool) -> io::Result<Option<Draft>> {
        self.check(may_replace)?;
        let mut stream: Box<dyn Write> = match self {
            Self::File(path) => return Ok(Some(Draft::new(path, bytes)?)),
            // Opened again, these would have a position of their own, and overwrite other output.
            Self::Stream(link) if is_own(&link, "1") => Box::new(io::stdout()),
            Self::Stream(link) if is_own(&link, "2") => Box::new(io::stderr()),
            Self::Stream(path) => Box::new(File::options().append(true).open(path)?),
        };
        stream.write_all(bytes)?;
        stream.flush()?;
        Ok(None)
    }
}

fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path);
    folder.ends_with("fd")
        && folder
            .canonicalize()
            .is_ok_and(|real| real == *"/dev/fd" || real.starts_with("/proc"))
}

/// Whether a descriptor is this process's own, with this number.
fn is_own(link: &Path, number: &str) -> bool {
    link.ends_with(number) && is_same(folder_of(link), Path::new("/dev/fd"))
}

fn refuse_read_only(metadata: &fs::Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        Err(io::Error::other("it is read-only"))
    } else {
        Ok(())
    }
}

fn check_file(path: &Path, may_replace: bool) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) if !may_replace => return Err(io::ErrorKind::AlreadyExists.into()),
        // A rename would ask only the folder for permission.
        Ok(old) => drop(refuse_read_only(&old).and(File::options().write(true).open(path))?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    #[cfg(unix)]
    rustix::fs::access(folder_of(path), rustix::fs::Access::WRITE_OK)?;
    #[cfg(not(unix))]
    fs::metadata(folder_of(path))?;
    Ok(())
}
