# Students may have this file. They check their work with
#   palestra grade THIS_FOLDER THEIR_FOLDER
name: Belkanita
game: belkanita
# required: [ingeniero.hpp, ingeniero.cpp, tecnico.hpp, tecnico.cpp]

limits:
  bank: 300s # of thinking, for a match
  stall: 300s # a planner may spend it all on its first step
  budget: 30m # of thinking, for all of a submission's matches
  memory: 1GiB

late: {grace: 15m, per_day: 10} # percent of the mark

# The levels are worth 1, 2, 1, 1, 1, 2 and 2 points, as in the course: half here, and half in
# hidden.yaml. With no map, each seed generates a case that can be solved.
#
# "honest" asks that the task was really done. For the verdict of the course's engine, write
# "success". "excess" is how far a match is from the optimum of its case.
cases:
  - name: Level 0
    points: 0.5
    settings: {level: 0}
    seeds: [1, 2, 3]
    target: {honest: 1}

  - name: Level 1
    points: 1
    needs: [Level 0]
    settings: {level: 1}
    seeds: [1, 2, 3]
    target: {honest: 1}
    metric: road_percent
    reference: master
    linear: {zero: 0, full: 90} # percent of the reference's

  - name: Level 2
    points: 0.5
    target: {honest: 1}
    matches: # the course's command lines; a map is a file in this folder, or one of the game's
      - {settings: {args: -m maps/hills30.map -n 2 -i 18 10 6 -t 24 12 0 -O 4 6}, target: {steps: 11}}
      - {settings: {args: -m maps/hills50.map -n 2 -i 23 10 6 -t 4 8 0 -O 15 41}, target: {steps: 23}}
      - {settings: {level: 2}, seeds: [1], target: {excess: 0}}

  - name: Level 3
    points: 0.5
    settings: {level: 3}
    seeds: [1, 2, 3]
    target: {honest: 1, excess: 0}

  - name: Level 4
    points: 0.5
    settings: {level: 4}
    seeds: [1, 2, 3]
    target: {honest: 1, excess: 0}

  - name: Level 5
    points: 1
    needs: [Level 2, Level 3, Level 4]
    settings: {level: 5}
    seeds: [1, 2, 3]
    target: {honest: 1}
    metric: steps
    reference: master
    linear: {zero: 0, full: 33} # full marks within three times its steps

  - name: Level 6
    points: 1
    needs: [Level 5]
    settings: {level: 6}
    seeds: [1, 2, 3]
    target: {honest: 1}
    metric: steps
    reference: master
    linear: {zero: 0, full: 25}
