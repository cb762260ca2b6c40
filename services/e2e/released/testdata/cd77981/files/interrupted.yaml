game: knights
format: swiss
rounds: 3
agents: [random, greedy, ./class/student-1, ./class/student-2]
