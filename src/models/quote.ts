import type { Span } from "../record/reading.ts";

/** Where a model's quotation stands in a text. Models change letter case, spacing and quotation marks, and nothing else is forgiven. */
export function findQuote(text: string, quote: string): Span | undefined {
  const needle = folded(quote.trim().replace(/^["“]|["”]$/g, "")).text.trim();
  if (!/[\p{L}\p{N}]/u.test(needle)) return undefined;
  const haystack = folded(text);
  const at = haystack.text.indexOf(needle);
  if (at < 0) return undefined;
  return { start: haystack.origins[at] ?? 0, end: (haystack.origins[at + needle.length - 1] ?? 0) + 1 };
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The text in a plain form, with where each of its characters came from. */
function folded(text: string): { readonly text: string; readonly origins: readonly number[] } {
  const characters: string[] = [];
  const origins: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    const plain = /\s/.test(character) ? " " : /['"‘’“”]/.test(character) ? "'" : character.toLowerCase().charAt(0);
    if (plain === " " && characters.at(-1) === " ") continue;
    characters.push(plain);
    origins.push(index);
  }
  return { text: characters.join(""), origins };
}
