package chain

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/transparency-dev/formats/log"
)

const testLedger = "example.com/agents"

func testKey(t *testing.T) SigningKey {
	private, public, err := GenerateKey(testLedger)
	require.NoError(t, err)
	key, err := ParseSigningKey("\ufeff" + private + "\r\n")
	require.NoError(t, err)
	require.Equal(t, public, key.Public.String())

	_, err = ParsePublicKey(private)
	require.ErrorContains(t, err, "use signing.pub")
	_, err = ParseSigningKey(private[:len(private)-4])
	require.Error(t, err)
	require.NotContains(t, err.Error(), private[len(private)-20:len(private)-4])
	return key
}

func TestOrigins(t *testing.T) {
	for line, want := range map[string]Origin{
		testLedger:             {testLedger, "main", 1},
		testLedger + "/eu-1":   {testLedger, "eu-1", 1},
		testLedger + "/main/2": {testLedger, "main", 2},
	} {
		got, err := parseOrigin(testLedger, line)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	// One history has one spelling.
	for _, rest := range []string{"x", "/", "/main", "/a/1", "/a/0", "/a/02", "/a/2/3", "/A"} {
		_, err := parseOrigin(testLedger, testLedger+rest)
		assert.Error(t, err, rest)
	}
}

func TestNotesAreOfOneKind(t *testing.T) {
	key, other := testKey(t), testKey(t)
	c := Checkpoint{Origin{testLedger, "main", 1}, Tree{5, Hash{1}}}
	checkpoint, err := key.SignCheckpoint(c)
	require.NoError(t, err)
	head, err := key.SignHead(Head{c, []string{"main", "b"}})
	require.NoError(t, err)
	handover, err := key.SignHandover(Handover{c, other.Public})
	require.NoError(t, err)

	for i, signed := range []string{checkpoint, head, handover} {
		for _, public := range []PublicKey{key.Public, other.Public} {
			_, asCheckpoint := OpenCheckpoint(signed, public)
			_, asHead := OpenHead(signed, public)
			_, asHandover := OpenHandover(signed, public)
			for j, err := range []error{asCheckpoint, asHead, asHandover} {
				assert.Equal(t, i == j && public.String() == key.Public.String(), err == nil, "note %d as kind %d: %v", i, j, err)
				assert.NotErrorIs(t, err, ErrVersion)
			}
		}
	}
	parsed, _, _, err := log.ParseCheckpoint([]byte(checkpoint), testLedger, key.Public)
	require.NoError(t, err)
	assert.EqualValues(t, 5, parsed.Size)
	_, _, _, err = log.ParseCheckpoint([]byte(head), testLedger, key.Public)
	require.Error(t, err, "a head may come from a transaction that aborted")

	later, err := key.sign("toolledger head v2\n", c, "")
	require.NoError(t, err)
	_, err = OpenHead(later, key.Public)
	require.ErrorIs(t, err, ErrVersion)
}

func TestSplitCheckpoints(t *testing.T) {
	key := testKey(t)
	var notes []string
	for _, o := range []Origin{{testLedger, "main", 2}, {testLedger, "main", 1}, {testLedger, "b", 3}} {
		signed, err := key.SignCheckpoint(Checkpoint{o, Tree{Size: int64(10 - o.Epoch)}})
		require.NoError(t, err)
		notes = append(notes, signed+"— witness AAAAAAAA\n")
	}
	file := strings.Join(notes, "")
	for _, saved := range []string{
		file, strings.TrimSpace(file), "\n\n" + strings.ReplaceAll(file, "\n", " \r\n"),
		strings.ReplaceAll(file, "\n", "\n\n"), strings.ReplaceAll(file, "\n\n", "\n"),
	} {
		got, err := SplitCheckpoints(saved)
		require.NoError(t, err)
		assert.Equal(t, notes, got)
	}
	for _, bad := range []string{"", " \n", "— x AAAAAAAA\n", file + "more\n", strings.ReplaceAll(file, "—", "-")} {
		_, err := SplitCheckpoints(bad)
		assert.Error(t, err, bad)
	}
	latest, ok := Latest(testLedger, "main", notes)
	require.True(t, ok)
	assert.Equal(t, notes[0], latest.Note, "a later epoch wins over a larger tree")
}

func TestSucceed(t *testing.T) {
	a, b, c, thief := testKey(t), testKey(t), testKey(t), testKey(t)
	handover := func(from, to SigningKey, log string) string {
		signed, err := from.SignHandover(Handover{Checkpoint{Origin: Origin{testLedger, log, 1}}, to.Public})
		require.NoError(t, err)
		return signed
	}
	s := Succeed("main", []PublicKey{a.Public}, []string{
		handover(thief, thief, "main"), handover(a, thief, "other"), handover(a, b, "main"), handover(a, thief, "main"), handover(b, c, "main"),
	})
	assert.Equal(t, c.Public.String(), s.Current[0].String())
	assert.Len(t, s.Current, 1)
	assert.Len(t, s.All, 3)
}
