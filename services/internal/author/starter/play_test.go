package starter_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/author/starter"
)

// playFully plays a whole match, and checks that the starter does what it says.
func playFully(t *testing.T, f folder, game, seat string) {
	t.Helper()
	line := "palestra play " + game + " '" + seat + "' --json --no-clock"
	if game == "knights" {
		line += " random"
	}
	output, _ := f.run(t, line)
	var match struct {
		Steps, Winner int
		Seats         []struct {
			Status     string
			Rejections int
			Metrics    map[string]float64
		}
	}
	must(t, json.Unmarshal([]byte(output), &match))
	// A walker that lost count of its steps would draw wrong cells, which cost double.
	played := match.Winner == 1 || match.Steps == 20000 && match.Seats[0].Metrics["map_percent"] > 60
	if !played || match.Seats[0].Status != "ok" || match.Seats[0].Rejections > 0 {
		t.Errorf("%s: %s", line, output)
	}
}

func TestStartersPlay(t *testing.T) {
	t.Parallel()
	for _, language := range starter.Languages() {
		for _, game := range []string{"knights", "belkan"} {
			t.Run(language+"/"+game, func(t *testing.T) {
				t.Parallel()
				f := newStarter(t, language, game)
				f.run(t, "palestra agent check .")
				playFully(t, f, game, ".")

				if game == "knights" { // the probes cover a direct run of Belkan
					readme := blocks(readFile(t, filepath.Join(f.dir, "README.md")))
					_, report := f.run(t, readme[len(readme)-1].text)
					contains(t, report, "(player 1) wins", "greedy")
				}
				if slices.Contains(grpcLanguages, language) {
					seat := "serve:" + f.withGRPC(t, language)
					f.run(t, "palestra agent check '"+seat+"'")
					playFully(t, f, game, seat)
				}
			})
		}
	}
}

type block struct{ language, text string }

func blocks(markdown string) (found []block) {
	for _, match := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(markdown, -1) {
		found = append(found, block{match[1], match[2]})
	}
	return found
}

// The page's commands are run in order, and each program is saved under the name in
// its first line.
func TestFirstAgentPage(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	need.Program(t, "python3")
	matches := 0
	for _, b := range blocks(readFile(t, filepath.Join(built.Root(), "docs", "student", "first-agent.md"))) {
		if b.language == "python" {
			name, _, _ := strings.Cut(strings.TrimPrefix(b.text, "# "), "\n")
			writeFile(t, filepath.Join(f.dir, name), b.text)
			continue
		}
		for line := range strings.Lines(b.text) {
			line = strings.TrimSpace(line)
			if strings.HasPrefix(line, "palestra agent") {
				f.run(t, line)
				continue
			}
			if !strings.HasPrefix(line, "python3") {
				line += " --no-clock" // a busy machine must not decide a match
			}
			stdout, stderr := f.run(t, line+" --json")
			for _, status := range regexp.MustCompile(`"status":"(\w+)"`).FindAllStringSubmatch(stdout+stderr, -1) {
				if matches++; status[1] != "ok" {
					t.Errorf("%s:\n%s%s", line, stdout, stderr)
				}
			}
		}
	}
	if matches == 0 {
		t.Error("the page played no match")
	}
}
