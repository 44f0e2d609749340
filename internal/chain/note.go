package chain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/transparency-dev/formats/log"
	"golang.org/x/mod/sumdb/note"
)

// The first lines of the private notes. An origin has no spaces, so neither can pass for a checkpoint.
const (
	headTitle     = "toolledger head v1\n"
	handoverTitle = "toolledger handover v1\n"
)

var (
	// ErrSignature reports a note that none of the given keys has signed.
	ErrSignature = errors.New("it has no valid signature by the ledger's key")
	// ErrVersion reports a well-signed note in a format that this release does not know.
	ErrVersion = errors.New("it is in an unknown format")
)

// A Checkpoint is a statement, in the form of c2sp.org/tlog-checkpoint, that a
// log had this tree. It is signed for committed state only.
type Checkpoint struct {
	Origin Origin
	Tree
}

// After reports whether c is later than other in the life of one log.
func (c Checkpoint) After(other Checkpoint) bool {
	return cmp.Or(cmp.Compare(c.Origin.Epoch, other.Origin.Epoch), cmp.Compare(c.Size, other.Size)) > 0
}

// A Head is the statement that is signed inside each transaction. The transaction
// may yet abort, so a head is deliberately no checkpoint.
type Head struct {
	Checkpoint
	// Logs names all the logs of the database, so that a whole log cannot vanish unseen.
	Logs []string
}

// A Handover is the outgoing key's statement that Next signs the log from this tree on.
type Handover struct {
	Checkpoint
	Next PublicKey
}

// SignCheckpoint returns c as a signed note.
func (k SigningKey) SignCheckpoint(c Checkpoint) (string, error) { return k.sign("", c, "") }

// SignHead returns h as a signed note.
func (k SigningKey) SignHead(h Head) (string, error) {
	return k.sign(headTitle, h.Checkpoint, strings.Join(h.Logs, " ")+"\n")
}

// SignHandover returns h as a signed note.
func (k SigningKey) SignHandover(h Handover) (string, error) {
	return k.sign(handoverTitle, h.Checkpoint, h.Next.String()+"\n")
}

func (k SigningKey) sign(title string, c Checkpoint, last string) (string, error) {
	body := log.Checkpoint{Origin: c.Origin.String(), Size: uint64(c.Size), Hash: c.Root[:]}.Marshal()
	signed, err := note.Sign(&note.Note{Text: title + string(body) + last}, k.signer)
	return string(signed), err
}

// OpenCheckpoint reads a checkpoint that one of keys has signed.
func OpenCheckpoint(signed string, keys ...PublicKey) (Checkpoint, error) {
	c, _, err := open("", signed, keys)
	return c, err
}

// OpenHead reads a head that one of keys has signed.
func OpenHead(signed string, keys ...PublicKey) (Head, error) {
	c, last, err := open(headTitle, signed, keys)
	return Head{c, strings.Fields(last)}, err
}

// OpenHandover reads a handover that one of keys has signed.
func OpenHandover(signed string, keys ...PublicKey) (Handover, error) {
	c, last, err := open(handoverTitle, signed, keys)
	if err != nil {
		return Handover{}, err
	}
	next, err := ParsePublicKey(last)
	return Handover{c, next}, err
}

func open(title, signed string, keys []PublicKey) (c Checkpoint, last string, err error) {
	for _, key := range keys {
		n, err := note.Open([]byte(signed), note.VerifierList(key))
		if err != nil {
			continue
		}
		body, ok := strings.CutPrefix(n.Text, title)
		switch {
		case ok:
			return parseCheckpoint(key.Name(), body)
		case strings.HasPrefix(n.Text, strings.TrimSuffix(title, "1\n")):
			return c, "", ErrVersion
		}
		return c, "", fmt.Errorf("it is another kind of note: it does not begin with %q", title)
	}
	return c, "", ErrSignature
}

func parseCheckpoint(ledger, text string) (c Checkpoint, rest string, err error) {
	var body log.Checkpoint
	extra, err := body.Unmarshal([]byte(text))
	if err != nil || body.Size > math.MaxInt64 || len(body.Hash) != len(c.Root) {
		return c, "", errors.New("it is not a checkpoint")
	}
	c.Tree = Tree{int64(body.Size), Hash(body.Hash)}
	c.Origin, err = parseOrigin(ledger, body.Origin)
	return c, string(extra), err
}
