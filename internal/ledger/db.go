// Package ledger keeps logs in Postgres: the schema, the writer and the readers.
// All of Toolledger's SQL is here.
//
// Nothing read from the database is trusted. The writer checks what it builds on,
// and readers hand on what they find for package verify to judge.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// DefaultSchema is the schema that is used when none is named.
const DefaultSchema = "audit"

// connectTimeout applies when the DSN sets none. pgx would wait two minutes.
const connectTimeout = 5 * time.Second

// ErrNoLedger reports a database that `toolledger init` has not prepared.
var ErrNoLedger = errors.New("there is no ledger here")

// The SQLSTATE codes that this package acts on.
const (
	codeNotUnique    = "23505"
	codeNoSchema     = "3F000"
	codeNoTable      = "42P01"
	codeNoPrivilege  = "42501"
	codeLockTimeout  = "55P03"
	codeHasDependent = "2BP01"
)

var schemaName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// A DB is one ledger: a schema in a database. It is safe for concurrent use.
type DB struct {
	pool   *pgxpool.Pool
	schema string
}

// Open returns the ledger in the named schema. It connects only when first used.
// An empty dsn takes everything from the PG* environment variables.
func Open(dsn, schema string) (*DB, error) {
	config, err := parseConfig(dsn, schema)
	if err != nil {
		return nil, err
	}
	return open(config, schema)
}

func open(config *pgxpool.Config, schema string) (*DB, error) {
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	return &DB{pool, schema}, err
}

// CheckAddress reports whether [Open] would accept dsn and schema.
func CheckAddress(dsn, schema string) error {
	_, err := parseConfig(dsn, schema)
	return err
}

func parseConfig(dsn, schema string) (*pgxpool.Config, error) {
	if len(schema) > 63 || !schemaName.MatchString(schema) || strings.HasPrefix(schema, "pg_") {
		return nil, fmt.Errorf("schema: %q is not usable: use up to 63 lower-case letters, digits and _", schema)
	}
	config, err := pgxpool.ParseConfig(strings.TrimSpace(dsn))
	if err != nil {
		// pgx's error quotes the DSN, and hides only the passwords that it can recognise.
		return nil, errors.New("dsn: it cannot be parsed, or names a file that cannot be read: " +
			"write postgres://user:password@host:5432/database, with odd characters percent-encoded")
	}
	// Unnamed statements work through PgBouncer in transaction mode. See keepsPlans for the others.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	if config.ConnConfig.StatementCacheCapacity > 0 {
		config.AfterConnect = notePooler
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "toolledger"
	}
	config.ConnConfig.RuntimeParams["client_encoding"] = "UTF8"
	return config, nil
}

const directKey = "toolledger.direct"

// notePooler finds out whether conn ends at the server: a pooler gives a process id of its own.
func notePooler(ctx context.Context, conn *pgx.Conn) error {
	var process uint32
	err := conn.QueryRow(ctx, `SELECT pg_catalog.pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&process)
	if process == conn.PgConn().PID() {
		conn.PgConn().CustomData()[directKey] = true
	}
	return err
}

// keepsPlans reports whether a statement that is prepared on conn will be there in its next transaction.
func keepsPlans(conn *pgx.Conn) bool { return conn.PgConn().CustomData()[directKey] != nil }

// Close closes the connections. It does not wait long for a server that has stopped answering.
func (db *DB) Close() {
	closed := make(chan struct{})
	go func() {
		db.pool.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
}

// sql fills in the schema's name.
func (db *DB) sql(query string) string {
	return strings.ReplaceAll(query, "{schema}", `"`+db.schema+`"`)
}

// explain adds the cure to the errors that a wrong set-up gives. role is the one that the work needs.
func (db *DB) explain(err error, role string) error {
	switch sqlState(err) {
	case codeNoSchema, codeNoTable:
		return fmt.Errorf("%w: check the DSN and the schema name %q, or run `toolledger init` if this is to be a new ledger: %w", ErrNoLedger, db.schema, err)
	case codeNoPrivilege:
		return fmt.Errorf("%w: connect as a role that holds %s", err, role)
	}
	return err
}

func sqlState(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code
	}
	return ""
}
