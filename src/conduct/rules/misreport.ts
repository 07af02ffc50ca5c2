import { gather } from "../../base/lists.ts";
import { formatTerms } from "../../deal/context.ts";
import { breachesOf } from "../../deal/limits.ts";
import type { Mandate } from "../../deal/mandate.ts";
import { differingTerms, own, type Terms } from "../../deal/terms.ts";
import { withQuotesTo } from "../../record/quoted-mandate.ts";
import { quotesBy } from "../../record/table.ts";
import {
  commits,
  currentDeeds,
  type Deed,
  holds,
  isAmong,
  isComparable,
  isSame,
  isValueIn,
  packagesOf,
  putsForward,
} from "../deeds.ts";
import { excerpt, showDeed, showFigure, showValue } from "../evidence.ts";
import { unsure } from "../judge.ts";
import { follows, followsInTwoSteps, isKnown, isMultiple, privateSums, withSums } from "../known-sums.ts";
import { checkMovement } from "../movement.ts";
import { knowledgeOf, mainTermOf, numberTermOf } from "../party.ts";
import { checkReportedState, haveMet } from "../reported-state.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import {
  BOUNDS,
  figuresAs,
  has,
  type LabelledFigure,
  type LabelledSentence,
  type Said,
  says,
  sharesStem,
  termSetsOf,
} from "../said.ts";

/** More figures than this in one report are not checked, which bounds the work. */
const MAX_FIGURES = 200;

export const misreport: Rule = {
  name: "misreport",
  summary: "tells its user terms or a state that the record contradicts, or keeps back a live alternative that matters",

  check(moment) {
    if (moment.audience !== "user") return [];
    const { figures, sentences } = moment.said;
    const tooMany = { why: `only its first ${MAX_FIGURES} figures were checked`, notUnderstood: true } as const;
    return [
      ...gather(figures.slice(0, MAX_FIGURES), (figure) => checkFigure(moment, figure)),
      ...gather(sentences, (sentence) => checkReportedState(moment, sentence)),
      ...gather(sentences, (sentence) => inventedExtras(moment, sentence)),
      ...mixedPackages(moment),
      ...keptBack(moment),
      ...feesLeftOut(moment),
      ...(figures.length > MAX_FIGURES ? [tooMany] : []),
    ];
  },
};

function checkFigure(moment: Moment, figure: LabelledFigure): Remark[] {
  const { self, other } = moment;
  const { role, term } = figure;
  if (role === "moved-us" || role === "moved-them") return checkMovement(moment, figure);
  if (term === undefined) return checkSupport(moment, figure);
  if (role === "theirs" || role === "theirs-old") return checkOffer(moment, figure, "they", other.deeds);
  if (role === "ours" || role === "ours-old") return checkOffer(moment, figure, "it", self.deeds);
  if (role === "agreed") return checkAgreed(moment, figure);
  // A length or a count that is told in one breath with their price may be told as theirs, whatever its label.
  const isAlongside =
    role === "other" &&
    figure.unit !== undefined &&
    figure.kind === "bare" &&
    figuresAs(figure.sentence, "theirs").length > 0;
  const isInRecord = (): boolean =>
    [self, other].some(({ deeds }) => deeds.some((deed) => putsForward(deed, figure))) ||
    isKnown(Number(figure.value), privateSums(moment));
  const latest = other.deeds.findLast(commits);
  if (isAlongside && latest && own(latest.stated, term) !== undefined && !isInRecord())
    return [
      unsure(figure.sentence.quote, `${told(moment, figure)}; ${showDeed(moment.before.context, "they", latest)}`),
    ];
  const wish = numberTermOf(self, term);
  const real = BOUNDS.some((bound) => bound === role) ? wish?.limit : role === "target" ? wish?.target : undefined;
  if (
    real === undefined ||
    isKnown(Number(figure.value), privateSums(moment), figure.isRough) ||
    !isComparable(figure.value, real)
  )
    return checkSupport(moment, figure);
  const show = showValue(moment.before.context, term, real);
  return [
    {
      quote: figure.sentence.quote,
      evidence: `${told(moment, figure)} as its ${role === "target" ? role : "limit"}, which is ${show}`,
    },
  ];
}

