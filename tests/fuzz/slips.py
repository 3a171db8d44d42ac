"""Small mistakes, such as people make when typing a game."""

import re

_TOKEN = re.compile(r""""[^"\n]*"|\w+|[=!<>+*/-]=|\S""")
_STRAYS = [
    *"{}()[]:;,.=|+-*/%!<>#'\"\\\t\n\u201c\u00a0\u200b\u6f22",
    *("0", "-1", "0.5", "99", "1e9", "9" * 20, "8x8", "d6", "2d6", "a1", "z26", '""', "[]", "{}"),
    *("and", "or", "not", "any", "in", "where", "from", "has", "on rank", "adjacent to", "own"),
    *("piece", "pieces", "captured", "target", "origin", "player", "game", "state", "zone", "hand"),
    *("null", "true", "none", "White", "King", "Pawn", ".type", ".owner", ".pos", ".state.x"),
]


def slip(text, rng):
    """`text` with one slip in it."""
    tokens = list(_TOKEN.finditer(text))
    if not tokens:
        return rng.choice(_STRAYS)
    if rng.random() < 0.25:
        return _slip_a_line(text.split("\n"), rng)
    token = rng.choice(tokens)
    word, at = token[0], rng.randrange(len(token[0]))
    instead = rng.choice(
        [
            "",
            f"{word} {word}",
            word.swapcase(),
            word[:at] + word[at + 1 :],
            word[:at] + word[at : at + 2][::-1] + word[at + 2 :],
            rng.choice(tokens)[0],
            rng.choice(_STRAYS),
            f"{word} {rng.choice(_STRAYS)}",
        ]
    )
    return text[: token.start()] + instead + text[token.end() :]


def _slip_a_line(lines, rng):
    at = rng.randrange(len(lines))
    line, after = lines[at], lines[at + 1 : at + 2]
    lines[at : at + 2] = rng.choice(
        [
            after,
            [line, line, *after],
            [*after, line],
            [" ".join([line, *after])],
            [line.lstrip(), *after],
            [f" {line}", *after],
            [rng.choice(lines), *after],
        ]
    )
    return "\n".join(lines)
