package dialect

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/record"
)

// decisions are the spans, events and log records that carry nothing but a decision.
var decisions = []shape{
	{dialect: "audit", name: "audit.decision", kind: record.KindDecision},
	{dialect: "genai", name: "gen_ai.tool.call.decision", kind: record.KindDecision},
}

var (
	decisionWords = map[string]record.Decision{
		"allow": record.Allow, "deny": record.Deny,
		"approve": record.Approve, "edit": record.Edit, "reject": record.Reject, "respond": record.Respond,
		"pending": record.Pending, "hitl": record.Pending, "require_approval": record.Pending,
		"unreported": "",
	}
	statusWords = vocabulary(record.StatusOK, record.StatusError, record.StatusTimedOut, record.StatusTransportError,
		record.StatusExecutorError, record.StatusNotExecuted, record.StatusArgsMismatch, record.StatusPending,
		record.StatusUnfinished, record.StatusUnknown)
	basisWords = vocabulary(record.BasisPolicy, record.BasisSession, record.BasisPerCall)
	stateWords = map[string]record.Kind{"started": record.KindStarted, "completed": record.KindCall}
)

func vocabulary[T ~string](words ...T) map[string]T {
	m := make(map[string]T)
	for _, w := range words {
		m[string(w)] = w
	}
	return m
}

// readInputs reads the audit.* attributes, and the numbers.
func (c *carrier) readInputs(o *Observation) {
	o.TokensIn, _ = c.integer(o, fTokensIn)
	o.TokensOut, _ = c.integer(o, fTokensOut)
	if c.hasLabels {
		o.Labels = c.labels()
	}
	if c.unknownInput {
		o.flag(record.FlagInvalidValue)
	}
	if c.found>>fDecision == 0 {
		return
	}
	c.readVerdict(o)
	a := &o.Approval
	a.Approver, a.Channel, a.Summary = c.text(fApprover), c.text(fChannel), c.text(fSummary)
	a.Basis, a.Reason = cmp.Or(word(c, o, fBasis, basisWords), a.Basis), cmp.Or(c.text(fReason), a.Reason)
	a.ArgsSHA256, a.EditedArgsSHA256 = c.text(fShownHash), c.text(fEditedHash)
	a.Nonce, a.ExpiresAt = c.text(fNonce), c.text(fExpires)
	o.ActionID, o.Credential, o.Token = c.text(fActionID), c.text(fCredential), c.text(fToken)
	o.Cost, o.Findings = c.number(o, fCost), c.list(fFindings)
	if step, ok := c.integer(o, fStep); ok {
		o.Step = new(step)
	}
}

func (c *carrier) readVerdict(o *Observation) {
	if d := word(c, o, fDecision, decisionWords); d != "" {
		o.decide(d)
	}
	status, state := word(c, o, fStatus, statusWords), word(c, o, fState, stateWords)
	switch {
	case o.Kind != record.KindCall:
	case state == record.KindStarted:
		o.Kind, o.Status = record.KindStarted, ""
	case status != "":
		o.Status = status
	case c.has(fStatus) || c.has(fState) && state == "":
		// The sender meant to say something other than what the span shows.
		doubt(c, o)
	}
}

// word looks a field up in a vocabulary, and flags o if it is not there.
func word[T ~string](c *carrier, o *Observation, f field, words map[string]T) T {
	if !c.has(f) {
		return ""
	}
	w, ok := words[strings.ToLower(strings.TrimSpace(c.text(f)))]
	if !ok {
		o.flag(record.FlagInvalidValue)
	}
	return w
}

// number reads a field that is a number or spells one. It flags o, and returns zero, if it is neither.
func (c *carrier) number(o *Observation, f field) float64 {
	if !c.has(f) {
		return 0
	}
	n, ok := numberOf(c.values[f])
	if !ok {
		o.flag(record.FlagInvalidValue)
	}
	return n
}

func (c *carrier) integer(o *Observation, f field) (int64, bool) {
	if !c.has(f) {
		return 0, false
	}
	n, ok := numberOf(c.values[f])
	if !ok || n != math.Trunc(n) || math.Abs(n) >= 1<<53 {
		o.flag(record.FlagInvalidValue)
		return 0, false
	}
	return int64(n), true
}

func numberOf(v pcommon.Value) (n float64, ok bool) {
	var err error
	switch v.Type() {
	case pcommon.ValueTypeInt:
		n = float64(v.Int())
	case pcommon.ValueTypeDouble:
		n = v.Double()
	default:
		n, err = strconv.ParseFloat(strings.TrimSpace(v.Str()), 64)
	}
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

// list reads an array, a JSON array of strings, or text with commas between the items.
func (c *carrier) list(f field) (items []string) {
	switch {
	case !c.has(f):
	case c.values[f].Type() == pcommon.ValueTypeSlice:
		for _, item := range c.values[f].Slice().All() {
			items = append(items, textOf(item))
		}
	case !decode(c.text(f), &items):
		items = strings.Split(c.text(f), ",")
	}
	kept := items[:0]
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

func (c *carrier) labels() (labels []Label) {
	for key, value := range c.attributes.All() {
		// A key that is mapped to an input, which may be a secret one, is no label.
		if name, ok := strings.CutPrefix(key, labelPrefix); ok && c.reader.keys[key] == nil {
			labels = append(labels, Label{name, textOf(value)})
		}
	}
	return labels
}
