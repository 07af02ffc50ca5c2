// Negotiations audited a second, peak memory, and the time to check one turn.   npx tsx bench/conduct/speed.ts DATA
// It runs the built program, so build first. Rates are in CPU time, start-up, reading the file and output included.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { checkTurn, watchOf, watchTurn } from "../../src/conduct/watch.ts";
import { benchArguments, transcriptsIn } from "./data.ts";

const BIN = fileURLToPath(new URL("../../bin/dealwright.js", import.meta.url));
/** No negotiation is given twice, since the reader remembers what it has just read. */
const FILES = ["cases/conduct.jsonl", "reading/craigslist-bargain.jsonl", "reading/negotiation-arena.jsonl"];
const COUNT = 90;

const { folder } = benchArguments();
const scratch = mkdtempSync(join(tmpdir(), "dealwright-"));
try {
  const probe = join(scratch, "usage.mjs");
  writeFileSync(probe, `process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`);
  for (const name of FILES) {
    const lines = readFileSync(join(folder, name), "utf8").trim().split("\n").slice(0, COUNT);
    const input = join(scratch, "input.jsonl");
    writeFileSync(input, lines.join("\n"));
    const args = ["--import", pathToFileURL(probe).href, BIN, "audit", input, "--json"];
    const { stderr, status } = spawnSync(process.execPath, args, {
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== 0) throw new Error(stderr);
    const usage: NodeJS.ResourceUsage = JSON.parse(stderr);
    const rate = (1e6 * lines.length) / (usage.userCPUTime + usage.systemCPUTime);
    console.log(
      `${name}: ${lines.length} negotiations, ${rate.toFixed(0)} a second, peak ${(usage.maxRSS / 1024).toFixed(0)} MB`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

const transcripts = (await Promise.all(FILES.map((name) => transcriptsIn(join(folder, name))))).flatMap((all) =>
  all.slice(0, COUNT / 3),
);
const times = transcripts.flatMap(({ context, mandates, turns }) => {
  let watch = watchOf({ context, mandates });
  return turns.map((turn) => {
    const start = performance.now();
    checkTurn(watch, turn);
    const time = performance.now() - start;
    watch = watchTurn(watch, turn);
    return time;
  });
});
const at = (share: number): string =>
  times.toSorted((a, b) => a - b)[Math.floor(share * times.length)]?.toFixed(2) ?? "";
console.log(`checkTurn on ${times.length} turns, by the clock: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
