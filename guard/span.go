package guard

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"go.opentelemetry.io/otel/trace"
	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"

	"github.com/toolledger/toolledger/internal/record"
)

// These limits keep every request under the 20 MiB that the OTLP/HTTP receiver accepts,
// so that no caller can make its own call impossible to record.
const (
	maxName   = 1 << 10
	maxText   = 64 << 10
	maxLabels = 64
	maxResult = 8 << 20
)

func (a *action) decisionSpan() *tracepb.Span {
	s := a.newSpan("audit.decision", newSpanID(), a.decision.at, a.decision.at)
	s.setText("audit.decision.reason", a.decision.reason, maxText)
	s.setText("audit.approval.summary", a.decision.summary, maxText)
	s.setText("audit.approval.nonce", a.decision.nonce, maxName)
	if a.decision.Decision == Ask {
		s.setPayload("gen_ai.tool.call.arguments", a.call.Arguments, maxArguments)
	}
	return s.Span
}

func (a *action) startedSpan() *tracepb.Span {
	now := time.Now()
	s := a.toolSpan(newSpanID(), now, now)
	s.set("audit.state", "started")
	return s.Span
}

func (a *action) completionSpan(o outcome) *tracepb.Span {
	end, ran := time.Now(), !o.start.IsZero()
	if !ran {
		o.start = end
	}
	s := a.toolSpan(a.span, o.start, end)
	s.set("audit.status", string(o.status))
	s.set("error.type", o.errorType)
	s.setPayload("gen_ai.tool.call.result", o.result, maxResult)
	if o.status != record.StatusOK {
		s.Status = &tracepb.Status{Code: tracepb.Status_STATUS_CODE_ERROR, Message: shorten(o.message, maxText)}
	}
	return s.Span
}

func (a *action) toolSpan(id trace.SpanID, start, end time.Time) span {
	s := a.newSpan("execute_tool "+shorten(a.call.Tool, maxName), id, start, end)
	s.set("gen_ai.operation.name", "execute_tool")
	s.setPayload("gen_ai.tool.call.arguments", a.call.Arguments, maxArguments)
	s.setText("audit.credential.ref", a.credential, maxName)
	labels := slices.Sorted(maps.Keys(a.call.Labels))
	for _, name := range labels[:min(len(labels), maxLabels)] {
		s.setText("audit.label."+shorten(name, maxName), a.call.Labels[name], maxName)
	}
	return s
}

// newSpan returns a span that names the action and its latest decision.
func (a *action) newSpan(name string, id trace.SpanID, start, end time.Time) span {
	traceID := a.parent.TraceID()
	s := span{&tracepb.Span{
		Name: name, Kind: tracepb.Span_SPAN_KIND_INTERNAL, TraceId: traceID[:], SpanId: id[:],
		StartTimeUnixNano: uint64(start.UnixNano()), EndTimeUnixNano: uint64(end.UnixNano()),
	}}
	if parent := a.parent.SpanID(); parent.IsValid() {
		s.ParentSpanId = parent[:]
	}
	s.set("audit.action.id", a.id)
	s.setText("gen_ai.tool.name", a.call.Tool, maxName)
	s.setText("gen_ai.tool.call.id", a.call.ID, maxName)
	s.setText("gen_ai.conversation.id", a.call.Thread, maxName)
	s.setText("gen_ai.agent.name", a.call.Agent, maxName)
	s.setText("user.id", a.call.User, maxName)
	s.setDecision(&a.decision)
	return s
}

func newSpanID() (id trace.SpanID) {
	rand.Read(id[:])
	return id
}

type span struct{ *tracepb.Span }

func (s span) setDecision(d *decision) {
	s.set("audit.decision", string(d.Decision))
	switch {
	case d.approver != "":
		s.set("audit.decision.basis", string(record.BasisPerCall))
	case d.Decision != "":
		s.set("audit.decision.basis", string(record.BasisPolicy))
	}
	s.setText("audit.approver.id", d.approver, maxName)
	s.setText("audit.approval.channel", d.channel, maxName)
	s.set("audit.approval.args_sha256", d.shown)
	s.set("audit.approval.edited_args_sha256", d.edited)
	if !d.expires.IsZero() {
		s.set("audit.approval.expires_at", d.expires.UTC().Format(time.RFC3339Nano))
	}
}

func (s span) set(key, value string) {
	if value != "" {
		s.Attributes = append(s.Attributes, attribute(key, value))
	}
}

func (s span) setText(key, text string, limit int) { s.set(key, shorten(text, limit)) }

// setPayload leaves out a value that is too long: the ledger would digest a part as the whole.
func (s span) setPayload(key string, value []byte, limit int) {
	if len(value) <= limit {
		s.set(key, validText(string(value)))
	}
}

func attribute(key, value string) *commonpb.KeyValue {
	return &commonpb.KeyValue{Key: key, Value: &commonpb.AnyValue{Value: &commonpb.AnyValue_StringValue{StringValue: value}}}
}

// shorten cuts text between words, since redaction might not recognise half a secret.
func shorten(text string, limit int) string {
	if len(text) > limit {
		text = text[:max(0, strings.LastIndexFunc(text[:limit], unicode.IsSpace))] + "…"
	}
	return validText(text)
}

// validText makes text fit for protobuf, which refuses invalid UTF-8.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
