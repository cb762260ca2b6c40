package starter_test

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/internal/author/starter"
)

// overStdio starts a probe as a referee would. Hanging up closes its stdin, and
// returns its log and exit status.
func overStdio(t *testing.T, f folder, command string) (_ peer, hangUp func() (string, int)) {
	t.Helper()
	agent := f.program(t, command, "PALESTRA_STDIO=1")
	stdin, err := agent.StdinPipe()
	must(t, err)
	stdout, err := agent.StdoutPipe()
	must(t, err)
	agent.start(t)

	lines := bufio.NewReader(stdout)
	send := func(line string) {
		_, err := io.WriteString(stdin, strings.ReplaceAll(line, "\n", "")+"\n")
		must(t, err)
	}
	receive := func() (*agentv1.AgentMessage, error) {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return nil, err
		}
		message := new(agentv1.AgentMessage)
		return message, protojson.Unmarshal(line, message)
	}
	return peer{t, send, receive}, func() (string, int) {
		stdin.Close()
		if rest, _ := io.ReadAll(lines); len(rest) > 0 {
			t.Errorf("it also wrote %q", rest)
		}
		return agent.wait()
	}
}

func TestSDKsOverStdio(t *testing.T) {
	t.Parallel()
	for _, language := range starter.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			f, command := newProbe(t, language), probes[language].run

			var random string
			t.Run("a whole conversation, with prints in the log", func(t *testing.T) {
				agent, hangUp := overStdio(t, f, command)
				random = agent.firstTurn(1)
				agent.rejectFirstTurn()
				agent.resumeAndEnd()
				log, status := hangUp()
				contains(t, log, "noise at load", "noise in act", "ended step_limit 12.5")
				if status != 0 {
					t.Errorf("exit status %d", status)
				}
			})

			t.Run("the seed decides the dice, and a closed stream ends the program", func(t *testing.T) {
				agent, hangUp := overStdio(t, f, command)
				if same, other := agent.firstTurn(1), agent.firstTurn(2); same != random || other == random {
					t.Errorf("seeds 1, 1 and 2 gave %s, %s and %s", random, same, other)
				}
				if _, status := hangUp(); status != 0 {
					t.Errorf("exit status %d", status)
				}
			})

			failures := map[string]string{"exception": "probe failure"}
			if language == "cpp" {
				failures["signal"] = "The agent crashed"
			}
			for how, message := range failures {
				t.Run("the stack is shown after its "+how, func(t *testing.T) {
					agent, hangUp := overStdio(t, f, command)
					agent.begin(startLine(1, false, `"fail": "`+how+`"`))
					agent.send(observationLine(1, ""))
					log, status := hangUp()
					contains(t, log, message, "explode", probes[language].main)
					// The referee quotes the last line. In C++ that gives the place.
					last := log[strings.LastIndex(strings.TrimSpace(log), "\n"):]
					if !strings.Contains(last, "It crashed in explode(") {
						contains(t, last, message)
					}
					if status == 0 {
						t.Error("exit status 0")
					}
				})
			}

			t.Run("the wrong game is named", func(t *testing.T) {
				agent, hangUp := overStdio(t, f, command)
				agent.send(strings.Replace(startLine(1, false, ""), `"game": "belkan"`, `"game": "knights"`, 1))
				log, _ := hangUp()
				contains(t, log, "plays belkan, not knights")
			})

			t.Run("a direct run plays match after match, and prints freely", func(t *testing.T) {
				stdout, stderr := f.run(t, command+" --steps 3 --games 2 --json")
				contains(t, stdout, "noise in act")
				if strings.Count(stdout, "ended step_limit") != 2 || strings.Count(stderr, `"status":"ok"`) != 2 {
					t.Errorf("want two matches, got:\n%s\n%s", stdout, stderr)
				}
			})

			t.Run("a direct run says how to find palestra", func(t *testing.T) {
				contains(
					t,
					f.fail(t, command, "PALESTRA_BIN=./absent"),
					"cannot start ./absent: put palestra on the PATH",
				)
			})
		})
	}
}
