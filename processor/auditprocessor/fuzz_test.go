package auditprocessor

import (
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// FuzzTraces shows that no request fails, and that a second tier adds no record to what a first has sealed.
func FuzzTraces(f *testing.F) {
	in, s := toolCall("audit.approval.nonce", "q7w8e9r0", "audit.step", "1", "audit.cost", "0.5", "audit.label.a", "\x00")
	f.Add([]byte(wireTraces(f, in)))
	plant(s.Attributes())
	forge(s.Attributes())
	addEvent(s, "audit.decision", "audit.decision", "edit", "audit.approval.expires_at", "2026-03-04T05:06:07Z")
	f.Add([]byte(wireTraces(f, in)))

	p := newTier(f)
	f.Fuzz(func(t *testing.T, wire []byte) {
		in, err := new(ptrace.ProtoUnmarshaler).UnmarshalTraces(wire)
		if err != nil {
			return
		}
		p := &tier{p.auditProcessor, t, t.Context()}
		first := p.traces(in)
		second := spansOf(p.traces(first))
		for i, s := range spansOf(first) {
			if records := p.records(s); records != nil {
				require.Equal(t, records, p.records(second[i]))
			}
		}
	})
}
