//! The server's life cycle, its open documents, and the dispatch of messages.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as ChangeEvent, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::capabilities::EditorCapabilities;
use super::document::Document;
use super::output::{log, send};
use super::{
    background, code_actions, completion, diagnostics, hover, inlay_hints, outline, semantic_tokens,
};
use crate::cli::console::Status;
use crate::language::analysis::ValueCache;

#[derive(Default)]
pub(super) struct Server {
    state: ServerState,
    editor: EditorCapabilities,
    /// The latest version of each open document.
    documents: HashMap<Uri, Arc<Document>>,
    cache: Arc<ValueCache>,
    /// The threads that are answering requests.
    answering: Vec<JoinHandle<()>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ServerState {
    #[default]
    Starting,
    Running,
    ShutDown,
}

impl Server {
    /// Breaks on `exit`, with the process's status.
    pub fn handle(&mut self, message: Message) -> ControlFlow<Status> {
        match message {
            Message::Request(request) => self.handle_request(request),
            Message::Response(_) => {}
            Message::Notification(notification) if notification.method == "exit" => {
                // The protocol asks for status 1 unless `shutdown` came first.
                return ControlFlow::Break(match self.state {
                    ServerState::ShutDown => Status::Fine,
                    ServerState::Starting | ServerState::Running => Status::Differs,
                });
            }
            Message::Notification(notification) => self.handle_notification(notification),
        }
        ControlFlow::Continue(())
    }

    /// Waits until every request has its answer.
    pub fn finish(&mut self) {
        for thread in self.answering.drain(..) {
            // A thread that panicked has written its message to the log already.
            let _ = thread.join();
        }
    }

    fn handle_request(&mut self, request: Request) {
        match (self.state, request.method.as_str()) {
            (ServerState::Starting, "initialize") => self.initialize(request),
            (ServerState::Starting, _) => {
                let message = "`initialize` must come first";
                refuse(request.id, ErrorCode::ServerNotInitialized, message);
            }
            (ServerState::Running, "initialize") => {
                let message = "the server is already initialized";
                refuse(request.id, ErrorCode::InvalidRequest, message);
            }
            (ServerState::Running, "shutdown") => self.shut_down(request.id),
            (ServerState::Running, _) => self.handle_document_request(request),
            (ServerState::ShutDown, _) => {
                let message = "the server has shut down";
                refuse(request.id, ErrorCode::InvalidRequest, message);
            }
        }
    }

    fn handle_document_request(&mut self, request: Request) {
        match request.method.as_str() {
            "textDocument/codeAction" => self.answer(request, code_actions::at),
            "textDocument/completion" => self.answer(request, completion::at),
            "textDocument/documentSymbol" => self.answer(request, outline::symbols),
            "textDocument/foldingRange" => self.answer(request, outline::folds),
            "textDocument/hover" => self.answer(request, hover::at),
            "textDocument/inlayHint" => self.answer(request, inlay_hints::within),
            "textDocument/semanticTokens/full" => self.answer(request, semantic_tokens::all),
            "textDocument/semanticTokens/range" => self.answer(request, semantic_tokens::within),
            method => {
                let message = format!("unknown request `{method}`");
                refuse(request.id, ErrorCode::MethodNotFound, &message);
            }
        }
    }

