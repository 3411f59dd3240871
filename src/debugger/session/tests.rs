//! A session on a host that is all in memory.

mod saving;

use std::collections::{HashMap, VecDeque};
use std::io::Read;
use std::ops::ControlFlow;

use super::*;
use crate::board::Direction;
use crate::debugger::{Play, PlayKey, is_unfinished};
use crate::language::diagnostic::Span;
use crate::language::machine::{Question, Sink, Value};
use crate::language::source::Source;
use crate::report::OutputStyle;

#[derive(Default)]
struct TestHost {
    inputs: VecDeque<EntryReader>,
    files: HashMap<PathBuf, String>,
    keys: Vec<PlayKey>,
    stdout: String,
    stderr: String,
    errors: Vec<&'static str>,
    last_error_message: String,
    last_help: String,
    corrections: Vec<String>,
    /// How many counts and searches have ended.
    searches: usize,
}

impl Host for TestHost {
    fn is_interactive(&self) -> bool {
        false
    }

    fn read(
        &mut self,
        correction: &str,
        _: Vec<String>,
    ) -> Result<Option<EntryReader>, Diagnostic> {
        self.corrections.push(correction.to_owned());
        Ok(self.inputs.pop_front())
    }

    fn print_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        self.stdout.extend([line, "\n"]);
        Ok(())
    }

    fn show(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.stderr += text;
        Ok(())
    }

    fn style(&self) -> OutputStyle {
        OutputStyle::PLAIN
    }

    fn report(&mut self, diagnostic: &Diagnostic) -> Result<(), Diagnostic> {
        self.errors.push(diagnostic.code());
        let help = diagnostic.help().unwrap_or_default();
        help.clone_into(&mut self.last_help);
        diagnostic
            .message()
            .clone_into(&mut self.last_error_message);
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result<Source, Diagnostic> {
        Ok(Source::from_bytes("script", self.files[path].as_str()))
    }

    fn stored_text(&self, path: &Path) -> Option<String> {
        let source = Source::from_bytes("", self.files.get(path)?.as_str());
        Some(source.read_all().ok()?.content().to_owned())
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    fn write(&mut self, path: &Path, text: &str, may_replace: bool) -> Result<(), Diagnostic> {
        if !may_replace && self.files.contains_key(path) {
            return Err(Diagnostic::new(Code::FileExists, "it already exists"));
        }
        self.files.insert(path.to_owned(), text.to_owned());
        Ok(())
    }

    fn play(&mut self, game: &mut Play) -> Result<(), Diagnostic> {
        game.start();
        for key in self.keys.drain(..) {
            game.press(key);
        }
        Ok(())
    }
}

impl Sink for TestHost {
    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        self.stdout += &value.to_string();
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure.map_or(Ok(()), |failure| self.report(&failure))
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.searches += usize::from(fraction >= 1.0);
        ControlFlow::Continue(())
    }
}

impl TestHost {
    fn with_script(script: &str) -> Self {
        Self {
            files: HashMap::from([("script".into(), script.to_owned())]),
            ..Self::default()
        }
    }

    fn typed(self, entries: &[&str]) -> Self {
        self.run(
            entries
                .iter()
                .map(|&text| EntryReader::typed(text, 1))
                .collect(),
        )
    }

    fn piped(self, input: impl Read + Send + 'static) -> Self {
        self.run([EntryReader::streamed(Source::new("<stdin>", input))].into())
    }

    fn run(mut self, inputs: VecDeque<EntryReader>) -> Self {
        self.inputs = inputs;
        let script = self.files.keys().next().cloned();
        Session::new(&mut self, false)
            .run(script.as_deref())
            .unwrap();
        self
    }

    fn saved(&self) -> &str {
        &self.files[Path::new("saved")]
    }
}

fn typed(entries: &[&str]) -> TestHost {
    TestHost::default().typed(entries)
}

fn piped(text: impl Into<String>) -> TestHost {
    TestHost::default().piped(io::Cursor::new(text.into()))
}

