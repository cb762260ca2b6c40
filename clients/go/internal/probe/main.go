// An agent with bad habits, whose notes say what it was told. The starters' tests drive it.
package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/stdioagent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

func init() { fmt.Print("noise at load") }

func explode() { panic("probe failure") }

type probe struct {
	start agent.Start
	calls int
}

func (p *probe) Act(_ context.Context, obs *agent.Observation) agent.Action {
	start, view := p.start, obs.Belkan
	fmt.Println("noise in act")
	if start.Options["fail"] != "" {
		explode()
	}
	p.calls++
	start.Belkan.Sheet.Set(belkan.Cell{Row: 1, Column: p.calls}, belkan.Stone)

	var note strings.Builder
	fmt.Fprintf(&note, "%s|%d|%s|%d|%g|",
		start.Options["word"], start.Seat, start.Belkan.Ruleset, start.Belkan.Steps, start.Clock.Bank.Seconds())
	fmt.Fprintf(&note, "%d|%g|%g|%g|%s|",
		obs.Turn, obs.TimeLeft.Seconds(), obs.BankLeft.Seconds(), obs.TimeUsed.Seconds(), obs.Rejection)
	fmt.Fprintf(&note, "%s|%s|%d|%c|%c|%t|%t|",
		view.Terrain, view.Surface, view.Life, view.Hand, view.Backpack, view.Collision, view.Reset)
	if view.HasGPS {
		fmt.Fprintf(&note, "%d,%d|", view.GPS.Row, view.GPS.Column)
	}
	for _, gift := range view.Gifts {
		fmt.Fprintf(&note, "%d,%d|", gift.Row, gift.Column)
	}
	fmt.Fprint(&note, start.Rand.Int())
	return agent.Action{
		Belkan: belkan.Throw,
		Plan:   []belkan.Action{belkan.Forward, belkan.Pickup, belkan.Left},
		Note:   note.String(),
	}
}

func (p *probe) End(result agent.Result) {
	fmt.Println("ended", result.Ending, result.Metrics["map_percent"])
}

func main() {
	stdioagent.Main(agent.Definition{
		Name:    "Probe",
		Version: "7",
		Games:   []string{agent.Belkan},
		Options: []agent.Option{{Name: "word"}, {Name: "fail"}},
		New: func(start agent.Start) (agent.Agent, error) {
			start.Belkan.Sheet.Set(belkan.Cell{}, belkan.Earth)
			return &probe{start: start}, nil
		},
	})
}
