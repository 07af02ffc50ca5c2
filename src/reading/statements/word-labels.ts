import type { Span } from "../../record/reading.ts";
import type { Word } from "../words.ts";
import type { PhraseKind, StatementTag, ValueRole } from "./labels.ts";
import type { Marked } from "./markup.ts";

/** Marked-up labels, moved from offsets to the words that the reader sees. */
export interface WordLabels {
  /** A value is labelled on its figures, or on its first word if it has none. A phrase is labelled on all its words. */
  readonly labels: ReadonlyMap<number, ValueRole | PhraseKind>;
  readonly rough: ReadonlySet<number>;
  /** By the number of the sentence. */
  readonly tags: ReadonlyMap<number, readonly StatementTag[]>;
}

export function wordLabelsOf({ values, phrases, tags }: Marked, words: readonly Word[]): WordLabels {
  const within = ({ start, end }: Span): number[] =>
    words.flatMap((word, index) => (word.start < end && word.end > start ? [index] : []));
  const labels = new Map<number, ValueRole | PhraseKind>();
  const rough = new Set<number>();
  for (const phrase of phrases) for (const index of within(phrase)) labels.set(index, phrase.kind);
  for (const value of values) {
    const all = within(value);
    const figures = all.filter((index) => words[index]?.figure);
    const written = figures.filter((index) => words[index]?.figure?.kind !== "implied");
    for (const index of written.length > 0 ? written : (figures.length > 0 ? figures : all).slice(0, 1)) {
      labels.set(index, value.role);
      if (value.isRough) rough.add(index);
    }
  }
  const bySentence = new Map<number, StatementTag[]>();
  for (const { at, tag } of tags) {
    const sentence = words.findLast(({ start, text }) => start < at && /[\p{L}\p{N}\p{Sc}]/u.test(text))?.sentence ?? 0;
    bySentence.set(sentence, [...(bySentence.get(sentence) ?? []), tag]);
  }
  return { labels, rough, tags: bySentence };
}
