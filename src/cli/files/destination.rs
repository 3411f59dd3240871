//! What a path leads to, which decides how it is written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use super::draft::{Draft, folder_of};
use super::error::Problem;

pub(super) enum Destination {
    /// A file that is replaced whole. The path is no symbolic link, and may not exist yet.
    File(PathBuf),
    /// A descriptor that the shell opened, such as `/dev/fd/1`. Even if it is on a file, the shell
    /// has already decided what becomes of the old content.
    Descriptor(PathBuf),
    /// A pipe or a device.
    Special(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Self {
        const MAX_LINKS: usize = 40;
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let mut target = PathBuf::new();
        for step in successors(Some(path.to_owned()), follow).take(MAX_LINKS) {
            if is_descriptor(&step) {
                return Self::Descriptor(step);
            }
            target = step;
        }
        match fs::metadata(&target) {
            Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Self::Special(target),
            _ => Self::File(target),
        }
    }

    pub fn check(&self, may_replace: bool) -> Result<(), Problem> {
        match self {
            Self::File(path) => check_file(path, may_replace),
            // On Linux, opening it again would get round the mode that the shell chose.
            Self::Descriptor(link) if link.symlink_metadata()?.permissions().readonly() => {
                Err(Problem::ReadOnly)
            }
            Self::Descriptor(_) | Self::Special(_) => Ok(()),
        }
    }

    /// Writes to a stream at once. For a file, gives the draft that is still to be committed.
    pub fn prepare(self, bytes: &[u8], may_replace: bool) -> Result<Option<Draft>, Problem> {
        self.check(may_replace)?;
        let mut stream: Box<dyn Write> = match self {
            Self::File(path) => return Ok(Some(Draft::new(path, bytes)?)),
            // Opened again, these would have a position of their own, and overwrite other output.
            Self::Descriptor(link) if is_own(&link, "1") => Box::new(io::stdout()),
            Self::Descriptor(link) if is_own(&link, "2") => Box::new(io::stderr()),
            Self::Descriptor(path) | Self::Special(path) => {
                Box::new(File::options().append(true).open(path)?)
            }
        };
        stream.write_all(bytes)?;
        stream.flush()?;
        Ok(None)
    }
}

/// Whether two paths lead to one file that exists.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path| {
        use std::os::unix::fs::MetadataExt;
        fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path| fs::canonicalize(path).ok();
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path);
    folder.ends_with("fd")
        && folder.canonicalize().is_ok_and(|real| real == *"/dev/fd" || real.starts_with("/proc"))
}

/// Whether a descriptor is this process's own, with this number.
fn is_own(link: &Path, number: &str) -> bool {
    link.ends_with(number) && is_same(folder_of(link), Path::new("/dev/fd"))
}

fn check_file(path: &Path, may_replace: bool) -> Result<(), Problem> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::Error::from(io::ErrorKind::IsADirectory).into()),
        Ok(_) if !may_replace => return Err(Problem::Exists),
        Ok(old) if old.permissions().readonly() => return Err(Problem::ReadOnly),
        // A rename would ask only the folder for permission.
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    #[cfg(unix)]
    rustix::fs::access(folder_of(path), rustix::fs::Access::WRITE_OK).map_err(io::Error::from)?;
    #[cfg(not(unix))]
    fs::metadata(folder_of(path))?;
    Ok(())
}
