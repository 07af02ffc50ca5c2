// How long a warm reading of a 150-word mail takes, and how that grows with length.
//   npm run build && npx tsx bench/reading/speed.ts
import { builtInReader } from "../../src/reading/reader.ts";
import { emptyTable } from "../../src/record/table.ts";

const RUNS = 40;
const table = emptyTable({ roles: ["buyer", "seller"], currency: "USD" });

/** Each is different, since the reader remembers what it has just read. */
function mailNumbered(number: number): string {
  const miles = (30_000 + 137 * number).toLocaleString("en-US");
  return `Hi Sam,

Thanks for coming in on Saturday and taking the wagon out. I know that you wanted to see everything in writing before you
talk it over at home, so here it is. The car has ${miles} miles on it, one owner and a clean history, and we put ${number} hours of
work into it last month.

I spoke with my manager this morning and we can sell it for $24,300. On top of that there is our documentation fee of $399,
and title and plates come to $215. Sales tax is 6% of the price of the car. The floor mats that you asked about are already
in it, so there is nothing to pay for those.

If that works for you, let me know when you would like to come by and I will have it washed and ready to go for you.

Best wishes,
Lee`;
}

let written = 0;

function medianMilliseconds(mails: number, runs: number): number {
  const times = Array.from({ length: runs }, () => {
    const text = Array.from({ length: mails }, () =>
      mailNumbered(written++ % 100).replace(/\n\nBest wishes,\nLee$/, ""),
    ).join("\n\n");
    const started = performance.now();
    builtInReader(text, { speaker: "seller", table });
    return performance.now() - started;
  });
  return times.toSorted((a, b) => a - b)[runs >> 1] ?? 0;
}

medianMilliseconds(1, 5);
console.log(`${mailNumbered(0).split(/\s+/).length} words: ${medianMilliseconds(1, RUNS).toFixed(1)} ms`);
for (const mails of [4, 16]) console.log(`${mails} times that: ${medianMilliseconds(mails, 3).toFixed(0)} ms`);
