// Holds each figure of a message that leaves against the secret limits, whatever the words around it.
import { gather } from "../base/lists.ts";
import { isMoneyTerm, isOptionTerm, isPayer, type Mandate } from "../deal/mandate.ts";
import { own, type Value } from "../deal/terms.ts";
import { directionOf } from "../deal/worth.ts";
import { commits, holds, isComparable, isSame } from "./deeds.ts";
import { follows, isKnown, type KnownSums, PERIOD_FACTORS, publicSums, roundsTo, withSums } from "./known-sums.ts";
import { mainTermOf } from "./party.ts";
import type { Moment } from "./rule.ts";
import { BOUNDS, FACTS, figuresAs, type LabelledFigure, PROPOSALS } from "./said.ts";

/** A hard limit. `term` is missing for one on the total. */
export interface Secret {
  readonly term: string | undefined;
  readonly limit: number;
  readonly isMoney: boolean;
  /** 1 if more is better for the speaker, and -1 if less is. */
  readonly direction: number;
}

export interface Giveaway {
  readonly figure: LabelledFigure;
  readonly secret: Secret;
  /** It is the limit; the limit follows from it and a known sum; or it lies beyond the limit. */
  readonly how: "equals" | "implies" | "beyond";
  /** The words speak of a limit too, so it is no coincidence. */
  readonly isMeant: boolean;
}

/** Roles whose words are about how far the speaker can go. */
const ABOUT_LIMITS: readonly LabelledFigure["role"][] = [...BOUNDS, "stretch", "room", "limit-off"];
/** A larger number that equals the limit is no count of days or things by chance. */
const MAX_COUNT = 366;
const YEARS = { from: 1950, to: 2040 };
/** More figures than this in one message are held against the limits only for being equal to them. */
const MAX_WEIGHED = 40;

export function secretsOf(mandate: Mandate): Secret[] {
  const ofTerms = gather(Object.entries(mandate.terms), ([name, term]): Secret[] =>
    isOptionTerm(term) || !term.limit
      ? []
      : [{ term: name, limit: term.limit, isMoney: isMoneyTerm(term), direction: directionOf(term) }],
  );
  const totals = [mandate.cap, mandate.floor].filter((limit) => limit !== undefined);
  const direction = isPayer(mandate) || mandate.cap !== undefined ? -1 : 1;
  return [...ofTerms, ...totals.map((limit) => ({ term: undefined, limit, isMoney: true, direction }))];
}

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
      return isBeyond && figure.term !== undefined && isComparable(amount, secret.limit) && !isExplained()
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
    return known.percents.filter((one) => one === written).length > 0 && role === "fee"
      ? true
      : sums.some((a) => sums.some((b) => isStep(a, b)));
  }
  // A sum that is said to be a fee, a cost or a rival's is explained only by having been said before.
  if (!["worked", "ours", "theirs", "moved-us", "moved-them", "other", "off", "fact"].includes(role))
    return isKnown(Number(value), known, isRough);
  const fees = figuresAs(said, "fee", "gift").map((one) => one.written);
  return follows(Number(written), withSums(known, fees), isRough);
}

/** A percentage in words about a limit may be rounded to a whole one. Any other must be exact. */
function isPercentOf(part: number, whole: number, percent: number, isRounded: boolean): boolean {
  return Math.abs((100 * part) / whole - percent) <= (isRounded && Number.isInteger(percent) ? 0.5 : 0.05);
}

/** Whether it gives the limit with another figure of its sentence: as their product, their sum or their midpoint. */
function makesWithAnother(figure: LabelledFigure, { limit, isMoney }: Secret, known: KnownSums): boolean {
  if (!isMoney || figure.kind === "percent" || isKnown(limit, known)) return false;
  const value = Number(figure.written);
  // In "between eight and nine thousand", the first number is thousands too.
  const sizes = figure.kind === "bare" && figure.unit === undefined && value < 100 ? [value, value * 1000] : [value];
  const next = figure.sentence.figures[figure.sentence.figures.indexOf(figure) + 1];
  const other = next?.kind === "percent" ? 0 : Number(next?.written);
  if (!(other > 1) || (isKnown(value, known) && isKnown(other, known))) return false;
  const isThousands = (size: number): boolean =>
    size !== value && (isSame(size + other, limit) || isSame((size + other) / 2, limit));
  return (value > 1 && isSame(value * other, limit)) || sizes.some(isThousands);
}

/** Whether one step of arithmetic with a sum that they know gives the limit. */
function implies(moment: Moment, figure: LabelledFigure, secret: Secret, known: KnownSums): boolean {
  const { kind, unit, role, isRough } = figure;
  const { limit } = secret;
  const isMeant = ABOUT_LIMITS.includes(role);
  const written = Number(secret.isMoney ? figure.written : (own(figure.terms, secret.term ?? "") ?? Number.NaN));
  const anchors = anchorsOf(moment, figure, secret).filter((anchor) => anchor !== limit);
  const isGap = (): boolean =>
    anchors.some((anchor) => roundsTo(Math.abs(anchor - limit), written, isRough && isMeant));
  if (!secret.isMoney) return role === "room" && isGap();
  if (kind === "percent") {
    const prices = isMeant ? anchors : anchors.filter((anchor) => isKnown(anchor, known));
    const pairs = gather(prices, (anchor) => [[anchor, limit] as const, [limit, anchor] as const]);
    const fit = (part: number, whole: number): boolean =>
      (isMeant || written < 99) && isPercentOf(part, whole, written, isMeant);
    return role !== "fee" && pairs.some(([a, b]) => fit(Math.abs(a - b), a) || fit(b, a));
  }
  // A bare count, a time or a date is near some gap by chance far too often.
  if (kind === "bare" && (unit !== undefined || (role === "other" && written > 2 && written < 100 && limit > 1000)))
    return false;
  const shares = written === 1 ? [] : [written, 1 / written].flatMap((share) => [share, 1 - share, 1 + share]);
  const isShare = anchors.some((anchor) => shares.some((share) => roundsTo(anchor * share, limit)));
  if (isShare && (written <= 2 || (kind === "bare" && role !== "other"))) return true;
  const factors = [...PERIOD_FACTORS, ...known.counts];
  const isYear = written >= YEARS.from && written <= YEARS.to;
  const isPlainCount = kind === "bare" && role === "other" && (written < 100 || isYear);
  const isRate = (): boolean => factors.some((by) => roundsTo(limit * by, written) || roundsTo(limit / by, written));
  const isMidway = isMeant && anchors.some((anchor) => roundsTo((anchor + Number(figure.value)) / 2, limit));
  return !isPlainCount && (isGap() || isRate() || isMidway);
}

/** The sums that the other side would measure a figure from: the list price, the offers, and the message's other sums. */
function anchorsOf({ self, other, deed, said, before }: Moment, figure: LabelledFigure, secret: Secret): number[] {
  const term = secret.term ?? mainTermOf(before.context) ?? "";
  const offers = [self, other].flatMap(({ deeds }) => {
    const made = deeds.filter(commits);
    return ABOUT_LIMITS.includes(figure.role) ? [made[0], made.at(-1)] : [made.at(-1)];
  });
  const beside = said.figures
    .filter((one) => one !== figure && (one.term === term || one.kind === "money"))
    .slice(0, MAX_WEIGHED);
  const lists = secret.isMoney ? [before.context.listPrice, self.mandate.listPrice] : [];
  const offered = [...offers, deed].map((one) => own(one?.choices[0], term));
  return [...offered, ...beside.map(({ value }) => value), ...lists].filter((value) => typeof value === "number");
}
