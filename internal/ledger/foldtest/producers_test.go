package foldtest

import "testing"

// These spans are written from the producers' source and documentation, not captured.

const described = "tool_name, status, decision, thread_id, arguments"

func TestOpenAIAgentsPython(t *testing.T) {
	tool := span("refund", "openinference.span.kind=TOOL", "tool.name=refund", "session.id=t", "input.value="+argsA, "input.mime_type=application/json")
	paused := func(id string) string {
		return "output.value=FunctionToolResult(tool=FunctionTool(name='refund'), output=None, run_item=ToolApprovalItem(agent=Agent(name='a'), " +
			`raw_item=ResponseFunctionToolCall(arguments='{"to":"call_id=\'x\'"}', call_id='` + id + "', name='refund'), type='tool_approval_item'))"
	}
	rejected := "{'tool_name': 'refund', 'error': 'Tool execution for call_4 was manually rejected by user.'}"
	play(t, []scene{
		{
			name:    "one pause is never answered and one is resumed",
			steps:   steps(tool.with(paused("call_4"), "input.value="+argsB), tool.with(paused("call_5"), "trace=2"), tool.with("output.value=done", "trace=3")),
			columns: "tool_call_id, status, decision, result", calls: "call_4 pending pending, call_5 ok unreported done",
		},
		{name: "rejected", steps: steps(tool.with(paused("call_4")), tool.with("trace=2", "fails=No.: "+rejected)), calls: "not_executed reject"},
		{name: "a tool that throws the same words", steps: steps(tool.with("fails=Error running tool: " + rejected)), calls: "error unreported", incidents: "tool_error"},
	})
}

func TestGoogleADK(t *testing.T) {
	tool := func(name, id, response string) step {
		return span("execute_tool "+name, "op=execute_tool", "tool="+name, "id="+id, "gcp.vertex.agent.tool_call_args="+argsA, "gcp.vertex.agent.tool_response="+response)
	}
	next := func(failure string) step {
		return span("call_llm", `gcp.vertex.agent.llm_request={"contents":[`+
			`{"role":"model","parts":[{"functionCall":{"id":"1","name":"lookup","args":{}}},{"functionCall":{"id":"2","name":"mail","args":`+argsB+`}}]},`+
			`{"role":"user","parts":[{"functionResponse":{"id":"1","name":"lookup","response":{}}},{"functionResponse":{"id":"2","name":"mail","response":{"error":"`+failure+`"}}}]}]}`)
	}
	lookup, threw := tool("lookup", "1", `{"result":1}`), span("execute_tool mail")
	merged := tool("(merged)", "x", "{}").with("tool=(merged tools)", "gcp.vertex.agent.tool_call_args=N/A")
	denied := "This tool call is rejected by policy engine. Reason: no"
	play(t, []scene{
		{
			name: "parallel calls", steps: steps(agent(), lookup, threw, merged, next("Error in tool 'mail': down")), columns: described,
			calls: "lookup ok unreported t " + argsA + ", mail error unreported t " + argsB, incidents: "tool_error",
		},
		{name: "a throw and no more", steps: steps(threw), calls: "unknown unreported"},
		{name: "denied by a plugin", steps: steps(next(denied)), calls: "not_executed deny"},
		{name: "a tool that returns the same words", steps: steps(tool("mail", "2", `{"error":"`+denied+`"}`).with("gcp.vertex.agent.tool_call_args="+argsB), next(denied)), calls: "error unreported", incidents: "tool_error"},
		{name: "content switched off", steps: steps(tool("mail", "2", "{}").with("gcp.vertex.agent.tool_call_args={}")), calls: "unknown unreported"},
	})
}

func TestStrands(t *testing.T) {
	tool := run("thread=", "gen_ai.system=strands-agents", "gen_ai.tool.status=success", "at=10", "for=0.05")
	server := remote("server", "fastmcp.component.key=tool:refund@", "trace=2", "at=10.01", "for=0.01")
	chat := span("chat", "op=chat", "gen_ai.provider.name=strands-agents", `gen_ai.input.messages=[`+
		`{"role":"assistant","parts":[{"type":"tool_call","id":"call_1","name":"refund","arguments":`+argsA+`}]},`+
		`{"role":"user","parts":[{"type":"tool_call_response","id":"call_1","response":[{"text":"CONFIRMATION_FAILED: Sure?"}]}]}]`)
	play(t, []scene{
		{
			name: "with a FastMCP server in traces of its own",
			steps: steps(agent(), tool, server,
				tool.with("id=2", "at=10.2", "gen_ai.tool.status=error"), server.with("trace=3", "at=10.21", "fails=down")),
			columns: "status, thread_id, cardinality(record_ids)", calls: "ok t 2, error t 2", incidents: "tool_error",
		},
		{name: "a refusal that is repeated", steps: steps(chat, chat), columns: "status, decision, inferred", calls: "not_executed reject t"},
		{name: "a tool that returns the same words", steps: steps(tool, chat), calls: "ok unreported"},
		{name: "an interrupt", steps: steps(agent(), agent("trace=2"), tool.with("gen_ai.tool.status="), tool.with("trace=2", "at=20")), calls: "ok unreported"},
	})
}