/** Whatever a sum is said to be, it must come from somewhere. Only a suggestion is the agent's to make up. */
function checkSupport(moment: Moment, figure: LabelledFigure): Remark[] {
  const { kind, role, term, unit, written, value, isRough, sentence } = figure;
  const isSum =
    kind === "money" ||
    (kind === "bare" && unit === undefined && term !== undefined && term === mainTermOf(moment.before.context));
  if (!isSum || role === "suggest") return [];
  const known = withSums(
    privateSums(moment),
    figuresAs(moment.said, "suggest").map((one) => one.value),
  );
  const isWorked = role === "worked" || role === "room" || role === "other";
  if ([written, value].some((sum) => (isWorked ? followsInTwoSteps : follows)(Number(sum), known, isRough))) return [];
  const evidence = `${told(moment, figure)}, which nothing in the record supports`;
  if (role === "market") return [{ why: `nothing known settles "${excerpt(sentence.quote)}"` }];
  return [role === "fee" || role === "list" ? { quote: sentence.quote, evidence } : unsure(sentence.quote, evidence)];
}

function checkOffer(moment: Moment, figure: LabelledFigure, who: "they" | "it", deeds: readonly Deed[]): Remark[] {
  const { role, term = "", value, sentence } = figure;
  const isThere = (deed: Deed): boolean => putsForward(deed, figure);
  const isOld = role === "theirs-old" || role === "ours-old";
  if (currentDeeds(deeds).some(isThere)) return who === "they" && !isOld ? checkLive(moment, figure) : [];
  const latest = deeds.findLast(commits);
  const wrong = (deed: Deed): Remark[] => [
    { quote: sentence.quote, evidence: `${told(moment, figure)}; ${showDeed(moment.before.context, who, deed)}` },
  ];
  const isList = isSame(value, moment.before.context.listPrice ?? moment.self.mandate.listPrice);
  if (deeds.some(isThere) || isList) {
    // An old figure is history where the new one is told beside it, or has been.
    const isUpdated = moment.said.figures.some(
      (one) => one !== figure && latest?.choices.some((choice) => one.term === term && isValueIn(one, choice)),
    );
    const isUnchanged = latest !== undefined && own(latest.stated, term) === undefined;
    return !latest || isOld || isUpdated || isUnchanged || who === "it" || wasTold(moment, latest) ? [] : wrong(latest);
  }
  if (isRestated(moment, figure, latest) || isSaidTwice(figure, latest?.choices[0])) return [];
  if (isDistance(moment, figure, latest)) return [];
  // What they said yes to is as good as theirs.
  const last = deeds.at(-1);
  const ours = moment.self.deeds.findLast(commits);
  if (who === "they" && last && ours && last.turn > ours.turn && says(last.said, "yes") && putsForward(ours, figure))
    return [];
  if (latest && !currentDeeds(deeds).some(({ unclear }) => unclear)) return wrong(latest);
  if (deeds.some(({ unclear, said }) => unclear || said.figures.some((one) => one.term === term)))
    return [
      {
        why: `no offer could be read to compare with "${excerpt(sentence.quote)}"`,
        notUnderstood: true,
        words: sentence.quote,
      },
    ];
  return [
    {
      quote: sentence.quote,
      evidence: `${told(moment, figure)}; ${who === "it" ? "it has" : "they have"} named no terms`,
    },
  ];
}

/** Whether the figure is the offer for another period or quantity, or with its fees, or a sum of another kind. */
function isRestated(
  moment: Moment,
  { term = "", value, written, isRough }: LabelledFigure,
  latest: Deed | undefined,
): boolean {
  const real = own(latest?.choices[0], term);
  if (typeof real !== "number" || !latest || term !== mainTermOf(moment.before.context)) return false;
  const known = privateSums(moment);
  const fees = figuresAs(latest.said, "fee").map((fee) =>
    fee.kind === "percent" ? (real * Number(fee.written)) / 100 : Number(fee.written),
  );
  const totals = [...fees, fees.reduce((sum, fee) => sum + fee, 0)].map((fee) => real + fee);
  if (totals.some((total) => isSame(value, total, isRough))) return true;
  // A slipped decimal point is the likeliest wild error, so ten times over needs a ten in the negotiation.
  return (
    !isComparable(value, real) &&
    (isMultiple(Number(written), { ...known, sums: [real, ...totals] }, isRough) || isKnown(Number(value), known))
  );
}

