package evidence

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// run runs a toolledger command line whose arguments have no spaces.
func run(t *testing.T, l *e2e.Ledger, line string, more ...string) e2e.Result {
	t.Helper()
	return l.Toolledger(t, append(strings.Fields(line), more...)...)
}

// save writes what a command prints to a file in the ledger's folder.
func save(t *testing.T, l *e2e.Ledger, name, line string, more ...string) {
	t.Helper()
	writeFile(t, l.Dir, name, run(t, l, line, more...).OK(t))
}

func ledgerName(t *testing.T, l *e2e.Ledger) string {
	name, _, _ := strings.Cut(readFile(t, l.Key("signing.pub")), "+")
	return name
}

func recordOf(t *testing.T, l *e2e.Ledger, tool string) string {
	return e2e.Column[string](t, l.Admin, "SELECT record_id::text FROM audit.records WHERE kind = 'call' AND tool_name = $1", tool)[0]
}

// keepOriginals writes keys/originals.key, and returns the overlay that encrypts for it.
func keepOriginals(t *testing.T, l *e2e.Ledger) string {
	identity, err := age.GenerateHybridIdentity()
	require.NoError(t, err)
	writeFile(t, l.Dir, "keys/originals.key", identity.String()+"\n")
	return fmt.Sprintf("processors::audit::originals_recipient: %s", identity.Recipient())
}

// backUp returns the function that puts the ledger's rows back as they now are.
func backUp(t *testing.T, l *e2e.Ledger) (restore func()) {
	each := func(statements string) {
		for _, table := range []string{"heads", "records", "contents"} {
			pgtest.Exec(t, l.Admin, fmt.Sprintf(statements, table))
		}
	}
	each("CREATE TABLE public.%[1]s AS TABLE audit.%[1]s")
	return func() {
		each(`ALTER TABLE audit.%[1]s DISABLE TRIGGER append_only; DELETE FROM audit.%[1]s; INSERT INTO audit.%[1]s TABLE public.%[1]s;
			ALTER TABLE audit.%[1]s ENABLE ALWAYS TRIGGER append_only; DROP TABLE public.%[1]s`)
	}
}
