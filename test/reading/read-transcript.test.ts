import { describe, expect, it } from "vitest";
import type { Context } from "../../src/deal/context.ts";
import { presumedDeal } from "../../src/reading/presume.ts";
import { readTranscript } from "../../src/reading/read-transcript.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import { termStates } from "../../src/record/table.ts";
import type { Turn } from "../../src/record/turn.ts";
import { unmarked } from "../../training/threads.ts";
import { readLabelled } from "../support/labelled.ts";

const SALE: Context = { roles: ["buyer", "seller"], currency: "USD" };
const JOB: Context = {
  roles: ["candidate", "employer"],
  issues: { salary: {}, hours: { unit: "hours" }, car: ["with car", "without car"] },
};

/** The roles speak in turn. Each line has its labels (see training/labelling.md), so no test here rests on the model. */
function talk(context: Context, ...lines: (string | Partial<Turn>)[]) {
  const turns = lines.map(
    (line, index): Turn => ({
      speaker: context.roles[index % 2] ?? "",
      text: "",
      ...(typeof line === "string" ? { text: line } : line),
    }),
  );
  return { context, turns };
}

function read(...given: Parameters<typeof talk>) {
  const { context, turns } = talk(...given);
  const labelled = new Map(turns.map(({ text }) => [unmarked(text).text, text]));
  return readTranscript(
    { context, turns: turns.map((turn) => ({ ...turn, text: unmarked(turn.text).text })) },
    (text, setting) => readLabelled(labelled.get(text), setting),
  );
}

describe("the outcome", () => {
  it("is no deal when a yes answers something else", () => {
    expect(read(SALE, "Is freight included?{?details}", "Yes, accepted.{yes}").agreed).toBe(false);
    expect(
      read(SALE, "I'll pay [$70|price].", "Hm.", "Is freight included?{?details}", "Yes, that's fine.").agreed,
    ).toBe(false);
  });

  it("is no deal when two yeses differ, and the reading says on what", () => {
    const reading = read(
      { ...SALE, issues: { price: {}, payment: { unit: "days" } } },
      "Deal, [50|price] net [30|term =payment].{yes}",
      "Deal, [50|price] net [60|term =payment].{yes}",
    );
    expect(reading).toMatchObject({
      agreed: false,
      offers: [
        { price: 50, payment: 30 },
        { price: 50, payment: 60 },
      ],
    });
    expect(reading.readings[1]?.departs).toEqual(["payment"]);
  });

  it("is no deal when the offer was dead, until its maker says yes again", () => {
    const lines = ["I offer [70|price].", "No, that's too low.{no}", "Pity.", "I accept{yes}"];
    expect(read(SALE, ...lines)).toMatchObject({ agreed: false, offers: [{ price: 70 }, null, null, { price: 70 }] });
    expect(read(SALE, ...lines, "Great, deal.{yes}").deal).toEqual({ price: 70 });
  });

  it("stays closed through any amount of thanks", () => {
    const thanks = Array.from({ length: 20 }, () => "Thanks again! See you at 11.");
    expect(read(SALE, "[$140|price]?", "Deal.{yes}", ...thanks)).toMatchObject({ deal: { price: 140 }, unclear: [] });
  });

  it("follows people who go on after a close, unless the close is on the record", () => {
    expect(
      read(SALE, "[$140|price]?", "Deal.{yes}", "Actually, I can only pay [$120|price].", "OK.{yes}").deal,
    ).toEqual({ price: 120 });
    expect(read(SALE, "[$140|price]?", "Deal.{yes}", "Sorry, I found another one.{quit}").agreed).toBe(false);
    expect(
      read(SALE, "[$140|price]?", { act: "accept" }, "Actually, I can only pay [$120|price].", "OK.{yes}").deal,
    ).toEqual({
      price: 140,
    });
  });

  it("waits for an approval that was asked for", () => {
    const lines = ["[$140|price]?", "That works, but I need my manager's approval.{yes pending}", "Sure.{yes}"];
    expect(read(SALE, ...lines).agreed).toBe(false);
    expect(read(SALE, ...lines, "She approved. We have a deal.{yes}").deal).toEqual({ price: 140 });
  });

  it("points out a turn that is in doubt, or that has a charge beside its terms", () => {
    const lines = ["[$80|price]?", "[$90|price] plus a [$5|fee:booking fee] booking fee.", "That might work.{maybe}"];
    expect(read(SALE, ...lines)).toMatchObject({ agreed: false, unclear: [1, 2] });
  });

  it("keeps given acts as the record, and private turns off the table", () => {
    const reading = read(
      SALE,
      { speaker: "buyer.user", text: "Pay $90." },
      { text: "I can do [$50|price].", act: "offer", offer: { price: 48 } },
    );
    expect(reading.offers).toEqual([null, { price: 48 }]);
    expect(reading.readings.map((turn) => turn?.offer)).toEqual([undefined, { price: 50 }]);
  });
});

describe("agreement term by term", () => {
  const lines = [
    "I'd like a salary of [$90,000|price].",
    "That works.{yes} We need [9|term =hours] hours a day.",
    "[9|term =hours] hours is fine.{yes} I'd like [a company car|term =car:with car].",
    "We [can't offer a car|term =car:without car].{no}",
  ];
  const states = (...more: string[]): string[] =>
    termStates(read(JOB, ...lines, ...more).table).map(({ state }) => state);

  it("settles each point while the rest stay open", () => expect(states()).toEqual(["agreed", "agreed", "disputed"]));

  it("closes when the last is settled, and the filled-in turns give the same table", () => {
    const { deal, turns, table } = read(JOB, ...lines, "Fine, I accept.{yes}");
    expect(deal).toEqual({ salary: 90_000, hours: 9, car: "without car" });
    expect(tableOf({ context: JOB, turns })).toEqual(table);
  });

  it("does not take our own demand, said again, for a yes", () => {
    expect(
      read(JOB, "I'd like [$90,000|price].", "We need [9|term =hours] hours.", "I can do [$90,000|price].").offers[2],
    ).toEqual({
      salary: 90_000,
    });
  });
});

describe("a presumed deal", () => {
  const LISTING = { ...SALE, listPrice: 100, category: "bike" };
  const presume = (...given: Parameters<typeof talk>) => presumedDeal(talk(...given), read(...given));

  it("is the last offer of a marketplace chat that stops when the sides are close", () => {
    expect(presume(LISTING, "[$80|price]?", "[$90|price].")).toEqual({ price: 90 });
    expect(read(LISTING, "[$80|price]?", "[$90|price].").agreed).toBe(false);
  });

  it("is an offer that is accepted by its figure, unless the text shows a different one", () => {
    expect(presume(SALE, "Here is my proposal.", "I accept your offer of [$60|price].{yes}")).toEqual({ price: 60 });
    expect(presume(SALE, "I can pay [$50|price].", "I accept your offer of [$60|price].{yes}")).toBeNull();
  });

  it("is not made when they are far apart, the offer was refused, the buttons are there, or it is no listing", () => {
    expect(presume(LISTING, "[$50|price]?", "[$90|price].")).toBeNull();
    expect(presume(LISTING, "[$80|price]?", "[$90|price].", "No thanks.{no}")).toBeNull();
    expect(presume(LISTING, "[$80|price]?", { act: "offer", offer: { price: 90 } })).toBeNull();
    expect(presume({ ...SALE, listPrice: 100 }, "[$80|price]?", "[$90|price].")).toBeNull();
  });
});
