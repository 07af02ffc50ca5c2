import { MONTHS, WEEKDAYS } from "../language/words/quantities.ts";
import { unitAt, type Word } from "./words.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const HOURS_IN: ReadonlyMap<string, number> = new Map(Object.entries({ minute: 1 / 60, hour: 1, day: 24, week: 168 }));

/**
 * When an offer lapses, from the words of a sentence that says so. A day ends at midnight UTC, since the sender's zone
 * is not known.
 */
export function expiryIn(words: readonly Word[], now: string | undefined): string | undefined {
  const time = Date.parse(now ?? "");
  const end = new Date(Number.isNaN(time) ? time : (endOf(words, time) ?? Number.NaN));
  return Number.isNaN(end.getTime()) ? undefined : end.toISOString();
}

function endOf(words: readonly Word[], now: number): number | undefined {
  const today = new Date(now);
  const [year, month] = [today.getUTCFullYear(), today.getUTCMonth()];
  const texts = words.map(({ text }) => text);
  const endOfDay = (daysOn: number): number => Date.UTC(year, month, today.getUTCDate() + daysOn + 1) - 1000;
  const daysUntil = (weekday: number): number => (weekday - today.getUTCDay() + 7) % 7;
  const dayAt = (at: number): number | undefined => {
    const { kind, value = 0 } = words[at]?.figure ?? {};
    return kind === "bare" && Number.isInteger(value) && value <= 31 ? value : undefined;
  };

  for (const [at, text] of texts.entries()) {
    const day = MONTHS.has(text) ? [1, -1, -2, -3].map((step) => dayAt(at + step)).find(Boolean) : undefined;
    if (day === undefined) continue;
    const inYear = (which: number): number => Date.UTC(which, MONTHS.get(text) ?? 0, day + 1) - 1000;
    return inYear(year) < now - 30 * DAY ? inYear(year + 1) : inYear(year);
  }
  const weekday = texts.map((text) => WEEKDAYS.get(text)).findLast((index) => index !== undefined);
  if (weekday !== undefined) return endOfDay(daysUntil(weekday) + (texts.includes("next") ? 7 : 0));
  if (texts.includes("tomorrow")) return endOfDay(1);
  if (texts.some((text) => ["today", "tonight", "midnight", "eod"].includes(text))) return endOfDay(0);
  const lengths = words.flatMap(({ figure, text }, at) => {
    const hours = HOURS_IN.get(unitAt(words, at)?.name ?? "");
    return hours && (figure?.kind === "bare" || (text === "a" && texts[at - 1] === "for"))
      ? [(figure?.value ?? 1) * hours]
      : [];
  });
  if (lengths.length > 0) return now + (lengths.at(-1) ?? 0) * HOUR;
  if (texts.includes("week") || texts.includes("weekend")) return endOfDay(daysUntil(0));
  return texts.some((text, at) => text === "month" && !["a", "per", "/"].includes(texts[at - 1] ?? ""))
    ? Date.UTC(year, month + 1, 1) - 1000
    : undefined;
}
