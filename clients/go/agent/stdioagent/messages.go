package stdioagent

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
)

// The protocol's messages, written by hand since the generated ones need a
// library. An incoming name of one word needs no tag.

type refereeMessage struct {
	Start       *start
	Observation *observation
	Rejection   *rejection
	End         *agent.Result
}

type start struct {
	MatchID string `json:"match_id"`
	Game    string
	Seat    int
	Seats   int
	Seed    uint32
	Options agent.Options
	Resumed bool
	Clock   struct {
		Move      seconds `json:"move_seconds"`
		Bank      seconds `json:"bank_seconds"`
		Increment seconds `json:"increment_seconds"`
	}
	Belkan struct {
		Ruleset belkan.Ruleset
		Steps   int
		Rows    uint16 `json:"sheet_rows"`
		Columns uint16 `json:"sheet_columns"`
	}
	Custom agent.CustomStart
}

type observation struct {
	Turn     int
	TimeLeft seconds `json:"time_left_seconds"`
	BankLeft seconds `json:"bank_left_seconds"`
	TimeUsed seconds `json:"time_used_seconds"`
	Knights  struct {
		Ply   int
		Board [64]knights.ID
	}
	Belkan belkanView
	Custom customView
}

type customView struct {
	View       json.RawMessage
	LegalMoves []json.RawMessage `json:"legal_moves"`
	Snapshot   string
}

type belkanView struct {
	Terrain, Surface string
	Life             int
	Hand, Backpack   string
	Collision, Reset bool
	GPS              *belkan.Cell
	Gifts            []belkan.Cell
}

type rejection struct {
	Reason   string
	TimeLeft seconds `json:"time_left_seconds"`
}

type agentMessage struct {
	Ready  *ready  `json:"ready,omitempty"`
	Action *action `json:"action,omitempty"`
}

type ready struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type action struct {
	Turn    int          `json:"turn"`
	Note    string       `json:"note"`
	Knights *knightsMove `json:"knights,omitempty"`
	Belkan  *belkanMove  `json:"belkan,omitempty"`
	Custom  *customMove  `json:"custom,omitempty"`
}

type customMove struct {
	Move json.RawMessage `json:"move"`
}

type knightsMove struct {
	Knight   knights.ID `json:"knight_id"`
	Movement int        `json:"movement"`
}

type belkanMove struct {
	Action string     `json:"action"`
	Sheet  []sheetRun `json:"sheet,omitempty"`
	Plan   string     `json:"plan"`
}

type sheetRun struct {
	Row     int    `json:"row"`
	Column  int    `json:"column"`
	Letters string `json:"letters"`
}

type seconds float64

func (s seconds) duration() time.Duration { return time.Duration(math.Round(float64(s) * 1e9)) }

func (o *observation) position() (*knights.Position, error) {
	position, err := knights.NewPosition(o.Knights.Board, o.Knights.Ply)
	if err == nil && position.Over() {
		err = errors.New("the game is already over")
	}
	return &position, err
}

// observation returns a copy whose list the agent may change, since it may be asked again.
func (v *customView) observation() *agent.CustomView {
	view := v.View
	if view == nil {
		view = json.RawMessage("null")
	}
	return &agent.CustomView{View: view, LegalMoves: slices.Clone(v.LegalMoves), Snapshot: v.Snapshot}
}

func (v *belkanView) observation() (*belkan.Observation, error) {
	if len(v.Terrain) != belkan.ConeSize || len(v.Surface) != belkan.ConeSize || len(v.Hand) != 1 ||
		len(v.Backpack) != 1 {
		return nil, fmt.Errorf("the view has the wrong number of letters: %+v", *v)
	}
	seen := &belkan.Observation{
		Terrain: [belkan.ConeSize]belkan.Terrain([]belkan.Terrain(v.Terrain)),
		Surface: [belkan.ConeSize]belkan.Thing([]belkan.Thing(v.Surface)),
		Life:    v.Life, Hand: belkan.Thing(v.Hand[0]), Backpack: belkan.Thing(v.Backpack[0]),
		Collision: v.Collision, Reset: v.Reset, Gifts: v.Gifts,
	}
	if v.GPS != nil {
		seen.HasGPS, seen.GPS = true, *v.GPS
	}
	return seen, nil
}
