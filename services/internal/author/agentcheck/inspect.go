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

	"github.com/palestra-arena/palestra/services/internal/program/build"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// inspect looks for what would stop the agent from even starting, and builds it. It
// returns its protocol, if it is an agent that we start.
func inspect(ctx context.Context, config Config, report *Report) recipe.Protocol {
	address, _ := seat.Parse(config.Seat.GetAgent())
	protocols := map[seat.Kind]recipe.Protocol{seat.Run: recipe.Stdio, seat.Controller: recipe.Controller, seat.Serve: recipe.GRPC}
	if protocol, ok := protocols[address.Kind]; ok {
		if detail, fix := inspectCommand(address.Target); detail != "" {
			report.add(Finding{"files", Failed, detail, fix})
		}
		return protocol
	}
	if address.Kind != seat.Path {
		return ""
	}
	r, err := config.Host.Recipe(address, "")
	if err == nil {
		err = config.Host.Build(ctx, config.Seat)
	}
	if failure, ok := errors.AsType[*build.Failure](err); ok {
		report.Log = failure.Log
		report.add(Finding{"files", Failed, failure.Cause, "mend the first error below; later ones may only follow from it."})
	} else if err != nil {
		report.add(Finding{"files", Failed, err.Error(), ""})
	} else {
		report.add(Finding{"files", Passed, describe(r), ""})
	}
	return r.Protocol
}

func describe(r recipe.Recipe) string {
	role := map[recipe.Protocol]string{
		recipe.Stdio: "speaks JSON lines", recipe.GRPC: "serves gRPC",
		recipe.Controller: "is a knight controller", recipe.Jugador: "is a player for the Belkan course's engine",
	}[r.Protocol]
	if r.Run != "" {
		return fmt.Sprintf("`%s` %s", r.Run, role)
	}
	return r.Main + " " + role
}

// inspectCommand explains the failures that a shell reports only as "not found" or
// "permission denied". It keeps to commands that plainly begin with a program.
func inspectCommand(line string) (detail, fix string) {
	program, plain := firstWord(line)
	if !plain || runtime.GOOS == "windows" {
		return "", ""
	}
	if !strings.Contains(program, "/") {
		if exec.Command("/bin/sh", "-c", `command -v "$0"`, program).Run() == nil {
			return "", ""
		}
		if _, err := os.Stat(program); err == nil {
			return program + " is not on the PATH", "write ./" + program + " for a file in this folder."
		}
		return program + " is not installed, or is not on the PATH", installAdvice(program)
	}
	file, err := os.Open(program)
	if err != nil {
		return err.Error(), "a command runs in the folder from which you call palestra: check the path."
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 256)) // what cannot be read cannot be run either
	shebang, _, _ := bytes.Cut(head, []byte("\n"))
	interpreter, isScript := strings.CutPrefix(string(shebang), "#!")
	if isScript && strings.HasSuffix(interpreter, "\r") {
		return fmt.Sprintf("the first line of %s ends in CRLF, as Windows saves it, so the system looks for %q", program, interpreter),
			"save it with LF line ends, or run `dos2unix " + program + "`."
	}
	if _, err := exec.LookPath(program); err != nil {
		return program + " is not executable", "run `chmod +x " + program + "`."
	}
	if words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(interpreter), "/usr/bin/env ")); isScript && len(words) > 0 && words[0][0] != '-' {
		if _, err := exec.LookPath(words[0]); err != nil {
			return fmt.Sprintf("the first line of %s asks for %s, which is not installed", program, words[0]), installAdvice(words[0])
		}
	}
	return "", ""
}

func firstWord(line string) (word string, plain bool) {
	line = strings.TrimSpace(line)
	end := " "
	if strings.IndexAny(line, `"'`) == 0 {
		end, line = line[:1], line[1:]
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
