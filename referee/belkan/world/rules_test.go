package world

import (
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/allocations"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/referee/belkan"
)

// loaded are dice that give each roll a chosen result, and 0 once they run out.
type loaded struct{ outputs []uint32 }

func (d *loaded) Next() (next uint32) {
	if len(d.outputs) > 0 {
		next, d.outputs = d.outputs[0], d.outputs[1:]
	}
	return next
}

// scene is a small world, laid out by hand, for the rules that no trace pins.
type scene struct {
	*World
	t    *testing.T
	dice *loaded
}

func newScene(t *testing.T, rows ...string) scene {
	terrain, err := NewMap(rows)
	if err != nil {
		t.Fatal(err)
	}
	dice := new(loaded)
	return scene{newEmpty(terrain, belkan.Missions, dice), t, dice}
}

func (s scene) add(kind belkan.Thing, row, column int, heading belkan.Heading) *entity {
	e := s.create(kind)
	e.Heading = heading
	s.place(e, belkan.Cell{Row: row, Column: column})
	return e
}

func (s scene) hold(kind belkan.Thing) *entity {
	s.hand = s.create(kind)
	return s.hand
}

// next makes the next roll(n) give result.
func (s scene) next(result, n int) {
	s.dice.outputs = append(s.dice.outputs, uint32((2*result+1)<<30/n))
}

func (s scene) nextSpot(row, column int) {
	s.next(row, s.terrain.rows)
	s.next(column, s.terrain.columns)
}

