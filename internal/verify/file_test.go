package verify_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/export"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/verify"
)

// accepted returns all that a verified file says, or false.
func accepted(t *testing.T, file []byte, o verify.Options) (rows []ledger.Row, ok bool) {
	o.Visit = func(r *ledger.Row, _ *record.Record) error {
		rows = append(rows, *r)
		return nil
	}
	report, err := verify.File(t.Context(), bytes.NewReader(file), o)
	return rows, err == nil && report.Verdict == verify.Verified
}

func TestEveryByteFlipped(t *testing.T) {
	l := ledgertest.New(t)
	items := ledgertest.Calls(t, 0, 2)
	items[1].Original = []byte("ciphertext")
	l.Append(t, items...)
	id := ledgertest.Prepare(t, items...)[1].Parsed.ID
	for _, sel := range []ledger.Selection{{}, {Record: id}} {
		file := exported(t, l.DB, sel)
		want, ok := accepted(t, file, options(l))
		require.True(t, ok)
		for i := range file {
			// One flip changes a digit or a letter, the other its case.
			for _, bit := range []byte{0x01, 0x20} {
				file[i] ^= bit
				if got, ok := accepted(t, file, options(l)); ok {
					require.Equal(t, want, got, "byte %d of %s", i, file)
				}
				file[i] ^= bit
			}
		}
	}
}

func TestChangedFile(t *testing.T) {
	l := ledgertest.New(t)
	l.Append(t, ledgertest.Calls(t, 0, 6)...)
	file := string(exported(t, l.DB, ledger.Selection{}))
	lines := strings.SplitAfter(file, "\n")
	pick := func(numbers ...int) (picked string) {
		for _, n := range numbers {
			picked += lines[n]
		}
		return picked
	}
	for name, test := range map[string]struct {
		file string
		want verify.Verdict
	}{
		"CRLF and blank lines":    {"\n" + strings.ReplaceAll(file, "\n", " \r\n\r\n"), verify.Verified},
		"no last line ending":     {strings.TrimSpace(file), verify.Verified},
		"respaced and reordered":  {strings.NewReplacer(`"tool":"lookup",`, ``, `"record":{`, `"record": { "tool": "l\u006fokup", `, `{"calls":`, `{ "calls": `).Replace(file), verify.Verified},
		"a tool renamed":          {strings.Replace(file, "lookup", "refund", 1), verify.RecordEdited},
		"a result changed":        {strings.Replace(file, "shipped", "lost", 1), verify.ContentEdited},
		"a member added":          {strings.Replace(file, `"hash":`, `"approved":true,"hash":`, 1), verify.RecordEdited},
		"a member added to entry": {strings.Replace(file, `"seq":`, `"approved":true,"seq":`, 1), verify.RecordEdited},
		"a member repeated":       {strings.Replace(file, `"result":`, `"result":"x","result":`, 1), verify.RecordEdited},
		"a finer time":            {strings.Replace(file, `Z","seq"`, `1Z","seq"`, 1), verify.RecordEdited},
		"cut in mid-line":         {file[:len(file)-20], verify.RecordEdited},
		"cut at a line":           {pick(0, 1, 2, 3), verify.TailCut},
		"only the header":         {pick(0), verify.TailCut},
		"a line removed":          {pick(0, 1, 3, 4, 5, 6), verify.EntriesMissing},
		"a line repeated":         {pick(0, 1, 2, 2, 3, 4, 5, 6), verify.EntriesAdded},
		"two lines swapped":       {pick(0, 2, 1, 3, 4, 5, 6), verify.EntriesMissing},
		"passed off as a thread":  {strings.Replace(pick(0, 1), `"scope":"ledger"`, `"scope":"thread"`, 1), verify.Rewritten},
		"content left out":        {strings.Replace(string(exported(t, l.DB, ledger.Selection{WithoutContent: true})), `"content":false`, `"content":true`, 1), verify.ContentMissing},
	} {
		t.Run(name, func(t *testing.T) { requireVerdict(t, test.want, verifyFile(t, []byte(test.file), options(l))) })
	}

	for file, want := range map[string]error{
		"":              export.ErrNotExport,
		"hello\n":       export.ErrNotExport,
		pick(1, 2):      export.ErrNotExport,
		"{\n\"export\"": export.ErrNotExport,
		strings.Replace(file, `{"v":1,"log"`, `{"v":2,"new":1,"log"`, 1): record.ErrVersion,
	} {
		_, err := verify.File(t.Context(), strings.NewReader(file), options(l))
		require.ErrorIs(t, err, want)
	}
}

func TestFileOfSeveralLogs(t *testing.T) {
	l := ledgertest.New(t)
	_, err := l.Init(t.Context(), "second", l.SigningKey)
	require.NoError(t, err)
	l.Append(t, ledgertest.Calls(t, 0, 2)...)
	_, err = l.NewWriter("second", l.SigningKey).Append(t.Context(), ledgertest.Prepare(t, ledgertest.Calls(t, 1, 4)...))
	require.NoError(t, err)

	file := exported(t, l.DB, ledger.Selection{})
	require.Len(t, verifyFile(t, file, options(l)).Logs, 2)
	requireVerdict(t, verify.LogMissing, verifyFile(t, file[:bytes.LastIndex(file, []byte(`{"export"`))], options(l)))
	one := verifyFile(t, exported(t, l.DB, ledger.Selection{Log: "second"}), options(l, l.Checkpoint(t).Note))
	requireVerdict(t, verify.Verified, one)
	require.Equal(t, []string{"main"}, one.Unchecked)
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	clear(p)
	e.read += len(p)
	return len(p), nil
}

func TestEndlessLine(t *testing.T) {
	l := ledgertest.New(t)
	line := new(endless)
	_, err := verify.File(t.Context(), io.MultiReader(bytes.NewReader(exported(t, l.DB, ledger.Selection{})), line), options(l))
	require.ErrorContains(t, err, "line 2 is longer than 128 MiB")
	require.LessOrEqual(t, line.read, export.MaxLine)
}
