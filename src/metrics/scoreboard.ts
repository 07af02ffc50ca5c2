import { groupBy } from "../base/lists.ts";
import type { Slice } from "./analysis.ts";
import { clustersOf, MAX_BLOCKS, type Observed, observationsOf, type Series } from "./clusters.ts";
import { countsIn, type GameCounts, type OutcomeTally, tallyGame } from "./counts.ts";
import { perObject } from "./facts/per-game.ts";
import { type Game, hasError, isScoredFor } from "./game.ts";
import { isPooled, type Metric, type PooledMetric, type SeatMetric } from "./metric.ts";
import { type FairSample, fairSample } from "./sample.ts";
import { isIn, type Seating, seatsOf } from "./seats.ts";
import { asRate, type Estimate, meanOfClusters, type Sum } from "./statistics.ts";

/** Past this many sums (64 MB), blocks are merged in pairs. */
const MAX_SUMS = 4_000_000;
/** What one block costs beside its sums, in the same unit. */
const BLOCK_OVERHEAD = 16;
/** A pooled metric is estimated from at most this many games. */
const MAX_OBSERVATIONS = 40_000;

const INDEXED = ["agent", "scenario", "condition"] as const;

/** Values summed by block of repeats: a count and a total for each metric. */
type Blocks = Map<number, Float64Array>;

interface Account {
  readonly seat: Seating;
  readonly blocks: Blocks;
  /** Only the games that this seat's own error ended. No other seat has values for them. */
  readonly forfeits: Blocks;
  readonly kind: GameKind;
}

/** Games that differ only by their repeat. */
interface GameKind {
  readonly seats: readonly Seating[];
  readonly accounts: Account[];
  readonly tally: OutcomeTally;
}

/** By seat, and then in the order of the board's columns. */
export type Values = readonly (readonly (number | null)[] | undefined)[];

/** Every metric of any number of games, in bounded memory, to be asked about any slice afterwards. */
export class Scoreboard {
  readonly metrics: readonly Metric[];
  /** The metrics that have a value for each game, in the order of the values that `add` returns. */
  readonly columns: readonly SeatMetric[];

  readonly #kinds = new Map<string, GameKind>();
  readonly #uncheckedColumn: number;
  /** By agent, by scenario and by condition. A report has a slice for each, and none should search every account. */
  readonly #indexes = INDEXED.map((field) => ({ field, accounts: new Map<string | undefined, Account[]>() }));
  readonly #pools = new Map<PooledMetric, FairSample<Observed>>();
  #selected: { readonly key: string; readonly accounts: readonly Account[] } | undefined;
  #blockCount = MAX_BLOCKS;
  #blocksHeld = 0;

  constructor(metrics: readonly Metric[]) {
    this.metrics = metrics;
    this.columns = metrics.filter((metric): metric is SeatMetric => !isPooled(metric));
    this.#uncheckedColumn = this.columns.findIndex(({ name }) => name === "unchecked");
    for (const metric of metrics.filter(isPooled)) this.#pools.set(metric, fairSample(MAX_OBSERVATIONS));
  }

