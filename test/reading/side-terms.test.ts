// A side term that is misread, or not read, is inherited from our own offer and so reaches the card in our favour.
import { expect, it } from "vitest";
import { builtInReader } from "../../src/reading/reader.ts";
import { tableOf } from "../../src/record/apply-turn.ts";

const DAYS = { unit: "days" };
const SUPPLY = [
  { price: {}, delivery: DAYS, payment: DAYS },
  { price: 13, delivery: 28, payment: 30 },
  { price: 10, delivery: 14, payment: 60 },
];
const FLAT = [
  { price: {}, parking: ["not included", "included"] },
  { price: 2100 },
  { price: 1800, parking: "included" },
];
const CAR = [
  { price: {}, warranty: ["none", "1 year", "3 years"] },
  { price: 24_000, warranty: "1 year" },
  { price: 21_000, warranty: "3 years" },
];
const JOB = [{ price: {}, location: ["office", "hybrid", "remote"] }, { price: 900 }, { price: 700 }];

/** The seller's message, after an offer of theirs and one of ours. */
function read([issues, theirs, ours], text) {
  const turns = [
    { speaker: "seller", text: "", offer: theirs },
    { speaker: "buyer", text: "", offer: ours },
  ];
  const table = tableOf({ context: { roles: ["buyer", "seller"], currency: "USD", issues }, turns });
  return builtInReader(text, { speaker: "seller", table });
}

it.each([
  ["We can do $12. Everything else stays the same.", SUPPLY, { price: 12, delivery: 28, payment: 30 }],
  ["We can do $12 and net 45. The rest is unchanged.", SUPPLY, { price: 12, delivery: 28, payment: 45 }],
  ["We can do $12. Lead time unchanged.", SUPPLY, { price: 12, delivery: 28 }],
  ["We can do $12. Everything else in your offer stays the same.", SUPPLY, { price: 12 }],
  ["We cannot do 14 days. As I said it is 4 weeks. $12.50.", SUPPLY, { price: 12.5, delivery: 28 }],
  ["I can do 1,975. Parking would be an extra $75 a month.", FLAT, { price: 1975, parking: "not included" }],
  ["1,975, parking is separate.", FLAT, { price: 1975, parking: "not included" }],
  ["1,975 with parking at no extra cost.", FLAT, { price: 1975, parking: "included" }],
  ["As for the warranty, we cannot include one. $23,000.", CAR, { price: 23_000, warranty: "none" }],
  ["As for the 3 year warranty, we cannot offer that. $23,000.", CAR, { price: 23_000, warranty: "1 year" }],
  ["Thanks for coming in. We cannot offer that. $23,000.", CAR, { price: 23_000 }],
  ["I can do $800, and it is hybrid (3 days a week in the office).", JOB, { price: 800, location: "hybrid" }],
  ["I can do $800, and you would be in the office.", JOB, { price: 800, location: "office" }],
])("%j", (text, talk, offer) => expect(read(talk, text).offer).toEqual(offer));

it("raises a later uplift", () => {
  const { extras, doubts } = read(SUPPLY, "We can do $12, but there is a 5% uplift in year two.");
  expect([extras.map(({ label }) => label), doubts.map(({ kind }) => kind)]).toEqual([["uplift"], ["extra"]]);
});

it("keeps the cost of what we are asked to pay for", () => {
  const sale = [{ price: {} }, { price: 14_000 }, { price: 12_000 }];
  expect(read(sale, "I can do 12,600 if you pay for the $150 inspection")).toMatchObject({
    offer: { price: 12_600 },
    extras: [{ amount: 150 }],
  });
});
