name: tic-tac-toe
statement: README.md    # the rules, for students
main: game.py
seats: 2
open: true              # nothing is hidden, so agents may search with these rules
max_turns: 9
metrics: [marks]
settings: {first: 1}    # what `--set` and assignments may change, with the defaults
agents:
  greedy: ./greedy.py
