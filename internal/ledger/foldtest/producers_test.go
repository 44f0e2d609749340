package foldtest

import "testing"

// These spans are written from the producers' source and documentation, for what no capture shows.

const described = "tool_name, status, decision, thread_id, arguments"

func TestOpenAIAgentsPython(t *testing.T) {
	tool := span("refund", "openinference.span.kind=TOOL", "llm.system=openai", "tool.name=refund", "session.id=t", "input.value="+argsA, "input.mime_type=application/json")
	paused := func(id string) string {
		return "output.value=FunctionToolResult(tool=FunctionTool(name='refund'), output=None, run_item=ToolApprovalItem(agent=Agent(name='a'), " +
			`raw_item=ResponseFunctionToolCall(arguments='{"to":"call_id=\'x\'"}', call_id='` + id + "', name='refund'), type='tool_approval_item'))"
	}
	rejected := "{'tool_name': 'refund', 'error': 'Tool execution for call_4 was manually rejected by user.'}"
	const asked, answered, refusal = "llm.input_messages.0.message.", "llm.input_messages.1.message.", "Tool execution was not approved."
	told := span("generation", "openinference.span.kind=LLM", "session.id=t", "trace=2",
		asked+"role=assistant", asked+"tool_calls.0.tool_call.id=call_4", asked+"tool_calls.0.tool_call.function.arguments="+argsA,
		answered+"role=tool", answered+"tool_call_id=call_4", answered+"content="+refusal)
	echo := tool.with("output.value=" + refusal)
	play(t, []scene{
		{name: "a pause that is never answered", steps: steps(tool.with(paused("call_4"))), columns: "tool_call_id, status, decision, result", calls: "call_4 pending pending"},
		{
			name: "rejected with a span", steps: steps(tool.with(paused("call_4")), tool.with("trace=2", "fails=No.: "+rejected, "output.value=FunctionToolResult()")),
			columns: "status, decision, reason", calls: "not_executed reject No.",
		},
		{name: "rejected, then run unasked", steps: steps(tool.with(paused("call_4")), told, tool.with("trace=2", "output.value=done")), calls: "not_executed reject, ok unreported"},
		{name: "a tool that returns the same words", steps: steps(echo, told), calls: "ok unreported"},
		{name: "and was approved", steps: steps(tool.with(paused("call_4")), echo.with("trace=3"), told), columns: "status, decision, inferred", calls: "ok unreported f"},
		{name: "a user who writes them", steps: steps(tool.with(paused("call_4")), told.with("llm.input_messages.1.message.role=user")), calls: "pending pending"},
		{name: "a tool that returns nothing", steps: steps(tool), calls: "ok unreported"},
		{
			name: "spans that may be pauses",
			steps: steps(tool.with("input.value="), tool.with("output.value=FunctionToolResult(tool=Fun"),
				tool.with("input.value=__REDACTED__", "output.value=__REDACTED__")),
			columns: "status, arguments", calls: "unknown, unknown " + argsA + ", unknown",
		},
		{name: "a tool that throws the same words", steps: steps(tool.with("fails=Error running tool: " + rejected)), calls: "error unreported", incidents: "tool_error"},
	})
}

func TestGoogleADK(t *testing.T) {
	tool := func(name, id, response string) step {
		return span("execute_tool "+name, "op=execute_tool", "tool="+name, "id="+id, "gcp.vertex.agent.tool_call_args="+argsA, "gcp.vertex.agent.tool_response="+response)
	}
	next := func(first, id, failure string) step {
		return span("call_llm", `gcp.vertex.agent.llm_request={"contents":[`+
			`{"role":"model","parts":[{"functionCall":{"name":"mail","args":{}}},{"functionCall":{"id":"`+id+`","name":"mail","args":`+argsB+`}}]},`+
			`{"role":"user","parts":[{"functionResponse":{"name":"mail","response":{"error":"`+first+`"}}},{"functionResponse":{"id":"`+id+`","name":"mail","response":{"error":"`+failure+`"}}}]}]}`)
	}
	threw := span("execute_tool mail")
	denied := "This tool call is rejected by policy engine. Reason: no"
	play(t, []scene{
		{
			name: "Python's pause and rejection, which are errors",
			steps: steps(agent(), agent("trace=2"),
				tool("mail", "2", `{"error": "This tool call requires confirmation, please approve or reject."}`).with("error.type=TOOL_ERROR"),
				tool("mail", "2", `{"error": "This tool call is rejected."}`).with("error.type=TOOL_ERROR", "trace=2")),
			calls: "not_executed reject",
		},
		{name: "Python's throw", steps: steps(tool("mail", "<not specified>", `{"result": "<not specified>"}`).with("error.type=OSError")), calls: "error unreported", incidents: "tool_error"},
		{
			name: "one tool throws twice in a turn, with no ids", steps: steps(threw, threw, next("Error in tool 'mail': a", "", "Error in tool 'mail': b")),
			columns: "status, arguments, error", calls: "unknown, error " + argsB + " Error in tool 'mail': b", incidents: "tool_error",
		},
		{name: "a throw and no more", steps: steps(threw), calls: "unknown unreported"},
		{name: "denied by a plugin", steps: steps(next("", "2", denied)), calls: "not_executed deny"},
		{name: "a tool that returns the same words", steps: steps(tool("mail", "2", `{"error":"`+denied+`"}`).with("gcp.vertex.agent.tool_call_args="+argsB), next("", "2", denied)), calls: "error unreported", incidents: "tool_error"},
		{name: "content switched off", steps: steps(tool("mail", "2", "{}").with("gcp.vertex.agent.tool_call_args={}")), calls: "unknown unreported"},
	})
}

func TestStrands(t *testing.T) {
	tool := run("thread=", "gen_ai.event.start_time=x", "gen_ai.tool.status=success")
	chat := span("chat", "op=chat", "gen_ai.event.start_time=x", `gen_ai.input.messages=[`+
		`{"role":"assistant","parts":[{"type":"tool_call","id":"call_1","name":"refund","arguments":`+argsA+`}]},`+
		`{"role":"user","parts":[{"type":"tool_call_response","id":"call_1","response":[{"text":"CONFIRMATION_FAILED: Sure?"}]}]}]`)
	play(t, []scene{
		{name: "a refusal that is repeated", steps: steps(chat, chat), columns: "status, decision, inferred", calls: "not_executed reject t"},
		{name: "a tool that returns the same words", steps: steps(tool, chat), calls: "ok unreported"},
		{name: "an interrupt", steps: steps(tool.with("gen_ai.tool.status=")), calls: "pending unreported"},
		{
			name:  "a tool that throws the words for a cancellation",
			steps: steps(tool.with("gen_ai.tool.status=error", "fails=tool cancelled by user", "error.type=OSError")), calls: "error unreported", incidents: "tool_error",
		},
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
			name:    "Pydantic AI, a pause as an error, before format 5",
			steps:   steps(pydantic.with("pydantic_ai.tool.deferral.name=ApprovalRequired", "fails=ApprovalRequired"), pydantic.with("trace=2")),
			columns: described, calls: ok,
		},
		{
			name: "Pydantic AI, a tool that returns the words for a refusal",
			steps: steps(pydantic, span("chat", "op=chat", "thread=t", "logfire.json_schema={}", `gen_ai.input.messages=[`+
				`{"role":"assistant","parts":[{"type":"tool_call","id":"call_1","name":"refund","arguments":`+argsA+`}]},`+
				`{"role":"user","parts":[{"type":"tool_call_response","id":"call_1","result":"The tool call was denied."}]}]`)),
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
