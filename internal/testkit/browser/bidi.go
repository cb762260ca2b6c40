package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"golang.org/x/net/websocket"
)

// bidiOrigin is the origin that the WebSocket claims, and that Firefox is told to allow.
const bidiOrigin = "http://127.0.0.1"

type object = map[string]any

// bidiSession is a session of WebDriver BiDi, the standard protocol that drives Firefox.
// It runs one command at a time.
type bidiSession struct {
	mu     sync.Mutex
	conn   *websocket.Conn
	lastID int
	// errorsByPage has the text of each error in a page's console.
	errorsByPage map[string][]string
}

// bidiMessage is the answer to a command, or an entry of the console.
type bidiMessage struct {
	ID             int
	Result         json.RawMessage
	Error, Message string
	Params         struct {
		Level, Text string
		Source      struct{ Context string }
	}
}

func dialBiDi(address string) (*bidiSession, error) {
	conn, err := websocket.Dial(address+"/session", "", bidiOrigin)
	if err != nil {
		return nil, err
	}
	s := &bidiSession{conn: conn, errorsByPage: map[string][]string{}}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	capabilities := object{"alwaysMatch": object{"acceptInsecureCerts": true}}
	if err := s.call(ctx, "session.new", object{"capabilities": capabilities}, nil); err != nil {
		return nil, err
	}
	return s, s.call(ctx, "session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
}

func (s *bidiSession) close() { s.conn.Close() }

// call runs a command, and decodes its result unless that is nil.
func (s *bidiSession) call(ctx context.Context, method string, parameters object, result any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	deadline, _ := ctx.Deadline()
	if err := s.conn.SetDeadline(deadline); err != nil {
		return err
	}
	s.lastID++
	if err := websocket.JSON.Send(s.conn, object{"id": s.lastID, "method": method, "params": parameters}); err != nil {
		return err
	}
	answer, err := s.receiveAnswer()
	switch {
	case err != nil:
		return err
	case answer.Error != "":
		return fmt.Errorf("%s: %s", answer.Error, answer.Message)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Result, result)
}

// receiveAnswer returns the answer to the last command, and keeps the errors that come before it.
func (s *bidiSession) receiveAnswer() (bidiMessage, error) {
	for {
		var message bidiMessage
		if err := websocket.JSON.Receive(s.conn, &message); err != nil || message.ID == s.lastID {
			return message, err
		}
		if entry := message.Params; entry.Level == "error" {
			s.errorsByPage[entry.Source.Context] = append(s.errorsByPage[entry.Source.Context], entry.Text)
		}
	}
}

func (s *bidiSession) consoleErrors(page string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.errorsByPage[page]
}

// remoteValue is a script's value, as the protocol describes it.
type remoteValue struct {
	Type     string
	Value    json.RawMessage
	SharedID string
}

// MarshalJSON writes the value itself. It takes strings, numbers, booleans and arrays of them.
func (v remoteValue) MarshalJSON() ([]byte, error) {
	switch v.Type {
	case "string", "number", "boolean":
		return v.Value, nil
	case "null", "undefined":
		return []byte("null"), nil
	case "array":
		var elements []remoteValue
		if err := json.Unmarshal(v.Value, &elements); err != nil {
			return nil, err
		}
		return json.Marshal(elements)
	}
	return nil, fmt.Errorf("a test in Firefox cannot read a value of type %s", v.Type)
}
