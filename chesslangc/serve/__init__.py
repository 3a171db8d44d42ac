"""The board in the browser. The rules and the game stay here; the page only shows them."""
