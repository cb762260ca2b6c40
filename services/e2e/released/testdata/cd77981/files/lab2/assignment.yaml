name: Knights
game: knights
cases:
  - {name: Random, points: 10, opponents: [random], games: 2, metric: captures, linear: {zero: 0, full: 20}}
tournament: {points: 10, format: round-robin, games: 2}