/// A pipe whose writer is slow.
struct ByteAtATime(&'static [u8]);

impl Read for ByteAtATime {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_pipe_is_read_the_same_however_its_bytes_arrive() {
    let input = "init [\r\n2 2\r\n# a row\r\n\r\n4 4]; L\r\n\r\nU; pritn [\n2\n]; D\nprint board\n\
                 :break when board = [\n8 0\n4 0]\n:break\n:save saved\r\n:u\n\nprint sum";
    let whole = piped(input);
    assert_eq!(whole.stdout, "4 0\n8 0\n88\n");
    assert_eq!(whole.errors, ["ops::unknown_word"]);
    assert!(
        whole
            .stderr
            .contains("breakpoint 1: when board = [8 0 / 4 0]\n"),
        "{}",
        whole.stderr
    );
    let slow = TestHost::default().piped(ByteAtATime(input.as_bytes()));
    assert_eq!(
        (slow.saved(), &slow.stdout, &slow.stderr),
        (whole.saved(), &whole.stdout, &whole.stderr)
    );
}

#[test]
fn an_init_that_arrived_in_pieces_keeps_its_rows_when_it_is_replayed() {
    let input = b"L; init\n2 0\n4 8\nR\n:undo\nprint board";
    assert_eq!(
        TestHost::default().piped(ByteAtATime(input)).stdout,
        "2 0\n4 8\n"
    );
}

#[test]
fn a_step_of_the_users_own_cancels_the_repeat_of_an_empty_line() {
    assert_eq!(
        typed(&["R", "D", ":back", "L", "", ":save saved"]).saved(),
        "R\nL\n"
    );
    assert_eq!(
        typed(&["R", "D", ":back", "print", "", ":save saved"]).saved(),
        ""
    );
    let host = TestHost {
        keys: vec![PlayKey::Swipe(Direction::Left)],
        ..TestHost::default()
    };
    assert_eq!(
        host.typed(&["D", ":back", ":play", "", ":save saved"])
            .saved()
            .lines()
            .count(),
        2
    );
}

#[test]
fn a_played_game_passes_strict_checking() {
    let swipes = [
        Direction::Left,
        Direction::Left,
        Direction::Up,
        Direction::Right,
    ]
    .map(PlayKey::Swipe);
    let host = TestHost {
        keys: swipes.repeat(50),
        ..TestHost::default()
    };
    let host = host.typed(&["init 2x3", ":play", ":save saved"]);
    let steps = crate::parse(host.saved()).unwrap();
    let mut machine = Machine::new().strict(true);
    assert!(steps.len() > 3);
    assert!(
        steps.iter().all(|step| machine.step(step).is_ok()),
        "{}",
        host.saved()
    );
}

#[test]
fn a_paste_draws_the_board_once_and_before_any_command() {
    let boards = |paste| typed(&[paste]).stderr.matches("score").count();
    assert_eq!(boards("init [2 2 / 4 4]\nL\n\nU\nP 2 2 2\n"), 1);
    assert_eq!(boards("L\nU\n:break\nD\nR"), 2);
}

#[test]
fn only_a_short_move_marks_cells() {
    let marks = |command| {
        TestHost::with_script(&"L\nD\nR\nU\n".repeat(5))
            .typed(&[command])
            .stderr
            .contains('[')
    };
    assert_eq!(
        [":step 2", ":goto 3", ":goto 12", ":continue"].map(marks),
        [true, true, false, false]
    );
}

#[test]
fn a_certain_correction_is_offered_unless_later_lines_have_run() {
    let offered = |text| typed(&[text]).corrections.concat();
    assert_eq!(offered(":contniue"), ":continue");
    assert_eq!(offered(":stpe 3 # on"), ":step 3 # on");
    assert_eq!(offered("L\n:print sum\n"), "print sum");
    assert_eq!(offered(":print sum\nL"), "");
    assert_eq!(offered(":cell 1 2"), "cell 1 2");
    assert_eq!(offered("contniue"), ":continue");
    assert_eq!(offered("svae a.ops"), ":save a.ops");
    assert_eq!(offered(":xyzzy"), "");
}

#[test]
fn enter_starts_a_new_line_only_inside_a_grid() {
    for text in [
        "init [",
        "init [[2 0],\n[4 8]",
        "L; init [2\n# ]\n",
        ":solve board = [2",
    ] {
        assert!(is_unfinished(text), "{text}");
    }
    // Rows without brackets end at an empty line.
    for text in [
        "expect board =",
        "expect board =\n2 0",
        "expect board =\n2 0\n4 8",
    ] {
        assert!(is_unfinished(text), "{text}");
    }
    for text in [
        "",
        "init",
        "init\n2 0",
        "expect board =\n2 0\n",
        "init [\n2 4\n]",
        "init [\n2 4]",
        "init [2\nprint",
        "# [",
        "expect board = ?",
    ] {
        assert!(!is_unfinished(text), "{text}");
    }
}

#[test]
fn saving_numbers_the_copies_of_a_test_name() {
    let names = ["a", "a (2)", "a", "a", "a (2)"].map(|name| format!("test \"{name}\"\n"));
    let host = piped(names.concat() + ":save saved");
    let saved: Vec<_> = host.saved().split('"').skip(1).step_by(2).collect();
    assert_eq!(saved, ["a", "a (2)", "a (3)", "a (4)", "a (2) (2)"]);
}

/// In quadratic time, this would take many minutes.
#[test]
fn many_copies_of_a_test_name_are_saved() {
    let host = piped(format!("{}\n:save saved", "test \"a\";".repeat(30_000)));
    assert!(host.saved().ends_with("test \"a (30000)\"\n"));
}

#[test]
fn a_solution_can_be_stepped_through_in_both_directions() {
    let host = || TestHost::with_script("P 1 1 2");
    let steps = |commands: &[&str]| {
        let entries = [
            &["init [2 0 / 0 2]", ":solve cell 2 2 = 4"],
            commands,
            &[":save saved"],
        ];
        let host = host().typed(&entries.concat());
        assert_eq!(host.stdout, "R D\n");
        host.saved().lines().skip(4).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(steps(&[]), "");
    assert_eq!(steps(&[""]), "R");
    assert_eq!(steps(&["", "", ""]), "R D");
    assert_eq!(steps(&[":continue", ":back 2", ":step 9"]), "R D");
    assert_eq!(steps(&[":continue", ":step"]), "R D P 1 1 2");
    assert_eq!(steps(&[":watch cell 1 1", ":continue"]), "R");
    assert_eq!(steps(&["U", ":step"]), "U P 1 1 2");
}

#[test]
fn a_watched_search_runs_once_for_each_board_that_is_looked_at() {
    let searches = |script: &str, commands: &[&str]| {
        TestHost::with_script(script)
            .typed(&[&[":goto 2", ":watch best 1"], commands].concat())
            .searches
    };
    // These swipes go back and forth between two boards.
    let swipes = format!("init [64 0]\n{}", "RL".repeat(2000));
    assert_eq!(
        searches(&swipes, &[":break when best 1 > 99", ":continue"]),
        2
    );
    // Each of these tiles makes a new board, but only the last ones matter.
    let tiles: Vec<_> = (1..=60).map(|column| format!("P 1 {column} 1")).collect();
    let tiles = format!("init 1x64\n{}\nP 1 64 256; L", tiles.join("\n"));
    assert_eq!(searches(&tiles, &[":goto 99", ":reverse"]), 2);
}

#[test]
fn warnings_neither_stop_a_script_nor_hide_its_errors() {
    let script = format!(
        "{}print sum\nP 9 9 2",
        "init [2 0 0 0 2 0 0 0 2]\n".repeat(30)
    );
    let mut host = TestHost::with_script(&script).typed(&[":step 31"]);
    host.errors.dedup();
    assert_eq!(host.errors, ["ops::flat_grid", "ops::off_board"]);
    assert_eq!(host.stdout, "6\n");
}

#[test]
fn a_check_that_stops_early_does_not_claim_to_have_counted_every_error() {
    let host = TestHost::with_script(&"P 9 9 2\n".repeat(10_100)).typed(&[]);
    assert_eq!(
        host.last_error_message,
        "at least 9980 more errors in script"
    );
}

#[test]
fn rows_join_a_pasted_or_piped_init_but_not_a_typed_one() {
    for rows in [
        "2 0\n4 8",
        "[2, 0]\n[4, 8]",
        "| 2 |   |\n|---|---|\n| 4 | 8 |",
    ] {
        let text = format!("init\n{rows}\n:break\nprint board");
        assert_eq!(typed(&[&text]).stdout, "2 0\n4 8\n", "{rows}");
        assert_eq!(piped(text).stdout, "2 0\n4 8\n", "{rows}");
    }
    let host = typed(&["L", "init", "2 0", "print sum"]);
    assert_eq!(
        (host.stdout.as_str(), host.errors),
        ("88\n", vec!["ops::stray_line"])
    );
}

#[test]
fn a_saved_init_takes_no_later_line_for_its_rows() {
    let sixteen = format!("init [[{}]]", "2 ".repeat(16));
    for first in ["init", "init [2 0]", &sixteen] {
        for next in [
            "L",
            "D",
            "P 1 1 2",
            "keypad layout [1 2 / 3 4]",
            "test \"2 4\"",
            "init [4]",
        ] {
            let host = typed(&[first, next, "print", ":save saved"]);
            let values = crate::run(&format!("{}print", host.saved())).unwrap();
            assert_eq!(
                values.iter().map(Value::to_string).collect::<String>(),
                host.stdout
            );
        }
    }
}

#[test]
fn a_command_needs_no_colon_unless_it_is_also_a_statement() {
    let host = TestHost::with_script("R\nD\nR\nD");
    let host = host.typed(&["next", "n 2", ":n", "undo 2", "u", "l", "save saved"]);
    assert_eq!(host.saved(), "R\nD\nU\nL\n");
    assert!(host.errors.is_empty(), "{:?}", host.errors);
}

#[test]
fn a_typed_blank_is_answered_and_saved_with_its_value() {
    let host = typed(&[
        "init [2 2 / 4 4]",
        "test \"left\"",
        "expect score = ?; L; expect score = ?",
        "test \"right\"",
        "R; expect board = ?",
        ":save saved",
    ]);
    let board = "expect board = [\n  0 4\n  0 8\n]\n";
    assert_eq!(
        host.stdout,
        format!("expect score = 0\nexpect score = 12\n{board}")
    );
    let left = "test \"left\"\nexpect score = 0\nL\nexpect score = 12\n";
    let right = format!("test \"right\"\nR\n{board}");
    assert_eq!(
        host.saved(),
        format!("init [\n  2 2\n  4 4\n]\n\n{left}\n{right}")
    );
}

#[test]
fn a_filled_blank_holds_when_it_is_read_back() {
    let one_row = format!("init [[{}]]", "2 ".repeat(16));
    for init in ["init", "init 1x1", "init 3x1", &one_row] {
        for query in [
            "board",
            "best 2",
            "cell 1 1",
            "keypad 300 from A",
            "keypad 9 mod 7",
        ] {
            let host = typed(&[init, &format!("expect {query} = ?"), ":save saved"]);
            assert!(host.saved().contains(&format!("expect {query} = ")));
            crate::run(host.saved()).unwrap();
        }
    }
}

#[test]
fn a_line_whose_search_fails_changes_nothing() {
    let init = "init [2^63 2^63 / 0 0]";
    let untouched = typed(&[init, ":save saved"]);
    for search in ["print best 1", "expect best 1 = ?", "expect best 1 > 0"] {
        let line = format!("expect tiles = 2; P 2 1 4; {search}");
        let host = typed(&[init, &line, ":save saved"]);
        assert_eq!(host.errors, ["ops::tile_overflow"], "{search}");
        assert_eq!(host.saved(), untouched.saved(), "{search}");
    }
}

#[test]
fn no_cell_is_marked_on_a_board_that_starts_afresh() {
    let host = TestHost::with_script("init [2 2]\ninit [4 4]\ninit [8 8]");
    let host = host.typed(&[
        ":step",
        ":step",
        "L; init [2 4]",
        "test \"a\"; R; test \"b\"",
    ]);
    assert!(!host.stderr.contains("]\nscore"), "{}", host.stderr);
    assert!(!host.stderr.contains("merged"), "{}", host.stderr);
    assert!(typed(&["init [2 2]", "L"]).stderr.contains("[4][.]\nscore"));
}

#[test]
fn a_case_is_found_by_its_name_with_or_without_quotes() {
    let script = "init [2]\ntest \"7\"\nP 1 1 4\ntest \"2 \\\"big\\\" tiles\"\nP 1 1 8\nL";
    for (commands, sum) in [
        (&[":goto \"7\"", ":step"][..], "4\n"),
        (&[":goto 7"], "8\n"),
        (&[":goto 2 \"big\" tiles # a comment"], "2\n"),
        (&[":goto \"2 \\\"big\\\" tiles\"", ":step"], "8\n"),
        (&[":break \"7\"", ":continue", ":step"], "4\n"),
        (&[":continue", ":break \"7\"", ":reverse", ":step"], "4\n"),
    ] {
        let host = TestHost::with_script(script).typed(&[commands, &["print sum"]].concat());
        assert_eq!(host.stdout, sum, "{commands:?}");
        assert!(host.errors.is_empty(), "{commands:?}");
    }
}

#[test]
fn a_typed_case_is_found_with_or_without_a_script() {
    let cases = "test \"a\"; L; test \"b c\"; R; test \"a\"; U; D";
    let up_to_b = "test \"a\"\nL\n\ntest \"b c\"\n";
    let up_to_last = format!("{up_to_b}R\n\ntest \"a (2)\"\n");
    for (commands, saved) in [
        (&[":goto b c"][..], up_to_b),
        (&[":goto \"b c\"", ":goto b c"], up_to_b),
        (&[":break b c", ":reverse"], up_to_b),
        (&[":goto a"], &up_to_last),
        (&[":goto b c", ":goto a"], "test \"a\"\n"),
        (&[":break b c", ":goto b c", ":undo", ":reverse"], ""),
    ] {
        for host in [TestHost::default(), TestHost::with_script("P 1 1 2")] {
            let host = host.typed(&[&[cases], commands, &[":save saved"]].concat());
            assert_eq!(host.saved(), saved, "{commands:?}");
            assert!(host.errors.is_empty(), "{commands:?}");
        }
    }
}

#[test]
fn a_case_of_the_script_comes_before_a_typed_one_of_the_same_name() {
    let host = TestHost::with_script("R\ntest \"a\"\nL");
    let host = host.typed(&[":continue", "test \"a\"; U", ":goto a", ":save saved"]);
    assert_eq!(host.saved(), "R\n\ntest \"a\"\n");
}

#[test]
fn a_typed_case_is_gone_once_it_is_undone() {
    let host = typed(&[
        "test \"a\"; L; test \"b\"",
        ":undo",
        ":goto b",
        ":save saved",
    ]);
    assert_eq!(host.last_error_message, "there is no case named `b`");
    assert_eq!(host.saved(), "test \"a\"\nL\n");
}

#[test]
fn the_start_of_several_names_is_not_taken_for_one_of_them() {
    let host = TestHost::with_script("test \"merge left\"\ntest \"merge up\"");
    let host = host.typed(&[":goto merge"]);
    assert_eq!(
        host.last_help,
        "2 names start like this, and Tab lists them"
    );
}

#[test]
fn a_fix_is_offered_only_if_it_could_run() {
    let fixes = |line| {
        let mut entries = EntryReader::typed(line, 1);
        let error = entries.next(&mut || {}).unwrap().err().unwrap();
        typed_line::with_working_fixes(error, &Machine::new())
            .fixes()
            .len()
    };
    assert_eq!(fixes("cell 4 4 = 2"), 2);
    assert_eq!(fixes("cell 9 9 = 2"), 0);
    assert_eq!(fixes("init 9x9; cell 9 9 = 2"), 2);
}
