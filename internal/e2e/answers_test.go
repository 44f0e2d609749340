package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/pdata/ptrace/ptraceotlp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/toolledger/toolledger/internal/pgtest"
)

// overHTTP and overGRPC return all that a sender learns from one request.
func overHTTP(t *testing.T, collector *Collector, call Call) string {
	body, err := (&ptrace.JSONMarshaler{}).MarshalTraces(Traces(call))
	assert.NoError(t, err)
	answer, err := collector.Post("/v1/traces", "application/json", body)
	assert.NoError(t, err)
	// protojson varies its spacing on purpose.
	return fmt.Sprint(answer.Status, " ", strings.ReplaceAll(answer.Body, ", ", ","))
}

func overGRPC(t *testing.T, collector *Collector, call Call) string {
	conn, err := grpc.NewClient(collector.GRPC, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if !assert.NoError(t, err) {
		return ""
	}
	defer conn.Close()
	response, err := ptraceotlp.NewGRPCClient(conn).Export(t.Context(), ptraceotlp.NewExportRequestFromTraces(Traces(call)))
	if err != nil {
		s := status.Convert(err)
		return fmt.Sprint(s.Code(), " ", s.Message(), s.Details())
	}
	body, err := response.MarshalJSON()
	assert.NoError(t, err)
	return "OK " + string(body)
}

func TestAnswersTellASenderNothing(t *testing.T) {
	t.Parallel()
	for _, protocol := range []struct {
		name, accepted, refused string
		send                    func(*testing.T, *Collector, Call) string
	}{{"HTTP", "200 ", "503 ", overHTTP}, {"gRPC", "OK ", "Unavailable ", overGRPC}} {
		t.Run(protocol.name, func(t *testing.T) {
			t.Parallel()
			ledger, calls := NewLedger(t), generatedCalls(3, 1)
			stored, unseen, changed := calls[0], calls[2], calls[0]
			changed.Result = "something else"
			collector := ledger.Collector(t)

			accepted := protocol.send(t, collector, stored)
			require.True(t, strings.HasPrefix(accepted, protocol.accepted), accepted)
			for name, call := range map[string]Call{"a duplicate": stored, "other content": changed, "a known thread": calls[1]} {
				assert.Equal(t, accepted, protocol.send(t, collector, call), name)
			}

			refusals := refusalsFrom(brokenCollectors(t, ledger), func(c *Collector) []string {
				return []string{protocol.send(t, c, stored), protocol.send(t, c, unseen)}
			})
			refused := refusals["Postgres is down"][0]
			require.True(t, strings.HasPrefix(refused, protocol.refused), refused)
			for cause, answers := range refusals {
				assert.Equal(t, []string{refused, refused}, answers, cause)
			}
			writer, err := url.Parse(ledger.Writer)
			require.NoError(t, err)
			for _, name := range []string{writer.User.Username(), writer.Path[1:], writer.Hostname(), "postgres", "sql"} {
				assert.NotContains(t, strings.ToLower(refused), name)
			}
		})
	}
}

// brokenCollectors returns a collector for each reason not to store. It leaves the ledger damaged.
func brokenCollectors(t *testing.T, ledger *Ledger) map[string]*Collector {
	const impatient = "exporters::audit::retry_on_failure: {initial_interval: 10ms, max_interval: 10ms, max_elapsed_time: 20ms}"
	dsn := func(dsn string) string { return fmt.Sprintf("exporters::audit::dsn: %q", dsn) }
	pgtest.Exec(t, ledger.Admin, "UPDATE audit.heads SET size = size + 1")
	collectors := map[string]*Collector{}
	for cause, overlay := range map[string]string{
		"the head is forged":   "{}",
		"Postgres is down":     dsn(unreachable(t, ledger)),
		"the role is wrong":    dsn(ledger.Reader),
		"the schema is absent": "exporters::audit::schema: elsewhere",
	} {
		collectors[cause] = ledger.Collector(t, impatient, overlay)
	}
	return collectors
}

func refusalsFrom(collectors map[string]*Collector, ask func(*Collector) []string) map[string][]string {
	var mu sync.Mutex
	var wg sync.WaitGroup
	refusals := map[string][]string{}
	for cause, collector := range collectors {
		wg.Go(func() {
			answers := ask(collector)
			mu.Lock()
			defer mu.Unlock()
			refusals[cause] = answers
		})
	}
	wg.Wait()
	return refusals
}
