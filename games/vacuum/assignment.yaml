name: Vacuum world
game: .
cases:
  - name: Empty room
    points: 10
    settings: {size: 6, furniture: 0, battery: 100}
    seeds: [1, 2, 3]
    linear: {zero: 50, full: 100}
  - {name: Furnished room, points: 30, seeds: [1, 2, 3], linear: {zero: 50, full: 100}}
