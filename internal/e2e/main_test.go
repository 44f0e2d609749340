package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestDistributionRelaysSpans(t *testing.T) {
	t.Parallel()
	backend := NewBackend(t)
	collector := NewCollector(t, backend.Config(), "service::pipelines::traces: {receivers: [otlp], exporters: [otlp_http]}")
	collector.Start(t)
	require.NoError(t, collector.Send(Traces(Call{Tool: "a"}, Call{Tool: "b"})))
	assert.Len(t, backend.Spans(), 2)
	assert.Equal(t, 2.0, collector.Metric(t, "otelcol_receiver_accepted_spans", `transport="http"`))
	collector.Stop(t)
}
