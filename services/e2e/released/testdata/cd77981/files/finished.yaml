game: belkan
maps: [valley30, {style: lakes, size: 30, seed: 7}]
steps: 60
agents: [astar, reactive]
