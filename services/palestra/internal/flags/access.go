package flags

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// AgentAccess let the referee in to agent services that are guarded.
type AgentAccess struct {
	AgentToken string `env:"PALESTRA_AGENT_TOKEN" placeholder:"TOKEN" help:"The token that an agent service asks for."`
	AgentCA    string `placeholder:"FILE" help:"The certificates that may sign a grpcs:// service's."`
}

// Access returns nil if no flag is given.
func (f AgentAccess) Access() (access *matchv1.Access, err error) {
	if f == (AgentAccess{}) {
		return nil, nil
	}
	access = &matchv1.Access{Token: f.AgentToken}
	if f.AgentCA != "" {
		access.Ca, err = textfile.Read(f.AgentCA, maxPEMBytes)
	}
	return access, err
}

// Grant gives the access to every agent service in the specs that spec makes.
func (f AgentAccess) Grant(spec func(int) *matchv1.Spec) (func(int) *matchv1.Spec, error) {
	access, err := f.Access()
	return func(n int) *matchv1.Spec {
		made := spec(n)
		for _, s := range made.GetSeats() {
			if address, _ := seat.Parse(s.GetAgent()); address.Remote() {
				s.Access = access
			}
		}
		return made
	}, err
}
