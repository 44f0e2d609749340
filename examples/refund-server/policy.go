package main

import (
	"context"
	"encoding/json/v2"
	"fmt"

	"github.com/toolledger/toolledger/guard"
)

const (
	askAbove  = 50_00
	denyAbove = 10_000_00
)

func authorize(_ context.Context, call guard.Call) guard.Verdict {
	if call.Tool != "refund" {
		return guard.Verdict{Decision: guard.Deny, Reason: "there is no such tool"}
	}
	var r refund
	// Refusing unknown members keeps out api_key, token and whatever else a caller calls it.
	if json.Unmarshal(call.Arguments, &r, json.RejectUnknownMembers(true)) != nil || r.Order == "" || r.Cents <= 0 {
		return guard.Verdict{Decision: guard.Deny, Reason: "give an order and a positive number of cents, and nothing else: the server holds its own credential"}
	}
	verdict := guard.Verdict{Decision: guard.Allow, Reason: "a refund of up to $50", Credential: "PAYMENTS_API_KEY"}
	switch {
	case r.Cents > denyAbove:
		return guard.Verdict{Decision: guard.Deny, Reason: "an agent may not refund more than $10,000"}
	case r.Cents > askAbove:
		verdict.Decision, verdict.Reason = guard.Ask, "a refund of more than $50"
		// %q keeps the model's text from posing as the rest of the sentence.
		verdict.Summary = fmt.Sprintf("Refund $%d.%02d on order %q", r.Cents/100, r.Cents%100, r.Order)
	}
	return verdict
}
