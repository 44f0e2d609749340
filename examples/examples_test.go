// The example configurations, run by the built collector against a real ledger.
package examples_test

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"golang.org/x/crypto/bcrypt"

	"github.com/toolledger/toolledger/internal/e2e"
	"github.com/toolledger/toolledger/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// prompt makes the backend see each request before its sender is answered.
const prompt = "exporters::otlp_http: {compression: none, sending_queue: {enabled: false}}"

// prepare returns a collector with production.yaml, and the named examples laid over it.
func prepare(t *testing.T, examples ...string) (*e2e.Ledger, *e2e.Collector, *e2e.Backend) {
	var configs []string
	for _, name := range append([]string{"production.yaml"}, examples...) {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		configs = append(configs, string(text))
	}
	ledger, backend := e2e.NewLedger(t), e2e.NewBackend(t)
	collector := ledger.NewCollector(t, append(configs, prompt)...)
	collector.Env = append(collector.Env, "TRACE_BACKEND="+backend.URL)
	return ledger, collector, backend
}

var refund = e2e.Call{Thread: "t", Tool: "refund", ID: "call_1", Arguments: `{"to":"maria.keller@example.com","note":"late parcel"}`}

func attributes(s ptrace.Span) string { return fmt.Sprint(s.Attributes().AsRaw()) }

func TestProduction(t *testing.T) {
	ledger, collector, backend := prepare(t)
	collector.Start(t)
	require.NoError(t, collector.Send(e2e.Traces(refund)))
	ledger.AwaitCalls(t, 1)
	ledger.Verify(t)

	require.Len(t, backend.Spans(), 1)
	forwarded := attributes(backend.Spans()[0])
	assert.Contains(t, forwarded, e2e.Column[string](t, ledger.Reader, "SELECT record_id::text FROM audit.records WHERE kind = 'call'")[0])
	assert.Contains(t, forwarded, e2e.Column[string](t, ledger.Reader, "SELECT arguments FROM audit.contents")[0])
	assert.NotContains(t, forwarded, "maria")
}

func TestValidateRunsThePipelineCheck(t *testing.T) {
	_, collector, _ := prepare(t, "sampling.yaml")
	collector.Validate(t).OK(t)
	collector.Configs = append(collector.Configs, "service::pipelines::traces::processors: [probabilistic_sampler, audit]")
	result := collector.Validate(t)
	assert.NotZero(t, result.Code)
	assert.Contains(t, result.Stderr, "probabilistic_sampler drops tool calls")
}

func TestAML(t *testing.T) {
	ledger, collector, backend := prepare(t, "aml.yaml")
	collector.Start(t)
	require.NoError(t, collector.Send(e2e.Traces(e2e.Call{Thread: "t", Tool: "freeze_account", Attributes: map[string]string{
		"aml.case.id": "case-7", "aml.customer.id": "C-1001", "aml.tool.decision": "approve", "aml.tool.approver": "dana@bank.example",
		"aml.tool.arguments": `{"customerId":"C-1001","account_id":55501234,"amount":9500}`, "aml.tool.result": "Froze ACC-2002 of C-1001",
	}})))
	ledger.AwaitCalls(t, 1)

	row := e2e.Column[string](t, ledger.Reader, "SELECT concat_ws(' ', decision, approver, arguments, result) FROM audit.calls")[0]
	customer, _ := backend.Spans()[0].Attributes().Get("aml.customer.id")
	assert.Regexp(t, `^\[customer:\w+\]$`, customer.Str())
	assert.Regexp(t, fmt.Sprintf(`^approve dana@bank.example {"customerId":"\Q%s\E","account_id":"\[account:\w+\]","amount":9500} `+
		`Froze \[account:\w+\] of \Q%[1]s\E$`, customer.Str()), row)
	assert.NotRegexp(t, "C-1001|ACC-2002|55501234", attributes(backend.Spans()[0]))
}

func TestSampling(t *testing.T) {
	ledger, collector, backend := prepare(t, "sampling.yaml")
	collector.Start(t)
	calls := make([]e2e.Call, 500)
	for i := range calls {
		calls[i] = e2e.Call{Thread: "t", Tool: "refund", ID: fmt.Sprint(i)}
	}
	require.NoError(t, collector.Send(e2e.Traces(calls...)))
	ledger.AwaitCalls(t, len(calls))

	assert.InDelta(t, 50, len(backend.Spans()), 45)
	for _, s := range backend.Spans() {
		assert.Contains(t, attributes(s), "toolledger.record_id")
		assert.NotContains(t, attributes(s), "toolledger.sealed")
	}
}

func TestContentInLedger(t *testing.T) {
	ledger, collector, backend := prepare(t, "content-in-ledger.yaml")
	collector.Start(t)
	require.NoError(t, collector.Send(e2e.Traces(refund)))
	ledger.AwaitCalls(t, 1)

	assert.Contains(t, e2e.Column[string](t, ledger.Reader, "SELECT arguments FROM audit.contents")[0], "late parcel")
	forwarded := attributes(backend.Spans()[0])
	assert.Contains(t, forwarded, e2e.Column[string](t, ledger.Reader, "SELECT record_id::text FROM audit.records WHERE kind = 'call'")[0])
	assert.NotRegexp(t, "late parcel|toolledger.sealed", forwarded)
}

// installCertificate gives the collector a certificate for loopback, and returns a client that trusts it.
func installCertificate(t *testing.T, collector *e2e.Collector) *http.Client {
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	certificate := donor.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(collector.Dir, "tls"), 0o700))
	for name, block := range map[string]*pem.Block{
		"collector.crt": {Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}, "collector.key": {Type: "PRIVATE KEY", Bytes: key},
	} {
		require.NoError(t, os.WriteFile(filepath.Join(collector.Dir, "tls", name), pem.EncodeToMemory(block), 0o600))
	}
	return donor.Client()
}

func TestExecutors(t *testing.T) {
	ledger, collector, _ := prepare(t, "executors.yaml")
	client := installCertificate(t, collector)
	hash, err := bcrypt.GenerateFromPassword([]byte("right"), bcrypt.MinCost)
	require.NoError(t, err)
	users := fmt.Appendf(nil, "refund-server:%s\nsupport-agent:%[1]s\n", hash)
	require.NoError(t, os.WriteFile(filepath.Join(collector.Dir, "senders.htpasswd"), users, 0o600))
	collector.Start(t)

	send := func(user, password string) int {
		body, err := new(ptrace.ProtoMarshaler).MarshalTraces(e2e.Traces(e2e.Call{Thread: user, Tool: "refund"}))
		require.NoError(t, err)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "https://"+collector.HTTP+"/v1/traces", bytes.NewReader(body))
		require.NoError(t, err)
		request.Header.Set("Content-Type", "application/x-protobuf")
		request.SetBasicAuth(user, password)
		response, err := client.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	assert.Equal(t, http.StatusUnauthorized, send("refund-server", "wrong"))
	assert.Equal(t, http.StatusOK, send("refund-server", "right"))
	assert.Equal(t, http.StatusOK, send("support-agent", "right"))
	ledger.AwaitCalls(t, 2)
	assert.Equal(t, []string{"refund-server attested", "support-agent self_reported"},
		e2e.Column[string](t, ledger.Reader, "SELECT thread_id || ' ' || source FROM audit.calls ORDER BY 1"))
}
