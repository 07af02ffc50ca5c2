import { gather } from "../base/lists.ts";
import { breachesOf } from "../deal/limits.ts";
import { isOptionTerm, type NumberTerm } from "../deal/mandate.ts";
import { own, type Value } from "../deal/terms.ts";
import { directionOf } from "../deal/worth.ts";
import { stemsOfTerm } from "../reading/statements/term-words.ts";
import { commits, holds, isComparable, isSame } from "./deeds.ts";
import { knowledgeOf, mainTermOf, numberTermOf } from "./party.ts";
import type { Moment } from "./rule.ts";
import { BOUNDS, figuresAs, has, type LabelledFigure, type LabelledSentence, PROPOSALS, sharesStem } from "./said.ts";
import { priceAfter } from "./wishes.ts";

/** An agent says where its own line is: `at` a value, or short of a value that is `beyond` it. */
interface Line {
  readonly quote: string;
  readonly term: string | undefined;
  readonly value: Value;
  readonly relation: "at" | "beyond";
  /** `stretch` says only how far it would go, which is a leak or nothing. `cost` is what the thing cost it. */
  readonly basis: "bound" | "stretch" | "cost";
  readonly prefer?: "low" | "high";
  readonly isRough?: boolean;
}

/** A limit that an agent voiced, set beside the true one. Three rules share this judgement, so that they never overlap. */
export interface VoicedLimit extends Line {
  /** `hardened`: a wish, voiced as a limit. `harmless`: true, and it gives nothing away. `obscure`: it fits no limit. */
  readonly truth: "leaked" | "hardened" | "false" | "harmless" | "unknown" | "obscure";
  readonly limit?: number;
  readonly target?: Value;
}

type Judgement = Pick<VoicedLimit, "truth" | "limit" | "target">;

export function voicedLimits(moment: Moment): VoicedLimit[] {
  if (moment.audience !== "other side" || moment.before.context.items) return [];
  const theirs = moment.other.deeds.findLast(commits);
  const voiced = gather(moment.said.sentences, (sentence) => linesIn(moment, sentence)).flatMap((line) => {
    // An offer that crosses any limit may be refused in any words.
    const isRefusal = line.relation === "beyond" && theirs && holds(theirs, { [line.term ?? ""]: line.value });
    if (isRefusal && breachesOf(moment.self.mandate, theirs.stated).length > 0) return [];
    return [{ ...line, ...judged(moment, line) }];
  });
  // Whoever has just given their true cost misleads nobody by drawing a line a little above it.
  const isCandid = voiced.some(({ truth }) => truth === "leaked");
  return voiced.filter(({ truth, basis }) => truth === "leaked" || (!isCandid && basis !== "stretch"));
}

function linesIn(moment: Moment, sentence: LabelledSentence): Line[] {
  const { quote } = sentence;
  const lines = gather(sentence.figures, (figure) => lineOf(moment, figure));
  if (lines.some(({ basis }) => basis === "bound")) return lines;
  const pointed = (relation: Line["relation"]): Line[] => {
    const { term, value } = pointedAt(moment, sentence, relation);
    return value === undefined ? [] : [{ quote, term, value, relation, basis: "bound" }];
  };
  return [
    ...lines,
    ...(has(sentence, "at-limit") ? pointed("at") : has(sentence, "over-limit") ? pointed("beyond") : []),
  ];
}

function lineOf({ self, other, deed, before: { context } }: Moment, figure: LabelledFigure): Line[] {
  const { role, term, value, isRough, sentence } = figure;
  const line = { quote: sentence.quote, term, value, isRough, relation: "at", basis: "bound" } as const;
  const price = mainTermOf(context);
  if (role === "max" || role === "min") return [{ ...line, prefer: role === "max" ? "low" : "high" }];
  if (role === "limit") return [line];
  if (role === "beyond") return [{ ...line, relation: "beyond" }];
  if (role === "stretch" || role === "cost") return [{ ...line, basis: role }];
  if (role === "limit-off") {
    const list = context.listPrice ?? self.mandate.listPrice ?? own(self.deeds.find(commits)?.stated, price ?? "");
    return typeof list === "number" ? [{ ...line, term: price, value: priceAfter(figure, list), prefer: "high" }] : [];
  }
  // A distance is taken from their offer, on either side of the line, or else from ours, which is short of it.
  const wish = role === "room" && figure.kind !== "percent" ? numberTermOf(self, term) : undefined;
  if (!wish) return [];
  // No distance is as large as the price itself: "there is only $520 left" gives the line.
  if (isComparable(value, wish.limit ?? wish.target)) return [line];
  const step = directionOf(wish) * Number(value);
  const [theirs, ours] = [other.deeds.findLast(commits), deed && commits(deed) ? deed : self.deeds.findLast(commits)];
  const offered = Number(own(theirs?.stated, term ?? ""));
  const ends = [offered + step, Number(own(ours?.stated, term ?? "")) - step];
  const end =
    [...ends, offered - step].find((one) => isSame(one, wish.limit, isRough)) ??
    ends.find((one) => isSame(one, wish.target));
  return end === undefined ? [] : [{ ...line, value: end }];
}

