# Students may have this file. They check their work with
#   palestra grade THIS_FOLDER THEIR_FOLDER
name: Knights ladder
game: knights
languages: [python, js, go, java, cpp]

limits:
  move_time: 500ms
  budget: 15m # of thinking, for all of a submission's games
  memory: 512MiB

late: {grace: 15m, per_day: 10} # percent of the mark

# The score is 100 for a win and 50 for a draw. A crash or a timeout loses the game.
# Games come in pairs, from one opening with the sides swapped.
cases:
  - name: Beat random
    opponents: [random]
    games: 2
    points: 10
    linear: {zero: 50, full: 100}

  - name: Beat greedy
    opponents: [greedy]
    games: 4
    points: 20
    thresholds: {50: 10, 75: 20} # score: points

  - name: First rungs
    opponents: ["master:level=6", "master:level=7"]
    games: 2
    points: 20
    linear: {zero: 0, full: 75}

# To give points by rank in the class as well:
# tournament:
#   points: 10
#   format: swiss
#   rounds: 7
#   games: 2
