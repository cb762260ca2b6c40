// Package belkanwire converts between package belkan's values and the protocol's
// messages. Both the referee and agents use it, so it does not link the world.
package belkanwire

import (
	"errors"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
)

// WriteView puts an observation into the protocol's form. It overwrites view, and reuses
// its gifts.
func WriteView(seen *belkan.Observation, view *agentv1.BelkanView) {
	// Every step writes a view, so all its letters share one string.
	const cone = belkan.ConeSize
	var buffer [2*cone + 2]byte
	for i := range cone {
		buffer[i], buffer[cone+i] = byte(seen.Terrain[i]), byte(seen.Surface[i])
	}
	buffer[2*cone], buffer[2*cone+1] = byte(seen.Hand), byte(seen.Backpack)
	letters := string(buffer[:])
	view.Terrain, view.Surface = letters[:cone], letters[cone:2*cone]
	view.Hand, view.Backpack = letters[2*cone:2*cone+1], letters[2*cone+1:]

	view.Life = int32(seen.Life)
	view.Collision = seen.Collision
	view.Reset_ = seen.Reset
	view.Gps = nil
	if seen.HasGPS {
		view.Gps = &agentv1.BelkanCell{Row: uint32(seen.GPS.Row), Column: uint32(seen.GPS.Column)}
	}
	for len(view.GetGifts()) < len(seen.Gifts) {
		view.Gifts = append(view.Gifts, new(agentv1.BelkanCell))
	}
	view.Gifts = view.GetGifts()[:len(seen.Gifts)]
	for i, gift := range seen.Gifts {
		view.Gifts[i].Row, view.Gifts[i].Column = uint32(gift.Row), uint32(gift.Column)
	}
}

// ReadView is the inverse of WriteView. It overwrites seen, and reuses its gifts' array.
func ReadView(view *agentv1.BelkanView, seen *belkan.Observation) error {
	terrain, surface := view.GetTerrain(), view.GetSurface()
	if len(terrain) != belkan.ConeSize || len(surface) != belkan.ConeSize ||
		len(view.GetHand()) != 1 || len(view.GetBackpack()) != 1 {
		return errors.New("a view needs 16 letters in each cone, and one for the hand and the backpack")
	}
	*seen = belkan.Observation{
		Life: int(view.GetLife()), Hand: belkan.Thing(view.GetHand()[0]), Backpack: belkan.Thing(view.GetBackpack()[0]),
		Collision: view.GetCollision(), Reset: view.GetReset_(),
		HasGPS: view.GetGps() != nil, GPS: cell(view.GetGps()), Gifts: seen.Gifts[:0],
	}
	for i := range belkan.ConeSize {
		seen.Terrain[i], seen.Surface[i] = belkan.Terrain(terrain[i]), belkan.Thing(surface[i])
	}
	for _, gift := range view.GetGifts() {
		seen.Gifts = append(seen.Gifts, cell(gift))
	}
	return nil
}

func cell(c *agentv1.BelkanCell) belkan.Cell {
	return belkan.Cell{Row: int(c.GetRow()), Column: int(c.GetColumn())}
}

// Runs returns changes to a sheet in the protocol's form.
func Runs(runs []belkan.Run) []*agentv1.SheetRun {
	messages := make([]*agentv1.SheetRun, len(runs))
	for i, run := range runs {
		messages[i] = &agentv1.SheetRun{
			Row:     int32(run.Start.Row),
			Column:  int32(run.Start.Column),
			Letters: run.Letters,
		}
	}
	return messages
}

// Run returns one of the protocol's changes to a sheet.
func Run(run *agentv1.SheetRun) belkan.Run {
	return belkan.Run{
		Start:   belkan.Cell{Row: int(run.GetRow()), Column: int(run.GetColumn())},
		Letters: run.GetLetters(),
	}
}
