//! The REPL on a terminal. What it does with a pipe is in `tests/transcripts/repl.md`.

mod history;
mod limits;
mod terminal;

use std::fs;

use crate::sandbox::Sandbox;
use terminal::Terminal;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

#[test]
fn a_bare_ops_prompts_draws_each_change_and_forgives_errors() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops");
    terminal.enter("init [2 2 / 0 4]", "score 0");
    terminal.enter("L", "[4][.]\r\n[4][.]\r\nscore 4; merged 2+2");
    terminal.enter("U; P 3 1 2", "row 3 is off the 2x2 board");
    terminal.enter("print", " 4  .\r\n 4  .\r\nsum 8");
    terminal.leave();
}

#[test]
fn a_line_can_be_edited_and_ctrl_c_clears_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter(&format!("eypad 1x\x7f{LEFT}{RIGHT}6\x01k"), "6140331048");
    terminal.enter("P 1 1 1024", "[1024]");
    terminal.send("init\x03");
    terminal.await_prompt();
    terminal.enter("print sum", "sum 1112");
    terminal.leave();
}

#[test]
fn tab_completes_keywords_commands_and_file_names() {
    let sandbox = Sandbox::new();
    sandbox.write("long game.ops", "L\nU\n");
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter("keyp\t ru\t kn\t", "keypad rule knight\r\n");
    terminal.enter(":lo\t lo\t", "long game.ops:1:1: before step 1 of 2");
    terminal.enter(":cont\t", "at the end, after 2 steps");
    terminal.leave();
}

#[test]
fn a_suite_made_at_the_prompt_passes_and_tab_completes_its_cases() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter("init [2 2 / 0 4]", "score 0");
    terminal.enter("test \"one swipe\"", "score 0");
    terminal.enter("L", "score 4");
    terminal.enter("expect score = ?", "expect score = 4");
    terminal.enter("test \"two swipes\"", "score 0");
    terminal.enter("L U", "score 12");
    terminal.enter("max", "\n8\r\n");
    terminal.enter("expect board = ?", "  8 0\r\n  0 0\r\n]");
    terminal.enter("save suite.ops # mine", "lines to suite.ops\r\n");
    let results = sandbox.shell("ops test suite.ops 2>&1").fine();
    assert!(results.ends_with("2 passed, 0 failed\n"), "{results}");

    terminal.enter(":goto on\t", "dropped 4 typed steps");
    terminal.enter(":load suite.ops", "before step 1");
    terminal.enter(":goto tw\t", "suite.ops:11:1: before step 6");
    terminal.enter(":break \"o\t", "at the start of case `one swipe`");
    terminal.leave();
}

#[test]
fn leaving_with_unsaved_cases_takes_a_second_try() {
    let sandbox = Sandbox::new();
    let warning = "unsaved changes in 1 typed case";
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter("test \"a\"; L", "score");
    terminal.enter(":q", warning);
    terminal.enter(":save a.ops", "wrote");
    terminal.enter("expect max = ?", "expect max = 32");
    terminal.send("\x04");
    terminal.expect(warning);
    terminal.await_prompt();
    terminal.leave();

    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter("test \"b\"; L", "score");
    terminal.enter(":save b.ops", "wrote");
    terminal.leave();
}

#[test]
fn saving_does_not_replace_what_was_edited_meanwhile() {
    let sandbox = Sandbox::new();
    sandbox.write("game.ops", "L\n");
    let mut terminal = Terminal::start(&sandbox, "ops repl game.ops");
    terminal.enter(":save copy.ops", "wrote");
    terminal.enter(":save ./copy.ops", "wrote");
    for name in ["game.ops", "copy.ops"] {
        sandbox.write(name, "U\n");
    }
    terminal.enter(":save copy.ops", "already exists");
    terminal.enter(":save ./game.ops --force", "has changed since");
    terminal.leave();
    assert_eq!(sandbox.read("game.ops"), "U\n");
    assert_eq!(sandbox.read("copy.ops"), "U\n");
}

#[test]
fn a_file_with_a_line_number_leads_to_goto() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.ops", "L\n");
    let report = sandbox.shell("ops repl suite.ops:14:1 </dev/null").err;
    assert!(report.contains("then type `:goto 14`"), "{report}");
}

#[test]
fn a_line_is_highlighted_and_followed_by_a_hint() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl --color always");
    terminal.send("P 1 ");
    terminal.expect("\x1b[32mP\x1b[0m \x1b[35m1\x1b[0m \x1b[2mCOLUMN VALUE");
    // The right arrow must not type the hint.
    terminal.enter(&format!("{RIGHT}1 512"), "[512]");
    terminal.leave();
}

