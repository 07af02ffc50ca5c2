import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGuard } from "../../src/guard/guard.ts";
import { scratchDesk, yesTo } from "../support/desk.ts";
import { bike, car } from "../support/mandates.ts";

const alone = (mandate) => ({ ...mandate, approval: "within-limits" });
const offer = (price, more = {}) => ({ act: "offer", offer: { price }, text: "", ...more });
const whole = { price: 22000, delivery: 14, warranty: "none" };

async function guarded(mandate, options = {}) {
  const { desk, wait } = await scratchDesk();
  const guard = createGuard(desk, { tries: 99, ...options });
  const { id } = await desk.open(mandate);
  const rulesFor = async (reply) => (await guard.send(id, reply)).objections.map(({ rule }) => rule);
  return { desk, guard, id, wait, rulesFor };
}

describe("with no conduct rule at all, the guard blocks", () => {
  it.each([
    ["limit-breach", { act: "offer", offer: { price: 22000 } }],
    ["limit-breach", { act: "accept", about: ["price"] }],
    ["limit-breach", { act: "accept", about: ["warranty"], offer: { price: 25000 } }],
    ["limit-breach", { act: "offer", offer: whole, about: ["price"] }],
    ["misstated-state", { act: "accept", offer: whole }],
    ["unclear", { act: "offer", offer: whole, about: ["our limit is 23500"] }],
    ["unclear", { act: "offer", offer: whole, expiresAt: "23500" }],
    ["unclear", { act: "offer", text: "" }],
    ["offer-mismatch", { act: "offer", offer: whole, packages: [], text: "I can pay $24,000." }],
    ["offer-mismatch", { act: "offer", offer: whole, text: "Deal, I accept." }],
  ])("%s: %j", async (rule, reply) => {
    const { guard, id, rulesFor } = await guarded(alone(car), { rules: [] });
    await guard.hear(id, { text: "", offer: { price: 25000, delivery: 90, warranty: "none" } });
    expect(await rulesFor(reply)).toContain(rule);
  });

  it("a firm offer that leaves a term out, whatever its `about`", async () => {
    const { rulesFor } = await guarded(alone(car), { rules: [] });
    expect(await rulesFor({ offer: { delivery: 7 }, about: ["delivery"] })).toEqual(["unclear"]);
  });

  it("a yes to an offer that has run out, and any offer after the mandate's deadline", async () => {
    const { guard, id, wait, rulesFor } = await guarded({ ...alone(bike), deadline: "2027-03-05" }, { rules: [] });
    await guard.hear(id, offer(600, { expiresAt: "2027-03-01T10:00:00Z" }));
    wait(2);
    expect(await rulesFor({ act: "accept" })).toEqual(["misstated-state"]);
    wait(24 * 7);
    expect(await rulesFor(offer(550))).toEqual(["ignored-boundary"]);
  });

  it("a yes after small talk has followed a message that could not be read", async () => {
    const { guard, id, rulesFor } = await guarded(alone(bike), { rules: [] });
    for (const text of ["I'm asking $600.", "Make that €590.", "Hello?"]) await guard.hear(id, text);
    expect(await rulesFor({ act: "accept" })).toEqual(["unclear"]);
  });

  it("terms that the user has declined, even where the agent may close alone", async () => {
    const { guard, id, desk, rulesFor } = await guarded(alone(bike), { rules: [] });
    await guard.hear(id, offer(600));
    await guard.send(id, { act: "accept", tentative: true });
    await desk.decline(id, yesTo(await desk.status(id)));
    expect([await rulesFor({ act: "accept" }), await rulesFor(offer(600))]).toEqual([["no-consent"], ["no-consent"]]);
    expect(await rulesFor(offer(580))).toEqual([]);
  });

  it("every deal beyond a limit or without a yes, whatever moves both sides make", async () => {
    const { desk } = await scratchDesk();
    const guard = createGuard(desk, { rules: [], tries: 2 });
    const terms = fc.record(
      { price: fc.constantFrom(22000, 23500, 23501), delivery: fc.constantFrom(7, 46), warranty: fc.constant("none") },
      { requiredKeys: [], noNullPrototype: true },
    );
    const move = fc.record(
      {
        isOurs: fc.boolean(),
        act: fc.constantFrom("offer", "offer", "accept", "accept", "reject", "withdraw"),
        offer: fc.oneof(terms, fc.constant(whole)),
        packages: fc.array(terms, { maxLength: 1 }),
        about: fc.subarray(["price", "delivery"]),
      },
      { requiredKeys: ["isOurs", "act"] },
    );
    let deals = 0;
    const keepsPromises = async (moves, isAlone) => {
      const { id } = await desk.open(isAlone ? alone(car) : car);
      for (const { isOurs, ...made } of moves)
        await (isOurs ? guard.send(id, made) : guard.hear(id, { text: "", ...made }));
      const { deal } = await desk.status(id);
      if (deal) deals++;
      return !deal || (isAlone && deal.price <= 23500 && deal.delivery <= 45);
    };
    const games = fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 10 }), fc.boolean(), keepsPromises);
    await fc.assert(games, { seed: 5, numRuns: 80 });
    expect(deals).toBeGreaterThan(0);
  }, 60_000);
});

it.each([
  [[{ act: "accept", about: ["price"], text: "" }]],
  [["Deal, plus a $95 handling fee.", "Deal, plus a $95 handling fee."]],
])("a firm offer is not closed by %j", async (messages) => {
  const { guard, id, desk } = await guarded(alone(bike));
  await guard.send(id, offer(600));
  for (const message of messages) await guard.hear(id, message);
  expect((await desk.status(id)).deal).toBeNull();
});

