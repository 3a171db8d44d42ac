"""The language server. Its findings are offsets in a source until `protocol.py` words them."""
