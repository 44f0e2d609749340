package ledger

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// copyHeader is the binary COPY signature, then empty flags and no extension.
const copyHeader = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"

// A copyBuffer gathers rows for one table's COPY.
type copyBuffer struct {
	data []byte
	rows int64
}

func (b *copyBuffer) add(l *layout, r *Row, rec *rec) {
	if b.rows == 0 {
		b.data = append(b.data[:0], copyHeader...)
	}
	b.data = l.encode(binary.BigEndian.AppendUint16(b.data, uint16(len(l.columns))), r, rec)
	b.rows++
}

// A load gathers rows for both tables. It can be used again after reset.
type load struct{ records, contents copyBuffer }

func (l *load) reset() {
	l.records = copyBuffer{data: l.records.data[:0]}
	l.contents = copyBuffer{data: l.contents.data[:0]}
}

func (db *DB) copy(ctx context.Context, conn *pgx.Conn, l *layout, b copyBuffer) error {
	if b.rows == 0 {
		return nil
	}
	statement := db.sql("COPY {schema}." + l.table + " (" + l.names("") + ") FROM STDIN (FORMAT binary)")
	tag, err := conn.PgConn().CopyFrom(ctx, bytes.NewReader(append(b.data, 0xff, 0xff)), statement)
	if err == nil && tag.RowsAffected() != b.rows {
		// A row trigger can drop rows without an error.
		return fmt.Errorf("%w: %s took %d of %d rows", ErrHalted, l.table, tag.RowsAffected(), b.rows)
	}
	return err
}
