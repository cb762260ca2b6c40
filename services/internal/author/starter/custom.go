package starter

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/clients"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sdk"
)

// This file makes the starter of a game that has none of its own, from the game's description.

const (
	randomAdvice = `
The agent plays a legal move at random. Print the view to see what the game shows you, and choose
better from that.`
	searchAdvice = `
The game's own rules are here too: ` + "`%s`" + ` in ` + "`%s`" + `. The agent copies the state and plays
on with them. Matches are judged by the original, so changing this copy changes only your search.

- Look ahead in a tree, with minimax or Monte Carlo tree search.
- Improve ` + "`evaluate`" + `, so that it can judge a match that is not over.`
)

// addCustom adds the main file of a custom game's starter, and returns the README's advice.
func (s *Starter) addCustom(kind game.Kind, l language) (advice string, err error) {
	rules, searches := RulesFor(kind, recipe.Language(l.Name))
	if !searches {
		s.files[l.Main], err = fs.ReadFile(clients.Source(), path.Join(l.Name, "starters", "custom", l.Main))
		return randomAdvice, err
	}
	maps.Copy(s.files, rules.Files)
	data := map[string]any{"Rules": rules, "Metric": "", "Sign": ""}
	if info := kind.Info(); info.Mode == game.Team {
		data["Metric"] = info.Metrics[0].Name
		if info.Metrics[0].LowerIsBetter {
			data["Sign"] = "-"
		}
	}
	s.files[l.Main], err = render("search"+path.Ext(l.Main)+".tmpl", data)
	return fmt.Sprintf(searchAdvice, rules.Type, rules.Import), err
}

// RulesFor returns the rules that agents in a language may have. Only an open game gives them.
func RulesFor(kind game.Kind, language recipe.Language) (sdk.Rules, bool) {
	folder, isFolder := kind.(*external.Kind)
	if !isFolder || folder.Files == nil || !kind.Info().Open {
		return sdk.Rules{}, false
	}
	r, err := external.Recipe(folder.Files)
	if err != nil || r.Language != language {
		return sdk.Rules{}, false
	}
	return sdk.RulesOf(folder.Files, r)
}

// customGuide returns a guide that follows from a game's description.
func customGuide(kind game.Kind, location, advice string) Guide {
	info := kind.Info()
	opponents := strings.Join(slices.Repeat([]string{"random"}, info.Entrants()-1), " ")
	guide := Guide{
		Title:          info.Name,
		PlayArguments:  []string{opponents, strings.TrimSpace(opponents + fmt.Sprint(" --games ", 5*info.Entrants()))},
		DebugArguments: "--seed 3",
		Advice:         advice,
		statement:      info.Summary,
	}
	// An agent that is run by hand is one program, which cannot fill the seats of a team.
	if info.Mode == game.Team && info.Seats > 1 {
		guide.DebugArguments = ""
	}
	guide.directArguments = strings.TrimSpace(location + " " + opponents)
	if described, ok := kind.(interface{ Statement() string }); ok && described.Statement() != "" {
		guide.statement = belowHeading(described.Statement())
	}
	return guide
}

var (
	firstHeading = regexp.MustCompile(`\A\s*# .*\n`)
	heading      = regexp.MustCompile(`^#{1,5} `)
)

// belowHeading fits a Markdown page into a section of another. It drops the page's title, and makes
// its other headings one level deeper.
func belowHeading(page string) string {
	var text strings.Builder
	inCode := false
	for line := range strings.Lines(firstHeading.ReplaceAllString(page, "")) {
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
		}
		if !inCode && heading.MatchString(line) {
			text.WriteString("#")
		}
		text.WriteString(line)
	}
	return strings.TrimSpace(text.String())
}
