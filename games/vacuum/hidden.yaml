# The rooms come from this secret, which is public. Put 32 or more random characters of your own here.
secret: replace-this-example-before-you-grade-a-class
cases:
  - {name: Furnished rooms, points: 30, seeds: [1, 2, 3, 4, 5], linear: {zero: 50, full: 100}}
  - name: Large rooms
    points: 30
    settings: {size: 16, furniture: 0.25, battery: 400}
    seeds: [1, 2, 3, 4, 5]
    reference: explorer
    linear: {zero: 50, full: 95}
