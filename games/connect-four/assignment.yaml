name: Connect Four
game: .
limits: {move_time: 2s}
cases:
  - {name: Beat random, points: 20, opponents: [random], games: 10, linear: {zero: 50, full: 100}}
  - {name: Beat easy, points: 20, opponents: [easy], games: 10, linear: {zero: 30, full: 90}}
  - {name: Hold medium, points: 30, opponents: [medium], games: 10, linear: {zero: 10, full: 60}}
  - {name: Hold hard, points: 30, opponents: [hard], games: 6, linear: {zero: 10, full: 50}}
