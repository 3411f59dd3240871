//! `ops gen`.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::thread;

use crate::sandbox::{OPS, Sandbox};

/// These sums may change with a release, but must hold on every platform.
#[test]
fn the_same_options_give_the_same_suite() {
    let sums = [
        ("--cases 12", "4105070281 58098"),
        ("--format kickstart --cases 1", "3791942449 173956"),
        ("--puzzle keypad", "2961073502 4742"),
        (
            "--until 'moves = 0' --length 60 --cases 6",
            "2995773651 2802",
        ),
    ];
    for (options, sum) in sums {
        let line = format!("ops gen {options} 2>/dev/null | cksum");
        assert_eq!(Sandbox::new().shell(&line).fine().trim(), sum, "{options}");
    }
}

#[test]
fn a_built_in_format_is_the_file_that_is_printed_and_reads_its_own_cases() {
    for name in "4096-ii kattis kickstart line boj-12100 boj-12094".split(' ') {
        let script = format!(
            "ops gen --print-format {name} >own.toml
            ops gen --format {name} --cases 2 --out named
            ops gen --format own.toml --cases 2 --out own
            diff -r named own && ops test own --format {name}"
        );
        let out = Sandbox::new().shell(&script).out;
        assert!(out.ends_with("\n2 passed, 0 failed\n"), "{name}");
    }
}

/// Format files that release 0.1.0 accepted, each with the options that mean the same. Together
/// they have every key, and every kind of value.
const EARLIER_FORMAT_FILES: [(&str, &str); 5] = [
    (
        r#"input = "{ops}"
        answer = "{board}\n{sum}"
        length = 1_000
        max-tile = 1024
        cases = 2
        seed = 1e18"#,
        "--cases 2 --seed 10^18",
    ),
    (
        r#"format = "Kickstart"
        batch = 2
        size = "2..3"
        spell = [0, 2, "up", 3]
        swipes = "left, up"
        empty-board = false
        cases = "1e1""#,
        "--format kickstart --batch 2 --size 2..3 --spell 0,2,up,3 --swipes LU \
         --empty-board false --cases 10",
    ),
    (
        "\u{FEFF}input = '''\r\n{count}\r\n{ops}'''\r\njoin = ', '\r\nlength = '5..9'\r\n\
         setup = 'init [2 2 / 0 4]'\r\nstyle = 'random'\r\nuntil = 'max >= 8'\r\ncases = 3\r\n",
        r"--input '{count}\n{ops}' --join ', ' --length 5..9 --setup 'init [2 2 / 0 4]' \
        --style random --until 'max >= 8' --cases 3",
    ),
    (
        r#"puzzle = "keypad"
        mod = 9223372036854775808
        length = "1..10^18"
        cases = 4"#,
        "--puzzle keypad --mod 2^63 --length 1..10^18 --cases 4",
    ),
    (
        r#"format = "line"
        tiles = [1, +2, "..", "X"]
        reference = "sh -c 'cat 2>/dev/null | cat'"
        timeout = 60.5
        cases = 3"#,
        "--format line --tiles 1,+2,..,X --reference cat --timeout 60 --cases 3",
    ),
];

#[test]
fn a_format_file_of_an_earlier_release_keeps_its_meaning() {
    for (text, options) in EARLIER_FORMAT_FILES {
        let sandbox = Sandbox::new();
        sandbox.write("earlier.toml", text);
        let script = format!(
            "ops gen --format earlier.toml --out file && ops gen {options} --out typed &&
            diff -r file typed"
        );
        let outcome = sandbox.shell(&script);
        assert_eq!(outcome.status, 0, "{options}: {outcome:?}");
    }
}

#[test]
fn a_format_file_builds_on_another_whose_paths_start_in_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("easy/f.toml", "format = '../base/f.toml'\nsize = '1x1'\n");
    sandbox.write("base/f.toml", "format = 'more'\nreference = 'cat answer'\n");
    sandbox.write("base/more", "format = 'line'\ncases = 1\nsize = '1x9'\n");
    sandbox.write("base/answer", "beside the base");
    let outcome = sandbox.shell("ops gen --format easy/f.toml --out o; ls o");
    assert_eq!(outcome.out, "001.ans\n001.in\n");
    assert_eq!(sandbox.read("o/001.ans"), "beside the base\n");
    assert_eq!(sandbox.read("o/001.in").split_whitespace().count(), 1);
}

#[test]
fn format_files_that_build_on_each_other_are_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("first.toml", "format = 'a.toml'\n");
    sandbox.write("a.toml", "format = 'b.toml'\n");
    sandbox.write("b.toml", "cases = 1\nformat = './a.toml'\n");
    let outcome = sandbox.shell("ops gen --format first.toml --error-format short");
    assert_eq!(
        outcome.failed(2),
        "b.toml:2:10: error[ops::bad_format]: a.toml builds on itself, through b.toml\n"
    );
}

