# Each side has five scrolls. Before its move, it may read one to cast a spell.
# No spell may give check, but the move that follows it may.
game: "Spellbook"

side_state: { scrolls: 5, has_cast: false }

def may_cast() = player.state.scrolls > 0 and not player.state.has_cast
def read_scroll() {
  set player.state.scrolls -= 1
  set player.state.has_cast = true
}

trigger new_turn { on: turn_end; do: set player.state.has_cast = false }

effect briar { blocks: enemy; duration: 1; visual: "green" }
effect slumber { duration: 1; visual: "violet"; on_enter: unmark target with slumber }
effect mist { duration: 0; visual: "lightblue" }

action briar {
  description: "Briar: the enemy cannot enter or cross a square on their next turn"
  timing: free
  when: may_cast()
  choose: spot in squares in radius(3) from King where empty
  do: { mark spot with briar; read_scroll() }
}

action slumber {
  description: "Slumber: a piece that you attack sleeps through its next turn"
  timing: free
  when: may_cast()
  choose: sleeper in opponent.pieces attacked by player.pieces where not King
  do: { mark sleeper with slumber; read_scroll() }
}

action mist {
  description: "Mist: your move may pass through one of your pawns"
  timing: free
  by: Pawn
  when: may_cast()
  do: { mark piece with mist; read_scroll() }
}

extend piece any { all: through friend and it has mist }

rules:
  restrict:
    asleep: origin has slumber
  forbid:
    spell_gives_check: action != null and opponent.in_check

test "a spell comes before the move, and there is one in a turn" {
  play: [mist:a2]
  illegal: [mist:b2, briar:e3]
  play: [Ra4]
  expect: player == Black and White.state.scrolls == 4 and not a2 has mist
}

test "a sleeper gives no check, until it wakes" {
  given: "4r2k/8/8/8/B7/8/P7/4K3 w - - 0 1"
  play: [slumber:e8, a3]
  illegal: [Re7]
  play: [Kg8]
  expect: player.in_check
}

test "a briar shelters the king for one turn" {
  given: "4r2k/8/8/8/8/8/P7/4K3 w - - 0 1"
  play: [briar:e3, a3, Kg8]
  expect: player.in_check
}
