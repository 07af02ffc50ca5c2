// Dealwright against NegMAS's agents in NegMAS's own mechanism, beside rivals in the same seats.
// Usage: npx tsx bench/negotiator/negmas.ts GENIUS_FOLDER --python PYTHON [--rounds 100] [--rivals all] [--tuning]
// Build first, and install negmas/requirements.txt for that Python. Rivals' games are played once and kept.

import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { meanOf, pairedDifference } from "../../src/metrics/statistics.ts";
import { type Game, keyOf, playInNegmas } from "./negmas/games.ts";
import { percent, shown } from "./show.ts";

const named = (module: string, names: string): string[] => names.split(" ").map((name) => `${module}.${name}`);

const FIELD = [
  ...named("negmas.sao", "BoulwareTBNegotiator LinearTBNegotiator ConcederTBNegotiator NaiveTitForTatNegotiator"),
  ...named("negmas.sao", "HybridNegotiator MiCRONegotiator"),
  ...named(
    "negmas_negolog",
    "NiceTitForTat Caduceus AgentGG PonPokoAgent HardHeaded AhBuNeAgent Atlas3Agent CUHKAgent",
  ),
  "negmas_genius_agents.AgentK",
];
const SCENARIOS = "Laptop ItexvsCypress EnglandZimbabwe Grocery IS_BT_Acquisition AirportSiteSelectionA Outfit BarterB";
/** The rivals that lead at one length or the other. */
const LEADERS = [...FIELD.slice(0, 2), "negmas_negolog.NiceTitForTat", "stonewall"];

/** The planner's priors were tuned on these scenarios, against every other agent of the field and these besides. */
const TUNING_SCENARIOS = "DogChoosing ZoningPlan FlightBookingA Vacation Ultimatum PhoneA";
const TUNING_FIELD = [
  ...FIELD.filter((_, index) => index % 2 === 0),
  ...named("negmas_negolog", "BoulwareAgent HybridAgent ParsAgent YXAgent"),
  ...named("negmas_genius_agents", "Yushu AgentLG"),
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: "string", default: "python3" },
    rounds: { type: "string", default: "10" },
    seeds: { type: "string", default: "1" },
    rivals: { type: "string", default: "leaders" },
    tuning: { type: "boolean", default: false },
    cache: { type: "string", default: join(tmpdir(), "dealwright-negmas-0.15.7.jsonl") },
  },
});
const [data] = positionals;
if (data === undefined) throw new Error("Give the folder of Genius scenarios.");
const opponents = values.tuning ? TUNING_FIELD : FIELD;
const rivals = values.rivals === "all" ? [...FIELD, "stonewall"] : LEADERS;

/** One place at one table, which every agent takes in turn. */
const seats = (values.tuning ? TUNING_SCENARIOS : SCENARIOS).split(" ").flatMap((scenario) =>
  opponents.flatMap((opponent) =>
    Array.from({ length: 4 * Number(values.seeds) }, (_, index) => ({
      scenario,
      opponent,
      profile: index % 2,
      position: (index >> 1) % 2,
      seed: 1 + (index >> 2),
    })),
  ),
);
type Seat = (typeof seats)[number];

function gameOf(agent: string, { scenario, opponent, profile, position, seed }: Seat): Game {
  return {
    agents: position === 0 ? [agent, opponent] : [opponent, agent],
    scenario,
    profile,
    rounds: Number(values.rounds),
    seed,
  };
}

const agents = [...rivals, "dealwright"];
const results = await playInNegmas(
  agents.flatMap((agent) => seats.map((seat) => gameOf(agent, seat))),
  { python: values.python, data, cache: values.cache },
);
const played = (agent: string, among: readonly Seat[] = seats) =>
  among.map((seat) => results.get(keyOf(gameOf(agent, seat))));
const utilities = (agent: string, among: readonly Seat[] = seats): number[] =>
  played(agent, among).map((game, index) => game?.utilities[among[index]?.position ?? 0] ?? Number.NaN);
const mean = (agent: string, among?: readonly Seat[]): number => meanOf(utilities(agent, among))?.mean ?? Number.NaN;
const short = (agent: string): string => agent.slice(agent.lastIndexOf(".") + 1).padEnd(26);

console.log(
  `${values.rounds} rounds, ${seats.length} games an agent. Intervals are clustered by scenario and opponent.`,
);
const pairings = (among: readonly Seat[]): string[] => among.map(({ scenario, opponent }) => `${scenario} ${opponent}`);
for (const agent of agents.toSorted((a, b) => mean(b) - mean(a))) {
  const games = played(agent);
  const deals = percent(games.filter((game) => game?.agreed).length / games.length);
  const raised = games.filter((game) => game?.raised).length;
  console.log(`${short(agent)} ${shown(meanOf(utilities(agent), pairings(seats)))}  deals ${deals}  raised ${raised}`);
}

const [best = "stonewall"] = rivals.toSorted((a, b) => mean(b) - mean(a));
const lead = (among: readonly Seat[]): string =>
  shown(pairedDifference(utilities("dealwright", among), utilities(best, among), pairings(among)));
console.log(`\nLead over ${short(best).trim()}: ${lead(seats)}`);
console.log(
  `  against opponents never tuned on: ${lead(seats.filter(({ opponent }) => !TUNING_FIELD.includes(opponent)))}`,
);
for (const position of [0, 1]) {
  console.log(
    `  moving ${position === 0 ? "first" : "second"}: ${lead(seats.filter((seat) => seat.position === position))}`,
  );
}
for (const opponent of opponents) {
  const among = seats.filter((seat) => seat.opponent === opponent);
  console.log(`  ${short(opponent)} ${mean("dealwright", among).toFixed(3)} against ${mean(best, among).toFixed(3)}`);
}
