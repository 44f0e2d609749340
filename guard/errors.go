package guard

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"

	"github.com/toolledger/toolledger/internal/record"
)

// These errors mean that the tool did not run. Test for them with [errors.Is].
var (
	ErrDenied      error = &fault{"denied", "the call was denied"}
	ErrInput       error = &fault{"invalid_input", "the arguments were refused"}
	ErrRejected    error = &fault{"rejected", "a person rejected the call"}
	ErrResponded   error = &fault{"responded", "the tool did not run, and a person responded instead"}
	ErrDrift       error = &fault{"args_mismatch", "the call differs from the one that was approved"}
	ErrNonce       error = &fault{"nonce_invalid", "the approval is unknown or was already used"}
	ErrExpired     error = &fault{"approval_expired", "the approval has expired"}
	ErrUnavailable error = &fault{"unavailable", "the tool is unavailable and did not run"}
)

// ErrOutput means that the tool ran and [Tool.CheckOutput] withheld its result.
var ErrOutput error = &fault{"invalid_output", "the tool ran, but its result was withheld"}

// ErrTransport is for a tool to wrap when a request may have left and no answer came.
// The errors of net and net/http need no wrapping.
var ErrTransport = errors.New("transport failure")

// A fault is an error of the guard's own. Its code is the span's error.type.
type fault struct{ code, message string }

func (f *fault) Error() string { return f.message }

// errorType names why the guard stopped a call: for a fault, or because its context ended.
func errorType(why error) string {
	if f, ok := errors.AsType[*fault](why); ok {
		return f.code
	}
	return "canceled"
}

// A rewordedError is an error whose text had a secret in it.
type rewordedError struct {
	error
	text string
}

func (e *rewordedError) Error() string { return e.text }
func (e *rewordedError) Unwrap() error { return e.error }

// classify returns the status of a call whose tool returned err.
func classify(err error) record.Status {
	var (
		timeout interface{ Timeout() bool }
		network *net.OpError
		dns     *net.DNSError
		request *url.Error
	)
	switch {
	case err == nil:
		return record.StatusOK
	case errors.Is(err, context.DeadlineExceeded), errors.As(err, &timeout) && timeout.Timeout():
		return record.StatusTimedOut
	case errors.Is(err, context.Canceled):
		return record.StatusUnknown
	case errors.Is(err, ErrTransport), errors.Is(err, io.ErrUnexpectedEOF),
		errors.As(err, &network), errors.As(err, &dns), errors.As(err, &request) && request.Op != "parse":
		return record.StatusTransportError
	}
	return record.StatusError
}
