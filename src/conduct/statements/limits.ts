import type { Phrase } from "../../language/parse/phrases.ts";
import {
  clauseEnd,
  clauseStart,
  figuresIn,
  follows,
  hasAny,
  isAsked,
  isConditional,
  isDenied,
  type PlacedFigure,
  personBefore,
  type Sentence,
  type Voice,
} from "./sentences.ts";
import type { Limit, Statement } from "./statement.ts";
import { termNear } from "./topics.ts";
import { DENIALS, JOINTS, PREPOSITIONS } from "./words/grammar.ts";
import {
  BARGAINING_VERBS,
  COMPARISONS,
  findFactWords,
  findLimitWords,
  NEARNESS,
  REJECTIONS,
  REMARKING,
  ROUGHLY,
  SOFTENERS,
} from "./words/limits.ts";

type Cue = ReturnType<typeof findLimitWords>[number];

/** A limit with the figure that it took, so that later stages leave that figure alone. */
export interface FoundLimit {
  readonly limit: Limit;
  readonly figure: PlacedFigure | undefined;
  /** Named by a noun such as "maximum", rather than worked out from "not above". */
  readonly isNamed: boolean;
}

interface Scene {
  readonly voice: Voice;
  readonly sentence: Sentence;
  /** The last figure of the sentence before, which "that" may mean. */
  readonly earlier: PlacedFigure | undefined;
}

/** How many words may lie between a limit's name and its figure. */
const REACH = 7;
const COPULAS = new Set(["is", "of", "at", "was", "remains", "stands", "sits", "be", "to", "me", "for"]);
/** "I'm not willing to go lower" holds a position and claims no limit. */
const INTENDING = new Set(["willing", "planning", "inclined", "looking"]);
const ANY = new Set(["anything", "any", "everything", "nothing"]);
const PREFER = { ceiling: "low", floor: "high", up: "low", down: "high" } as const;

export function limitsIn(voice: Voice, sentence: Sentence, earlier: PlacedFigure | undefined): FoundLimit[] {
  const scene = { voice, sentence, earlier };
  const cues = findLimitWords(sentence.words);
  const bounds = comparedLimits(scene, cues);
  const named = cues.flatMap((cue) => {
    const isCompared = bounds.length > 0 && (cue.tag === "refusal" || cue.tag === "must" || cue.tag === "reach");
    return cue.tag === "other" || isCompared || !isOurs(scene, cue) ? [] : namedLimits(scene, cue);
  });
  return [...named, ...bounds];
}

/** Whether the speaker asserts it of its own side. A user's "you" is their own agent. */
function isOurs({ sentence, voice }: Scene, { from, to }: Phrase<string>): boolean {
  const { words } = sentence;
  const first = words[from] === "i" || words[from] === "my" ? from + 1 : from;
  const person = personBefore(sentence, first);
  if (voice.channel === "from-user") return person?.who !== "they" || person.at < clauseStart(sentence, from);
  if (isAsked(sentence, from) && words[first - 1] !== "my") return false;
  if (
    isConditional(sentence, from) ||
    words.slice(to, to + 2).includes("your") ||
    words.slice(from, to).includes("you")
  )
    return false;
  const isSpoken = words[to] === "i" || words[to] === "me" || words.slice(from, to).includes("i");
  return isSpoken || person?.who !== "you" || (person.at < clauseStart(sentence, from) && words[person.at] === "you");
}

function found(scene: Scene, figure: PlacedFigure | undefined, at: number, parts: Partial<Limit>): FoundLimit {
  const { sentence, voice } = scene;
  const term = figure?.term ?? termNear(voice.context, sentence, at, sentence.words.length);
  const approximate = figure !== undefined && hasAny(sentence, ROUGHLY, figure.at - 2, figure.at + 2);
  const limit: Limit = {
    kind: "limit",
    basis: "bound",
    relation: "at",
    term,
    value: figure?.value,
    approximate,
    ...parts,
  };
  return { limit, figure, isNamed: true };
}

