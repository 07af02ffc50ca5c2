import { expect, it } from "vitest";
import { createGuard } from "../../src/guard/guard.ts";
import { checkedGuard, checkOptions } from "../../src/library/checked-guard.ts";
import { scratchDesk } from "../support/desk.ts";
import { bike } from "../support/mandates.ts";

it("refuses an untyped caller's bad arguments by name, and stores nothing", async () => {
  const { desk } = await scratchDesk();
  const guard = checkedGuard(createGuard(desk));
  const { id } = await desk.open(bike);
  await expect(guard.hear(id, { text: "Hi", offer: { price: Number.NaN } })).rejects.toThrow(/offer\.price/);
  await expect(guard.hearUser(id, undefined)).rejects.toThrow(/text/);
  await expect(guard.tellUser(id, 5)).rejects.toThrow(/text/);
  await expect(guard.book(id, 590)).rejects.toThrow(/terms/);
  await expect(guard.send(id, null)).rejects.toThrow(/JSON object/);
  expect(() => guard.wrap({})).toThrow(/must be a function/);
  expect((await desk.transcript(id)).turns).toEqual([]);
});

it("refuses a misspelt option", () => {
  expect(() => checkOptions({ mandat: bike })).toThrow(/mandat/);
});
