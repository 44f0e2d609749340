package guard_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolledger/toolledger/guard"
)

func TestImportsStaySmall(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".", "./guardmcp").Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "go.opentelemetry.io/otel/trace")
	for _, banned := range []string{"go.opentelemetry.io/collector", "opentelemetry-collector-contrib", "jackc/pgx", "google.golang.org/grpc"} {
		assert.NotContains(t, string(out), banned)
	}
}

func TestNewRefusesBadConfig(t *testing.T) {
	const endpoint = "http://localhost:4318"
	for i, test := range []struct {
		config guard.Config
		want   string
	}{
		{guard.Config{Service: "s"}, "Endpoint"},
		{guard.Config{Service: "s", Endpoint: "localhost:4318"}, "Endpoint"},
		{guard.Config{Service: "s", Endpoint: "http://user:hunter2@[bad"}, "Endpoint"},
		{guard.Config{Endpoint: endpoint}, "Service"},
		{guard.Config{Service: "s", Endpoint: endpoint, Timeout: 5}, "Timeout"},
		{guard.Config{Service: "s", Endpoint: endpoint, ApprovalTTL: 29 * time.Second}, "ApprovalTTL"},
		{guard.Config{Service: "s", Endpoint: endpoint, ApprovalTTL: 3601 * time.Second}, "ApprovalTTL"},
	} {
		_, err := guard.New(test.config)
		require.ErrorContains(t, err, test.want, i)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestPolicy(t *testing.T) {
	for name, test := range map[string]struct {
		config guard.Config
		story  string
		err    error
	}{
		"none":            {guard.Config{}, "started ok", nil},
		"allow":           {always(guard.Verdict{Decision: guard.Allow}), "allow started ok", nil},
		"deny":            {always(guard.Verdict{Decision: guard.Deny}), "deny not_executed", guard.ErrDenied},
		"zero verdict":    {always(guard.Verdict{}), "deny not_executed", guard.ErrDenied},
		"a person's word": {always(guard.Verdict{Decision: guard.Approve}), "deny not_executed", guard.ErrDenied},
		"no credential":   {always(guard.Verdict{Decision: guard.Allow, Credential: "key"}), "allow not_executed", guard.ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, test.config)
			_, err := r.Do(t.Context(), r.tool, refund(`{"b": 1, "a": 2}`))
			require.ErrorIs(t, err, test.err)
			assert.Equal(t, test.story, r.story())
			if test.err == nil {
				assert.Equal(t, []string{`{"b": 1, "a": 2}`}, r.ran)
			} else {
				assert.Empty(t, r.ran)
			}
		})
	}
}

func TestBadInputIsRefusedAndRecorded(t *testing.T) {
	for name, call := range map[string]guard.Call{
		"no tool":        {},
		"not JSON":       refund(`{"a":`),
		"two values":     refund(`{}{}`),
		"duplicate keys": refund(`{"cents":1,"cents":9999}`),
		"escaped twin":   refund(`{"a":1,"\u0061":2}`),
		"bad UTF-8":      refund("\"\xff\""),
		"lone surrogate": refund(`"\ud800"`),
		"too deep":       refund(strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)),
		"too long":       refund(`"` + strings.Repeat("x", 1<<20) + `"`),
		"failed check":   refund(`"unwanted"`),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, guard.Config{})
			r.tool.CheckInput = func(_ context.Context, arguments []byte) error {
				if string(arguments) == `"unwanted"` {
					return errors.New("unwanted")
				}
				return nil
			}
			_, err := r.Do(t.Context(), r.tool, call)
			require.ErrorIs(t, err, guard.ErrInput)
			assert.Equal(t, "deny not_executed", r.story())
			assert.Empty(t, r.ran)
		})
	}
}

func TestNoCallerCanMakeItsSpanTooLarge(t *testing.T) {
	huge := strings.Repeat("\xff word", 1<<20)
	call := guard.Call{Tool: huge, ID: huge, Thread: huge, User: huge, Agent: huge, Labels: map[string]string{huge: huge}}
	for i := range 1000 {
		call.Labels[fmt.Sprint(i)] = huge
	}
	r := newRig(t, guard.Config{})
	r.tool.Run = func(context.Context, []byte) ([]byte, error) { return []byte(huge + huge), errors.New(huge) }
	result, _ := r.Do(t.Context(), r.tool, call)
	assert.Len(t, result, 2*len(huge))
	assert.Equal(t, "started error", r.story())
	assert.Less(t, len(fmt.Sprint(r.last())), 1<<20)
	assert.NotContains(t, r.last(), "gen_ai.tool.call.result")
}

func TestHooksCannotChangeTheArguments(t *testing.T) {
	r := newRig(t, guard.Config{Authorize: func(_ context.Context, c guard.Call) guard.Verdict {
		c.Arguments[0] = '8'
		return guard.Verdict{Decision: guard.Allow}
	}})
	call := refund("1")
	r.tool.CheckInput = func(_ context.Context, arguments []byte) error {
		arguments[0], call.Arguments[0] = '9', '7'
		return nil
	}
	_, err := r.Do(t.Context(), r.tool, call)
	require.NoError(t, err)
	assert.Equal(t, []string{"1"}, r.ran)
}

