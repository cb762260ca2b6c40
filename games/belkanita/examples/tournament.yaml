# Play it with: palestra tournament run FILE --data DIR
game: belkanita
settings: {level: 6} # each match is a generated case
agents: [random, master]
games: 4
