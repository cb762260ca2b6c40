package assignment

import (
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/grading/late"
	"github.com/palestra-arena/palestra/services/internal/program/environment"
)

// visibleKeys is assignment.yaml.
type visibleKeys struct {
	Name        string           `yaml:"name"`
	Game        string           `yaml:"game"`
	Seats       int              `yaml:"seats"`
	Languages   []string         `yaml:"languages"`
	Required    []string         `yaml:"required"`
	Limits      limitKeys        `yaml:"limits"`
	Environment environment.Keys `yaml:"environment"`
	Failures    failureKeys      `yaml:",inline"`
	Replays     int              `yaml:"replays"`
	Late        late.Policy      `yaml:"late"`
	Marks       markKeys         `yaml:",inline"`

	// The game reads these. The last two may also be written under settings.
	Settings yamlfile.Deferred `yaml:"settings"`
	Rules    yamlfile.Deferred `yaml:"rules"`
	Steps    yamlfile.Deferred `yaml:"steps"`
}

// hiddenKeys is hidden.yaml.
type hiddenKeys struct {
	Secret string   `yaml:"secret"`
	Marks  markKeys `yaml:",inline"`
}

// markKeys are what both files may have.
type markKeys struct {
	Cases      []caseKeys      `yaml:"cases"`
	Tournament *tournamentKeys `yaml:"tournament"`
}

type limitKeys struct {
	Clock     yamlfile.Clock  `yaml:",inline"`
	Stall     *span.Span      `yaml:"stall"`
	Budget    *span.Span      `yaml:"budget"`
	Resources yamlfile.Limits `yaml:",inline"`
}

type failureKeys struct {
	OnTimeout Failure `yaml:"on_timeout"`
	OnCrash   Failure `yaml:"on_crash"`
}

type caseKeys struct {
	Name   string  `yaml:"name"`
	Points float64 `yaml:"points"`

	Opponents []string      `yaml:"opponents"`
	Games     int           `yaml:"games"`
	Seed      uint32        `yaml:"seed"`
	Scenarios scenarioKeys  `yaml:",inline"`
	Position  *positionKeys `yaml:"position"`
	Matches   []matchKeys   `yaml:"matches"`

	Target     map[Metric]float64  `yaml:"target"`
	Needs      []string            `yaml:"needs"`
	Metric     Metric              `yaml:"metric"`
	Reference  string              `yaml:"reference"`
	Linear     *linearKeys         `yaml:"linear"`
	Thresholds map[float64]float64 `yaml:"thresholds"`
	Failures   failureKeys         `yaml:",inline"`
}

// matchKeys are one line of a case's matches. They add to the case's own keys.
type matchKeys struct {
	Settings yamlfile.Deferred  `yaml:"settings"`
	Seeds    []uint32           `yaml:"seeds"`
	Position *positionKeys      `yaml:"position"`
	Target   map[Metric]float64 `yaml:"target"`
}

type linearKeys struct {
	Zero float64 `yaml:"zero"`
	Full float64 `yaml:"full"`
}

// scenarioKeys say what a case or the tournament is played on. The game reads maps and
// settings.
type scenarioKeys struct {
	Settings yamlfile.Deferred `yaml:"settings"`
	Maps     yamlfile.Deferred `yaml:"maps"`
	Seeds    []uint32          `yaml:"seeds"`
}

type tournamentKeys struct {
	Points    float64         `yaml:"points"`
	Ranks     map[int]float64 `yaml:"ranks"`
	Format    string          `yaml:"format"`
	Games     uint32          `yaml:"games"`
	Rounds    uint32          `yaml:"rounds"`
	Scenarios scenarioKeys    `yaml:",inline"`
}

// UnmarshalText reads a metric in any case.
func (m *Metric) UnmarshalText(text []byte) error {
	*m = Metric(strings.ToLower(string(text)))
	return nil
}

// UnmarshalText reads a rule for failures in any case.
func (f *Failure) UnmarshalText(text []byte) error {
	*f = Failure(strings.ToLower(string(text)))
	return nil
}
