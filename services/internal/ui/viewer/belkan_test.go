package viewer_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	agentservice "github.com/palestra-arena/palestra/services/agent"
)

// sloppy plays as astar, but scribbles on its sheet, and ends by walking to its death.
var sloppy = agent.Definition{
	Name:  "sloppy",
	Games: []string{agent.Belkan},
	New: func(start agent.Start) (agent.Agent, error) {
		astar, err := must(agent.Find(agentservice.BuiltIns(), "astar", agent.Belkan)).New(start)
		return agent.Func(func(ctx context.Context, obs *agent.Observation) agent.Action {
			if obs.Turn > 900 {
				return agent.Action{
					Belkan: []belkan.Action{belkan.Forward, belkan.Forward, belkan.Forward, belkan.Left}[start.Rand.IntN(4)],
				}
			}
			action := astar.Act(ctx, obs)
			if obs.Turn%20 == 0 {
				start.Belkan.Sheet.Set(
					belkan.Cell{Row: start.Rand.IntN(3), Column: start.Rand.IntN(30)},
					belkan.Terrain("TP?x"[start.Rand.IntN(4)]),
				)
			}
			action.Note = fmt.Sprint("turn ", obs.Turn)
			return action
		}), err
	},
}

var thingNames = map[belkan.Thing]string{
	belkan.King: "king", belkan.Wolf: "wolf", belkan.Villager: "villager", belkan.Door: "door",
	belkan.Bone: "bone", belkan.Bikini: "bikini", belkan.Shoes: "shoes", belkan.Key: "key", belkan.Gift: "gift",
}

func expectPanel(t *testing.T, tab *browser.Tab, record *referee.Record, steps int) {
	t.Helper()
	game := stateAfter(record, steps).(*belkangame.Game)
	world, seen, next := game.World(), game.Seen(), stepOf(record, steps+1)
	player := world.Player()
	want := map[string]string{
		"pose": fmt.Sprintf(
			"(%d, %d) facing %s",
			player.Row,
			player.Column,
			[]string{"north", "east", "south", "west"}[player.Heading],
		),
		"life":     fmt.Sprint(world.Life()),
		"missions": fmt.Sprint(world.Missions()),
		"score":    fmt.Sprintf("%.2f%%", world.Map().Percent(game.Sheet(), belkan.Missions)),
	}
	if next != nil {
		want["seen-terrain"], want["seen-surface"], want["seen-life"] = string(
			seen.Terrain[:],
		), string(
			seen.Surface[:],
		), fmt.Sprint(
			seen.Life,
		)
		want["action"], want["note"] = next.GetAction().GetBelkan().GetAction(), next.GetAction().GetNote()
		var gifts []string
		for _, gift := range seen.Gifts {
			gifts = append(gifts, fmt.Sprintf("(%d, %d)", gift.Row, gift.Column))
		}
		want["seen-gifts"] = strings.Join(gifts, " ")
	}
	for id, text := range want {
		got := tab.Texts("#" + id)[0]
		if id == "life" {
			got = strings.ReplaceAll(got, ",", "")
		}
		expect(t, fmt.Sprintf("step %d, %s", steps, id), got, text)
	}
	var carried []string
	for _, item := range append([]belkan.Thing{world.Hand()}, world.Backpack()...) {
		if item != belkan.Nothing {
			carried = append(carried, thingNames[item])
		}
	}
	expect(
		t,
		"what is carried",
		browser.Eval[string](
			tab,
			`[...document.querySelectorAll(".slot canvas")].map(c => c.title.toLowerCase()).join()`,
		),
		strings.Join(carried, ","),
	)
}

