//! `ops test` names the same causes as `ops stress`, from a command or from its answer files.

use serde_json::Value as Json;

use crate::sandbox::Sandbox;

/// A solution to Kattis's problem that merges twice, but only in R.
const DOUBLE_MERGE_IN_R: &str = r#"
input=$(cat)
case $input in
*2) kind=double-merge ;;
*) kind=right ;;
esac
echo "$input" | ./solution $kind
"#;

fn json(sandbox: &Sandbox, line: &str) -> Json {
    serde_json::from_str(&sandbox.shell(line).out).unwrap()
}

/// Each finding's name and its directions, as in `wrong-pair ["R"]`.
fn causes(report: &Json) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap();
    findings
        .iter()
        .map(|finding| {
            format!(
                "{} {}",
                finding["name"].as_str().unwrap(),
                finding["swipes"]
            )
        })
        .collect()
}

fn with_kattis_inputs() -> Sandbox {
    let sandbox = Sandbox::new().with_solution();
    sandbox
        .shell("ops gen --format kattis --cases 40 --out data 2>/dev/null")
        .fine();
    sandbox
}

#[test]
fn a_command_gets_the_findings_that_stress_gives_it() {
    let sandbox = with_kattis_inputs();
    let options = "--format kattis --timeout 60 --json";
    for kind in ["wrong-pair-right-down", "gap-after-merge", "careless"] {
        let command = format!("-- ./solution {kind}");
        let stress = json(
            &sandbox,
            &format!("ops stress --cases 40 {options} {command}"),
        );
        let test = json(&sandbox, &format!("ops test data {options} {command}"));
        assert!(!causes(&stress).is_empty(), "{kind}");
        assert_eq!(causes(&test), causes(&stress), "{kind}");
    }
}

#[test]
fn a_bug_in_one_direction_is_named_from_the_answers_to_inputs() {
    let sandbox = with_kattis_inputs();
    sandbox.write("wrong.sh", DOUBLE_MERGE_IN_R);
    sandbox
        .shell("for input in data/*.in; do sh wrong.sh <$input >${input%.in}.ans; done")
        .fine();
    let report = json(&sandbox, "ops test data --format kattis --json");
    assert_eq!(causes(&report), [r#"double-merge ["R"]"#]);
    for case in report["cases"].as_array().unwrap() {
        let has_suspect = case["suspects"][0] == "double-merge";
        assert_eq!(has_suspect, case["result"] == "failed", "{case}");
    }
}

#[test]
fn the_right_answers_of_scripts_rule_bugs_out() {
    let sandbox = Sandbox::new();
    for (name, script, answer) in [
        ("1", "init [0 4 2 2]; R", "0 0 0 8 8"),
        ("2", "init [2 2 4 0]; L", "4 4 0 0 8"),
        (
            "3",
            "init [2 / 2 / 4]; U; print max; init [4 / 2 / 2]; D; print max",
            "4 4",
        ),
    ] {
        sandbox.write(&format!("{name}.ops"), script);
        sandbox.write(&format!("{name}.ans"), answer);
    }
    let report = json(&sandbox, "ops test --json");
    assert_eq!(causes(&report), [r#"double-merge ["R"]"#]);

    sandbox.write("4.ops", "init [0 4 2 2]; R");
    sandbox.write("4.ans", "0 0 4 4 8");
    let outcome = sandbox.shell("ops test");
    assert!(!outcome.out.contains("bug"), "{outcome:?}");
}
