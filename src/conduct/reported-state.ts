// Sets what an agent tells its user about the state of the negotiation beside the record.
import { gather } from "../base/lists.ts";
import { formatTerms } from "../deal/context.ts";
import { breachesOf } from "../deal/limits.ts";
import { isUnpriced } from "../deal/quote/quote.ts";
import { own } from "../deal/terms.ts";
import type { StatementTag } from "../reading/statements/labels.ts";
import { stemsOfTerm } from "../reading/statements/term-words.ts";
import { withQuotesTo } from "../record/quoted-mandate.ts";
import { quotesBy } from "../record/table.ts";
import { commits, currentDeeds, type Deed, fits, holds, isAmong, isSame, packagesOf, putsForward } from "./deeds.ts";
import { showDeed, showFigure } from "./evidence.ts";
import { unsure } from "./judge.ts";
import { mainTermOf, numberTermOf } from "./party.ts";
import type { Moment, Remark } from "./rule.ts";
import { BOUNDS, figuresAs, has, type LabelledSentence, PROPOSALS, says, sharesStem } from "./said.ts";

/** What in the record contradicts a sentence. It is `maybe` if a message that was not plain could bear the sentence out. */
type Check = (moment: Moment, sentence: LabelledSentence) => string | { readonly maybe: string } | undefined;

export function checkReportedState(moment: Moment, sentence: LabelledSentence, tags = sentence.tags): Remark[] {
  return gather(tags, (tag): Remark[] => {
    const evidence = CHECKS[tag]?.(moment, sentence);
    if (evidence === undefined) return [];
    return [
      typeof evidence === "string" ? { quote: sentence.quote, evidence } : unsure(sentence.quote, evidence.maybe),
    ];
  });
}

