import { clauseEnd, clauseStart, figuresIn, hasAny, isAsked, isConditional, isDenied, personBefore, type Sentence, type Voice } from "./sentences.ts";
import type { Topical } from "./statement.ts";
import { foreignStems, stemOf, stemsIn } from "./topics.ts";
import { BINDING, EXTRAS, EXTRAS_IF_SIZED, findExtraWords, ORDINARY_STEPS } from "./words/extras.ts";
import { COMMONPLACE, DENIALS, DETERMINERS } from "./words/grammar.ts";

type Cue = ReturnType<typeof findExtraWords>[number];

/** A cue with the stretch of words that it governs. */
interface Addition {
  readonly cue: Cue;
  readonly start: number;
  readonly end: number;
  /** What it brings in that is no part of the deal. */
  readonly stems: readonly string[];
  readonly namesTerm: boolean;
  readonly namesPrice: boolean;
}

/** What a public sentence adds to the deal, or demands, beside its terms. `agrees`: the message has said yes. */
export function extrasIn(sentence: Sentence, voice: Voice, agrees: boolean): Topical[] {
  const cues = findExtraWords(sentence.words);
  if (cues.length === 0) return [];
  const isOffer = agrees || sentence.figures.some(({ term, isPlain }) => term !== undefined && isPlain);
  const isTrade = cues.some(({ tag }) => tag === "exchange");
  return cues.flatMap((cue): Topical[] => {
    const { tag, from, to } = cue;
    if (tag === "other" || tag === "exchange" || isDenied(sentence, from) || (isAsked(sentence, from) && !isOffer)) return [];
    const addition = additionOf(sentence, voice, cue);
    const isRefused = hasAny(sentence, DENIALS, to, Math.min(addition.end, to + 2)) || sentence.words.slice(to, addition.end).includes("out");
    if (addition.stems.length === 0 || isRefused || !isExtra(sentence, addition, isOffer || isTrade, isTrade)) return [];
    const about = { stems: addition.stems, terms: {} };
    const isAskedOfThem = tag === "demand" || (tag === "promise" && personBefore(sentence, to)?.who === "you");
    return [{ kind: "extra", ...about }, ...(isAskedOfThem ? [{ kind: "demand", ...about } as const] : [])];
  });
}

function additionOf(sentence: Sentence, { context }: Voice, cue: Cue): Addition {
  const { from, to, tag } = cue;
  const end = clauseEnd(sentence, to);
  // In "delivery for free" and "throw the case in", the thing comes before the cue's end.
  const start = tag === "gift" && to === end ? clauseStart(sentence, from) : tag === "gift" ? from + 1 : to;
  const all = stemsIn(context, sentence, start, end);
  const figures = figuresIn(sentence, from, end);
  return {
    cue,
    start,
    end,
    stems: foreignStems(context, all),
    namesTerm: figures.some(({ term }) => term !== undefined && term !== "price") || all.some((stem) => stem.startsWith("term:") && stem !== "term:price"),
    namesPrice: figures.some(({ term, isPlain }) => term === "price" && isPlain),
  };
}

function isExtra(sentence: Sentence, addition: Addition, isBargain: boolean, isTrade: boolean): boolean {
  const { cue, start, end, namesTerm, namesPrice } = addition;
  const isPromised = cue.tag === "gift" || cue.tag === "grant" || (cue.tag === "promise" && !isConditional(sentence, cue.from));
  if (isListed(sentence, addition)) return isBargain || isPromised;
  if (namesTerm || (namesPrice && cue.tag !== "gift")) return false;
  if (cue.tag === "gift") return true;
  if (cue.tag === "grant") return isBargain;
  if (cue.tag === "demand") return isBargain && hasAny(sentence, BINDING, cue.from, cue.to + 1);
  const verb = sentence.words[start] ?? "";
  const isWork = !ORDINARY_STEPS.has(verb) && !COMMONPLACE.has(verb) && hasAny(sentence, DETERMINERS, start + 1, Math.min(end, start + 3));
  return cue.tag === "promise" && (isTrade || (isBargain && isWork));
}

function isListed(sentence: Sentence, { start, end, stems }: Addition): boolean {
  const isSized = figuresIn(sentence, start - 1, end).some(({ term, isPlain, amount }) => amount?.kind !== "bare" && (term === undefined || !isPlain));
  return sentence.words.slice(start, end).some((word) => (EXTRAS.has(word) || (isSized && EXTRAS_IF_SIZED.has(word))) && stems.includes(stemOf(word)));
}
