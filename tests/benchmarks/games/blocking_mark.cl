# A knight leaves a snare behind it.
effect snare {
  blocks: enemy
  duration: 4
}

trigger lay {
  on: move
  when: piece.type == Knight
  do: mark origin with snare
}
