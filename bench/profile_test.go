//go:build bench

package bench

import (
	"fmt"
	"io"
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
	done := make(chan error, 1)
	go func() {
		done <- p.saveProfile(fmt.Sprintf("profile?seconds=%.0f", max(1, duration.Seconds())), name+".cpu.prof")
	}()
	return func() {
		require.NoError(t, <-done)
		require.NoError(t, p.saveProfile("allocs", name+".allocs.prof"))
	}
}

func (p *pipeline) saveProfile(query, file string) error {
	response, err := http.Get("http://" + p.pprof + "/debug/pprof/" + query)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return e2e.Answer{Status: response.StatusCode, Body: string(body)}
	}
	return os.WriteFile(filepath.Join(*profiles, file), body, 0o600)
}
