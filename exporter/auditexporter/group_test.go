package auditexporter

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/toolledger/toolledger/internal/ledger"
)

func TestLoadsThatWaitShareACommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var committed []load
		outcomes := make(chan error)
		c := committer{commit: func(l load) error {
			committed = append(committed, l)
			return <-outcomes
		}}
		const half = transactionBytes / 2
		answers := make([]error, 5)
		for i, size := range []int{1, half, half, 1, 1} {
			go func() { answers[i] = c.store(load{make([]ledger.Pending, 1), size, int64(i)}) }()
			synctest.Wait()
		}
		assert.Len(t, committed, 1, "one commit runs at a time")
		failure := errors.New("the second commit fails")
		for _, err := range []error{nil, failure, nil} {
			outcomes <- err
		}
		synctest.Wait()
		assert.Equal(t, []error{nil, failure, failure, nil, nil}, answers)
		assert.Equal(t, []load{{make([]ledger.Pending, 1), 1, 0}, {make([]ledger.Pending, 2), 2 * half, 1}, {make([]ledger.Pending, 2), 2, 3}}, committed)
	})
}
