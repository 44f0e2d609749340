package witness

import (
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"

	"github.com/toolledger/toolledger/internal/chain"
)

// These tests give the answers that a sound witness never would. internal/e2e/evidence runs a real one.

type answer struct {
	status int
	body   string
}

func newCosigner(t *testing.T) (public string, cosign func(signed string) string) {
	private, public, err := note.GenerateKey(rand.Reader, "witness.example")
	require.NoError(t, err)
	signer, err := cosignature.NewSignerForCosignatureV1(private)
	require.NoError(t, err)
	return public, func(signed string) string {
		text, _, _ := strings.Cut(signed, "\n\n")
		cosigned, err := note.Sign(&note.Note{Text: text + "\n"}, signer)
		require.NoError(t, err)
		return strings.TrimPrefix(string(cosigned), text+"\n\n")
	}
}

func TestCosign(t *testing.T) {
	private, _, err := chain.GenerateKey("example.com/test")
	require.NoError(t, err)
	key, err := chain.ParseSigningKey(private)
	require.NoError(t, err)
	c := chain.Checkpoint{Origin: chain.Origin{Ledger: "example.com/test", Log: chain.DefaultLog, Epoch: 1}, Size: 5}
	signed, err := key.SignCheckpoint(c)
	require.NoError(t, err)
	public, cosign := newCosigner(t)
	_, stranger := newCosigner(t)
	good := cosign(signed)

	for name, test := range map[string]struct {
		answers      []answer
		sent         []string
		line, failed string
	}{
		"a corrected guess":   {answers: []answer{{409, "3\n"}, {200, good}}, sent: []string{"old 0", "old 3"}, line: good},
		"further signatures":  {answers: []answer{{200, stranger(signed) + good}}, line: good},
		"a larger tree":       {answers: []answer{{409, "6\n"}}},
		"endless conflicts":   {answers: []answer{{409, "1"}, {409, "2"}, {409, "3"}}, failed: "kept answering"},
		"another root":        {answers: []answer{{409, "conflict"}}, failed: ErrFork.Error()},
		"a refused proof":     {answers: []answer{{422, ""}}, failed: ErrFork.Error()},
		"another key":         {answers: []answer{{200, stranger(signed)}}, failed: "check its public_key"},
		"another tree signed": {answers: []answer{{200, cosign(strings.Replace(signed, "\n5\n", "\n4\n", 1))}}, failed: "no valid cosignature"},
		"a flood":             {answers: []answer{{200, strings.Repeat("x", 2*maxResponse)}}, failed: "no valid cosignature"},
		"an unknown log":      {answers: []answer{{404, ""}}, failed: "add the origin example.com/test"},
		"a failure":           {answers: []answer{{503, ""}}, failed: "answered 503"},
	} {
		t.Run(name, func(t *testing.T) {
			requests := make(chan string, len(test.answers))
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				assert.Equal(t, "/prefix/add-checkpoint", r.URL.Path)
				a := test.answers[len(requests)]
				requests <- string(body)
				w.WriteHeader(a.status)
				_, _ = io.WriteString(w, a.body)
			}))
			defer server.Close()
			client, err := NewClient(server.URL+"/prefix/", "\uFEFF"+public+"\r\n")
			require.NoError(t, err)
			line, err := client.Cosign(t.Context(), c, signed, func(context.Context, int64, int64) (chain.Proof, error) { return nil, nil })
			if test.failed == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, test.failed)
			}
			assert.Equal(t, test.line, line)
			for _, first := range test.sent {
				assert.Equal(t, first+"\n\n"+signed, <-requests)
			}
		})
	}
}

func TestNewClientNamesTheWrongSetting(t *testing.T) {
	public, _ := newCosigner(t)
	_, err := NewClient("witness.example", public)
	require.ErrorContains(t, err, "url: ")
	_, err = NewClient("https://witness.example", "keys/witness.pub")
	require.ErrorContains(t, err, "public_key: not a witness's key")
}
