package devstack

import (
	"cmp"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/toolledger/toolledger/internal/loopback"
)

// Resolve turns "host:port", ":port" or "port" into an address that is free now.
// No host means loopback, and port 0 any free port.
func Resolve(text string) (string, error) {
	address := text
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, portText, splitErr := net.SplitHostPort(address)
	number, portErr := strconv.ParseUint(portText, 10, 16)
	if splitErr != nil || portErr != nil {
		return "", fmt.Errorf("%q is not a port, nor host:port", text)
	}
	port := int(number)
	if port == 0 {
		var err error
		if port, err = loopback.FreePort(); err != nil {
			return "", err
		}
	}
	address = net.JoinHostPort(cmp.Or(host, "127.0.0.1"), strconv.Itoa(port))
	if err := loopback.CheckFree(address); err != nil {
		return "", fmt.Errorf("%w; choose another port, or 0 for a free one", err)
	}
	return address, nil
}
