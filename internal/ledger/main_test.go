package ledger_test

import (
	"testing"

	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
