//go:build bench

package bench

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
)

// addProfiler swaps in the build of the same components that has the pprof extension.
func (p *pipeline) addProfiler(t *testing.T) {
	c, extensions := p.collector, "pprof"
	if slices.Contains(c.Configs, e2e.Queued) {
		extensions += ", file_storage"
	}
	p.pprof, c.Program = e2e.FreeAddr(t), e2e.Path(t, benchCollector)
	c.Configs = append(c.Configs, fmt.Sprintf("{extensions: {pprof: {endpoint: %q}}, service: {extensions: [%s]}}", p.pprof, extensions))
}

// startProfile profiles the next -duration. Its result waits for the files.
func (p *pipeline) startProfile(t *testing.T, name string) (saved func()) {
	if p.pprof == "" {
		return func() {}
	}
	require.NoError(t, os.MkdirAll(*profiles, 0o750))
	done := make(chan struct{})
	go func() {
		defer close(done)
		p.saveProfile(t, fmt.Sprintf("profile?seconds=%.0f", max(1, duration.Seconds())), name+".cpu.prof")
	}()
	return func() {
		<-done
		p.saveProfile(t, "allocs", name+".allocs.prof")
	}
}

func (p *pipeline) saveProfile(t *testing.T, query, file string) {
	answer := e2e.Get(t, "http://"+p.pprof+"/debug/pprof/"+query)
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	require.NoError(t, os.WriteFile(filepath.Join(*profiles, file), []byte(answer.Body), 0o600))
}
