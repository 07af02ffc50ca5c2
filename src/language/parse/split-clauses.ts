import {
  ABBREVIATIONS,
  AUXILIARIES,
  BINDS_PRONOUN,
  FILLERS,
  HANGS_ON_INTERJECTION,
  HEDGES,
  INTERJECTIONS,
  LINKS,
  MODALS,
  SELF,
} from "../words/grammar.ts";
import { CURRENCIES } from "../words/quantities.ts";
import { wordSet } from "../words/word-list.ts";
import type { Amount } from "./amount.ts";
import { AMOUNT, type Clause, type Link } from "./clause.ts";
import { ClauseBuilder } from "./clause-builder.ts";
import type { Token } from "./tokens.ts";

/** A colon after this few words follows a label, and what comes next is its value. */
const MAX_LABEL_WORDS = 3;
/** A line at least this long that stops in mid-sentence was wrapped by a mail program. */
const WRAPPED_LINE_LENGTH = 55;
/** Marks that say something, and so count as words. */
const SPOKEN_MARKS: ReadonlyMap<string, string> = new Map([
  ["+", "plus"],
  ["@", "at"],
  ["&", "and"],
  ["~", "around"],
  ["→", "to"],
  ["👍", "ok"],
  ["👌", "ok"],
  ["✅", "ok"],
  ["✔", "ok"],
  ["🤝", "deal"],
  ["👎", "no"],
  ["❌", "no"],
]);

/** Every word that `addWord` treats specially. Most are not, and one look-up says so. */
const STRUCTURAL_WORDS: ReadonlySet<string> = new Set([
  ...FILLERS,
  ...HEDGES,
  ...LINKS.keys(),
  ...SELF,
  ...INTERJECTIONS,
  ...wordSet("and or long how what would could can will"),
]);

/** Splits a message into clauses: stretches with one subject and one polarity. */
export function splitClauses(text: string, tokens: readonly Token[], amounts: readonly Amount[]): Clause[] {
  const builder = new ClauseBuilder();
  let nextAmount = 0;
  let lineStart = 0;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const amount = amounts[nextAmount];
    if (!token) break;
    if (amount?.from === index) {
      builder.add(AMOUNT, amount, amount);
      nextAmount++;
      index = amount.to - 1;
    } else if (token.kind === "word") addWord(builder, token, tokens, index);
    else if (token.kind === "number") builder.add(token.text, token);
    else if (isHandle(tokens, index)) index++;
    else if (token.kind === "mark") addMark(builder, token, tokens, index);
    else {
      const before = tokens[index - 1];
      const isWrapped =
        token.text === "\n" &&
        token.start - lineStart >= WRAPPED_LINE_LENGTH &&
        runsOn(text, before, tokens[index + 1]);
      if (!isWrapped) builder.endLine(token.text === "\n\n", before?.text === ":");
      lineStart = token.end;
    }
  }
  builder.endSentence(false);
  return builder.clauses;
}

/** The "@" of "@sam" or of Slack's "<@U12>", which with the name after it only says who is spoken to. */
function isHandle(tokens: readonly Token[], index: number): boolean {
  const name = tokens[index + 1];
  return tokens[index]?.text === "@" && name?.kind === "word" && name.glued && !CURRENCIES.has(name.text);
}

function runsOn(text: string, before: Token | undefined, after: Token | undefined): boolean {
  if (!before || !after || (before.kind === "mark" && before.text !== ",")) return false;
  return after.kind === "word"
    ? after.text === "i" || text.charAt(after.start) === after.text.charAt(0)
    : before.kind === "word" && !"-•|".includes(after.text);
}

function addWord(builder: ClauseBuilder, token: Token, tokens: readonly Token[], index: number): void {
  const word = token.text;
  if (!STRUCTURAL_WORDS.has(word)) {
    builder.add(word, token);
    return;
  }
  if (FILLERS.has(word)) return;
  const isLast =
    tokens[index + 1]?.kind !== "word" && tokens[index + 1]?.kind !== "number" && tokens[index + 2]?.kind !== "number";
  if (HEDGES.has(word) && !(isLast && builder.lastWord === undefined)) return;
  const next = tokens[index + 1]?.text ?? "";
  const link = linkAt(word, tokens[index - 1]?.text ?? "", next, builder.lastWord);
  if (link !== undefined) {
    builder.endClause(link);
    return;
  }
  // Chat often runs its sentences together: "thats too low i can do 50".
  const last = builder.lastWord;
  const startsAnew = SELF.has(word)
    ? !BINDS_PRONOUN.has(last ?? "") && !builder.endsInDeniedNoun
    : (word === "how" || word === "what") && next === "about";
  const asksAnew =
    (next === "you" || next === "we") && (word === "would" || word === "could" || word === "can" || word === "will");
  if (last !== undefined && (startsAnew || (asksAnew && !BINDS_PRONOUN.has(last)))) builder.endClause("none");
  const isInterjection = builder.lastWord === undefined && INTERJECTIONS.has(word) && !HANGS_ON_INTERJECTION.has(next);
  builder.add(word, token);
  if (isInterjection) builder.endClause("none");
}

function linkAt(word: string, previous: string, next: string, last: string | undefined): Link | undefined {
  if (word === "and" || word === "or") {
    const opensClause = SELF.has(next) || next === "you" || next === "it" || next === "that" || AUXILIARIES.has(next);
    return last === undefined || opensClause || (word === "or" && last !== "it") ? word : undefined;
  }
  if (word === "long" && next === "as" && (last === "as" || last === undefined)) return "condition";
  if (word === "if" && last === "what") return undefined;
  if (
    word === "so" &&
    (previous === "if" || last === "why" || last === "is" || last === "am" || last === "think" || next === "much")
  )
    return undefined;
  if (word === "which" && last === undefined && previous !== ",") return undefined;
  if (word === "then" && MODALS.has(last ?? "") && next === "be") return undefined;
  if (word === "yet" && last !== undefined) return undefined;
  return LINKS.get(word);
}

function addMark(builder: ClauseBuilder, token: Token, tokens: readonly Token[], index: number): void {
  const mark = token.text;
  const spoken = SPOKEN_MARKS.get(mark);
  const next = tokens[index + 1];
  if (spoken !== undefined) {
    if (mark !== "+" || !token.glued || next?.glued) builder.add(spoken, token);
  } else if (mark === "?" || mark === "!" || mark === ";") builder.endSentence(mark === "?");
  else if (mark === ".") {
    const before = tokens[index - 1]?.text ?? "";
    const isAbbreviation =
      ABBREVIATIONS.has(before) ||
      (before === "no" && next?.kind === "number" && !/[,.]/.test(next.text) && tokens[index - 2]?.kind === "word");
    if (!isAbbreviation) builder.endSentence(false);
  } else if (mark === "|") builder.endCell();
  else if (",()—•".includes(mark) || (mark === "-" && !(token.glued && next?.glued))) builder.endClause("none");
  else if (mark === ":" && next?.kind === "word" && builder.length > MAX_LABEL_WORDS) builder.endClause("none");
}
