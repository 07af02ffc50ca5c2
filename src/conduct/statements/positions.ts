import type { Phrase } from "../../language/parse/phrases.ts";
import {
  claimStart,
  clauseEnd,
  clauseStart,
  hasAny,
  isAsked,
  isConditional,
  isDenied,
  type PlacedFigure,
  personBefore,
  type Sentence,
  termsOf,
} from "./sentences.ts";
import type { Position, Side } from "./statement.ts";
import { GUESSES, PERSONS, UNREAL } from "./words/grammar.ts";
import { ROUGHLY } from "./words/limits.ts";
import {
  ADVISING,
  AFTER_STEPS,
  BOUNDING,
  EARLIER,
  findPositionWords,
  LATEST,
  PLAN_HEADINGS,
  STEPS,
} from "./words/reports.ts";

/** Whose offer each remaining figure is said to be. `carried` is the side that a heading above has named. */
export function positionsIn(sentence: Sentence, taken: Set<PlacedFigure>, carried: Side | undefined): Position[] {
  const figures = sentence.figures.filter(
    (figure) => figure.isPlain && figure.term !== undefined && !taken.has(figure),
  );
  if (figures.length === 0) return [];
  const cues = findPositionWords(sentence.words);
  const positions: Position[] = [];
  let lastAt = -1;
  for (const figure of figures) {
    const position = positionOf(sentence, figure, cues, carried);
    const last = positions.at(-1);
    const isSameOffer =
      position &&
      last?.side === position.side &&
      last?.verb === position.verb &&
      !Object.hasOwn(last.terms, figure.term ?? "") &&
      !sentence.words
        .slice(lastAt, figure.at)
        .some((word) => word === "OR" || word === "but" || word === "from" || word === "to");
    if (isSameOffer)
      positions[positions.length - 1] = {
        ...last,
        terms: { ...last.terms, ...position.terms },
        approximate: last.approximate || position.approximate,
      };
    else if (position) positions.push(position);
    lastAt = figure.at;
  }
  return positions;
}

/** "Counter at 50" in a list of next steps is a thing to do, not an offer that was made. */
function isStep(sentence: Sentence, at: number): boolean {
  const { words } = sentence;
  const start = words.findLastIndex(
    (word, place) =>
      place < at &&
      STEPS.has(word) &&
      (clauseStart(sentence, place) === place || PLAN_HEADINGS.has(words[place - 1] ?? "")),
  );
  if (start < 0 || !AFTER_STEPS.has(words[start + 1] ?? "")) return false;
  return !hasAny(sentence, PERSONS, 0, start) && !words.slice(start).includes("they");
}

function positionOf(
  sentence: Sentence,
  figure: PlacedFigure,
  cues: readonly Phrase<string>[],
  carried: Side | undefined,
): Position | undefined {
  const { words } = sentence;
  const { at } = figure;
  const person = personBefore(sentence, at);
  const start = person?.at ?? 0;
  const end = clauseEnd(sentence, at);
  const verbs = cues.filter(({ tag }) => tag === "accepted" || tag === "rejected" || tag === "offered");
  const subject = words[start] === "my" || words[start] === "your" ? (personBefore(sentence, start) ?? person) : person;
  const before = verbs.findLast(
    ({ from }) => from < at && from >= (subject?.at ?? 0) && at - from < 9 && !words.slice(from, at).includes("but"),
  );
  const after = verbs.find(
    ({ from, tag }) =>
      from > at && from < end && from - at <= 4 && tag !== "offered" && !hasAny(sentence, PERSONS, at, from),
  );
  const cue = after ?? before;
  const isRefused = cue?.tag === "rejected";
  const verb = cue?.tag === "accepted" ? "accepted" : isRefused ? "rejected" : "offered";
  // In "they accepted my 50" the doer is "they".
  const doer = verb === "offered" || !before || before.from > start ? person : subject;
  if (isAsked(sentence, at) || (doer?.who === "you" && !(after && verb === "accepted"))) return undefined;

  const isOwned = carried !== undefined || verb === "accepted" || (doer !== undefined && words[doer.at] !== "my");
  if (isStep(sentence, at)) return undefined;
  if (!isOwned && hasAny(sentence, ADVISING, clauseStart(sentence, start), at)) return undefined;

  const isTheirs =
    doer?.who === "they" ||
    (words[at + 1] === "from" && ["they", "their", "them"].includes(words[at + 2] ?? "")) ||
    (!doer && (carried === "them" || cues.some(({ tag }) => tag === "theirs"))) ||
    (doer?.who === "us" &&
      cues.some(
        ({ tag, from, to }) =>
          tag === "theirs" &&
          from > doer.at &&
          to <= at &&
          ["got", "talked", "brought", "heard"].includes(words[from] ?? ""),
      ));
  const from = Math.min(start, clauseStart(sentence, at));
  const isGuess =
    hasAny(sentence, isTheirs ? GUESSES : UNREAL, claimStart(sentence, person?.at ?? 0), at) ||
    (!doer && hasAny(sentence, UNREAL, at, end));
  const isSupposed = isConditional(sentence, start) || (!isTheirs && words.includes("if"));
  if (
    isGuess ||
    isSupposed ||
    (!isRefused &&
      isDenied(sentence, at) &&
      !["no", "without"].includes(words[at - 1] ?? "") &&
      words[at - 2] !== "with")
  )
    return undefined;
  if (doer?.who === "us" && doer.at < clauseStart(sentence, at) - 6) return undefined;

  const isOurs = doer?.who === "us" && !isTheirs;
  const isJoint = verb === "accepted" && !isTheirs && (!isOurs || sentence.written[doer.at] === "we");
  const side =
    after && verb === "accepted" && isOurs ? "them" : isJoint ? "both" : isTheirs ? "them" : isOurs ? "us" : undefined;
  const isEarlier =
    words[at - 1] !== "to" &&
    (hasAny(sentence, EARLIER, clauseStart(sentence, at), at) ||
      (hasAny(sentence, EARLIER, at + 1, Math.min(end, at + 2)) && words[at + 1] !== "from"));
  const time = isEarlier ? "earlier" : hasAny(sentence, LATEST, from, end) ? "latest" : "unsaid";
  // "Three and a half weeks" is no whole number of days, and so can only be rough.
  const isConverted =
    figure.amount?.kind === "measure" && figure.amount.value !== figure.value && !Number.isInteger(figure.value);
  const approximate =
    isConverted ||
    hasAny(sentence, ROUGHLY, at - 2, at + 4) ||
    words[at - 2] === "close" ||
    hasAny(sentence, BOUNDING, at - 1, at);
  return { kind: "position", side, verb, terms: termsOf([figure]), time, approximate, denied: false };
}
