package flags

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// AgentAccess has the flags for agent services that need a token or TLS.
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

// Grant gives the token and the certificates to every seat that is an agent service.
func (f AgentAccess) Grant(seats []*matchv1.Seat) error {
	access, err := f.Access()
	if err != nil {
		return err
	}
	for _, s := range seats {
		// A wrong address is reported when the spec is checked.
		address, _ := seat.Parse(s.GetAgent())
		if address.Remote() {
			s.Access = access
		}
	}
	return nil
}
