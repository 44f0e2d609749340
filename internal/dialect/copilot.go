package dialect

import (
	"strings"

	"github.com/toolledger/toolledger/internal/record"
)

const copilotResult = "github.copilot.permission.result"

// Copilot's tool spans follow the conventions. Its log repeats them without an id, and is not read.
var copilot = []shape{
	{dialect: "copilot", key: copilotResult, kind: record.KindDecision, role: record.RoleDetail, refine: copilotPermission},
}

func copilotPermission(c *carrier, o *Observation) {
	o.Start = o.End
	// "approved" does not say by whom, so it counts as a policy's.
	switch result := c.attribute(copilotResult); {
	case strings.HasPrefix(result, "approved"):
		gate(o, true, false)
	case strings.HasPrefix(result, "denied"):
		gate(o, false, result == "denied-interactively-by-user")
		o.Approval.Reason = result
	default:
		o.Kind = ""
	}
}
