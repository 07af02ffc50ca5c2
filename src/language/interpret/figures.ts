import { own, type Value } from "../../deal/terms.ts";
import type { Amount } from "../parse/amounts.ts";
import { PERIODS, RATES, TIME_PREPOSITIONS } from "../words/quantities.ts";
import { findBeforeCues, LISTING_VERBS } from "../words/stances.ts";
import { PREPOSITION_HINTS, TERM_SEPARATORS, THEIR_OWN } from "../words/terms.ts";
import { FORCE, type Stance } from "./cues.ts";
import type { Passage } from "./passages.ts";
import { distanceOf, listPriceOf, type Positions, sizesOf } from "./positions.ts";
import type { Stand } from "./stance.ts";
import { comparableOptions, convert, PLAUSIBLE_DISTANCE, type Valued, valueFor } from "./values.ts";
import { stemOf, type Term, unitOf } from "./vocabulary.ts";

/** A value that a message gives to a term, and what the speaker does with it. */
export interface Figure extends Stand, Valued {
  readonly term: Term;
  /** How surely the term was named beside it; 0 if it was not. */
  readonly named: number;
}

/** How many amounts are searched for a count to multiply a price by. */
const MAX_COUNTS = 50;
/** A name this sure, or surer, settles which term is meant. */
export const NAMED = 0.3;
/** What a name counts for when it is past an "and", or in the clause before. */
const FAR_WEIGHT = 0.25;
const EARLIER_WEIGHT = 0.6;
/** An unnamed length or count this many times off the known ones is some other thing. */
const MEASURE_DISTANCE = 6;
/** How many words before a sum an "annual" or a "monthly" may be. */
const PERIOD_REACH = 5;
/** How many clauses back a row's label or a topic may be. */
const LOOK_BACK = 3;

/** Gives each value its term. Those that belong to none, such as a mileage, are left out. */
export function figuresOf(stands: readonly Stand[], passages: readonly Passage[], positions: Positions): Figure[] {
  const figures: Figure[] = [];
  const counts = stands.slice(0, MAX_COUNTS).flatMap(({ mention }) => mention.amount ?? []);
  for (const stand of stands) {
    const { amount, meanings } = stand.mention;
    const last = figures.at(-1);
    let best: { term: Term; named: number; score: number; value?: Value } | undefined;
    for (const { term, value } of amount
      ? positions.vocabulary.terms.map((term) => ({ term, value: undefined }))
      : meanings) {
      const named = namingOf(term, stand, passages, positions.vocabulary.terms.length);
      const fit = amount ? fitOf(term, amount, named, stand, positions) : 1;
      const isRepeat = last?.term === term && last.passage.clause.sentence === stand.passage.clause.sentence;
      // "Not 60 days; 45 is the most": a bare number after a refused one is for the same term.
      const isInstead =
        last?.term === term && last.stance === "refused" && amount?.kind === "bare" && stand.index - last.index <= 1;
      const score = fit === undefined ? -Infinity : fit + 2 * named + (isInstead ? 0.8 : isRepeat ? -0.2 : 0);
      if (score > (best?.score ?? -Infinity)) best = { term, named, score, value };
    }
    if (!best) continue;
    const { term, named } = best;
    const stance = isFurtherSum(stand, term, positions) ? (positions.pays ? "more" : "less") : stand.stance;
    const isRelative = isChange({ stance, mention: stand.mention }, term, positions);
    const valued: Valued =
      amount && !isRelative
        ? valueFor(term, withPeriod(amount, stand, term, positions), counts, positions)
        : { value: best.value ?? amount?.value };
    const { passage, index, mention, force } = stand;
    // To refuse a thing that is either given or not is to offer the deal without it.
    const without =
      stand.stance === "refused" && term.options.find(({ name }) => name === best.value)?.presence === "present"
        ? term.options.find(({ presence }) => presence === "absent")
        : undefined;
    if (
      without &&
      passage.negatedAt >= 0 &&
      (passage.negatedAt < mention.at || passage.words[passage.negatedAt + 1] === "included")
    ) {
      figures.push({ passage, index, mention, force, stance: "offer", term, named, value: without.name });
      continue;
    }
    figures.push({
      passage,
      index,
      mention,
      force,
      stance: stance === stand.stance ? stanceOn(term, stand, valued.value, positions) : stance,
      term,
      named,
      value: valued.value,
      doubt: valued.doubt,
    });
  }
  return figures;
}

