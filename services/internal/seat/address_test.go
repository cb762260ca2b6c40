package seat_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

func TestAddresses(t *testing.T) {
	for spec, want := range map[string]struct {
		name    string
		address seat.Address
	}{
		"mcts":                      {"mcts", seat.Address{Kind: seat.BuiltIn, Agent: "mcts"}},
		"mcts:c=1.5, threads=2":     {"mcts:c=1.5, threads=2", seat.Address{Kind: seat.BuiltIn, Agent: "mcts", Options: agent.Options{"c": "1.5", "threads": "2"}}},
		"Ana Pérez=./ana":           {"Ana Pérez", seat.Address{Kind: seat.Path, Target: "./ana"}},
		`C:\agents\a=b`:             {`C:\agents\a=b`, seat.Address{Kind: seat.Path, Target: `C:\agents\a=b`}},
		"b=grpcs://[::1]:9/bot:x=1": {"b", seat.Address{Kind: seat.GRPCS, Target: "[::1]:9", Agent: "bot", Options: agent.Options{"x": "1"}}},
		"run:N=3 python3 a.py":      {"run:N=3 python3 a.py", seat.Address{Kind: seat.Run, Target: "N=3 python3 a.py"}},
		"laptop=join":               {"laptop", seat.Address{Kind: seat.Join}},
	} {
		name, text := seat.SplitName(spec)
		address, err := seat.Parse(text)
		if err != nil || name != want.name || !reflect.DeepEqual(address, want.address) {
			t.Errorf("%s: got %q, %+v and %v", spec, name, address, err)
		}
	}
	for spec, want := range map[string]string{
		"": "no agent is named", "grpc://host": "needs a host and a port", "http://host:80": "write grpc://HOST:PORT",
		"run:": "needs a path or a command", "mcts:fast": "write KEY=VALUE", "mcts:c=1,c=2": "twice",
	} {
		if _, err := seat.Parse(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", spec, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a=grpc://localhost:9000/mcts:c=1,threads=2")
	f.Add("run:python3 a.py")
	f.Fuzz(func(t *testing.T, spec string) {
		name, text := seat.SplitName(spec)
		address, err := seat.Parse(text)
		if len(name) > 100 || err == nil && (address.Kind == "" || address.Remote() && address.Target == "") {
			t.Errorf("got %q and %+v", name, address)
		}
	})
}
