package localpg

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// DSN returns a URL that connects to database as the superuser. The database
// "postgres" always exists.
func (c *Cluster) DSN(database string) string {
	u := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, c.password),
		Host:     c.Addr(),
		Path:     database,
		RawQuery: "sslmode=disable",
	}
	return u.String()
}

// Login returns the superuser's URL adminDSN, changed to connect as the login
// role name. It creates that role, as a member of roles alone, unless it exists.
// The password derives from the superuser's, so it is the same on every run.
func Login(ctx context.Context, adminDSN, name string, roles ...string) (string, error) {
	u, err := url.Parse(adminDSN)
	if err != nil {
		return "", errors.New("the superuser's DSN is not a URL")
	}
	secret, _ := u.User.Password()
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(name))
	password := hex.EncodeToString(mac.Sum(nil)[:16])

	login := pgx.Identifier{name}.Sanitize()
	statements := []string{fmt.Sprintf("CREATE ROLE %s LOGIN PASSWORD '%s'", login, password)}
	for _, role := range roles {
		statements = append(statements, fmt.Sprintf("GRANT %s TO %s", pgx.Identifier{role}.Sanitize(), login))
	}
	const duplicateObject = "42710"
	err = Exec(ctx, adminDSN, strings.Join(statements, ";"))
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); err != nil && (!ok || pgErr.Code != duplicateObject) {
		return "", fmt.Errorf("create the role %s: %w", name, err)
	}
	u.User = url.UserPassword(name, password)
	return u.String(), nil
}

// Exec runs statements on a connection of their own.
func Exec(ctx context.Context, dsn, statements string) error {
	conn, err := pgconn.Connect(ctx, dsn)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Exec(ctx, statements).Close()
}
