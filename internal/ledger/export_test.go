package ledger

import "github.com/jackc/pgx/v5/pgconn"

// OpenDialing is Open with the network under a test's control.
func OpenDialing(dsn string, wrap func(pgconn.DialFunc) pgconn.DialFunc) (*DB, error) {
	config, err := parseConfig(dsn, DefaultSchema)
	if err != nil {
		return nil, err
	}
	config.ConnConfig.DialFunc = wrap(config.ConnConfig.DialFunc)
	return open(config, DefaultSchema)
}

const LargeBatch = largeBatch
