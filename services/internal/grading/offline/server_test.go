package offline_test

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

func TestAServersWorkersGiveTheSameMarks(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"p2/assignment.yaml": shortBelkan, "p2/solution/agent.py": python(t, 3),
		"p2/hidden.yaml":     secret + "cases: [{points: 60, maps: [{size: 20}], reference: ./solution}]",
		"class/ana/agent.py": python(t, 2), "class/bea/agent.py": python(t, 1, "sys.exit('no')"),
	})
	said, output, err := os.Pipe()
	d.must(err)
	defer said.Close()
	server := d.command(built.Palestra(t), "serve", "--listen", "127.0.0.1:0", "--cores", "2")
	server.Stdout, server.Stderr = output, output
	d.must(server.Start())
	output.Close()
	defer server.Wait()         //nolint:errcheck // it is killed
	defer server.Process.Kill() //nolint:errcheck // or has ended

	found := map[string]string{}
	for lines := bufio.NewScanner(said); len(found) < 2; {
		if !lines.Scan() {
			t.Fatal("the server ended")
		}
		if match := regexp.MustCompile(`(TOKEN=|referee at )([^\s,]+)`).FindStringSubmatch(lines.Text()); match != nil {
			found[match[1]] = match[2]
		}
	}
	d.expect(
		d.palestra(
			fmt.Sprintf("grade p2 class --out there --server %s --token %s", found["referee at "], found["TOKEN="]),
		),
		"in this run: 5.",
	)
	d.palestra("grade p2 class --out here")
	there, here := d.read("there/grades.csv"), d.read("here/grades.csv")
	if there != here || d.marks("there")["ana"].String() != "ok 66.67" {
		t.Errorf("on the server:\n%s\nand here:\n%s", there, here)
	}
}
