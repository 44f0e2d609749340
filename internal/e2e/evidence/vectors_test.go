package evidence

import (
	"encoding/base64"
	"encoding/json/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/record"
)

type vectors struct {
	AuditKey struct{ Text, ID string }
	Digests  []struct {
		Value   string
		Partial bool
		Digest  record.Digest
	}
	Contents []struct {
		Content record.Content
		Digest  chain.Hash
	}
	Entries []struct {
		Record, Entry    string
		RecordHash, Hash chain.Hash
	}
	Trees []struct {
		Size   int64
		Root   chain.Hash
		Proofs []chain.Proof
	}
	Signing struct {
		Seed      chain.Hash
		PublicKey string
	}
	NextPublicKey string
	Notes         []struct {
		Log                        string
		Epoch                      int
		Logs                       []string
		Checkpoint, Head, Handover string
	}
}

func TestFormatVectors(t *testing.T) {
	t.Parallel()
	text := readFile(t, e2e.Path(t, "testdata/format/vectors.json"))
	require.Equal(t, text, e2e.Run(t, exec.Command("node", e2e.Path(t, "testdata/format/generate.mjs"))).OK(t))
	var v vectors
	require.NoError(t, json.Unmarshal([]byte(text), &v, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true)))
	t.Run("digests", v.checkDigests)
	t.Run("entries", v.checkEntries)
	t.Run("trees", v.checkTrees)
	t.Run("notes", v.checkNotes)
}

func (v *vectors) checkDigests(t *testing.T) {
	key, err := record.ParseKey(v.AuditKey.Text)
	require.NoError(t, err)
	assert.Equal(t, v.AuditKey.ID, key.ID())
	for _, d := range v.Digests {
		sum := record.SumOf(d.Value)
		if d.Partial {
			sum = record.SumAs(record.Partial, d.Value)
		}
		assert.Equal(t, d.Digest, key.Digest(sum), d.Value)
	}
	for _, c := range v.Contents {
		assert.Equal(t, c.Digest, c.Content.Digest())
	}
}

func (v *vectors) checkEntries(t *testing.T) {
	chains := map[chain.ID]chain.Link{}
	for _, want := range v.Entries {
		r, err := record.Parse([]byte(want.Record))
		require.NoError(t, err)
		data, err := r.Bytes()
		require.NoError(t, err)
		assert.Equal(t, want.Record, string(data))
		assert.Equal(t, want.RecordHash, record.Hash(data))

		var e chain.Entry
		require.NoError(t, json.Unmarshal([]byte(want.Entry), &e))
		e.Follow(chains[r.Chain()], r.Kind == record.KindCall, r.Step)
		assert.Equal(t, want.Entry, string(e.AppendBytes(nil)))
		assert.Equal(t, want.Hash, e.Hash())
		chains[r.Chain()] = chain.Link{Hash: e.Hash(), Calls: e.Calls}
	}
}

func (v *vectors) checkTrees(t *testing.T) {
	for _, want := range v.Trees {
		var frontier chain.Frontier
		for _, e := range v.Entries[:want.Size] {
			frontier.Append(nil, e.Hash)
		}
		require.Equal(t, chain.Tree{Size: want.Size, Root: want.Root}, frontier.Tree())
		for seq, proof := range want.Proofs {
			assert.NoError(t, frontier.Tree().CheckEntry(proof, int64(seq), v.Entries[seq].Hash))
		}
	}
}

func (v *vectors) checkNotes(t *testing.T) {
	nameAndID := strings.Split(v.Signing.PublicKey, "+")[:2]
	seed := base64.StdEncoding.EncodeToString(append([]byte{1}, v.Signing.Seed[:]...))
	key, err := chain.ParseSigningKey(strings.Join([]string{"PRIVATE", "KEY", nameAndID[0], nameAndID[1], seed}, "+"))
	require.NoError(t, err)
	require.Equal(t, v.Signing.PublicKey, key.Public.String())
	next, err := chain.ParsePublicKey(v.NextPublicKey)
	require.NoError(t, err)
	signed := func(note string, err error) string {
		require.NoError(t, err)
		return note
	}
	tree := v.Trees[len(v.Trees)-1]
	for _, want := range v.Notes {
		c := chain.Checkpoint{Origin: chain.Origin{Ledger: nameAndID[0], Log: want.Log, Epoch: want.Epoch}, Size: tree.Size, Root: tree.Root}
		assert.Equal(t, want.Checkpoint, signed(key.SignCheckpoint(c)))
		assert.Equal(t, want.Head, signed(key.SignHead(chain.Head{Checkpoint: c, Logs: want.Logs})))
		assert.Equal(t, want.Handover, signed(key.SignHandover(chain.Handover{Checkpoint: c, Next: next})))
	}
}
