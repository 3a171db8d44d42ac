# Korean chess. A side may pass, and a game that would be drawn is decided on points.
game: "Janggi"
extends: "xiangqi"

board:
  zones:
    lines: [d1, f1, e2, d3, f3, d8, f8, e9, d10, f10]  # the palaces' diagonals

pattern palace_step = step(orthogonal) | step(diagonal) where origin in zone.lines

piece General {
  move: palace_step where target in own zone.palace
  traits: [royal]
  symbol: "K"
}

piece Advisor {
  move: palace_step where target in own zone.palace
  value: 3
  symbol: "A"
}

piece Elephant {
  move: step(orthogonal) + (step(outward-diagonal, 2) where clear)
  value: 3
  symbol: "B"
}

extend piece Horse { value: 5 }

extend piece Chariot {
  move: slide(diagonal) where origin in zone.lines and target in zone.lines
  value: 13
}

# It always jumps, but it neither jumps nor takes another cannon.
piece Cannon {
  move: hop(orthogonal) | hop(diagonal) where origin in zone.lines and target in zone.lines
  all: where piece_at(target).type != Cannon and not any Cannon in between(origin, target)
  value: 7
  symbol: "C"
}

piece Soldier {
  move: step(forward) | step(sideways)
  move: step(forward-diagonal) where origin in zone.lines and target in zone.lines
  value: 2
  symbol: "P"
}

setup:
  fen: "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w"

# Bikjang: if the generals face each other, the side to move must part them, or pass to end the game.
def is_bikjang() = facing(White.General, Black.General)

state: { bikjang: false }

trigger bikjang {
  on: turn_start
  do: set game.state.bikjang = is_bikjang()
}

turn:
  pass: true
  pass_in_check: game.state.bikjang

rules:
  forbid:
    remove: [flying_general]
    add:
      bikjang: game.state.bikjang and is_bikjang()

def points(side) = (
  13 * count(side.Chariot) + 7 * count(side.Cannon) + 5 * count(side.Horse)
  + 3 * count(side.Elephant) + 3 * count(side.Advisor) + 2 * count(side.Soldier)
  + (if side == Black then 1.5 else 0)
)

def is_overdue() = halfmove_clock >= 100
def is_repeated() = position_count >= 3
def is_level() = passes >= 2 or passes == 1 and game.state.bikjang or is_overdue() or is_repeated()
def checks_for_ever(side) = (
  is_repeated() and side.perpetual_check and not side.opponent.perpetual_check
)

victory:
  remove: [stalemate, perpetual_chase]
  replace:
    perpetual_check: checks_for_ever(opponent)
  add:
    points: (
      is_level() and points(player) > points(opponent)
      and not player.checkmated and not checks_for_ever(player)
    )

draw:
  remove: [fifty_moves, repetition]

look:
  zones: { lines: hidden, home: hidden }
  glyphs:
    General: ["楚", "漢"]
    Advisor: "士"
    Elephant: "象"
    Horse: "馬"
    Chariot: "車"
    Cannon: "包"
    Soldier: ["卒", "兵"]

test "a cannon needs a screen that is no cannon" {
  illegal: [b3b4, b3b10]
  play: [a4b4, pass]
  legal: [b3b5]
  illegal: [b3b8]
}

test "passing in bikjang ends the game" {
  play: [e4d4, e7d7]
  legal: [e2d2, d4e4, pass]
  illegal: [a1a2]
  play: [pass]
  outcome: Black by points
}