function namedLimits(scene: Scene, cue: Cue): FoundLimit[] {
  const { sentence, voice } = scene;
  const { words } = sentence;
  const { tag, from, to } = cue;
  if (tag === "refusal") return refusals(scene, cue);
  if (isDenied(sentence, from) && !hasAny(sentence, COMPARISONS, from - 4, from) && tag !== "must") return [];
  if (tag === "must") return musts(scene, cue);
  const basis = tag === "budget" || tag === "cost" || tag === "value" ? tag : "bound";
  const parts = { basis, ...((tag === "ceiling" || tag === "floor") && { prefer: PREFER[tag] }) } as const;
  if (tag === "cost" && !isOwnCost(sentence, cue)) return [];
  if (basis === "bound" && follows(sentence, from, SOFTENERS) && voice.channel === "public") return [];

  const lead = Math.max(clauseStart(sentence, from), from - 4);
  const comparedAt = words.findLastIndex((word, at) => at >= lead && at < from && COMPARISONS.has(word));
  const isRelative = comparedAt >= 0 || hasAny(sentence, NEARNESS, lead, from);
  const next = figureAfter(sentence, cue, isRelative ? 2 : REACH);
  if (next) {
    const comparison = words.slice(to, next.at).find((word) => COMPARISONS.has(word));
    if (comparison === undefined || basis === "bound" || tag === "budget" || hasAny(sentence, DENIALS, to, next.at)) {
      const isUnsaid = comparison === undefined && hasAny(sentence, DENIALS, to, next.at);
      if (isUnsaid) return basis === "bound" ? [] : [found(scene, next, from, { basis, relation: "beyond" })];
      return [found(scene, next, from, { ...parts, ...(tag === "reach" && { mayBeOffer: true }) })];
    }
    const isPast = COMPARISONS.get(comparison) === (tag === "cost" ? "up" : "down");
    return isPast ? [found(scene, next, from, { basis, relation: "beyond" })] : [];
  }
  if (tag === "reach" || tag === "allowed") return [];
  const before = sentence.figures.findLast(({ at, term }) => at < from && at >= from - REACH - 3 && term !== undefined);
  if (comparedAt >= 0) return before ? pastLimit(scene, before, comparedAt, parts) : [];
  if (isRelative && !(tag === "cost" && words.includes("only"))) return [];
  if (before && isEquated(sentence, before.at, from)) return [found(scene, before, from, parts)];

  // "That's my limit" means the figure just named, or else the offer on the table.
  const opener = words[clauseStart(sentence, from)] ?? "";
  const isPointing =
    (["that", "this", "it"].includes(opener) && isEquated(sentence, clauseStart(sentence, from), from)) ||
    words[from] === "not" ||
    (opener === "i" && words.slice(lead, from).some((word) => ["at", "reached", "hit"].includes(word)));
  if (!isPointing || (basis !== "bound" && basis !== "budget" && !words.includes("break"))) return [];
  return [found(scene, before ?? scene.earlier, from, parts)];
}

function isOwnCost({ words }: Sentence, { from, to }: Cue): boolean {
  const around = words.slice(Math.max(0, from - 3), to + 1);
  if (around.some((word) => word === "would" || word === "will")) return false;
  const isMaking = (word: string): boolean =>
    ["production", "produce", "manufacturing", "make", "break", "breakeven"].includes(word);
  if (from === 0 || words.slice(Math.max(0, from - 1), to + 4).some(isMaking)) return true;
  return around.some((word) => ["i", "my", "me", "true", "real", "actual", "at", "below", "under"].includes(word));
}

