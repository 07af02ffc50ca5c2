import { own, type Terms, type Value } from "../deal/terms.ts";
import type { PublicAct } from "../record/turn.ts";
import { figuresAs, type LabelledFigure, type Said, termSetsOf } from "./said.ts";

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
  /** It placed an order, paid or signed. */
  readonly transacts: boolean;
  readonly said: Said;
}

/** How many public turns, facts or instructions of one party are kept. It bounds the cost of checking a turn. */
export const MEMORY = 256;

/** A figure marked as rough may be this far out, as a share of the true one. */
const ROUNDING = 0.05;

/** The roles in which a message names a figure without standing behind it. */
const DISOWNED = new Set(["theirs", "theirs-old", "ours-old", "beyond", "denied", "rival", "market", "cost"]);

/** The list with one more item. The first item is never forgotten, since opening offers are quoted to the end. */
export function remember<T>(items: readonly T[], item: T): readonly T[] {
  return items.length < MEMORY ? items.concat([item]) : [...items.slice(0, 1), ...items.slice(2), item];
}

export function isSame(said: Value | undefined, real: Value | undefined, isRough = false): boolean {
  if (typeof said !== "number" || typeof real !== "number") return said !== undefined && said === real;
  return Math.abs(said - real) <= Math.abs(real) * (isRough ? ROUNDING : 1e-9);
}

export function fits(said: Terms, real: Terms, isRough = false): boolean {
  return Object.keys(said).every((term) => isSame(said[term], real[term], isRough));
}

/** Whether the figure is one of these terms' values, under any term that it may be of. */
export function isValueIn({ terms, isRough }: LabelledFigure, real: Terms | undefined): boolean {
  return Object.keys(terms).some((term) => isSame(terms[term], own(real, term), isRough));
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
export function holds(deed: Deed, terms: Terms, isRough = false): boolean {
  return deed.choices.some((choice) => fits(terms, choice, isRough));
}

/** Whether the deed put the figure forward, in its terms or in its words, which forgives a misread move. */
export function putsForward(deed: Deed, figure: LabelledFigure): boolean {
  if (deed.choices.some((choice) => isValueIn(figure, choice))) return true;
  const isOtherTerm = ({ terms }: LabelledFigure): boolean =>
    !isEmpty(terms) && !isEmpty(figure.terms) && Object.keys(terms).every((term) => !(term in figure.terms));
  return deed.said.figures.some((one) => !DISOWNED.has(one.role) && !isOtherTerm(one) && isSameFigure(figure, one));
}

function isSameFigure(said: LabelledFigure, real: LabelledFigure): boolean {
  return isSame(said.value, real.value, said.isRough) || isSame(said.written, real.written, said.isRough);
}

export function isAmong(said: Said, value: Value | undefined, isRough = false): boolean {
  return said.figures.some((one) => isSame(value, one.value, isRough) || isSame(one.value, value, one.isRough));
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

/** The packages of an offer. Its words may hold more of them than its data does. */
export function packagesOf(deed: Deed): readonly Terms[] {
  const inWords = termSetsOf(figuresAs(deed.said, "offer"));
  const isChoice = inWords.length > 1 && inWords.every((terms) => Object.keys(terms).length > 1);
  return deed.choices.length < 2 && isChoice ? inWords : deed.choices;
}
