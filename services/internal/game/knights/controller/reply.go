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

// The search for a reply is limited, because each brace may begin a long object.
const (
	maxReplyBytes = 64 << 10
	maxBraces     = 2000
)

// ErrNoReply says that a controller's output has no reply in it.
var ErrNoReply = errors.New(`it printed no JSON object with "knight_id" and "knight_movement"`)

// ParseReply finds the move in a controller's output, which is the last JSON object that has both
// keys. It also returns the rest of the output, without that object.
func ParseReply(output []byte) (move *agentv1.KnightsMove, rest []byte, err error) {
	begin := len(output)
	for range maxBraces {
		begin = bytes.LastIndexByte(output[:begin], '{')
		if begin < 0 {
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
		move.KnightId, err = wholeNumber("knight_id", reply.ID)
		if err == nil {
			move.Movement, err = wholeNumber("knight_movement", reply.Movement)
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

// wholeNumber reads a whole number, with or without quotes.
func wholeNumber(key string, raw json.RawMessage) (uint32, error) {
	var number *float64
	err := json.Unmarshal(bytes.Trim(raw, `"`), &number)
	if err != nil || number == nil || *number < 0 || *number > math.MaxUint32 || *number != math.Trunc(*number) {
		return 0, fmt.Errorf("%q must be a whole number from 0, not %s", key, plain.Line(string(raw), 40))
	}
	return uint32(*number), nil
}
