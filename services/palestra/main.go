// Palestra referees games between programs. See README.md, or run it with --help.
package main

import (
	"os"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/palestra/internal/cli"
)

func main() { os.Exit(cli.Main(builtin.Catalog())) }
