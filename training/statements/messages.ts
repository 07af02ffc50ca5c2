// Reads the files of data/, whose form labelling.md gives.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf } from "../../src/base/errors.ts";
import { seedOf } from "../../src/base/random.ts";
import { type Audience, MANNER_TAGS } from "../../src/reading/statements/labels.ts";
import { type Marked, parseMarkup } from "../../src/reading/statements/markup.ts";

export interface LabelledMessage extends Marked {
  readonly audience: Audience;
  /** Only its manner is labelled. In every other message, all but its manner is. */
  readonly isManner: boolean;
  readonly line: string;
}

const LETTERS: Readonly<Record<string, Audience>> = { P: "other side", R: "user", U: "agent" };

const DATA = "training/statements/data";

export function allMessages(): LabelledMessage[] {
  return readdirSync(DATA)
    .sort()
    .flatMap((name) => messagesIn(join(DATA, name)).messages);
}

/** One message in twenty-five is never trained on. */
export function isForCalibration({ text }: LabelledMessage): boolean {
  return seedOf("calibration", text) % 25 === 0;
}

export function messagesIn(path: string): { messages: LabelledMessage[]; problems: string[] } {
  const isManner = basename(path).startsWith("manner-");
  const messages: LabelledMessage[] = [];
  const problems: string[] = [];
  for (const [index, line] of readFileSync(path, "utf8").split("\n").entries()) {
    try {
      if (line.trim() !== "") messages.push(messageFrom(line, isManner));
    } catch (error) {
      problems.push(`${path}:${index + 1}: ${messageOf(error)}`);
    }
  }
  return { messages, problems };
}

export function messageFrom(line: string, isManner: boolean): LabelledMessage {
  const audience = LETTERS[line.charAt(0)];
  if (!audience || line[1] !== " ") throw new Error("A line starts with P, R or U, and a space.");
  const marked = parseMarkup(line.slice(2).replaceAll("\\n", "\n"));
  if (/\|[a-z-]+~?\]/.test(marked.text)) throw new Error("A bracket is broken, or lies inside another.");
  if (marked.tags.some(({ tag }) => tag in MANNER_TAGS !== isManner))
    throw new Error("Tags of manner belong in manner- files, and no others do.");
  return { ...marked, audience, isManner, line };
}
