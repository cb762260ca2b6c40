package runtimes_test

import (
	"os"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/runtimes"
)

func TestVersionsAsToolsPrintThem(t *testing.T) {
	for _, c := range []struct {
		tool    runtimes.Tool
		version string
		tooOld  bool
	}{
		{runtimes.Python, "3.8.18", true}, {runtimes.Python, "3.9.0", false}, {runtimes.Python, "3.13.0rc1", false},
		{runtimes.Node, "12.22.9", true}, {runtimes.Node, "18.0.0", false},
		{runtimes.Go, "1.18.1", true}, {runtimes.Go, "1.23rc2", false}, {runtimes.Go, "devel go1.27-abc", false},
		{runtimes.Java, "1.8.0_392", true}, {runtimes.Javac, "11.0.22", true}, {runtimes.Java, "17", false},
		{runtimes.Java, "24-ea", false}, {runtimes.CXX, "4.8.5", true}, {runtimes.CXX, "13-win32", false},
	} {
		if err := c.tool.CheckVersion(runtimes.Runtime{Version: c.version}); (err != nil) != c.tooOld {
			t.Errorf("%s %s: got %v", c.tool, c.version, err)
		}
	}
}

func TestTheSDKsAskForTheSameVersions(t *testing.T) {
	for file, want := range map[string]string{
		"python/pyproject.toml": `requires-python = ">=` + runtimes.Python.MinVersion() + `"`,
		"js/package.json":       `"node": ">=` + runtimes.Node.MinVersion() + `"`,
		"java/pom.xml":          "<maven.compiler.source>" + runtimes.Javac.MinVersion() + "<",
		"../docs/sdks.md":       "| Go | " + runtimes.Go.MinVersion() + " |",
	} {
		if text, err := os.ReadFile("../../../clients/" + file); !strings.Contains(string(text), want) {
			t.Errorf("%s does not have %s (%v)", file, want, err)
		}
	}
}
