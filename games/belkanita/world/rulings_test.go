package world_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

// These tests are for what the course's engine leaves undefined, and for the honest verdict.

const yard = `5 5
	CCCUU
	CPCCC
	CCHMC
	CCCCC
	CCCCU
	22222
	22222
	22222
	22223
	22223`

func setUp(mapText, line string) (*world.World, error) {
	m, err := rules.ParseMap(mapText)
	if err != nil {
		return nil, err
	}
	c := rules.DefaultCase()
	if err := c.Parse(line); err != nil {
		return nil, err
	}
	return world.New(m, c)
}

// play plays moves in the yard. Each is two actions, or a move as JSON.
func play(t *testing.T, line string, moves ...string) *world.World {
	t.Helper()
	w, err := setUp(yard, line)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		if !strings.HasPrefix(text, "{") {
			text = `"` + text + `"`
		}
		var move rules.Move
		if err := json.Unmarshal([]byte(text), &move); err != nil || w.Ending != "" {
			t.Fatalf("%s cannot be played: %v, %s", text, err, w.Ending)
		}
		w.Play(move)
	}
	return w
}

// planOf returns the move that presents a plan, from each entry's row, column and op.
func planOf(entries ...[3]int) string {
	var plan rules.Plan
	for _, e := range entries {
		plan = append(plan, rules.Entry{Cell: rules.Cell{Row: e[0], Column: e[1]}, Op: e[2]})
	}
	text, _ := json.Marshal(rules.Move{Engineer: rules.Choice{Plan: plan}})
	return string(text)
}

func TestASetUpThatCannotBePlayedIsRefused(t *testing.T) {
	for _, c := range []struct{ text, line, want string }{
		{yard, "-O 5 0", "outside the map"},
		{yard, "-n 7", "from 0 to 6"},
		{yard, "-i 1 1 0", "Posicion (1,1) no es de tipo válido para el ingeniero"},
		{yard, "-t 2 3 0", "Posicion (2,3) no es de tipo válido para el tecnico"},
		{"2 2 PMBP 0000", "", "no cell can be drawn"},
	} {
		if _, err := setUp(c.text, c.line); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.line, err, c.want)
		}
	}
}

func TestAnAgentMayStartOutsideTheMap(t *testing.T) {
	w := play(t, "-n 3 -i 5 55 0 -t 0 0 2 -O 0 1", "RAISE IDLE")
	if seen := w.View().Engineer; seen.Terrain != strings.Repeat("P", 16) || seen.Heights != strings.Repeat("0", 16) {
		t.Errorf("it sees %+v", seen)
	}
	w.Play(rules.Move{Technician: rules.Choice{Action: rules.Walk}})
	if !w.Success() || w.Impact != 0 {
		t.Errorf("success is %t, with an impact of %d", w.Success(), w.Impact)
	}
}

func TestAnEntryOutsideTheMapMakesAPlanInvalidAndIsPricedAsAPrecipice(t *testing.T) {
	w := play(t, "-n 4 -O 0 3", planOf([3]int{0, 3, 0}, [3]int{-1, 3, 2}, [3]int{0, 3, 0}))
	if report := w.Report("0"); w.Success() || report[2] != "Impacto Ecologico: 90" {
		t.Errorf("the report is %q", report)
	}
}

func TestACellThatIsMissingFromASheetIsBlank(t *testing.T) {
	w := play(t, "-n 1", `{"engineer":{"draw":[{"row":0,"column":3,"letters":"UUPPP"},{"row":9,"letters":"P"}]}}`)
	if roads, all := w.MapScores(); roads != 0 || all != 8 {
		t.Errorf("the scores are %v and %v, want 0 and 8", roads, all)
	}
}

