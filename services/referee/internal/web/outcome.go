package web

import (
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// outcomeParameter names an outcome in the address of the page that tells of it.
	outcomeParameter = "done"

	// Outcomes are kept only in memory, since they may hold new tokens.
	outcomeLife = 15 * time.Minute
	maxOutcomes = 10 // for each token
)

// Outcome is what a form has done.
type Outcome struct {
	// Next is the page to go to. By default it is the form's own.
	Next string
	// The rest is for that page to show. File is offered for download, and Value is for the page's own use.
	Message  string
	Warnings []string
	File     *File
	Value    any
}

func (o Outcome) hasNews() bool {
	return o.Message != "" || o.Warnings != nil || o.File != nil || o.Value != nil
}

// outcomes remembers what each token's latest forms have done.
type outcomes struct {
	mu      sync.Mutex
	byToken map[string][]*attempt
}

// attempt is a form that is being acted on, or has been.
type attempt struct {
	id     string
	result func() (Outcome, error)
	expiry *time.Timer
}

// once calls act, unless an attempt with the same id is under way or has succeeded. It then
// returns what that one does.
func (o *outcomes) once(token, id string, act func() (Outcome, error)) (Outcome, error) {
	a := o.begin(token, id, act)
	outcome, err := a.result()
	if err != nil {
		o.forget(token, a)
	}
	return outcome, err
}

func (o *outcomes) begin(token, id string, act func() (Outcome, error)) *attempt {
	o.mu.Lock()
	defer o.mu.Unlock()
	if a := o.find(token, id); a != nil {
		return a
	}
	a := &attempt{id: id, result: sync.OnceValues(act)}
	a.expiry = time.AfterFunc(outcomeLife, func() { o.forget(token, a) })
	kept := o.byToken[token]
	if len(kept) == maxOutcomes {
		kept[0].expiry.Stop()
		kept = slices.Delete(kept, 0, 1)
	}
	o.byToken[token] = append(kept, a)
	return a
}

// find returns an attempt, or nil. The caller holds mu.
func (o *outcomes) find(token, id string) *attempt {
	for _, a := range o.byToken[token] {
		if a.id == id {
			return a
		}
	}
	return nil
}

func (o *outcomes) forget(token string, a *attempt) {
	o.mu.Lock()
	defer o.mu.Unlock()
	a.expiry.Stop()
	o.byToken[token] = slices.DeleteFunc(o.byToken[token], func(other *attempt) bool { return other == a })
	if len(o.byToken[token]) == 0 {
		delete(o.byToken, token)
	}
}

// recall returns an outcome, which is empty if it has been forgotten.
func (o *outcomes) recall(token, id string) Outcome {
	o.mu.Lock()
	a := o.find(token, id)
	o.mu.Unlock()
	if a == nil {
		return Outcome{}
	}
	outcome, _ := a.result() // A refusal has been shown on its form.
	return outcome
}

// Outcome returns what the form that led to this page has done. It is empty if none did.
func (v *Visit) Outcome() Outcome {
	return v.site.outcomes.recall(v.Caller.GetName(), v.R.URL.Query().Get(outcomeParameter))
}

// OutcomeFile returns the address of the File of the visit's Outcome.
func (v *Visit) OutcomeFile() string {
	return withParameter(downloadPath, outcomeParameter, v.R.URL.Query().Get(outcomeParameter))
}

const downloadPath = "/download"

func downloadOutcome(v *Visit) error {
	file := v.Outcome().File
	if file == nil {
		return status.Errorf(codes.NotFound, "this file was kept for %g minutes: make it again", outcomeLife.Minutes())
	}
	return v.Save(*file)
}
