package dialect

// A field is something that an attribute can tell us.
type field uint8

const (
	noField field = iota
	fOperation
	fEvent
	fTool
	fToolType
	fCallID
	fArguments
	fResult
	fErrorType
	fError
	fTokensIn
	fTokensOut

	// A resource can give these too.
	fService
	fThread
	fUser
	fAgent
	fRun
	fCase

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
	fFindings
	fCost
	fCredential
	fToken

	fieldCount
)

const (
	auditPrefix  = "audit."
	labelPrefix  = "audit.label."
	conversation = "gen_ai.conversation.id"
)

// inputs are the attributes that we define.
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
}

// targets are what a [Mapping] may name besides the inputs.
var targets = map[string]field{"thread": fThread, "user": fUser, "agent": fAgent, "arguments": fArguments, "result": fResult}

// spellings are the keys that mean the same in any producer, the most trusted first.
var spellings = map[field][]string{
	fOperation: {"gen_ai.operation.name"},
	fEvent:     {"event.name"},
	fTool:      {"gen_ai.tool.name"},
	fToolType:  {"gen_ai.tool.type"},
	fCallID:    {"gen_ai.tool.call.id"},
	fArguments: {"gen_ai.tool.call.arguments"},
	fResult:    {"gen_ai.tool.call.result"},
	fErrorType: {"error.type"},
	fError:     {"error.message"},
	fTokensIn:  {"gen_ai.usage.input_tokens"},
	fTokensOut: {"gen_ai.usage.output_tokens"},
	fDecision:  {"gen_ai.tool.call.decision.outcome"},
	fService:   {"service.name"},
	fThread: append([]string{conversation, "conversation.id", "session.id", "spring.ai.chat.client.conversation.id"},
		inMetadata("threadId", "thread_id", "conversationId", "conversation_id", "sessionId", "session_id", "chatId", "chat_id")...),
	// Where both are set, user.id is the producer's own opaque id and enduser.id the operator's.
	fUser:  append([]string{"enduser.id", "user.id", "mastra.metadata.resourceId"}, inMetadata("userId", "user_id")...),
	fAgent: append([]string{"gen_ai.agent.name", "ai.telemetry.functionId", "agent.name"}, inMetadata("lc_agent_name")...),
}

// inMetadata spells names as producers spell an application's own metadata.
func inMetadata(names ...string) (keys []string) {
	for _, name := range names {
		for _, prefix := range []string{
			"ai.settings.context.", "ai.telemetry.metadata.", "langfuse.observation.metadata.", "langfuse.trace.metadata.",
			"langsmith.metadata.", "mastra.metadata.", "traceloop.association.properties.",
		} {
			keys = append(keys, prefix+name)
		}
	}
	return keys
}

// A Class says how an attribute must be treated when its span is forwarded.
type Class uint8

const (
	// Plain attributes are redacted like any other text.
	Plain Class = iota
	// Secret attributes hold a nonce, a token or an unkeyed hash, and must never be forwarded.
	Secret
	// Approver attributes hold the approver's id, which stays readable.
	Approver
	// Content attributes hold a tool's arguments or result, other free text, or a message history.
	Content
)

var classes = [fieldCount]Class{
	fNonce: Secret, fShownHash: Secret, fEditedHash: Secret, fToken: Secret,
	fApprover:  Approver,
	fArguments: Content, fResult: Content, fError: Content, fReason: Content, fSummary: Content,
}

// histories hold content that no field is read from as it stands.
var histories = []string{
	inputMessages, outputMessages, "gen_ai.system_instructions", "exception.message", "exception.stacktrace",
	"ai.prompt", "ai.prompt.messages", "ai.response.text", "ai.response.toolCalls",
	"content", "message", "tool_parameters", "user_prompt", "prompt",
	"gcp.vertex.agent.llm_request", "gcp.vertex.agent.llm_response",
	"mastra.agent_run.input", "mastra.agent_run.output", "pydantic_ai.all_messages", "final_result",
}
