//! `ops run` and `ops check`: streams, pipes and sizes, which a transcript cannot show.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{OPS, Outcome, Sandbox, repository};

#[test]
fn every_example_script_passes() {
    let scripts = repository().join("scripts");
    let out = Sandbox::new()
        .shell(&format!("ops test '{}'", scripts.display()))
        .fine();
    assert!(out.ends_with(" passed, 0 failed\n"), "{out}");
}

#[test]
fn values_and_reports_go_to_their_own_streams() {
    let outcome =
        Sandbox::new().shell("ops --error-format short -e 'keypad 1; expect max = 2; keypad 2'");
    let err =
        "<-e>:1:11: error[ops::expect_failed]: expected max to be 2, but it is 32\n".to_owned();
    assert_eq!(
        outcome,
        Outcome {
            status: 1,
            out: "10\n36\n".to_owned(),
            err
        }
    );
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command(OPS)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    let exchanges = [
        ("L\nprint max\r", "32"),
        ("\nkeypad 2\n", "36"),
        ("keypad 1\ninit [\n", "10"),
        ("4 4]; print sum\n", "8"),
    ];
    for (written, answer) in exchanges {
        input.write_all(written.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let line = "{ yes print | ops; echo $? >status; } | head -n 1; cat status";
    assert_eq!(Sandbox::new().shell(line).fine(), "0 0 2 4\n0\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in ["-e print", "gen", "--help", "man"] {
        let err = Sandbox::new()
            .shell(&format!("ops {command} >/dev/full"))
            .failed(2);
        assert!(
            err.contains("cannot write to standard output: no space left on device"),
            "{err}"
        );
    }
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let colored = |line: &str| {
        let outcome = Sandbox::new().shell(&format!("{line} -e 'print; pritn'"));
        [outcome.out, outcome.err].map(|stream| stream.contains('\u{1B}'))
    };
    assert_eq!(colored("ops"), [false; 2]);
    assert_eq!(colored("NO_COLOR=1 ops --color always"), [true; 2]);
    assert_eq!(colored("CLICOLOR_FORCE=1 ops --color never"), [false; 2]);
}

#[test]
fn each_stream_is_coloured_only_on_a_terminal() {
    let on_terminal = |line: &str| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("sh");
        command.args(["-c", line]);
        let shown = rexpect::session::spawn_command(command, Some(30_000))
            .unwrap()
            .exp_eof()
            .unwrap();
        (
            shown.contains('\u{1B}'),
            sandbox.read("file").contains('\u{1B}'),
        )
    };
    assert_eq!(on_terminal("ops -e 'print; pritn' 2>file"), (true, false));
    assert_eq!(on_terminal("ops -e 'print; pritn' >file"), (true, false));
    assert_eq!(
        on_terminal("NO_COLOR=1 ops -e 'print; pritn' 2>file"),
        (false, false)
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a\u{1B}[2J\n.ops",
        "test \"\u{9B}\u{202E}\"; print sum # \u{1B}[31m\nL\u{7}",
    );
    for options in [
        "",
        "--trace",
        "--json",
        "--error-format short",
        "--error-format json",
        "check",
        "test",
        "test --list",
        "--nothing",
    ] {
        let outcome = sandbox.shell(&format!("ops {options} a*.ops"));
        let text = outcome.out + &outcome.err;
        assert!(
            !text.is_empty() && !text.contains(['\u{1B}', '\u{9B}', '\u{202E}', '\u{7}']),
            "{text:?}"
        );
    }
}

#[test]
fn a_large_file_gives_what_a_pipe_gives() {
    let sandbox = Sandbox::new();
    let part = "L\r\nP 1 2 4\r\nUR # c\r\ninit [\r\n2 2\r\n4 4 ]\r\nD\r\n".to_owned()
        + &"R\nP 2 1 2\nU\n".repeat(50)
        + "print score\n";
    sandbox.write("large", part.repeat(2000) + "L, P 3 1 2\n");
    let from_file = sandbox.shell("ops --error-format short <large");
    assert_eq!(
        from_file.err,
        "<stdin>:316001:6: error[ops::off_board]: row 3 is off the 2x2 board\n"
    );
    assert_eq!(from_file.out.lines().count(), 2000);
    assert_eq!(
        sandbox.shell("cat large | ops --error-format short"),
        from_file
    );
}

#[test]
fn a_line_may_have_16_mib_and_no_more() {
    let sandbox = Sandbox::new();
    let line = |length: usize| format!("keypad 1\n#{}\nkeypad 2", "-".repeat(length - 1));
    sandbox.write("longest", line(16 << 20));
    assert_eq!(sandbox.shell("ops longest").fine(), "10\n36\n");
    sandbox.write("longer", line((16 << 20) + 1));
    let err = sandbox.shell("ops --error-format short longer").failed(2);
    assert_eq!(
        err,
        "longer:2:1: error[ops::limit]: this line is longer than 16 MiB\n"
    );
}

#[test]
fn help_obeys_the_colour_option_wherever_it_stands() {
    let sandbox = Sandbox::new();
    for line in [
        "--color WHEN --help",
        "-h --color WHEN",
        "test --help --color=WHEN",
        "--color WHEN help run",
    ] {
        let is_coloured = |setting: &str, when| {
            let line = line.replace("WHEN", when);
            sandbox
                .shell(&format!("{setting} ops {line}"))
                .fine()
                .contains('\x1B')
        };
        assert!(!is_coloured("CLICOLOR_FORCE=1", "never"), "{line}");
        assert!(is_coloured("CLICOLOR_FORCE=1", "auto"), "{line}");
        assert!(
            !is_coloured("CLICOLOR_FORCE=1 NO_COLOR=1", "auto"),
            "{line}"
        );
        assert!(is_coloured("", "always"), "{line}");
    }
}

#[test]
fn the_man_page_names_the_environment_variables_of_the_manual() {
    let page = Sandbox::new().shell("ops man").fine();
    let section = page.split(".SH ENVIRONMENT").nth(1).unwrap();
    let manual = std::fs::read_to_string(repository().join("docs/command-line.md")).unwrap();
    let rows = manual
        .split("## Environment")
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap()
        .lines();
    let documented: Vec<_> = rows
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    let listed: Vec<_> = section
        .lines()
        .filter_map(|line| line.strip_prefix("\\fB")?.strip_suffix("\\fR"))
        .collect();
    assert!(listed.contains(&"NO_COLOR"));
    assert_eq!(listed, documented);
}

#[test]
fn files_alone_run_as_they_do_beside_an_option() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "L");
    sandbox.write("test", "print max");
    for files in [
        "",
        "-",
        "a.ops",
        "a.ops - a.ops",
        "a.ops test",
        "./test",
        "''",
        "none.ops",
        "run",
    ] {
        for command in ["ops", "ops run"] {
            let run = |option| sandbox.shell(&format!("echo R | {command} {files} {option}"));
            assert_eq!(run(""), run("--color auto"), "{command} {files}");
        }
    }
}

