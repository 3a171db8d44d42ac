# Every action and question of a trigger, on values that may be null or of any type.
game: "Actions"
state: { count: 0, last: null, kind: Pawn, side: White, list: [1, 2], text: "", home: [c3] }

board:
  size: 6x6
  holes: [a3]
  zones:
    middle: [c3-d4]

piece Imp {
  move: step(any)
  traits: [small]
  state: { luck: 1d4, cooldown: 0 }
  value: 2
  symbol: "♟"
}

effect wall { blocks: enemy; duration: 2; visual: "red" }
effect pit { on_enter: { if piece.type == Pawn: remove piece; unmark target } }

setup:
  fen: "rn1k1r/1pppp1/6/6/1PPPP1/RN1K1R w -"
  add:
    White Imp: [c1, e1]
    Black Imp: [c6, e6]

rules:
  promotion:
    pieces: [Rook, Imp]

victory:
  busy: checks + captures + moves > 48

trigger notes {
  do: {
    let ahead = piece_at({ file: target.file, rank: target.rank + 1 })
    set game.state.list = [ahead.type, ahead.state.luck, ahead.pos.file, ahead has small, ahead.owner.moves]
    set game.state.text = game.state.list[0]
    set game.state.count = floor((game.state.count * 3 + distance(origin, target)) / 2) % 7
    set game.state.facts = [piece.startPos, piece.hasMoved, piece.value, piece.base_type, first_move, piece has small]
    set game.state.near = count(pieces in radius(2) from target) + count(pieces in line(orthogonal) from piece)
    set game.state.own = [count(game.state.kind), count(Pawn, target.file), count(piece.type), turn_number]
    set game.state.tests = [attacked(target), ahead.pos on rank 4, target on own rank game.state.count, target has wall, ahead in zone.middle, facing(King, opponent.King), game.state.last == piece, ahead.value < 2]
    set game.state.sum = game.state.side + "!"
    set game.state.rooks = [game.state.side.in_check, game.state.last.type, King.pos, Black.pieces]
    set game.state.half = ahead.value > 0 and ahead.value * 2 > 3
    set game.state.last = piece
    let twice = game.state.count * 2
    set game.state.twice = twice
    for each in game.state.list: if each == Imp: set game.state.side = opponent
  }
}

trigger tracks {
  when: piece.type == Imp
  do: {
    set piece.state.cooldown = 2
    mark origin with wall
    mark random_empty_square adjacent to target with pit
  }
}

trigger rest {
  on: turn_end
  when: piece.state.cooldown > 0
  do: set piece.state.cooldown -= 1
}

trigger sermon {
  on: capture
  when: any Pawn adjacent to target where enemy
  do: {
    set Pawn.owner = player
    if piece.type == Rook: cancel
    if piece.type == King: win player
  }
}

trigger spoils {
  on: capture
  do: {
    if captured.type == Imp {
      create game.state.kind at game.state.home for opponent
      unmark pit
    } else if captured.type == Knight {
      remove pieces in zone.middle where Pawn
    } else if piece.type == Knight {
      move piece to origin
    } else if piece.type == Pawn and 1d2 == 1 {
      transform piece to Knight
    }
  }
}

trigger guard {
  on: check
  when: king.pos != piece.pos
  choose: spot adjacent to target where empty
  description: "Where does the guard stand?"
  do: mark spot with wall
}

trigger recruit {
  on: turn_start
  when: turn_number % 7 == 0 and any Pawn in zone.middle where friend
  optional: true
  do: if 1d2 == 1: transform Pawn to Imp
}

trigger verdict {
  when: turn_number > 24 and target in zone.middle
  do: {
    if piece.type == King: win player
    if piece.type == Rook: lose player with reason "rash"
    if piece.type == Imp: draw "truce"
  }
}

trigger opening { on: game_start; do: set game.state.count = 1d6 }
trigger crowning { on: promotion; do: set game.state.kind = piece.type }
trigger closing { on: game_end; do: set game.state.text = "over" }
