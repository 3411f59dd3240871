// Starts `ops lsp` for .ops files. Everything else comes from the server.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("ops.path")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}

async function start(): Promise<void> {
  const command = vscode.workspace.getConfiguration("ops").get("path", "ops");
  client = new LanguageClient(
    "ops",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "ops" }] },
  );
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Cannot start "${command} lsp". Install ops, or give its full path in the setting ops.path. ` +
        "Then reload the window.",
    );
  }
}
