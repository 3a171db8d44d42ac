"""What editors need: highlighters, a language server and an extension for VS Code."""
