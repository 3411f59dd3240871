//! Inputs with many boards, and a setter's own rule.

use super::{json, sandbox};
use crate::sandbox::Sandbox;

/// Tiles stop at the wall `X`, and equal ones or neighbours in the list merge. With an argument,
/// nothing slides up to a wall.
const WALLS: &str = r#"
function swipe(    i, n, t, open, out) {
    n = 0; open = 0
    for (i = 1; i <= NF; i++) {
        t = $i
        if (t == "X") { while (n < i - 1) out[++n] = 0; out[++n] = t; open = 0; walled = 1 }
        else if (t == 0) { if (wrong && walled) { out[++n] = 0; open = 0 } }
        else if (open && (open + t == 2 || (open != t && open <= 2 * t && t <= 2 * open))) { out[n] += t; open = 0 }
        else { out[++n] = t; open = t }
    }
    for (i = 1; i <= NF; i++) printf "%s%s", (i <= n ? out[i] : 0), (i < NF ? " " : "\n")
}
NF > 1 { walled = 0; swipe() }
"#;

#[test]
fn a_wrong_program_is_started_at_most_twenty_times() {
    for kind in [
        "double-merge",
        "careless",
        "two-merges-per-line",
        "keeps-marks",
        "assumes-4x4",
    ] {
        let sandbox = sandbox();
        let counting = format!("sh -c 'echo >>starts; exec ./solution {kind}'");
        let report = json(
            &sandbox,
            &format!("--format kickstart --size 1..8 --batch 1..500 --cases 2 -- {counting}"),
        );
        let boards = if kind == "keeps-marks" { "2\n" } else { "1\n" };
        assert!(
            report["input"].as_str().unwrap().starts_with(boards),
            "{kind}: {report}"
        );
        assert!(sandbox.read("starts").len() <= 20, "{kind}");
    }
}

#[test]
fn a_prompt_takes_no_more_starts() {
    let (sandbox, command) = (
        sandbox(),
        "sh -c 'echo >>starts; echo Boards:; ./solution right'",
    );
    let report = json(
        &sandbox,
        &format!("--format kickstart --size 1..8 --batch 500 --cases 2 -j 4 {command}"),
    );
    assert_eq!(report["findings"][0]["name"], "extra-output");
    assert!(sandbox.read("starts").len() <= 20);
}

#[test]
fn a_failure_that_needs_two_boards_is_saved_with_both() {
    for (kind, finding) in [
        ("always-case-1", "wrong-text"),
        ("keeps-marks", "depends-on-earlier-cases"),
    ] {
        let sandbox = sandbox();
        let report = json(
            &sandbox,
            &format!("--format kickstart --size 1..6 --cases 40 --save two.ops ./solution {kind}"),
        );
        assert_eq!(report["findings"][0]["name"], finding);
        assert!(report["input"].as_str().unwrap().len() < 40, "{report}");
        assert!(
            sandbox
                .shell("ops test two.ops")
                .fine()
                .ends_with("2 passed, 0 failed\n")
        );
    }
}

#[test]
fn a_saved_input_has_as_many_cases_as_a_batch_must() {
    let sandbox = sandbox();
    let problem = "--format kickstart --size 1..5 --batch 5..10";
    let options = format!("{problem} --cases 6 --save-input fail.in ./solution double-merge");
    let report = sandbox.shell(&format!("ops stress {options}")).failed(1);
    assert!(report.contains("fits the bug `double-merge`"), "{report}");
    assert!(
        report.contains("got this case 5 times") && !report.contains("#2:"),
        "{report}"
    );
    assert!(sandbox.read("fail.in").starts_with("5\n"));
    let tested = sandbox.shell(&format!("ops test {problem} fail.in")).fine();
    assert!(tested.ends_with("1 passed, 0 failed\n"), "{tested}");
}

#[test]
fn a_replayed_batch_is_first_wrong_on_one_of_its_boards() {
    let sandbox = sandbox();
    sandbox.write(
        "mine.in",
        "3\n1 up\n2\n3 left\n2 2 4\n0 0 0\n0 0 0\n1 down\n4\n",
    );
    let line = "ops stress --format kickstart --replay mine.in ./solution";
    let err = sandbox.shell(&format!("{line} double-merge")).failed(1);
    assert!(
        err.contains("first wrong after line 4 of mine.in, on board 2\n"),
        "{err}"
    );
    assert_eq!(sandbox.shell(&format!("{line} right")).fine(), "PASS 1/1\n");
}

#[test]
fn a_solution_that_is_wrong_behind_a_wall_shrinks_to_two_cells() {
    for options in ["--seed 1", "--seed 2", "--batch 500 --cases 2"] {
        let sandbox = Sandbox::new();
        sandbox.write("walls.awk", WALLS);
        let problem = "--format line --size 1x6 --tiles 1,2,3,5,8,X --reference 'awk -f walls.awk'";
        let report = json(
            &sandbox,
            &format!("{problem} {options} -- awk -v wrong=1 -f walls.awk"),
        );
        let board = report["input"].as_str().unwrap().lines().last().unwrap();
        let cells: Vec<_> = board.split(' ').filter(|&cell| cell != "0").collect();
        assert_eq!(cells, ["X", "1"], "{report}");
        assert!(
            report["bug"].is_null() && report["findings"] == serde_json::json!([]),
            "{report}"
        );
    }
}
