"""Games as text and pictures: FEN, SAN, PGN, JSON and SVG, and the reasons for a refusal."""
