package ledger

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/toolledger/toolledger/internal/chain"
)

// Rows travel in Postgres's binary format, as tuples: each value after its
// length, which is -1 for NULL. A value has one such encoding, so comparing
// bytes compares values.

const (
	timestampType = "timestamp with time zone"
	// postgresEpoch is 2000-01-01, in microseconds.
	postgresEpoch = 946_684_800_000_000
)

// A column can append its value for a row and, unless it is a mere copy, read it back.
type column struct {
	name, sqlType string
	encode        func(b []byte, r *Row, rec *rec) []byte
	decode        func(r *Row, value []byte)
}

// A layout is a table's columns, in the order in which they travel.
type layout struct {
	table   string
	columns []column
}

func newLayout(table string, columns ...column) *layout { return &layout{table, columns} }

// names lists the columns, each after the given prefix.
func (l *layout) names(prefix string) string {
	names := make([]string, len(l.columns))
	for i, c := range l.columns {
		names[i] = prefix + c.name
	}
	return strings.Join(names, ", ")
}

func (l *layout) encode(b []byte, r *Row, rec *rec) []byte {
	for i := range l.columns {
		b = l.columns[i].encode(b, r, rec)
	}
	return b
}

// decode fills r from a result row's values, which it copies, and returns them as a tuple.
func (l *layout) decode(r *Row, values [][]byte) []byte {
	size := 4 * len(values)
	for _, v := range values {
		size += len(v)
	}
	tuple := make([]byte, 0, size)
	for i, v := range values {
		if v == nil {
			tuple = appendNull(tuple)
			continue
		}
		tuple = append(binary.BigEndian.AppendUint32(tuple, uint32(len(v))), v...)
		if decode := l.columns[i].decode; decode != nil {
			decode(r, tuple[len(tuple)-len(v):len(tuple):len(tuple)])
		}
	}
	return tuple
}

// compare names the columns of a decoded tuple that differ from their encoding for r.
func (l *layout) compare(tuple []byte, r *Row, rec *rec) (edited []string) {
	if tuple == nil {
		return nil
	}
	want := make([]byte, 0, len(tuple))
	for i := range l.columns {
		size := 4 + max(0, int(int32(binary.BigEndian.Uint32(tuple))))
		if !bytes.Equal(l.columns[i].encode(want, r, rec), tuple[:size]) {
			edited = append(edited, l.table+"."+l.columns[i].name)
		}
		tuple = tuple[size:]
	}
	return edited
}

func keyColumn(name string, field func(*Row) *int64) column {
	return column{
		name, "bigint",
		func(b []byte, r *Row, _ *rec) []byte { return appendInt(b, *field(r)) },
		func(r *Row, v []byte) { *field(r) = parseInt(v) },
	}
}

func storedText(name string, field func(*Row) *string) column {
	return column{
		name, "text",
		func(b []byte, r *Row, _ *rec) []byte { return appendBytes(b, *field(r)) },
		func(r *Row, v []byte) { *field(r) = string(v) },
	}
}

func bytesColumn(name string, field func(*Row) *[]byte) column {
	return column{
		name, "bytea",
		func(b []byte, r *Row, _ *rec) []byte { return appendBytes(b, *field(r)) },
		func(r *Row, v []byte) { *field(r) = v },
	}
}

func hashColumn(name string, field func(*Row) *chain.Hash) column {
	return column{name, "bytea", func(b []byte, r *Row, _ *rec) []byte {
		if h := field(r); !h.IsZero() {
			return appendBytes(b, h[:])
		}
		return appendNull(b)
	}, func(r *Row, v []byte) { copy(field(r)[:], v) }}
}

func textColumn[T ~string](name string, value func(*rec) T) column {
	return column{name, "text", func(b []byte, _ *Row, r *rec) []byte { return appendBytes(b, string(value(r))) }, nil}
}

func timeColumn(name string, value func(*rec) time.Time) column {
	return column{name, timestampType, func(b []byte, _ *Row, r *rec) []byte { return appendTime(b, value(r)) }, nil}
}

func intColumn(name string, value func(*rec) int64) column {
	return column{name, "bigint", func(b []byte, _ *Row, r *rec) []byte { return appendNonZero(b, value(r)) }, nil}
}

func floatColumn(name string, value func(*rec) float64) column {
	return column{name, "double precision", func(b []byte, _ *Row, r *rec) []byte {
		return appendNonZero(b, int64(math.Float64bits(value(r))))
	}, nil}
}

func arrayColumn[T ~string](name string, value func(*rec) []T) column {
	return column{name, "text[]", func(b []byte, _ *Row, r *rec) []byte {
		elements := value(r)
		if len(elements) == 0 {
			return appendNull(b)
		}
		start := len(b)
		// Its length, one dimension, no NULLs, the type, the count and the lower bound.
		for _, n := range [...]int{0, 1, 0, pgtype.TextOID, len(elements), 1} {
			b = binary.BigEndian.AppendUint32(b, uint32(n))
		}
		for _, e := range elements {
			b = append(binary.BigEndian.AppendUint32(b, uint32(len(e))), e...)
		}
		binary.BigEndian.PutUint32(b[start:], uint32(len(b)-start-4))
		return b
	}, nil}
}

func appendNull(b []byte) []byte { return append(b, 0xff, 0xff, 0xff, 0xff) }

func appendBytes[T string | []byte](b []byte, v T) []byte {
	if len(v) == 0 {
		return appendNull(b)
	}
	return append(binary.BigEndian.AppendUint32(b, uint32(len(v))), v...)
}

func appendInt(b []byte, v int64) []byte {
	return binary.BigEndian.AppendUint64(append(b, 0, 0, 0, 8), uint64(v))
}

func appendNonZero(b []byte, v int64) []byte {
	if v == 0 {
		return appendNull(b)
	}
	return appendInt(b, v)
}

func appendTime(b []byte, t time.Time) []byte {
	if t.IsZero() {
		return appendNull(b)
	}
	return appendInt(b, t.UnixMicro()-postgresEpoch)
}

func parseInt(v []byte) int64 {
	var b [8]byte
	copy(b[:], v)
	return int64(binary.BigEndian.Uint64(b[:]))
}

func parseTime(v []byte) time.Time { return time.UnixMicro(parseInt(v) + postgresEpoch).UTC() }