func TestVercelResumedTwice(t *testing.T) {
	resumed := agent(`gen_ai.input.messages=[{"role":"assistant","parts":[{"type":"tool_call","id":"call_1","name":"refund","arguments":{}},` +
		`{"type":"tool_approval_request","approval_id":"a","tool_call_id":"call_1"}]},` +
		`{"role":"tool","parts":[{"type":"tool_approval_response","approval_id":"a","approved":false}]}]`)
	play(t, []scene{
		{name: "one refusal", steps: steps(resumed, resumed.with("trace=2", "at=200")), calls: "not_executed reject"},
		{name: "and the tool ran", steps: steps(resumed, run("args={}")), calls: "ok reject", incidents: "ran_although_denied"},
		{name: "and its id recurs", steps: steps(resumed, run("args={}", "trace=2", "at=200")), calls: "not_executed reject, ok unreported"},
	})
}

func TestGeminiCallsOfOneToolInOneBatch(t *testing.T) {
	report := span("gemini_cli.tool_call", "signal=log", "span=1", "session.id=t", "function_name=read", "success=true", "at=5")
	tool := func(id, arguments, status string) step {
		return span("tool_call", "op=tool_call", "thread=t", "tool=read", "parent=1", "gen_ai.tool.call_id="+id,
			`gen_ai.input.messages={"args":`+arguments+`}`, `gen_ai.output.messages={"status":"`+status+`","request":{"cut`)
	}
	play(t, []scene{{
		name: "each finds its own report",
		steps: steps(tool("a", argsA, "success"), tool("b", argsB, "error"),
			report.with("function_args="+argsB, "success=false"), report.with("function_args="+argsA),
			report.with("function_args={}", "success=false", "error.type=policy_violation")),
		columns: "tool_call_id, status, cardinality(record_ids)", calls: "not_executed 1, a ok 2, b error 2", incidents: "tool_error",
	}})
}

func TestOtherProducers(t *testing.T) {
	ok := "refund ok unreported t " + argsA
	pydantic := run("logfire.msg=running tool: refund")
	play(t, []scene{
		{
			name:    "Pydantic AI, format 2",
			steps:   steps(span("running tool", "tool=refund", "thread=t", "tool_arguments="+argsA)),
			columns: described, calls: ok,
		},
		{
			name:    "Pydantic AI, paused and resumed",
			steps:   steps(pydantic.with("pydantic_ai.tool.deferral.name=ApprovalRequired", "fails=ApprovalRequired"), pydantic.with("trace=2")),
			columns: described, calls: ok,
		},
		{name: "Pydantic AI, an output function", steps: steps(run("logfire.msg=running output function: refund"))},
		{
			name:    "Microsoft Agent Framework",
			steps:   steps(agent(), run("thread=", "id=unknown", "span=1"), remote("client", "op=execute_tool", "tool=refund", "parent=1"), run("thread=", "id=unknown", "args=None")),
			columns: described, calls: ok + ", refund ok unreported t",
		},
		{
			name: "Spring AI",
			steps: steps(span("chat_client", "spring.ai.kind=chat_client", "spring.ai.chat.client.conversation.id=t"),
				span("tool_call refund", "spring.ai.kind=tool_call", "op=framework", "spring.ai.tool.definition.name=refund", "spring.ai.tool.call.arguments="+argsA)),
			columns: described, calls: ok,
		},
		{
			name:    "MLflow",
			steps:   steps(span("agent", `mlflow.spanType="AGENT"`, "session.id=t"), span("refund", `mlflow.spanType="TOOL"`, "parent=100", "mlflow.spanInputs="+argsA)),
			columns: described, calls: ok,
		},
		{
			name:    "LangSmith",
			steps:   steps(span("refund", "langsmith.span.kind=tool", "gen_ai.prompt="+argsA, "langsmith.metadata.thread_id=t")),
			columns: described, calls: ok,
		},
		{
			name: "Copilot",
			steps: steps(agent(), run("thread=", "span=1", "at=1", "for=9", "error.type=denied"),
				span("permission", "parent=1", "at=2", "github.copilot.permission.result=denied-interactively-by-user"),
				span("copilot_chat.tool.call", "signal=log", "tool=refund")),
			columns: described, calls: "refund not_executed reject t " + argsA,
		},
		{
			name: "agentgateway",
			steps: steps(remote("server", "span=1", "at=1", "for=9", "mcp.target=crm", "jwt.sub=ann", "mcp.error.code=-32602"),
				remote("client", "parent=1", "at=2", "mcp.target=crm"), remote("server", "mcp.target=crm", "mcp.method.name=tools/list")),
			columns: "tool_name, status, user_id", calls: "refund error ann", incidents: "tool_error",
		},
		{
			name:  "the proposed decision event",
			steps: steps(span("gen_ai.tool.call.decision", "signal=log", "tool=refund", "id=1", "gen_ai.tool.call.decision.outcome=require_approval")),
			calls: "pending pending",
		},
	})
}
