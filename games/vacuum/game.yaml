name: vacuum
summary: Clean a room that you cannot see, before the battery runs out
statement: README.md
main: game.py
seats: 1
max_turns: 10000
metrics:
  - {name: cleaned, label: dirt cleaned, unit: "%"}
  - {name: bumps, lower_is_better: true}
settings: {size: 10, furniture: 0.15, battery: 250}
agents:
  reflex: ./reflex.py
  explorer: ./explorer.py
spaces:    # for agents that learn
  actions: [north, east, south, west, suck]
  observation: [{key: dirt}, {key: bump}, {key: battery, high: 250}]
