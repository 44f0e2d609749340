package devstack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/keyfiles"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/localpg"
	"github.com/toolledger/toolledger/internal/tether"
)

// What the folder holds.
const (
	keysDir      = "keys"
	queueDir     = "queue"
	postgresDir  = "postgres"
	passwordFile = "pgpass"
)

func (s *Stack) claimFolder(ctx context.Context) (err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	if s.claim, err = tether.Claim(ctx, s.Dir, 0); errors.Is(err, tether.ErrClaimed) {
		return fmt.Errorf("another `toolledger dev` is running on %s: stop it, or choose another folder with --dir", s.Dir)
	} else if err != nil {
		return err
	}
	// A folder that is all ours often lies in a working tree, and holds keys.
	if entries, _ := os.ReadDir(s.Dir); len(entries) == 0 {
		if err := os.WriteFile(filepath.Join(s.Dir, ".gitignore"), []byte("*\n"), 0o600); err != nil {
			return err
		}
	}
	return os.MkdirAll(filepath.Join(s.Dir, queueDir), 0o700)
}

// signingKey makes keys for a new folder only: new ones could not continue an old ledger.
func (s *Stack) signingKey() (chain.SigningKey, error) {
	dir := filepath.Join(s.Dir, keysDir)
	s.PublicKey = filepath.Join(dir, keyfiles.Public)
	if _, err := os.Stat(filepath.Join(s.Dir, postgresDir)); errors.Is(err, fs.ErrNotExist) {
		if _, err := keyfiles.Generate(dir, ""); err != nil && !errors.Is(err, fs.ErrExist) {
			return chain.SigningKey{}, err
		}
	}
	text, err := os.ReadFile(filepath.Join(dir, keyfiles.Signing))
	if err != nil {
		return chain.SigningKey{}, fmt.Errorf("%w: put this ledger's keys back, or choose a new folder with --dir", err)
	}
	return chain.ParseSigningKey(string(text))
}

// startLedger starts Postgres, creates or upgrades the ledger, and returns the collector's DSN.
func (s *Stack) startLedger(ctx context.Context) (writerDSN string, err error) {
	key, err := s.signingKey()
	if err != nil {
		return "", err
	}
	if s.postgres, err = localpg.Start(ctx, filepath.Join(s.Dir, postgresDir), localpg.Options{}); err != nil {
		return "", err
	}
	owner := s.postgres.DSN("postgres")
	db, err := ledger.Open(owner, ledger.DefaultSchema)
	if err != nil {
		return "", err
	}
	defer db.Close()
	if _, err := db.Init(ctx, chain.DefaultLog, key); err != nil {
		return "", err
	}
	s.DSN, err = localpg.Login(ctx, owner, "reviewer", ledger.ReaderRole)
	if err != nil {
		return "", err
	}
	s.OwnerDSN = owner
	if err := movePasswords(filepath.Join(s.Dir, passwordFile), &s.DSN, &s.OwnerDSN); err != nil {
		return "", err
	}
	return localpg.Login(ctx, owner, "collector", ledger.WriterRole)
}

// movePasswords takes the passwords out of DSNs into a libpq password file, which they then name.
func movePasswords(path string, dsns ...*string) error {
	var lines strings.Builder
	for _, dsn := range dsns {
		u, err := url.Parse(*dsn)
		if err != nil {
			return err
		}
		password, _ := u.User.Password()
		u.User = url.User(u.User.Username())
		fmt.Fprintf(&lines, "%s:*:%s:%s\n", u.Host, u.User, password)
		// libpq does not read + as a space.
		u.RawQuery += "&passfile=" + strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(path))
		*dsn = u.String()
	}
	return os.WriteFile(path, []byte(lines.String()), 0o600)
}
