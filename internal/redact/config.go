package redact

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Config adjusts the built-in rules. Only Key is needed. Errors name each
// setting as the audit processor spells it.
type Config struct {
	// Key makes the pseudonyms. It may be empty if PlainMasks is set.
	Key []byte
	// Keys ("keys") gives the kind of the values under further keys. Spelling
	// is free: customer_id also covers customerId and payer.customer-id.
	Keys map[string]Kind
	// Patterns ("patterns") finds further values by regular expression.
	Patterns []Pattern
	// AllowedKeys ("allowed_keys") keeps the values under these whole keys.
	// A secret that shows by its own shape or an inner key is still removed.
	AllowedKeys []string
	// AllowedValues ("allowed_values") keeps these values, in any spelling.
	// An entry such as "@example.com" keeps every address at that domain.
	AllowedValues []string
	// DisabledKinds ("disabled_kinds") keeps all values of these kinds.
	DisabledKinds []Kind
	// PlainMasks ("plain_masks") writes [email] in place of a pseudonym.
	PlainMasks bool
}

// A Pattern hides what Regexp (RE2 syntax) matches, or its first group if it has one.
type Pattern struct {
	Kind   Kind
	Regexp string
}

const (
	minKeySize  = 16
	maxKinds    = 200 // a kindID is one byte
	maxKindSize = 32
)

var validKind = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Validate reports the faults of every setting but Key.
func (c Config) Validate() error {
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(c.Keys)) {
		errs = append(errs, checkKey("keys", key), checkKind("keys: "+key, c.Keys[key]))
	}
	for i, p := range c.Patterns {
		setting := fmt.Sprintf("patterns[%d]", i)
		errs = append(errs, checkKind(setting, p.Kind), checkRegexp(setting, p.Regexp))
	}
	for _, key := range c.AllowedKeys {
		errs = append(errs, checkKey("allowed_keys", key))
	}
	if slices.ContainsFunc(c.AllowedValues, func(v string) bool { return strings.Trim(v, "@ ") == "" }) {
		errs = append(errs, errors.New("allowed_values: an entry is empty: give a value, or a domain as @example.com"))
	}
	return errors.Join(append(errs, c.checkKinds(), c.checkKeysAgree())...)
}

// kinds returns the built-in kinds and then the user's, indexed by kindID.
func (c Config) kinds() []Kind {
	own := slices.Collect(maps.Values(c.Keys))
	for _, p := range c.Patterns {
		own = append(own, p.Kind)
	}
	slices.Sort(own)
	own = slices.DeleteFunc(slices.Compact(own), func(k Kind) bool { return slices.Contains(builtinKinds[:], k) })
	return slices.Concat(builtinKinds[:], own)
}

func (c Config) checkKinds() error {
	kinds := c.kinds()
	if len(kinds) > maxKinds {
		return fmt.Errorf("keys and patterns name %d kinds and the limit is %d: let several share a kind", len(kinds), maxKinds)
	}
	for _, kind := range c.DisabledKinds {
		if known := kinds[kindSecret:]; !slices.Contains(known, kind) {
			return fmt.Errorf("disabled_kinds: there is no kind %q: choose from %v", kind, known)
		}
	}
	return nil
}

// checkKeysAgree refuses two spellings of one key that ask for different things.
func (c Config) checkKeysAgree() error {
	asked := map[string]Kind{}
	for _, key := range slices.Sorted(maps.Keys(c.Keys)) {
		if kind, ok := asked[joinWords(key)]; ok && kind != c.Keys[key] {
			return fmt.Errorf("keys: %q is listed in two spellings, as %s and as %s: remove one", key, kind, c.Keys[key])
		}
		asked[joinWords(key)] = c.Keys[key]
	}
	for _, key := range c.AllowedKeys {
		if _, ok := asked[joinWords(key)]; ok {
			return fmt.Errorf("allowed_keys: %q is also under keys: remove it from one of them", key)
		}
	}
	return nil
}

func checkKey(setting, key string) error {
	var w words
	if w.split(key); w.n == 0 || w.cut {
		return fmt.Errorf("%s: %q is not a key name: give one of 1 to %d words and up to %d bytes, such as customer_id", setting, key, maxWords, maxKeySize)
	}
	return nil
}

func checkKind(setting string, kind Kind) error {
	if !validKind.MatchString(string(kind)) || len(kind) > maxKindSize || kind == TooDeep {
		return fmt.Errorf("%s: %q cannot name a kind: use up to %d lower-case letters, digits and underscores, such as customer_id or secret", setting, kind, maxKindSize)
	}
	return nil
}

func checkRegexp(setting, expr string) error {
	re, err := regexp.Compile(expr)
	if err != nil {
		return fmt.Errorf("%s: %w: write it in RE2 syntax, which has no look-around", setting, err)
	}
	if re.MatchString("") {
		return fmt.Errorf("%s: `%s` matches empty text: make it need at least one character, with + in place of *", setting, expr)
	}
	return nil
}

func (c Config) checkPseudonymKey() error {
	if len(c.Key) < minKeySize && !c.PlainMasks {
		return fmt.Errorf("key: pseudonyms need a key of at least %d bytes: give one, or set plain_masks", minKeySize)
	}
	return nil
}
