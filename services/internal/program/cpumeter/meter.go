// Package cpumeter measures how long a program runs, and how long other programs keep it
// waiting for a core. Only Linux reports this. Elsewhere, a meter always reads zero.
package cpumeter

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/palestra-arena/palestra/internal/cputime"
)

// period is the time between two samples. A program that ends sooner is never sampled.
const period = 50 * time.Millisecond

// Program is a started program, with all that it starts in turn.
type Program interface {
	// Root returns the id of its first process, and whether that process is a sandbox's
	// supervisor rather than a part of the program.
	Root() (pid int, supervisor bool)
	// Done is closed once it has ended.
	Done() <-chan struct{}
	// CPU returns the CPU time that it used. It waits until it is done.
	CPU() time.Duration
}

// Meter is a cputime.Meter for the programs of one seat or one build, which run one after
// another. It samples them in the background, and is safe for several goroutines.
type Meter struct {
	last    atomic.Pointer[cputime.Reading]
	engaged atomic.Bool

	mu       sync.Mutex
	timer    *time.Timer // nil unless it is sampling
	starting bool
	program  Program
	endedCPU time.Duration // of the earlier programs, since the last sample
	sampled  time.Time
	tree     tree
	idle     idleGauge
	account  account
}

// New returns a meter for programs that may use the given number of cores. After Follow or Watch,
// the caller must call Stop.
func New(cores int) *Meter {
	m := &Meter{account: account{cores: min(cores, runtime.NumCPU())}}
	m.last.Store(new(cputime.Reading))
	return m
}

// Follow calls start, and measures the program that it returns. The program before it
// must be done. On a busy machine, the time that start takes counts as waiting.
func Follow[P Program](m *Meter, start func() (P, error)) (P, error) {
	m.beginStart()
	program, err := start()
	if err == nil {
		m.Watch(program)
	}
	return program, err
}

// Watch measures a program that is already running.
func (m *Meter) Watch(program Program) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.starting = false
	m.program = program
	m.beginSampling()
}

func (m *Meter) beginStart() {
	m.Engage()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.program != nil {
		m.endedCPU += m.tree.finish(m.program.CPU())
	}
	m.starting = true
	m.program = nil
	m.tree = tree{}
	m.beginSampling()
}

func (m *Meter) beginSampling() {
	if m.timer == nil {
		m.sampled = time.Now()
		m.timer = time.AfterFunc(period, m.tick)
	}
}

// Engage says that the program has been given something to do. Its work may be over before
// the next sample, which could not otherwise tell it from a program that sleeps.
func (m *Meter) Engage() { m.engaged.Store(true) }

// Last implements cputime.Meter.
func (m *Meter) Last() cputime.Reading { return *m.last.Load() }

// Read implements cputime.Meter.
func (m *Meter) Read() cputime.Reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer != nil {
		m.sample()
	}
	return m.Last()
}

// Asleep reports whether the program is alive and has no work to do at this moment.
func (m *Meter) Asleep() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.program == nil {
		return false
	}
	var sleepers int
	for _, th := range readTree(m.program.Root()).threads {
		switch {
		case th.supervisor:
		case th.state == runnable:
			return false
		case th.state == asleep:
			sleepers++
		}
	}
	return sleepers > 0
}

// Stop ends the sampling.
func (m *Meter) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer != nil {
		m.timer.Stop()
		m.timer = nil
	}
}

func (m *Meter) tick() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer != nil {
		m.sample()
		m.timer.Reset(period)
	}
}

// sample accounts for the time since the last sample. The caller holds mu.
func (m *Meter) sample() {
	var s sample
	if m.program != nil {
		select {
		case <-m.program.Done():
			s.cpu = m.tree.finish(m.program.CPU())
		default:
			s = m.tree.advance(readTree(m.program.Root()))
		}
	}
	now := time.Now()
	s.length = now.Sub(m.sampled)
	s.cpu += m.endedCPU
	s.engaged = m.engaged.Swap(false) || m.starting
	s.idleCores = m.idle.read(now)
	m.sampled = now
	m.endedCPU = 0

	reading := m.account.add(s)
	m.last.Store(&reading)
}