#[test]
fn the_line_ends_of_a_reference_become_lf() {
    let script = r#"ops gen --format line --cases 1 --reference "printf 'a\r\nb\r\n'" --out o"#;
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.shell(script).status, 0);
    assert_eq!(sandbox.read("o/001.ans"), "a\nb\n");
}

#[test]
fn even_force_replaces_no_file_that_the_run_reads() {
    let runs = [
        "ln -s ../kept o/002.in; ops gen --format kept",
        "ln kept o/002.ans; echo 'format = \"kept\"' >f.toml; ops gen --format f.toml",
        "ln kept o/001.ans; ops gen --reference 'sh -c \"cat <kept\"'",
    ];
    for run in runs {
        let sandbox = Sandbox::new();
        sandbox.write("kept", "format = 'line'\n");
        let script = format!("mkdir o; {run} --cases 2 --out o --force --error-format short");
        let err = sandbox.shell(&script).failed(2);
        assert!(err.contains("which this run uses"), "{err}");
        assert_eq!(sandbox.read("kept"), "format = 'line'\n");
    }
}

#[test]
fn a_signal_leaves_each_input_with_its_own_answer_and_no_draft() {
    let sandbox = Sandbox::new();
    let format = "--puzzle keypad --input {level}";
    let generate = format!("gen {format} --cases 300 --out o --force --length");
    assert_eq!(sandbox.shell(&format!("ops {generate} 1")).status, 0);
    for (level, signal) in [(2, "INT"), (3, "TERM"), (4, "INT"), (5, "INT")] {
        let mut command = sandbox.command(OPS);
        command.args(generate.split(' ')).arg(level.to_string());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        // The signal comes once the first file has been replaced.
        let is_replaced = || sandbox.read("o/001.in") == format!("{level}\n");
        while !is_replaced() && child.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        // On a fast disk, the run may have ended by itself.
        if child.try_wait().unwrap().is_none() {
            sandbox.shell(&format!("kill -{signal} {}", child.id()));
        }
        let status = child.wait().unwrap();
        assert!(status.signal().is_some() || status.success(), "{status}");

        assert_eq!(sandbox.shell("find o -name '.*'").fine(), "");
        sandbox.shell(&format!("ops test o {format}")).fine();
    }
}

#[test]
fn the_files_of_a_case_in_a_package_are_no_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("data/001.files/table.in", "1 2 3\n");
    sandbox.write("data/001.files/more/2.in", "1 2 3\n");
    let script = "ops gen --format line --cases 1 --out data 2>/dev/null; ops test --format line";
    let out = sandbox.shell(script).fine();
    assert!(out.ends_with("\n1 passed, 0 failed\n"), "{out}");
    let named = sandbox.shell("ops test data/001.files --format line");
    assert!(named.failed(2).contains("this row has 3 cells"));
}

#[test]
fn a_reference_runs_beside_its_file_and_the_command_line_overrides_that() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p/f.toml",
        "format = 'line'\ncases = 1\nreference = \"cat 'my answer'\"\n",
    );
    sandbox.write("p/my answer", "beside");
    sandbox.write("my answer", "here");
    let answer = |options: &str| {
        let line =
            format!("ops gen --format p/f.toml {options} --out o --force 2>/dev/null; cat o/*.ans");
        sandbox.shell(&line).fine()
    };
    assert_eq!(answer(""), "beside\n");
    assert_eq!(
        answer("--cases 2 --reference 'cat my\\ answer'"),
        "here\nhere\n"
    );
}

#[test]
fn a_reference_that_fails_on_one_input_changes_no_file() {
    let sandbox = Sandbox::new();
    let generate =
        "ops gen --format line --cases 9 --out o --force --timeout 0.5 --error-format short";
    let before = sandbox
        .shell(&format!("{generate} --seed 2 2>/dev/null; cat o/*"))
        .fine();
    let faults = [
        ("exit 3", "exit status 3"),
        ("true", "printed nothing"),
        ("sleep 9", "still running"),
    ];
    for (fault, words) in faults {
        sandbox.write("late", format!("grep -v '1024 1024 1024 1024' || {fault}"));
        let err = sandbox
            .shell(&format!("{generate} --reference 'sh late'"))
            .failed(2);
        assert!(
            err.contains("[ops::reference_failed]") && err.contains(words),
            "{err}"
        );
        assert_eq!(sandbox.shell("cat o/*").fine(), before);
    }
}

#[test]
fn inputs_that_repeat_are_counted() {
    let err = Sandbox::new()
        .shell("ops gen --puzzle keypad --length 1..3 --cases 5 --out o")
        .err;
    assert!(
        err.starts_with("note: only 3 of the 5 inputs differ\n"),
        "{err}"
    );
}

