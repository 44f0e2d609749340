package derive

import (
	"reflect"
	"strings"
	"testing"
	"uuid"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
	"github.com/toolledger/toolledger/internal/redact"
)

// leaves calls visit with each field of v that is not a struct.
func leaves(path string, v reflect.Value, visit func(path string, field reflect.Value)) {
	if v.Kind() != reflect.Struct || v.NumField() > 0 && !v.Type().Field(0).IsExported() {
		visit(path, v)
		return
	}
	for field, value := range v.Fields() {
		leaves(path+"."+field.Name, value, visit)
	}
}

func alter(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(v.String() + "x")
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case kind == reflect.Array:
		alter(v.Index(0))
	case kind == reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() + 1)
	default:
		v.SetFloat(v.Float() + 1)
	}
}

// A field that the id left out would let a sender suppress a record by getting in first.
func TestEveryObservedFieldChangesTheID(t *testing.T) {
	d := newDeriver(t, redact.Config{})
	o := call()
	seen := map[uuid.UUID]string{deriveOne(t, d).Record.ID: "nothing"}
	leaves("", reflect.ValueOf(&o).Elem(), func(path string, field reflect.Value) {
		if path == ".Dialect" { // our own label, which a release may change
			return
		}
		alter(field)
		id := deriveAll(t, d, o)[0].Record.ID
		assert.Empty(t, seen[id], path)
		seen[id], o = path, call()
	})

	sent, err := d.Derive(nil, "gateway", []dialect.Observation{call()}, nil)
	require.NoError(t, err)
	assert.Empty(t, seen[sent[0].Record.ID])
	assert.Empty(t, seen[deriveAll(t, d, call(), call())[1].Record.ID])
}

func TestSettingsDoNotChangeTheID(t *testing.T) {
	personal := func(o *dialect.Observation) { o.Thread, o.User = email, strings.Repeat(email+" ", 100) }
	other := newDeriver(t, redact.Config{DisabledKinds: []redact.Kind{redact.Email}, PlainMasks: true})
	other.MaxContent = 0
	other.RequireApproval, _ = NewTools([]string{"*"})
	assert.Equal(t, deriveOne(t, newDeriver(t, redact.Config{}), personal).Record.ID, deriveOne(t, other, personal).Record.ID)
}

// A retry that crosses an upgrade must still be a duplicate.
func TestIDIsStable(t *testing.T) {
	assert.Equal(t, "019cb73d-3218-79b6-a212-d0be3782ce60", deriveOne(t, newDeriver(t, redact.Config{})).Record.ID.String())
}

func TestAlteredIDsStayApart(t *testing.T) {
	long := strings.Repeat("é ", 7000)
	for name, pair := range map[string][2]string{
		"too long":    {long + "1", long + "2"},
		"invalid":     {"t\xff", "t\xfe"},
		"NUL":         {"t\x00", "t\uFFFD"},
		"secret":      {jwt(`{"sub":"a"}`), jwt(`{"sub":"b"}`)},
		"plain masks": {email, "other@example.com"},
	} {
		d := newDeriver(t, redact.Config{PlainMasks: true})
		thread := func(id string) string {
			return deriveOne(t, d, func(o *dialect.Observation) { o.Thread = id }).Record.Thread
		}
		first := thread(pair[0])
		assert.NotEqual(t, first, thread(pair[1]), name)
		assert.Equal(t, first, thread(pair[0]), name)
		assert.LessOrEqual(t, len(first), record.MaxID, name)
	}
}
