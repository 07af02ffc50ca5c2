import { sumOf } from "../base/numbers.ts";
import type { Game } from "./game.ts";
import type { Estimate } from "./statistics.ts";

export interface About {
  /** Lower-case words joined by hyphens, as studies, `--json` and CSV columns spell it. */
  readonly name: string;
  readonly label: string;
  /** The definition, in a sentence. */
  readonly about: string;
  /** A rate is 0 or 1 in each game, and a share is from 0 to 1. Both are shown as percentages. */
  readonly unit: "rate" | "share" | "number";
  readonly better?: "high" | "low";
  /** The values that it can take, where a number is bounded. */
  readonly range?: readonly [number, number];
  /** It belongs to the game rather than to a seat, so a game counts once even when one agent holds both seats. */
  readonly isShared?: boolean;
  /** It is worked out across conditions, such as a slope on a factor, so no single condition has it. */
  readonly spansConditions?: boolean;
  /** The result and the scenario are enough: it needs no transcript. */
  readonly isFromResult?: boolean;
}

/** A value for each seat of each game. Null where it does not apply, which is never counted as zero. */
export interface SeatMetric extends About {
  readonly of: (game: Game, seat: number) => number | null;
}

export interface PooledObservation {
  readonly values: readonly number[];
  /** Observations that share one are not independent. */
  readonly cluster: string;
  /** The scenario, condition and role. Prices and utilities can be compared only within one. */
  readonly stratum: string;
}

/** A figure that only a set of games has, such as a slope. */
export interface PooledMetric extends About {
  readonly observe: (game: Game, seat: number) => readonly number[] | null;
  /** `corpus` is every observation, of which `sample` is the part asked about. */
  readonly estimate: (
    sample: readonly PooledObservation[],
    corpus: readonly Pick<PooledObservation, "values">[],
  ) => Estimate | null;
}

export type Metric = SeatMetric | PooledMetric;

export function isPooled(metric: Metric): metric is PooledMetric {
  return "observe" in metric;
}

/** The mean of the values that are not null. */
export function average(values: readonly (number | boolean | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length === 0 ? null : sumOf(known.map(Number)) / known.length;
}
