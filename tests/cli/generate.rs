//! `ops gen`.

use crate::sandbox::Sandbox;

/// These sums may change with a release, but must hold on every platform.
#[test]
fn the_same_options_give_the_same_suite() {
    let sums = [
        ("--cases 12", "3963962812 57889"),
        ("--format kickstart --cases 1", "1782624944 155881"),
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
    for name in [
        "4096-ii",
        "kattis",
        "kickstart",
        "line",
        "boj-12100",
        "boj-12094",
    ] {
        let line = format!(
            "ops gen --print-format {name} >own.toml
            ops gen --format {name} --cases 2 --out named && ops gen --format own.toml --cases 2 --out own
            diff -r named own && ops test own --format {name}"
        );
        assert!(
            Sandbox::new()
                .shell(&line)
                .out
                .ends_with("\n2 passed, 0 failed\n"),
            "{name}"
        );
    }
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
    assert_eq!(
        sandbox.shell(line).fine(),
        "a-001.ans\na-001.in\nb001.ans\nb001.in\n"
    );
    assert!(
        sandbox
            .shell("ops gen --out o --name b")
            .failed(2)
            .contains("b001.in already exists")
    );
    assert!(
        sandbox
            .shell("ops gen --out o --name ../b")
            .failed(2)
            .contains("part of a file's name")
    );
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
