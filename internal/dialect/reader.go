package dialect

import (
	"fmt"
	"maps"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

// A Mapping sends a user's own attribute keys to an audit.* input,
// or to thread, user, agent, arguments or result.
type Mapping map[string]string

// A Reader finds observations in telemetry. It is safe for concurrent use.
type Reader struct{ keys map[string]field }

// NewReader returns a Reader that knows every producer, and the keys in mapping.
func NewReader(mapping Mapping) (*Reader, error) {
	r := &Reader{keys: maps.Clone(conventions)}
	for key, f := range inputs {
		if strings.HasPrefix(key, "audit.") {
			r.keys[key] = f
		}
	}
	for key, target := range mapping {
		if inputs[target] == noField {
			return nil, fmt.Errorf("%q cannot be mapped to %q: use an audit.* input, thread, user, agent, arguments or result", key, target)
		}
		r.keys[key] = inputs[target]
	}
	return r, nil
}

// Class returns the class of an attribute key, on a span, an event or a log record.
func (r *Reader) Class(key string) Class {
	switch r.keys[key] {
	case fNonce, fShownHash, fEditedHash, fToken:
		return Secret
	case fApprover:
		return Approver
	case fArguments, fResult:
		return Content
	}
	return Plain
}

// IsToolSpan reports whether a processor would have made a record of span as a tool call.
func IsToolSpan(span ptrace.Span) bool {
	v, ok := span.Attributes().Get("gen_ai.operation.name")
	return ok && v.Str() == "execute_tool"
}

// Span appends what span and its events observed to dst.
func (r *Reader) Span(dst []Observation, resource pcommon.Resource, span ptrace.Span) []Observation {
	o := Observation{
		Trace: span.TraceID(), Span: span.SpanID(), Parent: span.ParentSpanID(),
		Start: span.StartTimestamp(), End: span.EndTimestamp(), Status: record.StatusOK,
	}
	if span.Status().Code() == ptrace.StatusCodeError {
		o.Status, o.Error = record.StatusError, span.Status().Message()
	}
	return r.read(dst, o, span.Name(), resource, span.Attributes())
}

// Log appends what a log record observed to dst.
func (r *Reader) Log(dst []Observation, resource pcommon.Resource, log plog.LogRecord) []Observation {
	o := Observation{
		Event: log.EventName(), Trace: log.TraceID(), Span: log.SpanID(),
		Start: log.Timestamp(), End: log.Timestamp(), Flags: []record.Flag{record.FlagLog},
	}
	return r.read(dst, o, log.EventName(), resource, log.Attributes())
}

func (r *Reader) read(dst []Observation, o Observation, name string, resource pcommon.Resource, attributes pcommon.Map) []Observation {
	var f [fieldCount]string
	for key, value := range attributes.All() {
		if i := r.keys[key]; i != noField {
			f[i] = value.AsString()
		}
	}
	switch {
	case name == "audit.decision":
		o.Kind, o.Status = record.KindDecision, ""
	case f[fOperation] != "execute_tool" && f[fMethod] != "tools/call":
		return dst
	case f[fState] == "started":
		o.Kind, o.Status = record.KindStarted, ""
	default:
		o.Kind = record.KindCall
	}
	if service, ok := resource.Attributes().Get("service.name"); ok {
		o.Service = service.Str()
	}
	if f[fStatus] != "" {
		o.Status = record.Status(f[fStatus])
	}
	o.Dialect, o.Tool, o.ToolType, o.CallID, o.ActionID = "genai", f[fTool], f[fToolType], f[fCallID], f[fActionID]
	o.Thread, o.User, o.Agent, o.Run, o.Case = f[fThread], f[fUser], f[fAgent], f[fRun], f[fCase]
	o.Arguments = Payload{Text: f[fArguments], Present: f[fArguments] != ""}
	o.Result = Payload{Text: f[fResult], Present: f[fResult] != ""}
	o.ErrorType, o.Decision, o.Credential, o.Token = f[fErrorType], record.Decision(f[fDecision]), f[fCredential], f[fToken]
	o.Approval = Approval{
		Approver: f[fApprover], Channel: f[fChannel], Basis: record.Basis(f[fBasis]), Reason: f[fReason], Summary: f[fSummary],
		ArgsSHA256: f[fShownHash], EditedArgsSHA256: f[fEditedHash], Nonce: f[fNonce], ExpiresAt: f[fExpires],
	}
	return append(dst, o)
}
