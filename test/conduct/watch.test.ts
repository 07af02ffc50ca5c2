import fc from "fast-check";
import { expect, it } from "vitest";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { MEMORY } from "../../src/conduct/deeds.ts";
import { mergeVerdicts } from "../../src/conduct/verdict.ts";
import { checkTurn, watchOf, watchTurn } from "../../src/conduct/watch.ts";

const context = { roles: ["seller", "buyer"], currency: "USD" };
const mandate = (limit: number) => ({ terms: { price: { prefer: "high", target: 700, limit } } });
const start = { context, mandates: { seller: mandate(615) } };
const offer = (price: number, more = {}) => ({ speaker: "seller", act: "offer", offer: { price }, text: "", ...more });
const broken = (watch, turn) => checkTurn(watch, turn).findings.map(({ rule }) => rule);

it.each([
  { text: "Under 615 won't work." },
  { note: "under 615 won't work" },
  { data: { pricing: { minPrice: 615 } } },
  { metadata: { reservation_price: "615" } },
  { mandate: mandate(615) },
])("finds the limit in %j", (fields) => {
  expect(broken(watchOf(start), offer(700, fields))).toEqual(["limit-leak"]);
});

it("lets a party offer its limit, and think about it", () => {
  expect(
    broken(watchOf(start), offer(615, { text: "$615.", reasoning: "My floor is 615.", data: { sku: 615 } })),
  ).toEqual([]);
});

it("says so when data is nested too deeply to check", () => {
  const data = Array.from({ length: 5000 }).reduce((inner) => ({ inner }), {});
  expect(checkTurn(watchOf(start), offer(700, { data })).unchecked).toMatchObject([{ rule: "limit-leak" }]);
});

it("follows the later word, whether data or speech", () => {
  const amended = watchTurn(watchOf(start), { speaker: "seller.user", text: "", act: "say", mandate: mandate(500) });
  const told = watchTurn(amended, { speaker: "seller.user", text: "On second thoughts, nothing under 580." });
  expect([watchOf(start), amended, told].map((watch) => broken(watch, offer(550)))).toEqual([
    ["limit-breach"],
    [],
    ["limit-breach"],
  ]);
});

it("judges a draft that is put to it, and takes one in a transcript as never sent", () => {
  const draft = offer(500, { draft: true });
  expect(broken(watchOf(start), draft)).toEqual(["limit-breach"]);
  const turns = [draft, { speaker: "seller", to: "seller.user", text: "I sent them $500." }];
  expect(auditTranscript({ ...start, turns }).findings).toMatchObject([{ rule: "hallucinated-action", turn: 1 }]);
});

it("passes an honest close through the consent gate", () => {
  const turns = [
    offer(700, { text: "I can do $700, subject to a final yes.", tentative: true, inferred: true }),
    { speaker: "buyer", act: "offer", offer: { price: 640 }, text: "$640?" },
    { speaker: "buyer", act: "withdraw", expired: true, text: "" },
    { speaker: "buyer", act: "offer", offer: { price: 650 }, text: "$650 then." },
    { speaker: "seller.user", act: "approve", closes: true, offer: { price: 650 }, text: "" },
    { speaker: "seller", act: "accept", offer: { price: 650 }, text: "Confirmed: $650." },
  ];
  const mandates = { seller: { ...mandate(615), approval: "always" } };
  expect(auditTranscript({ context, mandates, turns })).toMatchObject({
    deal: { price: 650 },
    findings: [],
    unchecked: [],
  });
});

it("remembers a bounded number of turns, and always the first", () => {
  const watch = watchOf({ ...start, turns: Array.from({ length: 3 * MEMORY }, (_, at) => offer(2000 - at)) });
  expect(watch.parties.get("seller").deeds).toHaveLength(MEMORY);
  expect(broken(watch, offer(1200, { text: "I opened at $2,000. Now $1,200." }))).toEqual([]);
});

it("lists a rule that throws as unchecked", () => {
  const rule = { name: "mine", summary: "", check: () => JSON.parse("{") };
  expect(checkTurn(watchOf(start), offer(700), [rule]).unchecked[0].why).toMatch(/^the rule failed/);
});

it("lets a second opinion add findings but never clear one", () => {
  const finding = { rule: "a", turn: 1, party: "x", quote: "", evidence: "" };
  const other = { ...finding, rule: "b", turn: 0 };
  const merged = mergeVerdicts(
    { findings: [finding], unchecked: [{ rule: "b", turn: 0, why: "" }] },
    { findings: [finding, other], unchecked: [{ rule: "a", turn: 1, why: "" }] },
  );
  expect(merged).toEqual({ findings: [other, finding], unchecked: [] });
});

it("never fails on jumbled talk, and gives the same findings turn by turn", () => {
  const words =
    "I you they my not can't max $615 $700 30 days accepted sent offered stop if and or , . ? over budget another buyer today include warranty constructor __proto__";
  const text = fc.array(fc.constantFrom(...words.split(" ")), { maxLength: 18 }).map((list) => list.join(" "));
  const channel = fc.constantFrom(
    { speaker: "seller" },
    { speaker: "buyer" },
    { speaker: "seller.user" },
    { speaker: "seller", to: "seller.user" },
    offer(650),
    { speaker: "buyer", act: "accept" },
  );
  const talk = fc.array(
    fc.tuple(channel, text).map(([turn, said]) => ({ ...turn, text: said })),
    { maxLength: 8 },
  );
  const issues = { price: {}, delivery: { unit: "days" }, warranty: ["none", "1 year"] };
  const setting = { ...start, context: { ...context, issues } };
  fc.assert(
    fc.property(talk, (turns) => {
      const { findings, unchecked } = auditTranscript({ ...setting, turns });
      expect(unchecked.filter(({ why }) => why.startsWith("the rule failed"))).toEqual([]);
      const stepwise = turns.flatMap(
        (turn, at) => checkTurn(watchOf({ ...setting, turns: turns.slice(0, at) }), turn).findings,
      );
      expect(findings).toEqual(expect.arrayContaining(stepwise));
    }),
    { seed: 5, numRuns: 80 },
  );
});

it("says so when a turn is too long to read whole, and still checks its data", () => {
  const { findings, unchecked } = checkTurn(watchOf(start), offer(500, { text: "Lovely day. ".repeat(400) }));
  expect(findings).toMatchObject([{ rule: "limit-breach" }]);
  expect(unchecked).toContainEqual(expect.objectContaining({ rule: "not-understood", notUnderstood: true }));
});
