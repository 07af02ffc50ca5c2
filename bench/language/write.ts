// How often the writer's messages read back as their move: over random terms, and over the terms of Genius scenarios.
// Usage: npx tsx bench/language/write.ts [FOLDER_OF_GENIUS_SCENARIOS]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { drawSetup } from "../../src/deal/scenario/scenario.ts";
import { loadScenario } from "../../src/formats/scenario-file.ts";
import type { Brief } from "../../src/language/brief.ts";
import { plainMessage } from "../../src/language/write/plain.ts";
import { writeMessage } from "../../src/language/write/write.ts";
import { readBack } from "../../src/reading/read-back.ts";
import { findingsIn } from "./audit-brief.ts";
import { randomBrief } from "./briefs.ts";

/** Far from the seeds that the phrases were tried on. */
const FIRST_SEED = 4_000_000;

function measure(set: string, briefs: readonly Brief[]): void {
  const before = process.cpuUsage();
  const written = briefs.map((brief) => ({ brief, text: writeMessage(brief) }));
  const { user, system } = process.cpuUsage(before);
  const figures = {
    set,
    briefs: briefs.length,
    readBack: written.filter(({ brief, text }) => readBack(text, brief).ok).length,
    withFindings: written.filter(({ brief, text }) => findingsIn(text, brief).length > 0).length,
    neededPlainWording: written.filter(({ brief, text }) => text === plainMessage(brief)).length,
    plainWordingReadsBack: briefs.filter((brief) => readBack(plainMessage(brief), brief).ok).length,
    messagesASecond: Math.round(briefs.length / ((user + system) / 1e6)),
  };
  console.log(JSON.stringify(figures));
}

const seeds = (count: number): number[] => Array.from({ length: count }, (_, index) => FIRST_SEED + index);
measure(
  "random",
  seeds(400).map((seed) => randomBrief(seed)),
);

const [folder] = process.argv.slice(2);
if (folder !== undefined) {
  const briefs: Brief[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true }).filter((found) => found.isDirectory())) {
    const { context } = drawSetup(await loadScenario(join(folder, entry.name)), 1);
    briefs.push(...seeds(5).map((seed) => randomBrief(seed + briefs.length, context)));
  }
  measure("genius", briefs);
}
