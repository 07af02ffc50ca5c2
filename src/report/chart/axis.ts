import { formatNumber } from "../../deal/money.ts";
import { ROUNDING_NOISE } from "../../metrics/statistics.ts";

export interface AxisSpec {
  readonly label: string;
  /** Values that must be in view, beside the data. */
  readonly include?: readonly number[];
  readonly isPercent?: boolean;
  readonly isWhole?: boolean;
}

/** A linear axis that ends on round numbers. */
export interface ChartAxis {
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
  /** From 0 at the low end to 1 at the high end. */
  readonly shareOf: (value: number) => number;
}

export function axisOf(spec: AxisSpec, values: readonly number[], tickCount: number): ChartAxis {
  const all = [...values, ...(spec.include ?? [])]
    .filter(Number.isFinite)
    .map((value) => (Math.abs(value) < ROUNDING_NOISE ? 0 : value));
  let low = all.reduce((a, b) => Math.min(a, b), all[0] ?? 0);
  let high = all.reduce((a, b) => Math.max(a, b), low);
  if (high - low <= 1e-9 * Math.abs(high)) {
    const margin = spec.isWhole ? 1 : Math.abs(high) / 10 || 1;
    [low, high] = [low === 0 ? 0 : low - margin, high + margin];
  }
  const step = Math.max(roundStep(high / tickCount - low / tickCount), spec.isWhole ? 1 : 0);
  const first = Math.floor(low / step + 1e-9);
  const count = Math.ceil(high / step - 1e-9) - first;
  const ticks = Array.from({ length: count + 1 }, (_, index) => {
    const value = Number(((first + index) * step).toPrecision(12));
    return { value, text: tickText(value, step, spec.isPercent === true) };
  });
  return { ticks, shareOf: (value) => (value / step - first) / count };
}

/** 1, 2 or 5 times a power of ten. */
function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((multiple) => rough <= 1.3 * multiple * power) ?? 10);
}

function tickText(value: number, step: number, isPercent: boolean): string {
  if (value < 0) return `−${tickText(-value, step, isPercent)}`;
  if (isPercent) return `${formatNumber(value * 100)}%`;
  if (value === 0) return "0";
  if (step >= 1e12 || step < 1e-6) return value.toExponential();
  if (step >= 1e6) return `${formatNumber(value / 1e6)}M`;
  if (step >= 1000) return `${formatNumber(value / 1000)}k`;
  return step < 1 ? value.toFixed(Math.ceil(-Math.log10(step) - 1e-9)) : formatNumber(value);
}
