secret: a-placeholder-secret-for-the-second-lab
cases:
  - {name: Greedy, points: 10, opponents: [greedy], games: 2, metric: captures, linear: {zero: 0, full: 20}}
