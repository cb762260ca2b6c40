//go:build unix

package viewer_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
)

// serving is a palestra command that shows a page.
type serving struct {
	url  string
	said *bufio.Scanner
}

// serve runs a command until the test ends, when Ctrl-C must end it well.
func serve(t *testing.T, arguments ...string) serving {
	if testing.Short() {
		t.Skip("building the program takes too long for -short")
	}
	command := exec.Command(built.Palestra(t), append(arguments, "--no-browser")...)
	s := serving{said: bufio.NewScanner(must(command.StderrPipe()))}
	must(0, command.Start())
	t.Cleanup(func() {
		must(0, command.Process.Signal(os.Interrupt))
		if err := command.Wait(); err != nil {
			t.Errorf("after Ctrl-C: %v", err)
		}
	})
	s.url = s.await(t, "The page is at ")
	return s
}

// await returns the rest of the next line that starts with some words.
func (s serving) await(t *testing.T, words string) string {
	t.Helper()
	var seen []string
	for s.said.Scan() {
		if rest, found := strings.CutPrefix(s.said.Text(), words); found {
			return rest
		}
		seen = append(seen, s.said.Text())
	}
	t.Fatalf("the command never said %q, only %q", words, seen)
	return ""
}

// record waits for the match to end.
func (s serving) record(t *testing.T, path string) *referee.Record {
	s.await(t, "Press Ctrl-C")
	return must(recordfile.Load(path))
}

func TestWatchViewAndExport(t *testing.T) {
	path, page := filepath.Join(t.TempDir(), "game.jsonl"), filepath.Join(t.TempDir(), "game.html")
	watched := serve(t, "play", "knights", "greedy", "random", "--no-clock", "--watch", "--record", path)
	record := watched.record(t, path)
	if output, err := exec.Command(built.Palestra(t), "replay", "export", path, "--html", page).
		CombinedOutput(); err != nil {
		t.Fatalf("replay export: %v\n%s", err, output)
	}

	tab := open(t, watched.url)
	tab.Until("step.valueAsNumber > 0") // it plays by itself
	for _, url := range []string{watched.url, serve(t, "replay", "view", path).url, "file://" + page} {
		tab.Open(url)
		tab.Await("#viewer[data-state=finished]")
		tab.Press(kb.End)
		expectBoard(t, tab, record, record.Len())
	}
}

func TestHumanPlaysKnights(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.jsonl")
	game := serve(t, "play", "knights", "human", "random", "--move-time", "1ms,1h", "--record", path)
	tab := open(t, game.url)

	tab.Await(`#prompt[data-ply="1"]`)
	tab.Click(`.square[data-square="9"]`)
	expect(
		t,
		"the squares on offer",
		browser.Eval[string](tab, `[...document.querySelectorAll(".target")].map(s => s.dataset.square).join()`),
		"19,24,26",
	)
	tab.Click(`.square[data-square="26"]`)

	// By the keyboard, on a flipped board: from (2, 3) to (2, 1), and on to (3, 3).
	tab.Await(`#prompt[data-ply="3"]`)
	browser.Eval[any](tab, `document.querySelector('.square[tabindex="0"]').focus(), true`)
	tab.Press(kb.ArrowDown + kb.ArrowDown + kb.Enter + kb.ArrowUp + kb.ArrowUp + kb.ArrowLeft + kb.Enter)

	tab.Await(`#prompt[data-ply="5"]`)
	tab.Open(game.url) // a reload loses nothing
	tab.Await(`#prompt[data-ply="5"]`)
	for what, c := range map[string]struct {
		path, form, host, site string
		status                 int
	}{
		"an illegal move":  {"moves", "turn=3&choice=0-63", "", "same-origin", http.StatusBadRequest},
		"an earlier turn":  {"moves", "turn=2&choice=resign", "", "same-origin", http.StatusConflict},
		"another site":     {"moves", "turn=3&choice=resign", "", "cross-site", http.StatusForbidden},
		"another host":     {"moves", "turn=3&choice=resign", "other.example", "same-origin", http.StatusMisdirectedRequest},
		"no secret prefix": {"/moves", "turn=3&choice=resign", "", "same-origin", http.StatusNotFound},
	} {
		request := must(http.NewRequest(http.MethodPost, game.url, strings.NewReader(c.form)))
		request.URL, request.Host = must(request.URL.Parse(c.path)), c.host
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("Sec-Fetch-Site", c.site)
		answer, err := http.DefaultClient.Do(request)
		must(0, err)
		answer.Body.Close()
		expect(t, what, answer.StatusCode, c.status)
	}
	browser.Eval[any](tab, "window.confirm = () => true, true")
	tab.Click("#resign")

	record := game.record(t, path)
	for number, want := range map[int][2]uint32{2: {109, 0}, 4: {110, 0}} {
		move := stepOf(record, number).GetAction().GetKnights()
		expect(t, fmt.Sprint("ply ", number), [2]uint32{move.GetKnightId(), move.GetMovement()}, want)
	}
	tab.Await("#viewer[data-state=finished]")
	expect(t, "the verdict", tab.Text("#verdict"), "random (player 2) wins by forfeit")
	expectBoard(t, tab, record, 5)
}

func TestHumanWalksBelkan(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walk.jsonl")
	game := serve(t, "play", "belkan", "human", "--steps", "50", "--record", path)
	tab := open(t, game.url)

	keys := []string{kb.ArrowLeft, kb.ArrowUp, "p", kb.ArrowRight, kb.ArrowUp}
	var cones []string
	for step, key := range keys {
		tab.Until(fmt.Sprintf(`walked.textContent === "Step %d of 50"`, step))
		cones = append(cones, tab.Text("#seen-terrain")+tab.Text("#seen-surface"))
		tab.Press(key)
	}
	tab.Until(`walked.textContent === "Step 5 of 50"`)

	// The stream has the question, and nothing of the world before it.
	stream, err := http.Get(game.url + "events")
	must(0, err)
	start := make([]byte, len(":\n\nevent: turn"))
	must(io.ReadFull(stream.Body, start))
	stream.Body.Close()
	expect(t, "the stream's start", string(start), ":\n\nevent: turn")

	browser.Eval[any](tab, "window.confirm = () => true, true")
	tab.Click("#finish")
	record := game.record(t, path)
	for step, action := range []string{"left", "forward", "pickup", "right", "forward"} {
		seen := stateAfter(record, step).(*belkangame.Game).Seen()
		expect(t, "the cone", cones[step], string(seen.Terrain[:])+string(seen.Surface[:]))
		expect(t, "the action", stepOf(record, step+1).GetAction().GetBelkan().GetAction(), action)
	}
	tab.Await("#world")
	scrub(tab, 5)
	expectPanel(t, tab, record, 5)
}
