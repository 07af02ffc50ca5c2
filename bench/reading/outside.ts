// Scores the desk's totals on the sealed quotes when another reader has filled in the forms. It prints each refusal,
// which that reader may answer with a mended form, and with --score the counts.
//   npx tsx bench/reading/outside.ts FORMS [--score]     FORMS has a line for each case: {id, forms: [one a message]}
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { groupBy } from "../../src/base/lists.ts";
import { openDesk } from "../../src/library/index.ts";
import type { ReadingForm } from "../../src/reading/form.ts";
import { quoteCasesIn, quoteVerdictOf } from "./quote-cases.ts";

const [file] = process.argv.slice(2);
if (file === undefined) throw new Error("Usage: outside.ts FORMS [--score]");
const filled: { id: string; forms: ReadingForm[] }[] = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const cases = quoteCasesIn(new URL("sealed/quotes.jsonl", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "dealwright-outside-"));
const desk = await openDesk({ home });
const verdicts: string[] = [];
for (const { id, forms } of filled) {
  const one = cases.find((other) => other.id === id);
  if (!one) throw new Error(`There is no case ${id}.`);
  try {
    let status = await desk.open(one.mandate);
    for (const [index, text] of one.messages.entries()) {
      if (status.status !== "ended") status = await desk.receive(status.id, { text, reading: forms[index] });
    }
    verdicts.push(quoteVerdictOf(one, status));
  } catch (error) {
    console.log(`${id}: ${(error as Error).message}`);
    verdicts.push("refused");
  }
}
await desk.close();
rmSync(home, { recursive: true });
if (process.argv.includes("--score")) {
  for (const [verdict, all] of groupBy(verdicts, (one) => one)) console.log(`${verdict}: ${all.length}`);
}
