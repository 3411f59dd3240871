//! The editor's side of the protocol, with one document.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

pub const URI: &str = "file:///nowhere/unsaved.ops";

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(100);

pub struct Client {
    pub server: Child,
    messages: Receiver<Message>,
    /// The result of `initialize`.
    pub initialized: Json,
    pub text: String,
    version: i32,
    next_id: i32,
    /// The latest diagnostics for this version of the document.
    published: Option<Vec<Json>>,
    /// The methods of the server's own requests.
    pub asked: Vec<String>,
}

impl Client {
    /// A server that has not been initialized.
    pub fn spawn() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ops"));
        command
            .args(["lsp", "--stdio"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(message) = Message::read(&mut output).unwrap() {
                if sender.send(message).is_err() {
                    break;
                }
            }
        });
        Self {
            server,
            messages,
            initialized: Json::Null,
            text: String::new(),
            version: 0,
            next_id: 0,
            published: None,
            asked: Vec::new(),
        }
    }

    /// Opens a document as an editor that can show everything.
    pub fn open(text: &str) -> Self {
        let features = json!({
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
            "completion": { "completionItem": { "documentationFormat": ["markdown"] } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
        });
        Self::open_with(
            json!({ "capabilities": { "textDocument": features } }),
            text,
        )
    }

    pub fn open_with(initialize: Json, text: &str) -> Self {
        let mut client = Self::spawn();
        client.initialized = client.request("initialize", initialize).unwrap();
        client.notify("initialized", json!({}));
        let document = json!({ "uri": URI, "languageId": "ops", "version": 0, "text": text });
        client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        text.clone_into(&mut client.text);
        client
    }

    pub fn edit(&mut self, text: &str) {
        self.change(json!([{ "text": text }]));
        text.clone_into(&mut self.text);
    }

    pub fn change(&mut self, changes: Json) {
        self.version += 1;
        self.published = None;
        let mut params = json!({ "textDocument": { "uri": URI, "version": self.version } });
        params["contentChanges"] = changes;
        self.notify("textDocument/didChange", params);
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        self.send(&Notification::new(method.to_owned(), params).into());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes)
            .unwrap();
    }

    /// The result, or the error's code.
    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, i32> {
        self.start_request(method, params);
        self.response()
    }

    pub fn start_request(&mut self, method: &str, params: Json) {
        self.next_id += 1;
        self.send(&Request::new(self.next_id.into(), method.to_owned(), params).into());
    }

    pub fn response(&mut self) -> Result<Json, i32> {
        loop {
            if let Message::Response(response) = self.receive() {
                assert_eq!(response.id, self.next_id.into());
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    /// A request about the document that must succeed.
    pub fn ask(&mut self, method: &str, mut params: Json) -> Json {
        params["textDocument"] = json!({ "uri": URI });
        self.request(&format!("textDocument/{method}"), params)
            .unwrap()
    }

    /// Waits until the diagnostics of the latest version are as wanted.
    pub fn diagnostics_when(&mut self, is_wanted: impl Fn(&[Json]) -> bool) -> Vec<Json> {
        while !self.published.as_deref().is_some_and(&is_wanted) {
            self.receive();
        }
        self.published.clone().unwrap()
    }

    pub fn diagnostics(&mut self) -> Vec<Json> {
        self.diagnostics_when(|_| true)
    }

    /// Takes the next message, and notes what it tells.
    pub fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(PATIENCE);
        let message = message.unwrap_or_else(|error| panic!("{error}, after {:?}", self.published));
        match &message {
            Message::Notification(Notification { params, .. })
                if params["version"] == self.version =>
            {
                self.published = params["diagnostics"].as_array().cloned();
            }
            Message::Request(request) => self.asked.push(request.method.clone()),
            _ => {}
        }
        message
    }

    fn send(&mut self, message: &Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
