//! The server's life cycle, its open documents, and the dispatch of messages.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as Change, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::document::Document;
use super::editor::Editor;
use super::output::{log, send};
use super::{
    actions, background, completion, diagnostics, hover, inlay_hints, outline, semantic_tokens,
};
use crate::cli::console::Status;
use crate::language::analysis::ValueCache;

#[derive(Default)]
pub(super) struct Server {
    stage: Stage,
    editor: Editor,
    documents: HashMap<Uri, Arc<Document>>,
    cache: Arc<ValueCache>,
    /// The threads that are answering requests.
    answering: Vec<JoinHandle<()>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Starting,
    Running,
    ShutDown,
}

impl Server {
    /// Breaks on `exit`. The protocol asks for status 1 then, unless `shutdown` came first.
    pub fn handle(&mut self, message: Message) -> ControlFlow<Status> {
        match message {
            Message::Request(request) => self.request(request),
            Message::Response(_) => {}
            Message::Notification(Notification { method, params }) => {
                match (self.stage, &*method) {
                    (Stage::ShutDown, "exit") => return ControlFlow::Break(Status::Fine),
                    (_, "exit") => return ControlFlow::Break(Status::Differs),
                    (Stage::Running, _) => {
                        if let Err(error) = self.notification(&method, params) {
                            log(&format!("ignored `{method}`: {error}"));
                        }
                    }
                    (Stage::Starting | Stage::ShutDown, _) => {}
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Waits until every request has its answer.
    pub fn finish(&mut self) {
        self.answering
            .drain(..)
            .for_each(|thread| drop(thread.join()));
    }

    fn request(&mut self, request: Request) {
        let id = request.id.clone();
        match (self.stage, request.method.as_str()) {
            (Stage::Starting, "initialize") => {
                send(Response::new_ok(id, self.initialize(&request.params)));
            }
            (Stage::Starting, _) => {
                refuse(
                    id,
                    ErrorCode::ServerNotInitialized,
                    "`initialize` must come first",
                );
            }
            (Stage::ShutDown, _) => {
                refuse(id, ErrorCode::InvalidRequest, "the server has shut down");
            }
            (_, "initialize") => {
                refuse(
                    id,
                    ErrorCode::InvalidRequest,
                    "the server is already initialized",
                );
            }
            (_, "shutdown") => {
                self.finish();
                self.stage = Stage::ShutDown;
                self.documents
                    .drain()
                    .for_each(|(_, document)| document.retire());
                send(Response::new_ok(id, ()));
            }
            (_, "textDocument/codeAction") => self.answer(request, actions::at),
            (_, "textDocument/completion") => self.answer(request, completion::at),
            (_, "textDocument/documentSymbol") => self.answer(request, outline::symbols),
            (_, "textDocument/foldingRange") => self.answer(request, outline::folds),
            (_, "textDocument/hover") => self.answer(request, hover::at),
            (_, "textDocument/inlayHint") => self.answer(request, inlay_hints::within),
            (_, "textDocument/semanticTokens/full") => self.answer(request, semantic_tokens::all),
            (_, "textDocument/semanticTokens/range") => {
                self.answer(request, semantic_tokens::within);
            }
            (_, method) => {
                refuse(
                    id,
                    ErrorCode::MethodNotFound,
                    &format!("unknown request `{method}`"),
                );
            }
        }
    }

    /// Answers a request about a document, on the version that is open now.
    fn answer<P, R>(&mut self, request: Request, handler: fn(&Document, &P) -> Option<R>)
    where
        P: DeserializeOwned + Send + 'static,
        R: Serialize + 'static,
    {
        let Request { id, params, .. } = request;
        let uri = params["textDocument"]["uri"].as_str();
        let document = uri
            .and_then(|uri| self.documents.get(&Uri::from(uri)))
            .cloned();
        let params = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) => return refuse(id, ErrorCode::InvalidParams, &error.to_string()),
        };
        let Some(document) = document else {
            return send(Response::new_ok(id, ()));
        };
        self.answering.retain(|thread| !thread.is_finished());
        self.answering
            .push(thread::spawn(move || match handler(&document, &params) {
                None if document.is_retired() => {
                    refuse(id, ErrorCode::ContentModified, "the document has changed");
                }
                result => send(Response::new_ok(id, result)),
            }));
    }

    fn notification(&mut self, method: &str, params: Json) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => {
                let lsp::DidOpenTextDocumentParams {
                    text_document: opened,
                } = serde_json::from_value(params)?;
                self.open(opened.uri, opened.version, &opened.text);
            }
            "textDocument/didChange" => {
                let lsp::DidChangeTextDocumentParams {
                    text_document,
                    mut content_changes,
                } = serde_json::from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                // The server asks for the whole text in each change.
                match content_changes
                    .pop()
                    .filter(|_| self.documents.contains_key(&uri))
                {
                    Some(Change::TextDocumentContentChangeWholeDocument(whole)) => {
                        self.open(uri, text_document.version, &whole.text);
                    }
                    _ => log("ignored a change that is not the whole text of an open document"),
                }
            }
            "textDocument/didClose" => {
                let lsp::DidCloseTextDocumentParams { text_document } =
                    serde_json::from_value(params)?;
                if let Some(document) = self.documents.remove(&text_document.uri) {
                    document.retire();
                    diagnostics::clear(&document);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, uri: Uri, version: i32, text: &str) {
        let document = Arc::new(Document::new(uri.clone(), version, text, self.editor));
        if let Some(earlier) = self.documents.insert(uri, Arc::clone(&document)) {
            earlier.retire();
        }
        let cache = Arc::clone(&self.cache);
        thread::spawn(move || background::evaluate(&document, &cache));
    }

    fn initialize(&mut self, params: &Json) -> Json {
        (self.stage, self.editor) = (Stage::Running, Editor::with(&params["capabilities"]));
        #[cfg(unix)]
        exit_with_editor(&params["processId"]);

        let types = semantic_tokens::LEGEND.map(|(_, name)| name);
        let legend = json!({ "tokenTypes": types, "tokenModifiers": [] });
        let mut capabilities = json!({
            "positionEncoding": if self.editor.counts_bytes { "utf-8" } else { "utf-16" },
            "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::Full },
            "completionProvider": {},
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "hoverProvider": true,
            "inlayHintProvider": true,
            "semanticTokensProvider": { "legend": legend, "range": true, "full": true },
        });
        if self.editor.applies_actions {
            capabilities["codeActionProvider"] = json!({ "codeActionKinds": actions::KINDS });
        }
        let server = json!({ "name": "ops", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities, "serverInfo": server })
    }
}

fn refuse(id: RequestId, code: ErrorCode, message: &str) {
    send(Response::new_err(id, code as i32, message.to_owned()));
}

/// The input usually ends when the editor does, but not if another process inherited the pipe.
#[cfg(unix)]
fn exit_with_editor(process_id: &Json) {
    use rustix::process::{Pid, test_kill_process};

    let id = process_id
        .as_u64()
        .and_then(|id| Pid::from_raw(id.try_into().ok()?));
    // An editor outside this container has a number that means nothing here.
    let Some(editor) = id.filter(|&id| test_kill_process(id).is_ok()) else {
        return;
    };
    thread::spawn(move || {
        while test_kill_process(editor).is_ok() {
            thread::sleep(std::time::Duration::from_millis(500));
        }
        std::process::exit(1);
    });
}
