// Package loopback finds free ports for child processes to listen on.
package loopback

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// Ports come from below the kernel's ephemeral range, so that no outgoing
// connection takes one before its server starts, or while it restarts.
const firstPort, portCount = 15000, 17000

var handedOut sync.Map

// Addr returns the IPv4 loopback address with the given port.
func Addr(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

// CheckFree returns an error if nothing can listen on addr now.
func CheckFree(addr string) error {
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	return l.Close()
}

// FreePort returns a port that is free now and that it has not returned before.
func FreePort() (int, error) {
	var err error
	for range 100 {
		port := firstPort + rand.IntN(portCount)
		if _, taken := handedOut.LoadOrStore(port, true); taken {
			continue
		}
		if err = CheckFree(Addr(port)); err == nil {
			return port, nil
		}
	}
	return 0, fmt.Errorf("find a free loopback port: %w", err)
}