#[test]
fn a_grid_continues_over_lines_and_is_one_entry_in_the_history() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter("init [\r2 4\r\r8 16\r]", "  8  16\r\nscore 0");
    terminal.enter("init", "score 0");
    terminal.enter(&format!("{UP}{UP}"), "  8  16\r\nscore 0");
    terminal.leave();
}

#[test]
fn a_paste_runs_line_by_line_and_its_blank_lines_repeat_nothing() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    let pasted = "init [\r\t2 2\r\t4 4\r]\rR\r:undo\r\rpritn\rL # \x1b]0;x\x07\r:save pasted.ops";
    let shown = terminal.enter(&format!("\x1b[200~{pasted}\x1b[201~"), "wrote 5 lines");
    assert!(
        shown.contains("unknown word") && !shown.contains("\x1b]"),
        "{shown}"
    );
    assert_eq!(sandbox.read("pasted.ops"), "init [\n  2 2\n  4 4\n]\nL\n");
    terminal.leave();
}

#[test]
fn lines_typed_ahead_are_not_lost() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter(
        &format!("init 1x2\r{}print score", "P 1 2 2\rL\r".repeat(2)),
        "\n4\r\n",
    );
    terminal.leave();
}

#[test]
fn ctrl_c_interrupts_a_continue_and_a_count_and_keeps_the_state() {
    let sandbox = Sandbox::new();
    let slow = "expect keypad 1000000 = 0\n";
    let start = "P 1 1 1024\nkeypad rule queen\nkeypad 1\n";
    sandbox.write(
        "slow.ops",
        format!("{start}{}", "keypad 10^18 mod 7\n".repeat(20_000)),
    );
    let mut terminal = Terminal::start(&sandbox, "ops repl slow.ops");
    terminal.send(":continue\r");
    terminal.expect("\n10\r\n");
    terminal.send("\x03");
    terminal.expect("interrupted");
    terminal.expect(": before step");
    terminal.await_prompt();

    terminal.send(&format!(
        "keypad 1; {}\r",
        slow.replace('\n', ";").repeat(20)
    ));
    terminal.expect("\n10\r\n");
    terminal.send("\x03");
    terminal.expect("interrupted");
    terminal.await_prompt();
    terminal.enter("print sum", "sum 1112");
    terminal.leave();
}

#[test]
fn play_records_swipes_and_tiles_and_restores_the_terminal() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(
        &sandbox,
        "ops repl -e 'init [2 2 0 / 0 0 0 / 0 0 0 / 0 0 0]'",
    );
    terminal.send(":play\r");
    terminal.expect("\x1b[?1049h");
    // Wherever the tiles fall, only the first swipe moves nothing, and is not recorded. The last is
    // undone.
    for key in [UP, LEFT, RIGHT, DOWN, "u", "\x1b"] {
        terminal.expect("Esc returns");
        terminal.send(key);
    }
    terminal.expect("\x1b[?25h\x1b[?1049l");
    terminal.expect("played 4 steps");
    terminal.await_prompt();
    terminal.enter(":save game.ops", "wrote");
    let shown = terminal.enter("print", "sum ");
    terminal.leave();

    let game = sandbox.read("game.ops");
    let steps: Vec<_> = game
        .lines()
        .skip_while(|line| *line != "]")
        .skip(1)
        .collect();
    let ["L", first, "R", second] = steps[..] else {
        panic!("{game}")
    };
    assert!(
        [first, second]
            .iter()
            .all(|put| put.starts_with("P ") && put.ends_with(['2', '4']))
    );
    let board = sandbox
        .shell("ops --strict game.ops -e 'print board'")
        .fine();
    let drawn = shown
        .replace('.', "0")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(
        drawn.ends_with(board.replace('\n', " ").trim_end()),
        "{drawn}\n{board}"
    );
}

#[test]
fn play_opens_an_empty_board_with_two_tiles_and_ctrl_c_leaves_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl -e 'init empty'");
    terminal.send(":play\r");
    terminal.expect("Esc returns");
    terminal.send("u");
    terminal.expect("there is no move to undo");
    terminal.send("\x03");
    terminal.expect("played 2 steps");
    terminal.await_prompt();
    terminal.leave();
}

#[test]
fn the_prompt_stays_out_of_a_redirected_standard_output() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl > values");
    terminal.enter("keypad 2; L", "score");
    terminal.leave();
    assert_eq!(sandbox.read("values"), "36\n");
}

