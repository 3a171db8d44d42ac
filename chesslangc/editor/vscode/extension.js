// Starts `chesslangc lsp`, which does all the work but the first colouring.

const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = workspace.getConfiguration("chesslang").get("command");
  const watcher = workspace.createFileSystemWatcher("**/*.cl");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "chesslang",
    "ChessLang",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "chesslang" })),
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch {
    window.showErrorMessage(
      `ChessLang could not run "${command} lsp". Install chesslangc with its lsp extra, ` +
        "or give its path in the setting chesslang.command.",
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
