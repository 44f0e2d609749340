package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

var client = &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// An Answer is an HTTP response. As an error, it is one other than 200.
type Answer struct {
	Status int
	Body   string
}

func (a Answer) Error() string { return fmt.Sprintf("HTTP %d: %q", a.Status, a.Body) }

// Send sends spans as OTLP/HTTP protobuf, once. Headers are names and values in turn.
func (c *Collector) Send(traces ptrace.Traces, headers ...string) error {
	body, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(traces)
	if err != nil {
		return err
	}
	return accepted(c.Post("/v1/traces", "application/x-protobuf", body, headers...))
}

// SendLogs is [Collector.Send] for log records.
func (c *Collector) SendLogs(logs plog.Logs, headers ...string) error {
	body, err := (&plog.ProtoMarshaler{}).MarshalLogs(logs)
	if err != nil {
		return err
	}
	return accepted(c.Post("/v1/logs", "application/x-protobuf", body, headers...))
}

// SendFile sends a file that has one OTLP/JSON request, of spans or logs, on each line.
func (c *Collector) SendFile(tb testing.TB, path string) {
	tb.Helper()
	text, err := os.ReadFile(path)
	require.NoError(tb, err)
	for line := range bytes.Lines(text) {
		route := "/v1/traces"
		if bytes.Contains(line, []byte(`"resourceLogs"`)) {
			route = "/v1/logs"
		}
		require.NoError(tb, accepted(c.Post(route, "application/json", line)))
	}
}

// Post sends any bytes to the receiver. Its error means that no answer came.
func (c *Collector) Post(route, contentType string, body []byte, headers ...string) (Answer, error) {
	request, err := http.NewRequest(http.MethodPost, "http://"+c.HTTP+route, bytes.NewReader(body))
	if err != nil {
		return Answer{}, err
	}
	request.Header.Set("Content-Type", contentType)
	for i := 0; i+1 < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return do(request)
}

// Get fetches a URL, which must answer.
func Get(tb testing.TB, url string) Answer {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, url, http.NoBody)
	require.NoError(tb, err)
	answer, err := do(request)
	require.NoError(tb, err)
	return answer
}

// Metric sums the collector's own series of that name whose labels contain each given text.
func (c *Collector) Metric(tb testing.TB, name string, labels ...string) (sum float64) {
	tb.Helper()
series:
	for line := range strings.Lines(Get(tb, "http://"+c.Metrics+"/metrics").Body) {
		if !strings.HasPrefix(line, name+"{") && !strings.HasPrefix(line, name+" ") {
			continue
		}
		for _, label := range labels {
			if !strings.Contains(line, label) {
				continue series
			}
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
		require.NoError(tb, err)
		sum += value
	}
	return sum
}

func do(request *http.Request) (Answer, error) {
	response, err := client.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return Answer{Status: response.StatusCode, Body: string(body)}, err
}

func accepted(answer Answer, err error) error {
	if err == nil && answer.Status != http.StatusOK {
		return answer
	}
	return err
}
