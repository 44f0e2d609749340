package guard

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"
)

// A Store keeps pending approvals. Guards that share one can resume each other's calls,
// also after a restart. An approval that it loses is refused.
//
// Values hold a call's arguments unredacted, and whoever can change them can change
// what a person is taken to have seen. A Store must be safe for concurrent use.
type Store interface {
	// Put saves a value under a new key. It may be dropped after until.
	Put(ctx context.Context, key string, value []byte, until time.Time) error
	// Take removes a value and returns it, or returns nil if there is none.
	// It must return a value once at most, even to concurrent callers or after a crash,
	// as SQL's DELETE ... RETURNING does.
	Take(ctx context.Context, key string) ([]byte, error)
}

const (
	// maxPendingBytes is room for some 100,000 usual approvals, or 25 of the largest.
	maxPendingBytes = 64 << 20
	sweepInterval   = time.Second
)

type memoryStore struct {
	mu     sync.Mutex
	values map[string]storedValue
	size   int
	swept  time.Time
}

type storedValue struct {
	value []byte
	until time.Time
}

func (s *memoryStore) Put(_ context.Context, key string, value []byte, until time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := time.Now(); now.Sub(s.swept) >= sweepInterval {
		s.swept = now
		s.dropBefore(now)
		if s.size > maxPendingBytes/2 {
			// Expired approvals are kept only to name the fault. Live ones need the room more.
			s.dropBefore(now.Add(keepExpired))
		}
	}
	if s.size+len(value) > maxPendingBytes {
		return errors.New("pending approvals fill 64 MiB: wait until some are answered or expire, or set Config.Store")
	}
	if s.values == nil {
		s.values = map[string]storedValue{}
	}
	s.values[key] = storedValue{value, until}
	s.size += len(value)
	return nil
}

func (s *memoryStore) dropBefore(t time.Time) {
	maps.DeleteFunc(s.values, func(_ string, v storedValue) bool {
		if v.until.Before(t) {
			s.size -= len(v.value)
		}
		return v.until.Before(t)
	})
}

func (s *memoryStore) Take(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	value := s.values[key].value
	delete(s.values, key)
	s.size -= len(value)
	return value, nil
}
