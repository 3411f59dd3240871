//! Positions, slow work, bad messages, and the end of a session.

use std::process::{Command, Stdio};

use lsp_server::ErrorCode::{
    ContentModified, InvalidParams, InvalidRequest, MethodNotFound, ServerNotInitialized,
};
use serde_json::{Value as Json, json};

use super::{Client, URI, at, lines, summary, text};

/// Four lines, whose counts take minutes.
fn slow_script() -> String {
    let keys: Vec<_> = ('α'..='ω')
        .chain('a'..='z')
        .chain('0'..='9')
        .map(String::from)
        .collect();
    let rows: Vec<_> = keys[..56].chunks(8).map(|row| row.join(" ")).collect();
    let counts = keys[..3]
        .iter()
        .map(|key| format!("keypad 1e6 from {key}\n"))
        .collect::<Vec<_>>();
    format!(
        "keypad layout [{}]; keypad rule knight\n{}",
        rows.join(" / "),
        counts.concat()
    )
}

#[test]
fn positions_count_in_the_units_that_the_editor_chose() {
    for (offered, chosen, start) in [
        (json!(["utf-16"]), "utf-16", 12),
        (json!(["utf-16", "utf-8"]), "utf-8", 15),
    ] {
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let script = "init [2 2]\r\n\rtest \"é😀\"; LR; prnt\r\n";
        let mut client = Client::open_with(json!({ "capabilities": capabilities }), script);
        assert_eq!(
            client.initialized["capabilities"]["positionEncoding"],
            chosen
        );
        let error = format!("2:{}-2:{} ops::unknown_word", start + 4, start + 8);
        assert_eq!(summary(&client.diagnostics()), [error]);
        assert!(client.hover(2, start).contains("after L"));
        assert!(client.hover(2, start + 1).contains("after R"));
    }
}

#[test]
fn an_editor_gets_nothing_that_it_did_not_say_it_can_show() {
    let script = "test \"a\"\ninit [2 2]\nprnt";
    let mut client = Client::open_with(json!({ "capabilities": {} }), script);
    assert_eq!(
        client.initialized["capabilities"]["codeActionProvider"],
        Json::Null
    );
    assert_eq!(client.actions(2, json!({})), [Json::Null; 0]);

    let hover = client.ask("hover", json!({ "position": at(1, 0) }));
    assert_eq!(hover["contents"]["kind"], "plaintext");
    assert!(
        text(&hover["contents"]["value"]).starts_with("the board\n"),
        "{hover}"
    );
    let words = client.ask("completion", json!({ "position": at(2, 2) }));
    assert_eq!(words[0]["documentation"]["kind"], "plaintext");

    let grid = &client.ask("documentSymbol", json!({}))[1];
    assert_eq!(
        [
            &grid["name"],
            &grid["containerName"],
            &grid["location"]["uri"]
        ],
        ["init 1x2", "a", URI]
    );
}

#[test]
fn an_edit_stops_the_highlighting_of_the_text_before_it() {
    let mut client = Client::open(&"P 1 1 2\n".repeat(1_000_000));
    client.start_request(
        "textDocument/semanticTokens/full",
        json!({ "textDocument": { "uri": URI } }),
    );
    std::thread::sleep(std::time::Duration::from_millis(50));
    // Each grid has a line that would be a swipe outside it, and some lie across two blocks of work.
    client.edit(&"keypad layout [\nL\n]\n".repeat(3000));
    assert_eq!(client.response().err(), Some(ContentModified as i32));
    let tokens = client.ask("semanticTokens/full", json!({}));
    // Each layout has two keywords, and each token is five numbers.
    assert_eq!(super::list(&tokens["data"]).len(), 3000 * 2 * 5);
}

#[test]
fn a_byte_order_mark_takes_up_a_position() {
    let mut client = Client::open("\u{FEFF}LR; prnt");
    assert_eq!(
        summary(&client.diagnostics()),
        ["0:5-0:9 ops::unknown_word"]
    );
    assert!(client.hover(0, 1).contains("after L"));
}

