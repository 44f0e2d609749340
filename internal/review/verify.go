package review

import (
	"context"
	"errors"
	"io"

	"github.com/google/uuid"
)

// A Verification is the verdict on the ledger or on one thread.
type Verification struct {
	Verified bool `json:"verified"`
	// Entries is the number that were checked.
	Entries int64 `json:"entries"`
	// Anchored reports that checkpoints from outside were given for every log.
	// Otherwise a rollback of the whole database would not show.
	Anchored bool `json:"anchored"`
	// Faults are the first [DefaultLimit] of FaultCount.
	Faults     []Fault `json:"faults"`
	FaultCount int64   `json:"fault_count"`
}

// A Fault is one sign of tampering.
type Fault struct {
	Verdict string `json:"verdict"`
	Detail  string `json:"detail"`
	Log     string `json:"log,omitzero"`
	// Record is zero for a fault that is not one record's.
	Record uuid.UUID `json:"record_id,omitzero"`
}

// Verify checks one thread or, given none, the whole ledger, which reads all of it.
// It needs [Desk.PublicKeys]. An error means that it could not check.
func (d *Desk) Verify(ctx context.Context, thread string) (*Verification, error) {
	return nil, errors.ErrUnsupported
}

// Receipt writes the proof of one record, which `toolledger verify FILE` accepts.
func (d *Desk) Receipt(ctx context.Context, w io.Writer, id string) error {
	return errors.ErrUnsupported
}
