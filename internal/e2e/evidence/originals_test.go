package evidence

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestEncryptedOriginals(t *testing.T) {
	t.Parallel()
	const address = "maria@example.com"
	password := strings.Repeat("x7Qp", 4)
	l := e2e.NewLedger(t)
	c := l.Collector(t, keepOriginals(t, l), e2e.Queued)
	require.NoError(t, c.Send(e2e.Traces(e2e.Call{Thread: "t", Tool: "mail", Arguments: `{"password":"` + password + `","to":"` + address + `"}`})))
	l.AwaitCalls(t, 1)
	id := recordOf(t, l, "mail")

	shown := run(t, l, "show --identity keys/originals.key", id).OK(t)
	assert.Contains(t, shown, address)
	assert.NotContains(t, shown, password)
	assert.NotContains(t, run(t, l, "show", id).OK(t)+run(t, l, "export").OK(t)+c.Log(), address)
	l.Verify(t)

	restore := backUp(t, l)
	pgtest.Exec(t, l.Admin, `ALTER TABLE audit.contents DISABLE TRIGGER append_only; UPDATE audit.contents SET original = original || 'x';
		ALTER TABLE audit.contents ENABLE ALWAYS TRIGGER append_only`)
	changed := run(t, l, "verify --public-key keys/signing.pub")
	assert.Equal(t, 1, changed.Code)
	assert.Contains(t, changed.Stdout, "its encrypted original")
	restore()

	run(t, l, "erase --key keys/audit.key --reason asked --signing-key keys/signing.key --confirm --subject", address).OK(t)
	assert.Empty(t, e2e.Column[int64](t, l.Admin, "SELECT seq FROM audit.contents"))
	assert.NotContains(t, run(t, l, "show --identity keys/originals.key", id).Stdout, address)
	assert.Contains(t, l.Verify(t), "The content of 1 entry was erased")
}
