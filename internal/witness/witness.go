// Package witness gets checkpoints cosigned by the protocol of c2sp.org/tlog-witness,
// and checks cosignatures. A witness cosigns only a tree that extends the last it saw.
package witness

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"

	"github.com/toolledger/toolledger/internal/chain"
)

// maxResponse is far above a few signature lines, post-quantum ones included.
const maxResponse = 64 << 10

// ErrFork reports a witness that has seen another history of the log.
var ErrFork = errors.New("the witness has cosigned a different history of this log")

// A Key is a witness's public key.
type Key struct{ note.Verifier }

// ParseKey reads a witness's verifier key.
func ParseKey(text string) (Key, error) {
	verifier, err := cosignature.NewVerifierForCosignatureV1(chain.TrimKey(text))
	if err != nil {
		return Key{}, errors.New("not a witness's key: ask its operator for the verifier key, which reads name+hash+key")
	}
	return Key{verifier}, nil
}

// Cosignature returns k's signature line on a checkpoint, if it has a valid one.
func (k Key) Cosignature(signed string) (line string, ok bool) {
	n, err := note.Open([]byte(signed), note.VerifierList(k))
	if err != nil {
		return "", false
	}
	return fmt.Sprintf("— %s %s\n", n.Sigs[0].Name, n.Sigs[0].Base64), true
}

// A Client talks to one witness about one log. It is not safe for concurrent use.
type Client struct {
	url *url.URL
	key Key
	// size is that of the last tree that the witness is thought to have seen.
	size int64
}

// NewClient returns a client for the witness with the given submission prefix and key.
func NewClient(prefix, key string) (*Client, error) {
	u, err := url.Parse(prefix)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("url: give the witness's address, as in https://witness.example.com")
	}
	k, err := ParseKey(key)
	if err != nil {
		return nil, fmt.Errorf("public_key: %w", err)
	}
	return &Client{url: u.JoinPath("add-checkpoint"), key: k}, nil
}

// A Prover returns the proof that the log's tree of one size extends that of an older.
type Prover func(ctx context.Context, size, oldSize int64) (chain.Proof, error)

// Cosign returns the witness's signature line for the checkpoint c, whose note is signed.
// It returns no line and no error if the witness already has a larger tree, as it may from another writer.
func (w *Client) Cosign(ctx context.Context, c chain.Checkpoint, signed string, prove Prover) (string, error) {
	if w.size > c.Size {
		w.size = 0 // a new epoch, or a stale guess: the witness will say
	}
	// The witness corrects a wrong guess. Other writers can make it wrong again.
	for range 3 {
		proof, err := prove(ctx, c.Size, w.size)
		if err != nil {
			return "", err
		}
		status, answer, err := w.post(ctx, proof, signed)
		if err != nil {
			return "", err
		}
		switch status {
		case http.StatusOK:
			w.size = c.Size
			if line, ok := w.key.Cosignature(signed + answer); ok {
				return line, nil
			}
			return "", fmt.Errorf("%s answered with no valid cosignature: check its public_key", w.url.Host)
		case http.StatusConflict:
			size, err := strconv.ParseUint(strings.TrimSpace(answer), 10, 63)
			if err != nil {
				return "", fmt.Errorf("%s: %w", w.url.Host, ErrFork)
			}
			if w.size = int64(size); w.size > c.Size {
				return "", nil
			}
		case http.StatusUnprocessableEntity:
			return "", fmt.Errorf("%s: %w", w.url.Host, ErrFork)
		case http.StatusNotFound, http.StatusForbidden:
			return "", fmt.Errorf("%s answered %d: ask its operator to add the origin %s with the current public key", w.url.Host, status, c.Origin)
		default:
			return "", fmt.Errorf("%s answered %d", w.url.Host, status)
		}
	}
	return "", fmt.Errorf("%s kept answering with a conflict", w.url.Host)
}

func (w *Client) post(ctx context.Context, proof chain.Proof, signed string) (status int, answer string, err error) {
	var body strings.Builder
	fmt.Fprintf(&body, "old %d\n", w.size)
	for _, h := range proof {
		fmt.Fprintln(&body, base64.StdEncoding.EncodeToString(h[:]))
	}
	fmt.Fprintf(&body, "\n%s", signed)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url.String(), strings.NewReader(body.String()))
	if err != nil {
		return 0, "", err
	}
	req.Close = true // once a minute is too seldom to keep a connection
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxResponse))
	return resp.StatusCode, string(data), err
}
