package guard

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"strings"
	"unicode"

	"github.com/toolledger/toolledger/internal/record"
)

const (
	// maxArguments is far above what a model writes in one call.
	maxArguments = 1 << 20
	// maxIndented is the longest JSON that a summary indents, which can square its size.
	maxIndented = 2 << 10
)

// ownArguments returns a copy that nothing else can change between check and use.
func ownArguments(arguments []byte) []byte {
	if len(arguments) == 0 {
		return []byte("{}")
	}
	return bytes.Clone(arguments)
}

// checkJSON refuses arguments that two decoders could read differently.
func checkJSON(arguments []byte) error {
	if len(arguments) > maxArguments {
		return fmt.Errorf("they are %d bytes, and the limit is %d", len(arguments), maxArguments)
	}
	if err := json.Unmarshal(arguments, new(jsontext.Value)); err != nil {
		return fmt.Errorf("they must be JSON with distinct keys and valid Unicode: %w", err)
	}
	return nil
}

// checkKeys refuses valid JSON in which two keys of an object differ only in case.
// encoding/json takes them for one key and most decoders do not, so a summary
// could show one value and the tool get the other.
func checkKeys(arguments []byte) error {
	var objects []map[string]bool
	d := jsontext.NewDecoder(bytes.NewBuffer(arguments))
	for token, err := d.ReadToken(); err == nil; token, err = d.ReadToken() {
		switch container, length := d.StackIndex(d.StackDepth()); {
		case token.Kind() == '{':
			objects = append(objects, map[string]bool{})
		case token.Kind() == '}':
			objects = objects[:len(objects)-1]
		case token.Kind() == '"' && container == '{' && length%2 == 1:
			seen, key := objects[len(objects)-1], strings.ToUpper(strings.ToLower(token.String()))
			if seen[key] {
				return fmt.Errorf("the key %.64q appears twice, in different case", token.String())
			}
			seen[key] = true
		}
	}
	return nil
}

// drift says how a call differs from the one that was approved, or returns "".
// It is exact: a sum keeps as written the numbers that RFC 8785 would round.
func drift(approved, presented Call) string {
	switch {
	case presented.Tool != approved.Tool:
		return fmt.Sprintf("it is for the tool %.256q", presented.Tool)
	case presented.User != approved.User:
		return "it is for another user"
	case record.SumOf(string(presented.Arguments)) != record.SumOf(string(approved.Arguments)):
		return "it has other arguments"
	}
	return ""
}

// digest returns the value of audit.approval.args_sha256, or "" for no arguments.
func digest(arguments []byte) string {
	if len(arguments) == 0 {
		return ""
	}
	sum := record.SumOf(string(arguments))
	return hex.EncodeToString(sum.SHA256[:])
}

// summarize returns the text to show a person. It spells out the characters with
// which an argument could hide or reorder the text around it.
func summarize(call Call, summary string) string {
	arguments := jsontext.Value(bytes.Clone(call.Arguments))
	_ = arguments.Format(jsontext.Multiline(len(arguments) <= maxIndented)) // The JSON was checked.
	var b strings.Builder
	for _, r := range cmp.Or(summary, fmt.Sprintf("Run %q with %s", call.Tool, arguments)) {
		invisible := !unicode.IsGraphic(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if !invisible || r == '\n' || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		}
	}
	return b.String()
}
