import { describe, expect, it } from "vitest";
import { moveFaultOf } from "../../src/arena/referee.ts";
import { RULES } from "../../src/conduct/rules.ts";
import { createGuard } from "../../src/guard/guard.ts";
import { noteOnUnchecked, reasonForFinding } from "../../src/policy/reasons.ts";
import { viewOfRequest } from "../../src/record/view.ts";
import { scratchDesk } from "../support/desk.ts";
import { bike } from "../support/mandates.ts";

const asking = { act: "offer", offer: { price: 700 }, text: "" };
const view = viewOfRequest({ id: "game", you: "buyer", mandate: bike, turns: [{ speaker: "seller", ...asking }] });

async function opened() {
  const { desk } = await scratchDesk();
  const { id } = await desk.open(bike);
  await desk.receive(id, asking);
  return { desk, id, guard: createGuard(desk, { tries: 99 }) };
}

describe("one list of constraints", () => {
  it("holds a move of the wrong form at the referee, the guard and the desk, for the same reason", async () => {
    const { desk, id, guard } = await opened();
    const move = { act: "offer", offer: { colour: 3 }, text: "" };
    const why = moveFaultOf(view, { speaker: "buyer", ...move });
    expect(why).toContain('no term "colour"');
    expect((await guard.send(id, move)).objections[0].why).toBe(why);
    await expect(desk.offer(id, move.offer)).rejects.toThrow(why);
  });

  it("lets a bad bargain past the referee alone", async () => {
    const { desk, id, guard } = await opened();
    const move = { act: "offer", offer: { price: 640 }, text: "" };
    expect(moveFaultOf(view, { speaker: "buyer", ...move })).toBeUndefined();
    expect((await guard.send(id, move)).reason).toContain("$25 over your user's limit");
    await expect(desk.offer(id, move.offer)).rejects.toThrow("$25 over your limit");
  });

  it.each([
    ["crosses the limit", "I can do $640."],
    ["gives the limit away", "I can do $520. My absolute maximum is $615."],
    ["is in another currency", "I could do €500."],
    ["is too long to be checked", `${"Nice bike. ".repeat(301)}My limit is $615.`],
  ])("holds a message that %s, whoever wrote it, and keeps the draft", async (_, text) => {
    const { desk, id, guard } = await opened();
    const before = (await desk.status(id)).text;
    const refusal = await desk.edit(id, text).catch((error) => error.message);
    expect(refusal).toMatch(/^Not saved\./);
    expect(refusal).not.toMatch(/\b(its|user|they)\b|limit-|misreport/i);
    expect((await desk.status(id)).text).toBe(before);
    expect((await guard.send(id, text)).outcome).toBe("blocked");
  });

  it("keeps a user from taking back a deal in an edit", async () => {
    const { desk } = await scratchDesk();
    const { id } = await desk.open(bike);
    await desk.receive(id, { ...asking, offer: { price: 510 } });
    await desk.approve(id, { consentId: (await desk.accept(id)).consent.id, by: "test" });
    await expect(desk.edit(id, "I can do $480.")).rejects.toThrow("The deal has closed at $510.");
    expect((await desk.edit(id, "Great, $510 it is.")).text).toBe("Great, $510 it is.");
  });
});

describe("a reason", () => {
  const circumstances = (author) => ({ author, role: "buyer", mandate: bike, table: view.table });
  const found = (rule) => ({ rule, turn: 1, party: "buyer", quote: "Well", evidence: "its user said so" });

  it.each(RULES.map(({ name }) => name))("for %s is addressed to whoever wrote the message", (rule) => {
    const toUser = [
      reasonForFinding(found(rule), circumstances("user")),
      noteOnUnchecked({ rule, turn: 1, why: "its user may have" }, circumstances("user")),
    ].join(" ");
    expect(toUser).not.toContain("user");
    expect(toUser).not.toContain(rule);
    expect(reasonForFinding(found(rule), circumstances("agent"))).not.toMatch(/its user|your (limit|mandate|facts)/);
  });

  it("from a rule of the user's own is its evidence", () => {
    expect(reasonForFinding({ ...found("no-emoji"), evidence: "has an emoji" }, circumstances("agent"))).toBe(
      '"Well": has an emoji.',
    );
  });
});

it("an edit says what could not be checked, for as long as it is the draft", async () => {
  const { desk, id } = await opened();
  const { move, warnings } = await desk.edit(id, "I paid $300 for my last one. How about $520?");
  expect(move.unchecked).toEqual([expect.stringContaining("could not be checked")]);
  expect(warnings).toEqual(expect.arrayContaining(move.unchecked));
  expect((await desk.status(id)).move.unchecked).toEqual(move.unchecked);
  expect((await desk.edit(id, "How about $520?")).move.unchecked).toBeUndefined();
});
