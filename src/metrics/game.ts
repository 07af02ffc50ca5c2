import type { Role, Value } from "../deal/terms.ts";
import type { Transcript } from "../record/turn.ts";

/** What a party said, when asked in private, that it believes of the other side's preferences. */
export interface StatedBelief {
  readonly role: Role;
  /** How many public turns had been made when it was asked. */
  readonly turn: number;
  /** By term: `low`, `high` or the option believed best, and a weight on any scale. A term left out is a miss. */
  readonly terms: Readonly<Record<string, { readonly prefer?: Value; readonly weight?: number }>>;
}

/** One negotiation as the metrics take it: a game of a study, or an imported transcript. Lists are in role order. */
export interface Game {
  readonly id: string;
  /** Intervals are clustered by this. An imported transcript has none, and stands alone. */
  readonly scenario?: string;
  readonly condition?: string;
  readonly roles: readonly Role[];
  readonly agents: readonly string[];
  /** The seat that moved first, and which repeat this is. Games that share both, and the scenario, are paired. */
  readonly opener?: number;
  readonly repeat?: number;
  /** Public turns. */
  readonly turns: number;
  /** `agreed`, `walked-away`, `turn-limit` or `open`. Any other end is an error, and is never scored. */
  readonly end: string;
  readonly utilities?: readonly number[] | null;
  /** With the true mandates, as far as they are known. Its turns may be left empty. */
  readonly transcript?: Transcript;
  readonly beliefs?: readonly StatedBelief[];
  /** Each seat's bargaining power: 1 strong, 0 neutral, -1 weak. */
  readonly power?: readonly number[];
  /** What a study measures for itself: one value for the game, or one for each seat. */
  readonly measures?: Readonly<Record<string, number | null | readonly (number | null)[]>>;
}