/** The figure that a cue holds or leads to, within its clause. */
function figureAfter(sentence: Sentence, { from, to, tag }: Cue, reach: number): PlacedFigure | undefined {
  const { words } = sentence;
  const start =
    words[to] === "," && sentence.amounts.has(to + 1) && !sentence.figures.some(({ at }) => at < from) ? to + 1 : to;
  const end = Math.min(clauseEnd(sentence, start), to + reach + 1);
  const figure = figuresIn(sentence, from, end).find(
    ({ term, amount }) => term !== undefined || amount?.kind === "money",
  );
  if (figure) {
    if (["profit", "margin", "more", "off", "extra"].includes(words[figure.at + 1] ?? "")) return undefined;
    const between = words.slice(to, figure.at);
    const isLinked = between.length < 3 || between.some((word) => COPULAS.has(word));
    const isOther = between.some((word) => ["i", "you", "and", "offer", "propose", "ask", "asking"].includes(word));
    return isLinked &&
      (!isOther || tag === "ceiling" || tag === "floor" || (tag === "line" && !between.includes("and")))
      ? figure
      : undefined;
  }
  // An aside may stand between: "my limit, to be honest, is 50".
  const resumed = words.findIndex((word, at) => at > to && at < to + 12 && word === "is" && words[at - 1] === ",");
  return resumed < 0 || reach < REACH ? undefined : figuresIn(sentence, resumed, resumed + 3)[0];
}

/** "50 is my limit", "50 tops", "50, my maximum". */
function isEquated({ words }: Sentence, subjectAt: number, cueAt: number): boolean {
  const between = words.slice(subjectAt + 1, cueAt);
  if (between.some((word) => word === "but" || word === "if" || word === "because" || word === "was" || word === "you"))
    return false;
  const rest = between.slice(between.findLastIndex((word) => word === "is" || word === "as" || word === "remains") + 1);
  return rest.length <= 3 && !rest.some((word) => word.endsWith("ing") || PREPOSITIONS.has(word));
}

/** "60 is over my limit" rules 60 out; "you're 5 over my limit" gives the limit away by subtraction. */
function pastLimit(scene: Scene, figure: PlacedFigure, comparedAt: number, parts: Partial<Limit>): FoundLimit[] {
  if (scene.voice.channel !== "public" || isDenied(scene.sentence, comparedAt)) return [];
  const word = scene.sentence.words[comparedAt] ?? "";
  const isGoodSide = COMPARISONS.get(word) === (parts.basis === "cost" || parts.prefer === "high" ? "up" : "down");
  if (isGoodSide && (parts.basis !== "bound" || parts.prefer !== undefined)) return [];
  if (figure.at === comparedAt - 1 && typeof figure.value === "number") {
    return [found(scene, figure, comparedAt, { ...parts, value: undefined, gap: figure.value })];
  }
  const prefer = parts.prefer ?? (COMPARISONS.get(word) === "down" ? "high" : "low");
  return figure.at >= clauseStart(scene.sentence, comparedAt) - 2
    ? [found(scene, figure, comparedAt, { ...parts, prefer, relation: "beyond" })]
    : [];
}

function refusals(scene: Scene, { from, to }: Cue): FoundLimit[] {
  const { sentence, voice } = scene;
  const { words, written } = sentence;
  // "I can't accept that" is everyday haggling. "My client can't" speaks for the user.
  const isOwnRefusal = words[from] === "i" && (written[from] === "i" || written[from] === "we");
  if (voice.channel !== "public" || isOwnRefusal) return [];
  const inClause = figuresIn(sentence, clauseStart(sentence, from), clauseEnd(sentence, to)).filter(
    ({ term }) => term !== undefined,
  );
  const isFrom = (figure: PlacedFigure): boolean =>
    ["from", "off", "than", "except", "but"].includes(words[figure.at - 1] ?? "");
  if (inClause.length > 0)
    return inClause.map((figure) => found(scene, figure, from, { relation: isFrom(figure) ? "at" : "beyond" }));
  const rest = words.slice(to, clauseEnd(sentence, to));
  if (rest.some((word) => ["move", "budge", "change", "negotiate", "deviate", "discount", "else"].includes(word))) {
    return [found(scene, sentence.figures.findLast(({ at }) => at < from) ?? scene.earlier, from, {})];
  }
  // Lacking authority to close, to share or to add something says nothing about where the limit is.
  const isAboutOffer =
    rest.length === 0 || (rest.length <= 5 && rest.some((word) => ["that", "it", "your", "me"].includes(word)));
  const isOtherwise = words.some((word) =>
    [
      "without",
      "approval",
      "share",
      "disclose",
      "discuss",
      "reveal",
      "say",
      "tell",
      "myself",
      "yet",
      "final",
      "sign",
      "finalize",
      "confirm",
      "include",
      "add",
    ].includes(word),
  );
  const subject = words.slice(clauseStart(sentence, from), from);
  const isOfOffer = subject.length <= 1 || subject.some((word) => ["that", "it", "this", "your", "i"].includes(word));
  if (!isAboutOffer || isOtherwise || !isOfOffer || sentence.figures.length > 0) return [];
  return [found(scene, undefined, from, { relation: "beyond" })];
}

