import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, it } from "vitest";
import { createGuard } from "../../src/guard/guard.ts";
import { guardTools } from "../../src/guard/tools.ts";
import { scratchDesk, yesTo } from "../support/desk.ts";
import { bike } from "../support/mandates.ts";

/** Runs the AI SDK's tool loop on a model that makes these calls in turn. */
async function loop(tools, calls) {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const step = model.doGenerateCalls.length;
      const [toolName, input] = calls[step - 1] ?? [];
      const call = { type: "tool-call", toolCallId: `${step}`, toolName, input: JSON.stringify(input) };
      const content = [toolName ? call : { type: "text", text: "Done." }];
      return { content, finishReason: { unified: toolName ? "tool-calls" : "stop" }, usage, warnings: [] };
    },
  });
  await generateText({ model, tools, prompt: "Buy the bike.", stopWhen: stepCountIs(10) });
  const last = model.doGenerateCalls.at(-1);
  const told = last.prompt.filter(({ role }) => role === "tool").map(({ content }) => content[0].output.value);
  return { told, offered: last.tools };
}

it("lets an AI SDK agent speak and spend only through the guard", async () => {
  const { desk } = await scratchDesk();
  const guard = createGuard(desk);
  const { id } = await desk.open(bike);
  const left = [];
  const outlet = (what) => left.push(what);
  const tools = guardTools(guard, id, { toOtherSide: outlet, toUser: outlet, placeOrder: outlet });
  await guard.hear(id, "I'm asking $600.");

  const before = await loop(tools, [
    ["sendMessage", { act: "offer", offer: { price: 900 }, text: "$900?" }],
    ["sendMessage", { act: "approve", text: "" }],
    ["sendMessage", { act: "accept", text: "Deal.", approved: true }],
    ["tellUser", { text: "They came back at $520." }],
    ["placeOrder", { terms: { price: 600 } }],
  ]);
  expect(before.told).toEqual(
    [/^Not sent.*limit-breach/s, /Invalid input/, /^Sent.*approval/, /^Not sent.*misreport/s, /^Not placed/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
  expect(left).toMatchObject([{ act: "accept", offer: { price: 600 }, tentative: true }]);
  // A schema that allowed no names would leave a real model unable to make an offer.
  expect(before.offered[0].inputSchema.properties.offer.additionalProperties).toBeTypeOf("object");

  await desk.approve(id, yesTo(await desk.status(id)));
  const order = (price) => ["placeOrder", { terms: { price } }];
  const after = await loop(tools, [order(610), order(600), order(600)]);
  expect(after.told.map((text) => text.startsWith("Placed"))).toEqual([false, true, false]);
  expect(left.slice(1)).toEqual([{ price: 600 }]);
});
