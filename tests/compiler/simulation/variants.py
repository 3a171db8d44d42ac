"""Games that are over in a few moves, and whose odds are known."""

import textwrap

# White wins 1/4 and Black 1/4, and 1/4 are drawn, all on the first move. The rest never end.
LOTTERY = """
    game: "Lottery"
    trigger lot {
      when: turn_number == 1
      do: {
        let die = 1d4
        if die == 1: win White with reason "luck"
        if die == 2: win Black with reason "luck"
        if die == 3: draw with reason "peace"
      }
    }
    trigger unused { on: promotion; do: draw }
"""

DIVIDES_ON_CAPTURE = """
    state: { n: 0 }
    trigger share { on: capture; do: set game.state.n = 1 / game.state.n }
"""

# The side with the last piece wins. A Giant is plainly worth more than a Dwarf.
DUEL = """
    game: "Duel"
    board:
      size: 4x4
    piece Dwarf { move: step(orthogonal); symbol: "D" }
    piece Giant { move: slide(any); symbol: "G" }
    setup:
      fen: "dddg/4/4/GDDD w"
    victory:
      last: count(opponent.pieces) == 0
    draw:
      dull: halfmove_clock >= 12
"""

# With this many nodes, the first move never comes.
ENDLESS_MOVE = {"white": "search", "nodes": 10**12}


def written(folder, source):
    path = folder / "variant.cl"
    path.write_text(textwrap.dedent(source).lstrip(), encoding="utf-8")
    return path