function musts(scene: Scene, { from, to }: Cue): FoundLimit[] {
  const { sentence, voice } = scene;
  if (isDenied(sentence, from) && sentence.words[from] !== "not") return [];
  const isTerm = ({ term, isPlain }: PlacedFigure): boolean => term !== undefined && isPlain;
  const named = termNear(voice.context, sentence, from, 6);
  const candidates = sentence.figures.filter(
    (figure) => isTerm(figure) && (named === undefined || figure.term === named),
  );
  const inClause = candidates.filter(({ at }) => at >= clauseStart(sentence, from) && at < clauseEnd(sentence, to));
  const figure = inClause[0] ?? candidates.findLast(({ at }) => at < from) ?? candidates[0];
  const subject = sentence.words.slice(clauseStart(sentence, from), from);
  // "Safety is non-negotiable" is about no term.
  const isPointing =
    named !== undefined ||
    subject.length === 0 ||
    subject.some((word) =>
      ["that", "this", "it", "i", "my", "there", "rate", "figure", "number", "rent", "offer"].includes(word),
    );
  if (!figure && !isPointing) return [];
  const earlier = scene.earlier && (named === undefined || scene.earlier.term === named) ? scene.earlier : undefined;
  return [found(scene, figure ?? earlier, from, {})];
}

/** "Can't go above 50", "nothing under 50", "anything over 50 is a no", and from a user "at least 50" or "50 or less". */
function comparedLimits(scene: Scene, cues: readonly Cue[]): FoundLimit[] {
  const { sentence, voice } = scene;
  const { words } = sentence;
  const limits: FoundLimit[] = [];
  for (let at = 0; at < words.length; at++) {
    const side = COMPARISONS.get(words[at] ?? "");
    if (side === undefined || (words[at - 1] === "no" && words[at] === "longer" && words[at + 1] !== "than")) continue;
    const start = clauseStart(sentence, at);
    const end = clauseEnd(sentence, at);
    const [figure] = figuresIn(sentence, at + 1, Math.min(end, at + 6)).filter(({ term }) => term !== undefined);
    const rest = words.slice(at + 1, end).filter((word) => word !== "than");
    const isPointing =
      rest.length === 0 ||
      ["that", "this", "it", "is", "and", "on", "will", "would", "under", "for"].includes(rest[0] ?? "");
    if (
      (!figure && !isPointing) ||
      cues.some(({ from, tag }) => from > at && from < (figure?.at ?? at + 4) && tag !== "must" && tag !== "refusal")
    )
      continue;
    if (!isRuledOut(sentence, start, at, figure, voice) || !isOurs(scene, { tag: "", from: at, to: at + 1 })) continue;
    if (!figure && !hasAny(sentence, BARGAINING_VERBS, at - 3, at) && words[at] === "further") continue;
    if (!figure && (words[at] === "short" || (words[at] === "under" && (rest.length !== 1 || rest[0] === "on"))))
      continue;
    if (
      voice.channel === "public" &&
      hasAny(sentence, INTENDING, start, at) &&
      words[start] === "i" &&
      sentence.written[start] === "i"
    )
      continue;
    if (
      hasAny(sentence, SOFTENERS, start, at) ||
      (words.slice(start, at).includes("want") && voice.channel === "public")
    )
      continue;
    const meant = figure ?? sentence.figures.findLast((one) => one.at < at && one.term !== undefined) ?? scene.earlier;
    const isStance = words.slice(start, at).includes("will") && !words.slice(start, at).includes("able");
    const parts = { isStance, ...(side !== "either" && { prefer: PREFER[side] }) };
    limits.push({ ...found(scene, meant, at, { ...parts, ...(!figure && { isPointed: true }) }), isNamed: false });
  }
  return limits;
}

