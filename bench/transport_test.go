//go:build bench

package bench

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"

	"github.com/toolledger/toolledger/internal/e2e"
)

// An exporter sends one encoded request on a connection of its own.
type exporter func(ctx context.Context, body []byte) error

var errRefused = errors.New("refused for now")

func dial(t *testing.T, w workload, c *e2e.Collector) exporter {
	route, service := "/v1/traces", "trace.v1.TraceService"
	if w.Logs {
		route, service = "/v1/logs", "logs.v1.LogsService"
	}
	if w.grpc {
		return dialGRPC(t, c.GRPC, "/opentelemetry.proto.collector."+service+"/Export")
	}
	return dialHTTP(t, "http://"+c.HTTP+route)
}

func dialHTTP(t *testing.T, url string) exporter {
	transport := new(http.Transport)
	t.Cleanup(transport.CloseIdleConnections)
	return func(ctx context.Context, body []byte) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/x-protobuf")
		response, err := transport.RoundTrip(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		switch response.StatusCode {
		case http.StatusOK:
			return err
		case http.StatusServiceUnavailable:
			return errRefused
		}
		return e2e.Answer{Status: response.StatusCode, Body: string(answer)}
	}
}

func dialGRPC(t *testing.T, addr, method string) exporter {
	conn, err := grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return func(ctx context.Context, body []byte) error {
		err := conn.Invoke(ctx, method, body, nil, grpc.ForceCodecV2(encoded{}))
		if status.Code(err) == codes.Unavailable {
			return errRefused
		}
		return err
	}
}

// encoded is a gRPC codec for requests that are protobuf already.
type encoded struct{}

func (encoded) Name() string                         { return "proto" }
func (encoded) Unmarshal(mem.BufferSlice, any) error { return nil }
func (encoded) Marshal(v any) (mem.BufferSlice, error) {
	return mem.BufferSlice{mem.SliceBuffer(v.([]byte))}, nil
}
