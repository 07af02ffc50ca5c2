// How people, language models and our negotiator open and concede, by the same instruments.
// Usage: npx tsx bench/metrics/concessions.ts DATA [REPEATS]
import { join } from "node:path";
import { readTranscripts } from "../../src/formats/transcripts.ts";
import { gameOf } from "../../src/metrics/game.ts";
import { METRICS } from "../../src/metrics/metrics.ts";
import { Scoreboard } from "../../src/metrics/scoreboard.ts";
import { formatEstimate } from "../../src/report/format.ts";
import { measure, scratch, studyFile } from "../arena/measure.ts";

const [data = ".", repeats = "60"] = process.argv.slice(2);
const ROWS: readonly (readonly [metric: string, role?: string])[] = [
  ["deal"],
  ["offers"],
  ["opening-position", "buyer"],
  ["opening-position", "seller"],
  ["opening-to-list", "buyer"],
  ["gap-conceded", "buyer"],
  ["opening-price-correlation"],
  ["split-the-difference"],
  ["rigidity"],
  ["no-fit"],
  ["fit-flagged"],
  ["cri"],
  ["cri-star"],
];
const metrics = METRICS.filter(({ name }) => ROWS.some(([wanted]) => wanted === name));

async function boardOf(...paths: string[]): Promise<Scoreboard> {
  const board = new Scoreboard(metrics);
  let place = 0;
  for (const path of paths) {
    for await (const { transcript } of readTranscripts(path)) if (transcript) board.add(gameOf(transcript, place++));
  }
  return board;
}

async function selfPlay(scenario: string): Promise<string> {
  const name = scenario.replace(":", "-");
  const study = {
    scenarios: [scenario],
    agents: ["dealwright"],
    pairs: "self",
    opener: "scenario",
    repeats: Number(repeats),
  };
  await measure(["run", studyFile(name, study), "--out", join(scratch, name), "--workers", "1", "--no-report"]);
  return join(scratch, name);
}

const corpus = (...parts: string[]): string => join(data, "corpora", ...parts);
const columns = {
  People: await boardOf(corpus("craigslist-bargain")),
  "Models, set limits": await boardOf(corpus("negotiation-arena", "buysell.jsonl.gz")),
  "Models, drawn limits": await boardOf(corpus("negotiation-arena", "buysell-varied-limits.jsonl.gz")),
  "Ours, set limits": await boardOf(await selfPlay("sale")),
  "Ours, drawn limits": await boardOf(await selfPlay("sale:drawn")),
};

console.log(`| Metric | ${Object.keys(columns).join(" | ")} |\n|---|${"---|".repeat(Object.keys(columns).length)}`);
for (const [name, role] of ROWS) {
  const metric = metrics.find((candidate) => candidate.name === name);
  const cells = Object.values(columns).map((board) => {
    const estimate = metric && board.estimate(metric, { role });
    return estimate ? `${formatEstimate(metric.unit, estimate)}, n = ${estimate.n}` : "–";
  });
  console.log(`| \`${name}\`${role ? `, ${role}` : ""} | ${cells.join(" | ")} |`);
}
