package external

import (
	"fmt"

	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
)

// The limits of a game's spaces.
const (
	maxActions         = 100_000
	maxObservationSize = 1_000_000
)

// Spaces say how a game's views become arrays, and numbered actions become its moves. The Python
// package palestra.arrays reads them as JSON.
type Spaces struct {
	// Actions has the move for each action, in the types of encoding/json.
	Actions     []any  `json:"actions"`
	Observation []Part `json:"observation"`
}

// Part is one part of a view, as a run of numbers from 0 to 1.
type Part struct {
	// Key names the part. It is empty for the whole view.
	Key string `json:"key"`
	// Size counts its numbers or its letters.
	Size int `json:"size"`
	// Letters, if there are any, each get a number for every place in the part.
	Letters string `json:"letters"`
	// Low and High are the values that become 0 and 1.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// spacesKeys is the key spaces of game.yaml.
type spacesKeys struct {
	Actions     yamlfile.Value `yaml:"actions"`
	Observation []partKeys     `yaml:"observation"`
}

type partKeys struct {
	Key     string   `yaml:"key"`
	Size    *int     `yaml:"size"`
	Letters string   `yaml:"letters"`
	Low     float64  `yaml:"low"`
	High    *float64 `yaml:"high"`
}

// Spaces returns the spaces that the game declares, or nil.
func (k *Kind) Spaces() *Spaces { return k.manifest.spaces }

// readSpaces checks the key spaces, and fills in its defaults.
func (m *manifest) readSpaces() error {
	if m.Spaces == nil {
		return nil
	}
	spaces := &Spaces{Actions: listActions(m.Spaces.Actions.JSON())}
	if len(spaces.Actions) == 0 || len(spaces.Actions) > maxActions {
		const format = "list every move, up to %d, or give a count such as 7 for the moves 0 to 6"
		return m.file.Errorf("spaces.actions", format, maxActions)
	}
	numbers := 0
	for i, keys := range m.Spaces.Observation {
		place := fmt.Sprintf("spaces.observation[%d]", i)
		part := keys.withDefaults()
		switch {
		case part.Size < 1 || part.Size > maxObservationSize:
			return m.file.Errorf(place, "the size must be from 1 to %d", maxObservationSize)
		case part.High <= part.Low:
			return m.file.Errorf(place, "high must be above low, and it is 1 unless you give it")
		}
		numbers += part.Size * max(1, len([]rune(part.Letters)))
		spaces.Observation = append(spaces.Observation, part)
	}
	if numbers == 0 || numbers > maxObservationSize {
		const format = "list the parts of the view, as in [{key: board, size: 9}], with up to %d numbers in all"
		return m.file.Errorf("spaces.observation", format, maxObservationSize)
	}
	m.spaces = spaces
	return nil
}

// listActions returns the moves in a list, or those from 0 up to a count. For any other value it
// returns none.
func listActions(written any) []any {
	moves, _ := written.([]any)
	if count, ok := written.(float64); ok && count <= maxActions && count == float64(int(count)) {
		for move := range int(count) {
			moves = append(moves, move)
		}
	}
	return moves
}

func (keys partKeys) withDefaults() Part {
	part := Part{Key: keys.Key, Size: 1, Letters: keys.Letters, Low: keys.Low, High: 1}
	if keys.Size != nil {
		part.Size = *keys.Size
	}
	if keys.High != nil {
		part.High = *keys.High
	}
	return part
}
