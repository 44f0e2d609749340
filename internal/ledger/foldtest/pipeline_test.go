package foldtest

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/client"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/exporter/exportertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/toolledger/toolledger/exporter/auditexporter"
	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/ledger/ledgertest"
	"github.com/toolledger/toolledger/internal/pgtest"
	"github.com/toolledger/toolledger/processor/auditprocessor"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A desk is a ledger, read as a reviewer reads it.
type desk struct {
	*ledgertest.Ledger
	reader *pgx.Conn
}

func newDesk(tb testing.TB) *desk {
	l := ledgertest.New(tb)
	reader, err := pgx.Connect(tb.Context(), pgtest.Login(tb, l.DSN, ledger.ReaderRole))
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = reader.Close(context.Background()) })
	return &desk{l, reader}
}

// lines returns a query's one column of text.
func (d *desk) lines(tb testing.TB, query string, args ...any) []string {
	rows, _ := d.reader.Query(tb.Context(), query, args...)
	lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(tb, err)
	return lines
}

// A pipeline is the processor and the exporter. Each request has been committed when it returns.
type pipeline struct {
	traces consumer.Traces
	logs   consumer.Logs
}

type settings = map[string]any

// pipeline trusts the sender "executor", and requires approval for the tool "wire".
func (d *desk) pipeline(tb testing.TB, key, log string) pipeline {
	ctx, exporters, processors := tb.Context(), auditexporter.NewFactory(), auditprocessor.NewFactory()
	exporterConfig := configure(tb, exporters, settings{"dsn": d.DSN, "log": log, "key": key, "signing_key": d.SigningKeyText})
	processorConfig := configure(tb, processors, settings{
		"key": key, "sender_attribute": "username", "executors": []string{"executor"},
		"tools": settings{"require_approval": []string{"wire"}, "exclude": []string{"noise"}},
	})
	exporting, processing := exportertest.NewNopSettings(exporters.Type()), processortest.NewNopSettings(processors.Type())

	traceSink, err := exporters.CreateTraces(ctx, exporting, exporterConfig)
	require.NoError(tb, err)
	logSink, err := exporters.CreateLogs(ctx, exporting, exporterConfig)
	require.NoError(tb, err)
	traces, err := processors.CreateTraces(ctx, processing, processorConfig, traceSink)
	require.NoError(tb, err)
	logs, err := processors.CreateLogs(ctx, processing, processorConfig, logSink)
	require.NoError(tb, err)
	for _, c := range []component.Component{traceSink, logSink, traces, logs} {
		require.NoError(tb, c.Start(ctx, componenttest.NewNopHost()))
		tb.Cleanup(func() { require.NoError(tb, c.Shutdown(context.Background())) })
	}
	return pipeline{traces, logs}
}

func configure(tb testing.TB, factory component.Factory, s settings) component.Config {
	config := factory.CreateDefaultConfig()
	require.NoError(tb, confmap.NewFromStringMap(s).Unmarshal(config))
	return config
}

// A request holds spans or log records. The pipeline changes it in place.
type request struct {
	sender string
	traces ptrace.Traces
	logs   plog.Logs
}

func newRequest() request { return request{traces: ptrace.NewTraces(), logs: plog.NewLogs()} }

func (r request) clone() request {
	c := newRequest()
	c.sender = r.sender
	r.traces.CopyTo(c.traces)
	r.logs.CopyTo(c.logs)
	return c
}

type username string

func (u username) GetAttribute(string) any   { return string(u) }
func (username) GetAttributeNames() []string { return []string{"username"} }

// send returns what the pipeline would have forwarded.
func (p pipeline) send(tb testing.TB, requests ...request) (forwarded []request) {
	for _, r := range requests {
		r = r.clone()
		ctx := client.NewContext(tb.Context(), client.Info{Auth: username(r.sender)})
		if r.traces.SpanCount() > 0 {
			require.NoError(tb, p.traces.ConsumeTraces(ctx, r.traces))
		}
		if r.logs.LogRecordCount() > 0 {
			require.NoError(tb, p.logs.ConsumeLogs(ctx, r.logs))
		}
		forwarded = append(forwarded, r)
	}
	return forwarded
}
