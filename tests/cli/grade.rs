//! `ops grade`.

use serde_json::{Value as Json, json};

use crate::sandbox::Sandbox;
use crate::transcripts::is_installed;

/// Grades programs on the data of [`with_data`].
const ON_DATA: &str = "ops grade --data data --timeout 60";

/// A problem whose answer is its input, with one sample and two secret inputs.
fn with_data() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("sample/1", "a\n"),
        ("secret/1", "bb\n"),
        ("secret/2", "ccc\n"),
    ] {
        sandbox.write(&format!("data/{name}.in"), text);
        sandbox.write(&format!("data/{name}.ans"), text);
    }
    sandbox
}

fn write_script(sandbox: &Sandbox, name: &str, body: &str) {
    use std::os::unix::fs::PermissionsExt;
    sandbox.write(name, format!("#!/bin/sh\n{body}\n"));
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(sandbox.path(name), executable).unwrap();
}

/// The command line of a test program that has been added to the sandbox.
fn command(sandbox: &Sandbox, program: &str, arguments: &str) -> String {
    format!("{} {arguments}", sandbox.path(program).display())
}

/// The `programs` of a run with `--json` that ends with this status.
#[track_caller]
fn programs(sandbox: &Sandbox, line: &str, status: i32) -> Vec<Json> {
    let outcome = sandbox.shell(&format!("{line} --json"));
    assert_eq!(outcome.status, status, "{outcome:?}");
    let json: Json = serde_json::from_str(&outcome.out).unwrap();
    json["programs"].as_array().unwrap().clone()
}

fn column<'a>(programs: &'a [Json], key: &str) -> Vec<&'a Json> {
    programs.iter().map(|program| &program[key]).collect()
}

fn listing(sandbox: &Sandbox, folder: &str) -> String {
    sandbox
        .shell(&format!("find {folder} | LC_ALL=C sort"))
        .fine()
}

