package chain

import "slices"

// A Succession follows a log's signing keys through its handovers.
type Succession struct {
	// Current may sign the head. All, which holds the retired keys too, may have signed checkpoints.
	Current, All []PublicKey
	// Handovers are those that a then current key had signed.
	Handovers []Handover
}

// Succeed starts from the trusted keys and applies the named log's handovers, oldest first.
// It passes over those that no current key signed: they predate the trusted keys, or are forged.
func Succeed(logName string, trusted []PublicKey, handovers []string) Succession {
	s := Succession{Current: slices.Clone(trusted), All: slices.Clone(trusted)}
	for _, signed := range handovers {
		for i, key := range s.Current {
			if h, err := OpenHandover(signed, key); err == nil && h.Origin.Log == logName {
				s.Current[i] = h.Next
				s.All = append(s.All, h.Next)
				s.Handovers = append(s.Handovers, h)
			}
		}
	}
	return s
}
