//! What the user sees.

use serde_json::{Value as Json, json};

use super::{Client, at, lines, list, place, summary, text};
use crate::sandbox::Sandbox;

#[test]
fn the_errors_are_those_of_ops_check() {
    let script = "prnt\ninit 2x2\nP 3 1 2\nkeypad 3 from Z\ntest \"a\"\ntest \"a\"\nP 1 1 3\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.ops", script);
    let reports = sandbox
        .shell("ops check --error-format json a.ops")
        .failed(2);
    let diagnostics = Client::open(script).diagnostics();
    assert_eq!((diagnostics.len(), reports.lines().count()), (5, 5));
    for (diagnostic, report) in diagnostics.iter().zip(reports.lines()) {
        let report: Json = serde_json::from_str(report).unwrap();
        let from_0 = |name: &str| u32::try_from(report[name].as_u64().unwrap()).unwrap() - 1;
        assert_eq!(
            diagnostic["range"]["start"],
            at(from_0("line"), from_0("column"))
        );
        assert_eq!(
            (&diagnostic["code"], &diagnostic["severity"]),
            (&report["code"], &json!(1))
        );
        assert_eq!(
            text(&diagnostic["message"]).lines().next(),
            report["message"].as_str()
        );
    }
    assert_eq!(
        place(&diagnostics[1]["relatedInformation"][0]["location"]["range"]),
        "1:0-1:8"
    );
}

#[test]
fn a_warning_leaves_the_values_known() {
    let mut client = Client::open(&("init [2 0 0 0 0 0 0 0 2]\n".repeat(300) + "print sum"));
    let diagnostics = client.diagnostics();
    assert_eq!(
        (&diagnostics[0]["code"], &diagnostics[0]["severity"]),
        (&json!("ops::flat_grid"), &json!(2))
    );
    assert_eq!(
        (diagnostics.len(), client.hints()),
        (201, vec!["300:9 4".to_owned()])
    );
}

#[test]
fn a_failed_expect_has_the_actual_value_and_the_bug_that_explains_it() {
    let script = "init [2 2 4 0]\ntest \"a\"\nL\nprint\nexpect board = [8 0 0 0]\nexpect sum = ?\n\
                  test \"b\"\nexpect keypad 2 = 7\n";
    let is_done = |all: &[Json]| all.len() == 3 && text(&all[0]["message"]).contains("bug");
    let diagnostics = Client::open(script).diagnostics_when(is_done);
    assert_eq!(
        summary(&diagnostics),
        [
            "4:0-4:24 ops::expect_failed",
            "5:13-5:14 ops::expect_blank",
            "7:0-7:19 ops::expect_failed"
        ]
    );
    let message = text(&diagnostics[0]["message"]);
    assert!(message.contains("\nactual: [4 4 0 0]\n"), "{message}");
    assert!(
        text(&diagnostics[2]["message"]).starts_with("expected keypad 2 to be 7, but it is 36")
    );

    let sandbox = Sandbox::new();
    sandbox.write("a.ops", "init [2 2 4 0]\nL\nexpect board = [8 0 0 0]\n");
    let outcome = sandbox.shell("ops test a.ops");
    assert!(
        (outcome.out + &outcome.err).contains(message.lines().last().unwrap()),
        "{message}"
    );
}

#[test]
fn no_value_is_given_that_follows_from_a_broken_statement() {
    let mut client = Client::open(
        "prnt\nexpect sum = \nprint sum\ntest \"a\"\nLX\nexpect max = 1\nprint sum\nR\nkeypad 1\n\
         init 1x1\nprint sum\ntest \"b\"\nkeypd rule king\nkeypad 2\nprint max\n",
    );
    assert_eq!(
        client.hints_when_there_are(4),
        ["2:9 88", "8:8 10", "10:9 0", "14:9 32"]
    );
    assert!(
        client
            .diagnostics()
            .iter()
            .all(|one| one["code"] != "ops::expect_failed")
    );
    assert_eq!(
        client.hover(7, 0),
        "The state here is unknown, because of the error on line 5."
    );
}

#[test]
fn an_edit_replaces_the_diagnostics_and_closing_clears_them() {
    let mut client = Client::open("prnt");
    assert_eq!(
        summary(&client.diagnostics()),
        ["0:0-0:4 ops::unknown_word"]
    );
    client.edit("print\nexpect sum = 1");
    assert_eq!(
        summary(&client.diagnostics()),
        ["1:0-1:14 ops::expect_failed"]
    );
    client.edit("print\nexpect sum = 88\nup!");
    assert!(matches!(&summary(&client.diagnostics())[..], [only] if only.starts_with("2:")));
    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": super::URI } }),
    );
    client.diagnostics_when(<[Json]>::is_empty);
}

