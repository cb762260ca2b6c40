package game_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/palestra-arena/palestra/clients/go/game"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// race is a game of chance for any number of seats. A move is a die with so many sides, which
// moves its seat on by 1 to that many. The first seat to reach the goal wins.
type race struct {
	Goal, Turn int
	Places     []int
}

type raceSettings struct{ Goal int }

func beginRace(start game.Start, settings raceSettings) (*race, error) {
	if settings.Goal < 1 {
		return nil, errors.New("the goal must be positive")
	}
	return &race{Goal: settings.Goal, Turn: 1, Places: make([]int, start.Seats)}, nil
}

func (r *race) ToAct() int        { return r.Turn }
func (r *race) View() any         { return r.Places }
func (r *race) LegalMoves() []int { return []int{1, 2, 6} }

func (r *race) Apply(sides int, random *rand.Rand) {
	r.Places[r.Turn-1] += 1 + random.IntN(sides)
	if r.Places[r.Turn-1] >= r.Goal {
		r.Turn = 0
	} else {
		r.Turn = r.Turn%len(r.Places) + 1
	}
}

func (r *race) Result() game.Result {
	result := game.Result{Ending: "goal"}
	for _, place := range r.Places {
		result.Ranks = append(result.Ranks, 2-min(place/r.Goal, 1))
		result.Metrics = append(result.Metrics, map[string]float64{"place": float64(place)})
	}
	return result
}

func (r *race) Copy() *race { return &race{Goal: r.Goal, Turn: r.Turn, Places: slices.Clone(r.Places)} }

// conversation reads a game's answers as the referee does, so each must fit the protocol.
type conversation struct {
	t       *testing.T
	session *game.Session
}

func converse(t *testing.T, definition game.Definition) conversation {
	return conversation{t: t, session: definition.NewSession(io.Discard)}
}

func (c conversation) say(format string, args ...any) *gamev1.GameMessage {
	c.t.Helper()
	answer := &gamev1.GameMessage{}
	text := c.session.Answer(fmt.Appendf(nil, format, args...))
	if err := protojson.Unmarshal(text, answer); err != nil {
		c.t.Fatalf("%s: %v", text, err)
	}
	return answer
}

func (c conversation) beginRace(seats, seed int, secret string) *gamev1.State {
	c.t.Helper()
	const format = `{"begin":{"seats":%d,"seed":%d,"secret":%q,"open":true,"settings":{"goal":20}}}`
	return c.say(format, seats, seed, secret).GetState()
}

func (c conversation) apply(seat uint32, move any) *gamev1.GameMessage {
	c.t.Helper()
	text, err := json.Marshal(move)
	if err != nil {
		c.t.Fatal(err)
	}
	return c.say(`{"apply":{"seat":%d,"move":%s}}`, seat, text)
}
