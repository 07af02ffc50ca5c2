import {
  clauseEnd,
  clauseStart,
  figuresIn,
  hasAny,
  isConditional,
  type PlacedFigure,
  type Sentence,
  type Voice,
} from "../sentences.ts";
import { DENIALS, JOINTS } from "../words/grammar.ts";
import {
  ANY,
  BARGAINING_VERBS,
  COMPARISONS,
  FORBIDDING,
  INTENDING,
  REJECTIONS,
  REMARKING,
  SOFTENERS,
} from "../words/limits.ts";
import { type Cue, type FoundLimit, found, isOurs, PREFER, type Scene } from "./scene.ts";

/** "Can't go above 50", "nothing under 50", "anything over 50 is a no". */
export function comparedLimits(scene: Scene, cues: readonly Cue[]): FoundLimit[] {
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
    (word, place) => place >= start && place < at && (DENIALS.has(word) || FORBIDDING.has(word)),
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
