package dialect

import (
	"encoding/json/jsontext"
	"slices"
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

var googleADK = []shape{
	{dialect: "google-adk", key: "gcp.vertex.agent.tool_call_args", kind: record.KindCall, keys: keys{
		fArguments: "gcp.vertex.agent.tool_call_args", fResult: "gcp.vertex.agent.tool_response",
	}, refine: adkCall},
	{dialect: "google-adk", key: "gcp.vertex.agent.llm_request", infer: adkHistory},
}

// ADK answers in the tool's place with these errors, on a span that looks successful.
const (
	adkPaused   = "This tool call requires confirmation, please approve or reject."
	adkRejected = "This tool call is rejected."
	adkDenied   = "This tool call is rejected by policy engine. Reason: "
	adkThrew    = "Error in tool '"
)

type adkResponse struct {
	Error jsontext.Value `json:"error"`
}

func (r adkResponse) failure() string {
	if text := unquoted(r.Error); text != "null" && text != "false" {
		return text
	}
	return ""
}

func adkCall(c *carrier, o *Observation) {
	conventionalCall(c, o)
	var response adkResponse
	decodeIf(`"error"`, o.Result.Text, &response)
	switch failure := response.failure(); {
	case o.Result.Text == "{}" && o.Arguments.Text == "{}": // content is switched off, and with it the outcome
		o.Arguments, o.Result = Payload{}, Payload{}
		doubt(c, o)
	case failure == adkPaused:
		o.interrupt(record.Pending)
		o.flag(record.FlagInferred)
	case failure == adkRejected:
		o.interrupt(record.Reject)
		o.flag(record.FlagInferred)
	case failure != "" || isMCPError(o.Result.Text):
		o.fail(failure)
	}
}

type adkFunction struct {
	ID       string         `json:"id"`
	Name     string         `json:"name"`
	Args     jsontext.Value `json:"args"`
	Response adkResponse    `json:"response"`
}

type adkRequest struct {
	Contents []struct {
		Parts []struct {
			Call     adkFunction `json:"functionCall,case:ignore"`
			Response adkFunction `json:"functionResponse,case:ignore"`
		} `json:"parts"`
	} `json:"contents"`
}

// adkHistory finds, in the next request to the model, what tool spans do not show.
func adkHistory(c *carrier) {
	var sent adkRequest
	text := c.attribute("gcp.vertex.agent.llm_request")
	if !decodeIf(adkThrew, text, &sent) && !decodeIf(adkDenied, text, &sent) || len(sent.Contents) < 2 {
		return
	}
	asked, answered := sent.Contents[len(sent.Contents)-2].Parts, sent.Contents[len(sent.Contents)-1].Parts
	// ADK sends the model no ids but the model's own. Calls without one are answered in order.
	type key struct{ id, tool string }
	arguments := map[key][]jsontext.Value{}
	for _, p := range asked {
		k := key{p.Call.ID, p.Call.Name}
		arguments[k] = append(arguments[k], p.Call.Args)
	}
	// The span of a tool that throws has only its name to be found by, so only a tool's last throw can be placed.
	threw := map[string]bool{}
	for _, p := range slices.Backward(answered) {
		call, failure := request{tool: p.Response.Name, id: p.Response.ID}, p.Response.Response.failure()
		k := key{call.id, call.tool}
		if last := len(arguments[k]) - 1; last >= 0 {
			call.arguments, arguments[k] = string(arguments[k][last]), arguments[k][:last]
		}
		if reason, ok := strings.CutPrefix(failure, adkDenied); ok {
			o := c.addInferred(record.KindDecision, record.RoleHistory, call, c.start)
			o.Decision, o.Approval = record.Deny, Approval{Basis: record.BasisPolicy, Reason: reason}
		} else if strings.HasPrefix(failure, adkThrew) && !threw[call.tool] {
			call.id, threw[call.tool] = "", true
			c.addInferred(record.KindCall, record.RoleHistory, call, c.start).fail(failure)
		}
	}
}