    /// Answers a request on a thread of its own, for the version of the document that is open now.
    /// The handler returns `None` if it has no answer, or if that version is outdated meanwhile.
    fn answer<P, R>(&mut self, request: Request, handler: fn(&Document, &P) -> Option<R>)
    where
        P: DeserializeOwned + Send + 'static,
        R: Serialize + 'static,
    {
        let Request { id, params, .. } = request;
        let document = self.document_named_in(&params);
        let params = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) => return refuse(id, ErrorCode::InvalidParams, &error.to_string()),
        };
        let Some(document) = document else {
            return send(Response::new_ok(id, ()));
        };
        let thread = thread::spawn(move || {
            let result = handler(&document, &params);
            if result.is_none() && document.is_outdated() {
                refuse(id, ErrorCode::ContentModified, "the document has changed");
            } else {
                send(Response::new_ok(id, result));
            }
        });
        self.answering.retain(|thread| !thread.is_finished());
        self.answering.push(thread);
    }

    fn document_named_in(&self, params: &Json) -> Option<Arc<Document>> {
        let uri = params["textDocument"]["uri"].as_str()?;
        self.documents.get(&Uri::from(uri)).cloned()
    }

    fn handle_notification(&mut self, notification: Notification) {
        if self.state != ServerState::Running {
            return;
        }
        let Notification { method, params } = notification;
        if let Err(error) = self.update_documents(&method, params) {
            log(&format!("ignored `{method}`: {error}"));
        }
    }

    fn update_documents(&mut self, method: &str, params: Json) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => self.open(serde_json::from_value(params)?),
            "textDocument/didChange" => self.change(serde_json::from_value(params)?),
            "textDocument/didClose" => self.close(&serde_json::from_value(params)?),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let opened = params.text_document;
        self.start_version(opened.uri, opened.version, &opened.text);
    }

    /// The server asks for the whole text in each change, so only the last change matters.
    fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let uri = params.text_document.text_document_identifier.uri;
        if let Some(ChangeEvent::TextDocumentContentChangeWholeDocument(whole)) =
            params.content_changes.last()
            && self.documents.contains_key(&uri)
        {
            self.start_version(uri, params.text_document.version, &whole.text);
        } else {
            log("ignored a change that is not the whole text of an open document");
        }
    }

    fn close(&mut self, params: &lsp::DidCloseTextDocumentParams) {
        if let Some(document) = self.documents.remove(&params.text_document.uri) {
            document.mark_outdated();
            diagnostics::clear(&document);
        }
    }

    fn start_version(&mut self, uri: Uri, version: i32, text: &str) {
        let document = Arc::new(Document::new(uri.clone(), version, text, self.editor));
        if let Some(earlier) = self.documents.insert(uri, Arc::clone(&document)) {
            earlier.mark_outdated();
        }
        let cache = Arc::clone(&self.cache);
        thread::spawn(move || background::evaluate(&document, &cache));
    }

    fn initialize(&mut self, request: Request) {
        self.state = ServerState::Running;
        self.editor = EditorCapabilities::read(&request.params["capabilities"]);
        #[cfg(unix)]
        exit_with_editor(&request.params["processId"]);
        let result = json!({
            "capabilities": server_capabilities(self.editor),
            "serverInfo": { "name": "ops", "version": env!("CARGO_PKG_VERSION") },
        });
        send(Response::new_ok(request.id, result));
    }

    fn shut_down(&mut self, id: RequestId) {
        self.finish();
        self.state = ServerState::ShutDown;
        for (_, document) in self.documents.drain() {
            document.mark_outdated();
        }
        send(Response::new_ok(id, ()));
    }
}

fn server_capabilities(editor: EditorCapabilities) -> Json {
    let token_types = semantic_tokens::LEGEND.map(|(_, name)| name);
    let legend = json!({ "tokenTypes": token_types, "tokenModifiers": [] });
    let mut capabilities = json!({
        "positionEncoding": editor.encoding.name(),
        "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::Full },
        "completionProvider": {},
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "semanticTokensProvider": { "legend": legend, "range": true, "full": true },
    });
    if editor.applies_actions {
        capabilities["codeActionProvider"] = json!({ "codeActionKinds": code_actions::KINDS });
    }
    capabilities
}

fn refuse(id: RequestId, code: ErrorCode, message: &str) {
    send(Response::new_err(id, code as i32, message.to_owned()));
}

/// Ends this process when the editor's ends. The input usually ends then too, but not if another
/// process has inherited the pipe.
#[cfg(unix)]
fn exit_with_editor(process_id: &Json) {
    use rustix::process::{Pid, test_kill_process};

    const POLLING_TIME: std::time::Duration = std::time::Duration::from_millis(500);

    let number = process_id.as_u64().and_then(|id| id.try_into().ok());
    let Some(editor) = number.and_then(Pid::from_raw) else {
        return;
    };
    // An editor outside this container has a number that means nothing here.
    if test_kill_process(editor).is_err() {
        return;
    }
    thread::spawn(move || {
        while test_kill_process(editor).is_ok() {
            thread::sleep(POLLING_TIME);
        }
        std::process::exit(1);
    });
}