#[test]
fn slow_counts_hold_up_nothing_else() {
    let capabilities = json!({ "workspace": { "inlayHint": { "refreshSupport": true } } });
    let script = slow_script() + "L\nexpect keypad 1 = 5\nprnt\n";
    let mut client = Client::open_with(json!({ "capabilities": capabilities }), &script);
    assert!(client.hover(4, 0).contains("after L"));
    let diagnostics = client.diagnostics_when(|all| all.len() == 2);
    assert!(text(&diagnostics[0]["message"]).contains("but it is 56"));
    assert_eq!(client.hints(), [""; 0]);
    while client.asked.len() < 2 {
        client.receive();
    }
    assert_eq!(client.asked, ["workspace/inlayHint/refresh"; 2]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_edit_stops_the_counts_of_the_text_before_it() {
    let mut client = Client::open(&(slow_script() + "print sum"));
    assert_eq!(client.hints().len(), 1);
    client.edit("L");
    client.diagnostics();
    let threads = format!("/proc/{}/task", client.server.id());
    let is_running = |thread: std::io::Result<std::fs::DirEntry>| {
        let status = std::fs::read_to_string(thread.unwrap().path().join("status"));
        status.is_ok_and(|status| status.contains("(running)"))
    };
    let is_idle = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        !std::fs::read_dir(&threads).unwrap().any(is_running)
    };
    assert!((0..1000).any(is_idle));
}

#[test]
fn a_million_errors_give_a_capped_list() {
    let mut client = Client::open(&"prnt\n".repeat(1_000_000));
    let diagnostics = client.diagnostics();
    assert_eq!(
        summary(&diagnostics[199..]),
        [
            "199:0-199:4 ops::unknown_word",
            "200:0-200:4 ops::more_errors"
        ]
    );

    // Blanks neither hide an error nor escape "fill in all".
    client.edit(&("expect sum = ?\n".repeat(300) + "prnt"));
    assert_eq!(
        summary(&client.diagnostics()[201..]),
        ["300:0-300:4 ops::unknown_word"]
    );
    let all = client.actions(0, json!({ "only": ["source.fillInAll"] }));
    assert_eq!(
        client.applied(&all[0]),
        "expect sum = 88\n".repeat(300) + "prnt"
    );
}

/// Makes each request that takes a position or a range. Each must succeed.
fn ask_everything_at(client: &mut Client, position: &Json) {
    let params = json!({
        "position": position,
        "range": { "start": position, "end": at(1, 1) },
        "context": { "diagnostics": [], "triggerKind": 1 },
    });
    for method in [
        "hover",
        "completion",
        "codeAction",
        "inlayHint",
        "semanticTokens/range",
    ] {
        client.ask(method, params.clone());
    }
}

#[test]
fn no_position_in_any_text_ends_the_server() {
    for encoding in ["utf-8", "utf-16"] {
        let actions = json!({ "codeAction": { "codeActionLiteralSupport": {} } });
        let capabilities =
            json!({ "general": { "positionEncodings": [encoding] }, "textDocument": actions });
        let mut client = Client::open_with(json!({ "capabilities": capabilities }), "");
        for script in [
            "",
            "\u{FEFF}",
            "\u{FEFF}😀;é [\r\n\"😀",
            "\0\0L",
            "←L;expect board = [",
            "test;P 1\u{A0}\n#",
        ] {
            client.edit(script);
            for line in [0, 1, 2, u32::MAX] {
                for character in (0..8).chain([u32::MAX]) {
                    ask_everything_at(&mut client, &at(line, character));
                }
            }
            for method in ["semanticTokens/full", "documentSymbol", "foldingRange"] {
                assert_ne!(client.ask(method, json!({})), Json::Null);
            }
        }
    }
}

fn hover_params(uri: &str, line: i32) -> Json {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": 0 } })
}

#[test]
fn a_bad_message_gets_an_error_or_an_empty_answer() {
    let mut client = Client::spawn();
    assert_eq!(
        client.request("textDocument/hover", json!({})),
        Err(ServerNotInitialized as i32)
    );

    let mut client = Client::open("L");
    assert_eq!(
        client.request("textDocument/rename", json!({})),
        Err(MethodNotFound as i32)
    );
    assert_eq!(
        client.request("initialize", json!({})),
        Err(InvalidRequest as i32)
    );
    assert_eq!(
        client.request("textDocument/hover", hover_params(URI, -1)),
        Err(InvalidParams as i32)
    );
    assert_eq!(
        client.request("textDocument/hover", json!([1])),
        Err(InvalidParams as i32)
    );
    assert_eq!(
        client.request(
            "textDocument/hover",
            hover_params("file:///not-open.ops", 0)
        ),
        Ok(Json::Null)
    );
    assert_eq!(
        client.request("textDocument/hover", hover_params(URI, 9)),
        Ok(Json::Null)
    );
    client.notify("textDocument/didChange", json!({ "textDocument": 7 }));
    client.notify("$/cancelRequest", json!({ "id": 99 }));
    client.send_bytes(b"Content-Length: 5\r\n\r\n{oops");
    client.change(json!([{ "range": lines(9, 3), "text": "R" }]));
    assert!(client.hover(0, 0).contains("after L"));
}

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    let mut client = Client::open(&slow_script());
    assert_eq!(client.request("shutdown", Json::Null), Ok(Json::Null));
    assert_eq!(
        client.request("textDocument/hover", json!({})),
        Err(InvalidRequest as i32)
    );
    client.notify("exit", Json::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));

    let mut client = Client::open("L");
    client.notify("exit", Json::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn the_server_ends_with_its_input_or_with_the_editor() {
    let mut client = Client::open(&slow_script());
    client.diagnostics();
    client.server.stdin.take();
    assert_eq!(client.server.wait().unwrap().code(), Some(0));

    let mut editor = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut client =
        Client::open_with(json!({ "processId": editor.id(), "capabilities": {} }), "L");
    editor.wait().unwrap();
    let _still_open = client.server.stdin.take();
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}