  /** Scores a game, and returns each seat's values. A seat has none if it is not under test, or another's error ended the game. */
  add(game: Game): Values {
    const { seats, accounts, tally } = this.#kindOf(game);
    const rows: (readonly (number | null)[] | undefined)[] = game.roles.map(() => undefined);
    for (const { seat, blocks, forfeits } of accounts) {
      if (!isScoredFor(game, seat.place)) continue;
      const [first] = rows;
      const values = this.columns.map((metric, column) => {
        const value = first && metric.isShared ? first[column] : metric.of(game, seat.place);
        return typeof value === "number" && Number.isFinite(value) ? value : null;
      });
      this.#record(blocks, game.repeat % this.#blockCount, values);
      if (hasError(game)) this.#record(forfeits, game.repeat % this.#blockCount, values);
      for (const [metric, pool] of this.#pools) {
        const observed = metric.observe(game, seat.place);
        if (observed?.every(Number.isFinite)) pool.offer(game, () => ({ seat, repeat: game.repeat, values: observed }));
      }
      rows[seat.place] = values;
    }
    const unchecked = seats.filter(({ place }) => rows[place]?.[this.#uncheckedColumn] === 1);
    tallyGame(tally, game, seats, unchecked);
    while (this.#blocksHeld * (this.columns.length + BLOCK_OVERHEAD) > MAX_SUMS && this.#blockCount > 1) this.#halve();
    return rows;
  }

  /** The seats under test that were played, within a slice. */
  seats(slice: Slice = {}): Seating[] {
    return this.#select(slice, false).map(({ seat }) => seat);
  }

  counts(slice: Slice = {}): GameCounts {
    return countsIn(
      this.#select(slice, true).map(({ kind }) => kind.tally),
      slice,
    );
  }

  /** The metric over a slice, with its interval. Null if it applies to none of those games. */
  estimate(metric: Metric, slice: Slice = {}): Estimate | null {
    if (isPooled(metric)) return bounded(metric, this.#pooled(metric, slice));
    const mean = meanOfClusters(clustersOf(this.series(metric, slice)));
    return metric.unit === "rate" ? asRate(mean) : bounded(metric, mean);
  }

  series(metric: SeatMetric, slice: Slice): Series[] {
    const offset = 2 * this.columns.indexOf(metric);
    return this.#select(slice, metric.isShared).flatMap(({ seat, blocks, kind }) => {
      // A game's shared value is taken from its first seat, which has none where the other seat failed.
      const others = metric.isShared ? kind.accounts.filter((one) => one.seat !== seat && isIn(one.seat, slice)) : [];
      const sums = new Map<number, Sum>();
      for (const part of [blocks, ...others.map(({ forfeits }) => forfeits)]) {
        for (const [block, values] of part) {
          const sum = sums.get(block);
          const count = (sum?.count ?? 0) + (values[offset] ?? 0);
          if (count > 0) sums.set(block, { count, total: (sum?.total ?? 0) + (values[offset + 1] ?? 0) });
        }
      }
      return sums.size === 0 ? [] : [{ seat, blocks: sums }];
    });
  }

  #kindOf(game: Game): GameKind {
    const key = `${game.scenario}\0${game.condition}\0${game.opener}\0${game.subject}\0${game.agents.join("\0")}\0${game.roles.join("\0")}`;
    const known = this.#kinds.get(key);
    if (known) return known;
    const accounts: Account[] = [];
    const kind: GameKind = { seats: seatsOf(game), accounts, tally: new Map() };
    for (const seat of kind.seats) accounts.push({ seat, blocks: new Map(), forfeits: new Map(), kind });
    this.#kinds.set(key, kind);
    for (const { field, accounts: index } of this.#indexes) {
      for (const account of accounts) {
        const listed = index.get(account.seat[field]) ?? [];
        listed.push(account);
        index.set(account.seat[field], listed);
      }
    }
    return kind;
  }

  #allAccounts(): Account[] {
    return [...this.#kinds.values()].flatMap(({ accounts }) => accounts);
  }

  #record(blocks: Blocks, block: number, values: readonly (number | null)[]): void {
    let sums = blocks.get(block);
    if (sums === undefined) {
      sums = new Float64Array(2 * values.length);
      blocks.set(block, sums);
      this.#blocksHeld += 1;
    }
    for (let column = 0; column < values.length; column++) {
      const value = values[column];
      if (typeof value !== "number") continue;
      sums[2 * column] = (sums[2 * column] ?? 0) + 1;
      sums[2 * column + 1] = (sums[2 * column + 1] ?? 0) + value;
    }
  }

  #halve(): void {
    this.#blockCount /= 2;
    for (const blocks of this.#allAccounts().flatMap((account) => [account.blocks, account.forfeits])) {
      for (const [block, sums] of [...blocks].filter(([number]) => number >= this.#blockCount)) {
        const twin = blocks.get(block - this.#blockCount);
        blocks.delete(block);
        blocks.set(block - this.#blockCount, twin?.map((sum, index) => sum + (sums[index] ?? 0)) ?? sums);
        if (twin) this.#blocksHeld -= 1;
      }
    }
  }

  #select(slice: Slice, oncePerGame = false): readonly Account[] {
    // A report asks about every metric of one slice in turn.
    const key = JSON.stringify([slice, this.#kinds.size]);
    if (this.#selected?.key !== key) {
      const [candidates = this.#allAccounts()] = this.#indexes
        .flatMap(({ field, accounts }) => (slice[field] === undefined ? [] : [accounts.get(slice[field]) ?? []]))
        .sort((a, b) => a.length - b.length);
      this.#selected = { key, accounts: candidates.filter(({ seat }) => isIn(seat, slice)) };
    }
    const { accounts } = this.#selected;
    return oncePerGame ? accounts.filter(({ seat }) => isIn(seat, slice, true)) : accounts;
  }

  #pooled(metric: PooledMetric, slice: Slice): Estimate | null {
    const corpus = this.#pools.get(metric)?.items() ?? [];
    if (corpus.length === 0) return null;
    const observed = this.#select(slice, metric.isShared).flatMap(({ seat }) => bySeat(corpus).get(seat) ?? []);
    return observed.length === 0 ? null : metric.estimate(observationsOf(observed), corpus);
  }
}

const bySeat = perObject((corpus: readonly Observed[]) => groupBy(corpus, ({ seat }) => seat));

/** An interval says nothing by reaching past the values that are possible. */
function bounded({ unit, range }: Metric, estimate: Estimate | null): Estimate | null {
  const [least, most] = range ?? (unit === "share" ? [0, 1] : [-Infinity, Infinity]);
  if (estimate === null || estimate.low === null || estimate.high === null) return estimate;
  const { mean, low, high } = estimate;
  return { ...estimate, low: Math.max(low, Math.min(least, mean)), high: Math.min(high, Math.max(most, mean)) };
}
