package guardmcp

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolledger/toolledger/guard"
	"github.com/toolledger/toolledger/internal/record"
)

// handled is what the server's handler returned.
type handled struct {
	result *mcp.CallToolResult
	json   []byte
	err    error
}

// tool returns the rest of the server as a guard.Tool.
func (x *exchange) tool() guard.Tool {
	tool := guard.Tool{CheckInput: x.checkInput, Run: x.run}
	if check := x.options.CheckOutput; check != nil {
		tool.CheckOutput = func(ctx context.Context, result []byte) error { return check(ctx, x.call.Tool, result) }
	}
	return tool
}

func (x *exchange) checkInput(ctx context.Context, arguments []byte) error {
	if err := checkIntegers(arguments); err != nil || x.options.CheckInput == nil {
		return err
	}
	return x.options.CheckInput(ctx, x.call.Tool, arguments)
}

// checkIntegers refuses integers that the SDK would change. It passes a typed tool's
// arguments through float64, so account 9007199254740993 would arrive as its neighbour.
func checkIntegers(arguments []byte) error {
	d := jsontext.NewDecoder(bytes.NewBuffer(arguments))
	for token, err := d.ReadToken(); err == nil; token, err = d.ReadToken() {
		if token.Kind() != '0' {
			continue
		}
		number := token.String()
		if f, _ := strconv.ParseFloat(number, 64); math.Abs(f) >= 1<<53 && record.SumOf(number).Form != record.Canonical {
			return fmt.Errorf("the number at %.64q is too large to reach the tool unchanged: send it as a string", d.StackPointer())
		}
	}
	return nil
}

func (x *exchange) run(ctx context.Context, arguments []byte) ([]byte, error) {
	req, params := *x.req, *x.req.Params
	req.Params, params.Arguments = &params, arguments
	if x.resumed {
		// Nobody approved these.
		params.InputResponses, params.RequestState = nil, ""
	}
	res, err := x.next(ctx, "tools/call", &req)
	x.ran = &handled{err: err}
	result, _ := res.(*mcp.CallToolResult)
	switch {
	case err != nil:
		// The client sees an error's data too, so the guard must.
		if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
			return wire.Data, err
		}
		return nil, err
	case result == nil:
		return nil, errors.New("the tool returned no result")
	case x.resumed && result.InputRequests != nil:
		return nil, errors.New("the tool asked for more input, which its approval would not cover")
	}
	encoded, err := result.MarshalJSON()
	if err != nil {
		return nil, err
	}
	x.ran.result, x.ran.json = result, encoded
	return encoded, failure(result)
}

// failure returns the error that a result reports, if it reports one.
func failure(result *mcp.CallToolResult) error {
	if err := result.GetError(); err != nil || !result.IsError {
		return err
	}
	var lines []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			lines = append(lines, text.Text)
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

// respond turns what the guard returned into the response.
func (x *exchange) respond(result []byte, err error) (mcp.Result, error) {
	switch {
	case x.ran != nil && x.ran.err != nil:
		if wire, ok := errors.AsType[*jsonrpc.Error](x.ran.err); ok {
			return nil, &jsonrpc.Error{Code: wire.Code, Message: err.Error(), Data: result}
		}
		return nil, err
	case result == nil:
		return toolError(err.Error(), err), nil
	case bytes.Equal(result, x.ran.json):
		return x.ran.result, nil
	}
	// The guard took a credential out of it.
	cleaned := new(mcp.CallToolResult)
	if err := cleaned.UnmarshalJSON(result); err != nil {
		return toolError(guard.ErrOutput.Error(), guard.ErrOutput), nil
	}
	return cleaned, nil
}

// toolError shows the client text, and leaves cause for the server's other middleware.
func toolError(text string, cause error) *mcp.CallToolResult {
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
	result.SetError(cause)
	return result
}

// unanswered is the response to a call that stays pending.
func unanswered(why string, cause error) *mcp.CallToolResult {
	return toolError("the call needs a person's approval and did not run: "+why, cause)
}