#[test]
fn fixes_are_those_of_ops_check_fix() {
    let script = "test \"😀\"; prnt sum\r\nL\r\nkeypad rule kinght\r\n";
    let mut client = Client::open(script);
    let actions = client.actions(0, json!({}));
    assert_eq!(
        (&actions[0]["kind"], &actions[0]["isPreferred"]),
        (&json!("quickfix"), &json!(true))
    );
    assert_eq!(actions[0]["diagnostics"][0], client.diagnostics()[0]);
    assert_eq!(client.applied(&actions[0]), script.replace("prnt", "print"));

    let sandbox = Sandbox::new();
    sandbox.write("a.ops", script);
    assert_eq!(sandbox.shell("ops check --fix a.ops").status, 0);
    assert_eq!(
        client.applied(actions.last().unwrap()),
        sandbox.read("a.ops")
    );
    let on_save = client.actions(1, json!({ "only": ["source.fixAll"] }));
    assert_eq!(
        (on_save.len(), &on_save[0]["kind"]),
        (1, &json!("source.fixAll"))
    );
    assert_eq!(client.applied(&on_save[0]), sandbox.read("a.ops"));
    // No light bulb shines on a line that has no mistake.
    assert_eq!(client.titles(1, json!({ "triggerKind": 2 })), [""; 0]);
}

#[test]
fn values_are_filled_in_as_by_ops_test_update() {
    let script = "init [2 2 / 0 4]\r\nL\r\n  expect board = ? # é\r\nexpect score = ?\r\n\
                  expect sum = 1\r\nexpect max > 64\r\nexpect max != 4\r\n";
    let mut client = Client::open(script);
    assert_eq!(
        client.titles(3, json!({})),
        ["Fill in 4", "Fill in all blanks"]
    );
    let actions = client.actions(3, json!({}));
    assert_eq!(
        client.applied(&actions[0]),
        script.replace("score = ?", "score = 4")
    );

    let sandbox = Sandbox::new();
    sandbox.write("a.ops", script);
    sandbox.shell("ops test --update a.ops").failed(1);
    assert_eq!(client.applied(&actions[1]), sandbox.read("a.ops"));

    client.edit(&sandbox.read("a.ops"));
    let offered: Vec<_> = (0..12)
        .flat_map(|line| client.actions(line, json!({})))
        .collect();
    assert_eq!(
        (offered.len(), text(&offered[0]["title"])),
        (1, "Accept the actual value 8")
    );
    sandbox.shell("ops test --update --force a.ops").failed(1);
    assert_eq!(client.applied(&offered[0]), sandbox.read("a.ops"));
    assert!(
        sandbox
            .read("a.ops")
            .ends_with("sum = 8\r\nexpect max > 64\r\nexpect max != 4\r\n")
    );
}

#[test]
fn filling_in_all_says_when_some_values_are_not_known() {
    let script = "expect sum = ?\nexpect max = ?\nP 1 1 6\nexpect sum = ?\n";
    let titles = Client::open(script).titles(0, json!({}));
    assert_eq!(titles[1], "Fill in 2 of 3 blanks; the rest are not known");
}

#[test]
fn hover_shows_the_board_around_one_letter() {
    let mut client =
        Client::open("init [2 2 / 0 4]\nLLUR  # go\ntest \"a\"\ninit 1x1\ntest \"b\"\nD");
    assert_eq!(
        client.hover(1, 2),
        "```text\nbefore    after U\n4  .      8  .\n4  .      .  .\n\nscore 12 (+8)\n```"
    );
    assert_eq!(
        place(&client.ask("hover", json!({ "position": at(1, 2) }))["range"]),
        "1:2-1:3"
    );
    // A case starts from the set-up.
    assert!(
        client
            .hover(5, 0)
            .contains("\n.  8      .  .\n.  .      .  8\n")
    );
    assert_eq!([client.hover(1, 4), client.hover(1, 8)], ["", ""]);
}

#[test]
fn hover_shows_a_keyword_s_help_and_the_keypad() {
    let mut client =
        Client::open("print score\nkeypad layout [A B / . D]\nkeypad rule diagonal\nexpect");
    assert!(
        client
            .hover(0, 7)
            .ends_with("- `score`: the sum of all merges since init")
    );
    assert!(
        client
            .hover(3, 0)
            .starts_with("- `expect QUERY OP VALUE`: ")
    );
    assert!(
        client
            .hover(1, 23)
            .starts_with("```text\nA B\n. D\n\nrule stay adjacent\nA → A B\n")
    );
    assert_eq!(
        client.hover(2, 14),
        "```text\nA B\n. D\n\nrule diagonal\nA → D\nB → (none)\nD → A\n```"
    );
}

