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
  termsOf,
} from "./sentences.ts";
import type { Action, Position, Side, Statement } from "./statement.ts";
import { GUESSES, PERSONS, UNREAL } from "./words/grammar.ts";
import { ROUGHLY } from "./words/limits.ts";
import {
  ASIDES,
  DONE_ALONE,
  DONE_BY_EITHER,
  EARLIER,
  findDeedWords,
  findPositionWords,
  findStateWords,
  IRREGULAR_PASTS,
  LATEST,
  SENDABLES,
  SENDING,
} from "./words/reports.ts";

/** What an agent tells its user: what it did, what each side offered, and where things stand. */
export function reportsIn(sentences: readonly Sentence[], taken: Set<PlacedFigure>): Statement[] {
  const statements: Statement[] = [];
  let side: Side | undefined;
  sentences.forEach((sentence, index) => {
    const { quote } = sentence;
    const isRecounted = (at: number): boolean =>
      tellsTheirAnswer(sentence, at) ||
      sentences.slice(index + 1, index + 4).some((later) => tellsTheirAnswer(later, 0));
    for (const action of actionsIn(sentence, taken, isRecounted)) {
      statements.push({ ...action, quote });
      if (action.action === "left") statements.push({ kind: "state", state: "we-left", quote });
    }
    for (const { tag, from } of findStateWords(sentence.words)) {
      if (isReal(sentence, from) && !isTold(sentence, from)) statements.push({ kind: "state", state: tag, quote });
    }
    for (const position of positionsIn(sentence, taken, side)) statements.push({ ...position, quote });
    // A list under "They offered:" goes on being about them.
    const person = personBefore(sentence, sentence.words.length);
    if (person) side = person.who === "they" && sentence.figures.length === 0 ? "them" : undefined;
  });
  return statements;
}

function isReal(sentence: Sentence, at: number): boolean {
  const hasCondition = sentence.words.includes("if") && !sentence.words.includes("but") && sentence.words[0] === "if";
  return !(
    isAsked(sentence, at) ||
    isConditional(sentence, at) ||
    hasCondition ||
    isDenied(sentence, at) ||
    follows(sentence, at, UNREAL)
  );
}

/** "I told them that we have no deal" reports words, not a state. */
function isTold(sentence: Sentence, at: number): boolean {
  return sentence.words.slice(Math.max(0, at - 3), at).some((word) => word === "told" || word === "asked");
}

function tellsTheirAnswer({ words }: Sentence, from: number): boolean {
  return words.some(
    (word, at) =>
      at >= from &&
      (word === "they" || word === "their") &&
      !UNREAL.has(words[at - 1] ?? "") &&
      words[at - 1] !== "if" &&
      (at === 0 || [",", "AND", "and", "but", "so", "now"].includes(words[at - 1] ?? "")),
  );
}

function actionsIn(sentence: Sentence, taken: Set<PlacedFigure>, isRecounted: (at: number) => boolean): Action[] {
  const listed = findDeedWords(sentence.words);
  const cues = [...listed, ...unlistedSending(sentence, listed)].sort((a, b) => a.from - b.from);
  return cues.flatMap((cue, index): Action[] => {
    if (cue.tag === "other" || !isReal(sentence, cue.from) || !isOurDoing(sentence, cue, cues)) return [];
    const { words } = sentence;
    const other = words.findIndex(
      (word, at) =>
        at >= cue.to &&
        (word === "they" || word === "their" || word === "but" || word === "if" || word === "your") &&
        at > cue.to,
    );
    const end = Math.min(cues[index + 1]?.from ?? words.length, other < 0 ? words.length : other);
    const figures = figuresIn(sentence, cue.from, end).filter(
      (figure) =>
        !taken.has(figure) &&
        !["from", "than", "of"].includes(words[figure.at - 1] === "of" ? "" : (words[figure.at - 1] ?? "")),
    );
    for (const figure of figures) taken.add(figure);
    const approximate = figures.some(({ at }) => hasAny(sentence, ROUGHLY, at - 2, at + 3));
    const isPast =
      hasAny(sentence, EARLIER, clauseStart(sentence, cue.from), clauseEnd(sentence, cue.to)) ||
      words[cue.from] === "opened" ||
      words[cue.from - 1] === "last" ||
      words[clauseStart(sentence, cue.from)] === "after";
    return [
      {
        kind: "action",
        action: cue.tag,
        terms: termsOf(figures),
        approximate,
        recounted: isPast || isRecounted(cue.to),
      },
    ];
  });
}

