// Times `receive` as a whole process beside `node -e 0`, and the rules of the table in this process.
// Usage: npm run build && npx tsx bench/desk/speed.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BUYER } from "../../src/cli/demo/purchase.ts";
import { contextOf } from "../../src/deal/context.ts";
import { packageFile } from "../../src/formats/package-files.ts";
import { applyTurn } from "../../src/record/apply-turn.ts";
import { reduce, start } from "../../src/record/negotiation.ts";
import { emptyTable } from "../../src/record/table.ts";
import type { Turn } from "../../src/record/turn.ts";

const home = mkdtempSync(join(tmpdir(), "dealwright-bench-"));
const env = { ...process.env, DEALWRIGHT_HOME: home };
const bin = packageFile("bin", "dealwright.js");
const node = (args: string[], input = ""): string =>
  execFileSync(process.execPath, args, { env, input, encoding: "utf8" });
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

function millisecondsOf(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

writeFileSync(join(home, "car.json"), JSON.stringify(BUYER));
const [bare, receive]: [number[], number[]] = [[], []];
for (let negotiation = 0; negotiation < 8; negotiation++) {
  const { id } = JSON.parse(node([bin, "open", join(home, "car.json"), "--json"]));
  for (const price of [24900, 24500, 24200, 23900, 23700]) {
    const text = `Thanks for coming in. I can do $${price} with a 1 year warranty, delivered in 30 days.`;
    bare.push(millisecondsOf(() => node(["-e", "0"])));
    receive.push(millisecondsOf(() => node([bin, "receive", id, "--json"], text)));
  }
}
rmSync(home, { recursive: true });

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
  nodeMs: Math.round(median(bare)),
  receiveMs: Math.round(median(receive)),
  allowedMs: Math.round(3 * median(bare) + 150),
  tableTurnsPerSecond: perSecond(() => turns.reduce(applyTurn, emptyTable(context))),
  negotiationEventsPerSecond: perSecond(() => events.reduce(reduce, opened)),
});
