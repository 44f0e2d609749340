package record_test

import (
	"crypto/sha256"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/record"
)

func keyOf(tb testing.TB, letter string) *record.Key {
	key, err := record.ParseKey(strings.Repeat(letter, 32))
	require.NoError(tb, err)
	return key
}

func TestSumOf(t *testing.T) {
	hash := func(text string) [32]byte { return sha256.Sum256([]byte(text)) }
	for text, want := range map[string]record.Sum{
		`{"b": 1.0, "a": "\u00e9"}`: {Form: record.Canonical, SHA256: hash(`{"a":"é","b":1}`)},
		`[ 9007199254740993 ]`:      {Form: record.Inexact, SHA256: hash(`[9007199254740993]`), Rounded: hash(`[9007199254740992]`)},
		`{"b": 1, `:                 {Form: record.Verbatim, SHA256: hash(`{"b": 1, `)},
		"":                          {Form: record.Verbatim, SHA256: hash("")},
	} {
		assert.Equal(t, want, record.SumOf(text), text)
	}
}

func TestDigestsCompare(t *testing.T) {
	key := keyOf(t, "k")
	for _, test := range []struct {
		a, b           string
		equal, differs bool
	}{
		{a: `{"a":1,"b":2}`, b: `{ "b": 2.0, "a": 1 }`, equal: true},
		{a: `{"a":9007199254740993,"b":2}`, b: `{ "b": 2, "a": 9007199254740993 }`, equal: true},
		{a: `{"a":1}`, b: `{"a":2}`, differs: true},
		{a: `{"a":1}`, b: `{"a":1,"a":2}`, differs: true},
		{a: `{"a":1}`, b: `{"a":1,"x":"\ud800"}`, differs: true},
		{a: `[1,9007199254740993]`, b: `[2,9007199254740993]`, differs: true},
		// A library that rounds would give these one hash, so they are neither.
		{a: `9007199254740992`, b: `9007199254740993`},
		{a: `{"a":2}`, b: `{"a":1,"a":2}`},
		{a: `{"a":1}`, b: `{"a":`},
		{a: `one text`, b: `another`},
	} {
		a, b := key.Digest(record.SumOf(test.a)), key.Digest(record.SumOf(test.b))
		assert.Regexp(t, `^((jcs|raw):|json:[0-9a-f]{32}~)[0-9a-f]{32}$`, b)
		assert.Equal(t, test.equal, a == b, test)
		assert.Equal(t, test.differs, a.Differs(b), test)
		assert.Equal(t, test.differs, b.Differs(a), test)
		assert.False(t, a.Differs(""))
	}
}

func TestDigestsDependOnKeyAndForm(t *testing.T) {
	hashes := map[string]bool{}
	for _, key := range []*record.Key{keyOf(t, "k"), keyOf(t, "o")} {
		for _, form := range []record.Form{record.Canonical, record.Verbatim, record.Partial} {
			digest := key.Digest(record.SumAs(form, "1"))
			assert.Equal(t, form, digest.Form())
			hashes[string(digest[len(form):])] = true
		}
	}
	assert.Len(t, hashes, 6)
}

func TestMatchesAFileAsSaved(t *testing.T) {
	key := keyOf(t, "k")
	for _, test := range []struct{ value, same, other string }{
		{`{"a":1}`, "{\r\n \"a\": 1\r\n}\r\n", `{"a":2}`},
		{`[9007199254740993]`, "[ 9007199254740993 ]\n", `[9007199254740992]`},
		{"two\nlines", "two\r\nlines\r\n", "two lines"},
	} {
		digest := key.Digest(record.SumOf(test.value))
		assert.True(t, key.Matches(digest, test.same), test)
		assert.False(t, key.Matches(digest, test.other), test)
		assert.False(t, keyOf(t, "o").Matches(digest, test.same), test)
	}
}
