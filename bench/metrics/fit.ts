// The tanh fit against known optima, and its rate beside SciPy's curve_fit on the same series.
// Usage: npx tsx bench/metrics/fit.ts DATA [PYTHON]      (a Python with SciPy; the default is python3)
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fitCurve } from "../../src/metrics/curve/fit.ts";
import { measure, scratch } from "../arena/measure.ts";

interface Case {
  readonly y: number[];
  readonly sse: number;
  readonly tss: number;
  readonly params?: Readonly<Record<"a" | "b" | "c" | "d", number>> | null;
}

const [data = ".", python = "python3"] = process.argv.slice(2);
const { cases }: { cases: Case[] } = JSON.parse(readFileSync(join(data, "tanh-fits.json"), "utf8"));

const count = { identified: 0, atOptimum: 0, worstParameterError: 0, unidentified: 0, flaggedOrNull: 0 };
for (const { y, sse, tss, params } of cases) {
  const curve = fitCurve(y);
  if (!params) {
    count.unidentified += 1;
    count.flaggedOrNull += Number(typeof curve === "string" || curve.flagged);
    continue;
  }
  count.identified += 1;
  if (typeof curve === "string") continue;
  count.atOptimum += Number(curve.sse <= sse + 1e-6 * tss + 1e-18 * y.reduce((sum, value) => sum + value ** 2, 0));
  const errors = (["a", "b", "c", "d"] as const).map((name) => Math.abs(curve[name] / params[name] - 1));
  count.worstParameterError = Math.max(count.worstParameterError, ...errors);
}
console.log(count);

// Flat series cost us nothing, so neither side gets them.
const series = cases.map(({ y }) => y).filter((y) => new Set(y).size > 1);
const FITS = 20_000;
const file = join(scratch, "offers.jsonl");
const lines = Array.from(
  { length: FITS },
  (_, id) => `${JSON.stringify({ id, offers: series[id % series.length] })}\n`,
);
writeFileSync(file, lines.join(""));
const ours = FITS / (await measure(["fit", file, "--json"])).cpuSeconds;
const script = fileURLToPath(new URL("scipy_fit.py", import.meta.url));
const scipy: { rate: number; failures: number } = JSON.parse(
  execFileSync(python, [script], { input: JSON.stringify(series), encoding: "utf8" }),
);
console.log(
  `Fits per CPU second: ours ${ours.toFixed(0)} (whole process), SciPy ${scipy.rate.toFixed(0)} (fitting alone).`,
);
console.log(`Ratio ${(ours / scipy.rate).toFixed(1)}. SciPy raised on ${scipy.failures} of ${series.length} series.`);
