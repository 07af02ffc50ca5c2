import type { TermSpan } from "../reading.ts";
import { findIdioms } from "../words/terms.ts";
import type { Passage } from "./passages.ts";
import type { Positions } from "./positions.ts";
import { convert } from "./values.ts";
import { stemOf } from "./vocabulary.ts";

/** The term that each idiom is about, and the length of time that it means. */
const MEANINGS = {
  atOnce: { label: "payment", value: 0, unit: "day" },
  nextDay: { label: "delivery", value: 1, unit: "day" },
  yearLong: { label: "contract", value: 1, unit: "year" },
} as const;

/** Lengths of time that are given with no number: "due on receipt", "an annual contract". */
export function idiomsOf(passages: readonly Passage[], { vocabulary }: Positions): TermSpan[] {
  const measures = vocabulary.terms.filter(({ kind }) => kind === "measure");
  if (measures.length === 0) return [];
  return passages.flatMap(({ words, negatedAt, clause: { start, end } }) =>
    (negatedAt < 0 ? findIdioms(words) : []).flatMap(({ tag }) => {
      const meaning = MEANINGS[tag];
      const term = measures.find(({ labels }) => labels.has(stemOf(meaning.label)));
      const value = term?.unit === undefined ? undefined : convert(meaning.value, meaning.unit, term.unit);
      return term && value !== undefined ? [{ term: term.name, value, start, end }] : [];
    }),
  );
}
