import type { Span } from "../record/reading.ts";
import type { Mark } from "./labels.ts";
import type { Word } from "./words.ts";

// Finds the words that a reader quotes. Case, spacing and punctuation may differ; letters, digits and signs may not.

/** It bounds the work on a message that says one thing thousands of times. */
const MAX_PLACES = 500;

/** Gives every place in a text where some quoted words stand. */
export type Finder = (quoted: string) => Span[];

export function finderFor(text: string): Finder {
  const { plain, origins } = folded(text);
  return (quoted) => {
    const needle = folded(quoted).plain;
    const places: Span[] = [];
    let at = needle === "" ? -1 : plain.indexOf(needle);
    for (; at >= 0 && places.length < MAX_PLACES; at = plain.indexOf(needle, at + 1)) {
      const span = { start: origins[at] ?? 0, end: (origins[at + needle.length - 1] ?? 0) + 1 };
      if (!isInsideWord(text, span.start) && !isInsideWord(text, span.end)) places.push(span);
    }
    return places;
  };
}

/** The text's letters, digits, signs and decimal points, with where each came from. */
function folded(text: string): { readonly plain: string; readonly origins: readonly number[] } {
  const characters: string[] = [];
  const origins: number[] = [];
  for (const { 0: character, index } of text.matchAll(/[\p{L}\p{N}\p{Sc}%]|(?<=\d)\.(?=\d)/gu)) {
    characters.push(character.toLowerCase().charAt(0));
    origins.push(index + character.length - 1);
  }
  return { plain: characters.join(""), origins };
}

/** "$45" is not in "$450" or "$45,000", nor "a" in "car". But "$45" is in "$45.00". */
function isInsideWord(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at, at + 4)];
  if (/[a-z]$/i.test(before) && /^[a-z]/i.test(after)) return true;
  if (/\d$/.test(before)) return /^[.,]?\d/.test(after) && !/^[.,]00(?!\d)/.test(after);
  return /\d[.,]$/.test(before) && /^\d/.test(after);
}

/** The words that a span touches. There are none in quoted history or a signature. */
export function wordsIn(words: readonly Word[], { start, end }: Span): Pick<Mark, "from" | "to"> {
  let [from, high] = [0, words.length];
  while (from < high) {
    const middle = (from + high) >> 1;
    if ((words[middle]?.end ?? 0) > start) high = middle;
    else from = middle + 1;
  }
  let to = from;
  while ((words[to]?.start ?? Infinity) < end) to++;
  return { from, to };
}

export function indicesOf({ from, to }: Pick<Mark, "from" | "to">): number[] {
  return Array.from({ length: to - from }, (_, step) => from + step);
}
