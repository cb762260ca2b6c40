package human

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
)

const maxAnswerBytes = 64 << 10

// turn is the type Turn of ui/viewer/scripts/types.d.ts.
type turn struct {
	ID       int `json:"id"`
	Question any `json:"question"`
}

// Prompter puts questions to a person through a page, and takes the answers over HTTP.
// Several seats may share one, since they act in turn.
type Prompter struct {
	show func(turn json.RawMessage)

	mu      sync.Mutex
	turnID  int                      // of the latest question
	accepts func(choice string) bool // nil once that question is answered
	answer  chan string
}

// NewPrompter returns a prompter that calls show with each question, and then with nil
// once it is answered.
func NewPrompter(show func(turn json.RawMessage)) *Prompter { return &Prompter{show: show} }

// Ask sends a question to the game's script as JSON, and waits for an acceptable choice.
func (p *Prompter) Ask(ctx context.Context, question any, accepts func(choice string) bool) (string, error) {
	answer := make(chan string, 1)
	p.mu.Lock()
	p.turnID++
	id := p.turnID
	p.accepts = accepts
	p.answer = answer
	p.mu.Unlock()

	encoded, err := json.Marshal(turn{ID: id, Question: question})
	if err != nil {
		return "", err
	}
	p.show(encoded)
	defer p.show(nil)
	select {
	case choice := <-answer:
		return choice, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// ServeHTTP takes an answer, as a form with the fields "turn" and "choice". Naming
// the turn keeps a double click, or a second tab, from making two moves.
func (p *Prompter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxAnswerBytes)
	id := r.PostFormValue("turn")
	choice := r.PostFormValue("choice")

	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.accepts == nil || id != strconv.Itoa(p.turnID):
		http.Error(w, "That turn is not waiting for an answer.", http.StatusConflict)
	case !p.accepts(choice):
		http.Error(w, fmt.Sprintf("%.40q is not one of this turn's choices.", choice), http.StatusBadRequest)
	default:
		p.accepts = nil
		p.answer <- choice
		w.WriteHeader(http.StatusNoContent)
	}
}
