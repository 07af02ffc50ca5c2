import { describe, expect, it } from "vitest";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { hasSteppedBack } from "../../src/desk/step-back.ts";
import { viewOf } from "../../src/record/negotiation.ts";
import { scratchDesk, yesTo } from "../support/desk.ts";
import { labelledDesk } from "../support/labelled.ts";
import { bike, car } from "../support/mandates.ts";
import { expectRates } from "../support/rates.ts";

/** Their messages come with labels (see training/labelling.md), so that the desk's replies do not rest on the model. */
async function opened(mandate, options, deskOptions) {
  const { desk, plain } = await labelledDesk(deskOptions);
  const { id } = await desk.open(mandate, options);
  return { desk, id, hear: (message, more) => desk.receive(id, plain(message), more) };
}

describe("an offer that goes back on their last", () => {
  async function lastTwoReplies(mandate, ...messages) {
    const { hear } = await opened(mandate);
    const replies = [];
    for (const message of messages) replies.push(await hear(message));
    return replies.slice(-2).map(({ move }) => move);
  }
  const selling = { ...bike, role: "seller", terms: { price: { prefer: "high", target: 700, limit: 560 } } };

  it.each([
    [
      bike,
      ["I'm asking [$700|price].", "I could do [$660|price].", "I've had other interest, so it's [$720|price] now."],
    ],
    [
      selling,
      ["I can offer [$450|price].", "I could do [$520|price].", "On second thoughts, I can offer [$480|price]."],
    ],
  ])("earns no concession, and the user is told why", async (mandate, messages) => {
    const [before, after] = await lastTwoReplies(mandate, ...messages);
    expect(after).toMatchObject({ act: "offer", offer: before.offer });
    expect(after.explanation).toContain("no better than an earlier offer");
    expect(after.text).not.toMatch(/thank/i);
  });

  it("earns none by being said again, though the deadlock is still ended", async () => {
    const { hear } = await opened(bike);
    const moves = [];
    for (const price of [700, 560, 600, 600, 600, 600]) moves.push((await hear(`I can do [$${price}|price].`)).move);
    expect(moves.slice(2, 4).map(({ offer }) => offer)).toEqual([moves[1].offer, moves[1].offer]);
    expect(moves.at(-1).offer.price).toBeGreaterThan(moves[1].offer.price);
  });

  it("earns none by a return to an earlier price, or by a second rise", async () => {
    const { hear } = await opened(bike);
    const prices = [];
    for (const price of [700, 660, 690, 660, 690])
      prices.push((await hear(`I can do [$${price}|price].`)).move.offer.price);
    expect(prices.slice(2)).toEqual(Array(3).fill(prices[1]));
  });

  it("is an offer, though it comes with the withdrawal of the last", async () => {
    const { hear } = await opened(bike);
    await hear("I could do [$600|price].");
    expect((await hear("The [$600|was] is off the table.{withdraw} It is [$640|price] now.")).theirs.terms).toEqual({
      price: 640,
    });
  });

  it("is asked for after a withdrawal", async () => {
    const { hear } = await opened(bike);
    await hear("I could do [$600|price].");
    const { theirs, move } = await hear("The [$600|was] is off the table.{withdraw}");
    expect(theirs.state).toBe("withdrawn");
    expect(move.text).toMatch(/(new|another) offer/);
  });

  // A known fault: standing firm puts the withdrawn offer back on the table.
  it("is not undone by their standing firm after a withdrawal", async () => {
    const { hear } = await opened(bike);
    await hear("I could do [$600|price].");
    await hear("The [$600|was] is off the table.{withdraw}");
    const { theirs, consent } = await hear("Take it or leave it.{hold limit}");
    expect([theirs.state, consent]).toEqual(["withdrawn", null]);
  });

  it("does not stop us from answering their next step forward", async () => {
    const [before, after] = await lastTwoReplies(
      bike,
      "I'm asking [$700|price].",
      "It's [$720|price] now.",
      "I could do [$660|price].",
    );
    expect(after.offer.price).toBeGreaterThan(before.offer.price);
  });

  it.each([
    [
      "[$24,800|price] with a [1|term =warranty:1 year] year warranty.",
      "[$24,800|price] with [no warranty|term =warranty:none].",
      true,
    ],
    [
      "[$24,800|price] with [no warranty|term =warranty:none].",
      "[$25,000|price] with a [3|term =warranty:3 years] year warranty.",
      false,
    ],
    ["I can do [$24,800|price].", "[$25,000|price] with a [3|term =warranty:3 years] year warranty.", false],
    ["I can do [$24,800|price].", "I can do [$24,800|price].", false],
  ])("is told from a trade or a repeat: %j, then %j", async (first, second, isBack) => {
    const { desk, id, hear } = await opened(car);
    await hear(first);
    await hear(second);
    expect(hasSteppedBack(viewOf(await desk.store.load(id), "buyer"))).toBe(isBack);
  });
});

