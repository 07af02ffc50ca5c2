// What a report costs as a study without transcripts grows tenfold.
// Usage: npx tsx bench/metrics/report.ts DATA [GAMES]      (the larger size; the default is a million)
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { measure, scratch, studyFile } from "../arena/measure.ts";

const [data = ".", most = "1000000"] = process.argv.slice(2);
const GAMES_PER_REPEAT = 4;

for (const games of [GAMES_PER_REPEAT, Number(most) / 10, Number(most)]) {
  const out = join(scratch, String(games));
  const scenarios = [resolve(data, "anac", "Laptop")];
  const study = {
    scenarios,
    agents: ["boulware", "linear"],
    repeats: games / GAMES_PER_REPEAT,
    maxTurns: 6,
    transcripts: false,
  };
  await measure(["run", studyFile("study", study), "--out", out, "--workers", "1", "--no-report"]);
  const { cpuSeconds, peakMegabytes } = await measure(["report", out]);
  const page = statSync(join(out, "report.html")).size / 1024;
  console.log(
    `${games} games: ${cpuSeconds.toFixed(2)} s of CPU, ${peakMegabytes.toFixed(0)} MB, a page of ${page.toFixed(0)} kB`,
  );
}
