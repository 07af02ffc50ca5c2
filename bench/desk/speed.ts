// Times the rules of the table, and the whole reducer.
// Usage: npx tsx bench/desk/speed.ts
import { BUYER } from "../../src/cli/demo/purchase.ts";
import { contextOf } from "../../src/deal/context.ts";
import { applyTurn } from "../../src/record/apply-turn.ts";
import { reduce, start } from "../../src/record/negotiation.ts";
import { emptyTable } from "../../src/record/table.ts";
import type { Turn } from "../../src/record/turn.ts";

function millisecondsOf(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

const GAMES = 20_000;
const turns = Array.from({ length: 200 }, (_, index): Turn => {
  const offer = { price: 20000 + index, delivery: 14, warranty: "none" };
  return { speaker: index % 2 ? "dealer" : "buyer", act: "offer", offer, text: "" };
});
const events = turns.map((turn) => ({ type: "turn" as const, turn }));
const context = contextOf(BUYER);
const opened = start({
  type: "opened",
  id: "n",
  role: "buyer",
  context,
  mandates: { buyer: { ...BUYER, approval: "within-limits" } },
});
const perSecond = (playGame: () => unknown): number =>
  Math.round(
    (GAMES * turns.length * 1000) / millisecondsOf(() => Array.from({ length: GAMES }, () => playGame() !== null)),
  );

console.log({
  tableTurnsPerSecond: perSecond(() => turns.reduce(applyTurn, emptyTable(context))),
  negotiationEventsPerSecond: perSecond(() => events.reduce(reduce, opened)),
});
