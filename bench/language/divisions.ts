// How often the reader gets the exact division, on readable dialogues of the third that was held out.
// Usage: npx tsx bench/language/divisions.ts DATA/reading [--seen]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sameTerms, type Terms } from "../../src/deal/terms.ts";
import { describeBadRecord, readTranscripts } from "../../src/formats/transcripts.ts";
import { wilson } from "../../src/metrics/statistics.ts";
import { readTranscript } from "../../src/reading/read-transcript.ts";
import { isHeldOut } from "../support/holdout.ts";

interface Truth {
  readonly id: string;
  readonly deal: { readonly A: Terms } | null;
  readonly readable: boolean;
}

const [folder, flag] = process.argv.slice(2);
if (folder === undefined) throw new Error("Name the folder of reading sets.");

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const isSame = (a: Terms | null | undefined, b: Terms | undefined): boolean => (a && b ? sameTerms(a, b) : !a && !b);

for (const set of ["deal-or-no-deal", "casino"]) {
  const lines = readFileSync(join(folder, `${set}.truth.jsonl`), "utf8")
    .trim()
    .split("\n");
  const truths = new Map(lines.map((line): Truth => JSON.parse(line)).map((truth) => [truth.id, truth]));
  const counts = { all: 0, allRight: 0, readable: 0, right: 0, leftOpen: 0, otherDeal: 0, falseDeal: 0 };
  for await (const record of readTranscripts(join(folder, `${set}.jsonl`))) {
    if (!record.transcript) throw new Error(describeBadRecord(record));
    const truth = truths.get(record.transcript.id);
    if (!truth || isHeldOut(truth.id) === (flag === "--seen")) continue;
    const { deal, table } = readTranscript(record.transcript);
    const isRight = isSame(deal, truth.deal?.A);
    counts.all++;
    if (isRight) counts.allRight++;
    if (!truth.readable) continue;
    counts.readable++;
    if (isRight) counts.right++;
    else if (deal) counts[truth.deal ? "otherDeal" : "falseDeal"]++;
    else if (isSame(table.offers[0]?.terms, truth.deal?.A)) counts.leftOpen++;
  }
  const { low, high } = wilson(counts.right, counts.readable);
  const share = (count: number): string => percent(count / counts.readable);
  console.log(
    `${set}: exact ${share(counts.right)} (${percent(low)} to ${percent(high)}) of ${counts.readable} readable`,
  );
  console.log(`  of all ${counts.all}: ${percent(counts.allRight / counts.all)}`);
  console.log(`  the right division, but left unanswered: ${share(counts.leftOpen)}`);
  console.log(
    `  another division: ${share(counts.otherDeal)}; a deal where there was none: ${share(counts.falseDeal)}`,
  );
}
