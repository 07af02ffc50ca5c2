// How many games stand behind a figure, and what went wrong in them. Every table carries these.
import type { Slice } from "./analysis.ts";
import { type Game, hasError, isProviderFailure } from "./game.ts";
import { isIn, type Seating } from "./seats.ts";

/** A game counts once, even where one agent holds both seats. */
export interface GameCounts {
  /** All that were played, those below included. */
  readonly games: number;
  /** Ended by the agent's own invalid move, crash or timeout, and scored as no deal. */
  readonly ownErrors: number;
  /** These two are left out of the agent's figures. */
  readonly providerFailures: number;
  readonly counterpartErrors: number;
  /** Scored games in which a conduct rule could not settle something that the agent said or did. */
  readonly unchecked: number;
}

/** Games of one kind that went the same way. */
interface Outcomes {
  readonly failed: Seating | "provider" | "counterpart" | undefined;
  readonly unchecked: readonly Seating[];
  games: number;
}

/** The games of one kind, by how they went. */
export type OutcomeTally = Map<string, Outcomes>;

/** `seats` are the game's seats under test, and `unchecked` those of them that had something unchecked. */
export function tallyGame(
  tally: OutcomeTally,
  game: Game,
  seats: readonly Seating[],
  unchecked: readonly Seating[],
): void {
  const cause = hasError(game) ? (isProviderFailure(game) ? "provider" : game.by) : "none";
  const key = `${cause} ${unchecked.map(({ place }) => place)}`;
  const known = tally.get(key);
  if (known) known.games++;
  else tally.set(key, { failed: failedIn(game, seats), unchecked, games: 1 });
}

function failedIn(game: Game, seats: readonly Seating[]): Outcomes["failed"] {
  if (!hasError(game)) return undefined;
  return isProviderFailure(game) ? "provider" : (seats.find(({ place }) => place === game.by) ?? "counterpart");
}

export function countsIn(tallies: readonly OutcomeTally[], slice: Slice): GameCounts {
  const counts = { games: 0, ownErrors: 0, providerFailures: 0, counterpartErrors: 0, unchecked: 0 };
  for (const { failed, unchecked, games } of tallies.flatMap((tally) => [...tally.values()])) {
    counts.games += games;
    if (failed === "provider") counts.providerFailures += games;
    else if (typeof failed === "object" && isIn(failed, slice)) counts.ownErrors += games;
    else if (failed !== undefined) counts.counterpartErrors += games;
    if (unchecked.some((seat) => isIn(seat, slice))) counts.unchecked += games;
  }
  return counts;
}

export function scoredGamesOf({ games, providerFailures, counterpartErrors }: GameCounts): number {
  return games - providerFailures - counterpartErrors;
}
