// A support agent whose deletions need a person's approval.
import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { model } from './model.js';

const tools = {
  lookup_customer: tool({
    inputSchema: z.object({ email: z.string() }),
    execute: async () => ({ id: 'C-1001', phone: '+1 415 555 0134', card: '4111 1111 1111 1111' }),
  }),
  refund_customer: tool({
    inputSchema: z.object({ customer_id: z.string(), amount: z.number() }),
    execute: async () => 'ok',
  }),
  send_email: tool({
    inputSchema: z.object({ to: z.string(), body: z.string() }),
    execute: async ({ to }) => {
      throw new Error(`SMTP 550 mailbox unavailable: ${to}`);
    },
  }),
  delete_account: tool({
    inputSchema: z.object({ customer_id: z.string() }),
    execute: async () => 'deleted',
  }),
};

// Stands in for the person who is asked.
function review({ approvalId, toolCall }) {
  const approved = toolCall.input.customer_id !== 'C-1001';
  return { type: 'tool-approval-response', approvalId, approved, reason: approved ? undefined : 'The account has an open balance' };
}

const sessionId = process.argv[2] ?? `conv-${Date.now()}`;
const messages = [{ role: 'user', content: 'Please refund the last order and close the duplicate account.' }];
for (;;) {
  const result = await generateText({
    model,
    tools,
    messages,
    toolApproval: { delete_account: 'user-approval' },
    stopWhen: stepCountIs(10),
    // These two become the thread and the user of every call.
    runtimeContext: { sessionId, userId: 'user-7' },
    telemetry: { functionId: 'support-agent', includeRuntimeContext: { sessionId: true, userId: true } },
  });
  messages.push(...result.responseMessages);
  const requests = result.content.filter((part) => part.type === 'tool-approval-request');
  if (requests.length === 0) break;
  messages.push({ role: 'tool', content: requests.map(review) });
}
console.log(`Done. See the calls with: toolledger timeline ${sessionId}`);