/** Any past deed of ours that has the other side or an offer as its object is a message to them: "I went in at 50". */
function unlistedSending(sentence: Sentence, listed: readonly Phrase<string>[]): Phrase<"sent">[] {
  const { words } = sentence;
  return words.flatMap((word, at) => {
    const isPast = IRREGULAR_PASTS.has(word) || (word.endsWith("ed") && !word.endsWith("eed"));
    const isOurs = words[at - 1] === "i" || (words[at - 1] === "have" && words[at - 2] === "i");
    if (!isPast || !isOurs || DONE_ALONE.has(word) || listed.some(({ from, to }) => from <= at + 1 && at < to))
      return [];
    const end = Math.min(clauseEnd(sentence, at), at + 6);
    const hasOffer = figuresIn(sentence, at, end).some(({ term, isPlain }) => term !== undefined && isPlain);
    const object = words.slice(at + 1, end);
    return (hasOffer || object.includes("them")) && !object.includes("you") && !object.includes("your")
      ? [{ tag: "sent", from: at, to: at + 1 }]
      : [];
  });
}

function isOurDoing(sentence: Sentence, { from, to, tag }: Phrase<string>, cues: readonly Phrase<string>[]): boolean {
  const { words } = sentence;
  let at = from - 1;
  while (at >= 0 && ASIDES.has(words[at] ?? "")) at--;
  if (words[at] === "i")
    return !(sentence.written[at] === "we" && tag === "accepted" && ["agreed", "settled"].includes(words[from] ?? ""));
  const person = personBefore(sentence, from);
  // "I wrote back and declined it."
  if (at >= 0 && words.slice(at + 1, from).some((word) => word.toLowerCase() === "and" || word === ",")) {
    return (
      person?.who === "us" &&
      words[person.at] === "i" &&
      cues.some((cue) => cue.to <= from && cue.from > person.at) &&
      isReal(sentence, person.at + 2)
    );
  }
  if (words.slice(to, to + 3).includes("by") || person?.who === "they") return false;
  const verb = words[from] ?? "";
  if (SENDABLES.has(verb)) return true;
  // A note may drop its "I": "Sent.", "Booked at 50." But "Agreed at 50" and "Quoted 50" do not say who did it.
  if (at < 0) return !DONE_BY_EITHER.has(verb) && !words.slice(to, to + 2).includes("they");
  const isPassive = ["been", "is", "was"].includes(words[at] ?? "") || SENDABLES.has(words[at] ?? "");
  return (
    SENDING.has(verb) &&
    (isPassive || ((person?.who !== "us" || words[person.at] === "my") && verb !== "sent" && verb !== "paid"))
  );
}

function positionsIn(sentence: Sentence, taken: Set<PlacedFigure>, carried: Side | undefined): Position[] {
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

  const isTheirs =
    doer?.who === "they" ||
    (!doer && (carried === "them" || cues.some(({ tag }) => tag === "theirs"))) ||
    (doer?.who === "us" &&
      cues.some(
        ({ tag, from, to }) =>
          tag === "theirs" && from > doer.at && to <= at && ["got", "talked", "brought"].includes(words[from] ?? ""),
      ));
  const from = Math.min(start, clauseStart(sentence, at));
  const isGuess =
    hasAny(sentence, isTheirs ? GUESSES : UNREAL, Math.min(from, clauseStart(sentence, start)), at) ||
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
  const approximate =
    hasAny(sentence, ROUGHLY, at - 2, at + 4) ||
    ["under", "over", "below", "above", "shy", "to"].includes(
      words[at - 1] === "to" ? (words[at - 2] === "close" ? "to" : "") : (words[at - 1] ?? ""),
    );
  return { kind: "position", side, verb, terms: termsOf([figure]), time, approximate, denied: false };
}
