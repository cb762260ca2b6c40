package pages_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

const (
	// The first case pays for a move of any kind, and the others for winning.
	connectFourCases = `name: Connect Four
game: ./rules
languages: [python, java]
limits: {move_time: 600s, start_time: 600s}
late: {per_day: 10}
cases:
  - {name: Plays by the rules, points: 20, opponents: [random], games: 2, metric: discs, thresholds: {4: 20}}
  - {name: Beats random, points: 40, opponents: [random], games: 4, linear: {zero: 0, full: 100}}
`
	connectFourHidden = `secret: 0123456789abcdef0123456789abcdef
cases:
  - {name: A wide rack, points: 40, opponents: [random], games: 2, settings: {columns: 12}, linear: {zero: 0, full: 100}}
`
	connectFourTask = "# Write a player\n\n" +
		"Drop discs into the rack, and be the first with **four in a row**: across, down or diagonally.\n\n" +
		"![A rack in which x has won](rack.svg)\n\n" +
		"## What to do\n\n" +
		"1. Download a starter, and run it.\n2. Replace its choice in `act` with a search.\n3. Submit your folder.\n\n" +
		"| case | points |\n|---|--:|\n| Plays by the rules | 20 |\n| Beats random | 40 |\n| A hidden case | 40 |\n"
	rackImage = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="56">
<rect width="200" height="56" fill="#1763b8"/><g fill="#f09355">
<circle cx="28" cy="28" r="20"/><circle cx="76" cy="28" r="20"/>
<circle cx="124" cy="28" r="20"/><circle cx="172" cy="28" r="20"/></g></svg>`
)

// connectFour returns the folder of an assignment whose game is the teacher's own.
func connectFour() files {
	folder := files{
		"assignment.yaml": connectFourCases, "hidden.yaml": connectFourHidden,
		"README.md": connectFourTask, "rack.svg": rackImage,
	}
	for _, name := range []string{"game.yaml", "game.py", "alphabeta.py", "README.md"} {
		folder["rules/"+name] = string(must(os.ReadFile(filepath.Join(built.Root(), "games", "connect-four", name))))
	}
	return folder
}

// playerOf returns an agent whose move is a Python expression of the legal moves and the turn.
func playerOf(move string) string {
	return fmt.Sprintf(`import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print(json.dumps({"ready": {"name": "bot"}}), flush=True)
    elif "observation" in message:
        turn, legal = message["observation"]["turn"], message["observation"]["custom"]["legal_moves"]
        print(json.dumps({"action": {"turn": turn, "custom": {"move": %s}}}), flush=True)
`, move)
}

// write puts the files in a new folder, and returns its path.
func (f files) write(folder string) string {
	for name, text := range f {
		path := filepath.Join(folder, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		must(0, os.WriteFile(path, []byte(text), 0o644))
	}
	return folder
}
