package dialect

import (
	"slices"

	"github.com/toolledger/toolledger/internal/record"
)

// A shape is one sort of span, event or log record that a producer sends.
type shape struct {
	dialect string

	// A carrier has the shape if it has this name, or else the attribute key. A value
	// and an operation, if given, must equal that attribute's and gen_ai.operation.name.
	name       string
	key, value string
	operation  string

	// kind and role are those of the carrier's own observation. A shape with no kind has none.
	kind record.Kind
	role record.Role
	// keys say where this producer puts what has no common spelling.
	keys keys
	// refine corrects the carrier's own observation. It drops it by clearing its Kind.
	refine func(*carrier, *Observation)
	// infer adds what the carrier says of other calls.
	infer func(*carrier)
}

type keys map[field]string

// shapes are tried in this order, so a producer comes before the conventions that it half follows.
var shapes = callsFirst(slices.Concat(
	decisions,
	claudeCode, codex, geminiCLI,
	vercelAI, strands, googleADK, mastra, genkit, pydanticAI,
	openInference, traceloop, langfuse, tabulated,
	conventions, copilot,
))

// A shapeSet has a bit for each of the shapes.
type shapeSet uint64

// callsFirst keeps the marks of a second instrumentation from making a tool span look like something else.
func callsFirst(all []shape) []shape {
	var first, rest []shape
	for _, s := range all {
		if s.kind == record.KindCall || s.isDecision() {
			first = append(first, s)
		} else {
			rest = append(rest, s)
		}
	}
	return append(first, rest...)
}

// isDecision reports whether s is nothing but a decision, in whatever form it comes.
func (s *shape) isDecision() bool { return s.kind == record.KindDecision && s.role == "" }

// fits reports whether s can come from a source. Reports are never spans, and the rest always are.
func (s *shape) fits(from source) bool {
	return s.isDecision() || (s.role == record.RoleReport) == (from != fromSpan)
}

// tabulated are the producers that need little but their keys.
var tabulated = []shape{
	{dialect: "spring-ai", key: "spring.ai.kind", value: "tool_call", kind: record.KindCall, keys: keys{
		fTool: "spring.ai.tool.definition.name", fCallID: "spring.ai.tool.call.id",
		fArguments: "spring.ai.tool.call.arguments", fResult: "spring.ai.tool.call.result",
	}},
	{dialect: "spring-ai", key: "spring.ai.kind", value: "chat_client", kind: record.KindContext},
	{dialect: "langsmith", key: "langsmith.span.kind", value: "tool", kind: record.KindCall, keys: keys{
		fArguments: "gen_ai.prompt", fResult: "gen_ai.completion",
	}, refine: named},
	{dialect: "mlflow", key: "mlflow.spanType", value: `"TOOL"`, kind: record.KindCall, keys: keys{
		fArguments: "mlflow.spanInputs", fResult: "mlflow.spanOutputs",
	}, refine: mlflowSpan},
	{dialect: "mlflow", key: "mlflow.spanType", kind: record.KindContext, keys: keys{
		fThread: "mlflow.trace.session", fUser: "mlflow.trace.user",
	}, refine: mlflowSpan},
	{dialect: "agentgateway", key: "mcp.target", kind: record.KindCall, keys: keys{
		fArguments: "mcp.tool.arguments", fResult: "mcp.tool.result",
		fUser: "jwt.sub", fErrorType: "mcp.error.code", fError: "mcp.error.message",
	}, refine: mcpRequest},
}

// named gives a call its span's name, if it has no other.
func named(c *carrier, o *Observation) {
	if o.Tool == "" {
		o.Tool = c.name
	}
}

// mlflowSpan undoes MLflow's encoding of every attribute as JSON.
func mlflowSpan(c *carrier, o *Observation) {
	o.Thread, o.User = unquoted(o.Thread), unquoted(o.User)
	if o.Kind == record.KindCall {
		named(c, o)
	} else if !c.parent.IsEmpty() {
		o.Kind = ""
	}
}
