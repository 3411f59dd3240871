//! The history file, in rustyline's format. rustyline reads it, but does not write it: once the file
//! is full, rustyline would rewrite it in place. Here it is only appended to, or replaced whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::cli::files;

pub(super) const MAX_ENTRIES: usize = 10_000;

/// The first line of a file whose entries have their line ends and backslashes escaped.
const HEADER: &str = "#V2\n";

/// The history file. There is none if `OPS_HISTORY` is empty, or names a device such as `/dev/null`.
pub(super) fn path() -> Option<PathBuf> {
    if let Some(chosen) = std::env::var_os("OPS_HISTORY") {
        let is_device = fs::metadata(&chosen).is_ok_and(|file| !file.is_file() && !file.is_dir());
        if chosen.is_empty() || is_device {
            return None;
        }
        return Some(chosen.into());
    }
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir());
    Some(folder.join("ops").join("history"))
}

/// Adds an entry whole, or leaves the file as it was.
pub(super) fn append(path: &Path, entry: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = open_locked(path)?;
    let old_length = file.metadata()?.len();
    let is_new = old_length == 0;

    let mut addition = String::new();
    if is_new {
        addition += HEADER;
    } else if last_byte(&mut file)? != b'\n' {
        addition += "\n";
    }
    // Without the header, rustyline would not undo the escapes.
    if is_new || has_header(&mut file)? {
        addition += &entry.replace('\\', r"\\").replace('\n', r"\n");
    } else {
        addition += entry;
    }
    addition += "\n";

    file.seek(SeekFrom::End(0))?;
    let result = file.write_all(addition.as_bytes());
    if result.is_err() {
        // The error of the write is the one to report.
        let _ = file.set_len(old_length);
    }
    result
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}

fn has_header(file: &mut File) -> io::Result<bool> {
    let marker = HEADER.trim_end().as_bytes();
    let mut start = Vec::new();
    file.rewind()?;
    file.take(marker.len() as u64).read_to_end(&mut start)?;
    Ok(start == marker)
}

/// Drops all but the last [`MAX_ENTRIES`]. If that fails, the file merely stays longer.
pub(super) fn trim(path: &Path) {
    let Ok(mut file) = open_locked(path) else {
        return;
    };
    let mut bytes = Vec::new();
    if file.read_to_end(&mut bytes).is_err() {
        return;
    }
    // A file without the header was not written by `ops`, and is not for `ops` to shorten.
    let Some(entries) = bytes.strip_prefix(HEADER.as_bytes()) else {
        return;
    };
    if let Some(last_dropped) = memchr::memrchr_iter(b'\n', entries).nth(MAX_ENTRIES) {
        let kept = [HEADER.as_bytes(), &entries[last_dropped + 1..]].concat();
        let may_replace = true;
        let _ = files::write(path, &kept, may_replace);
    }
}

/// Opens the file once no other REPL is writing it. Only its owner may read a new one.
fn open_locked(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true);
    #[cfg(unix)]
    options.mode(0o600);
    let file = options.open(path)?;
    file.lock()?;
    // A file with no links has been replaced by the REPL that held the lock.
    #[cfg(unix)]
    if file.metadata()?.nlink() == 0 {
        let replacement = options.open(path)?;
        replacement.lock()?;
        return Ok(replacement);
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
            scope.spawn(|| {
                for entry in &new {
                    append(path, entry).unwrap();
                }
            });
            for _ in 0..10 {
                trim(path);
            }
        });
        trim(path);
        assert_eq!(entries(path), [&old[new.len()..], &new].concat());
    }
}
