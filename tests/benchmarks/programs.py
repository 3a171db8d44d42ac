"""ChessLang programs of any length, for measuring the compiler."""

UNIT = """
effect ward{n} {{
  blocks: enemy
  duration: 2
}}

trigger train{n} {{
  on: capture
  when: piece.type == Scout and captured.value >= {m}
  do: {{
    set piece.state.skill{m} += 1d6
    if piece.state.skill{m} > {n}: {{
      mark origin with ward{n}
    }} else: {{
      remove pieces in radius(1) from target where type == Pawn
    }}
  }}
}}
"""
HEAD = """piece Scout {
  move: leap(2, 1) | step(orthogonal)
  symbol: "S"
}

setup:
  replace:
    Knight: Scout
"""
WIDEST = """board:
  size: 26
setup:
  White: { King: [m1], Queen: [n1], Rook: [a1, z1], Bishop: [c1, x1], Knight: [b1, y1], Pawn: [a2-z2] }
  Black: { King: [m26], Queen: [n26], Rook: [a26, z26], Bishop: [c26, x26], Pawn: [a25-z25] }
"""


def program(lines):
    units = (lines - HEAD.count("\n")) // UNIT.count("\n")
    return HEAD + "".join(UNIT.format(n=n, m=n % 9) for n in range(units))
