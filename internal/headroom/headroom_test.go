package headroom

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

func TestCommitsTakeCoresFromWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	synctest.Test(t, func(t *testing.T) {
		commits := []func(){Commit(), Commit(), Commit(), Commit()}
		var started atomic.Int64
		finish := make(chan struct{})
		defer close(finish)
		for range 5 {
			go func() {
				defer Work()()
				started.Add(1)
				<-finish
			}()
		}
		for i, want := range []int{1, 1, 1, 2} {
			synctest.Wait()
			assert.EqualValues(t, want, started.Load(), "with %d commits", len(commits)-i)
			commits[i]()
		}
		finish <- struct{}{}
		synctest.Wait()
		assert.EqualValues(t, 4, started.Load(), "three run and one has ended")
	})
}
