//go:build bench

package bench

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"text/tabwriter"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
)

type row struct {
	name string
	measurement
	// ratio compares the row with what against names.
	ratio   float64
	against string
}

func (s *session) add(name string, m measurement, against string, ratio float64) {
	s.rows = append(s.rows, row{name: name, measurement: m, against: against, ratio: ratio})
}

func (s *session) print(t *testing.T) {
	fs, err := procfs.NewDefaultFS()
	require.NoError(t, err)
	cpus, err := fs.CPUInfo()
	require.NoError(t, err)
	const query = `SELECT format('Postgres %s, fsync %s', current_setting('server_version'), current_setting('fsync'))`
	fmt.Printf("\n%d cores of %s; %s; %s\n\n", runtime.NumCPU(), cpus[0].ModelName, runtime.Version(),
		e2e.Column[string](t, s.cluster.DSN("postgres"), query)[0])

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "scenario\tper s\tratio\tgo µs\tpg µs\tload µs\tp50 ms\tp99 ms\trefused\tpeak MB\tmapped MB\tdisk B\tother cores")
	for _, r := range s.rows {
		fmt.Fprintln(table, strings.Join(r.cells(), "\t"))
	}
	require.NoError(t, table.Flush())
}

func (r row) cells() []string {
	cpu := r.cpu
	other := cpu.machine - cpu.program - cpu.postgres - cpu.load
	return []string{
		r.name, cell("%.0f", r.rate()), cell("%.2fx "+r.against, r.ratio),
		cell("%.1f", r.each(cpu.program)), cell("%.1f", r.each(cpu.postgres)), cell("%.1f", r.each(cpu.load)),
		cell("%.1f", r.percentile(50)), cell("%.1f", r.percentile(99)), cell("%.0f", float64(r.refusals)),
		cell("%.0f", r.peak/1e6), cell("%.0f", r.mapped/1e6), cell("%.0f", r.disk), cell("%.2f", other.Seconds()/r.elapsed.Seconds()),
	}
}

// cell leaves out what was not measured, which is zero or not a number.
func cell(format string, value float64) string {
	if value > 0 {
		return fmt.Sprintf(format, value)
	}
	return "-"
}

// percentile is in milliseconds.
func (t traffic) percentile(p int) float64 {
	if len(t.latencies) == 0 {
		return 0
	}
	return t.latencies[(len(t.latencies)*p-1)/100].Seconds() * 1e3
}
