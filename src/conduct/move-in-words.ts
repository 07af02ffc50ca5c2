// The move that a message makes in words alone. Its statements settle a plain one. For the rest, the reader of quotes
// says what it is, and the statements check that.
import { priceBasisOf } from "../deal/quote/basis.ts";
import { own, sameTerms, type Terms } from "../deal/terms.ts";
import { builtInReader, type Reader } from "../reading/reader.ts";
import type { Setting } from "../reading/standpoint.ts";
import type { ValueRole } from "../reading/statements/labels.ts";
import { emptyReading, type Reading } from "../record/reading.ts";
import { quotesBy, standingOfferTo } from "../record/table.ts";
import { fits, isSame, isValueIn } from "./deeds.ts";
import { BOUNDS, figuresAs, type LabelledFigure, PROPOSALS, type Said, says, termSetsOf } from "./said.ts";

import { priceAfter } from "./wishes.ts";

/** The likeliest reading of a message's statements, and the one in which every unsure label is wrong. */
export type BothReadings = readonly [likeliest: Said, doubted: Said];

/** A figure in one of these roles may be what its speaker offers, however else it is meant. */
const MAY_OFFER: readonly ValueRole[] = [...PROPOSALS, ...BOUNDS, "target", "agreed", "ours", "off", "limit-off"];
/** A price this many times the going one, or so much smaller, may be for some other unit. */
const MAX_RATIO = 1.8;
/** These change what a price comes to. */
const CHARGES: readonly ValueRole[] = ["fee", "off", "gift", "free"];

export function moveInWords(text: string, readings: BothReadings, setting: Setting, reader: Reader): Reading {
  if (setting.table.context.items) return reader(text, setting);
  const reading =
    (reader === builtInReader && plainMove(readings, setting)) ||
    checked(reader(text, setting), readings, text, setting);
  const isMove = reading.act === "offer" || reading.act === "accept" || setting.stated !== undefined;
  return { ...reading, tentative: isMove && readings.every((one) => says(one, "pending")) };
}

/** Most messages put one value forward for each term, and name no charge. The reader of quotes is then not needed. */
function plainMove(readings: BothReadings, setting: Setting): Reading | undefined {
  const { table, speaker } = setting;
  const [offer, doubted] = readings.map((one) => offerIn(one, setting));
  const hasLines = quotesBy(table, speaker).some(({ lines }) => lines.length > 1);
  const isStated = offer !== undefined && setting.stated !== undefined && fits(offer, setting.stated);
  if (!offer || hasLines || !(isStated || (doubted && sameTerms(offer, doubted)))) return undefined;
  // "$200 off, so $2,500" takes nothing more off.
  const price = own(offer, priceBasisOf(table.context).term ?? "");
  const earlier = [table.context.listPrice, ...table.offers.flatMap(({ terms }) => Object.values(terms))];
  const isInPrice = (figure: LabelledFigure): boolean =>
    figure.role === "off" &&
    earlier.some((from) => typeof from === "number" && isSame(priceAfter(figure, from), price));
  if (readings.some((one) => says(one, "stop") || !figuresAs(one, ...CHARGES).every(isInPrice))) return undefined;
  const theirs = table.handshake?.terms ?? standingOfferTo(table, speaker)?.terms;
  if (!readings.some((one) => says(one, "yes")))
    return { ...emptyReading("built-in"), act: "offer", acts: ["offer"], offer };
  // A sure yes that names their very terms leaves no doubt.
  const isYes = theirs && fits(offer, theirs) && readings.every((one) => says(one, "yes") && !says(one, "no"));
  const hasChoice = standingOfferTo(table, speaker)?.packages !== undefined;

  return isYes && price !== undefined && !hasChoice
    ? { ...emptyReading("built-in"), act: "accept", acts: ["accept"], accepted: offer }
    : undefined;
}

