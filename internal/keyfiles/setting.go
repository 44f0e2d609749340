package keyfiles

import "fmt"

// ParseSetting reads a component's key setting, which should hold the contents of
// the named file, and its list of previous keys. The current key comes first.
func ParseSetting[K any, Text ~string](setting, file string, current Text, previous []Text, parse func(string) (K, error)) ([]K, error) {
	if current == "" {
		return nil, fmt.Errorf("%s is missing: run `toolledger keygen --dir keys` and set %[1]s: ${file:keys/%s}", setting, file)
	}
	key, err := parse(string(current))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	keys := []K{key}
	for i, text := range previous {
		if key, err = parse(string(text)); err != nil {
			return nil, fmt.Errorf("previous_%ss[%d]: %w", setting, i, err)
		}
		keys = append(keys, key)
	}
	return keys, nil
}
