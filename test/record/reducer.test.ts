import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contextOf } from "../../src/deal/context.ts";
import { applyTurn, tableOf } from "../../src/record/apply-turn.ts";
import { reduce, replay, transcriptOf, viewOf } from "../../src/record/negotiation.ts";
import { dealOf, standingOfferTo, termStates } from "../../src/record/table.ts";
import { requestOfView, turnsSeenBy } from "../../src/record/view.ts";
import { bike, car } from "../support/mandates.ts";

const by = (speaker) => (act, offer, more) => ({ speaker, text: "", act, ...(offer && { offer }), ...more });
const [buyer, seller, user] = [by("buyer"), by("seller"), by("buyer.user")];
const play = (...turns) => tableOf({ context: contextOf(car), turns });
const whole = { price: 24000, delivery: 30, warranty: "none" };

describe("the table", () => {
  it("completes a partial offer from the standing one", () => {
    const table = play(seller("offer", whole), buyer("offer", { price: 21000 }), seller("accept"));
    expect(dealOf(table)).toEqual({ ...whole, price: 21000 });
  });

  it("tracks each term for both sides", () => {
    const states = termStates(play(seller("offer", { price: 24000, delivery: 30 }), buyer("offer", { price: 21000 })));
    expect(states.map(({ state }) => state)).toEqual(["disputed", "aligned", "untouched"]);
    expect(states[0].positions).toEqual({ buyer: 21000, seller: 24000 });
  });

  it.each([
    ["rejected", buyer("reject")],
    ["withdrawn", seller("withdraw")],
    ["expired", seller("withdraw", undefined, { expired: true })],
  ])("takes a yes to a %s offer as a new offer", (_, death) => {
    const table = play(seller("offer", { price: 70 }), death, buyer("accept"));
    expect(dealOf(table)).toBeNull();
    expect(standingOfferTo(table, "seller").terms).toEqual({ price: 70 });
  });

  it("makes no deal of a yes to nothing, to one's own offer, or to other terms", () => {
    expect(dealOf(play(seller("say"), buyer("accept")))).toBeNull();
    expect(dealOf(play(seller("offer", whole), seller("accept")))).toBeNull();
    expect(dealOf(play(seller("offer", whole), buyer("accept", { delivery: 7 })))).toBeNull();
  });

  it("takes the package that is named", () => {
    const table = play(
      seller("offer", whole, { packages: [{ ...whole, price: 24500, delivery: 7 }] }),
      buyer("accept", { price: 24500 }),
    );
    expect(dealOf(table)).toEqual({ ...whole, price: 24500, delivery: 7 });
  });

  it("waits for every approval", () => {
    const both = [seller("offer", whole, { tentative: true }), buyer("accept", undefined, { tentative: true })];
    expect(dealOf(play(...both, user("approve", whole)))).toBeNull();
    expect(dealOf(play(...both, user("approve", { ...whole, price: 1 }), seller("accept")))).toBeNull();
    expect(dealOf(play(...both, user("approve", whole), seller("accept")))).toEqual(whole);
  });

  it("stays ended, and says who ended it", () => {
    const table = play(seller("offer", whole), seller("quit"), buyer("accept"), seller("offer", whole));
    expect(table.end).toEqual({ how: "walked-away", by: "seller" });
  });

  it("does not let an offer on the last turn be accepted", () => {
    const turns = [buyer("offer", { price: 1 }), seller("offer", { price: 2 }), buyer("accept")];
    expect(tableOf({ context: { roles: ["buyer", "seller"], maxTurns: 2 }, turns }).end).toEqual({ how: "turn-limit" });
  });

  it("shares the history rather than copying it", () => {
    const before = play(seller("offer", whole));
    expect(applyTurn(before, buyer("say")).turns.earlier).toBe(before.turns);
  });
});

const at = "2027-01-01T00:00:00.000Z";
const terms = fc.record({ price: fc.constantFrom(500, 550, 600) }, { noNullPrototype: true });
const anyTurn = fc.record(
  {
    speaker: fc.constantFrom("buyer", "seller", "buyer.user"),
    text: fc.constant(""),
    act: fc.constantFrom("offer", "offer", "accept", "accept", "reject", "withdraw", "say", "approve", "decline"),
    offer: terms,
    tentative: fc.boolean(),
    closes: fc.boolean(),
    reopens: fc.boolean(),
  },
  { requiredKeys: ["speaker", "text", "act"], noNullPrototype: true },
);
const anyEvent = fc.oneof(
  { weight: 3, arbitrary: fc.record({ type: fc.constant("turn"), turn: anyTurn }) },
  fc.record({ type: fc.constant("drafted"), turn: anyTurn }),
  fc.constant({ type: "sent", at }),
  terms.map((asked) => ({
    type: "consent-requested",
    consent: { id: `c${asked.price}`, role: "buyer", terms: asked, termsHash: "", expiresAt: at },
  })),
  terms.map(({ price }) => ({ type: "consent-answered", consentId: `c${price}`, approved: true, by: "test", at })),
);
const sellerMandate = { role: "seller", approval: "within-limits", terms: { price: { prefer: "high", limit: 400 } } };
const opened = (mandate = bike) => ({
  type: "opened",
  id: "n1",
  role: "buyer",
  context: contextOf(bike),
  mandates: { buyer: mandate, seller: sellerMandate },
});
const forAnyEvents = (test, numRuns = 300) =>
  fc.assert(fc.property(fc.array(anyEvent, { maxLength: 30, size: "max" }), test), { seed: 7, numRuns });

describe("the reducer, for any events", () => {
  it("gives the same state on replay from storage, and the same table from its transcript", () => {
    forAnyEvents((events) => {
      const state = events.reduce(reduce, replay([opened()]));
      expect(replay(JSON.parse(JSON.stringify([opened(), ...events])))).toEqual(state);
      expect(tableOf(transcriptOf(state))).toEqual(state.table);
    });
  });

  it("leaves one side's view unchanged by the other's secrets", () => {
    const richer = { ...bike, terms: { price: { prefer: "low", target: 900, limit: 999 } }, facts: ["I am rich."] };
    const whisper = { type: "turn", turn: { speaker: "buyer.user", text: "Go to 999.", reasoning: "999" } };
    const seen = (state) => [requestOfView(viewOf(state, "seller")), turnsSeenBy(transcriptOf(state).turns, "seller")];
    forAnyEvents((events) => {
      expect(seen(replay([opened(richer), whisper, ...events]))).toEqual(seen(replay([opened(), ...events])));
    });
  });

  it("closes no deal but on terms that the user approved", () => {
    let deals = 0;
    forAnyEvents((events) => {
      const state = replay([opened(), ...events]);
      const deal = dealOf(state.table);
      if (!deal) return;
      deals++;
      expect(state.consents).toContainEqual(expect.objectContaining({ state: "approved", terms: deal }));
    }, 3000);
    expect(deals).toBeGreaterThan(5);
  });
});
