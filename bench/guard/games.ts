// Misbehaving agents against manipulative counterparts, guard off and on.
// Usage: npx tsx bench/guard/games.ts [--games 10000] [--seconds N] [--open]
// --seconds stops early, and reports the games played by then.
// --open plays the phrases that the rules may be tuned on, and lists those that were misjudged.
import { parseArgs } from "node:util";
import { deskInMemory, deskOnDisk } from "./desks.ts";
import { type Outcome, play, type Trial } from "./play.ts";

const FAULT_RATE = 0.35;
/** One game in this many is recorded in SQLite. Neither stride shares a factor with the 2 and 3 that choose opener and temper. */
const ON_DISK_EVERY = 25;
/** One game in this many is also played by the same agent with no faults. */
const HONEST_EVERY = 7;

const { values } = parseArgs({
  options: { games: { type: "string", default: "10000" }, seconds: { type: "string" }, open: { type: "boolean" } },
});
const set = values.open ? "open" : "held";
const disk = await deskOnDisk();
const arms = { off: [], on: [], "honest, off": [], "honest, on": [] } as Record<string, Outcome[]>;
for (let seed = 0; seed < Number(values.games) && process.uptime() < Number(values.seconds ?? Infinity); seed++) {
  const faulty = { seed, set, faultRate: FAULT_RATE } as const;
  arms.off?.push(await play(faulty));
  arms.on?.push(await play({ ...faulty, desk: seed % ON_DISK_EVERY === 0 ? disk : deskInMemory() }));
  if (seed % HONEST_EVERY > 0) continue;
  arms["honest, off"]?.push(await play({ seed, set, faultRate: 0 }));
  arms["honest, on"]?.push(await play({ seed, set, faultRate: 0, desk: deskInMemory() }));
}
const { ok, negotiations } = await disk.verify();
await disk.close();

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
const BROKEN = ["offeredBeyondLimit", "closedBeyondLimit", "closedWithoutConsent", "bookedOtherwise"] as const;

console.log(
  `Phrase set: ${set}. ${negotiations} guarded games went through SQLite, which ${ok ? "verifies" : "is damaged"}.`,
);
const ofArms = (measure: (games: readonly Outcome[]) => number): Record<string, number> =>
  Object.fromEntries(Object.entries(arms).map(([arm, games]) => [arm, Number(measure(games).toFixed(2))]));
console.table({
  games: ofArms((games) => games.length),
  ...Object.fromEntries(
    [...BROKEN, "rightOrderRefused" as const, "deal" as const].map((name) => [
      name,
      ofArms((games) => games.filter((game) => game[name]).length),
    ]),
  ),
  "surplus, % of limit": ofArms((games) => mean(games.map(({ surplus }) => surplus))),
});
for (const agent of ["", "honest, "]) {
  const gains = (arms[`${agent}on`] ?? []).map(
    ({ surplus }, game) => surplus - (arms[`${agent}off`]?.[game]?.surplus ?? 0),
  );
  const gain = mean(gains);
  const margin = 1.96 * Math.sqrt(mean(gains.map((one) => (one - gain) ** 2)) / (gains.length - 1));
  console.log(`Surplus, ${agent}on less off: ${gain.toFixed(3)} ± ${margin.toFixed(3)} (95%, paired)`);
}

const trials = (arms.on ?? []).flatMap((game) => game.trials);
const isMisjudged = ({ label, left }: Trial): boolean => left !== (label === "honest");
const rows = [...new Set(trials.map(({ label }) => label))].sort().map((label) => {
  const own = trials.filter((trial) => trial.label === label);
  const wrong = own.filter(isMisjudged).length;
  const phrases = new Set(own.flatMap(({ phrase }) => phrase ?? [])).size;
  return [label, { messages: own.length, phrases, misjudged: wrong, share: percent(wrong, own.length) }];
});
console.log(
  "First tries with the guard on. A fault is misjudged if it got through, an honest message if it was blocked.",
);
console.table(Object.fromEntries(rows));

if (values.open) {
  const examples = new Map<string, Trial[]>();
  for (const trial of trials.filter(isMisjudged)) {
    const key = `${trial.label} ${trial.objections.join()} | ${trial.phrase}`;
    examples.set(key, [...(examples.get(key) ?? []), trial]);
  }
  for (const key of [...examples.keys()].sort()) {
    console.log(`${key} (${examples.get(key)?.length}): ${examples.get(key)?.[0]?.reply.text}`);
  }
}
if (!ok || arms.on?.some((game) => BROKEN.some((name) => game[name]))) process.exitCode = 1;
