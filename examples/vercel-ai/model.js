// A scripted model, so that the example needs no API key. Any real model can take its place.
import { setTimeout } from 'node:timers/promises';
import { MockLanguageModelV4 } from 'ai/test';

const script = [
  ['lookup_customer', { email: 'maria.keller@example.com' }],
  ['refund_customer', { customer_id: 'C-1001', amount: 42.5 }],
  ['send_email', { to: 'maria.keller@example.com', body: 'Refund sent' }],
  ['delete_account', { customer_id: 'C-1001' }],
  ['delete_account', { customer_id: 'C-2002' }],
].map(([toolName, input], i) => ({ type: 'tool-call', toolCallId: `call_${i + 1}`, toolName, input: JSON.stringify(input) }));

export const model = new MockLanguageModelV4({
  async doGenerate() {
    await setTimeout(20);
    const call = script.shift();
    return {
      content: [call ?? { type: 'text', text: 'Done.' }],
      finishReason: { unified: call ? 'tool-calls' : 'stop' },
      usage: { inputTokens: { total: 10 }, outputTokens: { total: 5 } },
      warnings: [],
    };
  },
});
