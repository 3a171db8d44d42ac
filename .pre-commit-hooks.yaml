# A changed base makes its children stale too, so each hook takes a whole folder.
- id: chesslangc
  name: compile ChessLang games
  description: Keeps each generated module up to date with its .cl file and that file's bases.
  entry: chesslangc
  args: [.]
  language: python
  files: \.cl$
  pass_filenames: false
- id: chesslangc-check
  name: check ChessLang games
  description: Reports errors and warnings, and writes nothing.
  entry: chesslangc check
  args: [.]
  language: python
  files: \.cl$
  pass_filenames: false
- id: chesslangc-test
  name: test ChessLang games
  description: Runs the test blocks of every game.
  entry: chesslangc test
  args: [.]
  language: python
  files: \.cl$
  pass_filenames: false
