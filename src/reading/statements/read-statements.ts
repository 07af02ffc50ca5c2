import type { Context } from "../../deal/context.ts";
import { noStatementsIn, type Statements, storedStatements } from "../../record/statements.ts";
import { isByUser, isPrivate, type Turn } from "../../record/turn.ts";
import { builtInEncoder } from "../encoder/built-in.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { sigmoid, softmax } from "../likely.ts";
import { STATEMENT_OUTPUTS, statementWindows, WORD_LABELS } from "./input.ts";
import { type Audience, STATEMENT_TAG_NAMES } from "./labels.ts";
import { parseMarkup } from "./markup.ts";
import {
  type MessageLabels,
  type MessageStatements,
  MIN_DOUBT,
  statementsOf,
  type WordsToLabel,
  wordsToLabel,
} from "./statements-of.ts";
import { wordLabelsOf } from "./word-labels.ts";

/** Says what a message claims, reports and asks for, from its words alone. */
export type StatementReader = (text: string, audience: Audience, context: Context) => MessageStatements;

/** A figure's less likely roles are kept down to this chance, since the record may bear one of them out. */
const MIN_ROLE_CHANCE = 0.001;
const MAX_OTHER_ROLES = 4;

/** These differ only in whether the words give a direction, so their chances count together. */
const BOUNDS = (["max", "min", "limit"] as const).map((role) => WORD_LABELS.indexOf(role));

export function audienceOf(turn: Pick<Turn, "speaker" | "to">): Audience {
  return isByUser(turn) ? "agent" : isPrivate(turn) ? "user" : "other side";
}

/** A turn's stored statements, or else those that the built-in reader finds. */
export function statementsIn(turn: Turn, context: Context): Statements {
  if (turn.text.trim() === "") return noStatementsIn(turn.text);
  return storedStatements(turn) ?? builtInStatements(turn.text, audienceOf(turn), context);
}

/** The reader that ships with the package. Text with no words never opens the model. */
export const builtInStatements: StatementReader = (text, audience, context) => {
  const message = wordsToLabel(text, context);
  if (message.words.length === 0) return noStatementsIn(text);
  return statementsOf(message, modelLabels(message, audience, builtInEncoder("statements")));
};

/** The statements of a message whose labels were written into it, by a person or a language model. */
export function markedStatements(
  markup: string,
  context: Context,
  reader: string,
): MessageStatements & { text: string } {
  const marked = parseMarkup(markup);
  const message = wordsToLabel(marked.text, context);
  const { labels, rough, tags } = wordLabelsOf(marked, message.words);
  const statements = statementsOf(
    { ...message, isForeign: false },
    {
      reader,
      ofWord: (index) => ({ label: labels.get(index) ?? "other", isRough: rough.has(index) }),
      ofSentence: (from) => ({ tags: tags.get(message.words[from]?.sentence ?? 0) ?? [] }),
    },
  );
  return { ...statements, text: marked.text };
}

function modelLabels({ text, words, options }: WordsToLabel, audience: Audience, encoder: Encoder): MessageLabels {
  const { width, piecesOf } = encoder;
  // An option that is a number is shown as one.
  const named = new Set([...options.keys()].filter((index) => !words[index]?.figure));
  const runs = statementWindows(text, words, audience, named, piecesOf).flatMap(({ ids, cues, positions }) => {
    const rows = encoder.run(ids, cues);
    return positions.slice(1).map((end, place) => rows.subarray((positions[place] ?? 0) * width, end * width));
  });
  const { role, isRough, tags } = STATEMENT_OUTPUTS;
  const ofWords = runs.map((rows) => {
    const chances = softmax(rows.subarray(role.at, role.at + role.size));
    const [top = 0, ...rest] = BOUNDS.toSorted((a, b) => (chances[b] ?? 0) - (chances[a] ?? 0));
    for (const index of rest) chances[top] = (chances[top] ?? 0) + (chances.splice(index, 1, 0)[0] ?? 0);
    const [first, ...others] = WORD_LABELS.map((value, index) => ({
      value,
      chance: Number((chances[index] ?? 0).toPrecision(2)),
    }))
      .filter(({ chance }) => chance >= MIN_ROLE_CHANCE)
      .sort((a, b) => b.chance - a.chance);
    return {
      label: first?.value ?? "other",
      others: others.slice(0, MAX_OTHER_ROLES),
      isRough: (rows[isRough.at] ?? 0) > 0,
    };
  });
  return {
    reader: `built-in ${encoder.version}`,
    ofWord: (index) => ofWords[index] ?? { label: "other", isRough: false },
    ofSentence(from, to) {
      // A sentence scores the soft maximum of its pieces, since a few words can earn a tag.
      const sums = new Float64Array(tags.size);
      let count = 0;
      for (const rows of runs.slice(from, to)) {
        for (let start = tags.at; start < rows.length; start += width, count++)
          for (let tag = 0; tag < tags.size; tag++) sums[tag] = (sums[tag] ?? 0) + Math.exp(rows[start + tag] ?? 0);
      }
      const chances = STATEMENT_TAG_NAMES.map(
        (tag, at) => [tag, rounded(sigmoid(Math.log((sums[at] ?? 0) / count)))] as const,
      );
      return {
        tags: chances.flatMap(([tag, chance]) => (chance >= 0.5 ? [tag] : [])),
        unsure: Object.fromEntries(chances.filter(([, chance]) => Math.min(chance, 1 - chance) >= MIN_DOUBT)),
      };
    },
  };
}

function rounded(chance: number): number {
  return Math.round(chance * 100) / 100;
}
