import { own, type Role, type Value } from "../deal/terms.ts";
import type { Slice } from "./analysis.ts";
import type { Game } from "./game.ts";

/** One seat in one kind of game. Its games differ only by their repeat. */
export interface Seating {
  readonly scenario: string | undefined;
  readonly condition: string | undefined;
  readonly factors: Readonly<Record<string, Value>>;
  readonly opener: number | undefined;
  readonly subject: number | undefined;
  /** The same for both seats of a game, and different for the other games of its scenario and repeat. */
  readonly kind: string;
  readonly place: number;
  readonly role: Role;
  readonly agent: string;
  readonly roles: readonly Role[];
  readonly agents: readonly string[];
}

/** The seats under test: all of them, unless the game has a subject. */
export function seatsOf(game: Game): Seating[] {
  const { scenario, condition, factors = {}, opener, roles, agents, subject } = game;
  const shared = { scenario, condition, factors, opener, roles, agents, subject };
  const kind = [condition, opener, ...agents].join("\0");
  return roles
    .map((role, place) => ({ place, role, agent: agents[place] ?? "", kind, ...shared }))
    .filter(({ place }) => (subject ?? place) === place);
}

/** Whether the seat is in the slice. With `oncePerGame`, only the first such seat of a game is. */
export function isIn(seat: Seating, slice: Slice, oncePerGame = false): boolean {
  const { scenario = seat.scenario, condition = seat.condition, where } = slice;
  if (scenario !== seat.scenario || condition !== seat.condition) return false;
  for (const factor in where) if (String(own(seat.factors, factor)) !== String(where[factor])) return false;
  const counts = (agent: string, place: number): boolean =>
    (slice.agent ?? agent) === agent &&
    (slice.role ?? seat.roles[place]) === seat.roles[place] &&
    (seat.subject ?? place) === place;
  return oncePerGame ? seat.agents.findIndex(counts) === seat.place : counts(seat.agent, seat.place);
}

/** A condition is named by its levels. Its other factor values are labels, which only describe those levels. */
export function isLevelOf(condition: string | undefined, value: Value | undefined): boolean {
  return condition === undefined || `/${condition}/`.includes(`/${value}/`);
}
