package auditprocessor

import (
	"regexp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/toolledger/toolledger/internal/dialect"
	"github.com/toolledger/toolledger/internal/record"
)

// Producers put message histories under keys that no table can list, so content: none
// also goes by the words of a key and by the shape of its value.
var (
	// contentKey has a telling word anywhere, or a weaker one last: gen_ai.request.model is no content.
	contentKey = regexp.MustCompile(`\b(args|arguments?|body|completions?|contents?|inputs?|messages?|outputs?|param(eter)?s?|` +
		`payload|prompts?|reasoning|results?|stacktrace|stderr|stdout|summary)\b|^audit label\b|` +
		`\b(command|data|description|details|error|query|reason|request|response|statement|text|value)$`)
	// measureKey says something about content, and holds none.
	measureKey = regexp.MustCompile(`\b(tokens|token count|usage)\b|\b(body size|size bytes|length|message role|mime type|(message|prompt|call) id)$`)

	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	nonLetter = regexp.MustCompile(`\PL+`)
)

// holdsContent reports whether a key is known or named to hold content.
func holdsContent(key string, class dialect.Class) bool {
	if class != dialect.Plain {
		return class == dialect.Content
	}
	words := strings.TrimSpace(strings.ToLower(nonLetter.ReplaceAllString(camelHump.ReplaceAllString(key, "$1 $2"), " ")))
	return contentKey.MatchString(words) && !measureKey.MatchString(words)
}

// isLabel reports whether v is a number, a short line without JSON in it, or a list of such.
func isLabel(v pcommon.Value) bool {
	switch v.Type() {
	case pcommon.ValueTypeMap, pcommon.ValueTypeBytes:
		return false
	case pcommon.ValueTypeSlice:
		for _, item := range v.Slice().All() {
			if isStructured(item) || !isLabel(item) {
				return false
			}
		}
		return true
	default:
		text := v.Str()
		return len(text) <= record.MaxID && !strings.ContainsAny(text, "\"\n") && !strings.Contains(text, "':")
	}
}
