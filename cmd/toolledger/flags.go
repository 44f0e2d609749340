package main

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/toolledger/toolledger/internal/display"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// maxSmallFile bounds the files that are read whole: keys, checkpoints and values to match.
const maxSmallFile = 64 << 20

// A database is the flags that say where the ledger is.
type database struct{ dsn, schema string }

func databaseFlags(cmd *cobra.Command) *database {
	d := new(database)
	cmd.Flags().StringVar(&d.dsn, "dsn", "", "the database, as `postgres://user@host/name` (default $TOOLLEDGER_DSN, then the PG* variables)")
	cmd.Flags().StringVar(&d.schema, "schema", ledger.DefaultSchema, "the ledger's `schema`")
	return d
}

// with runs fn on the ledger.
func (d *database) with(fn func(*ledger.DB) error) error {
	db, err := ledger.Open(cmp.Or(d.dsn, os.Getenv("TOOLLEDGER_DSN")), d.schema)
	if err != nil {
		return err
	}
	defer db.Close()
	return fn(db)
}

// read runs fn on a snapshot of the ledger.
func (d *database) read(cmd *cobra.Command, fn func(*ledger.Snapshot) error) error {
	return d.with(func(db *ledger.DB) error { return db.Read(cmd.Context(), fn) })
}

// auditKeysFlag adds --key, and returns the function that reads the keys that it names.
func auditKeysFlag(cmd *cobra.Command, usage string) func() (record.Keyring, error) {
	paths := cmd.Flags().StringArray("key", nil, usage)
	return func() (record.Keyring, error) { return parseFiles("key", *paths, record.ParseKey) }
}

func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}

func printJSON[T any](cmd *cobra.Command, value T) error {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", display.JSON(text))
	return err
}

// openText opens a text file, which Windows may have given a byte order mark or saved as UTF-16.
func openText(path string) (io.Reader, io.Closer, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	return transform.NewReader(f, unicode.BOMOverride(transform.Nop)), f, nil
}

// parseFile reads the small text file that a flag names, and parses it.
func parseFile[T any](flag, path string, parse func(string) (T, error)) (value T, err error) {
	if path == "" {
		return value, fmt.Errorf("--%s FILE is required", flag)
	}
	r, f, err := openText(path)
	if err != nil {
		return value, fmt.Errorf("--%s: %w", flag, err)
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(r, maxSmallFile+1))
	if err == nil && len(text) > maxSmallFile {
		err = fmt.Errorf("it is larger than %d MiB", maxSmallFile>>20)
	}
	if err == nil {
		value, err = parse(string(text))
	}
	if err != nil {
		return value, fmt.Errorf("--%s %s: %w", flag, path, err)
	}
	return value, nil
}

// parseFiles is parseFile for a flag that may be repeated.
func parseFiles[T any](flag string, paths []string, parse func(string) (T, error)) ([]T, error) {
	values := make([]T, len(paths))
	for i, path := range paths {
		var err error
		if values[i], err = parseFile(flag, path, parse); err != nil {
			return nil, err
		}
	}
	return values, nil
}