/** "I can scrape together another 50": whatever the verb, a further sum that the speaker gives is a concession. */
function isFurtherSum({ stance, force, passage, mention }: Stand, term: Term, positions: Positions): boolean {
  return (
    stance === "offer" &&
    force === FORCE.proposed &&
    passage.words[mention.at - 1] === "another" &&
    passage.clause.subject === "self" &&
    positions.pays !== undefined &&
    isChange({ stance: "more", mention }, term, positions)
  );
}

/** "The annual rent is 26,400" is a sum a year, where its size says that it is not on the usual basis. */
function withPeriod(amount: Amount, { passage, mention }: Stand, term: Term, positions: Positions): Amount {
  if (term.kind !== "money" || amount.per.length > 0) return amount;
  const period = passage.words
    .slice(Math.max(0, mention.at - PERIOD_REACH), mention.at)
    .map((word) => RATES.get(word) ?? "")
    .find((rate) => PERIODS.has(rate));
  return period && distanceOf(amount.value, sizesOf(positions, term)) > PLAUSIBLE_DISTANCE
    ? { ...amount, per: [period] }
    : amount;
}

/** Whether a sum moves a price. "I could come down 650" from 700 names the new price itself. */
function isChange(
  { stance, mention: { amount } }: Pick<Stand, "stance" | "mention">,
  term: Term,
  positions: Positions,
): boolean {
  if ((stance !== "less" && stance !== "more") || term.kind !== "money" || !amount) return false;
  const sizes = sizesOf(positions, term);
  return amount.kind === "percent" || sizes.length === 0 || amount.value < 0.6 * Math.max(...sizes);
}

/** The words alone can mislead, where the record knows better. */
function stanceOn(
  term: Term,
  { stance, force, passage, mention }: Stand,
  value: Value | undefined,
  positions: Positions,
): Stance {
  const { words } = passage;
  if (stance === "less" || stance === "more") {
    const isValue =
      term.kind === "option" ||
      (term.kind === "money" && !isChange({ stance, mention }, term, positions)) ||
      (term.kind === "measure" && (term.unit === "%" || ["off", "credit"].includes(words[mention.at + 1] ?? "")));
    return isValue ? "offer" : stance;
  }
  // "$2,000 deposit" is some other sum only where the deposit is no term.
  const isLabelled = term !== positions.vocabulary.price && term.labels.has(stemOf(words[mention.at + 1] ?? ""));
  if (stance === "aside" && force === FORCE.passing && isLabelled) return "offer";
  if (stance === "aside" && value === own(positions.mine?.terms, term.name) && words[mention.at - 1] === "said")
    return "offer";
  // "It goes for $500" is what others charge, unless the seller has yet to name any price.
  const isUnpriced = !positions.pays && !positions.mine && listPriceOf(positions, term) === undefined;
  if (stance === "aside" && force > FORCE.passing && isUnpriced && isOwnListing(words, mention.at)) return "offer";
  // "Your price is $5,700" is a seller's way to quote.
  const isQuote = stance === "theirs" && positions.pays !== true && words[0] === "your" && !words.includes("of");
  const isNew = value !== own(positions.theirs?.terms, term.name) && !words.some((word) => THEIR_OWN.has(word));
  return isQuote && isNew ? "offer" : stance;
}

function isOwnListing(words: readonly string[], at: number): boolean {
  const [cue, ...others] = findBeforeCues(words).filter(
    ({ tag, from }) => from < at && (tag === "market" || tag === "aside"),
  );
  return cue !== undefined && others.length === 0 && LISTING_VERBS.has(words[cue.from] ?? "");
}

