//go:build linux

package drills_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/trust"
)

// awaitProcess returns the id of a process of the drill whose command line begins so.
func (d *drill) awaitProcess(prefix string) (id int) {
	built.Eventually(d.t, prefix, func() bool {
		for candidate, line := range d.processes() {
			if strings.HasPrefix(line, prefix) {
				id = candidate
			}
		}
		return id != 0
	})
	return id
}

func TestCtrlCLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	play := d.startArgs(
		"palestra",
		"play",
		"knights",
		"mcts",
		"serve:trap '' TERM; /bin/sleep 200 & /bin/sleep 201",
		"--start-time",
		"10m",
	)
	d.awaitProcess(d.palestra + " agent serve")
	d.awaitProcess("/bin/sleep 200")
	play.Signal(os.Interrupt)
	play.Finish(130)
	d.awaitNoProcess()
	if left, _ := filepath.Glob(filepath.Join(d.folder, "*")); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

// held is an opponent whose first turn lasts until the test says.
func (d *drill) held() (spec string, reached <-chan struct{}, release func()) {
	arrivals, gate := make(chan struct{}, 10), make(chan struct{})
	return d.serveHere(func() {}, func(ctx context.Context, turn int) {
		if turn == 1 {
			arrivals <- struct{}{}
			select {
			case <-gate:
			case <-ctx.Done():
			}
		}
	}), arrivals, func() { close(gate) }
}

func TestABuiltInAgentsDeathIsNobodysLoss(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	opponent, reached, release := d.held()
	play := d.start("palestra play knights greedy %s --json --move-time 10m", opponent)
	<-reached
	if err := syscall.Kill(d.awaitProcess(d.palestra+" agent serve"), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	release()
	if result := play.Finish(0).Out(); strings.Count(result, `"status":"ok"`) != 2 || len(reached) != 1 {
		t.Errorf("the match should have been played again, and gave %s", result)
	}
}

func TestAFrozenRefereeCostsNoAgentItsTurn(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	opponent, reached, release := d.held()
	play := d.start("palestra play knights greedy %s --json --in-process --move-time 3s", opponent)
	<-reached
	play.Signal(syscall.SIGSTOP)
	time.Sleep(4 * time.Second)
	play.Signal(syscall.SIGCONT)
	release()
	if result := play.Finish(0).Out(); strings.Count(result, `"status":"ok"`) != 2 {
		t.Errorf("got %s", result)
	}
}

func TestAFrozenRefereeFailsNoBuild(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	if err := os.Mkdir(filepath.Join(d.folder, "slow"), 0o700); err != nil {
		t.Fatal(err)
	}
	const agent = "build: until test -e %s/thawed; do /bin/sleep 0.1; done\nrun: %s move --agent greedy\nprotocol: controller\n"
	d.write("slow/agent.yaml", fmt.Sprintf(agent, d.folder, d.palestra))
	d.write(
		"cup.yaml",
		"game: knights\ngames: 2\nmove_time: 600s\nlimits: {build_time: 5s}\nagents: [random, slow=./slow]\n",
	)
	organiser := d.start("palestra tournament run cup.yaml --json --in-process")
	d.awaitProcess("/bin/sh -c until")
	organiser.Signal(syscall.SIGSTOP)
	time.Sleep(6 * time.Second)
	d.write("thawed", "")
	organiser.Signal(syscall.SIGCONT)
	if standings := organiser.Finish(0).Out(); strings.Count(standings, `"failures":{}`) != 2 {
		t.Errorf("got %s", standings)
	}
}

func TestAGuardedAgentServiceFinishesItsMatchOnSIGTERM(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	certificate, key, err := trust.SelfSign(rand.Reader, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	d.write("cert.pem", string(certificate))
	d.write("key.pem", string(key))
	service := d.start(
		"palestra agent serve --listen 127.0.0.1:0 --tls-cert cert.pem --tls-key key.pem --token sesame --drain 10m",
	)
	command := "palestra play knights grpcs://" + service.Await(`at (\S+)\n`) + "/greedy %s --json --move-time 10m %s"
	for flags, want := range map[string]string{"--agent-token sesame": "unknown authority", "--agent-ca cert.pem": "asks for a token"} {
		result := d.run(command, "random", flags)
		if !strings.Contains(result, `"no_start"`) || !strings.Contains(result, want) {
			t.Errorf("with only %s: %s", flags, result)
		}
	}

	opponent, reached, release := d.held()
	play := d.start(command, opponent, "--agent-token sesame --agent-ca cert.pem")
	<-reached
	service.Signal(syscall.SIGTERM)
	release()
	if result := play.Finish(0).Out(); strings.Count(result, `"status":"ok"`) != 2 {
		t.Errorf("got %s", result)
	}
	service.Finish(0)
}
