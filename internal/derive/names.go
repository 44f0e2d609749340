package derive

import (
	"maps"
	"slices"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

const (
	maxFindings = 100
	// suffixDigits is how much of a keyed digest keeps two altered ids apart.
	suffixDigits = 16
)

// A nameField is one of the short strings of a record that a sender supplies.
type nameField int

const (
	sender nameField = iota
	service
	agent
	user
	thread
	run
	caseID
	tool
	toolType
	callID
	actionID
	errorType
	credential
	approver
	channel
	subject
	finding
	nameCount
)

var nameFields = [nameCount]struct {
	// key is the attribute under whose rules the field is redacted.
	key string
	// target is what a mapping calls the field, if not key.
	target string
	// joins is set where equal values make records belong together.
	joins bool
}{
	sender:     {key: "audit.sender.id", joins: true},
	service:    {key: "service.name"},
	agent:      {key: "gen_ai.agent.name", target: "agent"},
	user:       {key: "user.id", target: "user"},
	thread:     {key: "gen_ai.conversation.id", target: "thread", joins: true},
	run:        {key: "audit.run.id", joins: true},
	caseID:     {key: "audit.case.id", joins: true},
	tool:       {key: "gen_ai.tool.name"},
	toolType:   {key: "gen_ai.tool.type"},
	callID:     {key: "gen_ai.tool.call.id", joins: true},
	actionID:   {key: "audit.action.id", joins: true},
	errorType:  {key: "error.type"},
	credential: {key: "audit.credential.ref"},
	approver:   {key: "audit.approver.id"},
	channel:    {key: "audit.approval.channel"},
	subject:    {key: "user.id"},
	finding:    {key: "audit.finding.ids"},
}

// A rule says how to redact one field.
type rule struct {
	redactor *redact.Redactor
	keys     []string
	joins    bool
}

func newRule(f nameField, s *Settings) rule {
	spec := nameFields[f]
	r := rule{redactor: s.Redactor, joins: spec.joins}
	if f == approver {
		r.redactor = s.Secrets
	}
	for _, key := range slices.Sorted(maps.Keys(s.Mapping)) {
		if target := s.Mapping[key]; target == spec.key || target == spec.target {
			r.keys = append(r.keys, key)
		}
	}
	r.keys = append(r.keys, spec.key)
	return r
}

// A name is a field's value and what became of it.
type name struct {
	raw, text string
	// identity stands for raw in the record's id.
	identity string
	flags    []record.Flag
	hidden   redact.Counts
}

// A field remembers its last value, which neighbouring records mostly repeat. It also keeps
// an over-long one, which any number of records may inherit, until others have cost as much to read.
type field struct {
	rule
	last, long name
	// missed is the bytes read since long was last used.
	missed  int
	current *name
}

func (d *Deriver) setNames(r *record.Record, principal string, o *dialect.Observation) {
	r.Sender, r.Service = d.name(sender, principal), d.name(service, o.Service)
	r.Agent, r.User = d.name(agent, o.Agent), d.name(user, o.User)
	r.Thread, r.Run, r.Case = d.name(thread, o.Thread), d.name(run, o.Run), d.name(caseID, o.Case)
	r.Tool, r.ToolType = d.name(tool, o.Tool), d.name(toolType, o.ToolType)
	r.CallID, r.ActionID = d.name(callID, o.CallID), d.name(actionID, o.ActionID)
	r.ErrorType, r.Credential = d.name(errorType, o.ErrorType), d.name(credential, o.Credential)
	r.Approval.Approver, r.Approval.Channel = d.name(approver, o.Approval.Approver), d.name(channel, o.Approval.Channel)
	for _, id := range limit(d, o.Findings, maxFindings) {
		if id != "" {
			r.Findings = append(r.Findings, d.name(finding, id))
		}
	}
}

// name returns raw as the record may hold it.
func (d *Deriver) name(f nameField, raw string) string {
	n := d.lookUp(&d.names[f], raw)
	d.names[f].current = n
	if n.text != raw {
		d.flags = append(d.flags, n.flags...)
		d.hidden.Add(&n.hidden)
	}
	return n.text
}

func (d *Deriver) lookUp(f *field, raw string) *name {
	n := &f.last
	if len(raw) > record.MaxID {
		if f.missed += len(raw); f.missed >= len(f.long.raw) || raw == f.long.raw {
			n, f.missed = &f.long, 0
		}
	}
	if raw != n.raw {
		d.learn(n, f.rule, raw)
	}
	return n
}

func (d *Deriver) learn(n *name, r rule, raw string) {
	n.raw, n.text, n.identity, n.flags = raw, raw, raw, n.flags[:0]
	n.hidden.Reset()
	if raw == "" {
		return
	}
	for _, key := range r.keys {
		if n.text = r.redactor.Field(key, raw, &n.hidden); n.text != raw {
			break
		}
	}
	var replaced bool
	if n.text, replaced = storable(n.text); replaced {
		n.flags = append(n.flags, record.FlagInvalidText)
	}
	ambiguous := replaced || len(n.text) > record.MaxID || r.joins && d.masked(&n.hidden)
	if !ambiguous && len(raw) <= record.MaxID {
		return
	}
	digest := string(d.Key.Digest(record.SumAs(record.Verbatim, raw)))
	if len(raw) > record.MaxID {
		// Longer than any value that stands for itself, so that none can pose as this one.
		n.identity = raw[:record.MaxID] + digest
	}
	if ambiguous {
		suffix := "~" + digest[len(digest)-suffixDigits:]
		if room := record.MaxID - len(suffix); len(n.text) > room {
			n.text, n.flags = cut(n.text, room), append(n.flags, record.FlagIDTruncated)
		}
		n.text += suffix
	}
}

// masked reports whether some hidden value became a marker that other values share.
func (d *Deriver) masked(hidden *redact.Counts) bool {
	for kind := range hidden.All() {
		if d.PlainMasks || kind == redact.Secret || kind == redact.TooDeep {
			return true
		}
	}
	return false
}

// limit returns at most n items of list, and flags the loss of the rest.
func limit[T any](d *Deriver, list []T, n int) []T {
	if len(list) <= n {
		return list
	}
	d.flag(record.FlagIDTruncated)
	return list[:n]
}
