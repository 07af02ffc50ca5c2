import type { Period } from "../deal/quote/quote.ts";
import type { MarkRole, SentenceTag } from "./labels.ts";

/**
 * A reading of one message that was made elsewhere, by a language model or a person. It has the labels that the
 * trained reader gives, with quoted words in place of offsets. `schemas/reading.json` explains each field.
 */
export interface ReadingForm {
  /** Who read it, for the consent card. */
  readonly reader?: string;
  /** In the order of the text. */
  readonly marks: readonly FormMark[];
  readonly sentences?: readonly FormSentence[];
  /** The reader's own all-in sum. It is checked, and never used. */
  readonly total?: number;
}

/** What one figure or phrase is. */
export interface FormMark {
  readonly text: string;
  readonly role: MarkRole;
  readonly name?: string;
  readonly perUnit?: boolean;
  readonly every?: Period;
  /** The unit of a count of time, where no English word beside it says so. */
  readonly unit?: "day" | "week" | "month" | "year";
  /** These two hold the names or ids of lines. */
  readonly of?: readonly string[];
  readonly replaces?: string;
  readonly untaxed?: boolean;
  readonly option?: number;
  readonly term?: string;
  readonly choice?: string;
}

/** What one sentence of the message does. */
export interface FormSentence {
  readonly text: string;
  readonly tags: readonly SentenceTag[];
}
