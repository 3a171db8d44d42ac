# One capture in six fails.
trigger parry {
  on: capture
  when: 1d6 == 1
  do: cancel
}
