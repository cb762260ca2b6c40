package tournament

import (
	"embed"

	"github.com/palestra-arena/palestra/services/internal/games"
)

//go:embed templates
var templates embed.FS

// Template returns a first tournament file for a game, which runs as it is.
func Template(game string) ([]byte, error) {
	if _, err := games.Named(game); err != nil {
		return nil, err
	}
	return templates.ReadFile("templates/" + game + ".yaml")
}
