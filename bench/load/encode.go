package load

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// A Call is the content of one tool call.
type Call struct {
	Tool      string `json:"tool"`
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
}

// encode gives each call a stand-in identity, and notes where its parts came to lie.
func encode(calls []Call, logs bool) (Request, error) {
	marshal := marshalSpans
	if logs {
		marshal = marshalLogs
	}
	body, err := marshal(calls)
	if err != nil {
		return Request{}, err
	}
	slots := make([]slot, len(calls))
	for p := range partCount {
		offset := 0
		for i := range calls {
			skip := bytes.Index(body[offset:], standIn(i).append(nil, p))
			if skip < 0 {
				return Request{}, errors.New("an id is not in the encoded request")
			}
			offset += skip
			slots[i][p] = offset
		}
	}
	return Request{Body: body, Items: len(calls), slots: slots}, nil
}

func standIn(i int) identity {
	n := uint64(i)
	return identity{call: n, thread: n, start: 1_790_000_000_000_000_000 + n}
}

func (id identity) text(p part) string { return string(id.append(nil, p)) }

func (id identity) time(p part) pcommon.Timestamp {
	return pcommon.Timestamp(binary.LittleEndian.Uint64(id.append(nil, p)))
}

// An item is a span or a log record.
type item interface {
	SetTraceID(pcommon.TraceID)
	SetSpanID(pcommon.SpanID)
	Attributes() pcommon.Map
}

// write leaves out the attributes that are empty.
func write(to item, id identity, attributes [][2]string) {
	to.SetTraceID(pcommon.TraceID(id.append(nil, traceID)))
	to.SetSpanID(pcommon.SpanID(id.append(nil, spanID)))
	for _, attribute := range attributes {
		if attribute[1] != "" {
			to.Attributes().PutStr(attribute[0], attribute[1])
		}
	}
}

// marshalSpans follows the GenAI conventions.
func marshalSpans(calls []Call) ([]byte, error) {
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	resource.Resource().Attributes().PutStr("service.name", "support-agent")
	spans := resource.ScopeSpans().AppendEmpty().Spans()
	for i, call := range calls {
		span, id := spans.AppendEmpty(), standIn(i)
		write(span, id, [][2]string{
			{"gen_ai.operation.name", "execute_tool"},
			{"gen_ai.conversation.id", id.text(threadID)},
			{"gen_ai.agent.name", "support"},
			{"gen_ai.tool.name", call.Tool},
			{"gen_ai.tool.type", "function"},
			{"gen_ai.tool.call.id", id.text(callID)},
			{"gen_ai.tool.call.arguments", call.Arguments},
			{"gen_ai.tool.call.result", call.Result},
			{"user.id", fmt.Sprint("u-", 1000+i)},
		})
		span.SetName("execute_tool " + call.Tool)
		span.SetKind(ptrace.SpanKindInternal)
		span.SetParentSpanID(pcommon.SpanID(standIn(len(calls)+i).append(nil, spanID)))
		span.SetStartTimestamp(id.time(startTime))
		span.SetEndTimestamp(id.time(endTime))
	}
	return new(ptrace.ProtoMarshaler).MarshalTraces(traces)
}

// marshalLogs follows Codex, as the conventions have no log record for a tool call.
func marshalLogs(calls []Call) ([]byte, error) {
	logs := plog.NewLogs()
	resource := logs.ResourceLogs().AppendEmpty()
	resource.Resource().Attributes().PutStr("service.name", "support-agent")
	records := resource.ScopeLogs().AppendEmpty().LogRecords()
	for i, call := range calls {
		record, id := records.AppendEmpty(), standIn(i)
		write(record, id, [][2]string{
			{"event.name", "codex.tool_result"},
			{"conversation.id", id.text(threadID)},
			{"agent_name", "support"},
			{"tool_name", call.Tool},
			{"call_id", id.text(callID)},
			{"arguments", call.Arguments},
			{"output", call.Result},
			{"success", "true"},
			{"duration_ms", "40"},
		})
		record.SetTimestamp(id.time(startTime))
		record.SetObservedTimestamp(id.time(endTime))
	}
	return new(plog.ProtoMarshaler).MarshalLogs(logs)
}
