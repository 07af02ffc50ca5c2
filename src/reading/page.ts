import { clipped } from "../base/words.ts";
import type { Quote, QuoteLine, Source } from "../deal/quote/quote.ts";
import type { Span } from "../record/reading.ts";
import { type Mark, markId } from "./labels.ts";
import type { Standpoint } from "./standpoint.ts";
import { type SplitMessage, sentenceAround } from "./words.ts";

export const MAX_SOURCE_LENGTH = 240;

/** One message, being read from one standpoint. */
export interface Page extends SplitMessage {
  readonly standpoint: Standpoint;
}

export function spanOf({ words }: SplitMessage, { from, to }: Pick<Mark, "from" | "to">): Span {
  return { start: words[from]?.start ?? 0, end: words[to - 1]?.end ?? 0 };
}

export function wordsOf({ text }: SplitMessage, { start, end }: Span): string {
  return text.slice(start, end).replace(/\s+/g, " ").trim();
}

/** A mark's place, with the sentence around it. A long sentence is cut to the part that is near the mark. */
export function sourceOf(page: Page, mark: Pick<Mark, "from" | "to">): Source {
  const span = spanOf(page, mark);
  const { start, end } = sentenceAround(page.words, mark.from);
  const near = { start: Math.max(start, span.start - MAX_SOURCE_LENGTH / 2), end: Math.max(end, span.end) };
  const words = clipped(
    wordsOf(page, { ...near, end: Math.min(near.end, near.start + 2 * MAX_SOURCE_LENGTH) }),
    MAX_SOURCE_LENGTH,
  );
  return { turn: page.standpoint.table.turnCount, ...span, words };
}

/** The line that a mark of this message has become, if any. */
export function lineMadeFrom(page: Page, { lines }: Quote, mark: Mark): QuoteLine | undefined {
  const { start } = spanOf(page, mark);
  return lines.find(({ source }) => source?.turn === page.standpoint.table.turnCount && source.start === start);
}

export function idOf({ standpoint }: Page, { from }: Mark): string {
  return markId(standpoint.table.turnCount, from);
}

/** A mark's words, in quotation marks. */
export function quotedWords(page: Page, mark: Pick<Mark, "from" | "to">): string {
  return `"${clipped(wordsOf(page, spanOf(page, mark)), MAX_SOURCE_LENGTH)}"`;
}

const MAX_PHRASE_REACH = 12;

/** A few words seldom make sense alone. These are they with the rest of their part of the sentence. */
export function phraseAround({ words }: Page, place: Pick<Mark, "from" | "to">): Pick<Mark, "from" | "to"> {
  const isInside = (at: number): boolean =>
    words[at]?.sentence === words[place.from]?.sentence && !/^(?:[,;:()\n]|and$|but$|or$)/.test(words[at]?.text ?? "");
  let { from, to } = place;
  while (isInside(from - 1) && place.from - from < MAX_PHRASE_REACH) from--;
  while (isInside(to) && to - place.to < MAX_PHRASE_REACH) to++;
  return { from, to };
}