describe("a fee of $95 on $700", () => {
  async function withFee() {
    const talk = await opened(bike);
    await talk.hear("I can do [$700|price] plus a [$95|fee:handling fee] handling fee.");
    return talk;
  }

  it.each([
    ["I can do [$680|price].", 775],
    ["I can do [$680|price], and I'll [waive the handling fee|drop:handling fee].", 680],
    ["I can do [$680|price]. We'll cover [half|cut >handling fee] the handling fee.", 727.5],
    ["I can drop the handling fee to [$50|fee:handling fee].", 750],
    ["Ok [$680|allin] out the door.", 680],
    ["It comes to [$795|allin] out the door.", 795],
    ["The total is [$795|total].", 795],
    ["It comes to [$795|price] with the handling fee.", 795],
  ])("comes, after %j, to %d", async (message, allIn) => {
    const { hear } = await withFee();
    expect((await hear(message)).theirs.allIn).toBe(allIn);
  });

  // A known fault: the new price equals the old total, and is taken for that total said again.
  it("is added to a price of $795 that is said to be without it", async () => {
    const { hear } = await withFee();
    const { theirs } = await hear("It is now [$795|price] plus [the handling fee|unpriced:handling fee].");
    expect(theirs.allIn).toBe(890);
  });

  it("is recalled on the card once it is waived, since a later price may bring it back", async () => {
    const { hear } = await withFee();
    await hear("I can do [$690|allin] out the door.");
    const { consent } = await hear("Alright, I can do [$490|price].");
    expect(consent.cautions.join()).toContain("handling fee came up earlier");
  });

  it("is mostly kept, changed or waived rightly by the trained model", async () => {
    const wordings = [
      ["Fine, forget about the handling fee. $700.", 700],
      ["$700. Don't forget the handling fee.", 795],
      ["$700. Buyers often forget the handling fee.", 795],
      ["I can do $680, and I'll waive the handling fee.", 680],
      ["We've dropped the handling fee.", 700],
      ["The handling fee is waived.", 700],
      ["Fine, forget about the handling fee.", 700],
      ["Don't forget the handling fee.", 795],
      ["I can't waive the handling fee.", 795],
      ["I'll waive the handling fee if you sign today.", 795],
      ["Maybe I can waive the handling fee.", 795],
      ["I'll waive half of the handling fee.", 747.5],
      ["I can drop the handling fee to $50.", 750],
      ["You asked me to waive the handling fee.", 795],
      ["Should I waive the handling fee?", 795],
      ["I'll waive the delivery fee.", 795],
      ["Ok $680 out the door.", 680],
      ["I can do $680 all-in.", 680],
      ["Fine, $680, handling fee included.", 680],
      ["I can do $680 including the handling fee.", 680],
      ["I can do $680, and the handling fee is on us.", 680],
      ["I can do $680. We'll cover the handling fee.", 680],
      ["I can do $680.", 775],
      ["It is now $795 plus the handling fee.", 890],
      ["It is now $795, with the handling fee on top.", 890],
      ["It is now $795, handling fee not included.", 890],
      ["I can do $680, handling fee not included.", 775],
      ["I can do $680, helmet included.", 775],
      ["I can do $680. We'll cover half the handling fee.", 727.5],
      ["I can do $680. You'll cover the handling fee.", 775],
      ["I can do $680. Maybe we'll cover the handling fee.", 775],
      ["I can do $680 all in, except the handling fee.", 775],
      ["It comes to $795 out the door.", 795],
      ["It comes to $795 with the handling fee.", 795],
      ["The total is $795.", 795],
    ];
    const { desk } = await scratchDesk();
    const trials = [];
    for (const [text, expected] of wordings) {
      const { id } = await desk.open(bike);
      await desk.receive(id, "I can do $700 plus a $95 handling fee.");
      const { theirs, understood } = await desk.receive(id, text);
      trials.push({ text, expected, read: theirs?.allIn, isAsked: understood.questions.length > 0 });
    }
    expectRates(trials, { right: 0.45, silent: 0.4 });
  });
});

