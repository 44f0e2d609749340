//go:build kafka

package kafka

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/bench/load"
	"github.com/toolledger/toolledger/internal/e2e"
)

// BenchmarkTiers reports what a call of the standard load costs each tier. No two
// calls of a request share a trace, so each is a message: the dearest case.
func BenchmarkTiers(b *testing.B) {
	const batches = 100
	s := newSite(b)
	requests, err := load.Standard.Requests(1, batches/10)
	require.NoError(b, err)
	sequence := load.Sequence{Shape: load.Standard}
	for i := range batches {
		request := requests[i%len(requests)]
		sequence.Refresh(request)
		answer, err := s.edge.Post("/v1/traces", "application/x-protobuf", request.Body)
		require.NoError(b, err)
		require.Equal(b, http.StatusOK, answer.Status, answer.Body)
		s.sent += request.Items
	}
	sequencer := s.start(b, "sequencer.yaml")
	e2e.Await(b, "the calls to be stored", func() bool { return s.count(b, "SELECT size FROM audit.heads") >= s.sent })

	each := func(c *e2e.Collector, metric string) float64 { return c.Metric(b, metric) / float64(s.sent) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e6*each(s.edge, "otelcol_process_cpu_seconds"), "edge-µs/call")
	b.ReportMetric(1e6*each(sequencer, "otelcol_process_cpu_seconds"), "sequencer-µs/call")
	b.ReportMetric(each(s.edge, "otelcol_kafka_exporter_bytes"), "kafka-B/call")
}
