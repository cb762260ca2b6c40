package agentcheck

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// inspect builds the agent, and reports what would stop it from even starting. It returns
// the agent's recipe. That of a command has only its protocol, and that of a service is empty.
func inspect(ctx context.Context, config Config, report *Report) recipe.Recipe {
	address, _ := seat.Parse(config.Seat.GetAgent())
	protocols := map[seat.Kind]recipe.Protocol{
		seat.Run:        recipe.Stdio,
		seat.Controller: recipe.Controller,
		seat.Serve:      recipe.GRPC,
	}
	if protocol, ok := protocols[address.Kind]; ok {
		if detail, fix := inspectCommand(address.Target); detail != "" {
			report.Fail("files", detail, fix)
		}
		return recipe.Recipe{Protocol: protocol}
	}
	if address.Kind != seat.Path {
		return recipe.Recipe{}
	}
	r, err := config.Host.Recipe(address, "")
	if err == nil {
		err = config.Host.Build(ctx, config.Seat, config.definition())
	}
	failure, buildFailed := errors.AsType[*build.Failure](err)
	switch {
	case buildFailed:
		report.Log = failure.Log
		report.Fail("files", failure.Cause, "fix the first error below; later ones may only follow from it.")
	case err != nil:
		report.Fail("files", err.Error(), "")
	default:
		report.Pass("files", describe(r, config.Host.Games()))
	}
	return r
}

// describe says which file or command is the agent, and how it talks.
func describe(r recipe.Recipe, games game.Catalog) string {
	subject := r.Main
	if r.Run != "" {
		subject = "`" + r.Run + "`"
	}
	switch {
	case r.Adapter != nil:
		return subject + " is a " + r.Adapter.Name
	case r.Protocol == recipe.Controller:
		return subject + " is a " + recipe.ControllerOf(games).Name
	case r.Protocol == recipe.GRPC:
		return subject + " serves gRPC"
	}
	return subject + " speaks JSON lines"
}

// inspectCommand explains the failures that a shell reports only as "not found" or
// "permission denied". It keeps to commands that plainly begin with a program.
func inspectCommand(line string) (detail, fix string) {
	program, plain := firstWord(line)
	if !plain || runtime.GOOS == "windows" {
		return "", ""
	}
	if strings.Contains(program, "/") {
		return inspectFile(program)
	}
	if exec.Command("/bin/sh", "-c", `command -v "$0"`, program).Run() == nil {
		return "", ""
	}
	if _, err := os.Stat(program); err == nil {
		return program + " is not on the PATH", "write ./" + program + " for a file in this folder."
	}
	return program + " is not installed, or is not on the PATH", installAdvice(program)
}

// inspectFile is inspectCommand for a program that is given by its path.
func inspectFile(program string) (detail, fix string) {
	file, err := os.Open(program)
	if err != nil {
		return err.Error(), "a command runs in the folder from which you call palestra: check the path."
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 256)) // what cannot be read cannot be run either
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	interpreter, isScript := strings.CutPrefix(string(firstLine), "#!")
	if isScript && strings.HasSuffix(interpreter, "\r") {
		const format = "the first line of %s ends in CRLF, as Windows saves it, so the system looks for %q"
		return fmt.Sprintf(
			format,
			program,
			interpreter,
		), "save it with LF line ends, or run `dos2unix " + program + "`."
	}
	if _, err := exec.LookPath(program); err != nil {
		return program + " is not executable", "run `chmod +x " + program + "`."
	}
	words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(interpreter), "/usr/bin/env "))
	if !isScript || len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return "", ""
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		detail = fmt.Sprintf("the first line of %s asks for %s, which is not installed", program, words[0])
		return detail, installAdvice(words[0])
	}
	return "", ""
}

// firstWord returns a command's first word without its quotes. It is plain if a shell would
// take it as it is.
func firstWord(line string) (word string, plain bool) {
	line = strings.TrimSpace(line)
	end := " "
	if strings.IndexAny(line, `"'`) == 0 {
		end = line[:1]
		line = line[1:]
	}
	word, _, _ = strings.Cut(line, end)
	return word, word != "" && !strings.ContainsAny(word, "=$`~*?;&|<>(){}!\\\"'\t\n")
}

func installAdvice(program string) string {
	if _, err := exec.LookPath(program + "3"); err == nil {
		return "write " + program + "3, which this machine has."
	}
	return "install it, or correct the name. `palestra doctor` shows the runtimes that this machine has."
}
