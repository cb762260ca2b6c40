package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// firefoxPreferences keep Firefox off the network, since it can then reach only numeric addresses.
// They also spare it the pages that it would load by itself.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.startup.page", 0);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.newtab.preload", false);
`

// Firefox is a headless Firefox for one test. It accepts any certificate.
type Firefox struct{ session *bidiSession }

// StartFirefox starts a Firefox that ends with the test. It skips the test under -short.
func StartFirefox(t testing.TB) *Firefox {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser takes too long for -short")
	}
	program := need.Program(t, "firefox-esr")
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o644); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", bidiOrigin)
	command.Env = append(os.Environ(), "HOME="+profile)
	process := built.Start(t, command)
	session, err := dialBiDi(process.Await(`WebDriver BiDi listening on (ws://\S+)\n`))
	if err != nil {
		t.Fatalf("connect to Firefox: %v", err)
	}
	t.Cleanup(func() {
		defer session.close()
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		// Firefox may close the connection before it answers.
		_ = session.call(ctx, "browser.close", object{}, nil)
		built.Eventually(t, "Firefox to end", process.Exited)
	})
	return &Firefox{session: session}
}

// Tab returns a blank tab with cookies of its own.
func (f *Firefox) Tab(t testing.TB) *Tab {
	t.Helper()
	page := &firefoxPage{session: f.session}
	tab := &Tab{t: t, ctx: context.Background(), driver: page}
	tab.try("open a window", page.create)
	t.Cleanup(func() {
		Eval[bool](tab, "true") // The console's last messages come before this answer.
		for _, text := range f.session.consoleErrors(page.id) {
			tab.reportConsoleError(text)
		}
	})
	tab.Resize(windowWidth, windowHeight)
	return tab
}

// firefoxPage is the driver of Firefox.
type firefoxPage struct {
	session *bidiSession
	id      string
}

func (p *firefoxPage) create(ctx context.Context) error {
	var created struct{ UserContext, Context string }
	if err := p.session.call(ctx, "browser.createUserContext", object{}, &created); err != nil {
		return err
	}
	window := object{"type": "window", "userContext": created.UserContext}
	err := p.session.call(ctx, "browsingContext.create", window, &created)
	p.id = created.Context
	return err
}

// command sends a command that is about this page, and has no result.
func (p *firefoxPage) command(ctx context.Context, method string, parameters object) error {
	parameters["context"] = p.id
	return p.session.call(ctx, method, parameters, nil)
}

func (p *firefoxPage) open(ctx context.Context, url string) error {
	return p.command(ctx, "browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (p *firefoxPage) resize(ctx context.Context, width, height int64) error {
	return p.command(ctx, "browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (p *firefoxPage) run(ctx context.Context, script string) (remoteValue, error) {
	var answer struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	parameters := object{"expression": script, "target": object{"context": p.id}, "awaitPromise": true}
	err := p.session.call(ctx, "script.evaluate", parameters, &answer)
	if answer.ExceptionDetails != nil {
		err = fmt.Errorf("the script threw %s", answer.ExceptionDetails.Text)
	}
	return answer.Result, err
}

func (p *firefoxPage) evaluate(ctx context.Context, script string) ([]byte, error) {
	value, err := p.run(ctx, script)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (p *firefoxPage) click(ctx context.Context, x, y float64) error {
	mouse := object{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": x, "y": y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}}
	return p.command(ctx, "input.performActions", object{"actions": []object{mouse}})
}

func (p *firefoxPage) choose(ctx context.Context, selector, path string) error {
	input, err := p.run(ctx, fmt.Sprintf("document.querySelector(%q)", selector))
	if err != nil {
		return err
	}
	return p.command(
		ctx,
		"input.setFiles",
		object{"element": object{"sharedId": input.SharedID}, "files": []string{path}},
	)
}
