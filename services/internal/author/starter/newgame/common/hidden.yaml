# The hidden cases' random seeds come from this secret. Back this file up, and do not hand it out.
secret: $SECRET
cases:
  - name: Hold greedy
    points: 6
    opponents: [greedy]
    games: 10
    linear: {zero: 20, full: 50}
