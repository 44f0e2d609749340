package ledger_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
)

// A hookedConn lets a test stand between the writer and the server.
type hookedConn struct {
	net.Conn
	write func(c *hookedConn, p []byte) (int, error)
	// deaf makes the next answer the connection's last.
	deaf atomic.Bool
}

var errInjected = errors.New("injected fault")

func (c *hookedConn) Write(p []byte) (int, error) { return c.write(c, p) }

func (c *hookedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.deaf.Load() {
		return 0, errors.Join(errInjected, c.Close())
	}
	return n, err
}

func hookedWriter(t *testing.T, l *ledgertest.Ledger, dsn string, write func(*hookedConn, []byte) (int, error)) *ledger.Writer {
	db, err := ledger.OpenDialing(dsn, func(dial pgconn.DialFunc) pgconn.DialFunc {
		return func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(ctx, network, address)
			return &hookedConn{Conn: conn, write: write}, err
		}
	})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db.NewWriter(chain.DefaultLog, l.SigningKey)
}

// TestEachStepFails cuts the connection at each message that an append sends: before
// the server has it, and after the server has acted on it. The append overlaps an
// earlier one and follows another writer's, so that it takes every step there is.
func TestEachStepFails(t *testing.T) {
	l := ledgertest.New(t)
	dsn := pgtest.Login(t, l.DSN, ledger.WriterRole)
	total, committedUnseen := 0, 0
	for _, applied := range []bool{false, true} {
		for step, reached := 1, true; reached; step++ {
			t.Run(fmt.Sprintf("step %d applied %v", step, applied), func(t *testing.T) {
				var countdown atomic.Int64
				w := hookedWriter(t, l, dsn, func(c *hookedConn, p []byte) (int, error) {
					if countdown.Add(-1) == 0 {
						if c.deaf.Store(true); !applied {
							return 0, errors.Join(errInjected, c.Close())
						}
					}
					return c.Conn.Write(p)
				})
				require.NoError(t, w.Refresh(t.Context()))
				l.Append(t, ledgertest.Calls(t, total, total+2)...)
				pending := ledgertest.Prepare(t, ledgertest.Calls(t, total+1, total+5)...)
				total += 5

				countdown.Store(int64(step))
				stored, err := w.Append(t.Context(), pending)
				if reached = countdown.Swap(0) <= 0; !reached {
					require.NoError(t, err)
					require.Greater(t, step, 8)
				} else if err != nil {
					require.NotErrorIs(t, err, ledger.ErrHalted)
					stored, err = w.Append(t.Context(), pending)
					require.NoError(t, err)
				}
				if stored == 0 {
					committedUnseen++
				}
				_, checkpoint, _ := w.Checkpoint()
				l.RequireVerified(t, total, checkpoint)
			})
		}
	}
	require.Equal(t, 1, committedUnseen, "only the COMMIT that was applied leaves the records stored")
}

func TestFrozenWriterIsEvicted(t *testing.T) {
	t.Parallel()
	l := ledgertest.New(t)
	dsn := pgtest.Login(t, l.DSN, ledger.WriterRole)
	frozen, thaw := make(chan struct{}), make(chan struct{})
	freeze := sync.OnceFunc(func() {
		close(frozen)
		<-thaw
	})
	stalled := hookedWriter(t, l, dsn, func(c *hookedConn, p []byte) (int, error) {
		if bytes.Contains(p, []byte("PGCOPY")) {
			freeze()
		}
		return c.Conn.Write(p)
	})
	outcome := make(chan error)
	pending := ledgertest.Prepare(t, ledgertest.Calls(t, 0, 3)...)
	go func() {
		_, err := stalled.Append(t.Context(), pending)
		outcome <- err
	}()
	<-frozen
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err := ledgertest.Open(t, dsn).NewWriter(chain.DefaultLog, l.SigningKey).Append(ctx, ledgertest.Prepare(t, ledgertest.Calls(t, 3, 6)...))
	require.NoError(t, err)
	close(thaw)
	require.Error(t, <-outcome)
	stored, err := stalled.Append(t.Context(), pending)
	require.NoError(t, err)
	require.Equal(t, 3, stored)
	l.RequireVerified(t, 6)
}