#[test]
fn only_the_chosen_directions_are_swiped() {
    let line = "ops gen --swipes ul --cases 4 | grep -x '[LRUD]' | sort -u";
    assert_eq!(Sandbox::new().shell(line).fine(), "L\nU\n");
}

#[test]
fn options_that_do_not_fit_together_are_refused() {
    let refusals = [
        (
            "--format line --swipes LR",
            "usage",
            "`--input` lacks `{ops}`",
        ),
        (
            "--format line --style game",
            "usage",
            "`--input` lacks `{ops}`",
        ),
        (
            "--format line --length 1..3",
            "usage",
            "`--input` lacks `{count}`",
        ),
        (
            "--format kattis --size 2..5",
            "usage",
            "`--input` lacks `{rows}`",
        ),
        (
            "--format kattis --puzzle keypad",
            "usage",
            "`--format` is for `--puzzle board`",
        ),
        (
            "--until 'keypad 2 = 36'",
            "usage",
            "needs a condition on the board",
        ),
        (
            "--until 'cell 5 1 = 2'",
            "off_board",
            "row 5 is off the 4x4 board",
        ),
        (
            "--until 'max >= 2^40' --out o",
            "unreachable",
            "no case can end with",
        ),
        ("--until 'max >='", "missing", "the value"),
        ("--until 'max => 64'", "unexpected", "is not a comparison"),
        (
            "--until 'moves = 0' --style game --size 4x4",
            "unreachable",
            "no case can end with",
        ),
        (
            "--format line --reference cat",
            "usage",
            "must be written to files",
        ),
        (
            "--reference 'cat | cat' --out o",
            "usage",
            "runs without a shell",
        ),
        (
            "--format kickstart --batch 100000 --size 64x64 --out o",
            "limit",
            "at most 10000000 cells",
        ),
        ("--cases 10^18 --out o", "limit", "at most 1000000 cases"),
    ];
    for (options, code, words) in refusals {
        let sandbox = Sandbox::new();
        let outcome = sandbox.shell(&format!("ops gen --error-format short {options}"));
        assert!(
            outcome.out.is_empty() && !sandbox.path("o").exists(),
            "{options}"
        );
        let err = outcome.failed(2);
        assert!(
            err.contains(&format!("[ops::{code}]")) && err.contains(words),
            "{err}"
        );
    }
}

#[test]
fn a_won_game_is_legal_play() {
    let line = "ops gen --style game --until 'max >= 2048' --length 2000..4000 --cases 2 \\
        | sed 's/^expect sum.*/expect max >= 2048; print moves/' | ops --strict | wc -l";
    assert_eq!(Sandbox::new().shell(line).fine().trim(), "2");
}

#[test]
fn a_short_game_reaches_a_given_board() {
    let grid = "[2 4 2 4 / 4 8 0 0 / 16 32 0 2 / 2 16 0 0]";
    let line = format!(
        "{{ ops gen --style game --length 4 --cases 1 --until 'board = {grid}'; \
        echo 'expect board = {grid}; print sum'; }} | ops --strict"
    );
    assert_eq!(Sandbox::new().shell(&line).fine(), "92\n");
}

#[test]
fn the_cases_do_not_depend_on_the_number_of_threads() {
    let [one, four] = [1, 4].map(|threads| {
        let options = "--until 'moves = 0' --style tricky --length 40 --cases 40";
        Sandbox::new()
            .shell(&format!("RAYON_NUM_THREADS={threads} ops gen {options}"))
            .fine()
    });
    assert_eq!(one, four);
}

#[test]
fn runs_with_different_names_share_a_folder() {
    let sandbox = Sandbox::new();
    let line = "ops gen --cases 1 --out o --name a- && ops gen --cases 1 --out o --name b && ls o";
    let names = sandbox.shell(line).fine();
    assert_eq!(names, "a-001.ans\na-001.in\nb001.ans\nb001.in\n");
    let same_name = sandbox.shell("ops gen --out o --name b").failed(2);
    assert!(same_name.contains("b001.in already exists"));
    let path_as_name = sandbox.shell("ops gen --out o --name ../b").failed(2);
    assert!(path_as_name.contains("part of a file's name"));
}

#[test]
fn no_file_is_replaced_unless_all_can_be() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("ops gen --cases 3 --out o && chmod a-w o/003.ans")
        .fine();
    let before = sandbox.shell("cat o/*").fine();
    let err = sandbox
        .shell("ops gen --cases 3 --seed 2 --out o --force")
        .failed(2);
    assert!(
        err.contains("003.ans") && err.contains("read-only"),
        "{err}"
    );
    assert_eq!(sandbox.shell("cat o/*").fine(), before);
}
