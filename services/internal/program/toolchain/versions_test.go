package toolchain_test

import (
	"os"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

func TestVersionsAsToolsPrintThem(t *testing.T) {
	for _, c := range []struct {
		tool    toolchain.Tool
		version string
		tooOld  bool
	}{
		{toolchain.Python, "3.8.18", true}, {toolchain.Python, "3.9.0", false}, {toolchain.Python, "3.13.0rc1", false},
		{toolchain.Node, "12.22.9", true}, {toolchain.Node, "18.0.0", false},
		{toolchain.Go, "1.18.1", true}, {toolchain.Go, "1.23rc2", false}, {toolchain.Go, "devel go1.27-abc", false},
		{toolchain.Java, "1.8.0_392", true}, {toolchain.Javac, "11.0.22", true}, {toolchain.Java, "17", false},
		{toolchain.Java, "24-ea", false}, {toolchain.CXX, "4.8.5", true}, {toolchain.CXX, "13-win32", false},
	} {
		if err := c.tool.CheckVersion(toolchain.Installation{Version: c.version}); (err != nil) != c.tooOld {
			t.Errorf("%s %s: got %v", c.tool, c.version, err)
		}
	}
}

func TestTheSDKsAskForTheSameVersions(t *testing.T) {
	for file, want := range map[string]string{
		"python/pyproject.toml":   `requires-python = ">=` + toolchain.Python.MinVersion() + `"`,
		"js/package.json":         `"node": ">=` + toolchain.Node.MinVersion() + `"`,
		"java/pom.xml":            "<maven.compiler.source>" + toolchain.Javac.MinVersion() + "<",
		"../docs/student/sdks.md": "| Go | " + toolchain.Go.MinVersion() + " |",
	} {
		if text, err := os.ReadFile("../../../../clients/" + file); !strings.Contains(string(text), want) {
			t.Errorf("%s does not have %s (%v)", file, want, err)
		}
	}
}
