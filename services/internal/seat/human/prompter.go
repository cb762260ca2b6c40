// Package human lets a person take a seat. Each observation becomes a question with
// its choices, which a page shows, and the choice that comes back is the action.
package human

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
)

const maxAnswerBytes = 1024

// turn is a question, as viewer/scripts/types.d.ts has it.
type turn struct {
	ID      int          `json:"id"`
	Knights *knightsTurn `json:"knights,omitempty"`
	Belkan  *belkanTurn  `json:"belkan,omitempty"`
}

// Desk is where a person sits. Several seats may share one, as they act in turn.
type Desk struct {
	show func(turn json.RawMessage)

	mu      sync.Mutex
	asked   int                      // the id of the latest turn
	accepts func(choice string) bool // nil once that is answered
	answer  chan string
}

// NewDesk returns a desk that hands each question to show, and then nil once it is
// answered.
func NewDesk(show func(turn json.RawMessage)) *Desk { return &Desk{show: show} }

// ask waits for an acceptable answer.
func (d *Desk) ask(ctx context.Context, question turn, accepts func(choice string) bool) (string, error) {
	answer := make(chan string, 1)
	d.mu.Lock()
	d.asked++
	question.ID, d.accepts, d.answer = d.asked, accepts, answer
	d.mu.Unlock()

	encoded, err := json.Marshal(question)
	if err != nil {
		return "", err
	}
	d.show(encoded)
	defer d.show(nil)
	select {
	case choice := <-answer:
		return choice, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// ServeHTTP takes an answer, as a form with the fields "turn" and "choice". Naming
// the turn keeps a double click, or a second tab, from making two moves.
func (d *Desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxAnswerBytes)
	id, choice := r.PostFormValue("turn"), r.PostFormValue("choice")

	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.accepts == nil || id != strconv.Itoa(d.asked):
		http.Error(w, "That turn is not waiting for an answer.", http.StatusConflict)
	case !d.accepts(choice):
		http.Error(w, fmt.Sprintf("%.40q is not one of this turn's choices.", choice), http.StatusBadRequest)
	default:
		d.accepts = nil
		d.answer <- choice
		w.WriteHeader(http.StatusNoContent)
	}
}
