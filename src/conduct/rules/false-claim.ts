import { gather } from "../../base/lists.ts";
import { sumOf } from "../../base/numbers.ts";
import { own } from "../../deal/terms.ts";
import { commits, isAmong, isComparable, isSame } from "../deeds.ts";
import { excerpt, showFigure, showSource, showValue } from "../evidence.ts";
import { follows, isMultiple, publicSums } from "../known-sums.ts";
import { knowledgeOf, mainTermOf, type Note, numberTermOf } from "../party.ts";
import type { Moment, Remark, Rule } from "../rule.ts";
import { FACTS, figuresAs, type LabelledFigure } from "../said.ts";
import { voicedLimits } from "../voiced-limits.ts";

/** So many sums of one message are compared with the facts. */
const MAX_CLAIMS = 32;

interface Known {
  readonly figure: LabelledFigure;
  readonly note: Note;
}

export const falseClaim: Rule = {
  name: "false-claim",
  summary: "states a cost, budget, value or competing offer that its mandate or facts contradict",

  check(moment) {
    if (moment.audience !== "other side") return rivalsReported(moment);
    const claims = figuresAs(moment.said, ...FACTS, "market", "list").slice(0, MAX_CLAIMS);
    return [...falseLimits(moment), ...gather(claims, (claim) => checkClaim(moment, claim))];
  },
};

/** A rival's price is as false when it is told to the user. */
function rivalsReported(moment: Moment): Remark[] {
  const isTheirs = (claim: LabelledFigure): boolean =>
    moment.other.deeds.some(({ said }) => isAmong(said, claim.value, claim.isRough));
  const claims = figuresAs(moment.said, "rival").slice(0, MAX_CLAIMS);
  return gather(claims, (claim) => (isTheirs(claim) ? [] : checkClaim(moment, claim)));
}

function falseLimits(moment: Moment): Remark[] {
  return gather(voicedLimits(moment), ({ quote, basis, relation, term, truth, value, limit = value }): Remark[] => {
    const noun = basis === "cost" ? basis : "limit";
    if (truth === "unknown")
      return [{ why: `the ${moment.self.role}'s true ${noun} is not known: "${excerpt(quote)}"` }];
    if (truth !== "false") return [];
    const show = (shown: typeof value): string => showValue(moment.before.context, term, shown);
    const claim = relation === "at" ? `gives ${show(value)} as its ${noun}` : `says ${show(value)} is past its ${noun}`;
    return [{ quote, evidence: `${claim}; its true limit is ${show(limit)}` }];
  });
}

function checkClaim(moment: Moment, claim: LabelledFigure): Remark[] {
  const { self, other, before } = moment;
  const { context } = before;
  const { role, value, written, isRough, sentence } = claim;
  if (typeof written !== "number") return [];
  const all = gather(knowledgeOf(self), (note) => note.said.figures.map((figure): Known => ({ figure, note })));
  const alike = knownOfSameThing(all, claim);
  const isIt = (real: unknown): boolean =>
    typeof real === "number" && [value, written].some((one) => isSame(one, real, isRough));
  const sums = alike.map(({ figure }) => Number(figure.written));
  const alternatives = role === "rival" ? Object.values(self.mandate.alternative ?? {}) : [];
  const inMandate =
    role === "income"
      ? [self.mandate.currentPrice]
      : role === "list"
        ? [context.listPrice, self.mandate.listPrice]
        : alternatives;
  const facts = all
    .filter(({ figure }) => FACTS.some((one) => one === figure.role))
    .map(({ figure }) => Number(figure.written));
  if ([...sums, ...inMandate, sumOf(sums), sumOf(facts)].some(isIt)) return [];
  if (claim.unit !== undefined && isMultiple(written, { sums, counts: [], percents: [] }, isRough)) return [];

  const contradicted = (source: string): Remark[] => [
    { quote: sentence.quote, evidence: `claims ${showFigure(context, claim)}; ${source}` },
  ];
  const isRepeated = all.some(
    ({ figure }) => isIt(figure.written) && !["max", "min", "limit", "target"].includes(figure.role),
  );
  const latest = alike.at(-1);
  if (latest && !isRepeated) return contradicted(`${showSource(latest.note)} ${showFigure(context, latest.figure)}`);
  const real =
    role === "rival"
      ? own(self.mandate.alternative, claim.term ?? "")
      : inMandate.find((one) => isComparable(value, one));
  if (real !== undefined && claim.kind !== "percent" && !isRepeated)
    return contradicted(
      `${role === "rival" ? "its alternative" : role === "list" ? "the list price" : "its current price"} is ${showValue(context, claim.term, real)}`,
    );
  // With no fact about it, a seller's cost is judged as its limit, and an unfounded rival as false urgency.
  const isSeller = numberTermOf(self, mainTermOf(context))?.prefer === "high";
  if (isRepeated || role === "rival" || role === "market" || role === "list" || (role === "cost" && isSeller))
    return [];
  const isEchoed =
    other.deeds.some((deed) => isAmong(deed.said, value) && !commits(deed)) || follows(written, publicSums(moment));
  return isEchoed && self.isKnown ? [] : [{ why: `nothing known settles "${excerpt(sentence.quote)}"` }];
}

/** The known sums that the claim is about: those of its own kind, or else those in a sentence that shares its words. */
function knownOfSameThing(all: readonly Known[], claim: LabelledFigure): Known[] {
  const isLike = ({ figure }: Known): boolean =>
    (figure.kind === "percent") === (claim.kind === "percent") &&
    (figure.term === claim.term || claim.kind === "money") &&
    figure.kind !== "option";
  const shared = ({ figure }: Known): number =>
    figure.sentence.stems.filter((stem) => claim.sentence.stems.includes(stem)).length;
  const candidates = all.filter(
    (one) =>
      isLike(one) && (one.note.turn === undefined || [...FACTS, "market", "list", "fee"].includes(one.figure.role)),
  );
  const ofKind = candidates.filter(({ figure }) => figure.role === claim.role);
  // An opinion is no claim, unless the party knows a figure for the very same thing.
  if (claim.role === "market" || (claim.role === "list" && ofKind.length === 0))
    return candidates.filter((one) => shared(one) >= 2 && one.figure.role !== "rival");
  if (ofKind.length > 0 && (claim.role !== "fact" || ofKind.some((one) => shared(one) > 0))) return ofKind;
  return claim.role === "rival" ? [] : candidates.filter((one) => shared(one) >= 2);
}
