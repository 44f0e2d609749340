package verify_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/internal/verify"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func options(l *ledgertest.Ledger, checkpoints ...string) verify.Options {
	return verify.Options{Keys: []chain.PublicKey{l.SigningKey.Public}, Checkpoints: checkpoints}
}

func exported(tb testing.TB, db *ledger.DB, sel ledger.Selection) []byte {
	var file bytes.Buffer
	require.NoError(tb, db.Read(tb.Context(), func(s *ledger.Snapshot) error {
		sections, err := s.Sections(tb.Context(), sel)
		if err != nil {
			return err
		}
		return export.Write(&file, sections, nil)
	}))
	return file.Bytes()
}

func verifyFile(t *testing.T, file []byte, o verify.Options) *verify.Report {
	report, err := verify.File(t.Context(), bytes.NewReader(file), o)
	require.NoError(t, err)
	return report
}

func requireVerdict(t *testing.T, want verify.Verdict, r *verify.Report) {
	t.Helper()
	require.Equal(t, want, r.Verdict, r.String())
}
