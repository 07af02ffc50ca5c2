import type { Span } from "../../record/reading.ts";
import type { Amount } from "./amount.ts";

/** How a clause hangs on the one before it. */
export type Link = "none" | "and" | "or" | "contrast" | "otherwise" | "condition" | "reason" | "result";

/** The stand-in for an amount among a clause's words. */
export const AMOUNT = "#";

export interface Clause extends Span {
  /** Its words in plain spelling, with no punctuation, filler or linking word, and `#` for each amount. */
  readonly words: readonly string[];
  /** Where each word is in the message. */
  readonly spans: readonly Span[];
  /** Its amounts, in the order of the `#`s. */
  readonly amounts: readonly Amount[];
  /** Which sentence and line of the message it is in, from 0. */
  readonly sentence: number;
  readonly line: number;
  readonly link: Link;
  readonly question: boolean;
  /** Who the first pronoun says is acting. */
  readonly subject: "self" | "you" | "third" | "none";
  /** The heading of its table column or its list. */
  readonly heading: Clause | undefined;
}
