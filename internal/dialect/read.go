package dialect

import (
	"cmp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/record"
)

// read adds the observations of a carrier of shape s, which may be nil.
func (c *carrier) read(s *shape) {
	if s == nil {
		return
	}
	c.dialect = s.dialect
	c.fill(s.keys)
	if s.kind != "" {
		o := c.add(s.kind, s.role)
		if s.kind != record.KindContext {
			c.describe(o)
		}
		if s.refine != nil {
			s.refine(c, o)
		}
		c.finish(o)
	}
	if s.infer != nil {
		s.infer(c)
	}
}

// add appends an observation that knows where it was made. The pointer lasts until the next add.
func (c *carrier) add(kind record.Kind, role record.Role) *Observation {
	c.fillFromResource()
	c.dst = slices.Grow(c.dst, 1)[:len(c.dst)+1]
	o := &c.dst[len(c.dst)-1]
	*o = Observation{
		Kind: kind, Role: role, Dialect: c.dialect,
		Trace: c.trace, Span: c.id, Parent: c.parent, Start: c.start, End: c.end,
		Service: c.text(fService), Agent: c.text(fAgent), User: c.text(fUser),
		Thread: c.text(fThread), Run: c.text(fRun), Case: c.text(fCase),
	}
	if c.source != fromSpan {
		o.Event = c.name
	}
	if c.source == fromLog {
		o.flag(record.FlagLog)
	}
	return o
}

// A request is a call as a message history shows it.
type request struct{ tool, id, arguments string }

// addInferred appends what a framework's own state says of a call that is not the carrier's.
func (c *carrier) addInferred(kind record.Kind, role record.Role, call request, at pcommon.Timestamp) *Observation {
	o := c.add(kind, role)
	o.Tool, o.Arguments, o.Start, o.End = call.tool, whole(call.arguments), at, at
	if !isPlaceholder(call.id) {
		o.CallID = call.id
	}
	o.flag(record.FlagInferred)
	return o
}

// describe reads a call as the conventions would have it.
func (c *carrier) describe(o *Observation) {
	o.Tool, o.ToolType, o.CallID = c.text(fTool), c.text(fToolType), c.text(fCallID)
	o.Arguments, o.Result = c.payload(o, fArguments), c.payload(o, fResult)
	if o.Kind != record.KindCall {
		return
	}
	o.Status, o.ErrorType, o.Error = record.StatusOK, c.text(fErrorType), c.text(fError)
	if o.ErrorType != "" {
		o.Status = record.StatusError
	}
	if c.source == fromSpan && c.span.Status().Code() == ptrace.StatusCodeError {
		o.Status = record.StatusError
		o.Error = cmp.Or(c.span.Status().Message(), o.Error, c.eventAttribute("exception", "exception.message"))
		o.ErrorType = cmp.Or(o.ErrorType, c.eventAttribute("exception", "exception.type"))
	}
}

// finish applies what the sender declared, which wins over what its framework shows.
func (c *carrier) finish(o *Observation) {
	switch {
	case o.Kind == "", o.Kind == record.KindContext && o.Thread == "" && o.User == "" && o.Agent == "":
		c.dst = c.dst[:len(c.dst)-1]
		return
	case o.Kind != record.KindContext:
		c.readInputs(o)
	}
	if hasDuplicateKeys(c.attributes) {
		o.flag(record.FlagDuplicateKeys)
	}
}

// readEvents reads the span's events that are observations of their own.
func (c *carrier) readEvents() {
	for _, event := range c.span.Events().All() {
		name := event.Name()
		if strings.HasPrefix(name, "event ") { // Rust's tracing names an event after its source line
			name = attribute(event.Attributes(), "event.name")
		}
		if c.reader.names[name] != 0 {
			c.readEvent(name, event)
		}
	}
}

func (c *carrier) readEvent(name string, event ptrace.SpanEvent) {
	e := c.reader.newCarrier(c.dst, c.resource, event.Attributes())
	defer e.release()
	e.enter(c.span)
	e.source, e.name, e.start = fromEvent, name, cmp.Or(event.Timestamp(), c.start)
	e.end = e.start
	for _, f := range [...]field{fThread, fUser, fAgent, fRun, fCase} {
		if c.has(f) && !e.has(f) {
			e.set(f, c.values[f], c.ranks[f])
		}
	}
	e.read(e.shape())
	c.dst = e.dst
	if c.first < e.first && e.first < len(c.dst) {
		c.adopt(&c.dst[c.first], &c.dst[e.first])
	}
}

// adopt ties a decision event to the call of the span that holds it, unless it names another.
func (c *carrier) adopt(call, event *Observation) {
	if call.Event != "" || call.Kind != record.KindCall && call.Kind != record.KindStarted || event.Kind != record.KindDecision {
		return
	}
	if event.CallID != "" && call.CallID != "" && event.CallID != call.CallID || event.Tool != "" && event.Tool != call.Tool && event.CallID == "" {
		return
	}
	call.CallID = cmp.Or(call.CallID, event.CallID)
	event.CallID, event.Tool, event.ActionID = call.CallID, call.Tool, cmp.Or(event.ActionID, call.ActionID)
	if call.Kind != record.KindCall || c.has(fStatus) {
		return
	}
	switch {
	case refuses(event.Decision):
		call.Status = record.StatusNotExecuted
	case event.Decision == record.Pending && call.Status == record.StatusOK && !call.Result.Present:
		call.Status, c.paused = record.StatusPending, true
	case event.Decision != record.Pending && c.paused && call.Status == record.StatusPending:
		call.Status = record.StatusOK
	}
}

func hasDuplicateKeys(m pcommon.Map) bool {
	keys := make([]string, 0, 32)
	for key := range m.All() {
		if len(keys) < 32 && slices.Contains(keys, key) {
			return true
		}
		keys = append(keys, key)
	}
	if len(keys) <= 32 {
		return false
	}
	slices.Sort(keys)
	return len(slices.Compact(keys)) < m.Len()
}

func (o *Observation) flag(f record.Flag) {
	if !slices.Contains(o.Flags, f) {
		o.Flags = append(o.Flags, f)
	}
}

// decide records a decision that a framework enforces, and what that means for the call.
func (o *Observation) decide(d record.Decision) {
	o.Decision = d
	switch {
	case o.Kind != record.KindCall:
	case refuses(d):
		o.Status = record.StatusNotExecuted
	case d == record.Pending:
		o.Status = record.StatusPending
	}
}

// interrupt says that the tool never ran: the span's error and result are only the framework's way to stop.
func (o *Observation) interrupt(d record.Decision) {
	o.decide(d)
	o.Result, o.Error, o.ErrorType = Payload{}, "", ""
}

// fail marks a failure that the span's status does not show.
func (o *Observation) fail(message string) {
	o.Status, o.Error = record.StatusError, cmp.Or(o.Error, message)
}

// doubt marks a span that looks the same whether or not its tool succeeded.
func doubt(_ *carrier, o *Observation) {
	if o.Status == record.StatusOK {
		o.Status = record.StatusUnknown
	}
}

func refuses(d record.Decision) bool {
	return d == record.Deny || d == record.Reject || d == record.Respond
}
