package auditprocessor

import (
	"strings"
	"unicode"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// contentWords, anywhere in a key, suggest that its value quotes a tool or a conversation.
var contentWords = wordSet("args arguments body completion completions content contents input inputs label message messages " +
	"output outputs parameters params payload prompt prompts reasoning result results stacktrace stderr stdout summary")

// contentEndings do so only as the key's last word: gen_ai.request.model is no content.
var contentEndings = wordSet("command data description details error query reason request response statement text value")

// labelEndings, as the key's last word, name something about content and not the content.
var labelEndings = wordSet("bytes count id length model ms name role size tokens type")

// mayBeContent reports whether content: none removes an attribute. Producers put message
// histories under keys that no table can list, so it also goes by the key's words and the value's shape.
func mayBeContent(key string, class dialect.Class, v pcommon.Value) bool {
	if class != dialect.Plain {
		return class == dialect.Content
	}
	return !isLabel(v, true) || suggestsContent(key)
}

// isLabel reports whether v is a number, a short line without JSON in it, or a flat list of such.
func isLabel(v pcommon.Value, top bool) bool {
	switch v.Type() {
	case pcommon.ValueTypeMap, pcommon.ValueTypeBytes:
		return false
	case pcommon.ValueTypeSlice:
		for _, item := range v.Slice().All() {
			if !top || !isLabel(item, false) {
				return false
			}
		}
	case pcommon.ValueTypeStr:
		return len(v.Str()) <= record.MaxID && !strings.ContainsAny(v.Str(), "\"\n") && !strings.Contains(v.Str(), "':")
	default:
	}
	return true
}

func suggestsContent(key string) bool {
	words := splitWords(key)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if labelEndings[last] && !namesAnArgument(words) {
		return false
	}
	for _, word := range words {
		if contentWords[word] {
			return true
		}
	}
	return contentEndings[last]
}

// namesAnArgument reports whether a key, like tool.args.order_id, is one field of flattened content.
func namesAnArgument(words []string) bool {
	if last := words[len(words)-1]; last != "id" && last != "name" && last != "type" {
		return false
	}
	for _, word := range words[:len(words)-1] {
		switch word {
		case "args", "arguments", "parameters", "params", "result", "label":
			return true
		}
	}
	return false
}

// splitWords returns the lower-case words of a key in any of the usual spellings.
func splitWords(key string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

func wordSet(words string) map[string]bool {
	set := make(map[string]bool)
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
