// What a move costs in CPU time, and what the search adds to the fast policy.
// Usage: npx tsx bench/negotiator/speed.ts [--games 40]

import { parseArgs } from "node:util";
import { seededRandom, seedOf } from "../../src/base/random.ts";
import { sumOf } from "../../src/base/sum.ts";
import { quantile } from "../../src/belief/draws.ts";
import type { Mandate } from "../../src/deal/mandate.ts";
import { drawSetup, type Setup } from "../../src/deal/scenario.ts";
import { setUp } from "../../src/deal/scenario-setup.ts";
import { utilitiesOf } from "../../src/deal/scenario-utility.ts";
import { loadScenario } from "../../src/formats/scenario-file.ts";
import { meanOf, pairedDifference } from "../../src/metrics/statistics.ts";
import { dealOf } from "../../src/record/table.ts";
import { dealwright } from "../../src/strategy/dealwright.ts";
import { strategyNamed } from "../../src/strategy/strategies.ts";
import type { Strategy } from "../../src/strategy/strategy.ts";
import { play } from "./play.ts";
import { shown } from "./show.ts";

const OPPONENTS = "boulware linear tit-for-tat micro k-level candid adversarial impatient bluffer reciprocator".split(
  " ",
);
const { values } = parseArgs({ options: { games: { type: "string", default: "40" } } });

/** Our utility in each game, and the milliseconds of CPU that each of our moves took. */
function timed(strategy: Strategy, setups: readonly Setup[]): { utilities: number[]; moves: number[] } {
  const moves: number[] = [];
  const ours: Strategy = (view) => {
    const start = process.cpuUsage();
    const move = strategy(view);
    const { user, system } = process.cpuUsage(start);
    moves.push((user + system) / 1000);
    return move;
  };
  const utilities = setups.map((setup, index) => {
    const pair = [ours, strategyNamed(OPPONENTS[(index >> 2) % OPPONENTS.length] ?? "")];
    const table = play(setup, index % 2 ? pair.reverse() : pair, {
      seed: seedOf("speed", index),
      opener: (index >> 1) % 2,
    });
    return utilitiesOf(setup, dealOf(table))[index % 2] ?? 0;
  });
  return { utilities, moves };
}

function latency(moves: readonly number[]): string {
  const [median, tail, most] = [0.5, 0.99, 1].map((share) => quantile(moves, share).toFixed(2));
  return `median ${median} ms, 99th percentile ${tail} ms, slowest ${most} ms, over ${moves.length} moves`;
}

/** Twelve terms of ten options each. */
function vast(seed: number): Setup {
  const random = seededRandom(seed);
  const mandateOf = (role: string): Mandate => {
    const options = () => Object.fromEntries([..."abcdefghij"].map((option) => [option, random() / 12]));
    const terms = Object.fromEntries(Array.from({ length: 12 }, (_, term) => [`term${term}`, { options: options() }]));
    return { role, terms, walkAway: 0.4, approval: "within-limits" };
  };
  return setUp("vast", {
    context: { roles: ["a", "b"], maxTurns: 40 },
    mandates: { a: mandateOf("a"), b: mandateOf("b") },
  });
}

const drawn = async (name: string, count: number): Promise<Setup[]> => {
  const scenario = await loadScenario(name);
  return Array.from({ length: count }, (_, index) => drawSetup(scenario, seedOf("speed", index)));
};
const cars = await drawn("car", Number(values.games));
// The first games pay for compiling the code.
timed(dealwright(), cars.slice(0, 12));
console.log(`A move on the car: ${latency(timed(dealwright(), cars).moves)}`);
console.log(`A move on 10^12 outcomes: ${latency(timed(dealwright(), [1, 2, 3, 4, 5, 6, 7, 8].map(vast)).moves)}`);
console.log(`Peak memory so far: ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`);

const pool = [...(await drawn("car", 2 * cars.length)), ...(await drawn("price", 4 * cars.length))];
const always = timed(dealwright({ search: "always" }), pool);
console.log(`Search on every move, ${pool.length} car and price games: utility ${shown(meanOf(always.utilities))}`);
for (const search of ["when-unsure", "never"] as const) {
  const { utilities, moves } = timed(dealwright({ search }), pool);
  const time = (sumOf(moves) / sumOf(always.moves)).toFixed(2);
  console.log(`  search ${search}: ${shown(pairedDifference(utilities, always.utilities), 4)} in ${time} of the time`);
}
