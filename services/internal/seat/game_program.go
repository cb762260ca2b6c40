package seat

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

const (
	// maxIdleGames is how many programs a host keeps for later matches.
	maxIdleGames = 16
	// maxGameAge is how long a program is used for new matches. It keeps what they use together far
	// below a sandbox's limits, and ends a slow leak.
	maxGameAge = time.Minute
)

// gameProgramID is equal for two matches if one running program can serve both.
type gameProgramID struct{ address, environment string }

// gameProgram is a running game that speaks JSON lines. It is a protocol.Link.
type gameProgram struct {
	*protocol.Lines
	host    *Host
	id      gameProgramID
	files   *workspaceSeat
	pipes   *pipes
	started time.Time
}

// startGameProgram starts a game whose files have been built. The program owns them from then on.
func (h *Host) startGameProgram(id gameProgramID, files *workspaceSeat) (protocol.Link, error) {
	started, err := startPipes(files.program)
	files.meter.Stop() // no clock of an agent depends on the game's waits
	if err != nil {
		files.Close()
		return nil, fmt.Errorf("start the game: %w", err)
	}
	p := &gameProgram{host: h, id: id, files: files, pipes: started, started: h.config.Now()}
	p.Lines = protocol.NewLines(protocol.Process{
		Stdin: started.stdin, Stdout: started, Log: files.output, Kill: started.abort, Explain: p.explainEnd,
	})
	return p, nil
}

// explainEnd says why the program's output has ended.
func (p *gameProgram) explainEnd() error {
	running := p.pipes.running
	if !running.Await(exitGrace) {
		return errors.New("it closed its stdout")
	}
	if err := running.End().Err; err != nil {
		return err
	}
	return errors.New(p.files.cause(running))
}

// Log stops the program, since only then has all of its output been read.
func (p *gameProgram) Log() string {
	p.pipes.abort()
	return p.files.log.String()
}

// Release keeps the program for a later match, or stops it.
func (p *gameProgram) Release(reusable bool) {
	if !reusable || p.isOld() {
		p.stop()
		return
	}
	games := &p.host.games
	games.mu.Lock()
	defer games.mu.Unlock()
	games.idle = append(games.idle, p)
	if len(games.idle) > maxIdleGames {
		games.idle[0].stop()
		games.idle = slices.Delete(games.idle, 0, 1)
	}
}

func (p *gameProgram) isOld() bool { return p.host.config.Now().Sub(p.started) > maxGameAge }

func (p *gameProgram) stop() {
	p.pipes.abort()
	p.files.Close()
}

// takeIdleGame returns a program that was kept for a game's next match, or nil.
func (h *Host) takeIdleGame(id gameProgramID) *gameProgram {
	h.games.mu.Lock()
	defer h.games.mu.Unlock()
	i := slices.IndexFunc(h.games.idle, func(p *gameProgram) bool { return p.id == id })
	if i < 0 {
		return nil
	}
	kept := h.games.idle[i]
	h.games.idle = slices.Delete(h.games.idle, i, i+1)
	return kept
}
