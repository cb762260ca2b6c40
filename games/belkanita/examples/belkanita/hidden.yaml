# Keep this file from students. The maps and the cases on them come from the secret.
secret: $SECRET

cases:
  - name: Unseen level 0
    points: 0.5
    settings: {level: 0}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1}

  - name: Unseen level 1
    points: 1
    needs: [Unseen level 0]
    settings: {level: 1}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1}
    metric: road_percent
    reference: master
    linear: {zero: 0, full: 90} # percent of the reference's

  - name: Unseen level 2
    points: 0.5
    settings: {level: 2}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1, excess: 0}

  - name: Unseen level 3
    points: 0.5
    settings: {level: 3}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1, excess: 0}

  - name: Unseen level 4
    points: 0.5
    settings: {level: 4}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1, excess: 0}

  - name: Unseen level 5
    points: 1
    needs: [Unseen level 2, Unseen level 3, Unseen level 4]
    settings: {level: 5}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1}
    metric: steps
    reference: master
    linear: {zero: 0, full: 33} # full marks within three times its steps

  - name: Unseen level 6
    points: 1
    needs: [Unseen level 5]
    settings: {level: 6}
    seeds: [1, 2, 3, 4, 5]
    target: {honest: 1}
    metric: steps
    reference: master
    linear: {zero: 0, full: 25}
