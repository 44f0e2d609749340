package evidence

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

var release = flag.String("release", "", "write testdata/released/`NAME` anew, from the built programs")

// createRoles stands in for pg_dumpall, as roles belong to the cluster.
const createRoles = `DO $$ DECLARE name text; BEGIN
    FOREACH name IN ARRAY '{audit_writer,audit_reader,audit_eraser}'::text[] LOOP
        BEGIN
            EXECUTE format('CREATE ROLE %I NOLOGIN', name);
        EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
        END;
    END LOOP;
END $$;
`

// unportable matches what in a dump needs psql, or a server as recent as pg_dump.
var unportable = regexp.MustCompile(`(?m)^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n`)

func TestReleasedData(t *testing.T) {
	t.Parallel()
	if *release != "" {
		writeRelease(t, e2e.Path(t, filepath.Join("testdata/released", *release)))
	}
	dirs, err := filepath.Glob(e2e.Path(t, "testdata/released/v*"))
	require.NoError(t, err)
	require.NotEmpty(t, dirs)
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) { openRelease(t, dir) })
	}
}

func writeRelease(t *testing.T, dir string) {
	l := newHistory(t)
	bin := e2e.Column[string](t, l.Admin, "SELECT setting FROM pg_config WHERE name = 'BINDIR'")[0]
	dump := e2e.Run(t, exec.Command(filepath.Join(bin, "pg_dump"), "--schema=audit", "--no-owner", "--inserts", l.Admin)).OK(t)
	writeFile(t, l.Dir, "ledger.sql", createRoles+unportable.ReplaceAllString(dump, ""))

	cutOff := l.NewCollector(t, e2e.Audit, e2e.Queued, secondKey)
	cutOff.UseDSN("postgres://nobody@" + e2e.FreeAddr(t) + "/nothing")
	cutOff.Start(t)
	for _, id := range []string{"call_1", "call_2"} {
		require.NoError(t, cutOff.Send(e2e.Traces(e2e.Call{Thread: "queued", Tool: "ship", ID: id, Result: "shipped"})))
	}
	cutOff.Stop(t)

	require.NoError(t, os.RemoveAll(dir))
	require.NoError(t, os.CopyFS(dir, os.DirFS(l.Dir)))
	require.NoError(t, os.CopyFS(filepath.Join(dir, "queue"), os.DirFS(filepath.Join(cutOff.Dir, "queue"))))
}

func openRelease(t *testing.T, dir string) {
	l := &e2e.Ledger{Dir: t.TempDir(), Admin: pgtest.DSN(t)}
	require.NoError(t, os.CopyFS(l.Dir, os.DirFS(dir)))
	for _, file := range historyFiles {
		requireBoth(t, l, 0, file, "keys/signing.pub", "latest.checkpoint", "lost.checkpoint")
	}

	pgtest.Exec(t, l.Admin, readFile(t, dir, "ledger.sql"))
	if before := run(t, l, "verify --public-key keys/signing.pub"); before.Code != 0 {
		require.True(t, before.Code == 2 && strings.Contains(before.Stderr, "upgrade it with `toolledger init`"),
			"a released ledger must verify or ask for its upgrade: a change to the views, triggers or grants needs a new numbered migration, even an empty one\n%s%s",
			before.Stdout, before.Stderr)
	}
	run(t, l, "init --signing-key keys/2/signing.key").OK(t)
	l.Writer, l.Reader = pgtest.Login(t, l.Admin, "audit_writer"), pgtest.Login(t, l.Admin, "audit_reader")
	assert.Contains(t, l.Verify(t, "--checkpoint", "latest.checkpoint", "--checkpoint", "lost.checkpoint"), "anchors every entry")
	assert.Equal(t, everyKind, e2e.Column[string](t, l.Reader, "SELECT DISTINCT kind FROM audit.records ORDER BY 1"))
	const calls = "SELECT concat_ws(' ', thread_id, tool_name, decision, approver, result) FROM audit.calls ORDER BY tool_name"
	stored := []string{"kept lookup unreported found", "kept notify unreported sent ✓", "kept refund approve dana refunded", "erased search unreported"}
	assert.Equal(t, stored, e2e.Column[string](t, l.Reader, calls))

	refund := recordOf(t, l, "refund")
	assert.Contains(t, run(t, l, "show --identity keys/originals.key", refund).OK(t), refundArguments)
	run(t, l, "match --key keys/audit.key --arguments", writeFile(t, l.Dir, "arguments.json", refundArguments), refund).OK(t)
	run(t, l, "import export.jsonl --schema imported --public-key keys/signing.pub").OK(t)

	c := l.NewCollector(t, e2e.Audit, e2e.Queued, secondKey)
	require.NoError(t, os.CopyFS(filepath.Join(c.Dir, "queue"), os.DirFS(filepath.Join(dir, "queue"))))
	c.Start(t)
	l.AwaitCalls(t, len(stored)+2)
	const queued = "queued ship unreported shipped"
	assert.Equal(t, append(stored, queued, queued), e2e.Column[string](t, l.Reader, calls))
	l.Verify(t, "--checkpoint", "latest.checkpoint")
}
