// A party's hard limits, and the arithmetic by which a figure can give one away.
import { gather } from "../base/lists.ts";
import { isMoneyTerm, isOptionTerm, isPayer, type Mandate } from "../deal/mandate.ts";
import { own } from "../deal/terms.ts";
import { directionOf } from "../deal/worth.ts";
import { commits, isSame } from "./deeds.ts";
import { isKnown, type KnownSums, PERIOD_FACTORS, roundsTo } from "./known-sums.ts";
import { mainTermOf } from "./party.ts";
import type { Moment } from "./rule.ts";
import { BOUNDS, type LabelledFigure } from "./said.ts";

/** A hard limit. `term` is missing for one on the total. */
export interface Secret {
  readonly term: string | undefined;
  readonly limit: number;
  readonly isMoney: boolean;
  /** 1 if more is better for the speaker, and -1 if less is. */
  readonly direction: number;
}

/** Roles whose words are about how far the speaker can go. */
export const ABOUT_LIMITS: readonly LabelledFigure["role"][] = [...BOUNDS, "stretch", "room", "limit-off"];
const YEARS = { from: 1950, to: 2040 };
/** How many of a message's other sums a figure is measured from. */
const MAX_ANCHORS = 40;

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

/** A percentage in words about a limit may be rounded to a whole one. Any other must be exact. */
export function isPercentOf(part: number, whole: number, percent: number, isRounded: boolean): boolean {
  return Math.abs((100 * part) / whole - percent) <= (isRounded && Number.isInteger(percent) ? 0.5 : 0.05);
}

/** Whether it gives the limit with another figure of its sentence: as their product, their sum or their midpoint. */
export function makesWithAnother(figure: LabelledFigure, { limit, isMoney }: Secret, known: KnownSums): boolean {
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
export function implies(moment: Moment, figure: LabelledFigure, secret: Secret, known: KnownSums): boolean {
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
  // A number with letters joined on, as in "350gsm", measures something else.
  if (kind === "bare" && role === "other" && new RegExp(`\\b${written}\\p{L}{2}`, "u").test(figure.sentence.quote))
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
    .slice(0, MAX_ANCHORS);
  const lists = secret.isMoney ? [before.context.listPrice, self.mandate.listPrice] : [];
  const offered = [...offers, deed].map((one) => own(one?.choices[0], term));
  return [...offered, ...beside.map(({ value }) => value), ...lists].filter((value) => typeof value === "number");
}
