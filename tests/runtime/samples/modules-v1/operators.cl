# Every operator and form of a script, in a game without check.
game: "Operators"

board:
  size: 5x5

effect ash { duration: 2 }

setup:
  fen: "rnkbr/pp1pp/5/PP1PP/RNKBR w -"

rules:
  check: false

script {
  let moves = 0
  game.on("move", ({ to, piece, ...others }) => {
    const n = ++moves, [file, ...ranks] = [to.file, to.rank, 1d6]
    let down = n, names = []
    down--
    for (const key in { ...to, n }) names.push(key)
    for (const rank of ranks) names.push(`${rank}`)
    for (let i = 0; i < 2; i++) names = [...names, i]
    const bag = { n, file }
    delete bag.n
    game.state.sums = [n + file, n - file, n * file, n / 4, n % 3, n ** 2, -n, +"7", down]
    game.state.bits = [~n, n & 5, n | 8, n ^ 3, n << 2, -n >> 1, -n >>> 28]
    game.state.tests = [n === 2, n == file, n <= 3, n > 4, n >= 5, "n" in bag, n < Infinity, isNaN(NaN)]
    game.state.words = [names.join(""), typeof piece, others.captured?.type ?? "none", (n, toSquare(to))]
    if (others.captured) board.mark(others.from, "ash")
    if (n % 3 !== 0) game.endTurn()
  })
  game.on("turnStart", ({ player }) => { game.state.turn = player })
  game.on("capture", (event) => { if (event.piece.type === King && moves % 2) event.cancel() })
  Rook.validate = (piece, move) => ({ valid: distance(move.from, move.to) < 3, reason: "too far" })
  game.getStatus = () => `${moves} moves`
}
