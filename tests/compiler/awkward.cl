# Every action and kind of expression, on values that may be null, under names that Python or the
# generated module has a use for.
game: "An \"awkward\" ''' \"\"\" {game} \\"
state: { class: 0, None: null, items: [1, 2], keys: "text", draw: [e4], self: Game, lambda: White }

board:
  holes: [h5]
  zones:
    BOARD: [d4-e5]
    import: [a1-h2]

pattern kit = step(orthogonal) + step(outward-diagonal)
pattern def = (step(sideways) where empty) + slide(forward, 2) where piece.state.type < 3

piece Game {
  move: kit | def
  move: hop(any, 1) where first_move or check or game.state.class > origin.rank
  capture: =move | step(any) where friend and piece_at(target).value < 2
  promote: [None, Rules] where target in own zone.BOARD and into != game.state.self
  must_promote: target on own rank 8
  drop: where count(Game, target.file) == 0 and not (target has Any)
  traits: [class, gaze]
  state: { type: 0, pos: 1d4, fields: [] }
  trigger bool { when: distance > 0; do: set piece.state.type += distance }
}
piece None { move: slide(leap(2, 1)); traits: [immune, phase] }
piece Rules { move: step(any); traits: [explosive]; value: 2.5 }
piece int { move: leap(1, 2, forward) }
piece chesslang { move: step(forward) }
piece Éclair { move: step(any) }

effect Any { blocks: enemy; duration: 2; visual: "\"red\"" }
effect list { on_enter: { set piece.state.type -= 1; unmark target } }
effect rules { blocks: friend }

setup:
  add:
    White: { a3: Game, b3: None, c3: Rules, f3: int, g3: chesslang, h3: Éclair }
    Black: { a6: Game, b6: None, c6: Rules }
  hand:
    White: [Game]

rules:
  en_passant: target on own rank 6
  must:
    try: capture and captured.value >= 9
  forbid:
    except: drop and origin == null and opponent.checkmated or facing(King, opponent.King)

turn:
  moves: min(turn_number, 2)
  ends_when: opponent.in_check
  pass: player.stalemated

victory:
  True: King in zone.BOARD and checks + captures + moves + pieces > 99
  Game: opponent.perpetual_check and position_count > 2 and opponent.Queen.pos.rank == 3

draw:
  return: halfmove_clock > 80 and not player.can_move(capture and captured has class)

trigger class {
  on: capture
  when: any Game adjacent to captured where Game.owner == captured.owner and state.type > 0
  do: {
    set Game.state.type /= 2
    set Game.owner = player
    create captured.base_type at hand for opponent
    if roll(d20 adv) > 18: cancel
  }
}

trigger max {
  do: {
    let event = piece_at({ file: target.file, rank: min(target.rank + 1, 7) })
    let self = random_empty_square adjacent to event
    let len = [event.type, event.owner, event.pos, event.startPos, event.hasMoved, captured.value]
    set game.state.None = len[0]
    set game.state.items = [self, self.file, origin.rank, event.state.type, captured.owner.pieces]
    set game.state.class = abs(floor(-distance(target, e4) / 2)) % 3 + max(1, count(Black.Pawn))
    set game.state.keys = game.state.lambda + "!"
    set event.state.type *= 2
    if event.value > captured.value or event has class or self has Any or origin in zone.import {
      mark self with list
    } else if event adjacent to captured or self on rank 4 or event on file e or attacked(self) {
      unmark origin with Any
    } else {
      mark pieces in line(diagonal) from event where enemy and not King with Any
    }
    if captured.type in [Queen, None] {
      create int at self for captured.owner
      move captured to game.state.draw
      transform event to game.state.self
      remove event
    }
    for range in opponent.pieces in radius(1) from captured where chesslang: remove range
    for str in [a4, b4]: if not (str has piece): mark str with rules
    for type in game.state.items: if type == null: unmark rules
    for zip in zone.BOARD: unmark zip
  }
}

trigger Rules {
  on: promotion
  choose: object adjacent to target where empty
  optional: true
  description: "Put \"it\"\nwhere?"
  do: create Éclair at object
}

trigger lambda {
  on: check
  when: king.state.type > 9 or captured.owner.in_check
  optional: true
  description: "{player}?"
  do: { lose king.owner with reason "it's \"over\""; win captured.owner; draw "\\" }
}

trigger annotations {
  on: turn_end
  when: piece.state.cooldown > 0
  do: set piece.state.cooldown -= 1
}

trigger __init__ { on: game_end; do: set game.state.class = count(pieces where value > 1) }
