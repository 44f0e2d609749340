package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/toolledger/toolledger/internal/chain"
)

// Checkpoints signs the committed tree of the named log, or of every log if log is "".
// It returns [ErrHalted] if a head does not verify, or a log does not extend its checkpoints among previous.
func (s *Snapshot) Checkpoints(ctx context.Context, key chain.SigningKey, log string, previous []chain.Checkpoint) ([]chain.SignedCheckpoint, error) {
	heads, err := s.db.logs(ctx, s.tx.Conn())
	if err != nil {
		return nil, err
	}
	logs := heads
	for _, c := range previous {
		logs = union(logs, c.Origin.Log)
	}
	if log != "" || len(logs) == 0 {
		logs = []string{cmp.Or(log, chain.DefaultLog)}
	}
	signed := make([]chain.SignedCheckpoint, len(logs))
	for i, name := range logs {
		own := slices.DeleteFunc(slices.Clone(previous), func(c chain.Checkpoint) bool { return c.Origin.Log != name })
		if len(own) > 0 && !slices.Contains(heads, name) {
			return nil, fmt.Errorf("%w: the log %q is gone", ErrHalted, name)
		}
		h, err := s.checkedHead(ctx, name, key, own)
		if err != nil {
			return nil, err
		}
		signed[i].Checkpoint = h.Checkpoint
		if signed[i].Note, err = key.SignCheckpoint(h.Checkpoint); err != nil {
			return nil, err
		}
	}
	return signed, nil
}

func (s *Snapshot) checkedHead(ctx context.Context, log string, key chain.SigningKey, previous []chain.Checkpoint) (*head, error) {
	tx := &writeTx{db: s.db, conn: s.tx.Conn()}
	state := tx.readHead(log, "")
	if err := tx.send(ctx); err != nil {
		return nil, err
	}
	h, err := state.check([]chain.SigningKey{key}, nil)
	for _, c := range previous {
		if err == nil {
			err = h.extends(c, s.db.hashes(ctx, tx.conn, log))
		}
		if errors.Is(err, ErrHalted) && h != nil && h.Origin.Epoch > c.Origin.Epoch {
			return nil, fmt.Errorf("%w; an operator has since opened a new epoch, which `toolledger verify` shows", err)
		}
	}
	return h, err
}
