package referee_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	service "github.com/palestra-arena/palestra/services/referee"
)

// outsideNATS starts a NATS server with one account that has these limits, and returns its URL.
func outsideNATS(t *testing.T, limits string) string {
	t.Helper()
	folder := t.TempDir()
	file := filepath.Join(folder, "nats.conf")
	text := fmt.Sprintf(`listen: "127.0.0.1:-1"
		jetstream { store_dir: %q }
		accounts { course { users: [{user: referee, password: secret}], jetstream: {%s} } }`, folder, limits)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	options := must(natsserver.ProcessConfigFile(file))(t)
	options.NoSigs = true
	server := must(natsserver.NewServer(options))(t)
	server.Start()
	t.Cleanup(func() {
		server.Shutdown()
		server.WaitForShutdown()
	})
	if !server.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return "nats://referee:secret@" + server.Addr().String()
}

func TestANATSAccountThatRequiresAStreamSizeWorks(t *testing.T) {
	url := outsideNATS(t, "max_mem: 16M, max_file: 0, max_bytes_required: true")
	s := open(t, func(c *service.Config) { c.Public.NATS = url })
	id := s.begin(roundRobin(2, "greedy", "random")).GetTournament().GetId()
	s.standings(id)
	if finished := s.tournament(id).GetFinished(); finished != 2 {
		t.Errorf("%d of 2 matches were played", finished)
	}
}

func TestANATSAccountWithNoRoomIsRefusedAtTheStart(t *testing.T) {
	for _, limits := range []string{"max_mem: 0, max_file: 64M", "max_mem: 1M, max_file: 64M"} {
		config := newConfig(t.TempDir())
		config.Public.NATS = outsideNATS(t, limits)
		started, err := service.Start(t.Context(), config)
		if err == nil {
			t.Errorf("%s: the service started, and its end gave %v", limits, started.Close())
		} else if !strings.Contains(err.Error(), "insufficient memory") || !strings.Contains(err.Error(), "4 MiB in memory") {
			t.Errorf("%s: the cause is not named in %q", limits, err)
		}
	}
}