// expectMaps points at every cell of a square world, and reads the sheet's pixels.
func expectMaps(t *testing.T, tab *browser.Tab, record *referee.Record, steps int) (wrong int) {
	t.Helper()
	game := stateAfter(record, steps).(*belkangame.Game)
	side, _ := game.Sheet().Size()
	cells := browser.Eval[[]struct {
		Told  string `json:"told"`
		Pixel [4]int `json:"pixel"`
	}](tab, fmt.Sprintf(`new Promise(requestAnimationFrame).then(() => {
		const side = %d, box = world.getBoundingClientRect(), size = box.width / side;
		const pixels = sheet.getContext("2d").getImageData(0, 0, sheet.width, sheet.height).data;
		return Array.from({length: side * side}, (_, i) => {
			const x = (i %% side + 0.3) * size, y = (Math.floor(i / side) + 0.3) * size;
			world.onpointermove({offsetX: x, offsetY: y});
			const at = 4 * (Math.floor(y) * sheet.width + Math.floor(x));
			return {told: pointed.textContent, pixel: [...pixels.slice(at, at + 4)]};
		});
	})`, side))

	there := map[belkan.Cell][]string{}
	for _, entity := range game.World().Entities() {
		if entity.Present && entity.Kind != belkan.Player {
			there[entity.Cell] = append(there[entity.Cell], thingNames[entity.Kind])
		}
	}
	for i, shown := range cells {
		cell := belkan.Cell{Row: i / side, Column: i % side}
		drawn, truth := game.Sheet().At(cell), game.World().Map().At(cell)
		isWrong := drawn != truth && drawn != belkan.Unknown
		things := slices.DeleteFunc(
			strings.Split(shown.Told, ", ")[2:],
			func(part string) bool { return strings.HasPrefix(part, "drawn as") },
		)
		where := fmt.Sprintf("step %d, cell %v", steps, cell)
		expect(
			t,
			where+", things",
			fmt.Sprint(slices.Sorted(slices.Values(things))),
			fmt.Sprint(slices.Sorted(slices.Values(there[cell]))),
		)
		if isWrong {
			wrong++
		}
		if cell.Distance(game.World().Player().Cell) > 8 { // clear of the cone
			expect(t, where+", blank", shown.Pixel[3] < 250, drawn == belkan.Unknown)
			expect(
				t,
				where+", marked wrong",
				shown.Pixel[0] > 200 && shown.Pixel[1] < 60 && shown.Pixel[2] > 100,
				isWrong,
			)
		}
	}
	expect(t, "wrong cells", strings.Fields(tab.Text("#wrong"))[0], fmt.Sprint(wrong))
	return wrong
}

func TestBelkanReplay(t *testing.T) {
	record := play(t, belkanSpec("valley30", 2000, "sloppy"), nil, sloppy)
	tab := open(t, export(t, record))
	wrong := 0
	for _, steps := range []int{0, 2000, 333, 1999, 1, 850} {
		scrub(tab, steps)
		expectPanel(t, tab, record, steps)
		wrong += expectMaps(t, tab, record, steps)
	}
	if wrong == 0 {
		t.Error("the match has no wrong cells to show")
	}

	for key, count := range map[string]func(*belkangame.Game) int{
		"d": func(g *belkangame.Game) int { return g.World().Deaths() },
		"m": func(g *belkangame.Game) int { return g.World().Missions() },
		"g": func(g *belkangame.Game) int { return map[bool]int{true: 1}[g.Seen().HasGPS] },
	} {
		scrub(tab, 0)
		tab.Press(key)
		step := shownStep(tab)
		if key == "d" {
			step++ // it stops at the fatal choice
		}
		before, after := stateAfter(record, step-1).(*belkangame.Game), stateAfter(record, step).(*belkangame.Game)
		expect(
			t,
			fmt.Sprintf("%q led to step %d, and the count there", key, step),
			[2]int{count(before), count(after)},
			[2]int{0, 1},
		)
	}
}

func TestPlanIsDrawn(t *testing.T) {
	record := play(t, belkanSpec("valley30", 600, "astar"), nil)
	steps := 300
	for strings.Count(stateAfter(record, steps).(*belkangame.Game).Plan(), "f") < 8 {
		steps++
	}
	game := stateAfter(record, steps).(*belkangame.Game)
	end := game.World().Player()
	for _, letter := range game.Plan() {
		switch letter {
		case 'f':
			end.Cell = end.Ahead()
		case 'l':
			end.Heading = end.Heading.Left()
		case 'r':
			end.Heading = end.Heading.Right()
		}
	}
	tab := open(t, fmt.Sprintf("%s#step=%d", export(t, record), steps))
	tab.Until(
		fmt.Sprintf(
			`String(sheet.getContext("2d").getImageData(%d.5 * sheet.width / 30, %d.5 * sheet.width / 30, 1, 1).data) === "18,56,196,255"`,
			end.Column,
			end.Row,
		),
	)
}
