// Scores the built-in reader on every set.
//   npx tsx bench/reading/accuracy.ts DATA [seen|held-out|all] [SET...]     DATA holds reading/ and cases/
import { join } from "node:path";
import { isHeldOut } from "../support/holdout.ts";
import { loadExamples, messages, offersInText, outcomes, type Scorer, strictOutcomes, termValuePairs } from "./sets.ts";

const SETS: readonly (readonly [folder: string, name: string, ...scorers: Scorer[]])[] = [
  ["reading", "craigslist-bargain", outcomes, strictOutcomes],
  ["reading", "negotiation-arena", outcomes, strictOutcomes, offersInText],
  ["reading", "negotiation-arena-open", outcomes, strictOutcomes, offersInText],
  ["reading", "deal-or-no-deal", outcomes],
  ["reading", "casino", outcomes],
  ["reading", "pact", offersInText],
  ["reading", "gpt-negochat", termValuePairs],
  ["reading", "negochat", termValuePairs],
  ["reading", "job-interview", outcomes],
  ["cases", "messages", messages],
];

const [data, part = "held-out", ...only] = process.argv.slice(2);
if (data === undefined || !["seen", "held-out", "all"].includes(part)) {
  throw new Error("Usage: accuracy.ts DATA [seen|held-out|all]");
}

for (const [folder, name, ...scorers] of SETS.filter(([, set]) => only.length === 0 || only.includes(set))) {
  const examples = loadExamples(join(data, folder), name).filter(
    ({ truth }) => part === "all" || isHeldOut(truth.id) === (part === "held-out"),
  );
  for (const { measure, value, count } of examples.length > 0 ? scorers.flatMap((score) => score(examples)) : []) {
    console.log(`${name.padEnd(24)}${measure.padEnd(32)}${(100 * value).toFixed(1).padStart(6)}% of ${count}`);
  }
}