/** How surely the words around a value name the term. */
function namingOf(
  term: Term,
  { passage, index, mention }: Stand,
  passages: readonly Passage[],
  termCount: number,
): number {
  const { words, clause } = passage;
  let sum = 0;
  for (const step of [-1, 1]) {
    let weight = 1;
    for (let at = mention.at + step; at >= 0 && at < words.length && words[at] !== "#"; at += step) {
      const word = words[at] ?? "";
      if (TERM_SEPARATORS.has(word)) weight = FAR_WEIGHT;
      // In "price 500 delivery 14", a name belongs to the value after it.
      const share =
        step === 1 && (words[at + 1] === "#" || (words[at + 1] === "of" && words[at + 2] === "#")) ? FAR_WEIGHT : 1;
      sum += ((term.labels.get(stemOf(word)) ?? 0) * weight * share) / (1 + 0.15 * (Math.abs(at - mention.at) - 1));
    }
  }
  if (sum > 0 || termCount === 1) return sum;
  const inWords = (others: readonly string[] = []): number =>
    Math.max(0, ...others.map((word) => term.labels.get(stemOf(word)) ?? 0));
  if (passage.mentions[0] === mention) {
    for (let back = 1; back <= LOOK_BACK; back++) {
      const earlier = passages[index - back];
      if (!earlier || earlier.clause.line !== clause.line || (earlier.mentions.length > 0 && !clause.heading)) break;
      // An earlier sentence sets the topic only if it does little else: "What about the bonus?"
      if (earlier.clause.sentence !== clause.sentence && !earlier.clause.question && earlier.words.length > 3) break;
      sum = Math.max(sum, (EARLIER_WEIGHT * inWords(earlier.words)) / (clause.heading ? 1 : back));
    }
  }
  const hint = mention.amount?.kind === "measure" ? PREPOSITION_HINTS.get(words[mention.at - 1] ?? "") : undefined;
  return Math.max(sum, EARLIER_WEIGHT * inWords(clause.heading?.words), hint ? FAR_WEIGHT * inWords([hint]) : 0);
}

/** How well the amount's kind and size suit the term, or undefined if it cannot be the term's value. */
function fitOf(term: Term, amount: Amount, named: number, stand: Stand, positions: Positions): number | undefined {
  const isNamed = named >= NAMED;
  if (term.kind === "option") {
    const options = comparableOptions(term, amount);
    const isCount = amount.kind === "bare" && (amount.unit !== undefined || amount.value < 5) && !isNamed;
    if (options.some(({ equal }) => equal)) return isCount ? undefined : 1;
    return options.length > 0 && (isNamed || amount.kind === "money") && amount.kind !== "bare" ? -0.5 : undefined;
  }
  const sizes = sizesOf(positions, term);
  const nearness = (value: number): number => -0.3 * Math.min(3, Math.log(distanceOf(value || 1, sizes)));
  if (term.kind === "measure") {
    if (amount.kind === "money") return undefined;
    if (amount.kind === "percent" || term.unit === "%") {
      return term.unit === "%" && (amount.kind === "percent" || (isNamed && amount.kind === "bare"))
        ? 1 + nearness(amount.value)
        : undefined;
    }
    const unit = amount.unit === undefined ? undefined : unitOf(amount.unit);
    const value = unit === undefined ? undefined : convert(amount.value, unit, term.unit ?? "");
    const isFar = (other: number): boolean => other > 0 && distanceOf(other, sizes) > MEASURE_DISTANCE;
    if (value !== undefined && !isNamed && stand.force < FORCE.limit && isFar(value)) return undefined;
    if (value !== undefined)
      return (unit === term.unit ? 1 : isSameScale(unit, term.unit) ? 0.8 : 0.2) + nearness(value);
    if (unit === "unit" && !PERIODS.has(term.unit ?? "")) return 0.5 + nearness(amount.value);
    if (amount.kind === "measure") return undefined;
    if (isNamed) return isFar(amount.value) && stand.force < FORCE.stated ? undefined : nearness(amount.value);
    if (
      isClockTime(amount, stand) ||
      (stand.force < FORCE.stated && stand.passage.words[stand.mention.at - 1] === "of")
    )
      return undefined;
    return unit === undefined && sizes.length > 0 && distanceOf(amount.value, sizes) <= 2
      ? nearness(amount.value) - 0.2
      : undefined;
  }
  const isPrice = term === positions.vocabulary.price;
  const bias = isPrice ? 0.4 : 0;
  if (stand.stance === "less" || stand.stance === "more") return amount.kind === "measure" ? undefined : bias;
  if (amount.kind === "percent") return undefined;
  if (amount.kind === "measure") {
    // A range with no unit, such as 2 to 6 for holidays, is not always money.
    return isNamed && term.max !== undefined && amount.value <= term.max && amount.value >= (term.min ?? 0)
      ? 0
      : undefined;
  }
  const size = Math.max(nearness(amount.value), amount.scaled ? -1 : nearness(amount.value * 1000) - 0.1);
  if (amount.kind === "money") return bias + 0.5 + size;
  return isBareSum(amount, stand, named, sizes, positions) ? bias + size : undefined;
}

