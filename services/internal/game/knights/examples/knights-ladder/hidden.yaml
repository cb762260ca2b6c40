# Keep this file from students. The openings and the agents' seeds come from the secret.
secret: $SECRET

cases:
  - name: Middle rungs
    opponents: ["master:level=7", "master:level=8"]
    games: 4
    points: 30
    linear: {zero: 0, full: 75}

  - name: High rungs
    opponents: ["master:level=8"]
    games: 4
    points: 20
    linear: {zero: 25, full: 75}
