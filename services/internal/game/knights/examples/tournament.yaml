# A knight tournament. Play it with: palestra tournament run FILE --data DIR
# Paths are relative to this file.
game: knights
format: round-robin   # or gauntlet (the first agent meets the rest), or swiss
games: 4              # for each pair; every opening is played from both sides
move_time: 100ms      # the course allows 5s

agents:
  - random
  - greedy
  - mcts=mcts:iterations=200
  # - ana=./ana               # a folder, a zip or a source file
  # - folder: ./entries       # one agent for each of those in a folder
  # - name: bot               # an agent service on another machine
  #   agent: grpc://localhost:9000
  #   max_matches: 2
