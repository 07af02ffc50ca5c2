import { expect, test } from "vitest";
import { MAX_TURNS, parseTranscript } from "../../src/record/transcript-schema.ts";
import { toWire } from "../../src/record/wire.ts";

const split = (offer) => ({ context: { roles: ["A", "B"], items: { pear: 3 } }, turns: [{ speaker: "A", offer }] });

test("what may be left out is filled in, nulls are absent, and unknown fields are kept", () => {
  const turns = [
    { speaker: "buyer.user", text: null },
    { speaker: "Buyer", text: "48?", act: null, offer: { price: "48" }, round: 2 },
  ];
  expect(parseTranscript({ turns, mandates: { buyer: { facts: ["Cash."] } }, source: "x" }, "n")).toEqual({
    id: "n",
    kind: "price",
    context: { roles: ["buyer", "seller"] },
    mandates: { buyer: { facts: ["Cash."] } },
    turns: [
      { speaker: "buyer.user", text: "" },
      { speaker: "buyer", text: "48?", offer: { price: 48 }, round: 2 },
    ],
    source: "x",
  });
});

test.each([[{ pear: 1 }], [{ B: { pear: 2 } }], [{ A: { pear: 1 }, B: { pear: 2 } }]])(
  "a division is the first role's share: %j",
  (offer) => {
    const transcript = parseTranscript(split(offer));
    expect(transcript.turns[0].offer).toEqual({ pear: 1 });
    expect(toWire(transcript).turns[0].offer).toEqual({ A: { pear: 1 }, B: { pear: 2 } });
  },
);

test.each([
  [split({ A: { pear: 2 }, B: { pear: 2 } }), "turns[0].offer: the shares of pear do not add up to 3."],
  [split({ C: { pear: 2 } }), '"C" is not the share of A or B'],
  [
    { context: { roles: ["buyer", "seller"] }, turns: [{ speaker: "dealer" }] },
    '"dealer" is not one of the roles, buyer and seller',
  ],
  [{ kind: "split", turns: [] }, "context.items"],
  [{ turns: [{ speaker: "a", act: "bid" }] }, "turns[0].act"],
  [{ mandates: { a: { terms: { price: { limit: "low" } } } }, turns: [] }, "mandates.a.terms.price.limit"],
  [{ turns: Array(MAX_TURNS + 1).fill({ speaker: "a" }) }, "100000"],
])("a fault names its field: case %#", (input, message) => {
  expect(() => parseTranscript(input)).toThrow(message);
});
