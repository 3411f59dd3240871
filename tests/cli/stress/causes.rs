//! Faults that have nothing to do with the rule of the puzzle get one finding that names them.

use serde_json::Value;

use super::{KATTIS, json, sandbox};

fn only_finding(options: &str, script: &str) -> (Value, String) {
    let sandbox = sandbox();
    sandbox.write("program.sh", script);
    let report = json(&sandbox, &format!("{options} --cases 20 -- sh program.sh"));
    let [finding] = &report["findings"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    let text = ["name", "message", "advice"]
        .map(|key| finding[key].as_str().unwrap())
        .join(": ");
    (report, text)
}

#[test]
fn one_output_for_every_input_points_to_standard_input() {
    for options in ["", KATTIS, "--puzzle keypad", "--format kickstart"] {
        let (_, finding) = only_finding(options, "ops -e L");
        assert!(
            finding.starts_with("input-ignored: "),
            "{options}: {finding}"
        );
    }
}

#[test]
fn a_program_that_always_crashes_is_shown_its_own_error() {
    let trace = r"printf 'Traceback:\n  raise ValueError\nNameError: no grid\n' >&2; exit 1";
    for options in ["", "--puzzle keypad", "--format kickstart"] {
        let (report, finding) = only_finding(options, trace);
        assert!(
            finding.contains(
                "every input that was tried: its standard error has `NameError: no grid`"
            ),
            "{finding}"
        );
        assert!(!finding.contains("--format"));
        assert!(
            report["standard_error"]
                .as_str()
                .unwrap()
                .starts_with("Traceback:")
        );
    }
}

#[test]
fn a_byte_order_mark_is_a_wrong_answer() {
    let (report, finding) = only_finding(
        "--puzzle keypad",
        r"printf '\357\273\277'; ./solution right",
    );
    assert_eq!(
        (&report["verdict"], &report["passed"]),
        (&"wrong answer".into(), &0.into())
    );
    assert!(finding.starts_with("byte-order-mark: "), "{finding}");
}

#[test]
fn a_program_with_random_tiles_is_pointed_to_verify() {
    let (_, finding) = only_finding(KATTIS, r#"./solution right | sed "1s/^[0-9]*/$$/""#);
    assert!(
        finding.starts_with("not-repeatable: ") && finding.contains("`ops verify`"),
        "{finding}"
    );
}

#[test]
fn a_wrong_table_of_hops_is_named_with_its_keys() {
    for (kind, end) in [
        (
            "hop-missing",
            "the hop from `H` to `J`, or from `J` to `H`.",
        ),
        (
            "hop-added",
            "from `G` to `J`, or from `I` to `J`, or from `J` to `G`, or from `J` to `I`.",
        ),
        ("updated-in-place", "still needs them."),
    ] {
        let (_, finding) = only_finding(
            "--puzzle keypad --length 1..20",
            &format!("./solution {kind}"),
        );
        assert!(
            finding.starts_with(kind) && finding.contains(end),
            "{finding}"
        );
    }
}

#[test]
fn a_wrong_case_number_hides_no_bug() {
    let command = "sh -c './solution wrong-pair-right | sed s/#.*/#1:/'";
    let report = json(
        &sandbox(),
        &format!("--format kickstart --size 1..6 --cases 6 {command}"),
    );
    let names = [0, 1].map(|index| report["findings"][index]["name"].as_str());
    assert_eq!(names, [Some("wrong-text"), Some("wrong-pair")], "{report}");
}

#[test]
fn right_counts_with_wrong_arithmetic_are_not_blamed_on_a_hop() {
    for (options, kind, name) in [
        ("--length 30..40", "count-overflows", "count-overflows"),
        ("--mod 7 --length 1..40", "right", "count-not-reduced"),
    ] {
        let (_, finding) = only_finding(
            &format!("--puzzle keypad {options}"),
            &format!("./solution {kind}"),
        );
        assert!(finding.starts_with(name), "{finding}");
    }
}

#[test]
fn a_constant_that_is_the_first_level_points_to_the_step() {
    let (_, finding) = only_finding("--puzzle keypad", "echo 10");
    assert!(
        finding.contains("it is the answer for level 1") && finding.contains("each step"),
        "{finding}"
    );
}

#[test]
fn a_mistyped_modulus_is_named() {
    let (_, finding) = only_finding(
        "--puzzle keypad --mod 1009 --length 1..9",
        "echo $(( $(./solution right) % 109 ))",
    );
    assert!(finding.contains("modulo 109, not 1009"), "{finding}");
}

#[test]
fn a_count_of_zero_points_to_the_loop_over_the_levels() {
    let (_, finding) = only_finding(
        "--puzzle keypad --length 1..9",
        "./solution right | sed '/^10$/!s/.*/0/'",
    );
    assert!(finding.contains("never computed"), "{finding}");
}

#[test]
fn values_that_touch_are_not_blamed_on_a_swipe() {
    let (_, finding) = only_finding(KATTIS, "printf %4d $(./solution right)");
    assert!(finding.contains("no space between them"), "{finding}");
}

#[test]
fn a_fault_that_no_probe_shows_is_tried_in_every_direction() {
    let (report, finding) =
        only_finding("--format kickstart --batch 10", "./solution short-sighted");
    assert!(
        finding.starts_with("merge-missed: In L, R, U and D")
            && finding.contains("in lines of 19 cells"),
        "{finding}"
    );
    assert_eq!(report["right_swipes"], serde_json::json!([]));
}

#[test]
fn a_program_that_assumes_the_size_gets_no_finding_about_its_swipes() {
    for seed in 1..=3 {
        let options = format!("--format kickstart --size 1..8 --seed {seed}");
        let (report, finding) = only_finding(&options, "./solution assumes-4x4");
        assert!(finding.starts_with("only-one-size"), "{finding}");
        assert_eq!(report["right_swipes"], serde_json::json!([]));
    }
}