func TestStatus(t *testing.T) {
	for want, errs := range map[string][]error{
		"error":           {errors.New("no such order"), &os.PathError{Op: "open", Err: syscall.ENOENT}, &url.Error{Op: "parse", Err: errors.New("bad")}, guard.ErrDrift},
		"timed_out":       {context.DeadlineExceeded, &url.Error{Op: "Post", Err: os.ErrDeadlineExceeded}},
		"transport_error": {guard.ErrTransport, io.ErrUnexpectedEOF, &url.Error{Op: "Post", Err: io.EOF}, &net.OpError{Op: "read", Err: syscall.ECONNRESET}},
		"unknown":         {context.Canceled, &url.Error{Op: "Post", Err: context.Canceled}},
	} {
		for _, cause := range errs {
			r := newRig(t, guard.Config{})
			r.tool.Run = func(context.Context, []byte) ([]byte, error) { return nil, fmt.Errorf("refund: %w", cause) }
			_, err := r.Do(t.Context(), r.tool, refund(""))
			require.ErrorIs(t, err, cause)
			assert.Equal(t, "started "+want, r.story(), cause)
		}
	}
}

func TestWithheldOutputStillReadsAsRun(t *testing.T) {
	r := newRig(t, guard.Config{})
	r.tool.CheckOutput = func(_ context.Context, result []byte) error { return fmt.Errorf("%s is private", result) }
	result, err := r.Do(t.Context(), r.tool, refund(""))
	assert.Nil(t, result)
	assert.Equal(t, guard.ErrOutput, err)
	assert.Equal(t, "started executor_error", r.story())
}

func TestPanicIsRecordedAndGoesOn(t *testing.T) {
	r := newRig(t, guard.Config{})
	r.tool.Run = func(context.Context, []byte) ([]byte, error) { panic("boom") }
	assert.PanicsWithValue(t, "boom", func() { _, _ = r.Do(t.Context(), r.tool, refund("")) })
	assert.Equal(t, "panic: boom", r.last()["message"])

	r.tool.Run = func(context.Context, []byte) ([]byte, error) { runtime.Goexit(); return nil, nil }
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = r.Do(t.Context(), r.tool, refund(""))
	}()
	<-done
	assert.Equal(t, "started executor_error started executor_error", r.story())
}

func TestCancellation(t *testing.T) {
	for when, story := range map[string]string{
		"before":  "deny not_executed",
		"started": "started deny not_executed",
		"running": "started ok",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		at := func(now string) {
			if now == when {
				cancel()
			}
		}
		r := newRig(t, guard.Config{Notify: func(_ context.Context, n guard.Notice) { at(n.Status) }})
		ran := false
		r.tool.Run = func(context.Context, []byte) ([]byte, error) { at("running"); ran = true; return nil, nil }
		at("before")
		_, err := r.Do(ctx, r.tool, refund(""))
		assert.Equal(t, story, r.story())
		assert.Equal(t, when == "running", ran)
		assert.Equal(t, !ran, errors.Is(err, context.Canceled))
	}
}

func TestCredentialReachesOnlyTheTool(t *testing.T) {
	const secret = `s3cret<"/+ value`
	config := always(guard.Verdict{Decision: guard.Allow, Credential: "payments"})
	config.Credential = func(context.Context, string) (string, error) { return secret, nil }
	r := newRig(t, config)
	r.tool.Run = func(ctx context.Context, _ []byte) ([]byte, error) {
		key := guard.Credential(ctx)
		assert.Equal(t, secret, key)
		return fmt.Appendf(nil, `%s %q %q "s3cret\u003c\"/+ value"`, key, key, fmt.Sprintf("%q", key)),
			&url.Error{Op: "Get", URL: "/?key=" + url.QueryEscape(key), Err: io.EOF}
	}
	result, err := r.Do(t.Context(), r.tool, refund(""))
	require.ErrorIs(t, err, io.EOF)
	r.tool.Run = func(ctx context.Context, _ []byte) ([]byte, error) { panic(guard.Credential(ctx)) }
	assert.Panics(t, func() { _, _ = r.Do(t.Context(), r.tool, refund("")) })

	assert.Equal(t, "allow started transport_error allow started executor_error", r.story())
	assert.Equal(t, "payments", r.last()["audit.credential.ref"])
	assert.NotContains(t, fmt.Sprint(string(result), err, r.spans, r.notices), "s3cret")
}

func TestAnUnsampledTraceIsContinuedAndRecorded(t *testing.T) {
	parent := trace.NewSpanContext(trace.SpanContextConfig{TraceID: trace.TraceID([]byte("0123456789abcdef")), SpanID: trace.SpanID([]byte("01234567"))})
	r := newRig(t, guard.Config{})
	var inside trace.SpanID
	r.tool.Run = func(ctx context.Context, _ []byte) ([]byte, error) {
		inside = trace.SpanContextFromContext(ctx).SpanID()
		return nil, nil
	}
	_, err := r.Do(trace.ContextWithSpanContext(t.Context(), parent), r.tool, refund(""))
	require.NoError(t, err)
	assert.Equal(t, "started ok", r.story())
	assert.Subset(t, r.last(), span{"trace": "0123456789abcdef", "parent": "01234567", "id": string(inside[:])})
}
