package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxTyped bounds one value of a question. No recorded id is a quarter as long.
const maxTyped = 1024

// Errors that are the asker's to mend match one of these. Their text says how.
var (
	ErrInvalid  = errors.New("invalid question")
	ErrNotFound = errors.New("not found")
)

// An askerError matches its kind without repeating that kind's text.
type askerError struct {
	kind error
	text string
}

func (e *askerError) Error() string { return e.text }
func (e *askerError) Unwrap() error { return e.kind }

func invalid(format string, a ...any) error {
	return &askerError{ErrInvalid, fmt.Sprintf(format, a...)}
}

func notFound(format string, a ...any) error {
	return &askerError{ErrNotFound, fmt.Sprintf(format, a...)}
}

// checkText refuses what no record can hold, and Postgres would not take.
func checkText(values ...string) error {
	for _, v := range values {
		if len(v) > maxTyped {
			return invalid("a value has %d bytes, and none may have more than %d", len(v), maxTyped)
		}
		if !utf8.ValidString(v) || strings.ContainsRune(v, 0) {
			return invalid("%q is not UTF-8 text without NUL, so no record holds it", v)
		}
	}
	return nil
}

// checkID is checkText for the one id that a question is about.
func checkID(name, id string) error {
	if id == "" {
		return invalid("the %s is empty: give its id", name)
	}
	return checkText(id)
}

// parseWord returns the one of words that typed spells, in any case and with - or a space for _.
func parseWord[T ~string](name, typed string, words []T) (T, error) {
	word := T(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(typed))))
	if word == "" || slices.Contains(words, word) {
		return word, nil
	}
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = string(w)
	}
	return "", invalid("%s: %.64q is not one of %s", name, typed, strings.Join(list, ", "))
}

// parseTrace accepts a trace id as backends print it: in either case, with dashes, or without its leading zeros.
func parseTrace(typed string) (string, error) {
	const digits = 32
	id := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(typed)), "-", "")
	if typed == "" {
		return "", nil
	}
	if id = strings.TrimPrefix(id, "0x"); id == "" || len(id) > digits || strings.Trim(id, "0123456789abcdef") != "" {
		return "", invalid("trace: %.64q is not a trace id, which has 32 hex digits", typed)
	}
	return strings.Repeat("0", digits-len(id)) + id, nil
}