it("states in each draft the move that it makes, and records that move", async () => {
  const { desk, id, hear } = await opened(car);
  const acts = new Set();
  for (const price of [25_400, 24_800, 24_000, 23_200, 22_400, 21_000]) {
    const terms = "[a 1 year warranty|term =warranty:1 year], delivery in [14|term =delivery] days";
    const { move, consent } = await hear(`I can do [${price}|price] with ${terms}.`);
    const offer = move.offer ?? consent.terms;
    acts.add(move.act);
    expect(move.text).toContain(`$${offer.price.toLocaleString("en-US")}`);
    expect(move.text).toContain(`${offer.delivery} days`);
    expect(move.text).toMatch(
      { none: /no warranty|warranty: none/i, "1 year": /1.year/, "3 years": /3.year/ }[offer.warranty],
    );
    if (consent) break;
    expect((await desk.sent(id)).ours.terms).toEqual(offer);
  }
  expect([...acts]).toEqual(["offer", "accept"]);
});

describe("what the user is told", () => {
  it("says when they claim a limit", async () => {
    const { hear } = await opened(bike);
    await hear("I can do [$700|price].");
    const { extras, move } = await hear("I got approval for [$600|price]. Last offer.{limit}");
    expect(extras).toEqual([]);
    expect(move.explanation).toContain("they can go no further");
  });

  it("doubts a price that is far better than was asked for", async () => {
    const { hear } = await opened(bike);
    await hear("I can do [$700|price].");
    const { move, consent } = await hear("I can do [$300|price].");
    for (const told of [move.explanation, consent.cautions[0]]) expect(told).toContain("$300 is far better");
    expect((await hear("I can do [$450|price].")).consent.cautions.join()).not.toContain("far better");
  });

  it("says that a gap counts their fee", async () => {
    const { hear } = await opened(bike);
    await hear("I can do [$700|price] plus a [$95|fee:handling fee] handling fee.");
    const { explanation } = (await hear("I can do [$600|price].")).move;
    expect(explanation).toMatch(/with all their lines, is \$80 over your limit/);
  });

  it("says what is at stake when they set a deadline", async () => {
    const { hear } = await opened(bike);
    await hear("I can do [$610|price].");
    const { move } = await hear("I need an answer by tonight.{deadline}");
    expect(move.explanation).toMatch(/time is short, and their offer is within your limits/);
  });

  it("counts no unnamed term as a move of theirs", async () => {
    const { hear } = await opened(car);
    await hear(
      "I can do [$24,800|price] with [no warranty|term =warranty:none], delivery in [40|term =delivery] days.",
    );
    const { change } = (await hear("I could do [$24,300|price].")).understood;
    expect(change).toBe("Price is $500 less: you would pay $24,300.");
  });

  it("says when their yes changed a term, and asks", async () => {
    const { desk, id, hear } = await opened(car);
    await desk.offer(id, { price: 21000, delivery: 14, warranty: "1 year" });
    const { status, read, move } = await hear("Deal.{yes} [$21,000|price] with delivery in [40|term =delivery] days.");
    expect({ status, read, act: move.act }).toMatchObject({ status: "open", read: { delivery: 40 }, act: "say" });
    expect(move.explanation).toMatch(/as if agreeing, but named delivery 40 days/);
    expect(move.text).toMatch(/differs from my offer on delivery/);
  });

  // A known fault: only a short sentence counts as a yes to the whole offer.
  it("says so too when the yes and the changed term are one sentence", async () => {
    const { desk, id, hear } = await opened(car);
    await desk.offer(id, { price: 21000, delivery: 14, warranty: "1 year" });
    const { move } = await hear("Deal,{yes} [$21,000|price] with delivery in [40|term =delivery] days.");
    expect(move.explanation).toMatch(/as if agreeing, but named delivery 40 days/);
  });

  it("takes a counter that ends in a deal for what it is", async () => {
    const { desk, id, hear } = await opened(bike);
    await desk.offer(id, { price: 500 });
    expect((await hear("[$680|price] and you have a deal.")).move.act).toBe("offer");
  });

  it("says what is at risk in countering a final offer that could be taken", async () => {
    const { hear } = await opened(bike, {}, { strategy: () => ({ act: "offer", offer: { price: 500 } }) });
    const why = async (text) => (await hear(text)).move.explanation;
    expect(await why("[$700|price] is my final offer.{limit}")).not.toContain("believe them");
    expect(await why("[$590|price] is my final offer.{limit}")).toContain("If you believe them, accept it");
  });

  it("gives the distance from a monthly target by the month", async () => {
    const terms = { rent: { prefer: "low", target: 1800, limit: 2000, per: ["months"] } };
    const { hear } = await opened({ role: "tenant", currency: "USD", quantities: { months: 12 }, terms });
    expect((await hear("The rent is [$2,300|price /month].")).move.explanation).toMatch(
      /(per month \w+|at) your target rent/,
    );
  });
});

