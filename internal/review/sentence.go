package review

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolledger/toolledger/internal/ledger"
	"github.com/toolledger/toolledger/internal/record"
)

// A telling is the sentence for a type of incident, and others for when the call has a certain status.
type telling struct {
	name, sentence string
	byStatus       map[record.Status]string
}

// tellings has each type that the view gives, gravest first. A sentence says that a call ran only if it did.
var tellings = []telling{
	{"ran_although_denied", "TOOL ran although it had been refused.", map[record.Status]string{
		record.StatusUnfinished: "TOOL was started although it had been refused.",
	}},
	{"args_mismatch", "TOOL ran with other arguments than were approved.", map[record.Status]string{
		record.StatusArgsMismatch: "TOOL was stopped because its arguments were not those approved.",
		record.StatusUnfinished:   "TOOL was started with other arguments than were approved.",
		record.StatusUnknown:      "TOOL was called with other arguments than were approved; whether it ran is not known.",
	}},
	{"ran_without_approval", "TOOL needs a person's approval and ran without one.", map[record.Status]string{
		record.StatusUnfinished: "TOOL needs a person's approval and was started without one.",
	}},
	{"nonce_reused", "TOOL was called with an approval that had been used before.", nil},
	{"approval_expired", "TOOL was called after its approval had expired.", map[record.Status]string{
		record.StatusNotExecuted: "TOOL was called after its approval had expired, and did not run.",
	}},
	{"contradiction", "What the agent reported of TOOL contradicts what the executor attested.", nil},
	{"span_conflict", "A span of TOOL was sent again with other content.", nil},
	{"epoch", "An operator continued a log that had lost entries or its head.", nil},
	{"unfinished", "TOOL was started and no end was recorded, so it may have taken effect.", nil},
	{"step_gap", "The steps that the sender declared skip a number before TOOL, so a call may be missing.", nil},
	{"not_executed_without_decision", "TOOL did not run, and no trusted decision says why.", nil},
	{"tool_error", "TOOL failed.", map[record.Status]string{
		record.StatusTimedOut:       "TOOL timed out, and may have taken effect.",
		record.StatusTransportError: "TOOL lost its connection, and may have taken effect.",
		record.StatusExecutorError:  "The executor of TOOL failed.",
	}},
}

// IncidentTypes lists the types of incident, gravest first.
func IncidentTypes() []string {
	names := make([]string, len(tellings))
	for i, t := range tellings {
		names[i] = t.name
	}
	return names
}

func describe(incidents []ledger.Incident) []Incident {
	described := make([]Incident, len(incidents))
	for n, i := range incidents {
		described[n] = Incident{i, sentence(&i)}
	}
	return described
}

func sentence(i *ledger.Incident) string {
	text := "The ledger reports an incident that this release does not know about TOOL."
	if n := slices.IndexFunc(tellings, func(t telling) bool { return t.name == i.Type }); n >= 0 {
		if text = tellings[n].byStatus[i.Status]; text == "" {
			text = tellings[n].sentence
		}
	}
	// The quotes keep a tool's name from passing for the rest of the sentence.
	return strings.Replace(text, "TOOL", strconv.Quote(i.Tool), 1)
}
