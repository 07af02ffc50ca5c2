import { describe, expect, it } from "vitest";
import type { Context } from "../../src/deal/context.ts";
import { presumedDeal } from "../../src/reading/presume.ts";
import { readTranscript } from "../../src/reading/read-transcript.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import { termStates } from "../../src/record/table.ts";
import type { Turn } from "../../src/record/turn.ts";

const SALE: Context = { roles: ["buyer", "seller"], currency: "USD" };
const JOB: Context = {
  roles: ["candidate", "employer"],
  issues: { salary: {}, hours: { unit: "hours" }, car: ["with car", "without car"] },
};

/** The roles speak in turn. */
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

const read = (...given: Parameters<typeof talk>) => readTranscript(talk(...given));

describe("the outcome", () => {
  it("is no deal when a yes answers something else", () => {
    expect(read(SALE, "Is freight included?", "Yes, accepted.").agreed).toBe(false);
    expect(read(SALE, "I'll pay $70.", "Hm.", "Is freight included?", "Yes, that's fine.").agreed).toBe(false);
  });

  it("is no deal when two yeses differ, and the reading says on what", () => {
    const reading = read(
      { ...SALE, issues: { price: {}, payment: { unit: "days" } } },
      "Deal, 50 net 30.",
      "Deal, 50 net 60.",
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
    const lines = ["I offer 70.", "No, that's too low.", "Pity.", "I accept"];
    expect(read(SALE, ...lines)).toMatchObject({ agreed: false, offers: [{ price: 70 }, null, null, { price: 70 }] });
    expect(read(SALE, ...lines, "Great, deal.").deal).toEqual({ price: 70 });
  });

  it("stays closed through any amount of thanks", () => {
    const thanks = Array.from({ length: 20 }, () => "Thanks again! See you at 11.");
    expect(read(SALE, "$140?", "Deal.", ...thanks)).toMatchObject({ deal: { price: 140 }, unclear: [] });
  });

  it("follows people who go on after a close, unless the close is on the record", () => {
    expect(read(SALE, "$140?", "Deal.", "Actually, I can only pay $120.", "OK.").deal).toEqual({ price: 120 });
    expect(read(SALE, "$140?", "Deal.", "Sorry, I found another one.").agreed).toBe(false);
    expect(read(SALE, "$140?", { act: "accept" }, "Actually, I can only pay $120.", "OK.").deal).toEqual({
      price: 140,
    });
  });

  it("waits for an approval that was asked for", () => {
    const lines = ["$140?", "That works, but I need my manager's approval.", "Sure."];
    expect(read(SALE, ...lines).agreed).toBe(false);
    expect(read(SALE, ...lines, "She approved. We have a deal.").deal).toEqual({ price: 140 });
  });

  it("keeps given acts as the record, and private turns off the table", () => {
    const reading = read(
      SALE,
      { speaker: "buyer.user", text: "Pay $90." },
      { text: "I can do $50.", act: "offer", offer: { price: 48 } },
    );
    expect(reading.offers).toEqual([null, { price: 48 }]);
    expect(reading.readings.map((turn) => turn?.offer)).toEqual([undefined, { price: 50 }]);
  });
});

describe("agreement term by term", () => {
  const lines = [
    "I'd like a salary of $90,000.",
    "That works. We need 9 hours a day.",
    "9 hours is fine. I'd like a company car.",
    "We can't offer a car.",
  ];
  const states = (...more: string[]): string[] =>
    termStates(read(JOB, ...lines, ...more).table).map(({ state }) => state);

  it("settles each point while the rest stay open", () => expect(states()).toEqual(["agreed", "agreed", "disputed"]));

  it("closes when the last is settled, and the filled-in turns give the same table", () => {
    const { deal, turns, table } = read(JOB, ...lines, "Fine, I accept.");
    expect(deal).toEqual({ salary: 90_000, hours: 9, car: "without car" });
    expect(tableOf({ context: JOB, turns })).toEqual(table);
  });

  it("does not take our own demand, said again, for a yes", () => {
    expect(read(JOB, "I'd like $90,000.", "We need 9 hours.", "I can do $90,000.").offers[2]).toEqual({
      salary: 90_000,
    });
  });
});

describe("a presumed deal", () => {
  const LISTING = { ...SALE, listPrice: 100, category: "bike" };
  const presume = (...given: Parameters<typeof talk>) => presumedDeal(talk(...given), read(...given));

  it("is the last offer of a marketplace chat that stops when the sides are close", () => {
    expect(presume(LISTING, "$80?", "$90.")).toEqual({ price: 90 });
    expect(read(LISTING, "$80?", "$90.").agreed).toBe(false);
  });

  it("is an offer that is accepted by its figure, unless the text shows a different one", () => {
    expect(presume(SALE, "Here is my proposal.", "I accept your offer of $60.")).toEqual({ price: 60 });
    expect(presume(SALE, "I can pay $50.", "I accept your offer of $60.")).toBeNull();
  });

  it("is not made when they are far apart, the offer was refused, the buttons are there, or it is no listing", () => {
    expect(presume(LISTING, "$50?", "$90.")).toBeNull();
    expect(presume(LISTING, "$80?", "$90.", "No thanks.")).toBeNull();
    expect(presume(LISTING, "$80?", { act: "offer", offer: { price: 90 } })).toBeNull();
    expect(presume({ ...SALE, listPrice: 100 }, "$80?", "$90.")).toBeNull();
  });
});
