package main

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolledger/toolledger/guard"
)

type refund struct {
	Order string `json:"order" jsonschema:"the order's id"`
	Cents int64  `json:"cents" jsonschema:"the amount, in US cents"`
}

type receipt struct {
	ID string `json:"id"`
}

type payments struct{ url string }

// refund wraps the errors of net/http with %w, by which the guard tells
// a request that got no answer from one that the API refused.
func (p payments) refund(ctx context.Context, _ *mcp.CallToolRequest, r refund) (_ *mcp.CallToolResult, paid receipt, _ error) {
	if p.url == "" {
		return nil, receipt{"pretend-" + r.Order}, nil
	}
	body, err := json.Marshal(r)
	if err != nil {
		return nil, paid, err
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.url+"/refunds", bytes.NewReader(body))
	if err != nil {
		return nil, paid, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Authorization", "Bearer "+guard.Credential(ctx))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, paid, fmt.Errorf("the payment API did not answer: %w", err)
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(resp.Body, 1<<20)); err != nil {
		return nil, paid, fmt.Errorf("the payment API's answer was cut off: %w", err)
	}
	if resp.StatusCode != http.StatusOK {
		return nil, paid, fmt.Errorf("the payment API answered %s: %s", resp.Status, bytes.TrimSpace(body))
	}
	err = json.Unmarshal(body, &paid)
	return nil, paid, err
}
