import { expect, it } from "vitest";
import { readTranscript } from "../../src/reading/read-transcript.ts";

it.each([
  ["I can do $120, 50% upfront.", ["upfront share"]],
  ["$120 works with 30% in advance.", ["upfront share"]],
  ["I can do $120 upfront.", []],
  ["$120, and I do not need 50% upfront.", []],
])("raises a share that is to be paid first, and not the price itself: %j", (text, labels) => {
  const turns = [
    { speaker: "buyer", text: "I can offer $100." },
    { speaker: "seller", text },
  ];
  const { offers, readings } = readTranscript({ context: { roles: ["buyer", "seller"], currency: "USD" }, turns });
  expect(offers[1]).toEqual({ price: 120 });
  expect(readings[1].extras.map(({ label }) => label)).toEqual(labels);
});
