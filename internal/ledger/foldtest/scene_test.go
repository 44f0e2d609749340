package foldtest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/toolledger/toolledger/internal/chain"
	"github.com/toolledger/toolledger/internal/ledger"
)

// A step is one span or log record, written as key=value words after its name.
//
// The words at and for give its start and length in seconds; trace, span and parent are
// small numbers; by names the sender; kind, fails and signal=log are what they say.
// Other keys are attributes, or short for them, and an empty value removes one.
type step struct {
	name  string
	words []string
}

var shortKeys = map[string]string{
	"op": "gen_ai.operation.name", "thread": "gen_ai.conversation.id", "tool": "gen_ai.tool.name", "id": "gen_ai.tool.call.id",
	"args": "gen_ai.tool.call.arguments", "result": "gen_ai.tool.call.result", "agent": "gen_ai.agent.name", "user": "user.id",
	"status": "audit.status", "decision": "audit.decision", "action": "audit.action.id", "step": "audit.step", "approver": "audit.approver.id",
	"shown": "audit.approval.args_sha256", "edited": "audit.approval.edited_args_sha256",
	"nonce": "audit.approval.nonce", "expires": "audit.approval.expires_at",
}

const (
	argsA = `{"amount":1,"to":"a"}`
	argsB = `{"amount":2,"to":"b"}`

	attested = "by=executor"
)

func span(name string, words ...string) step { return step{name, words} }

func (s step) with(words ...string) step { return step{s.name, slices.Concat(s.words, words)} }

func run(words ...string) step {
	return span("execute_tool", "op=execute_tool", "thread=t", "tool=refund", "id=call_1", "args="+argsA).with(words...)
}

func started(words ...string) step { return run("audit.state=started", "for=0").with(words...) }

func decide(decision string, words ...string) step {
	return span("audit.decision", "decision="+decision, "thread=t", "tool=refund", "id=call_1", "for=0").with(words...)
}

func agent(words ...string) step {
	return span("invoke_agent", "op=invoke_agent", "thread=t", "at=0", "for=100").with(words...)
}

func remote(kind string, words ...string) step {
	return span("tools/call refund", "mcp.method.name=tools/call", "kind="+kind).with(words...)
}

// A scene is some telemetry and what the views must make of it.
type scene struct {
	name  string
	steps []step
	// calls are the rows, in order, as columns shows them. By default that is "status decision".
	calls, incidents string
	columns          string
}

// A take is one performance of a scene, with ids and times that no other has.
type take uint32

func (k take) prefix() string { return fmt.Sprintf("%08x", uint32(k)) }

func (k take) time(seconds string) time.Time {
	d, _ := time.ParseDuration(seconds + "s")
	if seconds == "now" {
		return time.Now()
	}
	return time.Date(2026, 1, 1, int(k), 0, 0, 0, time.UTC).Add(d)
}

// request makes the nth step of a scene. Unless it says otherwise, it starts ten seconds after the last.
func (k take) request(n int, s step) request {
	w := map[string]string{"at": fmt.Sprint(10 * (n + 1)), "for": "1", "trace": "1", "span": fmt.Sprint(100 + n)}
	for _, word := range s.words {
		key, value, _ := strings.Cut(word, "=")
		w[key] = value
	}
	use := func(key string) string { defer delete(w, key); return w[key] }
	number := func(key string) (id [8]byte) { copy(id[:], use(key)); return id }

	r := newRequest()
	r.sender = use("by")
	span := r.traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans().AppendEmpty()
	trace := number("trace")
	span.SetTraceID(pcommon.TraceID(append(binary.BigEndian.AppendUint64(nil, uint64(k)<<32), trace[:]...)))
	span.SetSpanID(number("span"))
	span.SetParentSpanID(number("parent"))
	span.SetName(s.name)
	start := k.time(use("at"))
	length, _ := time.ParseDuration(use("for") + "s")
	span.SetStartTimestamp(pcommon.NewTimestampFromTime(start))
	span.SetEndTimestamp(pcommon.NewTimestampFromTime(start.Add(length)))
	span.SetKind(map[string]ptrace.SpanKind{"client": ptrace.SpanKindClient, "server": ptrace.SpanKindServer}[use("kind")])
	if message := use("fails"); message != "" {
		span.Status().SetCode(ptrace.StatusCodeError)
		span.Status().SetMessage(message)
	}
	isLog := use("signal") == "log"
	k.putAttributes(span, w)
	if isLog {
		log := r.logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
		log.SetEventName(s.name)
		log.SetTraceID(span.TraceID())
		log.SetSpanID(span.SpanID())
		log.SetTimestamp(span.StartTimestamp())
		span.Attributes().CopyTo(log.Attributes())
		r.traces = ptrace.NewTraces()
	}
	return r
}

