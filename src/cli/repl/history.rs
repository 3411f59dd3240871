//! The history file, in rustyline's format. rustyline reads it, but would rewrite it in place once
//! it is full. Here it is only appended to, or replaced whole by a rename.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::cli::files;

pub(super) const MAX_ENTRIES: usize = 10_000;

/// The first line of a file whose entries have their line ends and backslashes escaped.
const HEADER: &[u8] = b"#V2\n";

/// An empty `OPS_HISTORY`, or one that names a device, keeps no history.
pub(super) fn path() -> Option<PathBuf> {
    if let Some(path) = std::env::var_os("OPS_HISTORY").map(PathBuf::from) {
        let is_device = fs::metadata(&path).is_ok_and(|about| !about.is_file() && !about.is_dir());
        return (path != PathBuf::new() && !is_device).then_some(path);
    }
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(
        folders
            .state_dir()
            .unwrap_or_else(|| folders.data_dir())
            .join("ops")
            .join("history"),
    )
}

/// Adds an entry whole, or leaves the file as it was.
pub(super) fn append(path: &Path, entry: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = open_locked(path)?;
    let length = file.metadata()?.len();
    let (mut start, mut last_byte) = (Vec::new(), Vec::new());
    (&file).take(HEADER.len() as u64).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
    file.read_to_end(&mut last_byte)?;

    let prefix: &[u8] = match last_byte[..] {
        [] => HEADER,
        [b'\n'] => b"",
        _ => b"\n",
    };
    let is_escaped = length == 0 || start.starts_with(HEADER.trim_ascii_end());
    let escaped = entry.replace('\\', r"\\").replace('\n', r"\n");
    let line = if is_escaped { &escaped } else { entry };
    file.write_all(&[prefix, line.as_bytes(), b"\n"].concat())
        .inspect_err(|_| drop(file.set_len(length)))
}

/// Drops all but the last [`MAX_ENTRIES`]. If that fails, the file merely stays longer.
pub(super) fn trim(path: &Path) {
    let mut bytes = Vec::new();
    let Ok(mut file) = open_locked(path) else {
        return;
    };
    // A file without the header was not written by `ops`, and is not for `ops` to shorten.
    if file.read_to_end(&mut bytes).is_ok()
        && let Some(entries) = bytes.strip_prefix(HEADER)
        && let Some(cut) = memchr::memrchr_iter(b'\n', entries).nth(MAX_ENTRIES)
    {
        drop(files::write(
            path,
            &[HEADER, &entries[cut + 1..]].concat(),
            true,
        ));
    }
}

/// Waits for any other REPL that is writing the file. Only its owner may read a new one.
fn open_locked(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.open(path)?;
    file.lock()?;
    // That other REPL may have replaced the file meanwhile.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0 {
        let file = options.open(path)?;
        return file.lock().map(|()| file);
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use rustyline::history::{FileHistory, History};

    use super::*;

    fn entries(path: &Path) -> Vec<String> {
        let mut history = FileHistory::new();
        history.set_max_len(usize::MAX).unwrap();
        history.load(path).unwrap();
        history.iter().cloned().collect()
    }

    #[test]
    fn rustyline_reads_back_what_is_appended_to_any_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history");
        for (old, new, expected) in [
            ("", "init [\n2]", &["init [\n2]"][..]),
            ("#V2\na\\nb\n", r":load a\ b\n", &["a\nb", r":load a\ b\n"]),
            ("#V2\ncut off", "L", &["cut off", "L"]),
            ("no\\nheader\n", r"a\ b", &[r"no\nheader", r"a\ b"]),
        ] {
            fs::write(&path, old).unwrap();
            append(&path, new).unwrap();
            assert_eq!(entries(&path), expected);
        }
    }

    #[test]
    fn trimming_keeps_the_newest_entries_and_those_that_others_append_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("history");
        let old: Vec<_> = (0..MAX_ENTRIES)
            .map(|number| format!("keypad {number}"))
            .collect();
        fs::write(path, format!("#V2\n{}\n", old.join("\n"))).unwrap();
        trim(path);
        assert_eq!(entries(path), old);

        let new: Vec<_> = (0..20).map(|number| format!("L # {number}")).collect();
        std::thread::scope(|scope| {
            scope.spawn(|| new.iter().for_each(|entry| append(path, entry).unwrap()));
            (0..10).for_each(|_| trim(path));
        });
        trim(path);
        assert_eq!(entries(path), [&old[new.len()..], &new].concat());
    }
}
