package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/toolledger/toolledger/internal/review"
)

// A checker verifies the whole ledger when asked to, one pass at a time, and remembers the outcome.
type checker struct {
	desk *review.Desk
	// asks carries the channel to close when the pass has ended.
	asks chan chan struct{}

	mu    sync.Mutex
	state status
}

// A status is all that is known of the ledger's soundness. It speaks of a moment, not of now.
type status struct {
	HasKey bool
	// Running is when the pass under way began, or zero.
	Running time.Time
	// Result is from the last pass that finished, which read the ledger as it was At that time.
	Result *review.Verification
	At     time.Time
	// Trouble is why the latest pass could not finish.
	Trouble string
	// Failure links to a page whose own check failed, at FailedAt, later than Result vouches for.
	Failure  string
	FailedAt time.Time
}

// Alarming reports that the latest word on the ledger is that it was tampered with.
func (s status) Alarming() bool { return s.Failure != "" || s.Result != nil && s.Result.Tampered }

func newChecker(desk *review.Desk) *checker {
	return &checker{desk: desk, asks: make(chan chan struct{}, 1), state: status{HasKey: len(desk.PublicKeys) > 0}}
}

func (c *checker) status() status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

// ask starts a pass unless one is under way. The channel closes when there is no more to wait for.
func (c *checker) ask() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	done := make(chan struct{})
	if !c.state.HasKey || !c.state.Running.IsZero() {
		close(done)
		return done
	}
	c.state.Running = time.Now()
	c.asks <- done
	return done
}

func (c *checker) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case done := <-c.asks:
			c.finish(c.desk.Verify(ctx, ""))
			close(done)
		}
	}
}

func (c *checker) finish(result *review.Verification, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := &c.state
	began := s.Running
	s.Running, s.Trouble = time.Time{}, ""
	if err != nil {
		s.Trouble = sentence(err.Error())
		// Faults that were found stay on show. A clean result does not outlive a pass that broke off.
		if s.Result != nil && s.Result.Verified {
			s.Result = nil
		}
		return
	}
	s.Result, s.At = result, began
	if s.FailedAt.Before(began) || result.Tampered {
		s.Failure = ""
	}
}

// noteFailure withdraws a clean result, because a part of the ledger has just failed its check.
func (c *checker) noteFailure(link string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state.Result == nil || !c.state.Result.Tampered {
		c.state.Failure, c.state.FailedAt = link, time.Now()
	}
}

func (s *site) verification(w http.ResponseWriter, r *http.Request) {
	render(s, w, http.StatusOK, "verification", view[struct{}]{frame: s.frame(r)})
}

func (s *site) startVerification(w http.ResponseWriter, r *http.Request) {
	// A small ledger is done in this time, and its reviewer never sees the page that waits.
	const patience = 2 * time.Second
	select {
	case <-s.checker.ask():
	case <-time.After(patience):
	}
	seeOther(w, r, "verification")
}