#[test]
fn reload_returns_to_the_same_line_and_keeps_the_breakpoints() {
    let sandbox = Sandbox::new();
    sandbox.write("game.ops", "P 1 1 2\nprint sum\nP 1 2 2\nL\nU\n");
    let mut terminal = Terminal::start(&sandbox, "ops repl -e 'init 2x2' game.ops");
    terminal.enter(":goto 3", "game.ops:3:1");
    terminal.enter(":break 5", "breakpoint 1");
    terminal.enter("D", "inserted `D` at line 3");
    sandbox.write("game.ops", "P 1 1 8; P 2 2 4\nprint sum\nP 1 2 2\nL\nU\n");
    let shown = terminal.enter(":reload", "game.ops:3:1: before step 4 of 6");
    assert!(
        shown.contains("dropped 1 typed step") && !shown.contains("sum"),
        "{shown}"
    );

    fs::remove_file(sandbox.path("game.ops")).unwrap();
    terminal.enter(":reload", "cannot read game.ops");
    terminal.enter(":c", "breakpoint 1: before line 5");
    terminal.enter("print", " 8  2\r\n 4  .\r\n");
    terminal.leave();
}

#[test]
fn a_breakpoint_on_a_case_follows_it_through_a_reload() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.ops", "test \"a\"\nL\n");
    let mut terminal = Terminal::start(&sandbox, "ops repl suite.ops");
    terminal.enter(":break a", "breakpoint 1");
    sandbox.write("suite.ops", "test \"new\"\nU\nD\ntest \"a\"\nL\n");
    terminal.enter(":reload", "suite.ops:1:1");
    terminal.enter(":continue", "suite.ops:5:1");
    sandbox.write("suite.ops", "test \"b\"\nL\n");
    terminal.enter(":reload", "breakpoint 1 is never hit");
    terminal.leave();
}

#[test]
fn a_corrected_line_is_offered_for_editing() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "ops repl");
    terminal.enter("pritn", "unknown word");
    terminal.enter(" max", "\n32\r\n");
    terminal.enter(":contniue", "unknown command");
    terminal.send("\x03");
    terminal.await_prompt();
    terminal.enter("keypad 2", "36");
    terminal.leave();
}

#[test]
fn ctrl_c_interrupts_a_solve() {
    let sandbox = Sandbox::new();
    // A 1024 is many swipes away here, so the search lasts far longer than the test.
    let tiles: Vec<_> = (0..144_u64)
        .map(|cell| (2_u64 << (cell * cell % 7)).to_string())
        .collect();
    let rows: Vec<_> = tiles.chunks(12).map(|row| row.join(" ")).collect();
    sandbox.write("big.ops", format!("init [{}]", rows.join("/")));
    let mut terminal = Terminal::start(&sandbox, "ops repl big.ops");
    terminal.enter(":continue", "at the end");
    terminal.send(":solve max >= 1024\r");
    terminal.expect("%");
    terminal.send("\x03");
    terminal.expect("interrupted");
    terminal.await_prompt();
    terminal.enter("print tiles", "144");
    terminal.leave();
}

#[test]
fn a_signal_restores_the_terminal_at_the_prompt_and_in_play() {
    let sandbox = Sandbox::new();
    for is_playing in [false, true] {
        let mut terminal = Terminal::start(&sandbox, "sh -c 'echo $$ > pid; exec ops repl'");
        if is_playing {
            terminal.send(":play\r");
            terminal.expect("Esc returns");
        }
        sandbox.shell("kill $(cat pid)").fine();
        let shown = terminal.expect("restored, status 143");
        assert!(shown.contains("\x1b[?2004l"), "{shown:?}");
        assert_eq!(
            shown.contains("\x1b[?25h\x1b[?1049l"),
            is_playing,
            "{shown:?}"
        );
    }
}

#[test]
fn a_dumb_terminal_gets_its_prompt_and_no_escape_codes() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::spawn(&sandbox, "TERM=dumb ops repl > values");
    let mut shown = String::new();
    for line in [
        "init [\r2 2\r# a comment\r]\r",
        ":play\r",
        "L; print max\r",
        "\x04",
    ] {
        shown += &terminal.expect("ops> ");
        terminal.send(line);
    }
    shown += &terminal.expect("restored, status 0");
    assert!(
        shown.contains("`:play` needs a terminal") && !shown.contains('\x1b'),
        "{shown:?}"
    );
    assert_eq!(sandbox.read("values"), "4\n");
}
