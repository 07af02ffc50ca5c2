import { formatNumber } from "../deal/money.ts";
import type { About } from "../metrics/metric.ts";
import { type Estimate, ROUNDING_NOISE } from "../metrics/statistics.ts";
import { type Content, html } from "./page/html.ts";
import { detailed } from "./page/table.ts";

type Unit = About["unit"];
type Bounds = Pick<Estimate, "mean" | "low" | "high">;

/** "62.5%", "0.714", "12.35", "229,850". `size` sets the places, so that a figure and its interval share them. */
export function formatFigure(unit: Unit, value: number, size = value): string {
  const scaled = unit === "number" ? value : value * 100;
  const magnitude = Math.abs(size);
  const places = unit !== "number" ? 1 : magnitude >= 1000 ? 0 : magnitude >= 100 ? 1 : magnitude >= 10 ? 2 : 3;
  const rounded = Number(scaled.toFixed(places));
  const digits = places === 0 ? formatNumber(Math.abs(rounded)) : Math.abs(rounded).toFixed(places);
  return `${rounded < 0 ? "−" : ""}${digits}${unit === "number" ? "" : "%"}`;
}

/** "0.61 to 0.74". */
export function formatInterval(unit: Unit, { mean, low, high }: Bounds): string {
  if (low === null || high === null) return "no interval";
  if (high - low <= 1e-9 * Math.abs(mean) + ROUNDING_NOISE) return "no spread";
  const size = Math.max(Math.abs(low), Math.abs(high));
  return `${formatFigure(unit, low, size).replace("%", "")} to ${formatFigure(unit, high, size)}`;
}

/** "0.68 (0.61 to 0.74)". */
export function formatEstimate(unit: Unit, estimate: Bounds): string {
  return `${formatFigure(unit, estimate.mean)} (${formatInterval(unit, estimate)})`;
}

/** A table's cell: the figure, with its interval and count under it. */
export function estimateCell(unit: Unit, estimate: Estimate | null): Content {
  if (estimate === null) return "–";
  return detailed(
    formatFigure(unit, estimate.mean),
    html`${formatInterval(unit, estimate)} <br><span class="count">n = ${formatNumber(estimate.n)}</span>`,
  );
}

export function formatP(p: number | null): string {
  if (p === null) return "–";
  return p < 0.001 ? "< 0.001" : p.toFixed(3);
}

/** A label inside a sentence: "Deal rate" loses its capital, and "MERIT" keeps them. */
export function inSentence(label: string): string {
  return /^\p{Lu}\P{Lu}/u.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label;
}
