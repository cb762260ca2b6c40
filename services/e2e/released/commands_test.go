package released_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var (
	flagLine    = regexp.MustCompile(`(?m)^ {2,6}(?:(-\w), )?--(\[no-\])?([\w-]+)(=?)`)
	variable    = regexp.MustCompile(`\$PALESTRA_\w+`)
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`)
)

// listOptions returns a line for each flag and environment variable in the help of a
// command and its subcommands, such as "course publish --due=".
func listOptions(t *testing.T, program, command string) []string {
	t.Helper()
	output, err := exec.Command(program, append(strings.Fields(command), "--help")...).Output()
	if err != nil {
		t.Fatalf("palestra %s --help: %v", command, err)
	}
	help := string(output)
	usage, _, _ := strings.Cut(help, "\n")
	if strings.Contains(usage, "<command>") {
		var lines []string
		for _, child := range commandLine.FindAllStringSubmatch(help, -1) {
			lines = append(lines, listOptions(t, program, child[1])...)
		}
		return lines
	}

	options := variable.FindAllString(help, -1)
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		short, negatable, name, equals := match[1], match[2] != "", match[3], match[4]
		options = append(options, "--"+name+equals)
		if short != "" {
			options = append(options, short)
		}
		if negatable {
			options = append(options, "--no-"+name)
		}
	}
	var lines []string
	for _, option := range options {
		lines = append(lines, command+" "+option)
	}
	return lines
}

func TestCommandsAndFlagsAreStillThere(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release, program string) {
		missing, err := r.missingLines("flags.txt", listOptions(t, program, ""))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range missing {
			t.Errorf("`palestra %s` is gone", line)
		}
	})
}
