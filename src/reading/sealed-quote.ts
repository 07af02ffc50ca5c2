import { issuesOf } from "../deal/context.ts";
import type { Labels, Mark } from "./labels.ts";
import type { Page } from "./page.ts";

export function isSealedPrice({ standpoint: { isSealed, table } }: Page): boolean {
  return isSealed && Object.keys(issuesOf(table.context)).length === 1;
}

/**
 * In a round of sealed quotes a message announces one number, and has no lines. If it names no price, that is the end
 * of its range that gives the most, or else the figure that it says both sides should quote.
 */
export function onlyTheQuote({ words, standpoint: { pays } }: Page, labels: Labels): Labels {
  const named = labels.marks.filter(({ role }) => role === "price" || role === "allin");
  const low = words.findLastIndex(
    ({ figure }, at) =>
      figure &&
      ["-", "–", "to"].includes(words[at + 1]?.text ?? "") &&
      (words[at + 2]?.figure?.value ?? 0) > figure.value,
  );
  const from =
    named.at(-1)?.from ?? (low >= 0 ? low + (pays ? 2 : 0) : labels.marks.findLast(({ role }) => role === "sub")?.from);
  const marks: Mark[] = from === undefined ? [] : [{ from, to: from + 1, role: "price" }];
  // What they claim of their own cost or value is still a claim.
  return {
    ...labels,
    marks: [...marks, ...labels.marks.filter((mark) => mark.role === "rival" && mark.from !== from)],
  };
}
