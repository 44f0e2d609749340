package guard

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/toolledger/toolledger/internal/record"
)

// execute runs a call that has been let through.
func (a *action) execute(ctx context.Context, tool Tool, credential string) ([]byte, error) {
	a.credential = credential
	secret, err := a.lookUp(ctx, credential)
	if err != nil {
		a.config.Logger.ErrorContext(ctx, "guard: refused a call whose credential is missing", "credential", credential, "error", err)
		return nil, a.refuse(ctx, ErrUnavailable, "")
	}
	if err := a.announce(ctx, a.startedSpan()); err != nil {
		return nil, err
	}
	a.notify(ctx, "started")

	// The caller may have left, or the approval lapsed, during the wait.
	start := time.Now()
	if err := ctx.Err(); err != nil {
		return nil, a.refuse(ctx, err, "")
	}
	if a.decision.expiredAt(start) {
		return nil, a.refuse(ctx, ErrExpired, "")
	}
	return a.run(ctx, tool, secret, start)
}

// run calls the tool and records how that ended, by a panic or runtime.Goexit too.
func (a *action) run(ctx context.Context, tool Tool, secret secret, start time.Time) ([]byte, error) {
	o := outcome{status: record.StatusExecutorError, errorType: "panic", message: "the tool did not return"}
	defer func() {
		panicked := recover()
		if panicked != nil {
			o.message = fmt.Sprint("panic: ", panicked)
		}
		o.start, o.message = start, secret.hide(o.message)
		a.complete(ctx, o)
		if panicked != nil {
			panic(panicked)
		}
	}()

	// The tool's spans hang under the completion, unless they have a live parent already.
	toolCtx := context.WithValue(ctx, secretKey{}, secret)
	if !trace.SpanFromContext(ctx).IsRecording() {
		toolCtx = trace.ContextWithSpanContext(toolCtx, a.parent.WithSpanID(a.span).WithRemote(false))
	}
	result, err := tool.Run(toolCtx, bytes.Clone(a.call.Arguments))
	result, err = secret.hideFrom(result, err)
	if err != nil {
		status := classify(err)
		o = outcome{status: status, errorType: string(status), message: err.Error(), result: result}
		return result, err
	}
	if tool.CheckOutput != nil {
		if err := tool.CheckOutput(ctx, result); err != nil {
			o = outcome{status: record.StatusExecutorError, errorType: errorType(ErrOutput), message: err.Error(), result: result}
			return nil, ErrOutput
		}
	}
	o = outcome{status: record.StatusOK, result: result}
	return result, nil
}

func (a *action) lookUp(ctx context.Context, name string) (secret, error) {
	if name == "" {
		return "", nil
	}
	if a.config.Credential == nil {
		return "", errors.New("a Verdict names a credential, but Config.Credential is nil")
	}
	value, err := a.config.Credential(ctx, name)
	if err == nil && value == "" {
		err = errors.New("the credential is empty")
	}
	return secret(value), err
}