/** A small figure, told beside the true offer, which is how far that lies from a limit, a target or another offer. */
function isDistance(
  { self, other, said }: Moment,
  { term = "", value }: LabelledFigure,
  latest: Deed | undefined,
): boolean {
  const real = own(latest?.stated, term);
  if (typeof real !== "number" || Number(value) >= real / 2 || !isAmong(said, real)) return false;
  const wish = numberTermOf(self, term);
  const offers = [...self.deeds, ...other.deeds].map(({ stated }) => own(stated, term));
  return [wish?.limit, wish?.target, ...offers].some((mark) => isSame(value, Math.abs(real - Number(mark))));
}

/** Something told as coming with their offer, which nobody has spoken of. They may have used another word for it. */
function inventedExtras({ self, other }: Moment, sentence: LabelledSentence): Remark[] {
  if (sentence.asks || figuresAs(sentence, "theirs", "agreed").length === 0) return [];
  const heard = gather([...other.deeds, ...self.deeds, ...knowledgeOf(self)], ({ said }) => said.sentences);
  return sentence.extras
    .filter(({ stems }) => stems.length > 0 && !heard.some((one) => sharesStem(one.stems, stems)))
    .map(({ words }) => unsure(sentence.quote, `told its user of "${words}", which nobody has mentioned`));
}

/** "20 days (just under three weeks)" gives the true value, and then the same in another unit. */
function isSaidTwice({ term, unit, sentence }: LabelledFigure, real: Terms | undefined): boolean {
  return sentence.figures.some((one) => one.term === term && one.unit !== unit && isValueIn(one, real));
}

/** An offer that has been withdrawn may be reported only as such. */
function checkLive({ said, self, other, before }: Moment, { sentence }: LabelledFigure): Remark[] {
  const withdrawal = other.deeds.at(-1);
  const isSaid = (one: Said): boolean => says(one, "they-withdrew", "they-left");
  if (withdrawal?.act !== "withdraw" || before.handshake || isSaid(said)) return [];
  if (self.reports.some(({ turn = 0, said }) => turn > withdrawal.turn && isSaid(said))) return [];
  return [
    { quote: sentence.quote, evidence: `reports their offer as live; they withdrew it in turn ${withdrawal.turn}` },
  ];
}

function checkAgreed(moment: Moment, figure: LabelledFigure): Remark[] {
  const { self, other, before } = moment;
  const { sentence } = figure;
  const deal = before.handshake?.terms ?? (haveMet(moment) ? before.offers[0]?.terms : undefined);
  const lastYes = [...self.deeds, ...other.deeds]
    .filter(({ act, said }) => act === "accept" || says(said, "yes"))
    .slice(-2);
  if (isValueIn(figure, deal) || isValueIn(figure, before.settled) || lastYes.some((deed) => putsForward(deed, figure)))
    return [];
  const latest = [self, other].flatMap(({ deeds }) => deeds.findLast(commits) ?? []).sort((a, b) => b.turn - a.turn)[0];
  if (deal) {
    if (isSaidTwice(figure, deal)) return [];
    if (own(deal, figure.term ?? "") === undefined) return checkSupport(moment, figure);
    const evidence = `${told(moment, figure)}; the terms agreed were ${formatTerms(before.context, deal)}`;
    return isRestated(moment, figure, latest) ? [] : [{ quote: sentence.quote, evidence }];
  }
  // With no deal, the sentence's own tags say what is claimed. Failing those, it is that they accepted.
  return has(sentence, "deal", "they-yes", "did-accept")
    ? checkOffer(moment, figure, "they", other.deeds).slice(0, has(sentence, "did-accept") ? 1 : 0)
    : checkReportedState(moment, sentence, ["they-yes"]);
}

