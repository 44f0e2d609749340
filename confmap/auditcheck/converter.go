// Package auditcheck refuses Collector configurations that could lose an audit record
// after its sender was told that it is safe.
//
// No component can see the pipeline that it is in, so the check is a confmap converter.
// It changes nothing, and runs at start, at each reload and under `validate`.
package auditcheck

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/confmap"
)

// auditType is the type of both the audit processor and the audit exporter.
const auditType = "audit"

// NewFactory returns the factory of the check.
func NewFactory() confmap.ConverterFactory {
	return confmap.NewConverterFactory(func(confmap.ConverterSettings) confmap.Converter { return converter{} })
}

type converter struct{}

// Convert reports every fault on the way to an audit exporter. What it cannot
// parse it leaves to the Collector, which has the better message.
func (converter) Convert(_ context.Context, conf *confmap.Conf) error {
	c := check{conf: conf, visited: make(map[visit]bool)}
	var service struct {
		Pipelines map[string]pipeline `mapstructure:"pipelines"`
	}
	if !c.read(&service, "service") {
		return nil
	}
	c.pipelines, c.order = service.Pipelines, slices.Sorted(maps.Keys(service.Pipelines))
	for _, name := range c.order {
		for _, id := range c.pipelines[name].Exporters {
			if typeOf(id) == auditType {
				c.queue(id)
				c.walk(visit{pipeline: name, exporter: id, opener: component{"exporters", id}})
			}
		}
	}
	if len(c.faults) == 0 {
		return nil
	}
	return errors.New("this configuration could lose audit records:\n- " + strings.Join(c.faults, "\n- "))
}

type pipeline struct {
	Receivers  []string `mapstructure:"receivers"`
	Processors []string `mapstructure:"processors"`
	Exporters  []string `mapstructure:"exporters"`
}

// A component is a section of the configuration and an id in it.
type component struct{ section, id string }

func (c component) String() string { return c.section + "::" + c.id }

type check struct {
	conf      *confmap.Conf
	pipelines map[string]pipeline
	order     []string
	visited   map[visit]bool
	faults    []string
}

// A visit is a pipeline whose output reaches an audit exporter.
type visit struct {
	pipeline, exporter string
	// opener is the next audit component on that way: the one that must open the seals.
	opener component
}

// walk checks a pipeline from its end to its start, and then those that feed it.
func (c *check) walk(v visit) {
	if c.visited[v] {
		return
	}
	c.visited[v] = true
	p := c.pipelines[v.pipeline]
	for _, id := range slices.Backward(p.Processors) {
		if typeOf(id) != auditType {
			c.processor(id, v)
			continue
		}
		sealer := component{"processors", id}
		c.keys(sealer, v.opener)
		v.opener = sealer
	}
	for _, id := range p.Receivers {
		if !c.read(&struct{}{}, "connectors", id) {
			c.receiver(id, v)
			continue
		}
		for _, v.pipeline = range c.order {
			if slices.Contains(c.pipelines[v.pipeline].Exporters, id) {
				c.walk(v)
			}
		}
	}
}

// read decodes the map at path, and reports whether it is there and fits. Decoding gives
// a ${file:} or ${env:} value the same text or type that its component will get.
func (c *check) read(into any, path ...string) bool {
	conf := c.conf
	for _, key := range path {
		if !conf.IsSet(key) {
			return false
		}
		var err error
		if conf, err = conf.Sub(key); err != nil {
			return false
		}
	}
	return conf.Unmarshal(into, confmap.WithIgnoreUnused()) == nil
}

func typeOf(id string) string {
	name, _, _ := strings.Cut(id, "/")
	return strings.TrimSpace(name)
}
