import type { Span } from "../../record/reading.ts";
import { CLITICS, SPELLINGS, TAKES_CLITIC } from "../words/grammar.ts";

export interface Token extends Span {
  /** A `break` is the end of a line, or of a paragraph when its text is two line feeds. */
  readonly kind: "word" | "number" | "mark" | "break";
  /** In lower case and plain spelling. "Can't" gives two tokens, "can" and "not", with the same span. */
  readonly text: string;
  /** Whether it touches the token before it. */
  readonly glued: boolean;
}

const SPACE = 0;
const LETTER = 1;
const DIGIT = 2;
const MARK = 3;
const NEWLINE = 4;

const ASCII_SIZE = 128;

/** Emphasis and invisible characters count as space, so that "**$50**" reads as "$50". */
const ASCII_CLASSES = Uint8Array.from({ length: ASCII_SIZE }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z]/i.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  if (character === "\n") return NEWLINE;
  return character === "\t" || (code > 32 && code < 127 && !"*_`".includes(character)) ? MARK : SPACE;
});

const PLAIN_MARKS = new Map(Object.entries({ "–": "-", "−": "-", "‑": "-", "’": "'", "…": ".", "\t": "|" }));
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const ADDRESS = /(?:https?:\/\/|www\.)[^\s<>)]*[^\s<>).,!?]|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}/y;

function classAt(text: string, index: number): number {
  if (index >= text.length) return SPACE;
  const code = text.charCodeAt(index);
  if (code < ASCII_SIZE) return ASCII_CLASSES[code] ?? SPACE;
  const character = text.charAt(index);
  if (character >= "０" && character <= "９") return DIGIT;
  if (/\s|\p{Cf}|\ufe0f/u.test(character)) return SPACE;
  return /[\p{L}\p{M}²]/u.test(character) ? LETTER : MARK;
}

/** Splits text into words, numbers, marks and line breaks, in one pass. */
export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  const mayHoldAddress = text.includes("@") || text.includes("://") || text.includes("www.");
  let previousEnd = -1;
  for (let start = 0; start < text.length; ) {
    const kind = classAt(text, start);
    if (kind === SPACE) {
      start++;
      continue;
    }
    const glued = start === previousEnd;
    let end = mayHoldAddress && !glued && kind !== NEWLINE ? addressEnd(text, start) : start;
    if (end > start) {
      tokens.push({ kind: "word", text: "address", start, end, glued });
    } else if (kind === LETTER) {
      end = wordEnd(text, start);
      if (end === start + 1 && isNetTerms(text, start)) tokens.push({ kind: "word", text: "net", start, end, glued });
      else addWord(tokens, text.slice(start, end), start, glued);
    } else if (kind === DIGIT || startsFraction(text, start, glued && tokens.at(-1)?.text !== "$")) {
      end = numberEnd(text, start + 1);
      tokens.push({ kind: "number", text: plainDigits(text.slice(start, end)), start, end, glued });
    } else if (kind === NEWLINE) {
      end = start + 1;
      const isParagraph = tokens.at(-1)?.kind === "break";
      if (isParagraph) tokens.pop();
      tokens.push({ kind: "break", text: isParagraph ? "\n\n" : "\n", start, end, glued: false });
    } else {
      end = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
      const mark = text.slice(start, end);
      tokens.push({ kind: "mark", text: PLAIN_MARKS.get(mark) ?? plainDigits(mark), start, end, glued });
    }
    previousEnd = kind === NEWLINE ? -1 : end;
    start = end;
  }
  return tokens;
}

function addressEnd(text: string, start: number): number {
  ADDRESS.lastIndex = start;
  return ADDRESS.test(text) ? ADDRESS.lastIndex : start;
}

function isApostrophe(character: string): boolean {
  return character === "'" || character === "’" || character === "´" || character === "`";
}

function isInvisible(character: string): boolean {
  return character >= "\u00ad" && character.search(INVISIBLE) === 0;
}

/** Digits stay in a word, as in "S10", unless the letters are a code that an amount is written against. */
function wordEnd(text: string, start: number): number {
  let end = start + 1;
  for (; end < text.length; end++) {
    const kind = classAt(text, end);
    if (kind === LETTER) continue;
    if (kind === DIGIT) {
      if (end - start <= 3 && /^(?:usd|eur|gbp|chf|cad|aud|inr|rs|rm|kr|net)$/i.test(text.slice(start, end))) break;
      if (end === start + 1 && isNetTerms(text, start)) break;
      if (end === start + 1 && /^R\d[ ,]?\d\d/.test(text.slice(start, start + 5))) break;
      continue;
    }
    const character = text.charAt(end);
    if (!(isApostrophe(character) || isInvisible(character)) || classAt(text, end + 1) !== LETTER) break;
  }
  return end;
}

/** "N30" is "net 30". Only the usual numbers of days count, since an N95 is a mask. */
function isNetTerms(text: string, start: number): boolean {
  if (text[start] !== "n" && text[start] !== "N") return false;
  return /^n(?:7|10|14|15|20|21|30|45|60|75|90|120)\b(?![,.]\d)/i.test(text.slice(start, start + 6));
}

function startsFraction(text: string, index: number, followsText: boolean): boolean {
  return text[index] === "." && !followsText && classAt(text, index + 1) === DIGIT;
}

function numberEnd(text: string, from: number): number {
  let end = from;
  for (; end < text.length; end++) {
    if (classAt(text, end) === DIGIT) continue;
    const character = text.charAt(end);
    const joins = ".,，".includes(character) || isApostrophe(character) || isInvisible(character);
    if (!joins || classAt(text, end + 1) !== DIGIT) break;
  }
  return end;
}

function plainDigits(text: string): string {
  return isAscii(text) ? text : text.replace(INVISIBLE, "").replace("’", "'").normalize("NFKC");
}

function isAscii(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) >= ASCII_SIZE) return false;
  return true;
}

/** Most words have been seen before. Remembering them is quicker than normalising them again. */
const plainForms = new Map<string, readonly string[]>();
const MAX_REMEMBERED_WORDS = 20_000;
/** A longer slice of a string would keep the whole message alive. */
const MAX_REMEMBERED_LENGTH = 12;

function addWord(tokens: Token[], written: string, start: number, glued: boolean): void {
  let words = plainForms.get(written);
  if (words === undefined) {
    words = plainWord(written.toLowerCase()).split(" ");
    if (plainForms.size >= MAX_REMEMBERED_WORDS) plainForms.clear();
    if (written.length <= MAX_REMEMBERED_LENGTH) plainForms.set(written, words);
  }
  const end = start + written.length;
  for (const text of words) tokens.push({ kind: "word", text, start, end, glued });
}

function plainWord(lower: string): string {
  const [head = "", ...rest] = lower.replace(INVISIBLE, "").split(/['’´`]/);
  const tail = rest.join("");
  const clitic = TAKES_CLITIC.has(head) ? CLITICS.get(tail) : undefined;
  if (clitic !== undefined) return `${head} ${clitic}`;
  return SPELLINGS.get(head + tail) ?? (tail === "s" ? head : head + tail);
}
