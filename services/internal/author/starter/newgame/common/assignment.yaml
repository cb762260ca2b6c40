# Students may have this file. Keep hidden.yaml to yourself.
name: Tic-tac-toe
game: .
limits: {move_time: 2s}
cases:
  - name: Beat random
    points: 4
    opponents: [random]
    games: 10
    linear: {zero: 50, full: 85}   # a win scores 100, and a draw 50