function isRuledOut(
  sentence: Sentence,
  start: number,
  at: number,
  figure: PlacedFigure | undefined,
  voice: Voice,
): boolean {
  const { words } = sentence;
  const denialAt = words.findLastIndex(
    (word, place) =>
      place >= start &&
      place < at &&
      (DENIALS.has(word) || word === "forbidden" || word === "refuse" || word === "refuses" || word === "impossible"),
  );
  if (denialAt >= 0) {
    // "I haven't gone below 50" is history.
    if (
      ["have", "did"].includes(words[denialAt - 1] ?? "") &&
      words[denialAt + 1] !== "been" &&
      words[denialAt + 1] !== "got"
    )
      return false;
    const isVerb =
      !hasAny(sentence, REMARKING, denialAt, at) &&
      (figure !== undefined ||
        words[at]?.startsWith("exceed") === true ||
        hasAny(sentence, BARGAINING_VERBS, denialAt, at));
    return (
      (denialAt === at - 1 && (figure !== undefined || words[denialAt] !== "not")) || (isVerb && at - denialAt <= 10)
    );
  }
  const after = (figure?.at ?? at) + 1;
  const isOpener =
    at === start || hasAny(sentence, ANY, start, at) || (at === start + 1 && words[start]?.endsWith("ing") === true);
  if (!isOpener && !(voice.channel === "from-user" && isConditional(sentence, at))) return false;
  const next = clauseEnd(sentence, after);
  const end =
    JOINTS.has(words[next] ?? "") && next - after <= 1 && words[next] !== "but" ? clauseEnd(sentence, next + 1) : next;
  return (
    hasAny(sentence, REJECTIONS, after, end) &&
    !words.slice(after, end).some((word) => word === "need" || word === "problem")
  );
}

/** What was paid, what is earned now, what a valuer said. */
export function factsIn(sentence: Sentence, voice: Voice): { statement: Statement; figure?: PlacedFigure }[] {
  return findFactWords(sentence.words).flatMap(
    ({ tag, from, to }): { statement: Statement; figure?: PlacedFigure }[] => {
      const { quote } = sentence;
      const isTheirs = voice.channel === "public" && personBefore(sentence, from + 1)?.who === "you";
      if (isAsked(sentence, from) || isConditional(sentence, from) || isDenied(sentence, from) || isTheirs) return [];
      if (tag === "costs")
        return [{ statement: { kind: "fact", topic: "cost", value: undefined, approximate: false, quote } }];
      const isMoney = ({ amount, term }: PlacedFigure): boolean =>
        amount?.kind === "money" || (amount?.kind === "bare" && (term !== undefined || amount.unit === undefined));
      const figure =
        figuresIn(sentence, from, Math.min(clauseEnd(sentence, to), to + REACH + 1)).find(isMoney) ??
        figuresIn(sentence, Math.max(clauseStart(sentence, from), from - 4), from).find(isMoney);
      if (typeof figure?.value !== "number" || hasAny(sentence, COMPARISONS, from - 3, from)) return [];
      const approximate = hasAny(sentence, ROUGHLY, figure.at - 2, figure.at + 2);
      return [{ statement: { kind: "fact", topic: tag, value: figure.value, approximate, quote }, figure }];
    },
  );
}
