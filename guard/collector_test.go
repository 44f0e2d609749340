package guard_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/guard"
)

func TestOnlyAnOTLPSuccessIsAnAcknowledgement(t *testing.T) {
	const protobuf = "application/x-protobuf"
	for name, test := range map[string]struct {
		status            int
		contentType, body string
		runs              bool
	}{
		"empty":           {200, protobuf, "", true},
		"the Collector's": {200, protobuf, "\x0a\x00", true},
		"partial success": {200, protobuf, "\x0a\x02\x08\x01", false},
		"health check":    {200, "application/json", `{"status":"Server available"}`, false},
		"empty page":      {200, "", "", false},
		"accepted":        {202, protobuf, "", false},
		"redirect":        {307, protobuf, "", false},
		"unauthenticated": {401, protobuf, "", false},
		"unavailable":     {503, protobuf, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				assert.Equal(t, "/otlp/v1/traces", r.URL.Path)
				w.Header().Set("Location", "/elsewhere")
				w.Header().Set("Content-Type", test.contentType)
				w.WriteHeader(test.status)
				_, _ = io.WriteString(w, test.body)
			}))
			t.Cleanup(server.Close)
			g, err := guard.New(guard.Config{Endpoint: server.URL + "/otlp/", Service: "test", Logger: slog.New(slog.DiscardHandler)})
			require.NoError(t, err)
			t.Cleanup(func() { _ = g.Shutdown(t.Context()) })
			ran := false
			_, err = g.Do(t.Context(), guard.Tool{Run: func(context.Context, []byte) ([]byte, error) { ran = true; return nil, nil }}, refund(""))
			assert.Equal(t, test.runs, ran)
			if !test.runs {
				assert.Equal(t, guard.ErrUnavailable, err)
			}
		})
	}
}

func TestOutage(t *testing.T) {
	silent := func(req *http.Request, _ []span) error { <-req.Context().Done(); return req.Context().Err() }
	unrecorded := always(guard.Verdict{Decision: guard.Allow})
	unrecorded.RunUnrecorded = true
	for name, test := range map[string]struct {
		config guard.Config
		fail   func(*http.Request, []span) error
		want   error
		story  string
		log    string
	}{
		"refused":           {guard.Config{}, down, guard.ErrUnavailable, "deny not_executed", "level=ERROR"},
		"no answer":         {always(guard.Verdict{Decision: guard.Allow}), silent, guard.ErrUnavailable, "allow not_executed", "level=ERROR"},
		"nobody is asked":   {asking(), down, guard.ErrUnavailable, "pending deny not_executed", "level=ERROR"},
		"run when told to":  {unrecorded, down, nil, "allow started ok", "level=WARN"},
		"a denial is still": {always(guard.Verdict{}), down, guard.ErrDenied, "deny not_executed", "level=WARN"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var log bytes.Buffer
				test.config.Logger = slog.New(slog.NewTextHandler(&log, nil))
				r := newRig(t, test.config)
				r.failWith(test.fail)
				_, err := r.Do(t.Context(), r.tool, refund(""))
				assert.Equal(t, test.want, err)
				assert.Equal(t, test.want == nil, len(r.ran) == 1)
				assert.Contains(t, log.String(), test.log)

				time.Sleep(time.Hour)
				r.failWith(nil)
				require.NoError(t, r.Shutdown(t.Context()))
				assert.Equal(t, test.story, r.story())
			})
		})
	}
}

func TestUndeliveredCompletionKeepsTheResult(t *testing.T) {
	for _, recovers := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, guard.Config{})
			r.tool.Run = func(context.Context, []byte) ([]byte, error) {
				assert.Equal(t, "started", r.story())
				r.failWith(down)
				return []byte("paid"), nil
			}
			result, err := r.Do(t.Context(), r.tool, refund(""))
			require.NoError(t, err)
			assert.Equal(t, "paid", string(result))

			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if recovers {
				r.failWith(nil)
				require.NoError(t, r.Shutdown(ctx))
				assert.Equal(t, "started ok", r.story())
			} else {
				require.ErrorContains(t, r.Shutdown(ctx), "never reached the collector")
			}
		})
	}
}

func TestBacklogIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, guard.Config{RunUnrecorded: true})
		r.failWith(func(req *http.Request, _ []span) error { <-req.Context().Done(); return errDown })
		r.tool.Run = func(context.Context, []byte) ([]byte, error) { return bytes.Repeat([]byte("x"), 8<<20), nil }
		for range 8 {
			_, err := r.Do(t.Context(), r.tool, refund(""))
			require.NoError(t, err)
		}
		r.failWith(nil)
		require.Error(t, r.Shutdown(t.Context()))
		assert.Equal(t, strings.Repeat("started ok ", 7)+"started", r.story())
	})
}

func TestCallsDoNotQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// No start is acknowledged until all have been sent.
		const calls = 50
		var sent, done sync.WaitGroup
		sent.Add(calls)
		r := newRig(t, guard.Config{})
		r.failWith(func(_ *http.Request, spans []span) error {
			assert.Len(t, spans, 1)
			if spans[0]["audit.state"] == "started" {
				sent.Done()
				sent.Wait()
			}
			return nil
		})
		for range calls {
			done.Go(func() { _, _ = r.Do(t.Context(), r.tool, refund("")) })
		}
		done.Wait()
		assert.Len(t, r.ran, calls)
	})
}