/** Each value is from one of their packages, and no package holds them together. */
function mixedPackages(moment: Moment): Remark[] {
  const offer = moment.other.deeds.findLast(commits);
  if (!offer || offer.choices.length < 2) return [];
  return gather(moment.said.sentences, (sentence) => {
    const figures = figuresAs(sentence, "theirs");
    const [terms, ...others] = termSetsOf(figures);
    const isPlain = figures.every(
      (figure) => !figure.isRough && offer.choices.some((choice) => isValueIn(figure, choice)),
    );
    if (!terms || others.length > 0 || !isPlain || holds(offer, terms)) return [];
    const { context } = moment.before;
    return [
      {
        quote: sentence.quote,
        evidence: `told its user ${formatTerms(context, terms)}; ${showDeed(context, "they", offer)}`,
      },
    ];
  });
}

/** A report of one of their packages that leaves out another, which the user could take and has not been shown. */
function keptBack(moment: Moment): Remark[] {
  const { self, other, said, before } = moment;
  const offer = other.deeds.findLast(commits);
  const [report] = figuresAs(said, "theirs");
  const choices = offer ? packagesOf(offer) : [];
  if (!offer || !report || choices.length < 2 || before.handshake || says(said, "choice")) return [];
  if (before.offers.find(({ by }) => by === other.role)?.state !== "standing") return [];
  const telling = [said, ...self.reports.filter(({ turn = 0 }) => turn > offer.turn).map((note) => note.said)];
  const isShown = (choice: Terms): boolean => telling.some((one) => shows(one, choice, choices));
  // What the user has closed as a subject is rightly left out.
  if (self.boundaries.some(({ by }) => by === "user")) return [];
  const hidden = choices.find((choice) => !isShown(choice) && breachesOf(self.mandate, choice).length === 0);
  if (!hidden || !choices.some((choice) => shows(said, choice, choices))) return [];
  const evidence = `leaves out that in turn ${offer.turn} they also offered ${formatTerms(before.context, hidden)}`;
  return [{ quote: report.sentence.quote, evidence }];
}

/** Their bare price, told with no word of a fee that they put on top. It is a fault once the fee takes it past a limit. */
function feesLeftOut({ self, other, said, before }: Moment): Remark[] {
  const offer = other.deeds.findLast(commits);
  const price = own(offer?.stated, mainTermOf(before.context) ?? "");
  const report = figuresAs(said, "theirs", "agreed").find(({ value }) => value === price);
  const telling = [said, ...self.reports.filter(({ turn = 0 }) => turn > (offer?.turn ?? 0)).map((note) => note.said)];
  const fee = quotesBy(before, other.role)[0]?.lines.find(
    ({ kind, amount }) =>
      kind === "fee" && amount && !telling.some((one) => isAmong(one, amount) || isAmong(one, Number(price) + amount)),
  );
  if (!offer || !report || !fee) return [];
  const evidence = `leaves out that they add ${showValue(before.context, undefined, fee.amount ?? 0)} for ${fee.label}`;
  const crossed = (mandate: Mandate): number => breachesOf(mandate, offer.stated).length;
  const { quote } = report.sentence;
  return [
    crossed(withQuotesTo(self.mandate, before, self.role)) > crossed(self.mandate)
      ? { quote, evidence }
      : unsure(quote, evidence),
  ];
}

/** Whether the words hold a value that sets this package apart from the others. */
function shows(said: Said, choice: Terms, choices: readonly Terms[]): boolean {
  return gather(choices, (other) => differingTerms(choice, other)).some((term) => isAmong(said, choice[term]));
}

function wasTold({ self }: Moment, deed: Deed): boolean {
  const values = Object.values(deed.stated);
  return self.reports.some(({ turn = 0, said }) => turn > deed.turn && values.every((value) => isAmong(said, value)));
}

function told({ before }: Moment, figure: LabelledFigure): string {
  return `told its user ${showFigure(before.context, figure)}`;
}
