//go:build linux

package drills_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// Started as "node FILE", the tests' program is a NATS server with that configuration.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "node" {
		os.Exit(m.Run())
	}
	options, err := natsserver.ProcessConfigFile(os.Args[2])
	if err != nil {
		panic(err)
	}
	node, err := natsserver.NewServer(options)
	if err != nil {
		panic(err)
	}
	node.ConfigureLogger()
	node.Start()
	node.WaitForShutdown()
}

func freeAddresses(t *testing.T, n int) (addresses []string) {
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses
}

func TestKillingTheLeaderOfANATSCluster(t *testing.T) {
	t.Parallel()
	c := newCup(t)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	addresses, nodes := freeAddresses(t, 6), map[string]*built.Program{}
	for i, name := range []string{"a", "b", "c"} {
		c.write(
			name+".conf",
			fmt.Sprintf(
				"server_name: %s\nlisten: %q\njetstream { store_dir: %[1]q }\ncluster { name: drill, listen: %[3]q, routes: [\"nats://%s\"] }\n",
				name,
				addresses[i],
				addresses[3+i],
				strings.Join(addresses[3:], `", "nats://`),
			),
		)
		nodes[name] = c.startArgs(self, "node", name+".conf")
	}
	built.Eventually(t, "the cluster to form", func() bool {
		return strings.Contains(nodes["a"].Log()+nodes["b"].Log()+nodes["c"].Log(), "metadata leader")
	})
	urls := "nats://" + strings.Join(addresses[:3], ",nats://")
	s := c.serve("", "--cores 1 --in-process --nats "+urls)
	c.start("palestra worker --server %s --token %s --cores 1 --in-process", s.address, c.workerToken("", "lab"))
	organiser := c.start("palestra tournament run cup.yaml --json %s", s.reach)
	c.atRandom()

	conn, err := nats.Connect(urls)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	js, _ := jetstream.New(conn)
	var stream *jetstream.StreamInfo
	built.Eventually(t, "the stream's leader", func() bool {
		for stream = range js.ListStreams(t.Context()).Info() { //nolint:revive // there is only one
		}
		return stream != nil && stream.Cluster.Leader != ""
	})
	if stream.Config.Replicas != 3 {
		t.Errorf("the stream has %d replicas", stream.Config.Replicas)
	}
	nodes[stream.Cluster.Leader].Kill()
	c.openGate()
	c.check("", organiser)
}

// Three hosts, each a network namespace. The two workers' links end at the server.
func TestAPartitionThatHeals(t *testing.T) {
	t.Parallel()
	c, ip := newCup(t), need.Program(t, "ip")
	var hosts, on [3]string
	for i := range hosts {
		hosts[i] = "palestra-" + rand.Text()[:8]
		if output, err := exec.Command(ip, "netns", "add", hosts[i]).CombinedOutput(); err != nil {
			need.Skip(t, "making a network namespace needs root: %s", output)
		}
		t.Cleanup(func() { _ = exec.Command(ip, "netns", "delete", hosts[i]).Run() })
		on[i] = ip + " netns exec " + hosts[i]
		c.run("%s -n %s link set lo up", ip, hosts[i])
	}
	s := c.serve(on[0], "--listen 0.0.0.0:7400 --self-signed --cores 0 --lease 2s")
	pin, token := s.Await(`--pin (\S+)`), c.workerToken(on[0], "lab")
	var workers [3]*built.Program
	for i := 1; i <= 2; i++ {
		c.run("%s -n %s link add to%d type veth peer name eth0 netns %s", ip, hosts[0], i, hosts[i])
		c.run("%s -n %s address add 10.0.%d.1/24 dev to%[3]d", ip, hosts[0], i)
		c.run("%s -n %s address add 10.0.%d.2/24 dev eth0", ip, hosts[i], i)
		c.run("%s -n %s link set to%d up", ip, hosts[0], i)
		c.run("%s -n %s link set eth0 up", ip, hosts[i])
		workers[i] = c.start(
			"%s palestra worker --server 10.0.%d.1:7400 --token %s --pin %s --cores 1 --in-process",
			on[i],
			i,
			token,
			pin,
		)
	}
	organiser := c.start(
		"%s palestra tournament run cup.yaml --json %s --server localhost:7400 --pin %s",
		on[0],
		s.reach,
		pin,
	)

	c.awaitStopped(2)
	c.run("%s -n %s link set to1 down", ip, hosts[0])
	c.passes <- struct{}{} // the worker that is cut off finishes a game that it cannot return
	c.passes <- struct{}{}
	c.awaitWorkers(on[0], 2)
	c.run("%s -n %s link set to1 up", ip, hosts[0])
	workers[2].Signal(syscall.SIGTERM) // so the rest is up to the one that was cut off
	workers[2].Finish(0)
	c.openGate()
	c.check(on[0], organiser)
}