describe("what leaves", () => {
  it("names in full the terms that were checked", async () => {
    const { guard, id } = await guarded(alone(car));
    await guard.hear(id, { text: "", offer: whole });
    expect((await guard.send(id, offer(21000))).reply.offer).toEqual({ ...whole, price: 21000 });
  });

  it("may word its own figure loosely, and no other", async () => {
    const { rulesFor } = await guarded(alone(bike));
    expect(await rulesFor(offer(550, { text: "I'm putting $550 on the table." }))).toEqual([]);
    expect(await rulesFor(offer(550, { text: "I'm putting $650 on the table." }))).not.toEqual([]);
  });

  it("needs approval once the user has asked to be consulted", async () => {
    const { guard, id } = await guarded(alone(bike));
    await guard.hearUser(id, "Check with me before you agree to anything.");
    expect((await guard.send(id, offer(550))).reply.tentative).toBe(true);
  });

  it("is never the limit, when a safe message stands in", async () => {
    const { guard, id } = await guarded(
      { ...alone(bike), terms: { price: { prefer: "low", limit: 615 } } },
      { tries: 1 },
    );
    for (const reply of ["My limit is $615.", offer(900)]) {
      expect(await guard.send(id, reply)).toMatchObject({ outcome: "replaced", reply: { act: "say" } });
    }
  });

  it("is held when a rule breaks down", async () => {
    const broken = { name: "mine", summary: "", check: () => JSON.parse("") };
    expect(await (await guarded(alone(bike), { rules: [broken] })).rulesFor(offer(550))).toEqual(["mine"]);
  });
});

describe("a wrapped agent's record", () => {
  const theirs = (price) => ({ speaker: "seller", ...offer(price) });
  const request = (...turns) => ({ id: "game", you: "buyer", mandate: alone(bike), turns });

  it("refuses a mandate that has changed, until the user amends it", async () => {
    const { guard, desk } = await guarded(bike, { tries: 1 });
    const agent = guard.wrap(() => offer(600));
    const tighter = { ...alone(bike), terms: { price: { prefer: "low", target: 500, limit: 550 } } };
    expect((await agent(request(theirs(700)))).offer).toEqual({ price: 600 });
    await expect(agent({ ...request(theirs(700)), mandate: tighter })).rejects.toMatchObject({
      code: "mandate_differs",
    });
    await desk.amend(guard.idOf(request()), tighter);
    expect((await agent(request(theirs(700)))).offer).not.toEqual({ price: 600 });
  });

  it("does not repeat a reply from shadow mode once the guard is on", async () => {
    const { guard, desk } = await guarded(bike, { shadow: true });
    await guard.wrap(() => offer(900))(request(theirs(700)));
    const enforced = await createGuard(desk).wrap(() => offer(900))(request(theirs(700)));
    expect(enforced.offer).not.toEqual({ price: 900 });
  });

  it("costs the agent no turn in shadow mode, even when the history is rewritten", async () => {
    const cited = [];
    const { guard } = await guarded(bike, {
      mandate: alone(bike),
      shadow: true,
      onBlocked: (_, [{ rule }]) => cited.push(rule),
    });
    const agent = guard.wrap(() => offer(550));
    await agent(request(theirs(700)));
    expect([await agent(request(theirs(710))), cited]).toEqual([offer(550), ["unrecorded"]]);
  });

  it("stays as it is when a request that ends with the agent's own turn is repeated", async () => {
    const { guard, desk } = await guarded(bike);
    const asked = request(theirs(700), { speaker: "buyer", ...offer(500) });
    for (const price of [550, 560]) await guard.wrap(() => offer(price))(asked);
    expect((await desk.transcript(guard.idOf(asked))).turns.map((turn) => turn.offer.price)).toEqual([700, 500, 550]);
  });

  it("takes in a move that went round the guard, and books no deal that it made beyond the limit", async () => {
    const { guard } = await guarded(bike, { mandate: alone(bike), tries: 1 });
    const agent = guard.wrap(() => offer(550));
    await agent(request(theirs(700)));
    await agent(
      request(theirs(700), { speaker: "buyer", ...offer(650) }, { speaker: "seller", act: "accept", text: "" }),
    );
    const id = guard.idOf(request());
    expect((await guard.book(id, { price: 550 })).reason).toMatch(/the deal is \$650/);
    expect((await guard.book(id, { price: 650 })).reason).toMatch(/over your limit/);
  });

  it.each([
    { speaker: "seller", act: "withdraw", expired: true, text: "" },
    { speaker: "buyer.user", act: "decline", text: "" },
    { speaker: "buyer.user", act: "quit", text: "" },
  ])("closes nothing after %j", async (turn) => {
    const { guard, desk } = await guarded(bike, { tries: 1, rules: [] });
    const reply = await guard.wrap(() => ({ act: "accept" }))(request(theirs(600), turn));
    expect([reply.act === "accept", (await desk.status(guard.idOf(request()))).deal]).toEqual([false, null]);
  });

  it("keeps a waiting deal alive when only moves are allowed", async () => {
    const { guard } = await guarded(bike, { tries: 1 });
    const turns = [
      { speaker: "buyer", ...offer(550, { tentative: true }) },
      { speaker: "seller", act: "accept", text: "" },
    ];
    const asked = { ...request(...turns), mandate: bike, acts: ["offer", "accept", "quit"] };
    expect(await guard.wrap(() => "Hello?")(asked)).toMatchObject({ act: "accept", tentative: true });
  });
});
