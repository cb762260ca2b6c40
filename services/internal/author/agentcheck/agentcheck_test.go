//go:build unix

package agentcheck_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/author/agentcheck"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// sound is an agent with nothing wrong. Each case spoils one piece of it.
const sound = `#!/usr/bin/env python3
import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print('{"ready":{}}', flush=True)
    if "observation" in message:
        seen = message["observation"]
    if "observation" in message or "rejection" in message:
        move = seen["knights"]["legal_moves"][0]
        print(json.dumps({"action": {"turn": seen["turn"], "knights": move}}), flush=True)
pass
`

type spoiling struct {
	old, new string
	command  string // that runs it, or empty to give its file as the agent
	hasty    string // "start" or "move", if the check is to give up soon on that
	want     string // the beginning of a line of the report, and more of its words
}

var spoilings = map[string]spoiling{
	"nothing": {want: "ok rejection|ready to play knights"},
	"a Belkan agent": {
		old:  `seen["knights"]["legal_moves"][0]`,
		new:  `seen["belkan"] and {"action": "left"}`,
		want: "ok actions|ready to play belkan",
	},
	"unflushed": {
		old:  ", flush=True",
		want: "failed start its ready came only once its input was closed|flush=True",
	},
	"unflushed action": {
		old:   "}), flush=True",
		new:   "})",
		hasty: "move",
		want:  "failed actions its action came only once",
	},
	"reads everything": {
		old:  "sys.stdin:",
		new:  "sys.stdin.readlines():",
		want: "failed start its ready came only|one line at a time",
	},
	"text on stdout": {
		old:  "move = ",
		new:  `print("hmm"); move = `,
		want: `failed stdout it printed text on stdout: the line "hmm"|sys.stderr|ok actions`,
	},
	"a wrong field": {
		old:  `"knights": move`,
		new:  `"knights": {"knight_id": 200, "knight_movement": 3}`,
		want: `failed actions|unknown field "knight_movement" in action.knights, which may have knight_id, movement|"movement":3`,
	},
	"no turn": {old: `"turn": seen["turn"], `, want: "failed actions|it has no turn"},
	"an illegal move": {
		old:  `"knights": move`,
		new:  `"knights": {"knight_id": 100}`,
		want: "failed actions|legal_moves",
	},
	"always player 2": {
		old:  `move = seen`,
		new:  `assert seen["knights"]["player"] == 2; move = seen`,
		want: "failed actions on turn 1|AssertionError",
	},
	"deaf to rejection": {
		old:   ` or "rejection" in message`,
		hasty: "move",
		want:  "failed rejection it did not answer a rejection",
	},
	"a slow start": {
		old:   "for line",
		new:   "time.sleep(100)\nfor line",
		hasty: "start",
		want:  "failed start it did not say ready within the start-up time of 1s",
	},
	"no exit":         {old: "pass", new: "time.sleep(100)", want: "warning end it kept running|ready to play"},
	"a syntax error":  {old: "pass", new: "(", want: "failed start before it was ready|SyntaxError|It printed"},
	"CRLF":            {old: "\n", new: "\r\n", command: "FILE", want: "failed files|ends in CRLF|dos2unix"},
	"CRLF, as a file": {old: "\n", new: "\r\n", want: "ok start|ready to play"},
	"no interpreter": {
		old:     "python3",
		new:     "python99",
		command: "FILE",
		want:    "failed files|asks for python99, which is not installed",
	},
	"no runtime": {command: "python99 FILE", want: "failed files python99 is not installed"},
}

func TestMistakesAreExplained(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for agents that never answer")
	}
	need.Program(t, "python3")
	// The cases mostly wait, so more of them run at once than t.Parallel would allow.
	var all sync.WaitGroup
	room := make(chan struct{}, 5)
	for name, s := range spoilings {
		all.Go(func() {
			room <- struct{}{}
			defer func() { <-room }()
			t.Run(name, func(t *testing.T) { s.check(t) })
		})
	}
	all.Wait()
}

func (s spoiling) check(t *testing.T) {
	source := sound
	if s.old != "" {
		source = strings.ReplaceAll(sound, s.old, s.new)
	}
	if strings.Contains(s.new, "belkan") {
		source = strings.Replace(source, `"knights": move`, `"belkan": move`, 1)
	}
	spec := filepath.Join(t.TempDir(), "bot.py")
	if err := os.WriteFile(spec, []byte(source), 0o755); err != nil {
		t.Fatal(err)
	}
	if s.command != "" {
		spec = "run:" + strings.Replace(s.command, "FILE", "'"+spec+"'", 1)
	}
	host := seat.NewHost(
		seat.Config{Games: builtin.Catalog(), Now: time.Now, Log: slog.New(slog.DiscardHandler), Cache: t.TempDir()},
	)
	defer host.Close()
	config := agentcheck.Config{
		Host: host, Seat: &matchv1.Seat{Name: "bot", Agent: spec}, Games: []string{"knights", "belkan"},
		StartTime: 2 * time.Minute, MoveTime: time.Minute, Now: time.Now,
	}
	switch s.hasty {
	case "start":
		config.StartTime = time.Second
	case "move":
		config.MoveTime = 5 * time.Second
	}
	report, err := agentcheck.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(report.String()), " ")
	for want := range strings.SplitSeq(s.want, "|") {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in the report:\n%s", want, report)
		}
	}
	if report.OK == strings.HasPrefix(s.want, "failed") {
		t.Errorf("ok is %t:\n%s", report.OK, report)
	}
}
