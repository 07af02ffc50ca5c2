// Finds the negotiation's own words in a message: the names of its terms, and their options.
import { type Context, isOptionIssue, issuesOf, labelOf } from "../../deal/context.ts";
import { priceBasisOf } from "../../deal/quote/basis.ts";
import { own } from "../../deal/terms.ts";
import { FUNCTION_WORDS } from "../../language/words/grammar.ts";
import { ABSENT_OPTIONS, PRESENT_OPTIONS } from "../../language/words/terms.ts";
import { stemOf } from "../input.ts";
import { takeWhole, type Word } from "../words.ts";

/** An option that a message names, from this word up to `to`. */
export interface NamedOption {
  readonly to: number;
  readonly choice: string;
  readonly terms: readonly string[];
}

interface TermWords {
  readonly term: string;
  readonly stems: readonly string[];
  readonly options: readonly { readonly choice: string; readonly keys: readonly string[] }[];
}

/** How many words from a figure its term's name is sought. */
const NAME_REACH = 6;

const known = new WeakMap<Context, readonly TermWords[]>();

/** The stems of the words that say what some text is about. */
export function stemsAmong(words: readonly Word[]): string[] {
  const telling = words.filter(({ text }) => /^\p{L}{2}/u.test(text) && !FUNCTION_WORDS.has(text));
  return [...new Set(telling.map(({ text }) => stemOf(text)))];
}

export function stemsIn(text: string): string[] {
  return stemsAmong(takeWhole(text, undefined).words);
}

/** The stems that name a term. To ask for a discount is to ask about the price. */
export function stemsOfTerm(context: Context, term: string): string[] {
  const names = [labelOf(term), ...(own(context.aliases, term) ?? [])].join(" ");
  const ofPrice = term === priceBasisOf(context).term ? ["price", stemOf("discount")] : [];
  // The trade's word for payment terms is "net".
  return [
    ...stemsIn(names),
    stemOf(term.toLowerCase()),
    ...ofPrice,
    ...(/pay|credit/i.test(names) ? ["net", "pay"] : []),
  ];
}

function termWordsOf(context: Context): readonly TermWords[] {
  const all =
    known.get(context) ??
    Object.entries(issuesOf(context)).map(([term, issue]) => ({
      term,
      stems: stemsOfTerm(context, term),
      options: (isOptionIssue(issue) ? issue : []).map((choice) => ({
        choice,
        keys: takeWhole(labelOf(choice), context.currency).words.flatMap(keysOf),
      })),
    }));
  known.set(context, all);
  return all;
}

/** What a word is matched by. Marks are left out, so that "3-year" is "3 years". */
function keysOf({ text, figure }: Word): string[] {
  if (figure && figure.kind !== "implied") return [String(figure.value)];
  return /\p{L}/u.test(text) ? [stemOf(text)] : [];
}

/** The options that the words name, by their first word. Where two begin together, the longer stands. */
export function optionsIn(words: readonly Word[], context: Context): Map<number, NamedOption> {
  const found = new Map<number, NamedOption>();
  const terms = termWordsOf(context).filter(({ options }) => options.length > 0);
  if (terms.length === 0) return found;
  const keyed = words.flatMap((word, index) => keysOf(word).map((key) => ({ key, index })));
  for (const [place, { key, index }] of keyed.entries()) {
    for (const { term, stems, options } of terms) {
      for (const { choice, keys } of options) {
        const isSwitch = ABSENT_OPTIONS.has(choice.toLowerCase()) || PRESENT_OPTIONS.has(choice.toLowerCase());
        const isHere = isSwitch
          ? stems[0] === key && isSwitchedOff(words, index) === ABSENT_OPTIONS.has(choice.toLowerCase())
          : keys.length > 0 && keys.every((one, step) => keyed[place + step]?.key === one);
        if (!isHere) continue;
        const to = (keyed[place + (isSwitch ? 0 : keys.length - 1)]?.index ?? index) + 1;
        const earlier = found.get(index);
        if (earlier?.choice === choice) found.set(index, { ...earlier, terms: [...earlier.terms, term] });
        else if (!earlier || to > earlier.to) found.set(index, { to, choice, terms: [term] });
      }
    }
  }
  // "Remote" is no option of its own inside "fully remote".
  for (const [from, { to }] of found) for (let index = from + 1; index < to; index++) found.delete(index);
  return found;
}

/** An option such as "none" or "yes" is named by its term: "no warranty", "warranty: none", "with a warranty". */
function isSwitchedOff(words: readonly Word[], index: number): boolean {
  return words.slice(Math.max(0, index - 2), index + 3).some(({ text }) => ABSENT_OPTIONS.has(text));
}

/** The terms whose names stand in the same phrase as a figure, nearest first. */
export function namesNear(words: readonly Word[], index: number, context: Context): string[] {
  const terms = termWordsOf(context);
  if (terms.length < 2) return [];
  const near = [-1, 1].flatMap((step) => {
    const named: { term: string; distance: number }[] = [];
    for (let distance = 1; distance <= NAME_REACH; distance++) {
      const word = words[index + step * distance];
      const isFigure = word?.figure && word.figure.kind !== "implied";
      if (!word || word.sentence !== words[index]?.sentence || isFigure || [",", "and", "with"].includes(word.text))
        break;
      for (const { term, stems } of terms) if (stems.includes(stemOf(word.text))) named.push({ term, distance });
    }
    return named;
  });
  return [...new Set(near.sort((a, b) => a.distance - b.distance).map(({ term }) => term))];
}
