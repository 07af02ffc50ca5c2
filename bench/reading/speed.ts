// How fast dialogues are read, and whether memory stays flat over ten times the corpus.
//   npx tsx bench/reading/speed.ts DATA     DATA holds reading/craigslist-bargain.jsonl; build first
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [data] = process.argv.slice(2);
if (data === undefined) throw new Error("Usage: speed.ts DATA");

const PROGRAM = fileURLToPath(new URL("../../bin/dealwright.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

const corpus = `${readFileSync(join(data, "reading", "craigslist-bargain.jsonl"), "utf8").trim()}\n`;
const size = corpus.split("\n").length - 1;
const folder = mkdtempSync(join(tmpdir(), "dealwright-speed-"));
try {
  for (const copies of [1, 10, 40]) {
    const file = join(folder, "dialogues.jsonl");
    writeFileSync(file, corpus.repeat(copies));
    const run = spawnSync(process.execPath, ["--import", REPORT_USAGE, PROGRAM, "read", file, "--json"], {
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (run.status !== 0) throw new Error(run.stderr);
    const usage: NodeJS.ResourceUsage = JSON.parse(run.stderr);
    const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    const count = size * copies;
    console.log(
      `${count} dialogues: ${seconds.toFixed(2)} s of CPU with start-up, ${Math.round(count / seconds)} a second, peak ${Math.round(usage.maxRSS / 1024)} MB`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
