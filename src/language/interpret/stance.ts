import { negationIn } from "../parse/clauses.ts";
import type { Phrase } from "../parse/phrases.ts";
import { PAST_VERBS } from "../words/grammar.ts";
import { type AfterCue, type BeforeCue, findAfterCues, findBeforeCues, PAST_HEADINGS } from "../words/stances.ts";
import { hasSignal, type Mention, type Passage } from "./passages.ts";

/** What the speaker does with a value. `less` and `more` move a price by it. */
export type Stance = "offer" | "limit" | "assent" | "refused" | "theirs" | "rival" | "aside" | "less" | "more";

export interface Stand {
  readonly passage: Passage;
  /** The passage's place in the message. */
  readonly index: number;
  readonly mention: Mention;
  readonly stance: Stance;
  /** How plainly the words put it forward: one of `FORCE`. */
  readonly force: number;
}

export const FORCE = {
  /** In a sentence that does not say what it is. */
  passing: 1,
  /** On its own, as in "$860." */
  bare: 2,
  stated: 3,
  limit: 4,
  /** Asked of the other side, as in "you bid 40". */
  requested: 5,
  proposed: 6,
} as const;

type Verdict = Pick<Stand, "stance" | "force">;

const verdict = (stance: Stance, force: number = FORCE.stated): Verdict => ({ stance, force });
/** A clause with no more words than this, besides its values, is a fragment. */
const FRAGMENT_WORDS = 4;
/** How many words "no" reaches over; "not" reaches to the clause's end. */
const REACH_OF_NO = 3;

/** Whose each value is and what is done with it, from the words alone. */
export function standsOf(passages: readonly Passage[]): Stand[] {
  const stands: Stand[] = [];
  if (passages.every(({ mentions }) => mentions.length === 0)) return stands;
  const supposed = new Set(
    passages.filter((passage) => hasSignal(passage, "hypothetical")).map(({ clause }) => clause.sentence),
  );
  for (const [index, passage] of passages.entries()) {
    if (passage.mentions.length === 0) continue;
    const before = findBeforeCues(passage.words);
    const after = findAfterCues(passage.words);
    let from = 0;
    for (const [place, mention] of passage.mentions.entries()) {
      const { at } = mention;
      // Once a clause turns to a rival, all the rest of it is the rival's.
      const lead = before.filter((cue) => cue.from <= at && (cue.to > from || cue.tag === "rival"));
      const next = passage.mentions.slice(place + 1).find((other) => isAlike(other, mention))?.at ?? Infinity;
      const trail = after.find((cue) => cue.to > at && cue.from < next && (cue.from === at || !isTight(cue, passage)));
      const found = supposed.has(passage.clause.sentence)
        ? verdict("aside")
        : (fromCues(passage, mention, from, lead, trail) ?? fromNeighbours(passages, index, mention, stands.at(-1)));
      const { stance, force } = overruled(found, passage, passages[index + 1]);
      stands.push({ passage, index, mention, stance, force });
      from = at + 1;
    }
  }
  return stands;
}

/** In "$500 for 3 chairs is too low", the verdict passes over the count to the price. */
function isAlike(a: Mention, b: Mention): boolean {
  const isSum = ({ amount }: Mention): boolean =>
    amount?.kind === "money" || (amount?.kind === "bare" && amount.unit === undefined);
  return isSum(a) && isSum(b);
}

/** A cue that begins with a value speaks of that value only. */
function isTight(cue: Phrase<AfterCue>, passage: Passage): boolean {
  return passage.words[cue.from] === "#";
}

