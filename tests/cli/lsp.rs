//! `ops lsp`, through the protocol.
