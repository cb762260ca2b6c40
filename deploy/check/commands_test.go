package check_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// checkCommand fails unless the real program knows a command's flags and settings.
func checkCommand(t *testing.T, where string, args, settings []string) {
	t.Helper()
	if len(args) > 0 && args[0] == "worker" { // which is short for this
		args = slices.Insert(slices.Clone(args), 1, "start")
	}
	help, err := exec.Command(os.Getenv("PALESTRA"), append(args, "--help")...).CombinedOutput()
	if err != nil || len(args) == 0 {
		t.Errorf("%s: palestra %v: %v\n%s", where, args, err, help)
	}
	for _, name := range settings {
		// The cache is the one setting that has no flag.
		if name != "PALESTRA_CACHE" && !strings.Contains(string(help), "$"+name+")") {
			t.Errorf("%s: palestra %v does not read %s", where, args, name)
		}
	}
}

func TestKubernetesCommands(t *testing.T) {
	workloads, _ := manifests(t)
	for _, w := range workloads {
		c := w.pod.Spec.Containers[0]
		var settings []string
		for _, variable := range c.Env {
			settings = append(settings, variable.Name)
		}
		checkCommand(t, c.Name, c.Args, settings)
	}
}

func TestComposeCommands(t *testing.T) {
	var compose struct {
		Services map[string]struct {
			Build       struct{ Context, Dockerfile, Target string }
			Command     []string
			Environment map[string]string
		}
	}
	err := json.Unmarshal([]byte(read(t, os.Getenv("COMPOSE"))), &compose)
	if err != nil || len(compose.Services) == 0 {
		t.Fatalf("no services: %v", err)
	}
	for name, s := range compose.Services {
		checkCommand(t, name, s.Command, slices.Collect(maps.Keys(s.Environment)))
		if !strings.Contains(read(t, filepath.Join(s.Build.Context, s.Build.Dockerfile)), " AS "+s.Build.Target+"\n") {
			t.Errorf("%s is built from %s, which is no stage", name, s.Build.Target)
		}
	}
}

func TestUnitCommands(t *testing.T) {
	units, _ := filepath.Glob("../systemd/*.service")
	if len(units) == 0 {
		t.Fatal("no units")
	}
	for _, path := range units {
		unit := read(t, path)
		command := regexp.MustCompile(`(?m)^ExecStart=/usr/local/bin/palestra(.*)`).FindStringSubmatch(unit)
		checkCommand(t, path, strings.Fields(command[1]), regexp.MustCompile(`PALESTRA_\w+`).FindAllString(unit, -1))
	}
}

func TestDockerfile(t *testing.T) {
	dockerfile := read(t, "../Dockerfile")
	for _, command := range regexp.MustCompile(`(?m)^CMD (.*)`).FindAllStringSubmatch(dockerfile, -1) {
		var args []string
		_ = json.Unmarshal([]byte(command[1]), &args) // no arguments fail below
		checkCommand(t, "Dockerfile", args, nil)
	}
	version := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(read(t, "../../go.mod"))[1]
	if !strings.Contains(dockerfile, "FROM golang:"+version+"-") {
		t.Errorf("it does not build with Go %s", version)
	}

	list := exec.Command(
		"go",
		"list",
		"-deps",
		"-f",
		"{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}",
		"./services/palestra",
	)
	list.Dir = "../.."
	packages, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	ignore := read(t, "../Dockerfile.dockerignore")
	for name := range strings.FieldsSeq(string(packages)) {
		if folder := strings.Split(name, "/")[3]; !strings.Contains(ignore, "\n!"+folder+"\n") {
			t.Errorf("%s is left out of the build's context", name)
		}
	}
}

// A user other than root cannot make a data folder at the top of an image.
func TestEveryImageHasADataFolderOfItsUser(t *testing.T) {
	images := 0
	for stage := range strings.SplitSeq(read(t, "../Dockerfile"), "\nFROM ") {
		user := regexp.MustCompile(`(?m)^USER (\S+)`).FindStringSubmatch(stage)
		if user == nil {
			continue
		}
		images++
		name, _, _ := strings.Cut(stage, "\n")
		data := regexp.MustCompile(`(?m)^ENV .*PALESTRA_DATA=(\S+)`).FindStringSubmatch(stage)
		if data == nil || !regexp.MustCompile(`(?m)^COPY .*--chown=`+user[1]+` \S+ `+data[1]+`$`).MatchString(stage) {
			t.Errorf("%s cannot run `serve`: it has no $PALESTRA_DATA that %s owns", name, user[1])
		}
	}
	if images == 0 {
		t.Error("no image was found")
	}
}
