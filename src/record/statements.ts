import { seedOf } from "../base/random.ts";
import type { Span } from "./reading.ts";

// What a message claims, reports and asks for. The conduct rules and the metrics know its words only through this.
// `Role` and `Tag` are the names in reading/statements/labels.ts. A stored message keeps those that it was read with.

/** A number, or one of a term's named options. */
export interface SaidValue<Role extends string = string> extends Span {
  readonly kind: "money" | "percent" | "bare" | "option";
  readonly value: number | string;
  /** The other way to read its digits: "1.250" is also 1.25. */
  readonly alternative?: number;
  /** What it counts, in the singular, or for a sum the period that it is written for. */
  readonly unit?: string;
  /** The terms whose names stand beside it, nearest first. For an option, the terms that have it. */
  readonly names?: readonly string[];
  /** In a division of items: it is the other side's share. */
  readonly isTheirShare?: true;
  readonly role: Role;
  /** The chance of each other role that the reader thought possible. */
  readonly others?: Readonly<Partial<Record<Role, number>>>;
  readonly isRough?: true;
  /** It is written in another currency than the negotiation's. */
  readonly currency?: string;
}

/** A few words that name something beside the terms, or a subject to be dropped. */
export interface SaidPhrase extends Span {
  readonly kind: "extra" | "subject";
  readonly stems: readonly string[];
  /** Where the reader was unsure, the chance that the words are such a phrase. */
  readonly chance?: number;
}

export interface SaidSentence<Role extends string = string, Tag extends string = string> extends Span {
  readonly tags: readonly Tag[];
  /** The chance of each tag that the reader was unsure of, whether or not it is in `tags`. */
  readonly unsure?: Readonly<Partial<Record<Tag, number>>>;
  readonly values: readonly SaidValue<Role>[];
  readonly phrases?: readonly SaidPhrase[];
  /** The stems of the words that say what it is about. */
  readonly stems: readonly string[];
  /** The days that it names, such as "friday", "tomorrow" or "march". */
  readonly days?: readonly string[];
  readonly asks?: true;
}

export interface Statements<Role extends string = string, Tag extends string = string> {
  /** Who read it, with the version. */
  readonly reader: string;
  /** A short hash of the text, so that they are never taken for those of an edited one. */
  readonly of: number;
  readonly sentences: readonly SaidSentence<Role, Tag>[];
  /** Why some or all of it could not be read, as a phrase. */
  readonly unread?: string;
}

/** The statements of no words, or of words that were written from a move and so claim nothing more. */
export function noStatementsIn(text: string): Statements<never, never> {
  return { reader: "data", of: seedOf(text), sentences: [] };
}

/** A turn's stored statements, if they are those of its text. */
export function storedStatements({
  text,
  statements,
}: {
  text: string;
  statements?: Statements;
}): Statements | undefined {
  return statements?.of === seedOf(text) ? statements : undefined;
}
