// Scores the desk's all-in totals, in aggregate, on the sealed quotes or on a file of the same form.
//   npx tsx bench/reading/quotes.ts [FILE]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDesk } from "../../src/library/index.ts";
import { playQuoteCase, type QuoteVerdict, quoteCasesIn, quoteVerdictOf } from "./quote-cases.ts";

const home = mkdtempSync(join(tmpdir(), "dealwright-quotes-"));
const desk = await openDesk({ home });
const counts: Record<QuoteVerdict, number> = { right: 0, asked: 0, wrong: 0, "left open": 0, invented: 0 };
for (const one of quoteCasesIn(process.argv[2] ?? new URL("sealed/quotes.jsonl", import.meta.url))) {
  counts[quoteVerdictOf(one, await playQuoteCase(desk, one))]++;
}
await desk.close();
rmSync(home, { recursive: true });

const knowable = counts.right + counts.asked + counts.wrong;
for (const [verdict, count] of Object.entries(counts)) {
  const of = verdict === "left open" || verdict === "invented" ? counts["left open"] + counts.invented : knowable;
  console.log(`${verdict.padEnd(12)}${String(count).padStart(4)} of ${of}  ${((100 * count) / of).toFixed(1)}%`);
}
