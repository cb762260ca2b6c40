# A Belkan tournament. Play it with: palestra tournament run FILE --data DIR
# Paths are relative to this file.
game: belkan
rules: missions       # or mapping
seeds: [1, 2, 3]      # every agent plays every map with every seed

maps:
  - valley30          # built in: see `palestra map list`
  - {style: lakes, size: 50, seed: 7}
  # - ./mine.map

agents:
  - random
  - reactive
  - astar
  # - ana=./ana               # a folder, a zip or a source file
  # - folder: ./entries       # one agent for each of those in a folder
