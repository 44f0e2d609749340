package ledger

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
)

const (
	// copyHeader is the binary COPY signature, then empty flags and no extension.
	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
	// copyPiece and one more row fit in the 64 KiB that pgx sends at a time.
	copyPiece = 56 << 10
)

// copy stores n rows in l's table. It asks for them in order, while Postgres takes the earlier ones.
func (db *DB) copy(ctx context.Context, conn *pgx.Conn, l *layout, n int, row func(i int) (*Row, *rec)) error {
	if n == 0 {
		return nil
	}
	statement := db.sql("COPY {schema}." + l.table + " (" + l.names("") + ") FROM STDIN (FORMAT binary)")
	tag, err := conn.PgConn().CopyFrom(ctx, &copyBody{layout: l, rows: n, row: row}, statement)
	if err == nil && tag.RowsAffected() != int64(n) {
		// A row trigger can drop rows without an error.
		return fmt.Errorf("%w: %s took %d of %d rows", ErrHalted, l.table, tag.RowsAffected(), n)
	}
	return err
}

// A copyBody encodes rows as it is read.
type copyBody struct {
	*layout
	rows, next int
	row        func(i int) (*Row, *rec)
	unread     []byte
}

func (c *copyBody) Read(p []byte) (int, error) {
	if len(c.unread) == 0 {
		// The rows are written straight into p, unless they outgrow it.
		c.unread = c.appendPiece(p[:0:len(p)])
	}
	n := copy(p, c.unread)
	if c.unread = c.unread[n:]; len(c.unread) == 0 && c.next == c.rows {
		return n, io.EOF
	}
	return n, nil
}

func (c *copyBody) appendPiece(b []byte) []byte {
	if c.next == 0 {
		b = append(b, copyHeader...)
	}
	for c.next < c.rows && len(b) < copyPiece {
		r, rec := c.row(c.next)
		b = c.encode(binary.BigEndian.AppendUint16(b, uint16(len(c.columns))), r, rec)
		if c.next++; c.next == c.rows {
			b = append(b, copyTrailer...)
		}
	}
	return b
}
