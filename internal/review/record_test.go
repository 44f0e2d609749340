package review_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/review"
	"github.com/toolledger/toolledger/internal/review/reviewtest"
	"github.com/toolledger/toolledger/internal/verify"
)

func TestRecordIDsMayBeShortened(t *testing.T) {
	l, d := newDesk(t)
	a, content := ledgertest.Call(1, "t")
	b := *a
	b.ID[15], b.Span = 0xff, "00000000000000ff"
	l.Append(t, ledgertest.Item(t, a, content), ledgertest.Item(t, &b, content))

	id := b.ID.String()
	for _, typed := range []string{id, strings.ToUpper(id), " " + id + "\n", strings.ReplaceAll(id, "-", ""), id[:35], id[:35] + "…"} {
		assert.Equal(t, b.ID, must(d.Record(t.Context(), typed))(t).ID, typed)
	}
	for typed, want := range map[string]error{
		id[:20]: review.ErrInvalid, id[:8]: review.ErrInvalid, "": review.ErrInvalid, id + "0": review.ErrInvalid,
		id[:35] + "e": review.ErrNotFound, id[:34] + "e": review.ErrNotFound,
	} {
		_, err := d.Record(t.Context(), typed)
		assert.ErrorIs(t, err, want, typed)
	}
}

func TestListsAreBoundedAndRecordsWhole(t *testing.T) {
	l, d := newDesk(t)
	r, content := ledgertest.Call(1, "t")
	content.Arguments, content.Result = strings.Repeat("é", ledger.MaxListedText+1), strings.Repeat("é", ledger.MaxListedText)
	var versions []record.Item
	for n := range ledger.MaxListedIDs + 5 {
		r.ID[15] = byte(n)
		versions = append(versions, ledgertest.Item(t, r, content))
	}
	l.Append(t, versions...)

	shown := must(d.Record(t.Context(), r.ID.String()))(t)
	assert.Equal(t, content.Arguments, shown.Content.Arguments)
	assert.Equal(t, ledger.CallText{Arguments: content.Result, Result: content.Result, Shortened: true}, shown.Call.CallText)
	assert.Len(t, shown.Call.Records, ledger.MaxListedIDs)
	assert.Equal(t, 5, shown.Call.MoreRecords)
	require.Len(t, shown.Incidents, 1)
	assert.Equal(t, `A span of "lookup" was sent again with other content.`, shown.Incidents[0].Sentence)
}

func TestReceiptVerifiesOffline(t *testing.T) {
	l, d := storyDesk(t)
	call := must(d.Calls(t.Context(), review.Filter{Tool: "send_email"}, review.Page{}))(t).Calls[0]
	var receipt bytes.Buffer
	require.NoError(t, d.Receipt(t.Context(), &receipt, call.ID.String()))
	assert.NotContains(t, receipt.String(), "mailbox")
	report := must(verify.File(t.Context(), &receipt, verify.Options{Keys: []chain.PublicKey{l.SigningKey.Public}}))(t)
	assert.Equal(t, verify.Verified, report.Verdict)
	assert.ErrorIs(t, d.Receipt(t.Context(), &receipt, "01a2d5a0-a608-707c-a2cd-000000000000"), review.ErrNotFound)
}

func TestVerificationSaysWhatCheckpointsCover(t *testing.T) {
	l, d := storyDesk(t)
	d.PublicKeys = []chain.PublicKey{l.SigningKey.Public}
	size := int64(len(reviewtest.Story(t, l.Key)))
	assert.Equal(t, &review.Verification{Verified: true, Entries: size, Unanchored: size, Faults: []review.Fault{}}, must(d.Verify(t.Context(), ""))(t))

	_, checkpoint, _ := l.Writer.Checkpoint()
	d.Checkpoints = []string{checkpoint}
	l.Append(t, ledgertest.Calls(t, 0, 60)...)
	v := must(d.Verify(t.Context(), ""))(t)
	assert.True(t, v.Anchored)
	assert.EqualValues(t, 60, v.Unanchored)

	l.Tamper(t, `UPDATE records SET tool_name = 'x' WHERE tool_name = 'lookup'`)
	v = must(d.Verify(t.Context(), ""))(t)
	assert.True(t, v.Tampered)
	assert.Len(t, v.Faults, review.DefaultLimit)
	assert.EqualValues(t, 60, v.FaultCount)
}

func TestSubjectAcrossRotatedKeys(t *testing.T) {
	l, d := storyDesk(t)
	next := must(record.ParseKey(record.GenerateKey()))(t)
	th := reviewtest.NewThread(t, next, record.Record{Thread: "later", User: reviewtest.Pseudonym(t, next, reviewtest.Customer), Start: reviewtest.Day})
	th.Call(reviewtest.Action{Tool: "greet"})
	l.Append(t, th.Items...)
	maria := review.Filter{Subject: reviewtest.Customer}

	list := must(d.Calls(t.Context(), maria, review.Page{}))(t)
	assert.Len(t, list.Calls, 2)
	assert.Equal(t, []string{next.ID()}, list.MissingKeys)

	d.AuditKeys = append(d.AuditKeys, next)
	list = must(d.Calls(t.Context(), maria, review.Page{}))(t)
	assert.Len(t, list.Calls, 3)
	assert.Empty(t, list.MissingKeys)

	d.AuditKeys = record.Keyring{must(record.ParseKey(record.GenerateKey()))(t)}
	_, err := d.Calls(t.Context(), maria, review.Page{})
	assert.ErrorContains(t, err, "not the ledger's audit key")
}
