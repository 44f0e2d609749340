//go:build kafka

package kafka

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/e2e"
)

func TestRestartLosesNothing(t *testing.T) {
	s := newSite(t)
	s.send(t, 100) // before the group exists
	sequencer := s.start(t, "sequencer.yaml")
	s.check(t)

	// The sequencer dies holding messages that it could not store.
	s.postgres.Crash()
	s.send(t, 100)
	e2e.Await(t, "a refusal", func() bool { return strings.Contains(sequencer.Log(), "Backing off") })
	sequencer.Kill()
	require.NoError(t, s.postgres.Restart(t.Context()))
	sequencer.Start(t)
	s.check(t)

	// After a clean stop it goes on from its offsets, and reads nothing again.
	sequencer.Stop(t)
	s.send(t, 100)
	sequencer.Start(t)
	s.check(t)
	assert.Equal(t, s.sent, s.Calls(t))
	assert.Equal(t, 100.0, sequencer.Metric(t, "otelcol_receiver_accepted_spans"))
}

func TestDatabaseOutageNeedsNoRestart(t *testing.T) {
	s := newSite(t)
	sequencer := s.start(t, "sequencer.yaml")
	s.postgres.Crash()
	s.send(t, 100)
	e2e.Await(t, "a refusal", func() bool { return strings.Contains(sequencer.Log(), "Backing off") })
	require.NoError(t, s.postgres.Restart(t.Context()))
	s.check(t)
}

func TestRebalanceBetweenLogs(t *testing.T) {
	s := newSite(t)
	s.Toolledger(t, "init", "--signing-key", "keys/signing.key", "--log", "second").OK(t)
	// The first commits offsets only when it gives up partitions, so that its death repeats messages.
	first := s.start(t, "sequencer.yaml", "receivers: {kafka: {autocommit: {interval: 1h}}}")
	s.send(t, 100)
	s.check(t)

	s.start(t, "sequencer.yaml", "exporters: {audit: {log: second}}")
	e2e.Await(t, "the second sequencer to take partitions", func() bool {
		s.send(t, 20)
		return s.count(t, "SELECT count(*) FROM audit.records WHERE log = 'second'") > 0
	})
	s.send(t, 100)
	s.check(t)
	first.Kill()
	s.send(t, 100)
	s.check(t)
	assert.Greater(t, s.Calls(t), s.sent, "some calls are in both logs")
}

func TestLargeCallPasses(t *testing.T) {
	s := newSite(t)
	s.start(t, "sequencer.yaml")
	require.NoError(t, s.edge.Send(e2e.Traces(e2e.Call{Tool: "read", ID: "call_1", Result: strings.Repeat("a line\n", 1<<20)})))
	s.sent++
	s.check(t)
}

func TestEdgeAcknowledgesNothingWithoutKafka(t *testing.T) {
	s := newSite(t)
	require.NoError(t, s.broker.Stop(time.Minute))
	answer := make(chan error, 1)
	go func() { answer <- s.edge.Send(e2e.Traces(e2e.Call{Tool: "refund"})) }()
	// The producer holds a message that may have reached a broker past any timeout, so no answer need come.
	e2e.Await(t, "the edge to try", func() bool { return strings.Contains(s.edge.Log(), "produce partition load error") })
	s.edge.Kill()
	require.Error(t, <-answer)
}