#[test]
fn every_program_gets_a_row_whatever_it_does() {
    let sandbox = with_data();
    write_script(&sandbox, "class/1-right", "cat");
    write_script(&sandbox, "class/2-wrong", "tr c x");
    write_script(&sandbox, "class/3-crashes-last", "cat; exit 3");
    write_script(&sandbox, "class/4-floods", "yes");
    sandbox.write("class/5-does-not-compile.c", "int main() { return x; }");
    sandbox.write("class/6-notes.txt", "Sorry, no time.");
    sandbox.write("class/7-no-sources/notes.txt", "Sorry, no time.");
    sandbox.write("class/8-no-interpreter", "#!/no/such/shell\n");
    sandbox
        .shell("chmod +x class/8*; ln -s gone class/9-broken-link.py")
        .fine();
    let rows = programs(&sandbox, &format!("{ON_DATA} class/*"), 1);
    let verdicts = column(&rows, "verdict");
    assert_eq!(
        verdicts[..4],
        ["right", "wrong answer", "crash", "endless output"]
    );
    assert_eq!(verdicts[4..], ["build failed"; 5]);
    assert_eq!(column(&rows, "passed"), [3, 2, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(column(&rows, "cases"), [3; 9]);
    assert_eq!(
        rows[1]["groups"],
        json!([
            { "name": "sample", "passed": 1, "cases": 1 },
            { "name": "secret", "passed": 1, "cases": 2 },
        ])
    );
}

#[test]
fn each_language_is_built_and_run_away_from_its_sources() {
    let sandbox = with_data();
    let c = "#include <stdio.h>\nint main() { char s[9]; scanf(\"%8s\", s); puts(s); }";
    let cpp = "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }";
    let java = "package a.b;\npublic class Echo {\n public static void main(String[] a) \
                throws Exception { System.in.transferTo(System.out); System.out.flush(); } }";
    let python = "import helper\nopen('scores', 'w')\nprint(helper.read())";
    let javascript = "console.log(require('fs').readFileSync(0, 'utf8'))";
    sandbox.write("class/python/helper.py", "read = input");
    let submissions = [
        ("cc", "-o x.c", c),
        ("c++", "@a b.CPP", cpp),
        ("javac", "ann's 2nd try.java", java),
        ("python3", "python/echo.py", python),
        ("node", "$(touch x).js", javascript),
    ];
    let mut count = 0;
    for (tool, name, source) in submissions {
        if is_installed(tool, &sandbox) {
            sandbox.write(&format!("class/{name}"), source);
            count += 1;
        } else {
            eprintln!("{name} is not graded, as {tool} is not installed");
        }
    }
    let before = listing(&sandbox, "class");
    let line = "mkdir tmp; cd class; TMPDIR=../tmp ops grade --data ../data --timeout 60 -- *";
    let table = sandbox.shell(line).fine();
    assert!(
        table.ends_with(&format!("\n{count} of {count} programs right\n")),
        "{table}"
    );
    assert_eq!(listing(&sandbox, "class"), before);
    assert_eq!(listing(&sandbox, "tmp"), "tmp\n");
}

#[test]
fn a_file_name_is_never_run_as_code() {
    let sandbox = with_data();
    for name in ["a b", "-c", "{out}", "$(touch hit)", "x;touch hit", "'"] {
        sandbox.write(&format!("class/{name}"), "cat");
    }
    let grade = "cd class; ops grade --data ../data --timeout 60";
    let own = "--build 'cp {file} {out}/copy' --run 'sh {out}/copy'";
    let table = sandbox.shell(&format!("{grade} {own} -- *")).fine();
    assert!(table.ends_with("6 of 6 programs right\n"), "{table}");
    let in_script = r#"--run 'sh -c "sh {file}"'"#;
    let err = sandbox
        .shell(&format!("{grade} {in_script} -- *"))
        .failed(2);
    assert!(err.contains("could be run as code"), "{err}");
    assert!(!sandbox.path("class/hit").exists());
}

#[test]
fn a_mistake_of_the_run_is_no_program_s_zero() {
    let sandbox = with_data();
    sandbox.write("a.c", "int main() {}");
    for (line, cause) in [
        ("PATH=${PATH%%:*} ops grade a.c", "cannot start `cc`"),
        (
            "ops grade --run 'nosuch {file}' a.c",
            "cannot start `nosuch`",
        ),
        ("ops grade --run cat a.c", "without `{file}`"),
        ("ops grade --run 'cat {file} | cat' a.c", "without a shell"),
        ("ops grade a.c b.c", "cannot read b.c"),
        ("ops grade --data data --format line a.c", "ops::bad_input"),
        (
            "echo 1 >data/4.in; ops grade --data data a.c",
            "data/4.in has no answer",
        ),
    ] {
        let outcome = sandbox.shell(line);
        assert_eq!(outcome.out, "", "{line}");
        let err = outcome.failed(2);
        assert!(err.contains(cause), "{line}: {err}");
    }
}

#[test]
fn a_program_that_never_ends_is_started_only_a_few_times() {
    let sandbox = Sandbox::new();
    let starts = sandbox.path("starts");
    write_script(
        &sandbox,
        "loop",
        &format!("echo >>{}; sleep 60", starts.display()),
    );
    for cases in ["--cases 100", "--batch 500 --cases 2"] {
        sandbox.write("starts", "");
        let line = format!("ops grade --format line {cases} --timeout 0.2 -j 1 loop");
        let rows = programs(&sandbox, &line, 1);
        assert_eq!(rows[0]["verdict"], "timeout");
        assert_eq!(rows[0]["passed"], 0);
        let count = sandbox.read("starts").len();
        assert!(count <= 8, "{cases}: {count} starts");
    }
}

#[test]
fn a_signal_ends_every_process_and_leaves_no_folder() {
    let sandbox = with_data();
    let child = sandbox.path("child");
    write_script(
        &sandbox,
        "loop",
        &format!("sleep 600 & echo $! >{}; wait", child.display()),
    );
    let line = "mkdir tmp; mkfifo child; TMPDIR=tmp ops grade --data data -j 1 --timeout 600 loop &
        sleeper=$(cat child); kill -TERM $!; wait $!; echo $?
        while ps -o stat= -p $sleeper | grep -qv Z; do sleep 0.05; done";
    assert_eq!(sandbox.shell(line).out, "143\n");
    assert_eq!(listing(&sandbox, "tmp"), "tmp\n");
}

#[test]
fn an_interrupt_keeps_the_finished_rows_and_names_the_program_that_ran() {
    let sandbox = with_data();
    let started = sandbox.path("started");
    write_script(&sandbox, "right", "cat");
    write_script(
        &sandbox,
        "loop",
        &format!("echo >{}; sleep 600", started.display()),
    );
    let line =
        "mkfifo started; ops grade --data data -j 1 --timeout 600 --feedback notes right loop &
        cat started >/dev/null; kill -TERM $!; wait $!; echo $?";
    let outcome = sandbox.shell(line);
    assert!(
        outcome.out.ends_with("1 of 1 program right\n143\n"),
        "{outcome:?}"
    );
    assert!(outcome.err.contains("it was grading loop"), "{outcome:?}");
    assert_eq!(listing(&sandbox, "notes"), "notes\nnotes/right.txt\n");
}

#[test]
fn the_row_and_the_feedback_say_how_many_inputs_were_not_run() {
    let sandbox = Sandbox::new();
    write_script(&sandbox, "loop", "sleep 60");
    let line = "ops grade --format line --cases 10 --timeout 0.1 -j 1 --feedback notes loop";
    let remark = "7 inputs not run after timeouts";
    let table = sandbox.shell(line).out;
    assert!(table.contains(remark), "{table}");
    assert!(sandbox.read("notes/loop.txt").contains(remark));
}

#[test]
fn the_row_of_a_program_that_prompts_points_to_loose() {
    let sandbox = Sandbox::new().with_solution();
    let solution = command(&sandbox, "solution", "right kattis");
    write_script(
        &sandbox,
        "prompts",
        &format!("echo Board:; exec {solution}"),
    );
    let line = "ops grade --format kattis --cases 3 --timeout 60 prompts";
    let table = sandbox.shell(line).out;
    assert!(table.contains("extra-output (see --loose)"), "{table}");
    sandbox.shell(&format!("{line} --loose")).fine();
}

#[test]
fn the_row_of_a_game_has_its_wrong_moves_or_what_was_not_tested() {
    let sandbox = Sandbox::new().with_game();
    let wrong = command(&sandbox, "game", "double-merge");
    write_script(&sandbox, "wrong", &format!("exec {wrong}"));
    let table = sandbox.shell("ops grade --game --moves 100 wrong").out;
    assert!(table.contains(" moves wrong; double-merge\n"), "{table}");
    let table = sandbox.shell("ops grade --game --moves 5 game").fine();
    assert!(table.contains("not tested: "), "{table}");
}

#[test]
fn each_case_of_a_batch_counts_by_itself() {
    let sandbox = Sandbox::new();
    // The answer is the input's board, and the programs fail only on one that starts with a 2.
    let copy = |action: &str| format!("awk 'NR > 1 {{ if ($1 == 2) {action}; print }}'");
    write_script(&sandbox, "wrong", &copy("$1 = 4"));
    write_script(&sandbox, "crashes", &copy("exit 1"));
    let boards: Vec<_> = (0..20)
        .map(|index| if index % 7 == 3 { "2 0\n" } else { "8 0\n" })
        .collect();
    sandbox.write("data/1.in", format!("20\n{}", boards.concat()));
    sandbox.write("data/1.ans", boards.concat());
    let format = "--input '{board}' --answer '{board}' --size 1x2 --length 0 --batch 1..20";
    let rows = programs(&sandbox, &format!("{ON_DATA} {format} wrong crashes"), 1);
    assert_eq!(column(&rows, "verdict"), ["wrong answer", "crash"]);
    assert_eq!(column(&rows, "passed"), [17, 17]);
    assert_eq!(column(&rows, "cases"), [20, 20]);
}

#[test]
fn many_spoilt_cases_in_a_row_cost_only_their_own_credit_or_the_row_says_so() {
    let sandbox = Sandbox::new();
    let copy = |action: &str| format!("awk 'NR > 1 {{ if ($1 == 2) {action}; print }}'");
    write_script(&sandbox, "floats", &copy(r#"$1 = "2.0""#));
    write_script(&sandbox, "crashes", &copy("exit 1"));
    let boards = "2 0\n".repeat(12) + &"8 0\n".repeat(8);
    sandbox.write("data/1.in", format!("20\n{boards}"));
    sandbox.write("data/1.ans", boards);
    let format = "--input '{board}' --answer '{board}' --size 1x2 --length 0 --batch 1..20";
    let rows = programs(&sandbox, &format!("{ON_DATA} {format} floats"), 1);
    assert_eq!(column(&rows, "passed"), [8]);
    let table = sandbox.shell(&format!("{ON_DATA} {format} crashes")).out;
    assert!(table.contains("10 cases not reached"), "{table}");
}

#[test]
fn the_cases_and_the_findings_are_those_of_stress() {
    let sandbox = Sandbox::new().with_solution();
    let options = "--format kattis --cases 30 --seed 7 --timeout 60";
    let solution = command(&sandbox, "solution", "wrong-pair-right");
    write_script(&sandbox, "wrong", &format!("exec {solution}"));
    let stress = sandbox.shell(&format!("ops stress {options} --json -- {solution}"));
    let stress: Json = serde_json::from_str(&stress.out).unwrap();
    let rows = programs(&sandbox, &format!("ops grade {options} wrong"), 1);
    for key in ["verdict", "passed", "cases", "findings"] {
        assert_eq!(rows[0][key], stress[key], "{key}");
    }
    assert_eq!(rows[0]["findings"][0]["name"], "wrong-pair");
}

#[test]
fn a_reference_answers_each_input_once() {
    let sandbox = Sandbox::new();
    write_script(&sandbox, "right", "cat");
    write_script(&sandbox, "wrong", "tr 2 4");
    let problem = "--format line --cases 5 --timeout 60 -j 1 --reference 'tee -a asked'";
    programs(
        &sandbox,
        &format!("ops grade {problem} right wrong wrong"),
        1,
    );
    assert!(sandbox.read("asked").lines().count() >= 5);
    assert_eq!(sandbox.shell("sort asked | uniq -d").fine(), "");
}

#[test]
fn a_folder_says_which_verdict_is_expected() {
    let sandbox = with_data();
    write_script(&sandbox, "accepted/a", "cat");
    write_script(&sandbox, "wrong_answer/value", "echo x");
    write_script(&sandbox, "wrong_answer/shape", "echo x y");
    write_script(&sandbox, "run_time_error/a", "exit 1");
    write_script(&sandbox, "time_limit_exceeded/a", "sleep 60");
    let line = format!("{ON_DATA} accepted/* wrong_answer/* run_time_error/*");
    let table = sandbox.shell(&line).fine();
    assert!(table.ends_with("4 of 4 programs as expected\n"), "{table}");
    sandbox
        .shell("cd time_limit_exceeded; ops grade --data ../data --timeout 0.1 a")
        .fine();

    write_script(&sandbox, "wrong_answer/crashes", "exit 1");
    let outcome = sandbox.shell(&format!("{ON_DATA} wrong_answer/crashes"));
    assert_eq!(outcome.status, 1);
    assert!(outcome.out.contains("expected wrong answer"), "{outcome:?}");
}

#[test]
fn the_input_to_add_fails_a_wrong_program_that_passed_the_data() {
    let sandbox = Sandbox::new().with_solution();
    let solution = command(&sandbox, "solution", "wrong-pair-right");
    write_script(&sandbox, "wrong_answer/a", &format!("exec {solution}"));
    sandbox.write("data/1.in", "2 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0\n");
    let update = "ops test data --format kattis --update";
    let grade = format!("{ON_DATA} --format kattis wrong_answer/a");
    sandbox.shell(update).fine();
    let err = sandbox.shell(&grade).failed(1);
    assert!(
        err.contains("wrong_answer/a passes the data, but not this input"),
        "{err}"
    );

    let rows = programs(&sandbox, &grade, 1);
    assert_eq!(rows[0]["verdict"], "right");
    sandbox.write("data/2.in", rows[0]["input_to_add"].as_str().unwrap());
    sandbox.shell(update).fine();
    sandbox.shell(&grade).fine();
}

#[test]
fn no_text_in_a_spreadsheet_is_a_formula() {
    let sandbox = with_data();
    for name in ["=1+1", " @a", "b;-1", "c,\"d\"\n=e"] {
        sandbox.write(&format!("class/{name}"), "");
    }
    sandbox.shell("mv data/sample data/+1").fine();
    let outcome = sandbox.shell("cd class; LC_ALL=C; ops grade --data ../data --csv -- *");
    let mut reader = csv::Reader::from_reader(outcome.out.as_bytes());
    assert_eq!(
        *reader.headers().unwrap(),
        vec![
            "program", "verdict", "passed", "cases", "'+1", "secret", "seconds", "remarks"
        ]
    );
    let names: Vec<_> = reader
        .records()
        .map(|row| row.unwrap()[0].to_owned())
        .collect();
    assert_eq!(names, ["' @a", "'=1+1", "b;'-1", "c,\"d\" =e"]);
}

#[test]
fn feedback_has_a_file_for_each_program_and_replaces_none_unasked() {
    let sandbox = with_data();
    write_script(&sandbox, "class/a/b", "cat");
    write_script(&sandbox, "class/a-b", r"printf '\033[31moops' >&2; exit 1");
    sandbox.write("class/c.c", "int main() { return x; }");
    let line = format!("{ON_DATA} --color always --feedback notes class/a/b class/a-b class/c.c");
    sandbox.shell(&line).failed(1);
    assert_eq!(
        sandbox.read("notes/a-b.txt"),
        "class/a/b: right\n3 of 3 cases right\n  sample: 1/1\n  secret: 2/2\n"
    );
    let crash = sandbox.read("notes/a-b-2.txt");
    assert!(crash.contains("oops") && !crash.contains('\x1B'), "{crash}");
    assert!(sandbox.read("notes/c.c.txt").contains("return x;"));

    sandbox.write("notes/c.c.txt", "my remarks");
    assert!(sandbox.shell(&line).failed(2).contains("--force"));
    assert_eq!(sandbox.read("notes/c.c.txt"), "my remarks");
    sandbox.shell(&format!("{line} --force")).failed(1);
    assert!(sandbox.read("notes/c.c.txt").contains("build failed"));
}

#[test]
fn feedback_never_replaces_a_submission() {
    let sandbox = with_data();
    sandbox.write("class/a", "first");
    sandbox.write("class/a.txt", "second");
    let line = format!("{ON_DATA} --feedback class --force class/*");
    sandbox.shell(&line).failed(2);
    assert_eq!(sandbox.read("class/a.txt"), "second");
}

#[test]
fn a_game_is_one_case_that_passes_only_if_all_is_right() {
    let sandbox = Sandbox::new().with_game();
    for (name, bug) in [("1", ""), ("2", "double-merge"), ("3", "crash")] {
        let game = command(&sandbox, "game", bug);
        write_script(&sandbox, &format!("class/{name}"), &format!("exec {game}"));
    }
    write_script(&sandbox, "class/4", "echo 'Not done yet'");
    sandbox.write("class/5.c", "int main(");
    let rows = programs(
        &sandbox,
        "ops grade --game --moves 100 --feedback notes class/*",
        1,
    );
    assert_eq!(
        column(&rows, "verdict"),
        [
            "right",
            "wrong answer",
            "crash",
            "unchecked",
            "build failed"
        ]
    );
    assert_eq!(column(&rows, "passed"), [1, 0, 0, 0, 0]);
    assert_eq!(column(&rows, "cases"), [1; 5]);
    assert_eq!(rows[1]["findings"][0]["name"], "double-merge");
    assert!(sandbox.read("notes/2.txt").contains("double-merge"));
}
