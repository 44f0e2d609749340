package chain

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// DefaultLog is the log that is used when none is named.
const DefaultLog = "main"

var logName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// CheckLogName reports whether name can name a log.
func CheckLogName(name string) error {
	if len(name) > 63 || !logName.MatchString(name) {
		return fmt.Errorf("%q cannot name a log: use up to 63 lower-case letters, digits, - and _", name)
	}
	return nil
}

// An Origin identifies one history. No two inconsistent trees are ever signed for
// one origin, so a log that continues after a loss does so in a new epoch.
type Origin struct {
	// Ledger is the name of the signing key.
	Ledger string
	Log    string
	// Epoch counts from 1.
	Epoch int
}

// String returns the origin line: LEDGER[/LOG[/EPOCH]], less what is the default.
func (o Origin) String() string {
	switch {
	case o.Epoch != 1:
		return o.Ledger + "/" + o.Log + "/" + strconv.Itoa(o.Epoch)
	case o.Log != DefaultLog:
		return o.Ledger + "/" + o.Log
	}
	return o.Ledger
}

// parseOrigin reads an origin line of the named ledger.
func parseOrigin(ledger, line string) (Origin, error) {
	o := Origin{Ledger: ledger, Log: DefaultLog, Epoch: 1}
	if rest, ok := strings.CutPrefix(line, ledger+"/"); ok {
		var epoch string
		if o.Log, epoch, ok = strings.Cut(rest, "/"); ok {
			o.Epoch, _ = strconv.Atoi(epoch)
		}
	}
	if o.Epoch < 1 || o.String() != line || CheckLogName(o.Log) != nil {
		return Origin{}, fmt.Errorf("its origin %q is not a log of the ledger %q", line, ledger)
	}
	return o, nil
}
