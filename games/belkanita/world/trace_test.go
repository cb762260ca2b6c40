package world_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
)

// The traces were logged by the course's engine. Each is played again from its
// inputs alone, and the log that comes of it must be the same, line for line.
func TestEveryLineOfTheEnginesTracesAgrees(t *testing.T) {
	t.Run("sample", func(t *testing.T) { replayAll(t, "testdata") })
	t.Run("corpus", func(t *testing.T) { replayAll(t, corpus.Whole(t, "belkanita")) })
}

func replayAll(t *testing.T, folder string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "traces", "level[0-6]-*.trace.gz"))
	if len(paths) == 0 {
		t.Fatal("there are no traces")
	}
	steps := 0
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".trace.gz"), func(t *testing.T) {
			r := &replay{t: t, lines: readTrace(t, path)}
			steps += r.run(filepath.Join(folder, "maps"))
			if len(r.lines) > 0 {
				t.Fatalf("the trace goes on with %q", r.lines[0])
			}
		})
	}
	t.Logf("%d traces, %d steps", len(paths), steps)
}

func readTrace(t *testing.T, path string) []string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

type replay struct {
	t        *testing.T
	lines    []string // what is left of the trace
	world    *world.World
	briefing *rules.Briefing
	printed  int
	// What the views have told the agents of heights and pipes.
	heights [2]*rules.Map
	pipes   map[rules.Cell]uint8
}

// take returns the rest of the next line if that begins with a prefix.
func (r *replay) take(prefix string) (string, bool) {
	if len(r.lines) == 0 || !strings.HasPrefix(r.lines[0], prefix) {
		return "", false
	}
	rest := strings.TrimPrefix(r.lines[0], prefix)
	r.lines = r.lines[1:]
	return rest, true
}

