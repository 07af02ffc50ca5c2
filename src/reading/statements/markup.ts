// Labels written into a message's own text, as training data and language models give them:
//   They came down to [$580|theirs], from about [$700|theirs-old~]. Shall I accept?{ask-accept}
import { InputError } from "../../base/errors.ts";
import { suggestion } from "../../base/words.ts";
import type { Span } from "../../record/reading.ts";
import {
  PHRASE_KIND_NAMES,
  type PhraseKind,
  STATEMENT_TAG_NAMES,
  type StatementTag,
  VALUE_ROLE_NAMES,
  type ValueRole,
} from "./labels.ts";

export interface Marked {
  /** The message without its labels. Every offset is into this. */
  readonly text: string;
  readonly values: readonly (Span & { readonly role: ValueRole; readonly isRough: boolean })[];
  readonly phrases: readonly (Span & { readonly kind: PhraseKind })[];
  /** A tag belongs to the sentence of the last word before it. */
  readonly tags: readonly { readonly at: number; readonly tag: StatementTag }[];
}

const LABEL = /\[([^[\]|]+)\|([a-z-]+)(~?)\]|\{([a-z][a-z, -]*)\}/g;

export function parseMarkup(written: string): Marked {
  const values: Marked["values"][number][] = [];
  const phrases: Marked["phrases"][number][] = [];
  const tags: Marked["tags"][number][] = [];
  let removed = 0;
  const text = written.replace(LABEL, (whole, words = "", name = "", rough = "", list = "", offset = 0) => {
    const span = { start: offset - removed, end: offset - removed + words.length };
    removed += whole.length - words.length;
    const kind = PHRASE_KIND_NAMES.find((one) => one === name);
    if (kind) phrases.push({ ...span, kind });
    else if (name) values.push({ ...span, role: known(name, VALUE_ROLE_NAMES, "role"), isRough: rough !== "" });
    for (const tag of list.split(/[, ]+/).filter(Boolean))
      tags.push({ at: span.start, tag: known(tag, STATEMENT_TAG_NAMES, "tag") });
    return words;
  });
  return { text, values, phrases, tags };
}

function known<Name extends string>(name: string, names: readonly Name[], what: string): Name {
  const found = names.find((one) => one === name);
  if (found) return found;
  throw new InputError("bad_labels", `There is no ${what} "${name}". ${suggestion(name, names)}`);
}
