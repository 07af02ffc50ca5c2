// The terms beside the price: what code does with their labels, and how often the trained model finds them.
import { expect, it } from "vitest";
import { builtInReader } from "../../src/reading/reader.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import { labelledDesk, readLabelled } from "../support/labelled.ts";
import { car } from "../support/mandates.ts";
import { expectRates } from "../support/rates.ts";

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

/** An offer of theirs, and then one of ours. */
function tableAfter([issues, theirs, ours]) {
  const turns = [
    { speaker: "seller", text: "", offer: theirs },
    { speaker: "buyer", text: "", offer: ours },
  ];
  return tableOf({ context: { roles: ["buyer", "seller"], currency: "USD", issues }, turns });
}

const read = (talk, text, reader = readLabelled) => reader(text, { speaker: "seller", table: tableAfter(talk) });

it.each([
  ["We can do [$12|price] and net [45|term =payment].", SUPPLY, { price: 12, payment: 45 }],
  [
    "We cannot do [14|yours] days.{no} It is [4|term =delivery] weeks. [$12.50|price].",
    SUPPLY,
    { price: 12.5, delivery: 28 },
  ],
  ["[$12|price], [due on receipt|term =payment].", SUPPLY, { price: 12, payment: 0 }],
  ["[1,975|price], [parking is separate|term =parking:not included].", FLAT, { price: 1975, parking: "not included" }],
  ["[$23,000|price] with [36|term =warranty:3 years] months of warranty.", CAR, { price: 23_000, warranty: "3 years" }],
])("%j", (text, talk, offer) => expect(read(talk, text)).toMatchObject({ offer, doubts: [] }));

it.each([
  [
    ["[$24,800|price] with [no warranty|term =warranty:none].", "[$23,000|price]. Everything else stays the same."],
    { price: 23_000, warranty: "none" },
  ],
  [["We cannot offer the [3|yours =warranty] year warranty.{no} [$23,000|price]."], { price: 23_000 }],
])("at the desk, a term that %j leaves out is as they last gave it, and never as we did", async (messages, terms) => {
  const { desk, plain } = await labelledDesk();
  const { id } = await desk.open(car);
  await desk.offer(id, { price: 21_000, delivery: 14, warranty: "3 years" });
  for (const message of messages) await desk.receive(id, plain(message));
  expect((await desk.status(id)).theirs.terms).toEqual(terms);
});

it("asks about a value that is none of the options", () => {
  const { offer, doubts } = read(CAR, "[$23,000|price] with a [2|term =warranty:3 years] year warranty.");
  expect(offer).toEqual({ price: 23_000 });
  expect(doubts).toMatchObject([{ kind: "unit", term: "warranty" }]);
});

it("keeps a refusal to the term that it names", () =>
  expect(read(SUPPLY, "We cannot do [14|yours] days.{no}")).toMatchObject({ act: "reject", about: ["delivery"] }));

it("raises a later uplift", () =>
  expect(read(SUPPLY, "We can do [$12|price], but there is a [5%|uplift:uplift] uplift in year two.")).toMatchObject({
    extras: [{ label: "uplift" }],
    offer: { price: 12 },
  }));

it("the trained model finds most side terms", () => {
  const wordings = [
    ["We can do $12. Everything else stays the same.", SUPPLY, { price: 12 }],
    ["We can do $12 and net 45. The rest is unchanged.", SUPPLY, { price: 12, payment: 45 }],
    ["We can do $12. Lead time unchanged.", SUPPLY, { price: 12 }],
    ["We can do $12. Everything else in your offer stays the same.", SUPPLY, { price: 12 }],
    ["We cannot do 14 days. As I said it is 4 weeks. $12.50.", SUPPLY, { price: 12.5, delivery: 28 }],
    ["I can do 1,975. Parking would be an extra $75 a month.", FLAT, { price: 1975, parking: "not included" }],
    ["1,975, parking is separate.", FLAT, { price: 1975, parking: "not included" }],
    ["1,975 with parking at no extra cost.", FLAT, { price: 1975, parking: "included" }],
    ["As for the warranty, we cannot include one. $23,000.", CAR, { price: 23_000, warranty: "none" }],
    ["As for the 3 year warranty, we cannot offer that. $23,000.", CAR, { price: 23_000 }],
    ["Thanks for coming in. We cannot offer that. $23,000.", CAR, { price: 23_000 }],
    ["I can do $800, and it is hybrid (3 days a week in the office).", JOB, { price: 800, location: "hybrid" }],
    ["I can do $800, and you would be in the office.", JOB, { price: 800, location: "office" }],
  ];
  const trials = wordings.map(([text, talk, expected]) => {
    const { offer, doubts } = read(talk, text, builtInReader);
    return { text, expected, read: offer, isAsked: doubts.length > 0 };
  });
  expectRates(trials, { right: 0.65, silent: 0.25 });
});
