package starter_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/author/starter"
)

// withGame returns a folder that has a copy of an example game, as "the game".
func withGame(t *testing.T, name string) folder {
	t.Helper()
	f := newFolder(t)
	need.Program(t, "python3")
	must(t, os.CopyFS(filepath.Join(f.dir, "the game"), os.DirFS(filepath.Join(built.Root(), "games", name))))
	return f
}

// expectPlayed checks that every agent in some matches played to the end, with no move refused.
func expectPlayed(t *testing.T, results string, seats int) {
	t.Helper()
	if strings.Count(results, `"status":"ok"`) != seats || strings.Count(results, `"rejections":0`) != seats {
		t.Errorf("not all of %d seats played cleanly: %s", seats, results)
	}
}

func TestStartersPlayAGamesFolder(t *testing.T) {
	t.Parallel()
	for _, language := range starter.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			f := withGame(t, "connect-four")
			need.Program(t, tools[language])
			f.run(t, "palestra agent init "+language+" './the game' bot")
			readme := readFile(t, filepath.Join(f.dir, "bot", "README.md"))
			contains(t, readme, "## The game", "palestra play '../the game' . random\n")

			check := regexp.MustCompile(`palestra agent check.*`).FindString(readme)
			report, _ := f.run(t, "cd bot && "+check+" --move-time 1m")
			contains(t, report, "connect-four")
			results, _ := f.run(t, "palestra play './the game' ./bot random --no-clock --json --set rows=4")
			expectPlayed(t, results, 2)
		})
	}
}

func TestAClosedGameKeepsItsRules(t *testing.T) {
	t.Parallel()
	f := withGame(t, "vacuum")
	f.run(t, "palestra agent init python './the game' bot")
	if _, err := os.Stat(filepath.Join(f.dir, "bot", "game.py")); err == nil {
		t.Error("the starter has the rules")
	}
	results, trace := f.run(t, "palestra play './the game' ./bot --no-clock --json --trace")
	expectPlayed(t, results, 1)
	if !strings.Contains(trace, `"legal_moves"`) || strings.Contains(trace, "snapshot") {
		t.Errorf("the agent was sent %.1000s", trace)
	}

	writeFile(t, filepath.Join(f.dir, "bot", "agent.py"), "import palestra, game")
	results, _ = f.run(t, "palestra play './the game' ./bot --json")
	contains(t, results, "No module named 'game'")
}

func TestAgentCheckFindsAMoveThatTheGameRefuses(t *testing.T) {
	t.Parallel()
	f := withGame(t, "connect-four")
	writeFile(t, filepath.Join(f.dir, "agent.py"), `from palestra import GameAgent, run
class MyAgent(GameAgent):
    def act(self, observation, turn):
        return 99
run(MyAgent)
`)
	contains(t, f.fail(t, "palestra agent check agent.py --game './the game' --move-time 1m"), "failed", "99")
	contains(t, f.fail(t, "palestra agent check agent.py"), "give its name or its folder with --game")
}

// A student hands in only the file that they edited, so the SDK and the rules must be supplied.
func TestASearchingStarterPlaysAsOneFile(t *testing.T) {
	t.Parallel()
	for language, main := range map[string]string{"python": "agent.py", "go": "main.go"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			need.Program(t, tools[language])
			game, err := starter.NewGame(language, strings.NewReader(strings.Repeat("secret", 20)))
			must(t, err)
			must(t, game.Write(filepath.Join(f.dir, "game")))
			f.run(t, "palestra agent init "+language+" ./game full && mkdir alone && cp full/"+main+" alone")
			f.run(t, "palestra agent check ./alone --game ./game --move-time 1m")

			results, _ := f.run(t, "palestra play ./game a=./alone random --games 6 --no-clock --json")
			expectPlayed(t, results, 12)
			if wins := strings.Count(results, `"agent":"a","status":"ok","outcome":"win"`); wins < 5 {
				t.Errorf("the search won %d of 6 games: %s", wins, results)
			}
		})
	}
}

func TestAnAgentKeepsItsOwnCopyOfTheSDK(t *testing.T) {
	t.Parallel()
	f := newStarter(t, "python", "knights")
	sdk := filepath.Join(f.dir, "palestra", "__init__.py")
	writeFile(t, sdk, readFile(t, sdk)+"\nraise SystemExit('this is my own copy')\n")
	results, _ := f.run(t, "palestra play knights . random --json")
	contains(t, results, "this is my own copy")
}

func TestTheSDKPagesSearchPlays(t *testing.T) {
	t.Parallel()
	f := withGame(t, "connect-four")
	page := blocks(readFile(t, filepath.Join(built.Root(), "docs", "student", "sdks.md")))
	example := page[slices.IndexFunc(page, func(b block) bool { return b.language == "python" })]
	writeFile(t, filepath.Join(f.dir, "agent.py"), example.text)
	results, _ := f.run(t, "palestra play './the game' agent.py random --no-clock --json")
	expectPlayed(t, results, 2)
}
