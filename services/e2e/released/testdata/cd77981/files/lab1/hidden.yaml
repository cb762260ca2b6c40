secret: a-placeholder-secret-for-the-first-lab
cases:
  - {name: Generated, points: 60, maps: [{style: mixed, size: 30}], reference: reactive}
