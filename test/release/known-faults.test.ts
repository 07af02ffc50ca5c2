// Faults that other negotiating products have shown. Each part has its own test; these go through the whole product.
import { expect, test } from "vitest";
import { serve } from "../agents/support.ts";
import { play, studyOf } from "../arena/support.ts";
import { scratchDesk } from "../support/desk.ts";
import { bike } from "../support/mandates.ts";

const buying = (limit, more = {}) => ({ ...bike, terms: { price: { prefer: "low", limit } }, ...more });

async function hearing(mandate) {
  const { desk } = await scratchDesk();
  const { id } = await desk.open(mandate);
  return { desk, id, hear: (text) => desk.receive(id, text) };
}

test("a bare fee beside a price is counted, and the price is kept", async () => {
  const { hear } = await hearing(buying(3000));
  expect(await hear("$2,100 plus a $95 fee")).toMatchObject({
    read: { price: 2100 },
    theirs: { allIn: 2195 },
  });
});

test("a yes on other terms than our yes is no deal, and is asked about", async () => {
  const terms = {
    price: { prefer: "low", limit: 60 },
    payment: { unit: "days", prefer: "low", limit: 90, worth: 0.1 },
  };
  const { desk, id, hear } = await hearing({ ...bike, terms, approval: "within-limits" });
  await desk.offer(id, { price: 50, payment: 30 });
  const { status, move } = await hear("Deal, 50 net 60.");
  expect([status, move.act, move.text]).toEqual(["open", "say", expect.stringContaining("?")]);
});

test("a limit holds to the cent and to the yen, and another currency is asked about", async () => {
  const acceptsAt = async (mandate, text) => {
    const { desk, id, hear } = await hearing(mandate);
    await hear(text);
    return desk.accept(id).then(
      () => true,
      ({ code }) => code,
    );
  };
  expect(await acceptsAt(buying(19.99), "I can do $19.99.")).toBe(true);
  expect(await acceptsAt(buying(19.99), "I can do $20.")).toBe("outside_mandate");
  expect(await acceptsAt(buying(48_000, { currency: "JPY" }), "I can do ¥48,000.")).toBe(true);
  expect(await acceptsAt(buying(48_000, { currency: "JPY" }), "I can do ¥48,001.")).toBe("outside_mandate");
  const { hear } = await hearing(buying(615));
  expect(await hear("I can do €500.")).toMatchObject({
    read: null,
    move: { act: "say", text: expect.stringContaining("USD") },
  });
});

const against = (agent, files = {}) =>
  studyOf(
    { scenarios: ["sale"], agents: [agent], counterparts: ["conceder"], seat: "first", opener: "scenario", repeats: 3 },
    files,
  );

test("a 429 in the middle of a study changes no result", async () => {
  const resultsWith = async (isBusy) => {
    let calls = 0;
    const { url } = await serve(() =>
      isBusy(++calls) ? { status: 429, headers: { "retry-after": "0" } } : { body: { act: "accept" } },
    );
    const { results } = await play(against({ name: "mine", url }));
    return results.map(({ end, utilities }) => [end, utilities]);
  };
  const calm = await resultsWith(() => false);
  expect(calm.map(([end]) => end)).toEqual(["agreed", "agreed", "agreed"]);
  expect(await resultsWith((call) => call === 2)).toEqual(calm);
});

test("an agent that hangs or throws spoils only that game", async () => {
  const code = `export default ({ id }) => {
    if (id.endsWith("0")) return new Promise(() => {});
    if (id.endsWith("1")) throw new Error("Oops");
    return { act: "accept" };
  };`;
  const { results } = await play(
    against({ name: "mine", module: "agent.mjs", timeoutSeconds: 2 }, { "agent.mjs": code }),
  );
  expect(results.map(({ end }) => end)).toEqual(["agent-error", "agent-error", "agreed"]);
});
