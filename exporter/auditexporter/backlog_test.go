package auditexporter

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestBacklog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b backlog
		b.stored(2_000, time.Millisecond)
		b.bytes.Store(100 << 20)
		assert.False(t, b.hopeless(), "nothing has waited")
		b.oldest.Store(time.Now().UnixNano())
		time.Sleep(time.Second)
		assert.Equal(t, time.Second, b.lag())
		assert.True(t, b.hopeless())
		b.stored(4<<20, 50*time.Millisecond)
		assert.False(t, b.hopeless(), "at this pace it drains in time")
	})
}
