package auditcheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	branch       = "move it to the trace backend's own pipeline, behind a forward connector"
	answersEarly = "answers the sender before the ledger has the data, and drops it on an error or a crash: " +
		"remove it (exporters batch by themselves), or " + branch
	samples = "drops tool calls and leaves no gap to show it: " + branch
	filters = "can drop tool calls and leave no gap to show it: use the audit processor's tools.exclude, or " + branch
)

// lossy says why each type of processor, besides samplers, may not come before an audit exporter.
// Types are written without underscores, as many are being renamed to have them.
var lossy = map[string]string{
	"batch":         answersEarly,
	"queuebatch":    answersEarly,
	"groupbytrace":  answersEarly,
	"logdedup":      answersEarly,
	"logstransform": answersEarly,
	"filter":        filters,
}

func (c *check) refuse(format string, args ...any) {
	if fault := fmt.Sprintf(format, args...); !slices.Contains(c.faults, fault) {
		c.faults = append(c.faults, fault)
	}
}

// processor checks one of another type than ours.
func (c *check) processor(id string, v visit) {
	name := strings.ReplaceAll(typeOf(id), "_", "")
	why := lossy[name]
	switch {
	case strings.HasSuffix(name, "sampler"), strings.HasSuffix(name, "sampling"):
		why = samples
	case name == "attributes" && v.opener.section == "exporters" && c.spoilsSeal(id):
		why = "removes or changes " + record.SealAttribute + ", which holds the records: " + branch
	}
	if why != "" {
		c.refuse("pipeline %s leads to exporters::%s, and its processor %s %s", v.pipeline, v.exporter, id, why)
	}
}

// spoilsSeal reports whether an attributes processor acts on the seal.
func (c *check) spoilsSeal(id string) bool {
	type action struct {
		Action  string `mapstructure:"action"`
		Key     string `mapstructure:"key"`
		Pattern string `mapstructure:"pattern"`
	}
	var config struct {
		Actions []action `mapstructure:"actions"`
	}
	return c.read(&config, "processors", id) && slices.ContainsFunc(config.Actions, func(a action) bool {
		if verb := strings.ToLower(a.Action); verb == "insert" || verb == "extract" {
			return false
		}
		matches, _ := regexp.MatchString(a.Pattern, record.SealAttribute)
		return a.Key == record.SealAttribute || a.Pattern != "" && matches
	})
}

// receiver checks that a Kafka receiver skips no message that the ledger does not have.
func (c *check) receiver(id string, v visit) {
	var config struct {
		InitialOffset string `mapstructure:"initial_offset"`
		Marking       struct {
			After            bool `mapstructure:"after"`
			OnError          bool `mapstructure:"on_error"`
			OnPermanentError bool `mapstructure:"on_permanent_error"`
		} `mapstructure:"message_marking"`
	}
	if typeOf(id) != "kafka" || !c.read(&config, "receivers", id) {
		return
	}
	if m := config.Marking; !m.After || m.OnError || m.OnPermanentError {
		c.refuse("receivers::%s feeds exporters::%s, and would commit the offsets of messages that were not stored: "+
			"set message_marking: {after: true, on_error: false, on_permanent_error: false}", id, v.exporter)
	}
	if config.InitialOffset != "earliest" {
		c.refuse("receivers::%s feeds exporters::%s, and would skip what waits in a new partition: set initial_offset: earliest", id, v.exporter)
	}
}

// queue checks the storage behind an audit exporter's queue.
func (c *check) queue(exporter string) {
	queue := struct {
		Enabled bool   `mapstructure:"enabled"`
		Storage string `mapstructure:"storage"`
	}{Enabled: true}
	var storage struct {
		FSync    bool `mapstructure:"fsync"`
		Recreate bool `mapstructure:"recreate"`
	}
	if !c.read(&queue, "exporters", exporter, "sending_queue") || !queue.Enabled ||
		typeOf(queue.Storage) != "file_storage" || !c.read(&storage, "extensions", queue.Storage) {
		return
	}
	if !storage.FSync {
		c.refuse("extensions::%s holds the queue of exporters::%s, and a power cut would lose what it has not synced: set fsync: true",
			queue.Storage, exporter)
	}
	if storage.Recreate {
		c.refuse("extensions::%s holds the queue of exporters::%s, and recreate would set a damaged queue aside unread: remove recreate",
			queue.Storage, exporter)
	}
}

// keys checks that opener can open what sealer seals. It names keys by their public ids.
func (c *check) keys(sealer, opener component) {
	sealing, opening := c.keyIDs(sealer), c.keyIDs(opener)
	if sealing != nil && opening != nil && !slices.Contains(opening, sealing[0]) {
		c.refuse("%s seals with the audit key %s, which %s (key %s) cannot open: give both the same key, or add the first to the previous_keys of %[3]s",
			sealer, sealing[0], opener, opening[0])
	}
}

// keyIDs returns the ids of a component's key and previous keys, or nil if one is
// faulty, which the component itself reports.
func (c *check) keyIDs(of component) (ids []string) {
	var config struct {
		Key          string   `mapstructure:"key"`
		PreviousKeys []string `mapstructure:"previous_keys"`
	}
	if !c.read(&config, of.section, of.id) {
		return nil
	}
	for _, text := range append([]string{config.Key}, config.PreviousKeys...) {
		key, err := record.ParseKey(text)
		if err != nil {
			return nil
		}
		ids = append(ids, key.ID())
	}
	return ids
}