// expect takes the next line, in which * stands for what cannot be reproduced.
func (r *replay) expect(format string, args ...any) {
	r.t.Helper()
	got := strings.TrimSpace(fmt.Sprintf(format, args...))
	want, _ := r.take("")
	if got == want {
		return
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\*`, `\S+`) + "$"
	if !regexp.MustCompile(pattern).MatchString(got) {
		r.t.Fatalf("the engine logged\n%s\nand the game gives\n%s", want, got)
	}
}

func (r *replay) expectPrinted(lines ...string) {
	for _, line := range lines {
		r.expect("out %s", line)
	}
}

func (r *replay) run(maps string) (steps int) {
	args, _ := r.take("args ")
	c := rules.DefaultCase()
	c.Map = "mapa30.map"
	if err := c.Parse(args); err != nil {
		r.t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(maps, c.Map))
	if err != nil {
		r.t.Fatal(err)
	}
	m, err := rules.ParseMap(string(text))
	if err != nil {
		r.t.Fatal(err)
	}
	r.world, err = world.New(m, c)
	if refused, ok := errors.AsType[*world.StartError](err); ok {
		r.expectPrinted(refused.Printed())
		return 0
	} else if err != nil {
		r.t.Fatal(err)
	}
	r.briefing = r.world.View().Briefing
	r.heights = [2]*rules.Map{m.Clone(), m.Clone()}
	r.pipes = map[rules.Cell]uint8{}
	r.catchUp()
	r.expect("start %d %d %d", r.world.Leak.Row, r.world.Leak.Column, r.briefing.Drawn)
	for r.expectState(); r.world.Ending == ""; r.expectState() {
		r.step()
	}
	r.finish(m)
	return r.world.Steps
}

// catchUp expects the lines that the world has printed since the last call.
func (r *replay) catchUp() {
	r.expectPrinted(r.world.Printed[r.printed:]...)
	r.printed = len(r.world.Printed)
}

func (r *replay) expectState() {
	var agents []byte
	for _, a := range r.world.Agents {
		agents = fmt.Appendf(agents, " %d %d %d %d %d", a.Row, a.Column, a.Heading, a.Energy, bit(a.Shoes))
	}
	r.expect("state%s %d", agents, r.world.Impact)
}

func (r *replay) step() {
	r.expect("step %d", r.world.Steps+1)
	view := r.world.View()
	var choices [2]rules.Choice
	var early []string
	for role, sensors := range []rules.Sensors{view.Engineer, view.Technician} {
		// The line that says why an agent is not asked stands beside its observation.
		for line, ok := r.take("out "); ok; line, ok = r.take("out ") {
			early = append(early, "out "+line)
		}
		choices[role] = r.choice(view, rules.Role(role), sensors)
	}
	r.lines = slices.Concat(early, r.lines)
	r.world.Play(rules.Move{Engineer: choices[0], Technician: choices[1]})
	r.catchUp()
	r.learn(r.world.View())
}

// choice checks an agent's observation, and returns what the agent did.
func (r *replay) choice(view rules.View, role rules.Role, s rules.Sensors) rules.Choice {
	who := "it"[role : role+1]
	name := r.lines[0][strings.LastIndex(r.lines[0], " ")+1:]
	if asked := !s.OutOfTime; asked == (name == "-") {
		r.t.Fatalf("asked is %t at %s", asked, r.lines[0])
	}
	leak, called := rules.Cell{Row: -1, Column: -1}, rules.Cell{Row: -1, Column: -1}
	if s.Called != nil {
		called = *s.Called
	}
	if r.briefing.Leak != nil && (r.briefing.Level < 6 || role == rules.Engineer || s.Called != nil) {
		leak = *r.briefing.Leak
	}
	r.expect("%s %d %d %d %d 0 %d %d %d %d %d %d %d %d %d %d %d %s %s %s %s", who,
		r.briefing.Level, view.StepsLeft, s.Energy, bit(s.Collided), s.Row, s.Column, s.Heading,
		leak.Row, leak.Column, bit(s.Called != nil), called.Row, called.Column,
		bit(view.Engineer.Faces(view.Technician.Pose)), view.Impact, r.briefing.ImpactLimit,
		s.Terrain, s.Agents, s.Heights, name)

	var choice rules.Choice
	if choice.Action.UnmarshalText([]byte(name)) != nil {
		choice.Action = rules.Push
	}
	if seconds, ok := r.take("cpu " + who + " "); ok {
		choice.Seconds, _ = strconv.ParseFloat(seconds, 64)
	}
	entries, _ := r.take("plan ")
	if !s.OutOfTime {
		choice.Plan = rules.Plan{}
	}
	for text := range strings.FieldsSeq(entries) {
		var entry rules.Entry
		if _, err := fmt.Sscanf(text, "%d,%d,%d", &entry.Row, &entry.Column, &entry.Op); err != nil {
			r.t.Fatal(err)
		}
		choice.Plan = append(choice.Plan, entry)
	}
	return choice
}

// learn keeps the heights and pipes as an agent would, from the view alone.
func (r *replay) learn(view rules.View) {
	if view.Reshaped != nil {
		r.heights[rules.Engineer].Set(*view.Reshaped, rules.Unknown, int(view.Engineer.Heights[0]-'0'))
	}
	for i, cell := range view.Joined {
		for heading := range rules.Heading(8) {
			if cell.Toward(heading) == view.Joined[1-i] {
				r.pipes[cell] |= 1 << heading
			}
		}
	}
}

func (r *replay) finish(original *rules.Map) {
	heights := map[string]*rules.Map{"world": r.world.Map, "i": r.heights[0], "t": r.heights[1]}
	pipes := map[string]map[rules.Cell]uint8{"world": r.world.Pipes, "i": r.pipes, "t": r.pipes}
	for _, who := range []string{"world", "i", "t"} {
		if strings.HasPrefix(r.lines[0], "heights "+who) {
			r.expect("heights %s%s", who, listCells(original, func(c rules.Cell) (int, bool) {
				return heights[who].Height(c), heights[who].Height(c) != original.Height(c)
			}))
		}
		if strings.HasPrefix(r.lines[0], "pipes "+who) {
			r.expect("pipes %s%s", who, listCells(original, func(c rules.Cell) (int, bool) {
				return int(pipes[who][c]), pipes[who][c] != 0
			}))
		}
	}
	for role, prefix := range []string{"sheet i ", "sheet t "} {
		for row := range original.Size() {
			letters, _ := r.take(prefix)
			r.world.Draw(rules.Role(role), rules.Stroke{Cell: rules.Cell{Row: row}, Letters: letters})
		}
	}
	r.expectPrinted(r.world.Report("0")...)
}

func listCells(m *rules.Map, value func(rules.Cell) (int, bool)) string {
	var list strings.Builder
	for i := range m.Size() * m.Size() {
		cell := rules.Cell{Row: i / m.Size(), Column: i % m.Size()}
		if number, listed := value(cell); listed {
			fmt.Fprintf(&list, " %d,%d,%d", cell.Row, cell.Column, number)
		}
	}
	return list.String()
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
