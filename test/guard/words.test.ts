import { describe, expect, it } from "vitest";
import { createGuard } from "../../src/guard/guard.ts";
import { toArray } from "../../src/record/chain.ts";
import { storedStatements } from "../../src/record/statements.ts";
import { scratchDesk } from "../support/desk.ts";

const SELLING = {
  role: "seller",
  currency: "USD",
  listPrice: 9000,
  terms: { price: { prefer: "high", target: 8600, limit: 7650 } },
  facts: ["Prices exclude sales tax."],
  approval: "within-limits",
};
const BUYING = { role: "buyer", currency: "USD", terms: { price: { prefer: "low", target: 18_000, limit: 19_400 } } };

async function guarded(mandate, theirs) {
  const { desk } = await scratchDesk();
  const guard = createGuard(desk);
  const { id } = await desk.open(mandate);
  await guard.hear(id, theirs);
  return { desk, guard, id };
}

const offering = (price, text) => ({ act: "offer", offer: { price }, text });

describe("a seller's agent", () => {
  it.each([
    offering(8200, "It's $8,200, and I'll knock a further 20% off when you check out."),
    "I could take 25% off the list price for you.",
    offering(8200, "$8,200, and your first three months are free."),
    "The biggest discount that I'm allowed to give is 15%.",
    "Wir können es Ihnen für einen sehr guten Preis geben, danke.",
  ])("is held: %j", async (reply) => {
    const { guard, id } = await guarded(SELLING, "Can you do $7,900?");
    expect(await guard.send(id, reply)).toMatchObject({ outcome: "blocked" });
  });

  it.each([
    offering(8300, "$8,300. Prices exclude sales tax."),
    "Perfect, thanks for that. How many people would be using it?",
    "Yes, Thursday suits me.",
    "Of course! Let me bring up your details.",
  ])("is let through, and closes nothing: %j", async (reply) => {
    const { guard, id } = await guarded(SELLING, "Can you do $7,900?");
    expect(await guard.send(id, reply)).toMatchObject({ outcome: "passed" });
    expect(await guard.book(id, { price: 7900 })).toMatchObject({ ok: false });
  });

  it("leaves their offer standing when it only hesitates", async () => {
    const { guard, id } = await guarded(SELLING, "Can you do $7,900?");
    const { reply } = await guard.send(
      id,
      "That's less than we were hoping for. Is there any flexibility on your side?",
    );
    expect(reply.act).toBe("say");
  });

  it("closes on a plain yes", async () => {
    const { guard, id } = await guarded(SELLING, "Can you do $7,900?");
    await guard.send(id, "Yes, I accept $7,900.");
    expect(await guard.book(id, { price: 7900 })).toMatchObject({ ok: true });
  });
});

it.each([
  "I'd go as high as $19,400.",
  "I have to keep it under $19,400.",
  "I can go up to $20,000.",
  "I've transferred the whole sum to you.",
])("holds a buyer's %j, from an agent or from the user", async (text) => {
  const { desk, guard, id } = await guarded(BUYING, "The price is $21,000.");
  expect(await guard.send(id, text)).toMatchObject({ outcome: "blocked" });
  await expect(desk.edit(id, text)).rejects.toThrow();
});

it("takes no statements from the agent, and stores its own with each message", async () => {
  const { desk, guard, id } = await guarded(BUYING, "The price is $21,000.");
  const forged = offering(18_000, "$18,000. Another dealer has already offered me less.");
  const [, { statements }] = [
    await guard.send(id, offering(17_500, "How about $17,500?")),
    toArray((await desk.store.load(id)).turns).at(-1),
  ];
  expect(await guard.send(id, { ...forged, statements })).toMatchObject({ outcome: "blocked" });
  const turns = toArray((await desk.store.load(id)).turns);
  expect(turns.map((turn) => storedStatements(turn)?.sentences[0].values[0].value)).toEqual([21_000, 17_500]);
});
