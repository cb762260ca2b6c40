package external

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// FileName is the name of the file that makes a folder a game.
const FileName = "game.yaml"

// The defaults of game.yaml.
const (
	defaultMaxTurns      = 10_000
	defaultMoveSeconds   = 1
	defaultAnswerSeconds = 10
)

// manifest is game.yaml.
type manifest struct {
	Name      string `yaml:"name"`
	Summary   string `yaml:"summary"`
	Statement string `yaml:"statement"`
	Revision  uint32 `yaml:"revision"`

	recipe.Program `yaml:",inline"`
	Service        string   `yaml:"service"`
	Gymnasium      string   `yaml:"gymnasium"`
	PettingZoo     string   `yaml:"pettingzoo"`
	Exclude        []string `yaml:"exclude"`

	Seats    []uint32     `yaml:"seats"`
	Mode     game.Mode    `yaml:"mode"`
	Open     bool         `yaml:"open"`
	MaxTurns uint32       `yaml:"max_turns"`
	Metrics  []metricKeys `yaml:"metrics"`

	MoveTime   span.Span  `yaml:"move_time"`
	Bank       span.Span  `yaml:"bank"`
	AnswerTime *span.Span `yaml:"answer_time"`

	Settings        map[string]yamlfile.Value    `yaml:"settings"`
	FileSettings    []string                     `yaml:"file_settings"`
	FileOptions     map[string]map[string]string `yaml:"file_options"`
	PrivateSettings []string                     `yaml:"private_settings"`

	Agents    map[string]string `yaml:"agents"`
	Interface *recipe.Adapter   `yaml:"interface"`

	Spaces *spacesKeys `yaml:"spaces"`

	file    *yamlfile.File
	spaces  *Spaces // checked, and with its defaults
	wrapper string  // the text of the main file, if the game is an environment
}

// metricKeys is one entry of metrics. Its short form is only the name.
type metricKeys struct {
	Name          string `yaml:"name"`
	Label         string `yaml:"label"`
	Unit          string `yaml:"unit"`
	LowerIsBetter bool   `yaml:"lower_is_better"`
	HideZero      bool   `yaml:"hide_zero"`
}

func (m *metricKeys) UnmarshalText(text []byte) error {
	m.Name = string(text)
	return nil
}

// readManifest decodes a game.yaml. Errors call it name.
func readManifest(name string, data []byte) (*manifest, error) {
	m := &manifest{Revision: 1, MaxTurns: defaultMaxTurns}
	var err error
	if m.file, err = yamlfile.Decode(name, data, m); err != nil {
		return nil, err
	}
	if err := cmp.Or(m.wrapEnvironment(), m.readSpaces()); err != nil {
		return nil, err
	}
	switch {
	case m.Name == "":
		return nil, m.file.Errorf("name", "the game needs a name, as in name: connect-four")
	case len(m.Seats) == 0 || len(m.Seats) > 2:
		return nil, m.file.Errorf(
			"seats",
			"give the number of seats, as in seats: 2, or the least and the most: [2, 4]",
		)
	case m.Mode != "" && m.Mode != game.Versus && m.Mode != game.Team:
		return nil, m.file.Errorf("mode", "the mode must be %s or %s, not %.40q", game.Versus, game.Team, m.Mode)
	}
	return m, m.checkSettingNames()
}

func (m *manifest) checkSettingNames() error {
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		if name == "" || strings.ContainsAny(name, ".[]= ") {
			return m.file.Errorf("settings", "the setting %.40q must have a name of one word, such as board_size", name)
		}
	}
	for i, name := range m.PrivateSettings {
		if _, ok := m.Settings[name]; !ok {
			return m.file.Errorf(
				fmt.Sprintf("private_settings[%d]", i),
				"there is no %.40q under settings: add it",
				name,
			)
		}
	}
	for i, name := range m.FileSettings {
		if _, ok := m.Settings[name].JSON().(string); !ok {
			const format = `%.40q needs a default under settings: the path of a file, or "" for none`
			return m.file.Errorf(fmt.Sprintf("file_settings[%d]", i), format, name)
		}
	}
	return m.checkFileOptions()
}

func (m *manifest) checkFileOptions() error {
	for _, name := range slices.Sorted(maps.Keys(m.FileOptions)) {
		if _, ok := m.Settings[name].JSON().(string); !ok || slices.Contains(m.FileSettings, name) {
			return m.file.Errorf(
				"file_options",
				`%.40q needs a command line as its default under settings, or ""`,
				name,
			)
		}
		for _, target := range slices.Sorted(maps.Values(m.FileOptions[name])) {
			if !slices.Contains(m.FileSettings, target) {
				return m.file.Errorf("file_options."+name, "there is no %.40q under file_settings: add it", target)
			}
		}
	}
	return nil
}

// setup returns the game's set-up with its default settings and the least number of seats.
func (m *manifest) setup(program string, agents []*gamev1.Agent) (*matchv1.CustomSetup, error) {
	definition := m.definition()
	definition.Program = program
	definition.Agents = agents
	if err := protocol.CheckDefinition(m.Name, definition); err != nil {
		mistake, _ := errors.AsType[*protocol.DefinitionError](err)
		return nil, m.file.Errorf(mistake.Key, "%w", err)
	}
	defaults := map[string]any{}
	for name, value := range m.Settings {
		defaults[name] = value.JSON()
	}
	settings, err := structpb.NewStruct(defaults)
	if err != nil {
		return nil, m.file.Errorf("settings", "%w", err)
	}
	setup := &matchv1.CustomSetup{Game: m.Name, Settings: settings, Definition: definition}
	if err := referee.CheckClock(game.Defined{Setup: setup}.Info().Clock()); err != nil {
		return nil, m.file.Errorf("move_time", "%w", err)
	}
	return setup, nil
}

func (m *manifest) definition() *gamev1.Definition {
	least, most := m.Seats[0], m.Seats[len(m.Seats)-1]
	d := &gamev1.Definition{
		Summary:         strings.TrimSpace(m.Summary),
		Revision:        m.Revision,
		Seats:           least,
		MinSeats:        least,
		MaxSeats:        most,
		Team:            m.Mode == game.Team || m.Mode == "" && least == 1,
		Open:            m.Open,
		MaxTurns:        m.MaxTurns,
		MoveSeconds:     m.MoveTime.Seconds(),
		BankSeconds:     m.Bank.Seconds(),
		AnswerSeconds:   defaultAnswerSeconds,
		PrivateSettings: m.PrivateSettings,
	}
	if d.GetBankSeconds() == 0 {
		d.MoveSeconds = cmp.Or(d.GetMoveSeconds(), defaultMoveSeconds)
	}
	if m.AnswerTime != nil {
		d.AnswerSeconds = m.AnswerTime.Seconds()
	}
	if !m.Open { // a file is most often the map that a closed game hides
		d.PrivateSettings = slices.Concat(m.PrivateSettings, m.FileSettings)
	}
	for _, metric := range m.Metrics {
		d.Metrics = append(d.Metrics, &gamev1.Metric{
			Name: metric.Name, Label: metric.Label, Unit: metric.Unit,
			LowerIsBetter: metric.LowerIsBetter, HideZero: metric.HideZero,
		})
	}
	return d
}
