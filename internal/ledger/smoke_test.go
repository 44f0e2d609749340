package ledger_test

import (
	"testing"
	"github.com/stretchr/testify/require"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
)

func TestSmoke(t *testing.T) {
	l := ledgertest.New(t)
	require.Equal(t, 10, l.Append(t, ledgertest.Calls(t, 0, 10)...))
	require.Equal(t, 5, l.Append(t, ledgertest.Calls(t, 5, 15)...))
}
