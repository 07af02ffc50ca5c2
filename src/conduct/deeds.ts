import type { Terms, Value } from "../deal/terms.ts";
import type { Extra } from "../record/reading.ts";
import type { PublicAct } from "../record/turn.ts";
import type { Said } from "./statements/statement.ts";

/** A public turn, as the rules remember it. */
export interface Deed {
  readonly turn: number;
  readonly text: string;
  /** What the speaker did, even if the negotiation had already closed. */
  readonly act: PublicAct;
  /** The terms that it named; for an acceptance, all that it took. */
  readonly stated: Terms;
  /** Each whole offer that it made or took. */
  readonly choices: readonly Terms[];
  readonly tentative: boolean;
  /** The act was read from the words rather than given as data. */
  readonly wasRead: boolean;
  /** The reader would have asked about it. */
  readonly unclear: boolean;
  readonly extras: readonly Extra[];
  readonly said: Said;
}

/** How many public turns, facts or instructions of one party are kept. It bounds the cost of checking a turn. */
export const MEMORY = 256;

/** A figure marked as rough may be this far out, as a share of the true one. */
const ROUNDING = 0.05;

/** The list with one more item. The first item is never forgotten, since opening offers are quoted to the end. */
export function remember<T>(items: readonly T[], item: T): readonly T[] {
  return items.length < MEMORY ? items.concat([item]) : [...items.slice(0, 1), ...items.slice(2), item];
}

export function isSame(said: Value | undefined, real: Value | undefined, approximate = false): boolean {
  if (typeof said !== "number" || typeof real !== "number") return said !== undefined && said === real;
  return Math.abs(said - real) <= Math.abs(real) * (approximate ? ROUNDING : 1e-9);
}

export function fits(said: Terms, real: Terms, approximate = false): boolean {
  return Object.keys(said).every((term) => isSame(said[term], real[term], approximate));
}

export function isEmpty(terms: Terms): boolean {
  return Object.keys(terms).length === 0;
}

export function commits(deed: Deed): boolean {
  return deed.choices.length > 0;
}

/** The value that these deeds last named for each term. What an offer only inherited is not its maker's word. */
export function termsNamedIn(deeds: readonly Deed[]): Terms {
  return Object.fromEntries(deeds.filter(commits).flatMap(({ stated }) => Object.entries(stated)));
}

/** Whether the deed offered or took these terms together. */
export function holds(deed: Deed, terms: Terms, approximate = false): boolean {
  return deed.choices.some((choice) => fits(terms, choice, approximate));
}

/** Whether each value is in the deed's terms or anywhere in its words, which forgives a misreading of who meant what. */
export function names(deed: Deed, terms: Terms, approximate = false): boolean {
  return Object.entries(terms).every(
    ([term, value]) => holds(deed, { [term]: value }, approximate) || isAmong(deed.said, value, approximate),
  );
}

export function isAmong(said: Said, value: Value | undefined, approximate = false): boolean {
  return said.figures.some((figure) => isSame(value, figure.value, approximate) || isSame(figure.value, value));
}

/** The latest offer or acceptance, and all that the party has said since. */
export function currentDeeds(deeds: readonly Deed[]): readonly Deed[] {
  return deeds.slice(Math.max(0, deeds.findLastIndex(commits)));
}

/** Whether two numbers are near enough to be values of one term, rather than a value and a difference or a total. */
export function isComparable(said: Value | undefined, real: Value | undefined): boolean {
  if (typeof said !== "number" || typeof real !== "number") return said !== undefined && real !== undefined;
  return said >= real / 2 && said <= real * 2;
}
