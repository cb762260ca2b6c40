package grading

import (
	"context"
	"sync"
)

// sharedCalls lets callers who need the same value at the same time share one call.
// Unlike a singleflight.Group, it keeps their contexts apart: cancelling one caller
// neither fails the others nor leaves a call running. The zero value is ready for use.
type sharedCalls[T any] struct {
	mu    sync.Mutex
	byKey map[string]*sharedCall[T]
}

type sharedCall[T any] struct {
	done chan struct{} // closed once the other fields are set

	value     T
	err       error
	cancelled bool
}

// do returns the outcome of compute, or of another caller's that is running under the
// same key. If that caller is cancelled, one of those who wait takes over.
func (s *sharedCalls[T]) do(ctx context.Context, key string, compute func() (T, error)) (T, error) {
	for {
		call, isNew := s.join(key)
		if isNew {
			call.value, call.err = compute()
			call.cancelled = call.err != nil && ctx.Err() != nil
			s.end(key, call)
			return call.value, call.err
		}
		select {
		case <-call.done:
			if !call.cancelled {
				return call.value, call.err
			}
		case <-ctx.Done():
			var none T
			return none, context.Cause(ctx)
		}
	}
}

func (s *sharedCalls[T]) join(key string) (call *sharedCall[T], isNew bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if running := s.byKey[key]; running != nil {
		return running, false
	}
	if s.byKey == nil {
		s.byKey = map[string]*sharedCall[T]{}
	}
	s.byKey[key] = &sharedCall[T]{done: make(chan struct{})}
	return s.byKey[key], true
}

func (s *sharedCalls[T]) end(key string, call *sharedCall[T]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byKey, key)
	close(call.done)
}
