package protocol

import (
	"context"
	"time"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

// Session is a game in this process, for one match. It takes a line of the protocol, and returns
// the line that answers it. Neither side keeps the other's bytes.
type Session func(line []byte) []byte

// Ask implements Link. A session is Palestra's own code, so it is not timed.
func (s Session) Ask(_ context.Context, message *gamev1.RefereeMessage, _ time.Duration) (*gamev1.GameMessage, error) {
	return Decode(s(jsonlines.Append(nil, message)))
}

// Log implements Link.
func (Session) Log() string { return "" }

// Release implements Link.
func (Session) Release(bool) {}
