package belkan

import (
	"embed"
	"fmt"
	"sync"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// Adapter implements recipe.AdapterGame.
func (Kind) Adapter() *recipe.Adapter { return adapter() }

// engine has the headers that the course's C++ submissions expect, and a main function for them.
//
//go:embed engine
var engine embed.FS

var adapter = sync.OnceValue(func() *recipe.Adapter {
	a := &recipe.Adapter{
		Name:     "Belkan player",
		Protocol: "jugador",
		Folder:   "engine",
		Main:     "adapter.cpp",
		Parts: []recipe.Part{
			{Name: "jugador.cpp", Defines: "ComportamientoJugador::think", Bridge: "bridge.inc"},
		},
		Keyword:      "Comportamiento",
		Into:         "Comportamientos_Jugador",
		Replaces:     []string{"comportamiento", "entidad"},
		NeverCompile: []string{"aldeano", "perro", "personaje"},
		Options:      []string{"-std=c++11", "-pthread"},
		Editions: []recipe.Edition{{
			Name: "a later edition of Belkan than that of 2016/17",
			Uses: []string{
				`act(?:WALK|RUN|WHEREIS|CLB_\w+|SON_\w+|TURN_[SB][LR]|CALL_\w+)`, "bateria", "energia", "nivel",
				"sentido", "rumbo", "pos[FC]", "destino[FC]?", "agentes", "cota", "mapaConPlan", "mapaCotas",
			},
		}},
	}
	errorf := func(_, format string, args ...any) error { return fmt.Errorf(format, args...) }
	if err := a.Load(engine, errorf); err != nil {
		panic(err) // all that it reads is embedded
	}
	return a
})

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
