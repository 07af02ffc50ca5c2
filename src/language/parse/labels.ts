import { MONTHS, NAMING_NOUNS, NAMING_SUFFIXES, NAMING_WORDS, STREETS, UNITS } from "../words/quantities.ts";
import type { Token } from "./tokens.ts";

const JOINERS = "-/:.";
/** The longest run of digit groups that is looked at as one telephone number, date or code. */
const MAX_RUN_TOKENS = 12;
const TELEPHONE = /^(?:\+\d[\d ().-]{7,}|\(?\d{3}\)?[ .-]?\d{3}[ .-]\d{4}|0\d{2,4}[ -]?\d{3,4}[ -]?\d{3,4})/;

/**
 * Where a number that only names something ends: a telephone number, date, time, street number or part code.
 * It is `index` itself when the number there may be a quantity.
 */
export function labelEnd(text: string, tokens: readonly Token[], index: number): number {
  const token = tokens[index];
  if (!token) return index;
  const before = tokens[index - 1];
  const after = tokens[index + 1];
  const opener = before && (before.text === "+" || before.text === "(") && token.glued ? before : token;
  const telephone = after ? TELEPHONE.exec(text.slice(opener.start, opener.start + 24)) : null;
  if (telephone) return indexAfter(tokens, index, opener.start + telephone[0].length);

  const run = runEnd(tokens, index);
  if (run > index + 1 && (!isRange(tokens, index, run) || isNamed(text, tokens, index))) return run;
  if (/^0\d/.test(token.text) || isListNumber(tokens, index) || isCodePart(tokens, index)) return index + 1;
  if (after && NAMING_SUFFIXES.has(after.text) && (after.glued || after.text.endsWith("m"))) return index + 2;
  if (after?.text === "oclock" || ((after?.text === "a" || after?.text === "p") && tokens[index + 3]?.text === "m")) {
    return index + 2;
  }
  if (token.text === "401" && (after?.text === "k" || tokens[index + 2]?.text === "k")) return index + 2;
  if (after && UNITS.has(after.text)) return index;
  const isDay = Number(token.text) <= 31;
  if (isDay && after && MONTHS.has(after.text) && after.text !== "may") return index + 1;
  if (before && MONTHS.has(before.text) && (isDay || /^20\d\d$/.test(token.text))) return index + 1;
  return isNamed(text, tokens, index) || isStreetNumber(text, tokens, index) ? index + 1 : index;
}

function indexAfter(tokens: readonly Token[], index: number, offset: number): number {
  let next = index + 1;
  while ((tokens[next]?.start ?? offset) < offset) next++;
  return next;
}

/** The end of digit groups that are joined with no space, as in "08/31/2026" and "5:30". */
function runEnd(tokens: readonly Token[], index: number): number {
  let end = index + 1;
  for (; end < index + MAX_RUN_TOKENS; end += 2) {
    const [joiner, group] = [tokens[end], tokens[end + 1]];
    if (!joiner?.glued || !JOINERS.includes(joiner.text) || !group?.glued || group.kind !== "number") break;
  }
  return end;
}

function isRange(tokens: readonly Token[], index: number, end: number): boolean {
  if (end !== index + 3 || !"-/".includes(tokens[index + 1]?.text ?? "")) return false;
  const [low = "", high = ""] = [tokens[index]?.text, tokens[index + 2]?.text].map((text) => text?.replace(/,/g, ""));
  // "55/55" and "1,200/1,300" are too large to be dates.
  if (tokens[index + 1]?.text === "/")
    return Number(low) > 12 && Number(high) > 12 && Number(high) <= 2 * Number(low) && Number(low) <= 2 * Number(high);
  if (high.startsWith("0") || (low.length === 3 && high.length === 4 && !high.endsWith("0"))) return false;
  return Number(high) > Number(low) && Number(high) <= 4 * Number(low);
}

/** "Q-20931" and "7731-B", but not "net-30" or "3-year". */
function isCodePart(tokens: readonly Token[], index: number): boolean {
  const isLetters = (token: Token | undefined): boolean =>
    token?.kind === "word" && token.text.length <= 3 && token.text !== "net" && !UNITS.has(token.text);
  const [dashBefore, dashAfter, tail] = [tokens[index - 1], tokens[index + 1], tokens[index + 2]];
  if (tokens[index]?.glued && dashBefore?.text === "r") return true;
  if (tokens[index]?.glued && dashBefore?.text === "-" && dashBefore.glued && isLetters(tokens[index - 2])) return true;
  return (
    dashAfter?.text === "-" && dashAfter.glued && tail?.glued === true && tail.text.length === 1 && isLetters(tail)
  );
}

function isNamed(text: string, tokens: readonly Token[], index: number): boolean {
  const before = tokens[index - 1];
  if (!before || !/^\d+$/.test(tokens[index]?.text ?? "")) return false;
  if (before.text === "." && before.glued) return ["no", "ext", "ref", "tel"].includes(tokens[index - 2]?.text ?? "");
  if (NAMING_WORDS.has(before.text))
    return !["this", "per", "each", "every", "the", "next"].includes(tokens[index - 2]?.text ?? "");
  return NAMING_NOUNS.has(before.text) && isCapitalised(text, before);
}

function isCapitalised(text: string, token: Token | undefined): boolean {
  return token?.kind === "word" && text.charAt(token.start) !== token.text.charAt(0);
}

/** "903 Wren Hollow Ln". */
function isStreetNumber(text: string, tokens: readonly Token[], index: number): boolean {
  for (let at = index + 1; at <= index + 4 && isCapitalised(text, tokens[at]); at++) {
    if (at > index + 1 && STREETS.has(tokens[at]?.text ?? "")) return true;
  }
  return false;
}

/** The "1." or "2)" that starts a line of a list. */
function isListNumber(tokens: readonly Token[], index: number): boolean {
  const [before, token, mark, item] = [-1, 0, 1, 2].map((offset) => tokens[index + offset]);
  const startsLine = before === undefined || before.kind === "break";
  return (
    startsLine &&
    token?.text.length === 1 &&
    (mark?.text === "." || mark?.text === ")") &&
    item !== undefined &&
    item.kind !== "break"
  );
}
