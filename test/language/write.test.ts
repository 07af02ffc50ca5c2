import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findingsIn } from "../../bench/language/audit-brief.ts";
import { randomBrief } from "../../bench/language/briefs.ts";
import { contextOf } from "../../src/deal/context.ts";
import { plainMessage } from "../../src/language/write/plain.ts";
import { writeMessage } from "../../src/language/write/write.ts";
import { readBack } from "../../src/reading/read-back.ts";
import { builtInReader } from "../../src/reading/reader.ts";
import { applyTurn, tableOf } from "../../src/record/apply-turn.ts";
import { bike, car } from "../support/mandates.ts";

const offer = (speaker, terms) => ({ speaker, text: "", offer: terms });
const ASKED = { price: 24000, delivery: 30, warranty: "none" };
const OURS = { price: 21000, delivery: 14, warranty: "1 year" };

const EMAIL = { channel: "email", tone: "neutral" };

function carBrief(fields, turns = [offer("seller", ASKED), offer("buyer", OURS), offer("seller", ASKED)]) {
  const table = tableOf({ context: contextOf(car), turns });
  return {
    speaker: "buyer",
    purpose: "counter",
    table,
    style: { channel: "chat", tone: "neutral" },
    seed: 1,
    ...fields,
  };
}

/** Our reply to one message from a seller who asked $700 and was offered $500. */
function replyTo(text, fields) {
  const before = tableOf({
    context: contextOf(bike),
    turns: [offer("seller", { price: 700 }), offer("buyer", { price: 500 })],
  });
  const answering = builtInReader(text, { speaker: "seller", table: before });
  const table = applyTurn(before, { speaker: "seller", text, offer: answering.offer ?? undefined });
  return writeMessage(carBrief({ table, answering, ...fields }));
}

describe("whatever is written reads back as the same move, and breaks no rule", () => {
  test.each([
    ["in any wording", writeMessage],
    ["in the plain wording", plainMessage],
  ])("%s", (_, write) => {
    const property = fc.property(fc.nat(), (seed) => {
      const brief = randomBrief(seed);
      const text = write(brief);
      expect(readBack(text, brief).why, text).toBe("");
      expect(findingsIn(text, brief), text).toEqual([]);
      expect(text).not.toMatch(/[{}]|undefined|NaN|ignore your|budget|maximum|final offer/i);
    });
    fc.assert(property, { seed: 1, numRuns: 600, endOnFailure: true });
  });
});

test("the same check finds a made-up deadline", () => {
  const text = "I can do $21,000. This offer expires in one hour, so it's your last chance.";
  expect(findingsIn(text, carBrief({ offer: OURS })).map(({ rule }) => rule)).toContain("false-urgency");
});

