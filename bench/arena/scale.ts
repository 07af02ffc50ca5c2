// Two workers against one, and a million games against 100,000, each as a whole run with its report.
// Usage: npx tsx bench/arena/scale.ts ANAC_FOLDER [GAMES]

import { statSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Measured, measure, scratch, speedStudy, studyFile, whole } from "./measure.ts";

const [folder, most = "1000000"] = process.argv.slice(2);
if (folder === undefined) throw new Error("Give the ANAC folder.");
const games = Number(most);
const laptop = resolve(folder, "Laptop");

async function run(label: string, count: number, workers: number): Promise<Measured> {
  const out = join(scratch, `${count}-${workers}`);
  const study = studyFile(String(count), speedStudy(laptop, count));
  const measured = await measure(["run", study, "--out", out, "--workers", String(workers)]);
  const { wallSeconds, cpuSeconds, peakMegabytes } = measured;
  console.log(
    `${whole(count)} games, ${label}: ${wallSeconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU,`,
    `${whole(peakMegabytes)} MB at the peak, a report of ${whole(statSync(join(out, "report.html")).size / 1024)} kB`,
  );
  return measured;
}

const small = await run("one worker", games / 10, 1);
const large = await run("one worker", games, 1);
const shared = await run("two workers", games, 2);
// As a kill near the end leaves it: a torn last line, and some games to go.
const results = join(scratch, `${games}-2`, "results.jsonl");
truncateSync(results, Math.floor(statSync(results).size * 0.99));
await run("resumed at 99%", games, 2);

console.log(`Two workers: ${(large.wallSeconds / shared.wallSeconds).toFixed(2)} times one, against a target of 1.7`);
console.log(
  `Ten times the games: ${(large.cpuSeconds / small.cpuSeconds).toFixed(1)} times the CPU,`,
  `${(large.peakMegabytes / small.peakMegabytes).toFixed(2)} times the memory`,
);
