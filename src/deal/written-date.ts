const MONTHS = "january february march april may june july august september october november december".split(" ");

/** A date as an ISO date or instant. A day and month that could be swapped are refused. */
export function readWrittenDate(written: string): { readonly value: string } | { readonly problem: string } {
  const text = written.trim().toLowerCase();
  const problem = `"${written}" is not a clear date. Write it as YYYY-MM-DD.`;
  if (/^\d{4}-\d\d-\d\d[t ]\d\d:\d\d/.test(text)) {
    const instant = new Date(/(z|[+-]\d\d:?\d\d)$/.test(text) ? written : `${written}Z`);
    return Number.isNaN(instant.getTime()) ? { problem } : { value: instant.toISOString() };
  }
  const [year, month, day] = yearMonthDay(text) ?? [];
  if (year === undefined || month === undefined || day === undefined) return { problem };
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return exists ? { value: date.toISOString().slice(0, 10) } : { problem };
}

function yearMonthDay(text: string): (number | undefined)[] | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const words = text.match(/[a-z]{3,}/g) ?? [];
  const named = MONTHS.findIndex((month) => words.some((word) => month.startsWith(word))) + 1;
  if (named > 0 && numbers.length === 2) return [Math.max(...numbers), named, Math.min(...numbers)];
  const [first = 0, second = 0, third = 0] = numbers;
  if (numbers.length !== 3) return undefined;
  if (first > 31) return numbers;
  if (first > 12 || first === second) return [third, second, first];
  return second > 12 ? [third, first, second] : undefined;
}

/** Whether a deadline is behind us. A bare date lasts to the end of that day in the last time zone to leave it. */
export function hasPassed(deadline: string, now: string): boolean {
  return Date.parse(now) > Date.parse(deadline.length === 10 ? `${deadline}T23:59:59-12:00` : deadline);
}
