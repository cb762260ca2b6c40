package belkan

import (
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/jugador"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// Adapter implements recipe.AdapterGame.
func (Kind) Adapter() recipe.Adapter { return jugador.Adapter{} }

// SampleRules implements seat.RulesSampler.
func (Kind) SampleRules(start *agentv1.Start) {
	const side = 100
	start.Rules = &agentv1.Start_Belkan{Belkan: &agentv1.BelkanRules{
		Ruleset:      string(rules.Missions),
		Steps:        rules.Steps,
		SheetRows:    side,
		SheetColumns: side,
	}}
}
