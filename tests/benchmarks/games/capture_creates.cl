# Whatever is captured leaves a piece of its side where the captor stood.
piece Ghost {
  move: step(diagonal)
}

trigger haunt {
  on: capture
  when: captured.type != Ghost
  do: create Ghost at origin for captured.owner
}
