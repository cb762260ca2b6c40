# Keep this file from students. The maps and all the random seeds come from the secret.
secret: $SECRET

cases:
  - name: Unseen maps
    maps:
      - {style: mixed, size: 50}
      - {style: forest, size: 60}
      - {style: mixed, size: 100}
    metric: map_percent
    points: 60
    reference: reactive # so the scale is in percent of what this agent maps
    linear: {zero: 10, full: 100}
