//! Inputs that are read by a format: checking them, filling in their answers, and the bugs they miss.

use crate::sandbox::Sandbox;

const FORMATS: [&str; 5] = [
    "--format kattis",
    "--format kickstart --size 1..6",
    "--format line",
    r"--input '{count}\n{board}\n{ops}' --answer '{score} {tiles} {moves}' --length 0..9",
    "--puzzle keypad --input '{level}' --mod 1e9+7 --setup 'keypad rule knight'",
];

#[test]
fn what_gen_wrote_is_checked_and_can_be_filled_in_again() {
    for format in FORMATS {
        let sandbox = Sandbox::new();
        sandbox
            .shell(&format!(
                "ops gen --cases 5 --out c {format} 2>/dev/null; cp -r c kept"
            ))
            .fine();
        let test = |options: &str| sandbox.shell(&format!("ops test c {format} {options}"));
        assert!(
            test("").fine().ends_with("5 passed, 0 failed\n"),
            "{format}"
        );

        sandbox
            .shell("rm c/001.ans; : >c/002.ans; echo 12345 >c/003.ans")
            .fine();
        assert!(
            test("").out.ends_with("2 passed, 2 failed, 1 skipped\n"),
            "{format}"
        );
        assert!(
            test("--update").out.ends_with("4 passed, 1 failed\n"),
            "{format}"
        );
        test("--update --force").fine();
        sandbox.shell("diff -r c kept").fine();
    }
}

#[test]
fn the_inputs_offered_for_missed_bugs_complete_the_suite() {
    for format in FORMATS {
        let sandbox = Sandbox::new();
        sandbox
            .shell(&format!("ops gen --cases 2 --out c {format} 2>/dev/null"))
            .fine();
        let find_bugs = format!("ops test c {format} --update --bugs=all");
        let table = sandbox.shell(&find_bugs).out;
        let lines: Vec<_> = table.lines().collect();
        let blocks = lines
            .split(|line| !line.starts_with("    "))
            .filter(|block| !block.is_empty());
        for (index, block) in blocks.enumerate() {
            let input: Vec<_> = block.iter().map(|line| &line[4..]).collect();
            sandbox.write(&format!("c/more-{index}.in"), input.join("\n") + "\n");
        }
        let table = sandbox.shell(&find_bugs).fine();
        assert!(table.contains("caught by c/"), "{format}");
    }
}

#[test]
fn a_bug_that_cannot_change_an_answer_does_not_apply() {
    let sandbox = Sandbox::new();
    // No wrong swipe changes the sum of the tiles.
    let format = "--format line --answer '{sum}'";
    let line = format!("ops gen --cases 5 --out c {format}; ops test c {format} --bugs");
    assert!(
        sandbox
            .shell(&line)
            .failed(2)
            .contains("no known bug could change the result")
    );
}

#[test]
fn an_input_that_does_not_fit_is_an_error_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "\n2 2 x 4\n");
    sandbox.write("1.ans", "4 4 0 0\n");
    for options in ["", "--update --force", "-- cat"] {
        let line = format!("ops test --format line --error-format short {options}");
        let err = sandbox.shell(&line).failed(2);
        assert!(err.starts_with("1.in:2:5: error[ops::bad_input]"), "{err}");
    }
    assert_eq!(sandbox.read("1.ans"), "4 4 0 0\n");
}

#[test]
fn the_cases_offered_for_missed_bugs_fit_the_format() {
    let sandbox = Sandbox::new().with_solution();
    sandbox.write("a.ops", "test \"a\"; L; expect sum = 88\n");
    sandbox
        .shell("ops test a.ops --bugs --format kattis | grep '^    ' >more; cat more >>a.ops")
        .fine();
    assert!(
        sandbox
            .shell("ops test a.ops --bugs")
            .fine()
            .ends_with("13 of 13 bugs caught\n")
    );
    let judge = "ops test a.ops --format kattis --deny-warnings -- ./solution";
    sandbox.shell(&format!("{judge} right")).fine();
    sandbox.shell(&format!("{judge} double-merge")).failed(1);
}

#[test]
fn options_for_cases_are_not_ignored_silently() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("ops gen --cases 1 --size 3x3 --length 3 --out sized 2>/dev/null")
        .fine();
    let err = sandbox.shell("ops test sized --size 3x3 --length 3").err;
    assert!(
        err.starts_with("note: the options that describe cases need `--format`"),
        "{err}"
    );
    sandbox
        .shell("ops test sized --size 3x3 --length 3 --format 4096-ii")
        .fine();
}
