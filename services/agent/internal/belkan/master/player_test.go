package master

import (
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

// match is the courier in a real world, where a test can compare the two.
type match struct {
	*world.World
	t      *testing.T
	player *player
	rules  belkan.Ruleset
	// lost counts the items that it has died with.
	lost int
}

func newMatch(t *testing.T, rows []string, rules belkan.Ruleset, seed uint32, steps int) *match {
	t.Helper()
	terrain, err := world.NewMap(rows)
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(terrain, rules, world.CourseDice(seed))
	if err != nil {
		t.Fatal(err)
	}
	sheet := belkan.NewSheet(max(100, len(rows)), max(100, len(rows[0])))
	a, err := Master().Begin(agent.Start{Game: agent.Belkan, Belkan: &agent.BelkanStart{Ruleset: rules, Steps: steps, Sheet: sheet}})
	if err != nil {
		t.Fatal(err)
	}
	return &match{World: w, t: t, player: a.(*player), rules: rules}
}

// step plays a step. It fails the test if the courier is certain of a wrong place, or
// dies by accident.
func (m *match) step() agent.Action {
	m.t.Helper()
	c := m.player
	answer := c.Act(m.t.Context(), &agent.Observation{Turn: m.Steps() + 1, Belkan: m.Look()})
	if c.local == nil && c.pose != m.Player() {
		m.t.Fatalf("step %d: it is at %v, and believes %v", m.Steps(), m.Player(), c.pose)
	}
	deaths, life := m.Deaths(), m.Life()
	if err := m.Act(answer.Belkan); err != nil {
		m.t.Fatal(err)
	}
	if m.Deaths() > deaths {
		m.lost += len(c.inventory.Items())
		if life > 30 && c.task.purpose != restarting {
			m.t.Fatalf("step %d: %s killed it with %d life, while %s", m.Steps(), answer.Belkan, life, c.task.purpose)
		}
	}
	return answer
}

func (m *match) finish() *match {
	m.t.Helper()
	for m.Steps() < m.player.steps {
		m.step()
	}
	return m
}

func (m *match) percent() float64 { return m.Map().Percent(m.player.sheet, m.rules) }

func generated(t *testing.T, style string, size int, seed uint32) []string {
	t.Helper()
	m, err := maps.Recipe{Style: style, Size: size}.FromSeed(seed)
	if err != nil {
		t.Fatal(err)
	}
	return m.Rows
}

func edited(rows []string, edit func(string) string) []string {
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i] = edit(row)
	}
	return rows
}

func withoutGPS(rows []string) []string {
	return edited(rows, func(row string) string { return strings.ReplaceAll(row, "K", "T") })
}

func TestOddMaps(t *testing.T) {
	if testing.Short() {
		t.Skip("plays six matches")
	}
	usual := generated(t, "mixed", 36, 1)
	for name, rows := range map[string][]string{
		"no border":  edited(usual[3:33], func(row string) string { return row[3:33] }),
		"not square": edited(usual[3:20], func(row string) string { return strings.Repeat(row[3:33], 4) }),
		"no GPS":     withoutGPS(usual),
	} {
		t.Run(name, func(t *testing.T) {
			if m := newMatch(t, rows, belkan.Missions, 1, 4000).finish(); m.percent() < 97 || m.Missions() < 30 {
				t.Errorf("missions: %.2f%% of the map and %d missions", m.percent(), m.Missions())
			}
			if m := newMatch(t, rows, belkan.Mapping, 1, 4000).finish(); m.percent() < 99 {
				t.Errorf("mapping: %.2f%% of the map", m.percent())
			}
		})
	}
}

func TestLargestMap(t *testing.T) {
	if testing.Short() {
		t.Skip("the map has a million cells")
	}
	rows := slices.Repeat([]string{strings.Repeat("TTTTTTTTTTTTSSSSTTTK", 50)}, world.MaxSide)
	if m := newMatch(t, rows, belkan.Missions, 1, 1500).finish(); m.percent() < 40 {
		t.Errorf("%.2f%% of a map that is three quarters earth", m.percent())
	}
}

// Scraps of random terrain have every kind of trap, and leave it with nothing to do.
func TestRandomScrapsAndShortMatches(t *testing.T) {
	trials := uint32(150)
	if testing.Short() {
		trials = 20
	}
	for seed := range trials {
		dice := agent.NewRand(seed)
		rows, width := make([]string, 1+dice.IntN(20)), 1+dice.IntN(20)
		for r := range rows {
			for range width {
				rows[r] += string("TTTTTTTTTTTTSSBBAAMPKD"[dice.IntN(22)])
			}
		}
		cells := strings.Join(rows, "")
		if strings.Count(cells, "T") < 2+strings.Count(cells, "D")+7*((len(rows)+width)/20) {
			continue // too little earth to set up a world
		}
		rules := []belkan.Ruleset{belkan.Missions, belkan.Mapping}[seed%2]
		newMatch(t, rows, rules, seed, []int{1, 2, 30, 2500}[min(3, dice.IntN(8))]).finish()
	}
}

func TestItSetsItsThingsDownBeforeItDies(t *testing.T) {
	rows, stashes := generated(t, "forest", 80, 2), 0
	m := newMatch(t, rows, belkan.Mapping, 1, 3200)
	for m.Steps() < 3200 {
		if m.step().Note == string(stashing) {
			stashes++
		}
	}
	if stashes == 0 || m.lost > 0 || m.Deaths() < 3 {
		t.Errorf("in %d lives it set things down %d times and lost %d", m.Deaths(), stashes, m.lost)
	}
}

func TestItFindsItselfAfterADeathWithoutGPS(t *testing.T) {
	m := newMatch(t, generated(t, "mixed", 36, 1), belkan.Mapping, 1, belkan.Steps)
	for m.Deaths() == 0 {
		m.step()
	}
	c := m.player
	for m.step(); !c.located() && m.Deaths() == 1; {
		m.step()
	}
	if c.local == nil || !c.located() || c.pose.Distance(m.Player().Cell) > 1 { // it has acted since
		t.Errorf("it is at %v and believes %v, and GPS told it: %v", m.Player(), c.pose, c.local == nil)
	}
}

func TestItAnnouncesItsPlansAndNotesOnlyChanges(t *testing.T) {
	m := newMatch(t, generated(t, "mixed", 36, 1), belkan.Missions, 1, 2000)
	var plan []belkan.Action
	var notes []string
	announced := 0
	for m.Steps() < 2000 {
		answer := m.step()
		if answer.Plan != nil {
			plan = answer.Plan
		} else if len(plan) > 0 && plan[0] == answer.Belkan {
			plan = plan[1:]
			announced++
		}
		if answer.Note != "" {
			notes = append(notes, answer.Note)
		}
	}
	if announced < 1500 {
		t.Errorf("only %d steps of 2000 were announced", announced)
	}
	if len(slices.Compact(slices.Clone(notes))) != len(notes) || !slices.Contains(notes, string(delivering)) {
		t.Errorf("the notes are %q", notes)
	}
}