function fromCues(
  passage: Passage,
  { at }: Mention,
  from: number,
  lead: readonly Phrase<BeforeCue>[],
  trail: Phrase<AfterCue> | undefined,
): Verdict | undefined {
  const has = (tag: BeforeCue): boolean => lead.some((cue) => cue.tag === tag);
  const touching = lead.findLast((cue) => cue.to > at)?.tag;
  const isDenied = isNegated(passage, from, at);
  const isBounded = has("bound");

  if (trail?.tag === "gone" && !(touching === "less" && has("propose"))) return verdict("aside", FORCE.passing);
  if (touching === "less" || touching === "more") {
    if (isDenied || trail?.tag === "bad") return verdict("refused");
    return has("aside") || has("theirs") || has("rival")
      ? verdict("aside")
      : verdict(touching, has("propose") ? FORCE.proposed : FORCE.stated);
  }
  if (touching === "replaced" && !has("take") && trail?.tag !== "good") return verdict("aside");
  if (has("rival")) return verdict("rival");
  if (isBackground(lead, passage.words, at)) return verdict("aside");
  if (
    trail?.tag === "bad" &&
    !(has("propose") && passage.clause.subject === "self" && passage.words.slice(at, trail.from + 1).includes("that"))
  ) {
    return isBounded ? verdict("limit", FORCE.limit) : verdict("refused");
  }
  if (isDenied) return isBounded && !has("theirs") ? verdict("limit", FORCE.limit) : verdict("refused");
  if (has("refuse") && lead.at(-1)?.tag !== "propose") return verdict("refused");
  const isAsked = passage.clause.question || passage.clause.link === "condition";
  // "$500 would not even ...": the value is the subject of a denial.
  const denial = negationIn(passage.words, at);
  const isSubject =
    lead.length === 0 &&
    passage.words[denial] === "not" &&
    denial <= at + REACH_OF_NO &&
    trail?.tag !== "last" &&
    trail?.tag !== "mine";
  if (denial >= 0 && !isAsked && (isSubject || (trail?.tag === "good" && denial < trail.to))) return verdict("refused");
  if (has("take") && !isAsked && passage.clause.subject !== "you") return verdict("assent", FORCE.proposed);
  if (trail?.tag === "good" && !isAsked) return verdict("assent", has("propose") ? FORCE.proposed : FORCE.limit);
  if (trail?.tag === "yours" || has("theirs")) {
    const isMet =
      lead[0]?.tag === "propose" && lead.at(-1)?.tag === "theirs" && passage.clause.subject === "self" && !isAsked;
    if (isMet) return verdict("assent", FORCE.limit);
    if (trail?.tag === "yours" || lead.at(-1)?.tag !== "propose" || passage.clause.subject === "you")
      return verdict("theirs");
  }
  if (has("utmost") || has("limit") || trail?.tag === "last") {
    const isOffered =
      (has("propose") || trail?.tag === "mine") && lead.at(-1)?.tag !== "limit" && lead[0]?.tag !== "limit";
    return verdict(
      "limit",
      isOffered && !lead.some(({ tag, to }) => tag === "limit" && to > at) ? FORCE.proposed : FORCE.limit,
    );
  }
  if (has("propose") || has("take") || trail !== undefined) {
    const isRequest =
      !passage.clause.question &&
      (passage.clause.subject === "you" ||
        (passage.clause.subject === "none" && lead[0]?.from === 0 && ["ask", "bid"].includes(passage.words[0] ?? "")));
    return verdict("offer", isRequest ? FORCE.requested : FORCE.proposed);
  }
  return has("state") || (passage.clause.question && passage.clause.subject === "self") ? verdict("offer") : undefined;
}

/** "Can't you do 50?" and "no, 50" deny nothing. */
function isNegated({ words, clause }: Passage, from: number, at: number): boolean {
  let negator = negationIn(words, from);
  const isInterjection = words[0] === "no" && words[2] !== "than" && words[1] !== "way" && words[1] !== "longer";
  if (negator === 0 && isInterjection) negator = negationIn(words, words[1] === "no" ? 2 : 1);
  // "I would not say no to 50".
  if (words[negator + 1] === "say" && words[negator + 2] === "no") return false;
  if (negator < 0 || negator >= at || (clause.question && clause.subject !== "self")) return false;
  return (
    words[negator] !== "no" ||
    at - negator <= REACH_OF_NO ||
    words[negator + 1] === "longer" ||
    words[negator + 1] === "way"
  );
}

/** The past and the market explain a number, unless the speaker has gone on to put it forward. */
function isBackground(lead: readonly Phrase<BeforeCue>[], words: readonly string[], at: number): boolean {
  const first = lead.findIndex(({ tag }) => tag === "aside" || tag === "market");
  const cue = lead[first];
  if (!cue) return false;
  // "I'll sell at my cost of 60" offers it.
  const isPricedAt =
    lead[0]?.tag === "propose" &&
    words.slice(Math.max(0, cue.from - 2), cue.from).some((word) => word === "at" || word === "for");
  if (!isPricedAt && lead.some(({ tag, to }) => tag === "aside" && to >= at)) return true;
  const isForward = ({ tag }: Phrase<BeforeCue>): boolean => tag === "propose" || tag === "take";
  if (lead.slice(0, first).some(isForward)) return false;
  const last = lead.at(-1);
  return !(cue.tag === "aside" && last !== undefined && last.tag === "propose" && last.from - cue.to > REACH_OF_NO);
}

