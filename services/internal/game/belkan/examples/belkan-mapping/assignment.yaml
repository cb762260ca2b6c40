# Students may have this file. They check their work with
#   palestra grade THIS_FOLDER THEIR_FOLDER
name: Belkan mapping
game: belkan
rules: mapping
languages: [python, js, go, java, cpp]
# required: [jugador.cpp, jugador.hpp]

limits:
  bank: 300s # of thinking, for a match
  stall: 10s # for one step
  budget: 15m # of thinking, for all of a submission's matches
  memory: 512MiB

# "partial" keeps the map as it stood when the agent failed, and "zero" does not.
on_timeout: partial
on_crash: partial

late: {grace: 15m, per_day: 10} # percent of the mark

cases:
  - name: Open ground
    maps: [meadow30] # built-in maps, or files in this folder
    metric: map_percent
    points: 10
    thresholds: {25: 4, 50: 7, 80: 10} # percent of the map: points

  - name: Water and woods
    maps: [valley30, lakes50]
    metric: map_percent
    points: 30
    linear: {zero: 10, full: 90}
