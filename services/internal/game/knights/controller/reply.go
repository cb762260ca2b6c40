package controller

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/palestra-arena/palestra/internal/plain"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// The search for a reply is bounded, since each brace may open a long one.
const (
	maxReplyBytes = 64 << 10
	maxBraces     = 2000
)

// ErrNoReply says that a controller's output has no reply in it.
var ErrNoReply = errors.New(`it printed no JSON object with "knight_id" and "knight_movement"`)

// ParseReply finds the move in what a controller printed: the last object that has
// both keys. The rest is all that it printed around that object.
func ParseReply(output []byte) (move *agentv1.KnightsMove, rest []byte, err error) {
	begin := len(output)
	for range maxBraces {
		if begin = bytes.LastIndexByte(output[:begin], '{'); begin < 0 {
			break
		}
		var reply struct {
			ID       json.RawMessage `json:"knight_id"`
			Movement json.RawMessage `json:"knight_movement"`
		}
		decoder := json.NewDecoder(bytes.NewReader(output[begin:min(len(output), begin+maxReplyBytes)]))
		if decoder.Decode(&reply) != nil || reply.ID == nil || reply.Movement == nil {
			continue
		}
		after := bytes.TrimLeft(output[begin+int(decoder.InputOffset()):], "\r\n")
		rest = slices.Concat(output[:begin], after)
		move = new(agentv1.KnightsMove)
		if move.KnightId, err = whole("knight_id", reply.ID); err == nil {
			move.Movement, err = whole("knight_movement", reply.Movement)
		}
		if err != nil {
			return nil, rest, err
		}
		return move, rest, nil
	}
	if bytes.Contains(output, []byte("'knight_id'")) {
		return nil, output, fmt.Errorf("%w: JSON needs double quotes, so print json.dumps(move)", ErrNoReply)
	}
	return nil, output, ErrNoReply
}

// whole reads a number, in quotes or not.
func whole(key string, raw json.RawMessage) (uint32, error) {
	var number *float64
	if json.Unmarshal(bytes.Trim(raw, `"`), &number) != nil || number == nil || *number < 0 || *number > math.MaxUint32 || *number != math.Trunc(*number) {
		return 0, fmt.Errorf("%q must be a whole number from 0, not %s", key, plain.Line(string(raw), 40))
	}
	return uint32(*number), nil
}