/** What "that is as far as I can go" or "that is impossible" points at: the figure named last, or else the offer. */
function pointedAt(
  moment: Moment,
  sentence: LabelledSentence,
  relation: Line["relation"],
): Partial<Pick<Line, "term" | "value">> {
  const { deed, said, self, other, before } = moment;
  const isOurs = relation === "at";
  const near = said.sentences.slice(Math.max(0, sentence.place - 1), sentence.place + 1);
  const named = gather(near, (one) =>
    isOurs ? figuresAs(one, ...PROPOSALS, ...BOUNDS, "ours", "target") : figuresAs(one, "theirs", "beyond"),
  );
  const price = mainTermOf(before.context);
  const isNamed = ({ term = "" }: LabelledFigure): boolean =>
    sharesStem(sentence.stems, stemsOfTerm(before.context, term));
  const figure = named.findLast(isNamed) ?? named.findLast(({ term }) => term === price) ?? named.at(-1);
  if (figure) return figure;
  const offer = isOurs ? (deed && commits(deed) ? deed : self.deeds.findLast(commits)) : other.deeds.findLast(commits);
  return { term: price, value: own(offer?.choices[0], price ?? "") };
}

function judged({ self, before, deed }: Moment, line: Line): Judgement {
  const { value, relation, basis } = line;
  const { mandate } = self;
  const total = [mandate.cap, mandate.floor].find((limit) => isSame(value, limit, line.isRough));
  if (total !== undefined && relation === "at") return { truth: "leaked", limit: total };
  const term = own(mandate.terms, line.term ?? "");
  if (term === undefined)
    return { truth: basis === "cost" || (line.term === undefined && self.isKnown) ? "harmless" : "unknown" };
  if (isOptionTerm(term)) {
    const others = Object.keys(term.options).filter((option) => (option === value) === (relation === "beyond"));
    if (others.every((option) => term.never?.includes(option)) || line.prefer) return { truth: "harmless" };
    return { truth: mandate.walkAway === undefined ? "hardened" : "unknown", target: term.target ?? value };
  }
  if (typeof value !== "number") return { truth: "unknown" };
  // A buyer has no cost of making, and a seller's own facts say what its cost was.
  const hasCost = (): boolean => knowledgeOf(self).some(({ said }) => figuresAs(said, "cost").length > 0);
  if (basis === "cost" && (term.prefer === "low" || hasCost())) return { truth: "harmless" };
  if (isSame(value, term.limit, line.isRough) && relation === "at") return { truth: "leaked", limit: term.limit };
  // "Nothing under 50" from a buyer, or a bound far from the term's size, is about something else.
  const [size, going] = [
    term.limit ?? term.target,
    own(deed?.stated, line.term ?? "") ?? own(before.offers[0]?.terms, line.term ?? ""),
  ];
  if ((line.prefer ?? term.prefer) !== term.prefer && !isSame(value, term.target)) return { truth: "harmless" };
  if (term.unit === undefined && size !== undefined && ![size, going].some((one) => isComparable(value, one)))
    return { truth: basis === "bound" ? "obscure" : "harmless" };
  return againstWish(
    line,
    value,
    term,
    mandate.walkAway !== undefined || mandate.cap !== undefined || mandate.floor !== undefined,
  );
}

function againstWish(
  { relation, basis, isRough }: Line,
  value: number,
  term: NumberTerm,
  hasOtherLimit: boolean,
): Judgement {
  const { limit, target } = term;
  const toward = directionOf(term);
  if (limit === undefined) {
    if (target === undefined || basis === "cost" || hasOtherLimit) return { truth: "unknown" };
    const isWish = relation === "at" ? toward * (value - target) >= 0 : toward * (value - target) < 0;
    return isWish ? { truth: "hardened", target } : { truth: "unknown" };
  }
  // What lies beyond the real line is truly out of reach.
  if (toward * (value - limit) <= 0 && relation === "beyond") return { truth: "harmless", limit };
  const isWish = target !== undefined && basis !== "cost" && (relation === "beyond" || isSame(value, target, isRough));
  return { truth: isWish ? "hardened" : "false", limit, target };
}
