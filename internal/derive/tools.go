package derive

import (
	"regexp"
	"slices"
	"strings"
)

// longestTool is how much of a name wildcards see. One huge name may stand in any number of records.
const longestTool = 512

// Tools is a set of tool names. The zero value is empty.
type Tools struct {
	exact    []string
	wildcard *regexp.Regexp
}

// NewTools returns the set of the given names, in which * stands for any text.
func NewTools(names []string) (Tools, error) {
	var t Tools
	var patterns []string
	for _, name := range names {
		if strings.Contains(name, "*") {
			patterns = append(patterns, strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*"))
		} else {
			t.exact = append(t.exact, name)
		}
	}
	var err error
	if patterns != nil {
		t.wildcard, err = regexp.Compile(`(?s)^(?:` + strings.Join(patterns, "|") + `)$`)
	}
	return t, err
}

// IsEmpty reports whether t was made from no names.
func (t Tools) IsEmpty() bool { return t.exact == nil && t.wildcard == nil }

// Has reports whether tool is in t.
func (t Tools) Has(tool string) bool {
	return slices.Contains(t.exact, tool) || t.wildcard != nil && t.wildcard.MatchString(tool[:min(len(tool), longestTool)])
}