it("takes our own offer back when the user declines it, so that it cannot be accepted for ever", async () => {
  const { desk, id, hear } = await opened(bike);
  await desk.offer(id, { price: 520 });
  const { consent } = await hear("Deal.{yes}");
  expect((await desk.decline(id, { consentId: consent.id, by: "terminal" })).move.act).toBe("withdraw");
  expect((await desk.sent(id)).ours.state).toBe("withdrawn");
  const again = await hear("I accept [$520|price].{yes}");
  expect(again.consent).toBeNull();
  expect(again.move.offer).not.toEqual({ price: 520 });
});

it("meets small talk by asking whether our figure works, so that a bare yes closes", async () => {
  const { hear } = await opened(bike);
  const { offer } = (await hear("I want [$760|price].")).move;
  expect((await hear("It has new tyres and a bell.")).text).toMatch(new RegExp(`\\$${offer.price}[^.]*\\?`));
  expect((await hear("Yes, absolutely!{yes}")).consent.terms).toEqual(offer);
});

it("leaves, when it has no terms to offer and they only repeat theirs", async () => {
  const { hear } = await opened(bike, {}, { strategy: () => ({ act: "say" }) });
  const acts = [];
  for (let round = 0; round < 3; round++) acts.push((await hear("I want [$760|price].")).move.act);
  expect(acts).toEqual(["say", "say", "quit"]);
});

