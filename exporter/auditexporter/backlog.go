package auditexporter

import (
	"sync/atomic"
	"time"
)

const (
	// settle is how long a burst may queue before the pace of commits is believed.
	// The small commits of a quiet spell say little about large ones.
	settle = 500 * time.Millisecond
	// longestWait is half of answerWithin, as the estimate is rough.
	longestWait = answerWithin / 2
)

// A backlog follows the work that one signal has accepted and not yet committed.
type backlog struct {
	// oldest is when the batch now being stored was accepted, in nanoseconds, or 0.
	oldest atomic.Int64
	// bytes are those of the requests that exporterhelper has not yet answered.
	bytes atomic.Int64
	// bytesPerSecond is the pace of the last batch that was stored.
	bytesPerSecond atomic.Int64
}

func (b *backlog) lag() time.Duration {
	if oldest := b.oldest.Load(); oldest != 0 {
		return time.Since(time.Unix(0, oldest))
	}
	return 0
}

func (b *backlog) stored(bytes int, took time.Duration) {
	b.bytesPerSecond.Store(int64(float64(bytes) / max(took, time.Microsecond).Seconds()))
}

// hopeless reports whether a request that waited for its commit would run out of time.
// It is better refused at once: it would be stored all the same, and then sent again.
func (b *backlog) hopeless() bool {
	pace := b.bytesPerSecond.Load()
	return b.lag() > settle && pace > 0 && b.bytes.Load() > pace*int64(longestWait/time.Second)
}
