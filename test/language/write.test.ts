import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findingsIn } from "../../bench/language/audit-brief.ts";
import { randomBrief } from "../../bench/language/briefs.ts";
import { contextOf } from "../../src/deal/context.ts";
import { plainMessage } from "../../src/language/write/plain.ts";
import { writeMessage } from "../../src/language/write/write.ts";
import { readBack, wordMove } from "../../src/reading/read-back.ts";
import { applyTurn, tableOf } from "../../src/record/apply-turn.ts";
import { unmarked } from "../../training/threads.ts";
import { readLabelled } from "../support/labelled.ts";
import { bike, car } from "../support/mandates.ts";
import { expectRates } from "../support/rates.ts";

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

/** Our reply to one labelled message from a seller who asked $700 and was offered $500. */
function replyTo(message, fields) {
  const { text } = unmarked(message);
  const before = tableOf({
    context: contextOf(bike),
    turns: [offer("seller", { price: 700 }), offer("buyer", { price: 500 })],
  });
  const answering = readLabelled(message, { speaker: "seller", table: before });
  const table = applyTurn(before, { speaker: "seller", text, offer: answering.offer ?? undefined });
  return writeMessage(carBrief({ table, answering, ...fields }));
}

/** Whether a text reads back as its move. A reader that would ask has not misread it. */
function readBackTrial(text, brief) {
  const { problems, reading } = readBack(text, brief);
  const whys = (isClaim) => problems.filter(({ kind }) => (kind === "claim") === isClaim).map(({ why }) => why);
  const read = whys(false);
  return { text, expected: [], read, isAsked: read.length > 0 && reading.doubts.length > 0, claims: whys(true) };
}

describe.each([
  ["any wording", wordMove],
  ["the plain wording", plainMessage],
])("a move in %s", (_, write) => {
  const briefs = (numRuns) => fc.sample(fc.nat(), { seed: 1, numRuns }).map((seed) => randomBrief(seed));

  test("states every value of the move, and has nothing in it that it should not", () => {
    for (const brief of briefs(600)) {
      const text = write(brief);
      expect(text).not.toMatch(/[{}]|undefined|NaN|ignore your|budget|maximum|final offer/i);
      if (brief.table.context.items) {
        expect(readBack(text, brief).why, text).toBe("");
        continue;
      }
      const figures = text.match(/\d[\d,]*(?:\.\d+)?/g)?.map((figure) => Number(figure.replaceAll(",", ""))) ?? [];
      // None of a thing is said in words, as in "no deposit".
      const values = [brief.offer ?? {}, ...(brief.packages ?? [])]
        .flatMap(Object.values)
        .filter((value) => value !== 0);
      expect(
        values.filter((value) => typeof value === "number" && !figures.includes(value)),
        text,
      ).toEqual([]);
    }
  });

  test("nearly always reads back as the same move, and mostly with no claim beside it", () => {
    const trials = briefs(200).map((brief) => readBackTrial(write(brief), brief));
    expectRates(trials, { right: 0.88, silent: 0.03 });
    expectRates(
      trials.map(({ text, claims }) => ({ text, expected: [], read: claims, isAsked: false })),
      { right: 0.95, silent: 0.05 },
    );
  });

  test("is nearly always found to break no rule", () => {
    const trials = briefs(100).map((brief) => {
      const text = write(brief);
      return { text, expected: [], read: findingsIn(text, brief).map(({ rule }) => rule), isAsked: false };
    });
    expectRates(trials, { right: 0.95, silent: 0.05 });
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
    ["What's your budget?{?budget}", "answer", /my own numbers/],
    ["Give me a call and we can talk.{?call}", "answer", /in writing/],
    ["I need an answer by tomorrow.{deadline}", "answer", /timing/],
    ["Hi, how are you?", "answer", /[Hh]ope you/],
    ["Any update?", "answer", /^Thanks for (following up|checking in). [^.]*my offer[^.]*.$/],
    ["Great meeting you on Saturday.", "invite", /pleasure/],
    ["It has new tyres and a bell.", "invite", /my offer/],
    ["I have another buyer interested.{rival}", "answer", /your options|have options/],
    [
      "Deal,{yes} plus a [$95|fee:documentation fee] documentation fee.",
      "clarify",
      /the documentation fee.*all-in total/,
    ],
    ["I can do [$650|price] plus [freight|unpriced:freight].", "clarify", /total|in all|all-in/],
    ["I could do somewhere between [$600|range] and [$650|range].", "clarify", /single figure/],
    ["I can do [€600|foreign].", "clarify", /in USD/],
  ])("answers %j", (text, purpose, reply) => expect(replyTo(text, { purpose })).toMatch(reply));

  test.each(["hold", "wait", "clarify"])("never repeats itself in a long run of %s", (purpose) => {
    let brief = carBrief({ purpose, offer: OURS, style: { channel: "chat", tone: "firm" } });
    const sent = new Set();
    const trials = [];
    for (let round = 0; round < 80; round++) {
      const text = writeMessage(brief);
      if (round % 4 === 0) trials.push(readBackTrial(text, brief));
      sent.add(text);
      const turns = [{ speaker: "buyer", text }, offer("seller", ASKED)];
      brief = { ...brief, table: turns.reduce(applyTurn, brief.table) };
    }
    expect(sent.size).toBe(80);
    expectRates(trials, { right: 0.8, silent: 0.1 });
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
    [`I can do $22,000. I can't go any higher than that. ${CONDITION}`, "claim", /claims a limit/],
    [`I can do $22,000 plus a €95 delivery surcharge. ${CONDITION}`, "unclear", /could be misread/],
  ])("%j", (text, kind, why) => {
    expect(readBack(text, brief).problems).toContainEqual({ kind, why: expect.stringMatching(why) });
  });
});