#[test]
fn inlay_hints_give_short_values() {
    let mut client = Client::open(
        "init [2 2 / 0 4]\nprint; print max # a\nexpect sum = ?\nexpect sum = 8\nexpect sum = 9\n\
         keypad 2\nkeypad 1000\nkeypad list 5\nprint keypad\nprint best 2\n",
    );
    let digits = Sandbox::new()
        .shell("ops -e 'keypad 1000'")
        .fine()
        .trim()
        .to_owned();
    let length = digits.len();
    let head = &digits[..10];
    let tail = &digits[length - 7..];
    assert_eq!(
        client.hints_when_there_are(8),
        [
            "1:5 [2 2 / 0 4], sum 8",
            "1:16 4",
            "2:14 8",
            "5:8 36",
            &format!("6:11 {head}…{tail} ({length} digits)"),
            "7:13 AAAAA AAAAB AAAAD AAABA AAABB AAABC …",
            "8:12 [A B C / D E F / G H I / . J .] stay adjacent",
            "9:12 8",
        ]
    );
    assert_eq!(
        list(&client.ask("inlayHint", json!({ "range": lines(2, 4) }))).len(),
        1
    );
}

#[test]
fn a_remembered_value_is_not_given_for_another_state() {
    let mut client = Client::open("init [2 2]\nkeypad 2\nprint best 1");
    assert_eq!(client.hints_when_there_are(2), ["1:8 36", "2:12 4"]);
    client.edit("init [4 4]; keypad rule stay\nkeypad 2\nprint best 1");
    assert_eq!(client.hints_when_there_are(2), ["1:8 10", "2:12 8"]);
}

#[test]
fn completion_offers_what_fits() {
    let mut client = Client::open("L; pr\nkeypad rule stay k\nkeypad layout \ninit [\n  \n]\n# pr");
    let mut offers = |line, character| {
        let items = client.ask("completion", json!({ "position": at(line, character) }));
        let offer = |item: &Json| {
            format!(
                "{} {}",
                text(&item["label"]),
                place(&item["textEdit"]["range"])
            )
        };
        list(&items).iter().map(offer).collect::<Vec<_>>()
    };
    assert_eq!(offers(0, 5), ["print 0:3-0:5"]);
    assert_eq!(offers(1, 18), ["king 1:17-1:18", "knight 1:17-1:18"]);
    assert_eq!(offers(2, 14), ["phone 2:14-2:14", "remote 2:14-2:14"]);
    assert_eq!([offers(4, 2), offers(6, 4)], [[""; 0], [""; 0]]);
}

/// Each token as `line:start+length type`.
fn decoded(legend: &Json, tokens: &Json) -> String {
    let numbers: Vec<usize> = serde_json::from_value(tokens["data"].clone()).unwrap();
    let mut line = 0;
    let mut start = 0;
    let mut shown = Vec::new();
    for &[lines_down, columns_on, length, kind, _modifiers] in numbers.as_chunks().0 {
        if lines_down > 0 {
            line += lines_down;
            start = 0;
        }
        start += columns_on;
        let kind = text(&legend["tokenTypes"][kind]);
        shown.push(format!("{line}:{start}+{length} {kind}"));
    }
    shown.join(", ")
}

#[test]
fn semantic_tokens_follow_the_grammar() {
    let mut client = Client::open(
        "test \"😀\"; LLUR # é\r\n\r\nkeypad layout [D 1]; keypad rule king\r\nexpect sum >= 2",
    );
    let legend = client.initialized["capabilities"]["semanticTokensProvider"]["legend"].clone();
    let last_line = "3:0+6 keyword, 3:7+3 keyword, 3:11+2 operator, 3:14+1 number";
    assert_eq!(
        decoded(&legend, &client.ask("semanticTokens/full", json!({}))),
        format!(
            "0:0+4 keyword, 0:5+4 string, 0:11+4 function, 0:16+3 comment, 2:0+6 keyword, \
             2:7+6 keyword, 2:17+1 number, 2:21+6 keyword, 2:28+4 keyword, 2:33+4 enumMember, {last_line}"
        )
    );
    assert_eq!(
        decoded(
            &legend,
            &client.ask("semanticTokens/range", json!({ "range": lines(3, 4) }))
        ),
        last_line
    );
}

#[test]
fn cases_and_grids_are_symbols_and_fold() {
    let mut client = Client::open(
        "init [\n2 2\n0 4\n]\ntest \"first\"\nL\nexpect board = [\n4 0\n4 0 ]\nR\n\n# next\ntest \"\"\n",
    );
    let symbols = client.ask("documentSymbol", json!({}));
    let describe = |symbols: &Json| -> Vec<_> {
        list(symbols)
            .iter()
            .map(|symbol| format!("{} {}", text(&symbol["name"]), place(&symbol["range"])))
            .collect()
    };
    assert_eq!(
        describe(&symbols),
        ["init 2x2 0:0-3:1", "first 4:0-9:1", "\"\" 12:0-12:7"]
    );
    assert_eq!(
        describe(&symbols[1]["children"]),
        ["expect board 2x2 6:0-8:5"]
    );
    let fold = |start: u32, end: u32| json!({ "startLine": start, "endLine": end });
    assert_eq!(
        client.ask("foldingRange", json!({})),
        json!([fold(0, 3), fold(4, 9), fold(6, 8)])
    );
}
