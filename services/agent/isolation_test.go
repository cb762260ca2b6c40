package agent_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
)

func dependencies(t *testing.T, format string, packages ...string) string {
	list := exec.Command("go", append([]string{"list", "-deps", "-f", format}, packages...)...)
	list.Dir = built.Root()
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestNoAgentLinksATrueWorld(t *testing.T) {
	const world = "/world\n"
	if strings.Contains(dependencies(t, "{{.ImportPath}}", "./services/agent", "./clients/go/..."), world) {
		t.Error("an agent or the SDK imports a game's world")
	}
	if strings.Count(dependencies(t, "{{.ImportPath}}", "./services/palestra"), world) != 2 {
		t.Error("a world has moved, so this test no longer sees it")
	}
}

func TestTheSDKsCoreNeedsOnlyTheStandardLibrary(t *testing.T) {
	for module := range strings.FieldsSeq(dependencies(t, "{{with .Module}}{{.Path}}{{end}}", "./clients/go/agent")) {
		if module != "github.com/palestra-arena/palestra" {
			t.Errorf("it needs %s", module)
		}
	}
}