// putAttributes puts a key that begins with "event:" on an audit.decision event.
func (k take) putAttributes(span ptrace.Span, words map[string]string) {
	for _, word := range slices.Sorted(maps.Keys(words)) {
		value, to := words[word], span.Attributes()
		key, onEvent := strings.CutPrefix(word, "event:")
		if onEvent {
			if span.Events().Len() == 0 {
				span.Events().AppendEmpty().SetName("audit.decision")
			}
			to = span.Events().At(0).Attributes()
		}
		switch key {
		case "thread", "nonce", "session.id", "langsmith.metadata.thread_id", "spring.ai.chat.client.conversation.id":
			value = k.prefix() + value
		case "shown", "edited":
			sum := sha256.Sum256([]byte(value))
			value = hex.EncodeToString(sum[:])
		case "expires":
			value = k.time(value).Format(time.RFC3339)
		}
		if long, ok := shortKeys[key]; ok {
			key = long
		}
		if words[word] != "" {
			to.PutStr(key, value)
		}
	}
}

// show returns the calls and the incidents of a take, with threads as the scene names them.
func (k take) show(t *testing.T, d *desk, columns string) (calls, incidents string) {
	if columns == "" {
		columns = "status, decision"
	}
	const where = ` WHERE scope >= $1 AND scope < $1 || 'z'`
	calls = strings.Join(d.lines(t, `SELECT concat_ws(' ', `+columns+`) FROM audit.calls`+where+` ORDER BY started_at, position`, k.prefix()), ", ")
	incidents = strings.Join(d.lines(t, `SELECT type FROM audit.incidents`+where+` ORDER BY 1`, k.prefix()), " ")
	return strings.ReplaceAll(calls, k.prefix(), ""), incidents
}

// play sends each scene in order, backwards, and shuffled with repeats.
func play(t *testing.T, scenes []scene) {
	t.Parallel()
	d := newDesk(t)
	p := d.pipeline(t, d.KeyText, chain.DefaultLog)
	random := rand.New(rand.NewPCG(3, 4))
	var k take
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			for _, order := range []string{"in order", "backwards", "shuffled"} {
				k++
				var requests []request
				for n, step := range s.steps {
					requests = append(requests, k.request(n, step))
				}
				switch order {
				case "backwards":
					slices.Reverse(requests)
				case "shuffled":
					requests = append(requests, requests...)
					random.Shuffle(len(requests), func(i, j int) { requests[i], requests[j] = requests[j], requests[i] })
				}
				p.send(t, requests...)
				calls, incidents := k.show(t, d, s.columns)
				if !assert.Equal(t, s.calls+" / "+s.incidents, calls+" / "+incidents, order) {
					break
				}
			}
		})
	}
	// Reviewers find records first, and fold only the scopes of those.
	assert.Empty(t, d.lines(t, `SELECT c.scope FROM audit.calls c, audit.scopes_of(c.record_ids) s WHERE s.scope <> c.scope`))
	assert.Empty(t, d.lines(t, `SELECT id::text FROM audit.calls, unnest(record_ids) id GROUP BY id HAVING count(*) > 1`), "records in two calls")
	d.compareIncidents(t)
}

// compareIncidents checks that a timeline and a record, which fold only the view calls, show what the view incidents does.
func (d *desk) compareIncidents(t *testing.T) {
	ctx := t.Context()
	require.NoError(t, d.Read(ctx, func(snap *ledger.Snapshot) error {
		for _, scope := range d.lines(t, `SELECT DISTINCT scope::text FROM audit.calls`) {
			want, err := snap.Incidents(ctx, &ledger.IncidentFilter{Scope: &scope}, math.MaxInt32)
			require.NoError(t, err)
			slices.Reverse(want)
			page, err := snap.ScopeCalls(ctx, scope, 0, 1, true)
			require.NoError(t, err)
			require.Len(t, page.Calls, 1)
			assert.Equal(t, want, page.Incidents, scope)

			call, incidents, err := snap.CallOf(ctx, page.Calls[0].ID, true)
			require.NoError(t, err)
			assert.Equal(t, &page.Calls[0], call)
			assert.ElementsMatch(t, slices.DeleteFunc(want, func(i ledger.Incident) bool { return i.ID != call.ID }), incidents)
		}
		return nil
	}))
}

func steps(s ...step) []step { return s }
