// Scores the rules on this project's own cases.   npx tsx bench/conduct/written.ts [FILE...] [--errors]
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { outcomesOf, scoreLine, scoreTable } from "./score.ts";
import { loadScript } from "./script.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { errors: { type: "boolean" } } });
const folder = fileURLToPath(new URL("cases/", import.meta.url));
const shipped = readdirSync(folder).flatMap((name) => (name.endsWith(".txt") ? folder + name : []));
const batches = (positionals.length > 0 ? positionals : shipped).map((path) => {
  const cases = loadScript(path);
  return { name: `${basename(path, ".txt")} (${cases.length})`, outcomes: cases.flatMap(outcomesOf) };
});
const outcomes = batches.flatMap((batch) => batch.outcomes);

if (values.errors) {
  for (const { id, rule, result, detail } of outcomes)
    if (result !== "found") console.log(`${result} ${id} ${rule} ${detail}`);
} else console.log(scoreTable(outcomes));
console.log();
for (const batch of batches) console.log(scoreLine(batch.name, batch.outcomes));
