# Keep this file from students. The maps and all the random seeds come from the secret.
secret: $SECRET

cases:
  - name: Unseen map
    maps:
      - {style: mixed, size: 50, count: 2}
      - {style: mixed, size: 100}
    metric: map_percent
    points: 36
    linear: {zero: 0, full: 90}

  - name: Unseen missions
    maps:
      - {style: mixed, size: 50, count: 2}
      - {style: mixed, size: 100}
    metric: missions
    points: 24
    reference: astar # so the scale is in percent of this agent's missions
    linear: {zero: 0, full: 100}
