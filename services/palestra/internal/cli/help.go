package cli

import (
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// helpVariables are the ${names} that flags' tags may use.
func helpVariables() kong.Vars {
	return kong.Vars{
		"default_data": flags.DefaultData, "default_map": maps.Default, "default_style": maps.DefaultStyle, "default_size": strconv.Itoa(maps.DefaultSize),
		"styles": strings.Join(maps.Styles(), ", "),
	}
}
