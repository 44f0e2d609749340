package dialect

// A field is something that an attribute can tell us.
type field uint8

const (
	noField field = iota
	fOperation
	fMethod
	fEvent
	fTool
	fToolType
	fCallID
	fArguments
	fResult
	fThread
	fUser
	fAgent
	fErrorType
	fTokensIn
	fTokensOut

	fDecision
	fReason
	fBasis
	fApprover
	fChannel
	fSummary
	fShownHash
	fEditedHash
	fNonce
	fExpires
	fState
	fActionID
	fStatus
	fStep
	fRun
	fCase
	fFindings
	fCost
	fCredential
	fToken

	fieldCount
)

// A Class says how an attribute must be treated when its span is forwarded.
type Class uint8

const (
	// Plain attributes are redacted like any other text.
	Plain Class = iota
	// Secret attributes hold a nonce, a token or an unkeyed hash, and must never be forwarded.
	Secret
	// Approver attributes hold the approver's id, which stays readable.
	Approver
	// Content attributes hold a tool's arguments or result, or a message history.
	Content
)

// inputs are the attributes that we define, and the other targets of a [Mapping].
var inputs = map[string]field{
	"audit.decision":                    fDecision,
	"audit.decision.reason":             fReason,
	"audit.decision.basis":              fBasis,
	"audit.approver.id":                 fApprover,
	"audit.approval.channel":            fChannel,
	"audit.approval.summary":            fSummary,
	"audit.approval.args_sha256":        fShownHash,
	"audit.approval.edited_args_sha256": fEditedHash,
	"audit.approval.nonce":              fNonce,
	"audit.approval.expires_at":         fExpires,
	"audit.state":                       fState,
	"audit.action.id":                   fActionID,
	"audit.status":                      fStatus,
	"audit.step":                        fStep,
	"audit.run.id":                      fRun,
	"audit.case.id":                     fCase,
	"audit.finding.ids":                 fFindings,
	"audit.cost":                        fCost,
	"audit.credential.ref":              fCredential,
	"audit.on_behalf_of.token":          fToken,
	"thread":                            fThread,
	"user":                              fUser,
	"agent":                             fAgent,
	"arguments":                         fArguments,
	"result":                            fResult,
}

var conventions = map[string]field{
	"gen_ai.operation.name": fOperation, "mcp.method.name": fMethod, "event.name": fEvent,
	"gen_ai.tool.name": fTool, "gen_ai.tool.type": fToolType, "gen_ai.tool.call.id": fCallID,
	"gen_ai.tool.call.arguments": fArguments, "gen_ai.tool.call.result": fResult,
	"gen_ai.conversation.id": fThread, "user.id": fUser, "gen_ai.agent.name": fAgent, "error.type": fErrorType,
	"gen_ai.usage.input_tokens": fTokensIn, "gen_ai.usage.output_tokens": fTokensOut,
}
