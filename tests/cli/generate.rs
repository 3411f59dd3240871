//! `ops gen`.

use std::fs;

use crate::sandbox::{Sandbox, repository};

/// Users keep seeds in place of cases, so these sums must never change.
#[test]
fn the_same_options_give_the_same_suite_in_every_release() {
    let sums = [
        ("", "893783876 399941"),
        ("--format 4096-ii --swipes DURL", "893783876 399941"),
        ("--seed 7 --size 3x5 --max-tile 64 --length 0..300 --cases 20", "1476908079 17366"),
        (r"--input '{board}\n{ops}' --answer '{score}' --length 5", "3996982510 12017"),
        ("--puzzle keypad", "2961073502 4742"),
        (
            "--puzzle keypad --length 1..10^18 --mod 1e9+7 --setup 'keypad rule knight'",
            "2869359191 14042",
        ),
        (
            "--swipes LU --length 50 --answer '{tiles} {moves} {best 2}' --cases 8",
            "3181872830 2183",
        ),
        ("--until 'moves = 0' --length 60 --cases 6", "1420954818 2706"),
        ("--until 'max >= 256' --style game --length 100..300 --cases 3", "926639801 3527"),
        ("--until 'score = 1000' --style random --length 50 --cases 3", "3150088854 1006"),
        ("--until 'tiles = 1' --format kattis --cases 3", "2552543928 418"),
    ];
    for (options, sum) in sums {
        let line = format!("ops gen {options} 2>/dev/null | cksum");
        assert_eq!(Sandbox::new().shell(&line).fine().trim(), sum, "{options}");
    }
}

#[test]
fn each_format_gives_the_same_files_in_every_release_and_reads_them_back() {
    let sums = [
        ("4096-ii", 4, "736318493 15441"),
        ("kattis", 20, "2186497503 1677"),
        ("kickstart --size 1..20", 20, "2594707944 15034"),
        ("line", 20, "171347595 399"),
        ("boj-12100", 29, "3710467928 7474"),
        ("boj-12094 --size 3..4", 2, "3534975498 98"),
    ];
    for (format, cases, sum) in sums {
        let sandbox = Sandbox::new();
        let line = format!(
            "ops gen --format {format} --cases {cases} --out o 2>/dev/null; cat o/* | cksum"
        );
        assert_eq!(sandbox.shell(&line).fine().trim(), sum, "{format}");
        let out = sandbox.shell(&format!("ops test o --format {format}")).fine();
        assert!(out.ends_with(&format!("\n{cases} passed, 0 failed\n")), "{out}");
    }
}

#[test]
fn a_format_is_the_options_that_the_help_and_the_manual_show() {
    let sandbox = Sandbox::new();
    let help =
        sandbox.shell("ops gen --help").fine().split_whitespace().collect::<Vec<_>>().join(" ");
    let manual = fs::read_to_string(repository().join("docs/formats.md")).unwrap();
    let rows: Vec<_> = manual.lines().filter(|line| line.contains("| `--input '")).collect();
    assert_eq!(rows.len(), help.matches("--input '").count());
    for row in rows {
        let quoted: Vec<_> = row.split('`').collect();
        let (name, options) = (quoted[1], quoted[3]);
        assert!(help.contains(options), "{options}");
        let files = |options: &str| {
            let line = format!("ops gen {options} --cases 1 --out o --force 2>&1; cat o/*");
            sandbox.shell(&line).fine()
        };
        assert_eq!(files(&format!("--format {name}")), files(options));
    }
}

#[test]
fn only_the_chosen_directions_are_swiped() {
    let line = "ops gen --swipes ul --cases 4 | grep -x '[LRUD]' | sort -u";
    assert_eq!(Sandbox::new().shell(line).fine(), "L\nU\n");
}

#[test]
fn options_that_do_not_fit_together_are_refused() {
    let refusals = [
        ("--format line --swipes LR", "usage", "`--input` lacks `{ops}`"),
        ("--format line --style game", "usage", "`--input` lacks `{ops}`"),
        ("--format line --length 1..3", "usage", "`--input` lacks `{count}`"),
        ("--format kattis --size 2..5", "usage", "`--input` lacks `{rows}`"),
        ("--format kattis --puzzle keypad", "usage", "`--format` is for `--puzzle board`"),
        ("--until 'keypad 2 = 36'", "usage", "needs a condition on the board"),
        ("--until 'cell 5 1 = 2'", "off_board", "row 5 is off the 4x4 board"),
        ("--until 'max >= 2^40' --out o", "unreachable", "no case can end with"),
        ("--until 'max => 64'", "missing", "`=>` is not a comparison"),
        ("--until 'moves = 0' --style game --size 4x4", "unreachable", "no case can end with"),
        ("--cases 10^18 --out o", "limit", "at most 1000000 cases"),
    ];
    for (options, code, words) in refusals {
        let sandbox = Sandbox::new();
        let outcome = sandbox.shell(&format!("ops gen --error-format short {options}"));
        assert!(outcome.out.is_empty() && !sandbox.path("o").exists(), "{options}");
        let err = outcome.failed(2);
        assert!(err.contains(&format!("[ops::{code}]")) && err.contains(words), "{err}");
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
        Sandbox::new().shell(&format!("RAYON_NUM_THREADS={threads} ops gen {options}")).fine()
    });
    assert_eq!(one, four);
}

#[test]
fn runs_with_different_names_share_a_folder() {
    let sandbox = Sandbox::new();
    let line = "ops gen --cases 1 --out o --name a- && ops gen --cases 1 --out o --name b && ls o";
    assert_eq!(sandbox.shell(line).fine(), "a-001.ans\na-001.in\nb001.ans\nb001.in\n");
    assert!(sandbox.shell("ops gen --out o --name b").failed(2).contains("b001.in already exists"));
    assert!(
        sandbox.shell("ops gen --out o --name ../b").failed(2).contains("part of a file's name")
    );
}

#[test]
fn no_file_is_replaced_unless_all_can_be() {
    let sandbox = Sandbox::new();
    sandbox.shell("ops gen --cases 3 --out o && chmod a-w o/003.ans").fine();
    let before = sandbox.shell("cat o/*").fine();
    let err = sandbox.shell("ops gen --cases 3 --seed 2 --out o --force").failed(2);
    assert!(err.contains("003.ans") && err.contains("read-only"), "{err}");
    assert_eq!(sandbox.shell("cat o/*").fine(), before);
}
