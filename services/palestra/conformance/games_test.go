package conformance

import "fmt"

// subject is a game, with some agents and what they must achieve in it.
type subject struct {
	name string
	// install, if set, puts a game that is not in the catalogue into the workspace.
	install func(workspace) location
	// lastFrame is the text of the last frame of the match below, if the game has frames.
	lastFrame string
	location

	// moves gives each agent's move, as a Python expression of its view.
	moves map[string]string

	// entrants play one match of four rounds. Its summary has these lines, and the first
	// seat's metrics are these.
	entrants []string
	summary  []string
	metrics  map[string]float64
	steps    int
	// series is the first entrant's row after six matches.
	series string

	// standings is the order of all the agents in a tournament.
	standings []string

	// cases are the keys of an assignment's case, beside its points.
	cases string
	// marks are those of the students, out of 26.
	marks map[string]float64
}

// location is how a game is named.
type location struct {
	// game names it on a command line or in a tournament, and assigned does in the assignment.
	game, assigned string
	// verifyFlags tell `replay verify` where it is, if its record cannot carry it.
	verifyFlags string
}

func subjects() []subject {
	return []subject{
		fishery("program", installProgram),
		fishery("service", installService),
		{
			name: "signal", // a team of two
			moves: map[string]string{
				"strong": `view["digit"]`,
				"weak":   `(view["digit"] + 1) % 10`,
				"broken": `view["digit"]`,
			},
			entrants:  []string{"strong"},
			summary:   []string{"strong on rounds4 (seed 1), after 8 turns:", "  4 hits, 0 misses, "},
			metrics:   map[string]float64{"hits": 4, "misses": 0},
			steps:     8,
			series:    `strong +6 +4\.0 +0\.0 `,
			standings: []string{"strong", "broken", "weak"},
			cases:     "metric: hits, linear: {full: 4}, seeds: [1, 2]",
			// The broken agent keeps the one hit that it makes before it crashes.
			marks: map[string]float64{"strong": 10 + 10 + 6, "broken": 2.5 + 2.5 + 4, "weak": 0 + 0 + 2},
		},
		{
			name:      "harvest", // three rivals
			moves:     map[string]string{"strong": "3", "middle": "2", "weak": "1", "broken": "3"},
			entrants:  []string{"middle", "weak", "strong"},
			summary:   []string{"strong (player 3) wins on apples after 12 turns.", "  player 1, middle: 8 apples, "},
			metrics:   map[string]float64{"apples": 8},
			steps:     12,
			series:    `middle +6 +0 +0 +6 +3\.0 +50\.0% `,
			standings: []string{"strong", "middle", "weak", "broken"},
			cases:     "opponents: [./middle.py]",
			marks: map[string]float64{
				"strong": 10 + 10 + 6,
				"middle": 5 + 5 + 4.5,
				"weak":   0 + 0 + 3,
				"broken": 0 + 0 + 1.5,
			},
		},
	}
}

// fishery is the game in testdata, which has three rivals, hidden state and simultaneous moves.
func fishery(form string, install func(workspace) location) subject {
	// With seed 1, the four shoals have 7, 2, 2 and 5 fish.
	return subject{
		name:      "fishery as a " + form,
		install:   install,
		lastFrame: "<i>The boats land</i> [32, 16, 48]",
		moves:     map[string]string{"strong": "3", "middle": "2", "weak": "1", "broken": "3"},
		entrants:  []string{"middle", "weak", "strong"},
		summary:   []string{"strong (player 3) wins", "after 12 turns.", "  player 1, middle: 8 nets, 32 fish, "},
		metrics:   map[string]float64{"nets": 8, "fish": 32},
		steps:     12,
		series:    `middle +6 +0 +0 +6 +3\.0 +50\.0% `,
		standings: []string{"strong", "middle", "weak", "broken"},
		cases:     "opponents: [./middle.py]",
		marks: map[string]float64{
			"strong": 10 + 10 + 6,
			"middle": 5 + 5 + 4.5,
			"weak":   0 + 0 + 3,
			"broken": 0 + 0 + 1.5,
		},
	}
}

// source returns an agent's program. The one called broken crashes on its second turn.
func (s subject) source(agent string) string {
	const program = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print('{"ready":{}}', flush=True)
    elif "observation" in message:
        turn = message["observation"]["turn"]
        view = message["observation"]["custom"]["view"]
        assert turn == 1 or %q != "broken"
        action = {"turn": turn, "note": "<b>turn %%d</b>" %% turn, "custom": {"move": %s}}
        print(json.dumps({"action": action}), flush=True)
`
	return fmt.Sprintf(program, agent, s.moves[agent])
}

// assignment returns the files of an assignment with a visible case, a hidden case and a
// class tournament.
func (s subject) assignment() map[string]string {
	const visible = "game: %s\nsettings: {rounds: 4}\nlimits: {move_time: 30s}\ncases: [{points: 10, %s}]\n"
	const hidden = "secret: 0123456789abcdef0123456789abcdef\ncases: [{points: 10, %s}]\ntournament: {points: 6%s}\n"
	format := ""
	if len(s.entrants) > 1 {
		format = ", format: round-robin"
	}
	return map[string]string{
		"assignment.yaml": fmt.Sprintf(visible, s.assigned, s.cases),
		"hidden.yaml":     fmt.Sprintf(hidden, s.cases, format),
	}
}
