import type { Encoder } from "../encoder/encoder.ts";
import type { Word } from "../words.ts";
import { AUDIENCES, type Audience, PHRASE_KIND_NAMES, STATEMENT_TAG_NAMES, VALUE_ROLE_NAMES } from "./labels.ts";

// What the model of statements is shown, and where its answers stand. It sees the audience and the words, and nothing of
// the record or the mandate, so that it cannot label a claim by whether it is true. A change here needs training again.

export const STATEMENT_CUES = [...AUDIENCES, "money", "percent", "bare", "option", "new line", "piece", "capital"];

/** A word's answer is one of these. */
export const WORD_LABELS = [...VALUE_ROLE_NAMES, ...PHRASE_KIND_NAMES];

export const STATEMENT_OUTPUTS = {
  role: { at: 0, size: WORD_LABELS.length },
  isRough: { at: WORD_LABELS.length, size: 1 },
  tags: { at: WORD_LABELS.length + 1, size: STATEMENT_TAG_NAMES.length },
};

/** One run of the model, over the words from `from`. Word `from + i` has the pieces from `positions[i]` to the next. */
export interface StatementWindow {
  readonly ids: readonly number[];
  readonly cues: readonly (readonly number[])[];
  readonly from: number;
  readonly positions: readonly number[];
}

const [START, SEPARATOR] = [101, 102];
/** A window ends with the first sentence that takes it past `window`. Attention costs more in a long one. */
const MAX_PIECES = { word: 3, window: 110, longestWindow: 240 };
/** The vocabulary has a piece for each number up to this, and the model knows something of each. */
const MAX_PLAIN_NUMBER = 100;

/** `options` holds the first word of each named option. */
export function statementWindows(
  text: string,
  words: readonly Word[],
  audience: Audience,
  options: ReadonlySet<number>,
  piecesOf: Encoder["piecesOf"],
): StatementWindow[] {
  const rowsOf = (cues: readonly string[]): number[] => [audience, ...cues].map((cue) => STATEMENT_CUES.indexOf(cue));
  const windows: StatementWindow[] = [];
  for (let index = 0; index < words.length; ) {
    const [ids, cues, positions, from] = [[START], [rowsOf([])], [] as number[], index];
    for (; index < words.length; index++) {
      const word = words[index] as Word;
      const startsSentence = word.sentence !== words[index - 1]?.sentence;
      if (ids.length >= (startsSentence ? MAX_PIECES.window : MAX_PIECES.longestWindow)) break;
      const [shown, ...own] = shownAs(word);
      if (options.has(index)) own.push("option");
      if (!startsSentence && /\p{Lu}/u.test(text.charAt(word.start))) own.push("capital");
      positions.push(ids.length);
      for (const [place, id] of piecesOf(shown).slice(0, MAX_PIECES.word).entries()) {
        ids.push(id);
        cues.push(rowsOf(place === 0 ? own : ["piece"]));
      }
    }
    windows.push({
      ids: [...ids, SEPARATOR],
      cues: [...cues, rowsOf([])],
      from,
      positions: [...positions, ids.length],
    });
  }
  return windows;
}

/** A figure is one placeholder and a cue. */
function shownAs({ text, figure }: Word): [shown: string, ...cues: string[]] {
  if (text.startsWith("\n")) return [";", "new line"];
  if (figure?.kind === "money") return ["$", "money"];
  if (figure?.kind === "percent") return ["%", "percent"];
  if (figure?.kind !== "bare") return [text];
  return [Number.isInteger(figure.value) && figure.value <= MAX_PLAIN_NUMBER ? String(figure.value) : "500", "bare"];
}

/** Each sentence has the words from `from` up to, but not including, `to`. */
export function sentencesAmong(words: readonly Word[]): { from: number; to: number }[] {
  const starts = words.flatMap(({ sentence }, index) => (sentence === words[index - 1]?.sentence ? [] : [index]));
  return starts.map((from, place) => ({ from, to: starts[place + 1] ?? words.length }));
}
