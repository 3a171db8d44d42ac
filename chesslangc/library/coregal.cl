# Queens are royal too: none may be left attacked, and mating one wins.
game: "Coregal Chess"

extend piece Queen { traits: [royal] }

test "an attacked queen must be saved" {
  play: [e4, e5, Qh5, Nf6]
  illegal: [a2a3, h5g4]
}
