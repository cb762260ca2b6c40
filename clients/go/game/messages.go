package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// The protocol's messages, written by hand since the generated ones need a library.

type refereeMessage struct {
	Begin *struct {
		Seats    int
		Seed     uint32
		Secret   string
		Open     bool
		History  int
		Settings json.RawMessage
	}
	Apply *struct {
		Seat int
		Move json.RawMessage
	}
}

type gameMessage struct {
	State   *state   `json:"state,omitempty"`
	Refusal *refusal `json:"refusal,omitempty"`
	Failure *failure `json:"failure,omitempty"`
}

type state struct {
	ToAct      int             `json:"to_act"`
	View       any             `json:"view,omitempty"`
	LegalMoves any             `json:"legal_moves,omitempty"`
	Frame      *frameUpdate    `json:"frame,omitempty"`
	Ending     string          `json:"ending,omitempty"`
	Seats      json.RawMessage `json:"seats,omitempty"`
	Snapshot   string          `json:"snapshot,omitempty"`
	Report     string          `json:"report,omitempty"`
	Reusable   bool            `json:"reusable,omitempty"`
}

type standing struct {
	Rank    int                `json:"rank,omitempty"`
	Metrics map[string]float64 `json:"metrics,omitempty"`
}

type refusal struct {
	Reason string `json:"reason"`
}

type failure struct {
	Cause string `json:"cause"`
}

func decodeSettings(text []byte, settings any) error {
	if len(text) == 0 {
		return nil
	}
	return plainError("the setting", json.Unmarshal(text, settings))
}

// decodeMove is stricter than json.Unmarshal, which would read null as a zero value and pass over
// a misspelt field.
func decodeMove(text []byte, move any) error {
	if len(text) == 0 || string(text) == "null" {
		return errors.New("the move is missing")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return plainError("the move", decoder.Decode(move))
}

// plainError words a mismatch of types for a reader who does not know Go.
func plainError(subject string, err error) error {
	var mismatch *json.UnmarshalTypeError
	if !errors.As(err, &mismatch) {
		return err
	}
	if mismatch.Field != "" {
		subject += fmt.Sprintf(" %q", mismatch.Field)
	}
	return fmt.Errorf("%s must be %s, not this %.60s", subject, typeName(mismatch.Type), mismatch.Value)
}

func typeName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number in range"
	}
}
