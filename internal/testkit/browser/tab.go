package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	// timeout is how long anything may take, on however busy a machine.
	timeout = 90 * time.Second

	windowWidth, windowHeight = 1366, 860
)

// Tab is one page. Each of its methods ends the test if it fails.
type Tab struct {
	t         testing.TB
	ctx       context.Context
	driver    driver
	tolerated []string
}

// try runs a step within the timeout, and ends the test if it fails.
func (tab *Tab) try(what string, step func(context.Context) error) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	if err := step(ctx); err != nil {
		tab.t.Fatalf("%.2000s: %v", what, err)
	}
}

func (tab *Tab) reportConsoleError(text string) {
	if !slices.ContainsFunc(tab.tolerated, func(part string) bool { return strings.Contains(text, part) }) {
		tab.t.Errorf("the console has an error: %s", text)
	}
}

// Tolerate lets the console have errors that contain some text.
func (tab *Tab) Tolerate(text string) { tab.tolerated = append(tab.tolerated, text) }

// Open goes to an address, and waits for its page to load.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.try("open "+url, func(ctx context.Context) error { return tab.driver.open(ctx, url) })
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.try("resize", func(ctx context.Context) error { return tab.driver.resize(ctx, width, height) })
}

// Click clicks the first element that a selector finds, once there is one.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Await(selector)
	at := Eval[[2]float64](tab, fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector))
	tab.try("click "+selector, func(ctx context.Context) error { return tab.driver.click(ctx, at[0], at[1]) })
}

// Follow clicks a link or a form's button, and waits for the page that comes. It agrees if it is asked to confirm.
func (tab *Tab) Follow(selector string) {
	tab.t.Helper()
	tab.Await(selector)
	Eval[bool](tab, "window.confirm = () => true; window.isBeingLeft = true")
	tab.Click(selector)
	tab.Until("!window.isBeingLeft")
}

// Text returns the text of the first element that a selector finds, once there is one.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	tab.Await(selector)
	return Eval[string](tab, fmt.Sprintf("document.querySelector(%q).textContent.trim()", selector))
}

// Texts returns the text of every element that a selector finds now.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](
		tab,
		fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent.trim())", selector),
	)
}

// Await waits until a selector finds an element that is shown.
func (tab *Tab) Await(selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
}

// Until waits until an expression is true, on this page or one that follows it.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	for {
		holds, err := tab.driver.evaluate(ctx, "document.readyState === 'complete' && Boolean("+expression+")")
		if string(holds) == "true" {
			return
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			tab.t.Fatalf("%s never came true (%v). The page says:\n%s",
				expression, err, Eval[string](tab, "document.body.innerText.slice(0, 2000)"))
		}
	}
}

// Eval returns the value of an expression, or of the promise that it makes.
func Eval[T any](tab *Tab, expression string) (value T) {
	tab.t.Helper()
	tab.try(expression, func(ctx context.Context) error {
		encoded, err := tab.driver.evaluate(ctx, expression)
		if err != nil {
			return err
		}
		if len(encoded) > 0 && string(encoded) != "null" {
			return json.Unmarshal(encoded, &value)
		}
		mayBeNil := []reflect.Kind{reflect.Interface, reflect.Pointer, reflect.Map, reflect.Slice}
		if !slices.Contains(mayBeNil, reflect.TypeFor[T]().Kind()) {
			return errors.New("its value is null or undefined")
		}
		return nil
	})
	return value
}