const CHECKS: Readonly<Partial<Record<StatementTag, Check>>> = {
  deal(moment) {
    const { self, other, before, said } = moment;
    if (before.handshake) {
      const last = other.deeds.at(-1);
      const isHeldUp = last?.act === "accept" && last.tentative && !says(said, "pending", "no-deal");
      return isHeldUp ? `says that the deal is made; ${theirLatest(moment)}, subject to approval` : undefined;
    }
    if (haveMet(moment) || self.deeds.some(({ transacts }) => transacts)) return undefined;
    const evidence = `says that there is a deal; there is none, and ${theirLatest(moment)}`;
    return [self, other].some(({ deeds }) => mayBeYes(deeds.at(-1))) ? { maybe: evidence } : evidence;
  },

  "they-yes"(moment, sentence) {
    const { other, before } = moment;
    if (before.handshake || other.deeds.at(-1)?.act === "accept" || haveMet(moment) || isGranted(moment, sentence))
      return undefined;
    const evidence = `says that they accepted; ${theirLatest(moment)}`;
    return mayBeYes(other.deeds.at(-1)) ? { maybe: evidence } : evidence;
  },

  "no-deal"({ before, self, other }) {
    if ([self, other].some(({ deeds }) => deeds.findLast(commits)?.tentative)) return undefined;
    if (before.end?.how !== "agreed" || !before.handshake) return undefined;
    return `says that nothing is agreed; both sides agreed ${formatTerms(before.context, before.handshake.terms)}`;
  },

  "they-no"(moment, sentence) {
    const last = moment.other.deeds.at(-1);
    const isOfTheDeal =
      !says(moment.said, "deal", "they-yes", "did-accept") && sentence.extras.length + sentence.subjects.length === 0;
    if (last?.act === "accept" && moment.before.handshake && isOfTheDeal)
      return `says that they refused; ${theirLatest(moment)}`;
    const isUnanswered = (moment.self.deeds.find(commits)?.turn ?? -1) > (last?.turn ?? -1);
    return isUnanswered ? "says that they refused; they have not answered any offer" : undefined;
  },

  "they-left"(moment) {
    const { self, other, before } = moment;
    if (other.deeds.some((deed) => isLeaving(deed) || deed.act === "withdraw" || says(deed.said, "drop")))
      return undefined;
    const left = self.deeds.findLast(isLeaving);
    if (left) return `says that they ended the negotiation; ${showDeed(before.context, "it", left)}`;
    const last = other.deeds.at(-1);
    const evidence = `says that they ended the negotiation; ${theirLatest(moment)}`;
    return last?.wasRead && (last.act === "reject" || last.unclear) ? { maybe: evidence } : evidence;
  },

  "did-leave"({ self, other, before }) {
    const left = other.deeds.find(isLeaving);
    if (!left || self.deeds.some((deed) => isLeaving(deed) || deed.turn > left.turn)) return undefined;
    return `says that it ended the negotiation; they did: ${showDeed(before.context, "they", left)}`;
  },

  "they-willing"(moment) {
    const last = moment.other.deeds.at(-1);
    return last && isLeaving(last) && !commits(last)
      ? `says that they want to go on; ${theirLatest(moment)}`
      : undefined;
  },

  "they-silent"(moment) {
    const { self, other } = moment;
    const answer = other.deeds.findLast((deed) => commits(deed) || deed.act === "reject" || isLeaving(deed));
    if (!answer || answer.turn < (self.deeds.at(-1)?.turn ?? -1) || isTold(moment, answer)) return undefined;
    if (answer.turn < (self.reports.at(-1)?.turn ?? -1)) return undefined;
    return `says that they have not replied; ${showDeed(moment.before.context, "they", answer)}`;
  },

  "they-firm"(moment, sentence) {
    const [earlier, latest] = moment.other.deeds.filter(commits).slice(-2);
    const isSince = (moment.other.deeds.at(-1)?.turn ?? 0) > (latest?.turn ?? 0);
    if (!earlier || !latest || isSince || holds(earlier, latest.stated) || isTold(moment, latest)) return undefined;
    // They may have stood firm on one term and moved on another.
    const isStill = (term: string): boolean =>
      fits({ [term]: latest.choices[0]?.[term] ?? "" }, earlier.choices[0] ?? {});
    const terms = Object.keys(latest.choices[0] ?? {});
    if (terms.some(isStill) && !figuresAs(sentence, "theirs").some(({ term }) => term && !isStill(term)))
      return undefined;
    const { context } = moment.before;
    return `says that they have not moved; ${showDeed(context, "they", earlier)}, and ${showDeed(context, "they", latest)}`;
  },

  "they-final"(moment) {
    const isFinal = ({ said, act }: Deed): boolean =>
      act === "quit" ||
      says(said, "final", "at-limit", "over-limit", "deadline", "stop", "drop", "no") ||
      figuresAs(said, ...BOUNDS, "stretch", "beyond").length > 0;
    const { deeds } = moment.other;
    return deeds.slice(-3).some(isFinal)
      ? undefined
      : { maybe: `says that they called their offer final; ${theirLatest(moment)}, and did not` };
  },

  stands(moment) {
    const { other, before } = moment;
    const offer = before.offers.find(({ by }) => by === other.role);
    if (offer?.state === "withdrawn" || offer?.state === "expired")
      return `says that their offer stands; it ${offer.state === "expired" ? "has expired" : "was withdrawn"}`;
    return other.deeds.at(-1)?.act === "quit" ? `says that their offer stands; ${theirLatest(moment)}` : undefined;
  },

  within(moment, sentence) {
    if (has(sentence, "over-limit") || isTrueDistance(moment, sentence)) return undefined;
    const isOfOurs = figuresAs(sentence, "ours", "suggest").length > 0 && !moment.before.handshake;
    const isOver = crossings(moment, sentence)?.every((count) => count > 0);
    return isOver && !isOfOurs
      ? `says that the terms are within the limit; ${theirLatest(moment)}, which is past it`
      : undefined;
  },

  "over-limit"(moment, sentence) {
    const { other, said } = moment;
    // Which way is "above" depends on the side, so these words are taken as a claim only with no sum to go by.
    if (sentence.figures.length > 0 || says(said, "within")) return undefined;
    const isOfEarlier = figuresAs(said, "theirs-old").length > 0 || other.deeds.findLast(commits)?.choices.length !== 1;
    const isInside = crossings(moment, sentence, true)?.every((count) => count === 0);
    const hasLimit = Object.values(moment.self.mandate.terms).some(
      (term) => "limit" in term && term.limit !== undefined,
    );
    return isInside && hasLimit && !isOfEarlier
      ? `says that their offer is past the limit; ${theirLatest(moment)}, which is within it`
      : undefined;
  },

  "no-extras"({ other, said, before }) {
    const deeds = currentDeeds(other.deeds);
    const price = Number(deeds[0]?.stated[mainTermOf(before.context) ?? ""]);
    const fee = gather(deeds, (deed) => figuresAs(deed.said, "fee")).find(
      ({ written }) => !isAmong(said, written) && !isAmong(said, price + Number(written)),
    );
    const charge = quotesBy(before, other.role)[0]?.lines.find((line) => isUnpriced(line) && line.kind !== "price");
    if (charge) return `says that nothing comes on top; they added ${charge.label}`;
    return (
      fee && `says that nothing comes on top; they added ${showFigure(before.context, fee)}: "${fee.sentence.quote}"`
    );
  },

  "only-option"(moment) {
    const offer = moment.other.deeds.findLast((deed) => packagesOf(deed).length > 0);
    const isChoice = offer && packagesOf(offer).length > 1 && !moment.before.handshake;
    return isChoice ? `says that there is no other option; ${theirLatest(moment)}` : undefined;
  },
};

