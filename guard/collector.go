package guard

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	resourcepb "go.opentelemetry.io/proto/otlp/resource/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

const (
	scopeName  = "github.com/toolledger/toolledger/guard"
	tracesPath = "/v1/traces"
	protobuf   = "application/x-protobuf"

	// A few quick attempts ride out a dropped connection, yet an outage refuses promptly.
	attempts     = 3
	attemptPause = 50 * time.Millisecond
	// idleConnections lets concurrent calls keep their connections; net/http keeps two.
	idleConnections = 128
)

// errUnacceptable marks an answer that says the same request will never be accepted.
var errUnacceptable = errors.New("the collector will not accept these spans")

// A collector is the far end of OTLP/HTTP.
type collector struct {
	url      string
	client   http.Client
	timeout  time.Duration
	resource *resourcepb.Resource
}

func newCollector(c Config) (*collector, error) {
	u, err := url.Parse(strings.TrimSpace(c.Endpoint))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		// The text is left out because it may hold a password.
		return nil, errors.New("guard: Endpoint is not an http or https URL: give the collector's OTLP/HTTP address, such as http://localhost:4318")
	}
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), tracesPath) + tracesPath
	client := *cmp.Or(c.Client, &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: idleConnections, IdleConnTimeout: 30 * time.Second,
	}})
	// Spans hold raw arguments, and go nowhere but where they were told to.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	resource := &resourcepb.Resource{Attributes: []*commonpb.KeyValue{attribute("service.name", shorten(c.Service, maxName))}}
	return &collector{u.String(), client, c.Timeout, resource}, nil
}

// encode returns an export request, which has the wire form of TracesData.
func (c *collector) encode(spans []*tracepb.Span) []byte {
	request, err := proto.Marshal(&tracepb.TracesData{ResourceSpans: []*tracepb.ResourceSpans{{
		Resource:   c.resource,
		ScopeSpans: []*tracepb.ScopeSpans{{Scope: &commonpb.InstrumentationScope{Name: scopeName}, Spans: spans}},
	}}})
	if err != nil {
		panic("guard: a span holds text that did not pass through validText: " + err.Error())
	}
	return request
}

// send returns nil only if the collector acknowledged the whole request.
// Repeating one is harmless: the ledger stores a span once.
func (c *collector) send(ctx context.Context, request []byte) error {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	for attempt := 1; ; attempt++ {
		err := c.post(ctx, request)
		if err == nil || attempt == attempts || errors.Is(err, errUnacceptable) || !sleep(ctx, time.Duration(attempt)*attemptPause) {
			return err
		}
	}
}

func (c *collector) post(ctx context.Context, request []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(request))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", protobuf)
	resp, err := c.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 256))
	switch {
	case err != nil:
		return err
	case resp.StatusCode == http.StatusBadRequest, resp.StatusCode == http.StatusRequestEntityTooLarge:
		return fmt.Errorf("%w: %s: %q", errUnacceptable, resp.Status, body)
	case resp.StatusCode != http.StatusOK:
		return fmt.Errorf("the collector answered %s: %q", resp.Status, body)
	case resp.Header.Get("Content-Type") != protobuf:
		// A health check or a login page also says 200.
		return fmt.Errorf("the answer is %q, not OTLP: Endpoint must be the collector's OTLP/HTTP receiver", resp.Header.Get("Content-Type"))
	case len(body) > 0 && string(body) != emptyPartialSuccess:
		return fmt.Errorf("%w: it reported a partial success: %q", errUnacceptable, body)
	}
	return nil
}

// emptyPartialSuccess is a response whose one field is present and empty.
// OTLP counts that as a full success, and the Collector sends it.
const emptyPartialSuccess = "\x0a\x00"

// sleep waits for d, and reports whether ctx let it.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