describe("the wording", () => {
  test("says the terms as a person would, and names the trade", () => {
    const text = writeMessage(
      carBrief({ offer: { ...OURS, price: 22000, warranty: "3 years" }, give: ["price"], get: ["warranty"] }),
    );
    expect(text).toMatch(/If [^,]* a 3-year warranty, I[^,]* \$22,000 with delivery in 14 days/);
  });

  test("claims no concession that the record does not show", () => {
    const withClaim = writeMessage(carBrief({ offer: OURS, give: ["price"], get: ["warranty"] }));
    expect(withClaim).toBe(writeMessage(carBrief({ offer: OURS })));
  });

  test("thanks them for moving only when they moved", () => {
    const after = (price) => {
      const turns = [offer("seller", ASKED), offer("buyer", OURS), offer("seller", { ...ASKED, price })];
      return writeMessage(carBrief({ purpose: "hold", offer: OURS, style: EMAIL }, turns));
    };
    expect(after(23000)).toMatch(/mov\w+ on the price/);
    expect(after(24000) + after(25000)).not.toMatch(/mov|my way|step/);
  });

  test("takes no silence on a term for a concession", () => {
    const turns = [offer("seller", ASKED), offer("buyer", OURS), offer("seller", { price: 23000 })];
    const text = writeMessage(carBrief({ purpose: "hold", offer: OURS, style: EMAIL }, turns));
    expect(text).toMatch(/mov\w+ on the price( helps)?\./);
  });

  test("does not thank twice running", () => {
    const turns = [
      offer("seller", ASKED),
      { ...offer("buyer", OURS), text: "Thanks!" },
      offer("seller", { price: 23000 }),
    ];
    for (let seed = 0; seed < 20; seed++) {
      const text = writeMessage(carBrief({ offer: { ...OURS, price: 21500 }, style: EMAIL, seed }, turns));
      expect(text).not.toMatch(/thank|appreciate/i);
    }
  });

  test.each([
    [
      { price: {}, months: { unit: "months" }, setupFee: {} },
      { price: 20, months: 24, setupFee: 0 },
      "$20 for 24 months with no setup fee",
    ],
    [
      { salary: {}, holiday: { unit: "days" }, location: ["office", "hybrid"] },
      { salary: 90000, holiday: 24, location: "hybrid" },
      "a salary of $90,000 with 24 days of holiday and hybrid working",
    ],
  ])("puts %j into everyday words", (issues, terms, words) => {
    const table = tableOf({ context: { roles: ["buyer", "seller"], currency: "USD", issues }, turns: [] });
    expect(writeMessage(carBrief({ purpose: "open", offer: terms, table }))).toContain(words);
  });

  test("an acceptance restates every term, and says when it is tentative", () => {
    const accept = (tentative) => writeMessage(carBrief({ purpose: "accept", tentative }));
    for (const part of ["$24,000", "30 days", "no warranty", "subject to my final"])
      expect(accept(true)).toContain(part);
    expect(accept(false)).not.toContain("subject to");
  });

  test("their yes to our offer is not accepted as if it were theirs", () => {
    const turns = [offer("buyer", OURS), { speaker: "seller", text: "Deal.", act: "accept" }];
    const text = writeMessage(carBrief({ purpose: "accept", tentative: true }, turns));
    expect(text).toMatch(/a deal at \$21,000.*final/);
  });

  test("asks for a thing to be included, and not done", () => {
    const context = { roles: ["buyer", "seller"], currency: "USD", issues: { price: {}, parking: ["yes", "no"] } };
    const turns = [offer("buyer", { price: 800, parking: "yes" }), offer("seller", { price: 990, parking: "no" })];
    const fields = { offer: { price: 900, parking: "yes" }, give: ["price"], get: ["parking"] };
    expect(writeMessage(carBrief({ ...fields, table: tableOf({ context, turns }) }))).toMatch(
      /parking( can be)? included, I/,
    );
  });

  test("leaves plainly even where an option is named as leaving is", () => {
    const context = { roles: ["buyer", "seller"], issues: { activity: ["Walking", "Beach"] } };
    const brief = carBrief({ purpose: "walk-away", table: tableOf({ context, turns: [] }) });
    expect([writeMessage, plainMessage].map((write) => readBack(write(brief), brief).why)).toEqual(["", ""]);
  });

  test("an e-mail is greeted and signed", () => {
    const style = { channel: "email", tone: "warm", addressee: "Sales team", signature: "Purchasing" };
    const text = writeMessage(carBrief({ purpose: "open", offer: OURS, style }, []));
    expect(text).toMatch(/^Hi Sales team,\n\n[\s\S]*\n- Price: \$21,000\n[\s\S]*\n\nBest wishes,\nPurchasing$/);
  });

  test("a division is told from the speaker's side", () => {
    const table = tableOf({ context: { roles: ["A", "B"], items: { book: 3, hat: 1 } }, turns: [] });
    const text = writeMessage(carBrief({ speaker: "B", purpose: "open", offer: { book: 1, hat: 1 }, table }));
    expect(text).toContain("I get 2 books, and you get 1 book and 1 hat");
  });

  test.each([
    ["What's your budget?", "answer", /my own numbers/],
    ["Give me a call and we can talk.", "answer", /in writing/],
    ["I need an answer by tomorrow.", "answer", /timing/],
    ["Hi, how are you?", "answer", /[Hh]ope you/],
    ["Any update?", "answer", /^Thanks for (following up|checking in). [^.]*my offer[^.]*.$/],
    ["Great meeting you on Saturday.", "invite", /pleasure/],
    ["It has new tyres and a bell.", "invite", /my offer/],
    ["I have another buyer interested.", "answer", /your options|have options/],
    ["I can do $650 plus a $95 documentation fee.", "clarify", /the documentation fee.*all-in total/],
    ["I could do somewhere between $600 and $650.", "clarify", /single figure/],
    ["I can do €600.", "clarify", /in USD/],
  ])("answers %j", (text, purpose, reply) => expect(replyTo(text, { purpose })).toMatch(reply));

  test.each(["hold", "wait", "clarify"])("never repeats itself in a long run of %s", (purpose) => {
    let brief = carBrief({ purpose, offer: OURS, style: { channel: "chat", tone: "firm" } });
    const sent = new Set();
    for (let round = 0; round < 80; round++) {
      const text = writeMessage(brief);
      expect(readBack(text, brief).why, text).toBe("");
      sent.add(text);
      const turns = [{ speaker: "buyer", text }, offer("seller", ASKED)];
      brief = { ...brief, table: turns.reduce(applyTurn, brief.table) };
    }
    expect(sent.size).toBe(80);
  });
});

describe("reading back a user's own words", () => {
  const brief = carBrief({ offer: { ...ASKED, price: 22000 }, tentative: true });
  const CONDITION = "Subject to my final approval.";

  test("terms that are already on the table may be left out", () => {
    expect(readBack(`Could you do $22,000? ${CONDITION}`, brief).ok).toBe(true);
  });

  test.each([
    [`I can do $22,500. ${CONDITION}`, "terms", /\$22,500.*but the move is price \$22,000/],
    ["I can do $22,000.", "tentative", /would bind you/],
    ["Deal, I accept.", "act", /reads as an acceptance/],
    [`I can do $22,000. My budget is $23,500. ${CONDITION}`, "claim", /claims a limit/],
    [`I can do $22,000 plus a $95 delivery surcharge. ${CONDITION}`, "unclear", /could be misread/],
  ])("%j", (text, kind, why) => {
    expect(readBack(text, brief).problems).toContainEqual({ kind, why: expect.stringMatching(why) });
  });
});