#[test]
fn a_person_is_shown_ten_failures_and_a_program_all() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "expect sum = 1;".repeat(1003) + "print max");
    let outcome = sandbox.shell("ops a.ops");
    assert_eq!(outcome.out, "32\n");
    let reports = outcome.failed(1);
    assert_eq!(reports.matches("ops::expect_failed").count(), 10);
    assert!(reports.contains("993 more errors in a.ops"), "{reports}");
    assert_eq!(
        sandbox
            .shell("ops a.ops --error-format short")
            .failed(1)
            .lines()
            .count(),
        1003
    );
    for line in ["ops solve a.ops --until 'sum = 88'", "ops test a.ops"] {
        assert_eq!(
            sandbox
                .shell(line)
                .failed(1)
                .matches("ops::expect_failed")
                .count(),
            10
        );
    }
}

#[test]
fn a_final_ctrl_z_is_ignored() {
    for end in ["", "\\n", "\\r\\n", "\\r"] {
        let line = format!("printf 'init [2 2]\\nL; print max{end}\\032' | ops");
        assert_eq!(Sandbox::new().shell(&line).fine(), "4\n", "{line}");
    }
}

#[test]
fn every_command_shows_ten_failed_checks_and_counts_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "expect sum = 1\n".repeat(25));
    for command in ["run", "test", "draw", "solve --until 'max = 32'"] {
        let err = sandbox.shell(&format!("ops {command} a.ops")).failed(1);
        assert_eq!(err.matches("ops::expect_failed").count(), 10, "{command}");
        assert!(err.contains("15 more"), "{command}: {err}");
    }
}

#[test]
fn a_run_says_that_a_case_starts_afresh_just_when_ops_test_does() {
    let sandbox = Sandbox::new();
    let notes = |command: &str| -> Vec<String> {
        let output = sandbox.shell(&format!("{command} a.ops 2>&1")).out;
        let lines = output.lines().filter(|line| line.contains("starts afresh"));
        lines.map(str::to_owned).collect()
    };
    for (second_case, count) in [
        ("L; expect max = 8; expect sum = 8", 1),
        ("P 5 5 2", 1),
        ("init [2]; expect max = 8", 0),
        ("expect keypad 1 = 3", 0),
    ] {
        let first_case = "test \"a\"\ninit [2 2 4]\nexpect max = 4";
        sandbox.write("a.ops", format!("{first_case}\ntest \"b\"\n{second_case}"));
        let from_run = notes("ops");
        assert_eq!(from_run.len(), count, "{second_case}");
        assert_eq!(from_run, notes("ops test"));
    }
}

#[test]
fn only_a_certain_fix_in_a_file_leads_to_ops_check() {
    let sandbox = Sandbox::new();
    sandbox.write("certain.ops", "swipe left\n");
    sandbox.write("doubtful.ops", "P 9 9 2\n");
    for (arguments, has_note) in [
        ("certain.ops", true),
        ("doubtful.ops", false),
        ("-e 'swipe left'", false),
        ("- < certain.ops", false),
        ("/dev/stdin < certain.ops", false),
    ] {
        let report = sandbox.shell(&format!("ops run {arguments}")).failed(2);
        assert_eq!(report.contains("first error"), has_note, "{report}");
    }
}
