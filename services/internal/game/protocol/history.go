package protocol

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"encoding/binary"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// history is what the states of a match add up to, wherever they come from.
type history struct {
	setup      *matchv1.CustomSetup
	definition *gamev1.Definition

	turns     int
	move      *structpb.Value // the last one
	state     *gamev1.State   // as the game sent it
	standings []standing      // the latest, for each seat

	stored      *gamev1.State // the state as a record has it
	storedBytes int
	reserves    []int // for each seat, what is left of its part of moveReserve

	check  uint32
	buffer []byte // for computing check
}

// standing is how one seat stands. Its metrics are in the order of the definition's.
type standing struct {
	rank    uint32
	metrics []float64
}

func newHistory(setup *matchv1.CustomSetup) history {
	h := history{setup: setup, definition: setup.GetDefinition()}
	for range h.Seats() {
		h.standings = append(h.standings, standing{metrics: make([]float64, len(h.definition.GetMetrics()))})
		h.reserves = append(h.reserves, moveReserve/h.Seats())
	}
	return h
}

// moveShare returns the bytes that a move may have in any turn.
func (h *history) moveShare() int { return moveBudget / int(h.definition.GetMaxTurns()) }

// Name implements referee.Game.
func (h *history) Name() string { return h.setup.GetGame() }

// Revision implements referee.Game.
func (h *history) Revision() uint32 { return h.definition.GetRevision() }

// Seats implements referee.Game.
func (h *history) Seats() int { return int(h.definition.GetSeats()) }

// ToAct implements referee.Game. A match is over after its most turns, whatever the game says.
func (h *history) ToAct() int {
	if h.turns == int(h.definition.GetMaxTurns()) {
		return 0
	}
	return int(h.state.GetToAct())
}

// Played implements referee.Game.
func (h *history) Played() *agentv1.Action {
	return &agentv1.Action{Move: &agentv1.Action_Custom{Custom: &agentv1.CustomMove{Move: h.move}}}
}

// Annotate implements referee.Game.
func (*history) Annotate(*agentv1.Action) {}

// Check implements referee.Game. It covers the moves, the seats to act and the standings so far.
// It leaves out views and frames, which a record may lack.
func (h *history) Check() uint32 { return h.check }

// State implements referee.StateGame.
func (h *history) State() *gamev1.State { return h.stored }

// Frame returns the picture of the present state, or nil if it has none.
func (h *history) Frame() *gamev1.Frame { return h.state.GetFrame() }

// Whole returns the present state as the game sent it. It must not be changed.
func (h *history) Whole() *gamev1.State { return h.state }

// advance checks and takes the state that follows a move. The first state follows none.
func (h *history) advance(move *structpb.Value, state *gamev1.State) error {
	if state == nil {
		return errors.New("the record has no state for it")
	}
	if err := checkState(state, h.definition); err != nil {
		return err
	}
	if move != nil {
		reserve := &h.reserves[h.ToAct()-1]
		*reserve = max(0, *reserve-max(0, proto.Size(move)-h.moveShare()))
		h.turns++
		h.move = move
	}
	h.state = state
	changed := h.updateStandings()
	h.updateCheck()
	return h.store(changed || move == nil || state.GetToAct() == 0)
}

// updateStandings takes what the state says of the seats, and reports whether that is new.
func (h *history) updateStandings() (changed bool) {
	given := h.state.GetSeats()
	if len(given) == 0 {
		return false
	}
	for i := range h.standings {
		own, now := &h.standings[i], given[i%len(given)] // a team may give one standing for all
		changed = changed || own.rank != now.GetRank()
		own.rank = now.GetRank()
		for m, metric := range h.definition.GetMetrics() {
			if value, ok := now.GetMetrics()[metric.GetName()]; ok && value != own.metrics[m] {
				own.metrics[m] = value
				changed = true
			}
		}
	}
	return changed
}

func (h *history) updateCheck() {
	data := jsonlines.Append(h.buffer[:0], h.move)
	data = append(data, byte(h.state.GetToAct()))
	for _, seat := range h.standings {
		data = binary.BigEndian.AppendUint32(data, seat.rank)
		for _, value := range seat.metrics {
			data = binary.BigEndian.AppendUint64(data, math.Float64bits(value))
		}
	}
	h.buffer = data
	h.check = crc32.Update(h.check, crc32.IEEETable, data)
}

// store makes the state that a record gets, within the record's budgets.
func (h *history) store(withStandings bool) error {
	h.stored = &gamev1.State{ToAct: h.state.GetToAct()}
	if h.state.GetToAct() == 0 {
		h.stored.Ending = h.state.GetEnding()
		h.stored.Report = h.state.GetReport()
	}
	if h.storedBytes < viewBudget {
		h.stored.View = h.state.GetView()
		h.stored.LegalMoves = h.state.GetLegalMoves()
	}
	if h.storedBytes < frameBudget {
		h.stored.Frame = h.state.GetFrame()
	}
	if withStandings {
		for _, seat := range h.standings {
			h.stored.Seats = append(h.stored.Seats, &gamev1.Standing{Rank: seat.rank, Metrics: h.metricsOf(seat)})
		}
	}
	h.storedBytes += proto.Size(h.stored)
	if h.storedBytes > stateLimit {
		const format = "its states pass the record's limit of %d MiB: send the seats' metrics less often"
		return fmt.Errorf(format, stateLimit>>20)
	}
	return nil
}

func (h *history) metricsOf(seat standing) map[string]float64 {
	metrics := make(map[string]float64, len(seat.metrics))
	for i, metric := range h.definition.GetMetrics() {
		metrics[metric.GetName()] = seat.metrics[i]
	}
	return metrics
}

// Compare returns a *referee.Difference that names the first part of a recorded state that a game does not
// give again. A view or a frame that the record lacks is not compared.
func Compare(recorded, replayed *gamev1.State) error {
	var part string
	switch {
	case recorded.GetToAct() != replayed.GetToAct():
		part = "the seat to act"
	case recorded.GetEnding() != replayed.GetEnding():
		part = "the ending"
	case recorded.GetReport() != replayed.GetReport():
		part = "the report"
	case !equalLists(recorded.GetSeats(), replayed.GetSeats()):
		part = "the seats' standing"
	case recorded.GetView() != nil && !proto.Equal(recorded.GetView(), replayed.GetView()):
		part = "the view"
	case len(recorded.GetLegalMoves()) > 0 && !equalLists(recorded.GetLegalMoves(), replayed.GetLegalMoves()):
		part = "the list of legal moves"
	case recorded.GetFrame() != nil && !proto.Equal(recorded.GetFrame(), replayed.GetFrame()):
		part = "the frame"
	default:
		return nil
	}
	return &referee.Difference{Detail: part + " that the game gives is not the recorded one"}
}

func equalLists[M proto.Message](a, b []M) bool {
	return slices.EqualFunc(a, b, func(x, y M) bool { return proto.Equal(x, y) })
}
