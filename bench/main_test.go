//go:build bench

// Package bench measures the built programs beside the stock redaction
// pipeline. It is a test so as to share the tests' helpers; `make bench` runs it.
package bench

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/pgtest"
)

var (
	options  = flag.NewFlagSet("bench", flag.ExitOnError)
	only     = options.String("run", "", "the scenarios to run, separated by commas, or all")
	duration = options.Duration("duration", 3*time.Second, "how long each load is measured")
	senders  = options.Int("connections", 4, "how many send at once, unless the scenario says")
	seed     = options.Uint64("seed", 1, "chooses the content")
	records  = options.Int("records", 100_000, "the size of the ledger for verify, export, import and erase")
	stored   = options.Int("stored", 5_000_000, "the records stored before the scenario full")
	threads  = options.Int("threads", 1_000_000, "the threads of the scenario cold")
	captures = options.String("captures", "testdata/captures", "a `folder` of OTLP/JSON Lines files, for processor-captures")
	calls    = options.String("calls", "", "a JSON Lines `file` of {tool, arguments, result}, for processor-calls")
	profiles = options.String("profile", "", "a `folder` for the collector's CPU and allocation profiles")
	overlay  = options.String("overlay", "", "`YAML` laid over the audit collector's configuration")
	settings = options.String("postgres", "", "server `settings`, each as name=value, separated by spaces")
)

func TestMain(m *testing.M) {
	options.Usage = usage
	_ = options.Parse(os.Args[1:])
	_ = flag.CommandLine.Parse(nil)
	pgtest.Main(m)
}

func usage() {
	fmt.Println("Scenarios (* only when named):")
	for _, s := range scenarios {
		fmt.Printf("  %-20s %s\n", s.name+map[bool]string{true: " *"}[s.optIn], s.about)
	}
	fmt.Println("Flags:")
	options.SetOutput(os.Stdout)
	options.PrintDefaults()
}

// A session is what the scenarios of one run share.
type session struct {
	cluster *localpg.Cluster
	// baselines are measured once each, by name.
	baselines map[string]measurement
	rows      []row
}

// makeWALFiles gives a new cluster the files that one in service reuses. Otherwise the first scenario pays for them.
const makeWALFiles = `SELECT pg_logical_emit_message(false, 'bench', ''), pg_switch_wal() FROM generate_series(1, 64)`

func TestBench(t *testing.T) {
	chosen := choose(t)
	cluster, err := localpg.Start(t.Context(), t.TempDir(), localpg.Options{Settings: strings.Fields(*settings)})
	require.NoError(t, err)
	t.Cleanup(cluster.Crash)
	pgtest.Exec(t, cluster.DSN("postgres"), makeWALFiles)
	pgtest.Exec(t, cluster.DSN("postgres"), `CHECKPOINT`)
	s := &session{cluster: cluster, baselines: map[string]measurement{}}
	for _, scenario := range chosen {
		fmt.Fprintf(os.Stderr, "%s: %s\n", scenario.name, scenario.about)
		t.Run(scenario.name, func(t *testing.T) { scenario.run(t, s, scenario.name) })
	}
	s.print(t)
}

func choose(t *testing.T) []scenario {
	require.Empty(t, options.Args(), "name scenarios with -run")
	if *only == "" || *only == "all" {
		return slices.DeleteFunc(slices.Clone(scenarios), func(s scenario) bool {
			if s.name == "processor-calls" {
				return *calls == ""
			}
			return s.optIn && *only == ""
		})
	}
	var chosen []scenario
	for name := range strings.SplitSeq(*only, ",") {
		i := slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == name })
		require.GreaterOrEqual(t, i, 0, "there is no scenario %q: -h lists them", name)
		chosen = append(chosen, scenarios[i])
	}
	return chosen
}
