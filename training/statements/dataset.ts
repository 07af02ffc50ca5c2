// Writes the trainer's input for the model of statements: a file of examples for each pass, and layout.json.
//   npx tsx training/statements/dataset.ts FOLDER [PASSES]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pretrainedFolder } from "../../scripts/build-reader/pretrained.js";
import { groupBy } from "../../src/base/lists.ts";
import { type Random, seededRandom, seedOf } from "../../src/base/random.ts";
import { wordPieces } from "../../src/reading/encoder/word-pieces.ts";
import {
  STATEMENT_CUES,
  STATEMENT_OUTPUTS,
  sentencesAmong,
  statementWindows,
  WORD_LABELS,
} from "../../src/reading/statements/input.ts";
import { MANNER_TAGS, PHRASE_KINDS, STATEMENT_TAG_NAMES } from "../../src/reading/statements/labels.ts";
import { wordsToLabel } from "../../src/reading/statements/statements-of.ts";
import { wordLabelsOf } from "../../src/reading/statements/word-labels.ts";
import type { Word } from "../../src/reading/words.ts";
import { allMessages, isForCalibration, type LabelledMessage, messageFrom } from "./messages.ts";

const [folder = "training/run", passes = "4"] = process.argv.slice(2);
const pretrained = await pretrainedFolder();
const piecesOf = wordPieces(readFileSync(join(pretrained, "vocab.txt"), "utf8"));

const SHAPE = { width: 96, rank: 48, layers: 6, batch: 900, pooling: "soft maximum" };
const CHANCES = { joined: 0.2, padded: 0.12, bareSums: 0.12, unpunctuated: 0.15, strayOption: 0.004 };
/** Figures decide findings. Most ordinary words are nothing, and each counts for less. */
const WEIGHTS = { figure: 1, word: 0.4 };

/** The message as another writer might have put it: after some other message, amid small talk, with no currency signs or no last stop. */
function varied(message: LabelledMessage, others: readonly LabelledMessage[], random: Random): LabelledMessage {
  let line = message.line;
  const other = others[Math.floor(random() * others.length)];
  if (other && other.text.length < 160 && /[.!?}]$/.test(other.line) && random() < CHANCES.joined)
    line = `${other.line}${random() < 0.3 ? "\\n\\n" : " "}${line.slice(2)}`;
  if (!message.isManner && message.audience === "other side" && /[.!?}]$/.test(line) && random() < CHANCES.padded) {
    const [before, after] = [1, 2].map(() => fillers[Math.floor(random() * fillers.length)]);
    line = `${line.slice(0, 2)}${before} ${line.slice(2)} ${after}`;
  }
  if (random() < CHANCES.bareSums) line = line.replace(/\[[$£€](?=\d)/g, "[");
  if (random() < CHANCES.unpunctuated) line = line.replace(/[.!](\{[^}]*\})?$/, "$1");
  return messageFrom(line, message.isManner);
}

/** Rows for the tables that batches.py reads. A tag of -1 is not labelled, and so not taught. */
function examplesOf(message: LabelledMessage, random: Random): object[] {
  const { words } = wordsToLabel(message.text, { roles: [] });
  const { labels, rough, tags } = wordLabelsOf(message, words);
  // Code finds an option by its name alone, so now and then a word that is taken for one stands for nothing.
  const isOption = ({ figure, text }: Word, index: number): boolean => {
    const label = labels.get(index);
    if (figure && figure.kind !== "implied") return false;
    return label ? !figure && !(label in PHRASE_KINDS) : text.length > 3 && random() < CHANCES.strayOption;
  };
  const options = new Set(words.flatMap((word, index) => (isOption(word, index) ? [index] : [])));
  return statementWindows(message.text, words, message.audience, options, piecesOf).map((window) => {
    const { ids, cues, from, positions } = window;
    const shown = message.isManner ? [] : words.slice(from, from + positions.length - 1);
    const role = shown.map(({ figure }, place) => {
      const label = labels.get(from + place);
      const weight = label || (figure && figure.kind !== "implied") ? WEIGHTS.figure : WEIGHTS.word;
      return [positions[place], WORD_LABELS.indexOf(label ?? "other"), weight];
    });
    const flags = shown.flatMap(({ figure }, place) =>
      figure && labels.has(from + place)
        ? [[positions[place], STATEMENT_OUTPUTS.isRough.at, Number(rough.has(from + place))]]
        : [],
    );
    const sentences = sentencesAmong(words)
      .filter((one) => one.from >= from && one.to < from + positions.length)
      .map((one) => {
        const given = tags.get(words[one.from]?.sentence ?? 0) ?? [];
        const answers = STATEMENT_TAG_NAMES.map((tag) =>
          tag in MANNER_TAGS === message.isManner ? Number(given.includes(tag)) : -1,
        );
        return [positions[one.from - from], positions[one.to - from], ...answers];
      });
    return { ids, cues, role, flags, sentences };
  });
}

const messages = allMessages().filter((message) => !isForCalibration(message));
/** Whole messages that say nothing to the rules. */
const fillers = messages.flatMap(({ audience, isManner, text, line }) =>
  audience === "other side" && !isManner && line.slice(2) === text && /^[^\d]{50,170}\.$/.test(text) ? [text] : [],
);
const kindOf = ({ audience, isManner }: LabelledMessage): string => `${audience} ${isManner}`;
const alike = groupBy(messages, kindOf);
mkdirSync(folder, { recursive: true });
for (let pass = 0; pass < Number(passes); pass++) {
  const random = seededRandom(pass);
  const lines = messages.flatMap((message) =>
    examplesOf(varied(message, alike.get(kindOf(message)) ?? [], random), random).map(
      (example, window) => `${seedOf(message.line, String(window))} ${JSON.stringify(example)}\n`,
    ),
  );
  writeFileSync(join(folder, `pass-${pass}.jsonl`), lines.join(""));
}
const layout = { pretrained, cues: STATEMENT_CUES.length, outputs: STATEMENT_OUTPUTS, ...SHAPE };
writeFileSync(join(folder, "layout.json"), JSON.stringify(layout));
console.log(`${messages.length} messages`);
