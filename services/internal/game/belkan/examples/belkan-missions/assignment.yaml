# Students may have this file. They check their work with
#   palestra grade THIS_FOLDER THEIR_FOLDER
name: Belkan missions
game: belkan
rules: missions
languages: [python, js, go, java, cpp]
# required: [jugador.cpp, jugador.hpp]

limits:
  bank: 300s # of thinking, for a match
  stall: 10s # for one step
  budget: 15m # of thinking, for all of a submission's matches
  memory: 512MiB

# "partial" keeps the map and the missions as they stood when the agent failed, and "zero" does not.
on_timeout: partial
on_crash: partial

late: {grace: 15m, per_day: 10} # percent of the mark

# Here and in hidden.yaml, 60% of the points are for the map and 40% for missions.
# Cases with the same maps and seeds share their matches.
cases:
  - name: Map
    maps: [valley30, lakes50] # built-in maps, or files in this folder
    metric: map_percent
    points: 24
    linear: {zero: 0, full: 90}

  - name: Missions
    maps: [valley30, lakes50]
    metric: missions
    points: 16
    linear: {zero: 0, full: 100}