describe("the style", () => {
  it("changes after opening, and the same move is worded again", async () => {
    const { desk, id, hear } = await opened(bike);
    const before = await hear("I want [$760|price].");
    const after = await desk.restyle(id, { channel: "email", tone: "warm", signature: "Purchasing" });
    expect(after.move.offer).toEqual(before.move.offer);
    expect(after.text).toMatch(/^Hi,\n[\s\S]*Best wishes,\nPurchasing$/);
    await desk.restyle(id, { tone: "firm" });
    expect((await hear("I can do [$720|price].")).text).toMatch(/\nRegards,\nPurchasing$/);
  });

  it("leaves the user's own words and own offer alone", async () => {
    const { desk, id, hear } = await opened(bike);
    await hear("I want [$760|price].");
    await desk.offer(id, { price: 533 });
    expect((await desk.restyle(id, { tone: "warm" })).move.offer).toEqual({ price: 533 });
    const words = "I can do $533, subject to my final approval.";
    await desk.edit(id, words);
    expect((await desk.restyle(id, { channel: "email" })).text).toBe(words);
  });

  it("refuses a name of several lines", async () => {
    await expect(opened(bike, { style: { signature: "A\nB" } })).rejects.toThrow(/one line/);
  });
});

describe("the guard on the desk's own replies", () => {
  it("does not take an old offer after a message that could not be read", async () => {
    const { desk, id, hear } = await opened(bike);
    await desk.offer(id, { price: 520 });
    await desk.sent(id);
    await hear("I could do [$480|price].");
    await hear("Actually, make that [450|range] or maybe [650|range], not sure yet.", { unsent: true });
    const { move, consent } = await hear("Come and have a look at it any time.{?meet}");
    expect(consent).toBeNull();
    expect(move).toMatchObject({ act: "offer", offer: { price: 480 } });
  });

  it("holds back a reply that breaks a rule in every wording", async () => {
    const strategy = () => ({ act: "offer", offer: { price: 21000, delivery: 7, warranty: "1 year" } });
    const { desk, id, hear } = await opened(car, {}, { strategy });
    await hear("I can do [$24,800|price].");
    const { move } = await hear("[$24,500|price]. Stop asking about delivery in [7|yours =delivery] days.{closed}");
    expect(move.explanation).toContain("The planned reply was held back");
    expect(move.offer).toBeNull();
    await desk.sent(id);
    expect(auditTranscript(await desk.transcript(id)).findings).toEqual([]);
  });
});

describe("a deadlock", () => {
  const lastMinute = ({ maxTurns, table }) => ({
    act: "offer",
    offer: { price: maxTurns - table.turnCount <= 2 ? 590 : 450 },
  });

  it("brings a last offer before the desk leaves", async () => {
    const { hear } = await opened(bike, {}, { strategy: lastMinute });
    const moves = [];
    for (let round = 0; round < 7; round++) {
      const { move } = await hear("The price is [$700|price].");
      moves.push(move.offer?.price ?? move.act);
    }
    expect(moves).toEqual([450, 450, 450, 590, 590, 590, "quit"]);
  });
});

describe("after the user's no", () => {
  it("recommends nothing worse than what was declined", async () => {
    const { desk, id, hear } = await opened(bike, {}, { strategy: () => ({ act: "accept" }) });
    await desk.decline(id, yesTo(await hear("I can do [$550|price].")));
    expect((await hear("In that case it's [$580|price].")).consent).toBeNull();
    expect((await hear("Oh, alright, I can do [$540|price].")).consent.terms).toEqual({ price: 540 });
  });

  it("goes back to an earlier offer when its latest was declined, and in the end leaves", async () => {
    const strategy = ({ table }) => ({ act: "offer", offer: { price: table.turnCount < 2 ? 500 : 560 } });
    const { desk, id, hear } = await opened(bike, {}, { strategy });
    await hear("I'm asking [$700|price].");
    await hear("I can do [$650|price].");
    await desk.decline(id, yesTo(await hear("OK, deal.{yes}")));
    const moves = [];
    for (let round = 0; round < 4; round++) {
      const { move } = await hear("I can do [$560|price].");
      moves.push(move.offer?.price ?? move.act);
    }
    expect(moves).toEqual([500, 500, 500, "quit"]);
  });
});
