//! A pseudo-terminal with `ops` at its prompt.

use rexpect::session::{PtySession, spawn_command};

use crate::sandbox::Sandbox;

/// How long to wait for output that should be there at once.
const TIMEOUT_MS: u64 = 30_000;

/// The editor asks for bracketed pastes just when it has taken over the terminal.
const EDITOR_STARTS: &str = "\x1b[?2004h";

pub struct Terminal(PtySession);

impl Terminal {
    /// Runs a shell line, and waits for the first prompt.
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut terminal = Self::spawn(sandbox, line);
        terminal.await_prompt();
        terminal
    }

    /// Runs a shell line, and compares the terminal's settings before and after it.
    pub fn spawn(sandbox: &Sandbox, line: &str) -> Self {
        let script = format!(
            "trap : INT; stty cols 80 rows 24 echo; before=$(stty -g); {line}; status=$?; \
             [ \"$before\" = \"$(stty -g)\" ] && echo \"restored, status $status\""
        );
        let mut command = sandbox.command("sh");
        command.args(["-c", &script]).env("NO_COLOR", "1");
        // The child inherits the pseudo-terminal.
        command.stdin(std::process::Stdio::inherit());
        Self(spawn_command(command, Some(TIMEOUT_MS)).unwrap())
    }

    pub fn send(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Waits for some text, and gives what came before it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    #[track_caller]
    pub fn await_prompt(&mut self) -> String {
        self.expect(EDITOR_STARTS)
    }

    /// Types keys and Enter, and waits for the answer and the next prompt. Gives what came before
    /// the answer.
    #[track_caller]
    pub fn enter(&mut self, keys: &str, answer: &str) -> String {
        self.send(&format!("{keys}\r"));
        let before = self.expect(answer);
        self.await_prompt();
        before
    }

    /// Ctrl-D must end it well, with the terminal as it was.
    #[track_caller]
    pub fn leave(mut self) {
        self.send("\x04");
        self.expect("restored, status 0");
    }
}