func TestTheHonestVerdictSaysWhatTheEngineOverlooks(t *testing.T) {
	const install = "INSTALL INSTALL"
	for _, c := range []struct {
		line  string
		moves []string
		want  string
	}{
		{"-n 0 -i 0 2 2 -t 1 4 0", []string{"WALK WALK"}, "<nil>"},
		{"-n 0 -i 0 1 4 -t 1 4 0", []string{"WALK WALK"}, "the engineer fell"},
		{"-n 0 -i 0 0 0 -t 1 4 0 -Ambiental 5", []string{"DIG IDLE"}, "not both on a plant"},
		{"-n 1 -i 0 0 0 -t 1 4 0 -Tiempo 1", []string{"IDLE IDLE"}, "<nil>"},
		{"-n 2 -i 0 0 2 -t 4 0 0 -O 0 2", []string{"JUMP IDLE"}, "<nil>"},
		{"-n 2 -i 2 2 2 -t 4 0 0 -O 2 3", []string{"WALK IDLE"}, "the engineer is not on the leak"},
		{"-n 3 -i 4 0 0 -t 0 1 4 -O 1 1", []string{"IDLE WALK"}, "the technician fell"},
		{"-n 4 -O 0 2", []string{planOf([3]int{0, 2, 0}, [3]int{0, 3, -1})}, "<nil>"},
		{"-n 4 -O 1 1", []string{planOf([3]int{1, 1, 0}, [3]int{1, 2, 0}, [3]int{0, 2, 0}, [3]int{0, 3, 0})}, "precipice"},
		{"-n 4 -O 2 3", []string{planOf([3]int{2, 3, 0}, [3]int{1, 3, 0}, [3]int{0, 3, 0})}, "is on a wall"},
		{"-n 4 -O 0 2", []string{planOf([3]int{0, 2, 5}, [3]int{0, 3, 5})}, "has the op 5"},
		{"-n 4 -O 0 3", []string{planOf([3]int{0, 3, 0}, [3]int{0, 3, 0})}, "repeats a cell"},
		{"-n 5 -i 0 3 6 -t 0 2 2 -O 0 2 -Ambiental 30", []string{install}, "<nil>"},
		{"-n 5 -i 0 3 6 -t 0 2 2 -O 0 2 -Ambiental 29", []string{install}, "the impact is 30"},
		{"-n 6 -i 4 3 2 -t 4 4 6 -O 4 3", []string{install}, "does not run level or down"},
	} {
		w := play(t, c.line, c.moves...)
		if got := fmt.Sprint(w.Shortfall()); !w.Success() || !strings.Contains(got, c.want) {
			t.Errorf("%s: success is %t and the shortfall is %s, want true and %s", c.line, w.Success(), got, c.want)
		}
	}
}

func TestLevelZeroNotesAnAgentThatLeavesTheRoads(t *testing.T) {
	w := play(t, "-n 0 -i 2 1 2 -t 4 0 2", "WALK WALK", "TURN_SR IDLE", "WALK IDLE")
	if engineer, technician := w.Agents[0].Strayed, w.Agents[1].Strayed; !engineer || technician {
		t.Errorf("strayed is %t and %t, want true and false", engineer, technician)
	}
}

func TestEachEndingIsNamed(t *testing.T) {
	const start = "-n 2 -i 0 1 4 -t 4 0 0 -O 0 0 "
	for want, w := range map[world.Ending]*world.World{
		world.GoalReached:       play(t, start+"-i 0 1 6", "WALK IDLE"),
		world.PlanJudged:        play(t, start+"-n 4", planOf([3]int{})),
		world.Fell:              play(t, start, "WALK IDLE"),
		world.OutOfEnergy:       play(t, start+"-Energia 1", "IDLE WALK"),
		world.TooMuchImpact:     play(t, start+"-Ambiental 10", "RAISE IDLE"),
		world.OutOfSteps:        play(t, start+"-Tiempo 2", "IDLE IDLE", "WALK WALK"),
		world.OutOfThinkingTime: play(t, start, `{"engineer":{"seconds":301}}`, "WALK IDLE"),
	} {
		if w.Ending != want {
			t.Errorf("got %q, want %q", w.Ending, want)
		}
	}
}
