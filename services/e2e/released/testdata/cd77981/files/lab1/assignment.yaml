name: Mapping
game: belkan
rules: mapping
steps: 60
late: {per_day: 10}
cases:
  - {name: Valley, points: 40, maps: [valley30], linear: {zero: 0, full: 30}}
