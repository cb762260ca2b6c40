package tournament

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// Template returns a first tournament file for a game: its own example, or else a file
// that lists its sample agents.
func Template(kind game.Kind) ([]byte, error) {
	if exampler, ok := kind.(game.Exampler); ok {
		if text, err := fs.ReadFile(exampler.Examples(), "tournament.yaml"); !errors.Is(err, fs.ErrNotExist) {
			return text, err
		}
	}
	info := kind.Info()
	const format = "# Play it with: palestra tournament run FILE --data DIR\ngame: %s\nagents: [%s]\n"
	return fmt.Appendf(nil, format, info.Name, strings.Join(info.SampleAgents, ", ")), nil
}