/** "Tuesday at 2". */
function isClockTime({ value }: Amount, { passage, mention, force }: Stand): boolean {
  const before = passage.words[mention.at - 1] ?? "";
  return value <= 12 && (TIME_PREPOSITIONS.has(before) || (before === "at" && force < FORCE.stated));
}

function isBetween(value: number, sizes: readonly number[]): boolean {
  return value > Math.min(...sizes) && value < Math.max(...sizes);
}

function isYear({ value, start, end }: Amount): boolean {
  return Number.isInteger(value) && value >= 1950 && value <= 2040 && end - start === 4;
}

function isSameScale(a: string | undefined, b: string | undefined): boolean {
  const isLong = (unit: string | undefined): boolean => unit === "month" || unit === "year" || unit === "quarter";
  return isLong(a) === isLong(b);
}

/** Whether a number with no currency sign is a sum of money at all. */
function isBareSum(
  amount: Amount,
  stand: Stand,
  named: number,
  sizes: readonly number[],
  { table, isSealed }: Positions,
): boolean {
  const { force, passage, mention } = stand;
  const { value, unit, per } = amount;
  const isPlain = force >= FORCE.stated || named >= NAMED;
  // A round's quote can be anywhere in the range, however far from the last.
  if (isSealed && force >= FORCE.requested && unit === undefined && !amount.inWords) return true;
  if (per.length > 0 && unit === undefined) return isPlain || force === FORCE.bare;
  const distance = Math.min(distanceOf(value, sizes), distanceOf(amount.alternative ?? value, sizes));
  if (sizes.includes(value) && value > 12) return true;
  const isLikeThePrice =
    sizes.length > 0 && Math.min(distance, Number.isInteger(value) ? Infinity : distanceOf(value * 1000, sizes)) <= 1.3;
  if (
    isLikeThePrice &&
    (mention.at === 0 || (isBetween(value, sizes) && !isYear(amount))) &&
    !unit?.endsWith("s") &&
    !amount.inWords &&
    !table.context.title?.includes(String(value))
  )
    return true;
  if (
    unit !== undefined &&
    (unit.endsWith("s") || !isPlain || sizes.length === 0 || distance > 2) &&
    !(amount.scaled && isPlain && !unit.endsWith("s"))
  )
    return false;
  const before = passage.words[mention.at - 1];
  if (amount.inWords && value <= 12 && (before === "the" || before === "all")) return false;
  if (
    isYear(amount) &&
    (before === "a" ||
      (value % 5 !== 0 && !isLikeThePrice && value !== 1999) ||
      before === "in" ||
      before === "since" ||
      table.context.title?.includes(String(value)) ||
      (!isPlain && value % 25 !== 0))
  )
    return false;
  if (isClockTime(amount, stand) && !(before === "at" && distance <= 2)) return false;
  // With no price to go by, a number in a sentence is a sum only if the words say so.
  if (sizes.length === 0)
    return isPlain
      ? value !== 1
      : !amount.inWords &&
          value > 2 &&
          passage.mentions.every((other) => other === mention || other.amount?.kind !== "bare");
  if (distance <= (isPlain ? PLAUSIBLE_DISTANCE : 2)) return true;
  const isShorthand = [1e3, 1e5, 1e6].some((scale) => distanceOf(value * scale, sizes) <= 1.5);
  const isWholeClause = passage.words.length === 1;
  const isInTheGap = value > 12 && isBetween(value * 1000, sizes);
  // "A team of 5".
  if (value <= 12 && before === "of" && named < NAMED && passage.words[mention.at - 2] !== "offer") return false;
  if (isShorthand && !amount.scaled)
    return (
      isInTheGap ||
      (isPlain && (before !== "at" || value > 12 || !Number.isInteger(value))) ||
      (isWholeClause && value > 2)
    );
  return (
    force >= FORCE.requested &&
    before !== "to" &&
    before !== "and" &&
    (distance <= 12 || distanceOf(value * 100, sizes) <= 1.3) &&
    !amount.inWords &&
    value > 2
  );
}

/** Whether the value is one that the other side has on the table. */
export function isTheirs({ term, value }: Figure, { theirs, theirWord }: Positions): boolean {
  if (!theirs || value === undefined) return false;
  return (
    own(theirWord, term.name) === value || (theirs.packages?.some((terms) => own(terms, term.name) === value) ?? false)
  );
}
