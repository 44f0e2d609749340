package redact

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type attribute struct{ key, value string }

// capturedAttributes returns each string in the recorded OTLP, with the attribute key above it.
func capturedAttributes(tb testing.TB) (all []attribute) {
	paths, err := filepath.Glob("../../testdata/captures/*.jsonl")
	require.NoError(tb, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(tb, err)
		var member, key string
		for d := jsontext.NewDecoder(bytes.NewReader(data)); ; {
			token, err := d.ReadToken()
			if errors.Is(err, io.EOF) {
				break
			}
			require.NoError(tb, err)
			switch text := token.String(); member {
			case "key":
				key = text
			case "stringValue":
				all = append(all, attribute{key, text})
			case "message", "name":
				all = append(all, attribute{"", text})
			}
			member = token.String()
		}
	}
	require.NotEmpty(tb, all)
	return all
}

func TestCapturesLoseTheCustomerAndNothingElse(t *testing.T) {
	r := newRedactor(t, Config{PlainMasks: true})
	want := strings.NewReplacer("Maria Keller", "[name]", "maria.keller@example.com", "[email]", "+1 415 555 0134", "[phone]", "4111 1111 1111 1111", "[card]")
	var counts Counts
	for _, a := range capturedAttributes(t) {
		require.Equal(t, want.Replace(a.value), r.Field(a.key, a.value, &counts), a.key)
	}
	assert.Greater(t, counts.Total(), 100)
}

func BenchmarkCaptures(b *testing.B) {
	r, all, size := newRedactor(b, Config{}), capturedAttributes(b), 0
	for _, a := range all {
		size += len(a.value)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, a := range all {
			r.Field(a.key, a.value, nil)
		}
	}
}
