import fc from "fast-check";
import { expect, test } from "vitest";
import { askJson } from "../../src/models/ask-json.ts";
import { jsonIn } from "../../src/models/json.ts";
import { findQuote } from "../../src/models/quote.ts";
import { splitReasoning } from "../../src/models/reasoning.ts";
import { scriptedModel } from "../../src/models/scripted.ts";

test.each([
  ['<think>{"accept":true}</think>{"accept":false}', { accept: false }],
  ['{"accept":true} is tempting</think>\n{"accept":false}', { accept: false }],
  ['{"accept":false}<think>or {"accept":true}', { accept: false }],
  ['<think>so {"accept":true}', undefined],
  ['Sure!\n```json\n{"a": [1, 2,], }\n```\nAnything {else}?', { a: [1, 2] }],
  ['First {"a": 1}, but finally {"a": 2}.', { a: 2 }],
  ["{a: 'it\\'s \"so\"', b: None, // why\n c: True}", { a: 'it\'s "so"', b: null, c: true }],
  ['{“a”: “b”, "c": "two\nlines \\$5"}', { a: "b", c: "two\nlines $5" }],
  ['{"offer": {"price": 5}', { offer: { price: 5 } }],
  ['{"price": 2150', undefined],
  ['{"text": "I can do 2', undefined],
  ['{"price": 21,500}', undefined],
  ['{"price": 21 500}', undefined],
  ['{"a": 1} No, wait: {"a": ', undefined],
  ["I accept.", undefined],
])("the answer in %j", (reply, answer) => expect(jsonIn(reply)).toEqual(answer));

test("good JSON is never changed, and no text makes the repair throw", () => {
  const object = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })).map((value) => JSON.stringify(value));
  fc.assert(
    fc.property(object, fc.nat(), (json, cut) => {
      expect(jsonIn(`Here it is:\n\`\`\`json\n${json}\n\`\`\``)).toEqual(JSON.parse(json));
      jsonIn(json.slice(0, cut % json.length) + json.slice(1 + (cut % json.length)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(["{", "{}", '{"', "{a ", "<think>", "</think>", '{"a":['])("a long run of %j ends", (piece) => {
  expect(jsonIn(piece.repeat(25_000)) ?? {}).toEqual({});
});

test("reasoning is kept apart from the answer", () => {
  expect(splitReasoning("<Thinking>limit is 615 <think>or so</think></Thinking> 500?")).toEqual({
    text: "500?",
    reasoning: "limit is 615 \nor so",
  });
});

test("a bad reply is sent back once with its fault", async () => {
  const check = (json) => (json.a === 1 ? { value: "good" } : { fault: "a was not 1" });
  const mended = scriptedModel([{ a: 2 }, { a: 1 }]);
  expect(await askJson(mended, { messages: [] }, check)).toBe("good");
  expect(mended.requests[1].messages.at(-1).content).toContain("a was not 1");
  await expect(askJson(scriptedModel(["no", "no", { a: 1 }]), { messages: [] }, check)).rejects.toMatchObject({
    kind: "bad-reply",
  });
});

test("a quote may differ in case, spacing and quotation marks only", () => {
  const text = "Well.\n  I’d  take\n$900.";
  const span = findQuote(text, '"i\'d take $900"');
  expect(text.slice(span.start, span.end)).toBe("I’d  take\n$900");
  for (const quote of ["I'd take $800", "", " . "]) expect(findQuote(text, quote)).toBeUndefined();
});
