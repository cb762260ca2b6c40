package starter_test

import (
	"bufio"
	"io"
	"regexp"
	"testing"
)

// startAndRead starts a program, and returns a function that reads its output as far
// as the next match of a pattern, and gives the pattern's group.
func startAndRead(t *testing.T, p *program) func(pattern string) string {
	t.Helper()
	output, err := p.StdoutPipe()
	must(t, err)
	p.Stderr = p.Stdout
	p.start(t)
	lines := bufio.NewScanner(io.TeeReader(output, &p.log))
	return func(pattern string) string {
		t.Helper()
		for wanted := regexp.MustCompile(pattern); lines.Scan(); {
			if match := wanted.FindStringSubmatch(lines.Text()); match != nil {
				return match[1]
			}
		}
		t.Fatalf("its output ended with nothing like %s", pattern)
		return ""
	}
}

func TestStartersJoinARealReferee(t *testing.T) {
	t.Parallel()
	for _, language := range grpcLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			f := newStarter(t, language, "knights")
			agent := f.withGRPC(t, language)
			server := startAndRead(
				t,
				f.program(t, "palestra serve --listen 127.0.0.1:0 --self-signed", "PALESTRA_DATA="+t.TempDir()),
			)
			token := "PALESTRA_TOKEN=" + server(`PALESTRA_TOKEN=(\S+)`)
			pin := " --pin " + server(`--pin (\S+)`)
			where := " --server " + server(`the referee at (\S+),`) + pin

			play := startAndRead(
				t,
				f.program(t, "palestra play knights join random --move-time 1m --json"+where, token),
			)
			f.run(t, agent+" join --ticket "+play(`--ticket (\S+)`)+where)
			if winner := play(`"winner":(\d)`); winner != "1" {
				t.Errorf("the winner is %s", winner)
			}
		})
	}
}
