name: fishery
summary: Three boats cast their nets at once, over a shoal that none can see
main: game.py
seats: 3
max_turns: 300
metrics: [nets, fish]
settings: {rounds: 3}
