//go:build install

// Package packaging tests the programs that ./check has installed.
package packaging

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

var (
	installed = flag.String("installed", "", "the folder that holds the installations")
	version   = flag.String("version", "", "the release's version")
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// An installation is the paths of its two programs, within -installed.
type installation struct{ collector, command string }

var (
	archive   = installation{"archive/otelcol-audit", "archive/toolledger"}
	goInstall = installation{"gobin/otelcol-audit", "gobin/toolledger"}
	custom    = installation{"ocb/build/otelcol-custom", goInstall.command}
)

func run(t *testing.T, dir, program string, args ...string) string {
	cmd := exec.CommandContext(t.Context(), filepath.Join(*installed, program), args...)
	cmd.Dir = dir
	return e2e.Run(t, cmd).OK(t)
}

// prepare makes keys and a ledger, and a collector with the archive's configuration.
func (i installation) prepare(t *testing.T, adminDSN string) (*e2e.Collector, *e2e.Ledger) {
	config, err := os.ReadFile(filepath.Join(*installed, "archive/config.yaml"))
	require.NoError(t, err)
	c := e2e.NewCollector(t, string(config))
	l := &e2e.Ledger{Dir: c.Dir, Admin: adminDSN}
	run(t, l.Dir, i.command, "keygen", "--dir", "keys")
	run(t, l.Dir, i.command, "init", "--dsn", l.Admin, "--signing-key", "keys/signing.key")
	c.Program = filepath.Join(*installed, i.collector)
	c.Env = []string{"TOOLLEDGER_DSN=" + pgtest.Login(t, l.Admin, "audit_writer")}
	return c, l
}

func (i installation) record(t *testing.T, c *e2e.Collector, l *e2e.Ledger) {
	c.Start(t)
	require.NoError(t, c.Send(e2e.Traces(e2e.Call{Thread: "t", Tool: "refund", Arguments: `{"order":"A-17","to":"ada@example.com"}`})))
	l.AwaitCalls(t, 1)
	c.Stop(t)

	shown := run(t, l.Dir, i.command, "calls", "--dsn", l.Admin, "--json")
	assert.Contains(t, shown, "A-17")
	assert.NotContains(t, shown, "ada@")
	run(t, l.Dir, i.command, "verify", "--dsn", l.Admin, "--public-key", "keys/signing.pub")
}

func TestEachInstallationKeepsALedger(t *testing.T) {
	for name, i := range map[string]installation{"archive": archive, "go install": goInstall, "ocb": custom} {
		t.Run(name, func(t *testing.T) {
			c, l := i.prepare(t, pgtest.DSN(t))
			i.record(t, c, l)
		})
	}
}

func TestProgramsReportTheirVersion(t *testing.T) {
	for _, program := range []string{archive.collector, archive.command, goInstall.collector} {
		assert.Contains(t, run(t, "", program, "--version"), "version "+*version+"\n", program)
	}
	assert.Regexp(t, `version v\d+\.\d+\.\d+`, run(t, "", goInstall.command, "--version"))
}

func TestKeysMayComeFromSystemdCredentials(t *testing.T) {
	c, l := archive.prepare(t, pgtest.DSN(t))
	c.Dir, c.Env = t.TempDir(), append(c.Env, "CREDENTIALS_DIRECTORY="+filepath.Join(l.Dir, "keys"))
	archive.record(t, c, l)
}

func TestComposeRoleCanWrite(t *testing.T) {
	cluster := pgtest.Cluster(t)
	admin := cluster.DSN("postgres")
	psql := exec.Command(cluster.Program("psql"), admin, "--set=ON_ERROR_STOP=1", "--file=collector-role.sql")
	psql.Env = append(os.Environ(), "COLLECTOR_PASSWORD=it's/@")
	e2e.Run(t, psql).OK(t)

	c, l := archive.prepare(t, admin)
	c.Env = []string{"TOOLLEDGER_DSN=postgres://collector@" + cluster.Addr() + "/postgres", "PGPASSWORD=it's/@"}
	archive.record(t, c, l)
}

func TestOwnDistributionChecksItsPipelines(t *testing.T) {
	c, _ := custom.prepare(t, pgtest.DSN(t))
	c.Validate(t).OK(t)
	c.Configs = append(c.Configs, "{processors: {batch: {}}, service: {pipelines: {traces: {processors: [audit, batch]}}}}")
	result := c.Validate(t)
	assert.NotZero(t, result.Code)
	assert.Contains(t, result.Stderr, "its processor batch")
}
