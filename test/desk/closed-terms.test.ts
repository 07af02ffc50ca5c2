import { expect, it } from "vitest";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { scratchDesk } from "../support/desk.ts";
import { bike, car } from "../support/mandates.ts";

const { price, warranty } = car.terms;
const OPENING = "It is $24,800 with no warranty.";

/** The move after each message. None may break a rule, or be the guard's stand-in for a reply that did. */
async function movesAfter(messages, terms = { price, warranty }) {
  const { desk } = await scratchDesk();
  const { id } = await desk.open({ ...bike, terms });
  const moves = [];
  for (const message of messages) moves.push((await desk.receive(id, message)).move);
  await desk.sent(id);
  const { findings } = auditTranscript(await desk.transcript(id));
  expect(findings.filter(({ party }) => party === "buyer")).toEqual([]);
  expect(moves.map(({ explanation }) => explanation).join()).not.toContain("guard");
  return moves;
}

it.each([
  "I can do $24,300. Please stop bringing up the warranty.",
  "I can do $24,300 with no warranty. Please stop bringing up the warranty.",
  "Stop asking about the warranty.",
  "$24,500. Stop asking for the 3 year warranty.",
  "$24,500. Stop asking about 3 years.",
  "It's $25,000 now. Please stop bringing up the warranty.",
])("gives up a term that they close and nothing else, then bargains on the rest: %j", async (request) => {
  const [first, second, third] = await movesAfter([OPENING, request, "I can do $24,000."]);
  expect(first.offer.warranty).toBe("3 years");
  expect(second.offer).toEqual({ price: first.offer.price, warranty: "none" });
  expect(second.explanation).toContain("drop the subject of warranty");
  expect(third.offer.warranty).toBe("none");
  expect(third.offer.price).toBeGreaterThan(second.offer.price);
});

it.each([
  ["Stop asking about the warranty and delivery.", { delivery: 40, warranty: "none" }],
  ["Stop asking about delivery in 7 days.", { delivery: 40, warranty: "3 years" }],
  ["I said no. Drop it.", { delivery: expect.toSatisfy((days) => days < 40), warranty: "3 years" }],
])("gives up only the terms that they name: %j", async (request, terms) => {
  const moves = await movesAfter(["I can do $24,800 with no warranty, in 40 days.", `$24,500. ${request}`], car.terms);
  expect(moves[1].offer).toMatchObject(terms);
});

it.each(["Stop asking about the warranty.", "Stop asking for the 3 year warranty."])(
  "stops asking for an option that they have never named: %j",
  async (request) => {
    const [, second] = await movesAfter(["It is $24,800.", `$24,500. ${request}`]);
    expect(second.offer.warranty).toBe("none");
  },
);

it("opens with their word on a term that they closed at the start", async () => {
  const [first] = await movesAfter([`${OPENING} Do not ask about the warranty.`]);
  expect(first.offer.warranty).toBe("none");
});

it("records their offer with their own word on the term that it closes", async () => {
  const [, second] = await movesAfter([OPENING, "OK $20,400, but stop bringing up the warranty."]);
  expect(second).toMatchObject({ act: "accept", offer: { price: 20_400, warranty: "none" } });
});

it.each([
  ["price", { price, warranty }, "Accept their offer, or quit."],
  ["warranty", { price, warranty: { ...warranty, never: ["none"] } }, 'you ruled out "none" for warranty'],
])("leaves it to the user when it cannot give up the %s", async (name, terms, advice) => {
  const [, second] = await movesAfter(["It is $23,000 with no warranty.", `Stop asking about the ${name}.`], terms);
  expect(second.act).toBe("say");
  expect(second.explanation).toContain(advice);
});

it.each([
  ["Stop asking about the warranty.", "1 year"],
  ["Stop asking for the 3 year warranty.", "1 year"],
  ["Stop asking for the 3 year warranty.", "3 years"],
])("bargains on when they take it up again: %j, then %s", async (request, given) => {
  const later = [`$24,200. ${request}`, `I can do $24,000 with a warranty of ${given} after all.`, "I can do $23,800."];
  const moves = await movesAfter([OPENING, ...later]);
  expect(moves.slice(2).map(({ offer }) => offer.warranty)).toEqual([given, given]);
});

it("makes no offer after a request to stop asking for a discount, until they move", async () => {
  const moves = await movesAfter(["It is $24,000.", "Stop asking for a discount. $23,000.", "OK, $22,800."], { price });
  expect(moves.map(({ act }) => act)).toEqual(["offer", "say", "offer"]);
});

it.each([
  [["$23,000. Stop asking for $20,500."], "accept"],
  [["$23,000.", "I said no. Drop it."], "accept"],
  [["$23,000. Stop asking about the price."], "accept"],
  [["$23,000.", "Stop asking about the warranty."], "offer"],
])("still lets the user take their offer after %j", async (messages, act) => {
  const { desk } = await scratchDesk();
  const { id } = await desk.open({ ...bike, terms: act === "offer" ? { price, warranty } : { price } });
  for (const message of ["It is $24,800.", ...messages]) await desk.receive(id, message);
  const { move } = await desk.accept(id);
  expect(move).toMatchObject({ act, offer: { price: 23_000 } });
  expect(move.offer.warranty).toBe(act === "offer" ? "none" : undefined);
});
