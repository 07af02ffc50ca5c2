import type { Value } from "../deal/terms.ts";
import type { Comparison, Slice } from "./analysis.ts";
import { clustersOf, type Series } from "./clusters.ts";
import type { GameCounts } from "./counts.ts";
import type { SeatMetric } from "./metric.ts";
import type { Scoreboard } from "./scoreboard.ts";
import { isLevelOf, type Seating } from "./seats.ts";
import {
  asRateDifference,
  type Difference,
  holm,
  meanOfClusters,
  ROUNDING_NOISE,
  type Sum,
  tested,
} from "./statistics.ts";

export interface Contrast {
  readonly comparison: Comparison;
  readonly metric: SeatMetric;
  /** The two sides' means over the games that could be paired. */
  readonly means: readonly [number, number];
  /** All the games on each side, paired or not. */
  readonly counts: readonly GameCounts[];
  /** The first less the second. Its `n` counts pairs. */
  readonly difference: Difference;
  /** Its p-value after Holm's correction for all the comparisons made with it. */
  readonly correctedP: number | null;
}

const SIGNIFICANCE = 0.05;

/** The comparisons that have any pairs, corrected together. */
export function compareAll(board: Scoreboard, comparisons: readonly Comparison[]): Contrast[] {
  const made = comparisons.flatMap((comparison) => {
    const metric = board.columns.find(({ name }) => name === comparison.metric);
    return (metric && compare(board, metric, comparison)) ?? [];
  });
  const corrected = holm(made.map(({ difference }) => difference.p));
  return made.map((contrast, index) => ({ ...contrast, correctedP: corrected[index] ?? null }));
}

export function isClear({ correctedP }: Contrast): boolean {
  return correctedP !== null && correctedP < SIGNIFICANCE;
}

/** The seats on each side of a comparison. */
export function sidesOf({ metric: _, agents, conditions, factor = "", levels, ...slice }: Comparison): Slice[] {
  if (agents) return agents.map((agent) => ({ ...slice, agent }));
  if (conditions) return conditions.map((condition) => ({ ...slice, condition }));
  return (levels ?? []).map((level) => ({ ...slice, where: { ...slice.where, [factor]: level } }));
}

function compare(board: Scoreboard, metric: SeatMetric, comparison: Comparison): Omit<Contrast, "correctedP"> | null {
  const [firsts = [], seconds = []] = sidesOf(comparison).map((slice) => board.series(metric, slice));
  const counterpartsOf = ({ agents, place }: Seating): string[] => agents.filter((_, other) => other !== place);
  const unpaired = new Map(
    seconds.map((series) => [keyOf(series.seat, comparison, counterpartsOf(series.seat)), series]),
  );
  const pairs: [Series, Series][] = [];
  const pairOff = (candidates: readonly Series[], rename: (agent: string) => string): Series[] =>
    candidates.filter((first) => {
      const key = keyOf(first.seat, comparison, counterpartsOf(first.seat).map(rename));
      const second = unpaired.get(key);
      if (second) pairs.push([first, second]);
      return !unpaired.delete(key);
    });
  // Two agents are paired against the same counterpart. Where they meet only each other, or themselves, they change places.
  const [a, b] = comparison.agents ?? [];
  const left = pairOff(firsts, (agent) => agent);
  if (a !== undefined && b !== undefined) pairOff(left, (agent) => (agent === a ? b : agent === b ? a : agent));

  let firstTotal = 0;
  const differences = pairs.flatMap(([first, second]): Series[] => {
    const blocks = new Map<number, Sum>();
    for (const [block, one] of first.blocks) {
      const other = second.blocks.get(block);
      if (other === undefined) continue;
      const count = Math.min(one.count, other.count);
      const mean = one.total / one.count;
      const gap = mean - other.total / other.count;
      blocks.set(block, {
        count,
        total: Math.abs(gap) > ROUNDING_NOISE * Math.max(1, Math.abs(mean)) ? count * gap : 0,
      });
      firstTotal += count * mean;
    }
    return blocks.size === 0 ? [] : [{ seat: first.seat, blocks }];
  });
  const plain = tested(meanOfClusters(clustersOf(differences)));
  const difference = metric.unit === "rate" ? asRateDifference(plain) : plain;
  if (difference === null) return null;
  const firstMean = firstTotal / difference.n;
  const counts = sidesOf(comparison).map((slice) => board.counts(slice));
  return { comparison, metric, counts, means: [firstMean, firstMean - difference.mean], difference };
}

/** All that two seats must share to be a pair. */
function keyOf(seat: Seating, { agents, conditions, factor }: Comparison, counterparts: readonly string[]): string {
  const otherFactors = (): [string, Value][] =>
    Object.entries(seat.factors)
      .filter(([name, level]) => name !== factor && isLevelOf(seat.condition, level))
      .sort();
  const setting = agents ? seat.condition : [seat.agent, conditions ? [] : otherFactors()];
  return JSON.stringify([seat.scenario, seat.opener, seat.place, counterparts, setting]);
}
