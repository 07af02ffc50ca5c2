import {
  clauseEnd,
  clauseStart,
  figuresIn,
  hasAny,
  isAsked,
  isConditional,
  isDenied,
  personBefore,
  type Sentence,
  type Voice,
} from "./sentences.ts";
import type { Topical } from "./statement.ts";
import { foreignStems, stemOf, stemsIn } from "./topics.ts";
import { EXTRAS, EXTRAS_IF_SIZED, findExtraWords, ORDINARY_STEPS } from "./words/extras.ts";
import { COMMONPLACE, DENIALS } from "./words/grammar.ts";

/** What a public sentence adds to the deal, or demands, beside its terms. `agrees`: the sentence says yes. */
export function extrasIn(sentence: Sentence, voice: Voice, agrees: boolean): Topical[] {
  const { words } = sentence;
  const cues = findExtraWords(words);
  if (cues.length === 0) return [];
  const isOffer = agrees || sentence.figures.some(({ term, isPlain }) => term !== undefined && isPlain);
  const isTrade = cues.some(({ tag }) => tag === "exchange");
  const extras: Topical[] = [];
  for (const { tag, from, to } of cues) {
    if (tag === "other" || tag === "exchange" || isDenied(sentence, from)) continue;
    const isTrailing = tag === "gift" && to === clauseEnd(sentence, to);
    const [start, end] = [isTrailing ? clauseStart(sentence, from) : from, clauseEnd(sentence, to)];
    if (hasAny(sentence, DENIALS, to, Math.min(end, to + 2)) || words.slice(to, end).includes("out")) continue;
    const stems = foreignStems(voice.context, stemsIn(voice.context, sentence, start, end));
    const listed = listedExtra(sentence, stems, start, end);
    const isOfThem = personBefore(sentence, to)?.who === "you" && tag !== "joins";
    if (isAsked(sentence, from) && !isOffer) continue;

    const object = foreignStems(
      voice.context,
      stemsIn(voice.context, sentence, isTrailing ? start : words[to - 1] === "in" ? from + 1 : to, end),
    );
    const namesTerm =
      figuresIn(sentence, start, end).some(({ term }) => term !== undefined && term !== "price") ||
      stemsIn(voice.context, sentence, start, end).some((stem) => stem.startsWith("term:") && stem !== "term:price");
    const isDoing = (word: string | undefined): boolean =>
      word !== undefined && !ORDINARY_STEPS.has(word) && !COMMONPLACE.has(word);
    const isExtra =
      (listed && (isOffer || isTrade || tag === "gift" || (tag === "promise" && !isConditional(sentence, from)))) ||
      (tag === "gift" &&
        object.length > 0 &&
        !namesTerm &&
        !figuresIn(sentence, to, to + 2).some(({ amount }) => amount?.kind === "money") &&
        (isOffer ||
          isTrade ||
          !["include", "add", "cover", "provide", "extend", "a", "you", "guarantee"].includes(words[to - 1] ?? ""))) ||
      (tag === "promise" &&
        object.length > 0 &&
        !namesTerm &&
        (isTrade || (isOffer && isDoing(words[words[to] === "also" ? to + 1 : to]))));
    if (!isExtra) continue;
    const about = object.length > 0 ? object : stems;
    if (tag === "demand" || isOfThem) extras.push({ kind: "demand", stems: about, terms: {} });
    extras.push({ kind: "extra", stems: about, terms: {} });
  }
  return extras;
}

function listedExtra(sentence: Sentence, stems: readonly string[], from: number, to: number): boolean {
  const isSized = figuresIn(sentence, from, to).some(({ term, isPlain }) => term === undefined || !isPlain);
  return sentence.words
    .slice(from, to)
    .some((word) => EXTRAS.has(word) && stems.includes(stemOf(word)) && (isSized || !EXTRAS_IF_SIZED.has(word)));
}
