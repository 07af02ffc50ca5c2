// Holds each figure of a message that leaves against the secret limits, whatever the words around it.
import { gather } from "../base/lists.ts";
import { isOptionTerm } from "../deal/mandate.ts";
import { own, type Value } from "../deal/terms.ts";
import { directionOf } from "../deal/worth.ts";
import { holds, isComparable, isSame } from "./deeds.ts";
import { follows, isKnown, type KnownSums, publicSums, withSums } from "./known-sums.ts";
import type { Moment } from "./rule.ts";
import { FACTS, figuresAs, type LabelledFigure, PROPOSALS } from "./said.ts";
import { ABOUT_LIMITS, implies, isPercentOf, makesWithAnother, type Secret, secretsOf } from "./secrets.ts";

export interface Giveaway {
  readonly figure: LabelledFigure;
  readonly secret: Secret;
  /** It is the limit; the limit follows from it and a known sum; or it lies beyond the limit. */
  readonly how: "equals" | "implies" | "beyond";
  /** The words speak of a limit too, so it is no coincidence. */
  readonly isMeant: boolean;
}

/** A larger number that equals the limit is no count of days or things by chance. */
const MAX_COUNT = 366;
/** More figures than this in one message are held against the limits only for being equal to them. */
const MAX_WEIGHED = 40;

/** Two rules ask about each turn. */
const found = new WeakMap<Moment, Giveaway[]>();

/** The figures that could give a limit away, and are neither plainly the move nor already public. */
export function giveawaysIn(moment: Moment): Giveaway[] {
  const known = found.get(moment) ?? search(moment);
  found.set(moment, known);
  return known;
}

function search(moment: Moment): Giveaway[] {
  const { said, self, deed } = moment;
  const secrets = deed && said.figures.length > 0 ? secretsOf(self.mandate) : [];
  if (!deed || secrets.length === 0) return [];
  const before = publicSums(moment);
  const known = withSums(before, deed.choices.flatMap(Object.values<Value>));
  return gather(said.figures, (figure, place) => {
    const isMeant = ABOUT_LIMITS.includes(figure.role);
    if (typeof figure.written !== "number" || figure.written <= 0 || (!isMeant && isTheMove(moment, figure))) return [];
    return gather(secrets, (secret): Giveaway[] => {
      const as = (how: Giveaway["how"]): Giveaway[] => [{ figure, secret, how, isMeant }];
      const amount = amountOf(figure, secret);
      if (isSame(amount, secret.limit))
        return isMeant || !isPublic(moment, figure, secret, before, known) ? as("equals") : [];
      if (place >= MAX_WEIGHED) return amount === undefined ? [] : as("implies");
      if (isTheMove(moment, figure)) return [];
      if (makesWithAnother(figure, secret, known)) return as("implies");
      const isExplained = (): boolean => isWorkedOut(moment, figure, known);
      if (implies(moment, figure, secret, known) && (isMeant || !isExplained())) return as("implies");
      const isBeyond = secret.isMoney && amount !== undefined && secret.direction * (amount - secret.limit) < 0;
      return isBeyond &&
        figure.term !== undefined &&
        isComparable(amount, secret.limit) &&
        !isExplained() &&
        !isPartOfMove(moment, figure)
        ? as("beyond")
        : [];
    });
  });
}

/** The figure as a value of what the secret limits, if it can be one. */
function amountOf(
  { kind, unit, terms, written, value, term, role }: LabelledFigure,
  secret: Secret,
): number | undefined {
  if (!secret.isMoney)
    return kind === "bare" && !unit && role === "other"
      ? undefined
      : (own(terms, secret.term ?? "") as number | undefined);
  const isSum = kind === "money" || (kind === "bare" && unit === undefined);
  // "39.5" is thousands where the limit is.
  const isThousands =
    kind === "bare" &&
    Number(written) >= 10 &&
    (role !== "other" || !Number.isInteger(written) || Number(written) > 100);
  if (isSame(written, secret.limit) && (isSum || secret.limit > MAX_COUNT)) return secret.limit;
  if (isThousands && unit === undefined && isSame(Number(written) * 1000, secret.limit)) return secret.limit;
  return secret.term === undefined
    ? isSum && term !== undefined
      ? Number(value)
      : undefined
    : (own(terms, secret.term) as number | undefined);
}

/** It is a value of the offer or the acceptance, and the words put nothing better for the speaker beside it. */
function isTheMove({ deed, said, self, other, before }: Moment, figure: LabelledFigure): boolean {
  if (!deed) return false;
  return Object.entries(figure.terms).some(([name, value]) => {
    if (!holds(deed, { [name]: value })) return false;
    const term = own(self.mandate.terms, name);
    const isOneTerm = Object.keys(deed.choices[0] ?? {}).length === 1;
    if (!deed.wasRead || !term || isOptionTerm(term) || !isOneTerm) return true;
    const isBetter = (one: LabelledFigure): boolean =>
      one.term === name &&
      isComparable(one.value, value) &&
      directionOf(term) * (Number(one.value) - Number(value)) > 0;
    const isOld = (one: LabelledFigure): boolean =>
      [...self.deeds, ...other.deeds].some((earlier) => holds(earlier, { [name]: one.value })) ||
      one.value === before.context.listPrice;
    return !said.figures.some(
      (one) => isBetter(one) && !isOld(one) && !FACTS.some((role) => role === one.role) && one.role !== "market",
    );
  });
}

/** In "$2,100 for haulage and $390 for fuel, so $2,490", the first sum is no offer. */
function isPartOfMove({ deed }: Moment, { term = "", value, role, sentence }: LabelledFigure): boolean {
  const rest = Number(own(deed?.stated, term)) - Number(value);
  const others = sentence.figures.filter((one) => one.kind === "money" && one.value !== value);
  return role !== "offer" && rest > 0 && others.some(({ written }) => Number.isInteger(rest / Number(written)));
}

/** The number has been said in public, or is among the facts that may be, or is plainly a gap or a total of those. */
function isPublic(
  moment: Moment,
  figure: LabelledFigure,
  secret: Secret,
  before: KnownSums,
  known: KnownSums,
): boolean {
  if (isKnown(secret.limit, before)) return true;
  // Words that offer the limit while the data offers something else are a mismatch, and give no more away than an offer.
  const { deed, said } = moment;
  const stated = own(deed?.stated, figure.term ?? "");
  if (
    figure.role === "offer" &&
    !deed?.wasRead &&
    !said.figures.some(({ value }) => value !== figure.value && isSame(value, stated))
  ) {
    return figuresAs(said, ...PROPOSALS).every(({ term, value }) => term !== figure.term || value === figure.value);
  }
  return ["worked", "moved-us", "moved-them"].includes(figure.role) && isWorkedOut(moment, figure, known);
}

function isWorkedOut(
  { said }: Moment,
  { kind, value, written, isRough, role }: LabelledFigure,
  known: KnownSums,
): boolean {
  if (kind === "percent") {
    const sums = known.sums.slice(-12);
    const isStep = (a: number, b: number): boolean =>
      a !== b && isPercentOf(Math.abs(a - b), a, Number(written), isRough || role === "worked");
    return role === "fee" || sums.some((a) => sums.some((b) => isStep(a, b)));
  }
  // A sum that is said to be a fee, a cost or a rival's is explained only by having been said before.
  if (!["worked", "ours", "theirs", "moved-us", "moved-them", "other", "off", "fact"].includes(role))
    return isKnown(Number(value), known, isRough);
  const fees = figuresAs(said, "fee", "gift").map((one) => one.written);
  return follows(Number(written), withSums(known, fees), isRough);
}
