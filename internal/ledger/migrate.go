package ledger

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Numbered files are migrations: each runs once, and none changes after a release.
// The others define functions and views, which hold no data and are replaced when they differ.
//
//go:embed schema/*.sql
var schemaFiles embed.FS

var (
	migrations  = readSchemaFiles("schema/[0-9]*.sql")
	definitions = strings.Join(readSchemaFiles("schema/[a-z]*.sql"), "\n")
)

func readSchemaFiles(pattern string) []string {
	names, _ := fs.Glob(schemaFiles, pattern)
	texts := make([]string, len(names))
	for i, name := range names {
		text, _ := schemaFiles.ReadFile(name)
		// Function source is compared byte for byte, however this file was checked out.
		texts[i] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

// lockSchema makes those who change the schema $1, or its set of logs, take turns.
const lockSchema = `SELECT pg_advisory_xact_lock(hashtext('toolledger ' || $1))`

// migrate brings the schema, its definitions and its grants up to this release.
// It holds a lock until tx ends, so that one caller runs at a time.
func (db *DB) migrate(ctx context.Context, tx pgx.Tx) error {
	var encoding string
	var hasSchema bool
	_, err := tx.Exec(ctx, lockSchema+`, set_config('search_path', 'pg_catalog', true)`, db.schema)
	if err == nil {
		err = tx.QueryRow(ctx, `SELECT current_setting('server_encoding'), EXISTS (SELECT FROM pg_namespace WHERE nspname = $1)`, db.schema).Scan(&encoding, &hasSchema)
	}
	if err != nil {
		return err
	}
	if encoding != "UTF8" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold all text: create one with ENCODING 'UTF8'", encoding)
	}
	setUp := createRoles() + `CREATE TABLE IF NOT EXISTS {schema}.migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());`
	if !hasSchema {
		// IF NOT EXISTS would ask for the right to create schemas even when there is one.
		setUp = `CREATE SCHEMA {schema};` + setUp
	}
	if _, err := tx.Exec(ctx, db.sql(setUp)); err != nil {
		return err
	}
	version, err := db.schemaVersion(ctx, tx)
	if err != nil {
		return err
	}
	for i := version; i < len(migrations); i++ {
		done := fmt.Sprintf("\nINSERT INTO {schema}.migrations (version) VALUES (%d);", i+1)
		if _, err := tx.Exec(ctx, db.sql(migrations[i]+done)); err != nil {
			return fmt.Errorf("migration %d: %w", i+1, err)
		}
	}
	return db.install(ctx, tx)
}

func (db *DB) schemaVersion(ctx context.Context, tx pgx.Tx) (int, error) {
	var version int
	if err := tx.QueryRow(ctx, db.sql(`SELECT greatest(max(version), 0) FROM {schema}.migrations`)).Scan(&version); err != nil {
		return 0, err
	}
	if version > len(migrations) {
		return 0, fmt.Errorf("the ledger's schema is at version %d and this release knows %d: use a later toolledger", version, len(migrations))
	}
	return version, nil
}

// install replaces the functions, views, triggers and grants, unless they are already right.
func (db *DB) install(ctx context.Context, tx pgx.Tx) error {
	found, err := db.readCatalog(ctx, tx)
	if err != nil || len(found.differences(db.wantedCatalog())) == 0 {
		return err
	}
	_, err = tx.Exec(ctx, db.sql(dropDefinitions()+definitions+createTriggers()+resetGrants()))
	if sqlState(err) == codeHasDependent {
		return fmt.Errorf("%w: drop your own views over the ledger's, run this again, and create them anew", err)
	}
	return err
}