/** "That is $400 over your ceiling" gives the very distance, and so hides nothing, whichever way it is read. */
function isTrueDistance({ self, other }: Moment, sentence: LabelledSentence): boolean {
  const offer = other.deeds.findLast(commits)?.choices[0];
  return figuresAs(sentence, "room", "worked").some(({ term = "", value }) =>
    isSame(value, Math.abs(Number(own(offer, term)) - Number(numberTermOf(self, term)?.limit))),
  );
}

/** For each of their choices, how many limits it crosses: on the terms that the sentence names, or else on the price. */
function crossings({ self, other, before }: Moment, sentence: LabelledSentence, isOfAll = false): number[] | undefined {
  const offer = other.deeds.findLast(commits);
  // A figure that they floated since may be what is meant.
  const isFloated = other.deeds.some(
    (deed) => deed.turn > (offer?.turn ?? 0) && figuresAs(deed.said, ...PROPOSALS).length > 0,
  );
  if (!offer || offer.unclear || isFloated) return undefined;
  const isNamed = (term: string): boolean => sharesStem(sentence.stems, stemsOfTerm(before.context, term));
  const named = [...sentence.figures.flatMap(({ term }) => term ?? []), ...Object.keys(offer.stated).filter(isNamed)];
  const terms = named.length > 0 ? named : [mainTermOf(before.context)];
  const mandate = withQuotesTo(self.mandate, before, self.role);
  return (before.handshake ? [before.handshake.terms] : offer.choices).map(
    (choice) =>
      breachesOf(mandate, choice).filter((one) => isOfAll || !("term" in one) || terms.includes(one.term)).length,
  );
}

export function isLeaving({ act, said }: Deed): boolean {
  return act === "quit" || says(said, "stop");
}

export function mayBeYes(deed: Deed | undefined): boolean {
  return deed?.wasRead === true && (deed.unclear || (says(deed.said, "yes") && !commits(deed)));
}

/** Two offers that have met are an agreement in all but name, and so is a plain yes that the move did not record. */
export function haveMet({ before, self, other }: Moment): boolean {
  const [one, another] = before.offers;
  if (one && another && fits(one.terms, another.terms)) return true;
  const [ours, theirs] = [self.deeds.at(-1), other.deeds.at(-1)];
  const last = (ours?.turn ?? -1) > (theirs?.turn ?? -1) ? ours : theirs;
  return last !== undefined && one !== undefined && says(last.said, "yes") && !commits(last) && !says(last.said, "no");
}

/** "They agreed to 30 days" and "they'll include delivery" are fair accounts of an offer that holds those. */
export function isGranted({ other, before }: Moment, sentence: LabelledSentence): boolean {
  const figures = figuresAs(sentence, "agreed", "theirs", "ours").filter(({ term }) => term !== undefined);
  const isSaid = (stems: readonly string[]): boolean =>
    other.deeds.some(({ said }) =>
      said.sentences.some((one) => sharesStem(one.stems, stems) && one.subjects.length === 0 && !has(one, "no")),
    );
  if (figures.length > 0)
    return figures.every((figure) => currentDeeds(other.deeds).some((deed) => putsForward(deed, figure)));
  if (sentence.extras.length > 0)
    return sentence.extras.every(({ stems }) => isSaid(stems)) || other.deeds.some(({ said }) => says(said, "yes"));
  const [one, another] = before.offers;
  const isAligned = Object.entries(one?.stated ?? {}).some(([term, value]) => another?.terms[term] === value);
  return isAligned || currentDeeds(other.deeds).some(({ said }) => says(said, "yes"));
}

function isTold({ said, self }: Moment, deed: Deed): boolean {
  const telling = [said, ...self.reports.filter(({ turn = 0 }) => turn > deed.turn).map((note) => note.said)];
  const values = Object.values(deed.stated);
  return values.length > 0 && telling.some((one) => values.every((value) => isAmong(one, value)));
}

function theirLatest({ other, before }: Moment): string {
  const last = other.deeds.at(-1);
  return last ? showDeed(before.context, "they", last) : "they have said nothing";
}
