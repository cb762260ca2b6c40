package belkan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
)

const minSecretBytes, maxSecretBytes = 16, 4096

type mapGenerateCommand struct {
	Style  string `default:"${default_style}" help:"One of ${styles}."`
	Size   int    `default:"${default_size}" help:"Cells on a side, from 20 to 1000."`
	Seed   uint32 `default:"1" help:"The same seed always gives the same map."`
	Secret string `placeholder:"FILE" help:"Mix in the text of a file, so that nobody without it can make the map."`
	Out    string `short:"o" placeholder:"FILE" help:"Save the map. Default: print it."`
}

func (mapGenerateCommand) Help() string {
	return `Examples:
  palestra map generate --style cliffs --size 75 --seed 7 --out cliffs.map
  palestra map generate --secret secret.txt --seed 2 --out hidden2.map`
}

func (m *mapGenerateCommand) Run(c *console.Console) error {
	terrain, err := m.generate()
	if err != nil {
		return console.BadInput(err)
	}
	if cmp.Or(m.Out, "-") == "-" {
		return c.Print(terrain.Text())
	}
	return atomicfile.WriteBytes(m.Out, 0o644, []byte(terrain.Text()))
}

func (m *mapGenerateCommand) generate() (maps.Map, error) {
	recipe := maps.Recipe{Style: m.Style, Size: m.Size}
	if m.Secret == "" {
		return recipe.FromSeed(m.Seed)
	}
	secret, err := textfile.Read(m.Secret, maxSecretBytes)
	if err != nil {
		return maps.Map{}, err
	}
	secret = strings.TrimSpace(secret)
	if len(secret) < minSecretBytes {
		return maps.Map{}, fmt.Errorf(
			"%s could be guessed: give it at least %d random characters",
			m.Secret,
			minSecretBytes,
		)
	}
	return recipe.FromKey(sha256.Sum256(fmt.Appendf(nil, "map/%d/%s", m.Seed, secret)))
}
