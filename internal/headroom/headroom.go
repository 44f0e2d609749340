// Package headroom keeps a core free for each commit that is under way in this process.
//
// A log commits one batch at a time, so whatever delays a commit delays everything.
// With every core busy on requests, Go looks for the database's answers only each 10 ms,
// and a database on the same machine waits for a core too. The requests then end
// together, and the cores stand idle until the commits have caught up.
package headroom

import (
	"runtime"
	"sync"
)

var (
	freed = sync.NewCond(new(sync.Mutex))
	// commits and workers count what is running.
	commits, workers int
)

// Commit sets a core aside until done is called. It never waits.
func Commit() (done func()) {
	freed.L.Lock()
	defer freed.L.Unlock()
	return count(&commits)
}

// Work waits for a core, and holds it until done is called. One worker may always run,
// so a database that does not answer stops nothing. The work must not itself wait.
func Work() (done func()) {
	cores := runtime.GOMAXPROCS(0)
	freed.L.Lock()
	defer freed.L.Unlock()
	for workers > 0 && workers+commits >= cores {
		freed.Wait()
	}
	return count(&workers)
}

func count(running *int) (done func()) {
	*running++
	return func() {
		freed.L.Lock()
		defer freed.L.Unlock()
		*running--
		freed.Signal()
	}
}
