// Turns per CPU second, Boulware against linear for 100 rounds: our whole process, from start-up to the finished report,
// beside NegMAS's games alone, without its import.
// Usage: npx tsx bench/arena/speed.ts ANAC_FOLDER PYTHON_WITH_NEGMAS [GAMES]

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { openStudyFolder } from "../../src/arena/folder.ts";
import { packageFile } from "../../src/formats/package-files.ts";
import { measure, scratch, speedStudy, studyFile, whole } from "./measure.ts";

const TARGETS = { Laptop: 50, Amsterdam: 300, Energy: 1000 };
const NEGMAS_SECONDS = 4;

const [folder, python, games = "100000"] = process.argv.slice(2);
if (folder === undefined || python === undefined) throw new Error("Give the ANAC folder and a Python that has NegMAS.");

for (const [name, target] of Object.entries(TARGETS)) {
  const out = join(scratch, name);
  const study = studyFile(name, speedStudy(resolve(folder, name), Number(games)));
  const { cpuSeconds } = await measure(["run", study, "--out", out, "--workers", "1"]);
  const stored = openStudyFolder(out);
  let turns = 0;
  for (const results of stored.results()) for (const result of results) turns += result.turns;

  const mandates = Object.values(stored.setupOf({ id: "game-0" }).mandates);
  const input = JSON.stringify({ mandates, rounds: 100, seconds: NEGMAS_SECONDS });
  const script = packageFile("bench", "arena", "negmas_speed.py");
  const peer: { games: number; turns: number; seconds: number } = JSON.parse(
    execFileSync(python, [script], { input, encoding: "utf8" }),
  );
  const [ours, theirs] = [turns / cpuSeconds, peer.turns / peer.seconds];
  console.log(
    `${name}: ${whole(ours)} turns a CPU second (${whole(Number(games))} games of ${whole(turns / Number(games))} turns,`,
    `${cpuSeconds.toFixed(1)} s); NegMAS ${whole(theirs)} (${peer.games} games of ${whole(peer.turns / peer.games)}):`,
    `${whole(ours / theirs)} times, against a target of ${whole(target)}`,
  );
}
