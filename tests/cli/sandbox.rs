//! A temporary folder to run `ops` in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use tempfile::TempDir;

pub const OPS: &str = env!("CARGO_BIN_EXE_ops");

pub struct Sandbox(TempDir);

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Adds `./solution`, which is built from `tests/cli/solution`.
    pub fn with_solution(self) -> Self {
        static BUILT: OnceLock<PathBuf> = OnceLock::new();
        self.with_program("solution", &BUILT)
    }

    /// Adds `./game`, which is built from `tests/cli/game`.
    pub fn with_game(self) -> Self {
        static BUILT: OnceLock<PathBuf> = OnceLock::new();
        self.with_program("game", &BUILT)
    }

    fn with_program(self, name: &str, built: &OnceLock<PathBuf>) -> Self {
        let built = built.get_or_init(|| {
            // Other test processes may be running the last build, so the new one takes its place whole.
            let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let (fresh, built) = (folder.path().join(name), folder.path().with_file_name(name));
            let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
            rustc
                .args(["--edition", "2024", "-O", "-o"])
                .arg(&fresh)
                .arg(repository().join(format!("tests/cli/{name}/main.rs")));
            assert!(rustc.status().unwrap().success());
            fs::rename(fresh, &built).unwrap();
            built
        });
        std::os::unix::fs::symlink(built, self.path(name)).unwrap();
        self
    }

    /// A program that finds `ops` on its path, and no setting of whoever runs the tests.
    pub fn command(&self, program: &str) -> Command {
        let folder = Path::new(OPS).parent().unwrap().display();
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .env_clear();
        command.env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        );
        command
            .env("HOME", self.0.path())
            .env("TERM", "xterm-256color");
        command
    }

    pub fn shell(&self, line: &str) -> Outcome {
        let output = self.command("sh").args(["-c", line]).output().unwrap();
        Outcome {
            status: output.status.code().expect("no signal ends it"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// The standard output of a run that went well and said nothing else.
    #[track_caller]
    pub fn fine(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{}", self.out);
        self.out
    }

    /// The standard error of a run that ended with this status.
    #[track_caller]
    pub fn failed(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self.err
    }
}
