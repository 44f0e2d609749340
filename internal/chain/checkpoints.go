package chain

import (
	"errors"
	"strings"

	"golang.org/x/mod/sumdb/note"
)

// A SignedCheckpoint is a checkpoint with the note that states it.
type SignedCheckpoint struct {
	Checkpoint
	Note string
}

// Claimed reads a checkpoint of the named ledger without checking any signature.
func Claimed(ledger, signed string) (Checkpoint, error) {
	c, _, err := parseCheckpoint(ledger, signed)
	return c, err
}

// Latest returns the one of notes that claims to be the latest checkpoint of a log.
func Latest(ledger, log string, notes []string) (latest SignedCheckpoint, ok bool) {
	for _, signed := range notes {
		if c, err := Claimed(ledger, signed); err == nil && c.Origin.Log == log && c.After(latest.Checkpoint) {
			latest, ok = SignedCheckpoint{c, signed}, true
		}
	}
	return latest, ok
}

// SignerName returns the name in a note's first signature line, which for ours is the ledger's.
func SignerName(signed string) string {
	_, err := note.Open([]byte(signed), nil)
	if unverified, ok := errors.AsType[*note.UnverifiedNoteError](err); ok {
		return unverified.Note.UnverifiedSigs[0].Name
	}
	return ""
}

// SplitCheckpoints returns the signed notes in a file that holds one or more.
// It undoes what editors do: other line endings, blank lines and trailing space.
func SplitCheckpoints(file string) ([]string, error) {
	var notes []*strings.Builder
	inSignatures := true
	for line := range strings.Lines(file) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		signature := strings.HasPrefix(line, "— ")
		switch {
		case notes == nil || inSignatures && !signature:
			notes = append(notes, new(strings.Builder))
		case signature && !inSignatures:
			line = "\n" + line
		}
		inSignatures = signature
		notes[len(notes)-1].WriteString(line + "\n")
	}
	if notes == nil {
		return nil, errors.New("it is empty")
	}
	texts := make([]string, len(notes))
	for i, n := range notes {
		if texts[i] = n.String(); SignerName(texts[i]) == "" {
			return nil, errors.New(`it is not a checkpoint: one has lines for the origin, the size and the root, and then signatures that begin with "— " (in UTF-8)`)
		}
	}
	return texts, nil
}
