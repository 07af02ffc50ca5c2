import { FOOTERS, FROM_HEADERS, OTHER_HEADERS, SIGN_OFFS, WROTE } from "../words/mail.ts";

/** Headers, attributions and sign-offs are short. Longer lines are not examined, which keeps the cost linear. */
const MAX_MARKER_LENGTH = 300;
/** A signature line is a name, a title or an address; a longer run of words is a sentence. */
const MAX_SIGNATURE_WORDS = 12;
/** A footnote, or a line with money or a percentage in it, is read wherever it stands, since small print is where fees go. */
const HOLDS_A_SUM = /^[*†]|\p{Sc} ?\d|\d ?[%\p{Sc}]|\d,\d{3}\b|\d\.\d\d\b(?!\.)|\b(?:rs|usd|eur|gbp)\.? ?\d/iu;

/**
 * What the sender wrote this time. Quoted history, headers, signatures and small print become spaces, so that every
 * offset into the result is also an offset into the message.
 */
export function ownText(message: string): string {
  if (!message.includes("\n") && !message.startsWith(">")) return message;
  const lines = message.split("\n");
  const kept = ownLines(lines);
  return lines.map((line, index) => (kept[index] ? line : " ".repeat(line.length))).join("\n");
}

/** For each line, whether it is the sender's own. */
export function ownLines(lines: readonly string[]): boolean[] {
  const kept = lines.map(() => false);
  let hasBody = false;
  let signature: "none" | "signed" | "cut" = "none";
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]?.trim() ?? "";
    if (line === "" || isQuoted(line)) continue;
    const attribution = attributionLength(lines, index);
    const headers = attribution > 0 ? 0 : headerLength(lines, index);
    if (attribution + headers > 0 || isHistoryRule(line)) {
      index += Math.max(attribution + headers, 1) - 1;
      // History that is not marked line by line runs to the end, or to a rule that ends it.
      // Headers at the very top are the message's own.
      if (hasBody && !isQuoted(nextText(lines, index + 1))) {
        while (index < lines.length && !endsForward(lines[index] ?? "")) index++;
      }
    } else if (/^p\.? ?p?\.?s\b/i.test(line)) {
      signature = "none";
      kept[index] = true;
    } else if (signature !== "none" && HOLDS_A_SUM.test(line)) kept[index] = true;
    else if (hasBody && (line === "--" || isFooter(line))) signature = "cut";
    else if (signature === "none" || (signature === "signed" && isProse(line))) {
      if (!hasBody && /^(?:subject|re|fwd?):/i.test(line) && nextText(lines, index + 1) !== "") continue;
      if (hasBody && isSignOff(line)) signature = "signed";
      else kept[index] = true;
      hasBody = true;
    }
  }
  return kept;
}

function isQuoted(line: string): boolean {
  return line.startsWith(">");
}

function nextText(lines: readonly string[], from: number): string {
  for (let index = from; index < Math.min(lines.length, from + 4); index++) {
    const line = lines[index]?.trim();
    if (line) return line;
  }
  return "";
}

/** How many lines "On Monday, Ann wrote:" takes up here: mail programs wrap it. */
export function attributionLength(lines: readonly string[], index: number): number {
  const first = lines[index]?.trim() ?? "";
  if (endsAttribution(first) && !/^(?:as )?(?:you|i|we) /i.test(first)) return 1;
  const second = lines[index + 1]?.trim() ?? "";
  const isWrapped =
    /^(?:on|am|le|el|op) .*\d/i.test(first.slice(0, MAX_MARKER_LENGTH)) && !/^(?:on|am|le|el|op) /i.test(second);
  return isWrapped && !isQuoted(second) && endsAttribution(second) ? 2 : 0;
}

function endsAttribution(line: string): boolean {
  if (!line.endsWith(":") || line.length > MAX_MARKER_LENGTH) return false;
  const words = line.slice(0, -1).trim().toLowerCase().split(" ");
  return WROTE.has(words.at(-1) ?? "") || (/^(?:am|op|den) .*\d/i.test(line) && words.some((word) => WROTE.has(word)));
}

/** A header line's name in lower case, and its value. */
export function headerOf(line: string | undefined): { name: string; value: string } | undefined {
  const match = /^\s{0,8}\*{0,2}([\p{L}-]{1,12}) ?:\*{0,2}/u.exec(line ?? "");
  const name = match?.[1]?.toLowerCase() ?? "";
  const isKnown = FROM_HEADERS.has(name) || OTHER_HEADERS.has(name);
  return match && isKnown ? { name, value: match.input.slice(match[0].length).trim() } : undefined;
}

/** The length of a block of mail headers that starts here with its "From:", or 0. */
export function headerLength(lines: readonly string[], index: number): number {
  if (!FROM_HEADERS.has(headerOf(lines[index])?.name ?? "")) return 0;
  let end = index + 1;
  while (OTHER_HEADERS.has(headerOf(lines[end])?.name ?? "")) end++;
  return end > index + 1 ? end - index : 0;
}

/** "-----Original Message-----" and its kin. */
export function isHistoryRule(line: string): boolean {
  return /^(?:-{2,20} ?(?:original message|forwarded message|ursprüngliche nachricht|reply above)|begin forwarded message)/i.test(
    line,
  );
}

function endsForward(line: string): boolean {
  return /^-{2,20} ?end\b|^end (?:of )?forwarded message/i.test(line);
}

function isFooter(line: string): boolean {
  const opening = line.slice(0, 40).toLowerCase();
  return FOOTERS.some((footer) => opening.startsWith(footer));
}

function isSignOff(line: string): boolean {
  return line.length < 40 && SIGN_OFFS.has(line.toLowerCase().replace(/[,.!]+$/, ""));
}

/** A "Thanks!" in mid-message is no sign-off, so sentences after it are still read. */
function isProse(line: string): boolean {
  return (
    /\b(?:i|we|you)\b/i.test(line) ||
    (line.split(" ").length > MAX_SIGNATURE_WORDS && !line.includes("|")) ||
    /^[$€£]\d|\b(?:fee|plus|price)\b.{0,40}\d/i.test(line)
  );
}
