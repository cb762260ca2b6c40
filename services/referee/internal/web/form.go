package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// formParameter names the form in the address that it is sent to.
	formParameter = "do"
	// onceField holds a random value that differs each time that a form is shown.
	onceField = "once"

	defaultFormBytes = 64 << 10
)

// Form is one change that a page offers. It is sent to the page's own address.
//
// A form that succeeds leads to another address, so a reload never sends it again. One that is
// refused is shown again, with the cause and with what was typed. One that is sent twice acts once.
type Form struct {
	// Name tells a page's forms apart. One of them may have none.
	Name string
	// Roles are those that may send it. The API has the last word: this only spares reading it.
	Roles []string
	// MaxBytes limits its body, if it needs more than a few fields. TooLarge is then the refusal.
	MaxBytes int64
	TooLarge error
	// Act makes the change, from the visit's Input.
	Act func(*Visit) (Outcome, error)
}

// Address returns where a form is sent, for a page's address with or without a query.
func (f Form) Address(page string) string {
	if f.Name == "" {
		return page
	}
	return withParameter(page, formParameter, f.Name)
}

func withParameter(address, key, value string) string {
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	return address + separator + key + "=" + url.QueryEscape(value)
}

func (f Form) maxBytes() int64 { return cmp.Or(f.MaxBytes, defaultFormBytes) }

// HandlePage adds a page with its forms. The path is a pattern of http.ServeMux, with no method.
// Nothing but a form may change anything.
func (s *Site) HandlePage(path string, show func(*Visit) error, forms ...Form) {
	s.Handle("GET "+path, show)
	s.pages[path] = forms
	if len(forms) == 0 {
		return
	}
	s.serve("POST "+path, func(v *Visit) error {
		name := v.R.URL.Query().Get(formParameter)
		i := slices.IndexFunc(forms, func(f Form) bool { return f.Name == name })
		if i < 0 {
			return status.Errorf(codes.NotFound, "this page has no form called %.40q", name)
		}
		return v.take(forms[i], show)
	})
}

// Pages returns the path of every page, with its forms. Tests walk them, so that none is forgotten.
func (s *Site) Pages() map[string][]Form { return maps.Clone(s.pages) }

// take answers a form that has been sent.
func (v *Visit) take(form Form, show func(*Visit) error) error {
	if err := v.identify(); err != nil {
		// A browser that is still sending would show a broken connection, and not the answer.
		discardBody(v.W, v.R, form.maxBytes())
		return err
	}
	if err := v.Require(form.Roles...); err != nil {
		return err
	}
	next, err := v.act(form)
	switch {
	case err == nil:
		http.Redirect(v.W, v.R, next, http.StatusSeeOther)
		return nil
	case status.Code(err) == codes.Unauthenticated:
		return err
	}
	code, text := v.site.describe(v.R, err)
	v.refused = &refusedForm{name: form.Name, code: code, Refusal: Refusal{Text: sentence(text), Err: err}}
	return show(v)
}

// act reads a form and acts on it, unless that has been done. It returns where to go next.
func (v *Visit) act(form Form) (next string, err error) {
	done := v.site.arriving.begin(v.Caller.GetName(), v.W)
	v.Input, err = readInput(v.W, v.R, form)
	done()
	if err != nil {
		return "", err
	}
	id := v.Input.fingerprint(v.R.URL.RequestURI())
	outcome, err := v.site.outcomes.once(v.Caller.GetName(), id, func() (Outcome, error) {
		// A second click ends the first request, and then waits for what the first one began.
		detached := *v
		detached.R = v.R.WithContext(context.WithoutCancel(v.Context()))
		return form.Act(&detached)
	})
	next = cmp.Or(outcome.Next, v.Address())
	if outcome.hasNews() {
		next = withParameter(next, outcomeParameter, id)
	}
	return next, err
}

// Address returns the address of the visit's page, without what its forms have added.
func (v *Visit) Address() string {
	query := v.R.URL.Query()
	query.Del(formParameter)
	query.Del(outcomeParameter)
	return (&url.URL{Path: v.R.URL.Path, RawQuery: query.Encode()}).String()
}

// Refusal is why a form was not taken.
type Refusal struct {
	// Text is for the visitor, and Err is the error that it comes from.
	Text string
	Err  error
}

type refusedForm struct {
	Refusal
	name  string
	code  int
	shown bool
}

// FormView is what a template needs to show one form.
type FormView struct {
	// Action is the address to send it to, and Once the value of its hidden field "once".
	Action, Once string
	// Refusal is set if this form has just been refused.
	Refusal *Refusal

	input Input
}

// Form returns the view of one of the page's forms.
func (v *Visit) Form(name string) FormView {
	view := FormView{Action: Form{Name: name}.Address(v.Address()), Once: rand.Text()}
	if v.refused != nil && v.refused.name == name {
		v.refused.shown = true
		view.Refusal = &v.refused.Refusal
		view.input = v.Input
	}
	return view
}

// StrayRefusal returns the refusal of a form that the page no longer offers, or nil. Call it
// once the page's forms have been rendered.
func (v *Visit) StrayRefusal() *Refusal {
	if v.refused == nil || v.refused.shown {
		return nil
	}
	return &v.refused.Refusal
}

// Value returns what a field had when the form was refused, or else its initial value.
func (f FormView) Value(field string, initial any) string {
	if f.input.Values.Has(field) {
		return f.input.Values.Get(field)
	}
	return fmt.Sprint(initial)
}

// Checked is Value for a checkbox.
func (f FormView) Checked(field string, initial bool) bool {
	if f.input.Values == nil {
		return initial
	}
	return f.input.Checked(field)
}
