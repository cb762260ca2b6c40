name: connect-four
summary: Drop discs into a rack, and be the first with four in a row
statement: README.md
main: game.py
seats: 2
open: true
max_turns: 400
metrics: [discs]
settings: {rows: 6, columns: 7}
agents:
  easy: ./alphabeta.py:depth=1
  medium: ./alphabeta.py:depth=3
  hard: ./alphabeta.py:depth=5
spaces:    # for agents that learn, on the default rack
  actions: 7
  observation: [{key: board, size: 42, letters: xo}, {key: you, letters: xo}]