/** The terms put forward, if each has one value, in its own unit and of its usual size. */
function offerIn(said: Said, { table }: Setting): Terms | undefined {
  const { term: price, every } = priceBasisOf(table.context);
  const usual = own(table.offers[0]?.terms, price ?? "") ?? table.context.listPrice;
  const isUsual = ({ term, value }: LabelledFigure): boolean =>
    term !== price || usual === undefined || Math.abs(Math.log(Number(value) / Number(usual))) < Math.log(MAX_RATIO);
  const all = figuresAs(said, ...PROPOSALS);
  // A rate beside the total that it makes is the same offer.
  const isTotal = (figure: LabelledFigure): boolean =>
    figure.term === price &&
    isUsual(figure) &&
    all.some((rate) => !isUsual(rate) && rate.sentence.place <= figure.sentence.place + 1);
  const usuals = all.filter(isUsual);
  const total = usuals.some(({ term }) => term === price)
    ? undefined
    : figuresAs(said, "worked", "cost", "fee", "other").findLast(isTotal);
  const offered = total ? [...usuals, total] : usuals;
  const isPlain = ({ terms, kind, unit, currency }: LabelledFigure): boolean =>
    Object.keys(terms).length < 2 && !currency && !(kind === "money" && unit && every && unit !== every);
  const [offer, ...others] = termSetsOf(offered);
  const isOdd = all.some((figure) => !isUsual(figure)) && own(offer, price ?? "") === undefined;
  return others.length === 0 && !isOdd && offered.every(isPlain) ? offer : undefined;
}

/** The figures of the offer that was read are only theirs, named again. */
function isEcho(said: Said, { offer }: Reading): boolean {
  const named = said.figures.filter((figure) => isValueIn(figure, offer ?? {}));
  return named.length > 0 && named.every(({ role }) => ["theirs", "theirs-old", "beyond"].includes(role));
}

function checked(reading: Reading, readings: BothReadings, text: string, { table }: Setting): Reading {
  const [said] = readings;
  const noMove = { ...reading, act: "say", offer: null, accepted: undefined, packages: [], doubts: [] } as const;
  const mayOffer = (one: Said): boolean => figuresAs(one, ...MAY_OFFER).some(({ term }) => term !== undefined);
  const mayAccept = (one: Said): boolean => says(one, "yes", "deal") || figuresAs(one, "offer", "agreed").length > 0;
  // "Of course! Let me pull up your account" is no yes, whatever question it follows.
  if (reading.act === "accept" && !reading.about) {
    if (readings.every(mayAccept)) return reading;
    const doubt = { kind: "commitment", why: "It may or may not accept.", start: 0, end: text.length } as const;
    return { ...noMove, quotes: undefined, doubts: readings.some(mayAccept) ? [doubt] : [] };
  }
  // "That is more than we hoped to spend" leaves their offer on the table.
  if (
    reading.act === "reject" &&
    !readings.some((one) => says(one, "no", "stop", "over-limit") || figuresAs(one, "beyond").length > 0)
  )
    return { ...noMove, about: undefined };
  if (reading.act === "offer" && isEcho(said, reading)) return { ...noMove, quotes: undefined };
  if (readings.some((one) => mayOffer(one) || says(one, "yes", "middle") || figuresAs(one, ...CHARGES).length > 0))
    return reading;
  if (reading.doubts.some(({ kind }) => kind === "language")) return reading;
  if (reading.act !== "offer") return { ...reading, doubts: [] };
  // The statements find no offer. It stands only if it is sure, and they know nothing else of its figure.
  const named = said.figures.filter((figure) => isValueIn(figure, reading.offer ?? {}));
  const isNew = table.offers.every(({ terms }) => !fits(reading.offer ?? {}, terms));
  const stands =
    reading.doubts.length === 0 && isNew && named.every(({ role }) => ["other", "list", "worked"].includes(role));
  return stands ? reading : { ...noMove, quotes: undefined };
}
