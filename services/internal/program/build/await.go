package build

import (
	"context"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/cpumeter"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/process"
)

// limitParts is the number of short waits that make up a build's time limit. If this process
// is suspended, the build loses only one of them.
const limitParts = 100

// runStep runs a step of a build to its end. The time that it waits for a core does not count
// towards the limit. If it may have passed the limit only through waiting, the error is not
// a *Failure, so that it is not cached and costs the author nothing.
func (p *project) runStep(ctx context.Context, job launch.Job, limit time.Duration) error {
	log := new(process.Log)
	job.Stdout = Relative(log)
	job.Stderr = job.Stdout
	meter := cpumeter.New(p.Launcher.Cores())
	defer meter.Stop()
	running, err := cpumeter.Follow(meter, func() (launch.Program, error) { return p.Launcher.Start(job) })
	if err != nil {
		return fmt.Errorf("start a build: %w", err)
	}
	defer running.Stop(0)

	part := max(limit/limitParts, time.Millisecond)
	beginning := meter.Read()
	for wall := time.Duration(0); meter.Last().Since(beginning).Remaining(wall, limit) > 0; wall += part {
		select {
		case <-running.Done():
			end := running.End()
			if end.Err == nil && !end.OK {
				return &Failure{Cause: buildCause(end, log), Log: log.String(), exit: end.Cause}
			}
			return end.Err
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(part):
		}
	}
	if meter.Read().Since(beginning).InDoubt(limit) {
		return fmt.Errorf("the machine was too busy to build it within %v: try again when it is less busy", limit)
	}
	running.Stop(0)
	return &Failure{Cause: fmt.Sprintf("its build took longer than the limit of %v", limit), Log: log.String()}
}
