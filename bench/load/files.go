package load

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Captures returns one request with all the spans in a folder of OTLP/JSON
// Lines files. It keeps its ids when it is refreshed.
func Captures(dir string) ([]Request, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	if err != nil {
		return nil, err
	}
	all := ptrace.NewTraces()
	for _, path := range paths {
		err := eachLine(path, func(line []byte) error {
			traces, err := new(ptrace.JSONUnmarshaler).UnmarshalTraces(line)
			if err == nil {
				traces.ResourceSpans().MoveAndAppendTo(all.ResourceSpans())
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if all.SpanCount() == 0 {
		return nil, fmt.Errorf("no .jsonl file in %s holds a span", dir)
	}
	body, err := new(ptrace.ProtoMarshaler).MarshalTraces(all)
	return []Request{{Body: body, Items: all.SpanCount()}}, err
}

// Calls returns the spans for a file with a [Call] on each line, in standard batches.
func Calls(path string) ([]Request, error) {
	var calls []Call
	err := eachLine(path, func(line []byte) error {
		calls = append(calls, Call{})
		return json.Unmarshal(line, &calls[len(calls)-1])
	})
	if err != nil {
		return nil, err
	}
	if len(calls) == 0 {
		return nil, fmt.Errorf("%s holds no calls", path)
	}
	var requests []Request
	for batch := range slices.Chunk(calls, Standard.Batch) {
		request, err := encode(batch, false)
		if err != nil {
			return nil, err
		}
		requests = append(requests, request)
	}
	return requests, nil
}

func eachLine(path string, fn func([]byte) error) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for i, line := range bytes.Split(text, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := fn(line); err != nil {
			return fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	return nil
}
