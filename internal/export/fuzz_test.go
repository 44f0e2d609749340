package export_test

import (
	"bytes"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/verify"
)

const released = "../../testdata/released/v1"

// rewrite returns what Read makes of a file, less its damaged lines, as Write spells it.
func rewrite(file []byte) ([]byte, error) {
	var out bytes.Buffer
	for section, err := range export.Read(bytes.NewReader(file)) {
		if err != nil {
			return nil, err
		}
		rows := section.Rows(0)
		section.Rows = func(int64) iter.Seq2[*ledger.Row, error] {
			return func(yield func(*ledger.Row, error) bool) {
				for row, err := range rows {
					if _, damaged := errors.AsType[*export.LineError](err); !damaged && !yield(row, err) {
						return
					}
				}
			}
		}
		if err := export.Write(&out, []ledger.Section{section}, nil); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// FuzzRead holds that no file crashes the parser or the verifier, that what
// is read survives being written, and that only genuine entries verify.
func FuzzRead(f *testing.F) {
	text, err := os.ReadFile(filepath.Join(released, "keys/signing.pub"))
	require.NoError(f, err)
	key, err := chain.ParsePublicKey(string(text))
	require.NoError(f, err)
	whole, err := os.ReadFile(filepath.Join(released, "export.jsonl"))
	require.NoError(f, err)
	seeds, _ := filepath.Glob(filepath.Join(released, "*.jsonl"))
	for _, seed := range seeds {
		file, err := os.ReadFile(seed)
		require.NoError(f, err)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		once, err := rewrite(file)
		if err != nil {
			return
		}
		twice, err := rewrite(once)
		require.NoError(t, err)
		require.Equal(t, string(once), string(twice))

		report, err := verify.File(t.Context(), bytes.NewReader(file), verify.Options{Keys: []chain.PublicKey{key}})
		if err != nil || report.Verdict != verify.Verified {
			return
		}
		for line := range bytes.Lines(once) {
			proved, _, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("}\n")), []byte(`,"proof":`))
			if bytes.HasPrefix(line, []byte(`{"entry":`)) {
				require.Contains(t, string(whole), string(proved))
			}
		}
	})
}
