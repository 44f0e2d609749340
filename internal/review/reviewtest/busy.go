package reviewtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	recordsInThread = 20
	threadsInDay    = 2500
	findingEvery    = 10
)

// filler brings a call's content to about a kilobyte.
var filler = strings.Repeat("The parcel left the depot and is on its way. ", 20)

// Busy returns the nth thread back from [Day] in a series of 2,500 a day, and its last call.
//
// Each has 20 records in two minutes, the first of them a context. In one thread of four only that
// names the thread and the user. One in five has an approval by one of 20 people, and one in ten a
// finding. Of the calls 3% fail and 2% are denied. The tool tool_k is half as common as tool_k-1.
func Busy(tb testing.TB, key *record.Key, n int) (items []record.Item, last *record.Record) {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	t := NewThread(tb, key, record.Record{
		Thread: fmt.Sprint("thread-", n), User: fmt.Sprint("user-", n/3), Agent: fmt.Sprint("agent-", n%7),
		Start: Day.Add(-2*time.Minute - time.Duration(n)*(24*time.Hour/threadsInDay)),
	})
	t.Pace = 6 * time.Second
	context := t.Base
	context.Kind, context.DurationNS = record.KindContext, int64(recordsInThread*t.Pace)
	t.Base.Parent = t.Add(context, record.Content{}).Span
	if n%4 == 3 {
		t.Base.Thread, t.Base.User, t.Base.Agent = "", "", ""
	}
	if n%findingEvery == 0 {
		t.Base.Run, t.Base.Case = fmt.Sprint("run-", n), fmt.Sprint("case-", n/30)
	}
	for len(t.Items) < recordsInThread {
		a := busyAction(random)
		if n%5 == 0 && len(t.Items) == 8 {
			approval(&a, random)
		}
		if n%findingEvery == 0 && len(t.Items) == recordsInThread-1 {
			t.Base.Findings = []string{fmt.Sprint("finding-", n)}
		}
		last = t.Call(a)
	}
	return t.Items, last
}

func busyAction(random *rand.Rand) Action {
	tool := 0
	for random.IntN(2) == 0 {
		tool++
	}
	a := Action{
		Tool: fmt.Sprint("tool_", tool),
		Text: record.Content{Arguments: fmt.Sprintf(`{"order":%d,"fields":["state","carrier"]}`, random.IntN(1e6)), Result: filler},
		Edit: func(r *record.Record) { r.TokensIn, r.TokensOut = 900, 60 },
	}
	switch roll := random.IntN(100); {
	case roll < 3:
		a.Status, a.Text.Result, a.Text.Error = record.StatusError, "", "the carrier does not answer"
	case roll < 5:
		a.Decision, a.Status, a.Text.Result = record.Deny, record.StatusNotExecuted, ""
	case roll < 50:
		a.Decision = record.Allow
	}
	return a
}

// approval has a person approve a. One approval in fifty is for other arguments.
func approval(a *Action, random *rand.Rand) {
	a.Decision, a.Status, a.Approver = record.Approve, record.StatusOK, fmt.Sprint("approver-", random.IntN(20))
	a.Text.Summary = "Look at an order"
	if random.IntN(50) == 0 {
		a.Shown = `{"order":0}`
	}
}