/** A value with no cue of its own goes with the one before it, or with the heading over it. */
function fromNeighbours(
  passages: readonly Passage[],
  index: number,
  mention: Mention,
  last: Stand | undefined,
): Verdict {
  const passage = passages[index];
  if (!passage) return verdict("aside");
  const { clause, words, mentions } = passage;
  const isFragment = words.length - mentions.length <= FRAGMENT_WORDS * mentions.length;
  if (last?.passage === passage && words[mention.at - 1] === "to" && words[last.mention.at - 1] === "from") {
    return verdict("offer", clause.subject === "you" ? FORCE.passing : FORCE.proposed);
  }
  if (last?.passage === passage && last.stance !== "less" && last.stance !== "more") {
    const isOwnSum = last.stance === "aside" && (last.force === FORCE.passing || words[mention.at - 1] === "for");
    return isOwnSum ? verdict("offer", FORCE.bare) : verdict(last.stance, last.force);
  }
  const previous = passages[index - 1];
  const goesOn =
    last?.passage === previous && previous?.clause.sentence === clause.sentence && clause.subject === "none";
  if (goesOn && last?.stance === "rival" && clause.link !== "contrast" && clause.link !== "result")
    return verdict("rival");
  const isListed =
    isFragment &&
    clause.subject === "none" &&
    clause.link !== "contrast" &&
    previous?.clause.sentence === clause.sentence;
  const heading =
    clause.heading?.words ??
    (isListed && previous.mentions.length === 0 ? previous.words.slice(-FRAGMENT_WORDS) : undefined);
  const cues = heading ? findBeforeCues(heading) : [];
  const tag = (cues.find((cue) => cue.tag === "rival") ?? cues.at(-1))?.tag;
  if (tag === "theirs" || tag === "rival") return verdict(tag);
  const isShortHeading = clause.heading !== undefined || (previous?.words.length ?? 0) <= FRAGMENT_WORDS;
  if ((tag === "aside" || tag === "market") && isShortHeading) return verdict("aside");
  if (heading?.length === 1 && PAST_HEADINGS.has(heading[0] ?? "")) return verdict("aside");
  const isTerse = clause.heading !== undefined || words.length - mentions.length <= 2;
  if ((tag === "propose" || tag === "utmost") && isTerse) return verdict("offer", FORCE.proposed);
  if (tag === "take") return verdict("assent", FORCE.proposed);
  if (
    isListed &&
    last?.passage === previous &&
    (last.stance === "offer" || last.stance === "limit" || last.stance === "assent" || !isAlike(last.mention, mention))
  ) {
    if (last.stance !== "less" && last.stance !== "more" && last.stance !== "refused" && last.force > FORCE.passing) {
      const isGloss = clause.link === "none" && isAlike(last.mention, mention) && words[0] !== "for";
      return verdict(last.stance, isGloss ? Math.min(last.force, FORCE.bare) : last.force);
    }
  }
  const isPast = words.slice(0, mention.at).some((word) => PAST_VERBS.has(word) || /[^e]ed$/.test(word));
  if (isPast && clause.subject !== "self" && mention.amount && mention.at > 1) return verdict("offer", FORCE.passing);
  return verdict("offer", isFragment ? FORCE.bare : FORCE.passing);
}

/** The next clause can take it back: "at $600, I would lose money", "I'd love to do 500, but I can't". */
function overruled(found: Verdict, passage: Passage, next: Passage | undefined): Verdict {
  const { clause } = passage;
  if (!next || next.mentions.length > 0 || (found.stance !== "offer" && found.stance !== "assent")) return found;
  const isSameSentence = next.clause.sentence === clause.sentence;
  const isLoose = found.force <= FORCE.bare || (clause.link === "condition" && clause.subject === "self");
  if (passage.words.includes("love") && next.clause.link === "contrast") return verdict("refused");
  if (!isLoose || !(isSameSentence || clause.question)) return found;
  const isRefused = hasSignal(next, "no") || findAfterCues(next.words).some(({ tag }) => tag === "bad");
  return isRefused ? verdict("refused") : found;
}
