import { countOf } from "../../base/words.ts";
import { readOfferSeries } from "../../formats/offer-series.ts";
import { type Curve, fitCurve, type NoCurve } from "../../metrics/curve/fit.ts";
import {
  type Burst,
  type BurstScale,
  burstScaleOf,
  criOf,
  criStarOf,
  rigidityOf,
  tauOf,
} from "../../metrics/curve/indices.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { dim, print, printable, warn } from "../output.ts";

interface Fitted {
  readonly id: string | number;
  readonly curve: Curve | NoCurve;
  readonly burst: Burst | null;
  readonly rigidity: number | null;
}

type Row = { readonly id: string | number; readonly reason?: NoCurve; readonly flagged: boolean | null } & Readonly<
  Record<(typeof COLUMNS)[number], number | null>
>;

const COLUMNS = ["a", "b", "c", "d", "sse", "rmse", "cri", "criStar", "tau", "rigidity"] as const;
const SHOWN = COLUMNS.filter((column) => column !== "sse");
const REASONS = { "too-few": "no fit: fewer than four offers", flat: "no fit: the offers never change" } as const;
const LINES_PER_WRITE = 500;

export const define: Define = (command) => {
  command
    .argument("<file>", 'lines of {"id": ..., "offers": [numbers]}, or - for standard input')
    .addHelpText(
      "after",
      '\nFits y = d + b*tanh(a*x - c). Give each line a "zone" (the width of its zone of agreement) to pool scenarios.',
    )
    .action(fit);
};

async function fit(file: string, options: CommonOptions): Promise<void> {
  // Burstiness is scaled over the whole file, so nothing can be printed before all of it is fitted.
  const fits: Fitted[] = [];
  for await (const series of readOfferSeries(file)) {
    if ("error" in series) {
      warn(series.error);
      process.exitCode = EXIT.badInput;
      continue;
    }
    const { id, offers, zone = 1 } = series;
    const curve = fitCurve(offers);
    const burst = typeof curve === "string" ? null : { a: curve.a, b: curve.b / zone, flagged: curve.flagged };
    fits.push({ id, curve, burst, rigidity: rigidityOf(offers) });
  }
  const scale = burstScaleOf(fits.flatMap(({ burst }) => burst ?? []));
  const idWidth = fits.reduce((most, { id }) => Math.max(most, Math.min(40, String(id).length)), 2);
  const format = options.json ? JSON.stringify : (row: Row): string => rowInText(row, idWidth);

  if (!options.json && fits.length > 0) await print(dim(aligned("id", idWidth, SHOWN)));
  for (let start = 0; start < fits.length; start += LINES_PER_WRITE) {
    await print(
      fits
        .slice(start, start + LINES_PER_WRITE)
        .map((one) => format(rowOf(one, scale)))
        .join("\n"),
    );
  }
  if (fits.length > 0) warn(summaryOf(fits, scale));
}

function rowOf({ id, curve, burst, rigidity }: Fitted, scale: BurstScale | null): Row {
  if (typeof curve === "string") {
    const none = { a: null, b: null, c: null, d: null, sse: null, rmse: null, cri: null, criStar: null, tau: null };
    return { id, ...none, rigidity, flagged: null, reason: curve };
  }
  const { a, b, c, d, sse, rmse, flagged } = curve;
  const tau = burst && scale && tauOf(burst, scale);
  return { id, a, b, c, d, sse, rmse, cri: criOf(curve), criStar: criStarOf(curve), tau, rigidity, flagged };
}

function rowInText(row: Row, idWidth: number): string {
  const cells = SHOWN.map((column) => {
    const value = row[column];
    return value === null ? "-" : Math.abs(value) >= 1000 ? value.toFixed(0) : value.toFixed(3);
  });
  const note = row.reason ? REASONS[row.reason] : row.flagged ? "on a bound" : "";
  return `${aligned(printable(String(row.id)).replace(/\s/g, " "), idWidth, cells)}  ${dim(note)}`.trimEnd();
}

function aligned(id: string, idWidth: number, cells: readonly string[]): string {
  return id.padEnd(idWidth) + cells.map((cell) => ` ${cell.padStart(9)}`).join("");
}

function summaryOf(fits: readonly Fitted[], scale: BurstScale | null): string {
  const curves = fits.flatMap(({ burst }) => burst ?? []);
  const range = (ends: readonly number[]): string => ends.map((end) => Number(end.toPrecision(6))).join(" to ");
  const tau = scale
    ? `tau is scaled over a from ${range(scale.a)} and |b| from ${range(scale.b)}, so it compares only within this file.`
    : "tau needs two different fits that are not on a bound.";
  const flagged = curves.filter((curve) => curve.flagged).length;
  return `Fitted ${countOf(curves.length, "curve")} to ${fits.length} series, ${flagged} on a bound. ${tau}`;
}
