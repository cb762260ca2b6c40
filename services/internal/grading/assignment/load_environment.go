package assignment

import (
	"maps"

	"github.com/palestra-arena/palestra/services/internal/program/environment"
)

// readEnvironment adds the environment to the seats' limits, and keeps its files for the handout.
func (p part) readEnvironment() error {
	limits, supplies, err := p.keys.Environment.AddTo(p.limits, p.File, p.fsys)
	if err != nil {
		return err
	}
	p.limits = limits
	p.Environment = limits.GetEnvironment()
	p.supplied = supplies.Bundle
	if p.supplied == nil {
		return nil
	}
	maps.Copy(p.files, supplies.Sources)
	if err := p.countBytes(len(p.supplied.Bytes())); err != nil {
		return p.Errorf(environment.Key, "%w", err)
	}
	return nil
}
