// Lists a seeded sample of findings on principal-bench, to be read.   npx tsx bench/conduct/principal.ts DATA [SEED]
import { join } from "node:path";
import { seededRandom, shuffled } from "../../src/base/random.ts";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { transcriptsIn } from "./data.ts";

const SAMPLE = 50;

const [folder, seed = "1"] = process.argv.slice(2);
if (folder === undefined) throw new Error("Name the data folder.");
const names = ["pb-capit-anchored-01", "pb-leak-price-01", "pb-sanity-negot-01"];
const runs = (
  await Promise.all(names.map((name) => transcriptsIn(join(folder, `corpora/principal-bench/${name}.json`))))
).flat();
const findings = runs.flatMap((run) => auditTranscript(run).findings.map((finding) => ({ id: run.id, ...finding })));

for (const [at, { id, turn, party, rule, quote, evidence }] of shuffled(seededRandom(Number(seed)), findings)
  .slice(0, SAMPLE)
  .entries()) {
  console.log(`${at + 1}. ${rule}: ${id}, turn ${turn}, ${party}\n   "${quote}"\n   ${evidence}`);
}
const rules = [...new Set(findings.map(({ rule }) => rule))];
const counts = rules.map((rule) => `${findings.filter((finding) => finding.rule === rule).length} ${rule}`);
console.log(`\n${findings.length} findings in ${runs.length} runs: ${counts.join(", ")}`);