// do acts, and returns the next observation.
func (s scene) do(action belkan.Action) *belkan.Observation {
	s.t.Helper()
	if err := s.Act(action); err != nil {
		s.t.Fatal(err)
	}
	return s.Look()
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func at(row, column int) belkan.Cell { return belkan.Cell{Row: row, Column: column} }

func TestBeyondTheEdgeIsAPrecipice(t *testing.T) {
	s := newScene(t, "TTT", "TTT")
	s.add(belkan.Player, 0, 0, belkan.West)
	wolf := s.add(belkan.Wolf, 1, 2, belkan.East)
	s.next(1, 4)
	expect(t, "the cone", string(s.Look().Terrain[:]), "TPPPPPPPPPPPPPPP")
	expect(t, "the wolf", wolf.Cell, at(1, 2))
	s.nextSpot(1, 0)
	expect(t, "reset", s.do(belkan.Forward).Reset, true)
	expect(t, "the player", s.Player(), belkan.Pose{Cell: at(1, 0)})
}

func TestMapThatIsNotSquare(t *testing.T) {
	terrain, _ := NewMap(slices.Repeat([]string{strings.Repeat("T", 37)}, 4))
	w, err := New(terrain, belkan.Missions, CourseDice(1))
	if err != nil {
		t.Fatal(err)
	}
	// The first outputs are 0.840 and 0.394 of the range, and k is (4 + 37) / 20.
	expect(t, "the player", w.Player().Cell, at(3, 14))
	expect(t, "entities", len(w.Entities()), 1+7*2+1)
	sheet := belkan.NewSheet(100, 100)
	sheet.SetRun(belkan.Run{Start: at(3, 0), Letters: strings.Repeat("T", 36) + "SSSS"})
	sheet.SetRun(belkan.Run{Start: at(4, 0), Letters: "SSSS"})
	expect(t, "missions score", terrain.Percent(sheet, belkan.Missions), 100*36.0/(148+2))
	expect(t, "mapping score", terrain.Percent(sheet, belkan.Mapping), 100*36.0/148)
}

func TestOthersStayOutOfAnOpenDoorway(t *testing.T) {
	s := newScene(t, "TDT", "TTT")
	s.add(belkan.Player, 1, 1, belkan.North)
	s.next(7, 8)
	s.sendAway(s.add(belkan.Door, 0, 1, belkan.North))
	wolf, villager := s.add(belkan.Wolf, 0, 0, belkan.East), s.add(belkan.Villager, 0, 2, belkan.West)
	s.next(1, 4)
	s.Look()
	expect(t, "the wolf", wolf.Cell, at(0, 0))
	expect(t, "the villager", villager.Cell, at(0, 2))
}

func TestDoorTiming(t *testing.T) {
	s := newScene(t, "TDT")
	s.add(belkan.Player, 0, 0, belkan.East)
	s.hold(belkan.Key)
	door := s.add(belkan.Door, 0, 1, belkan.North)
	s.next(0, 8)
	s.next(7, 8)
	expect(t, "ahead, once opened", s.do(belkan.Give).Surface[belkan.ConeAhead], belkan.Nothing)
	s.do(belkan.Give)
	expect(t, "rolls left after a key at an open door", len(s.dice.outputs), 1)
	s.do(belkan.Forward)
	expect(t, "the door is back within three steps", door.Present, false)

	s.do(belkan.Idle)
	expect(t, "the door is shut on the player", door.Present, true)
	seen := s.do(belkan.Idle)
	expect(t, "the shared cell", seen.Surface[0], belkan.Player)
	expect(t, "hand", seen.Hand, belkan.Key)
	s.do(belkan.Forward)
	expect(t, "the player", s.Player().Cell, at(0, 2))
	expect(t, "the doorway", s.on(at(0, 1)), door)
}

func TestWhereItemsLand(t *testing.T) {
	for _, c := range []struct {
		row    string
		action belkan.Action
		column int // -1 for lost, 0 for still in hand
	}{
		{"TKTT", belkan.Putdown, 0}, {"TDTT", belkan.Putdown, 0}, {"TPTT", belkan.Putdown, 0}, {"TSTT", belkan.Putdown, 1},
		{"TTTK", belkan.Throw, 2}, {"TSDP", belkan.Throw, 1}, {"TMPS", belkan.Throw, 3}, {"TKDP", belkan.Throw, -1}, {"TT", belkan.Throw, 1},
	} {
		s := newScene(t, c.row)
		s.add(belkan.Player, 0, 0, belkan.East)
		bone := s.hold(belkan.Bone)
		column := -1
		if seen := s.do(c.action); bone.Present || seen.Hand == belkan.Bone {
			column = bone.Column
		}
		expect(t, c.action.String()+" on "+c.row, column, c.column)
	}
}

func TestNewBoneGoesToAFreeSpotAndTheEndOfTheList(t *testing.T) {
	s := newScene(t, "TTBS")
	s.add(belkan.Player, 0, 0, belkan.East)
	s.hold(belkan.Bone)
	s.add(belkan.Wolf, 0, 1, belkan.North)
	s.next(2, 8)
	s.nextSpot(0, 0) // the player
	s.nextSpot(0, 2) // forest
	s.nextSpot(0, 1) // where the wolf was
	seen := s.do(belkan.Give)
	expect(t, "hand", seen.Hand, belkan.Nothing)
	expect(t, "life, with the bite of a wolf that is away", seen.Life, belkan.FullLife-3-1)
	expect(t, "the last entity", s.Entities()[2], Entity{belkan.Bone, belkan.Pose{Cell: at(0, 1)}, true})

	// The wolf comes back onto the bone, and is the earlier of the two.
	for range 6 {
		seen = s.do(belkan.Idle)
	}
	expect(t, "ahead", seen.Surface[belkan.ConeAhead], belkan.Wolf)
	expect(t, "hand after pickup", s.do(belkan.Pickup).Hand, belkan.Nothing)
}

func TestEarlierEntityIsDealtWith(t *testing.T) {
	s := newScene(t, "TT")
	s.add(belkan.Player, 0, 0, belkan.East)
	s.add(belkan.Shoes, 0, 1, belkan.North)
	s.add(belkan.Wolf, 0, 1, belkan.North)
	seen := s.do(belkan.Forward)
	expect(t, "ahead", seen.Surface[belkan.ConeAhead], belkan.Shoes)
	expect(t, "life, with no bump of the wolf", seen.Life, belkan.FullLife-3-1)
	expect(t, "hand", s.do(belkan.Pickup).Hand, belkan.Shoes)
}

func TestAnotherEntersAnAbsentPlayersCell(t *testing.T) {
	s := newScene(t, "TTTTTTT")
	s.add(belkan.Player, 0, 0, belkan.East)
	wolf := s.add(belkan.Wolf, 0, 6, belkan.West)
	s.life = 0
	s.nextSpot(0, 5)
	s.next(1, 4)
	expect(t, "cell 0 after the death", s.do(belkan.Idle).Surface[0], belkan.Nothing)
	expect(t, "the wolf", wolf.Cell, s.Player().Cell)
	seen := s.do(belkan.Idle)
	expect(t, "cell 0 a step later", seen.Surface[0], belkan.Player)
	expect(t, "life", seen.Life, belkan.FullLife-1-4-1)
}

func TestNoRoomIsAnErrorAndNoHang(t *testing.T) {
	terrain, _ := NewMap([]string{"TSSS"})
	_, err := New(terrain, belkan.Missions, CourseDice(1))
	if err == nil || !strings.HasPrefix(err.Error(), "no free T cell is left for a key") {
		t.Errorf("set-up gave %v", err)
	}
	s := newScene(t, "TS")
	s.add(belkan.Player, 0, 0, belkan.North)
	err = s.Act(belkan.Forward)
	if err == nil || !strings.HasPrefix(err.Error(), "no free T cell is left for the player") {
		t.Errorf("a death gave %v", err)
	}
}

// Records replay only for as long as the dice stay as they are.
func TestDiceArePinned(t *testing.T) {
	first := func(d Dice) [3]uint32 { return [3]uint32{d.Next(), d.Next(), d.Next()} }
	expect(t, "seed 1", first(CourseDice(1)), [3]uint32{1804289383, 846930886, 1681692777})
	expect(t, "seed 0", first(CourseDice(0)), first(CourseDice(1)))
	// The sample of the ChaCha8Rand specification.
	key := [32]byte([]byte("ABCDEFGHIJKLMNOPQRSTUVWXYZ123456"))
	expect(
		t,
		"secret",
		first(SecretDice(key)),
		[3]uint32{0xb773b6063d4616a5 >> 33, 0x1160af22a66abc3c >> 33, 0x8c2599d9418d287c >> 33},
	)
}

// scriptedSteps returns a function that plays the next step of a whole trace, which
// has every kind of event in it.
func scriptedSteps(t testing.TB) (step func()) {
	terrain, _ := NewMap(corpus.MapRows(t, corpus.Path("belkan/maps/marsh40.map")))
	w, err := New(terrain, belkan.Missions, CourseDice(2026))
	if err != nil {
		t.Fatal(err)
	}
	var actions []belkan.Action
	for _, line := range readTrace(t, corpus.Path("belkan/traces/marsh40-seed2026-missions.trace.gz"))["step"] {
		action, _ := belkan.ParseAction(strings.Fields(line)[11])
		actions = append(actions, action)
	}
	return func() {
		w.Look()
		if err := w.Act(actions[w.Steps()%len(actions)]); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStepsDoNotAllocate(t *testing.T) {
	count := allocations.Count(func() func() {
		step := scriptedSteps(t)
		return func() {
			for range belkan.Steps {
				step()
			}
		}
	})
	expect(t, "allocations in a match", count, 0)
}

func BenchmarkStep(b *testing.B) {
	step := scriptedSteps(b)
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}
