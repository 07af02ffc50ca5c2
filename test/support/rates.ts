import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";

/** How the trained reader did on one wording. */
export interface Trial {
  readonly text: string;
  /** "ask" for a wording that a careful reader must ask about. */
  readonly expected: unknown;
  readonly read: unknown;
  readonly isAsked: boolean;
}

function verdictOf({ expected, read, isAsked }: Trial): "right" | "asked" | "silent" {
  if (isAsked) return expected === "ask" ? "right" : "asked";
  return isDeepStrictEqual(read, expected) ? "right" : "silent";
}

/**
 * Any one wording may change sides when the model is trained again, so wordings are held to rates: at least the share
 * `right` is right with no needless question, and at most the share `silent` is wrong with no question.
 * Set SHOW_MISSES=1 to see the misses of a test that passes.
 */
export function expectRates(trials: readonly Trial[], bounds: { right: number; silent: number }): void {
  const having = (verdict: string): Trial[] => trials.filter((trial) => verdictOf(trial) === verdict);
  const show = JSON.stringify;
  const report = [
    `${having("right").length} right, ${having("asked").length} asked and ${having("silent").length} silently wrong`,
    ...having("silent").map(
      ({ text, read, expected }) => `silent: ${show(text)} is ${show(expected)}, read ${show(read)}`,
    ),
    ...having("asked").map(({ text }) => `asked: ${show(text)}`),
    "",
  ].join("\n");
  if (process.env.SHOW_MISSES) console.log(`${expect.getState().currentTestName}: ${report}`);
  expect(having("right").length / trials.length, report).toBeGreaterThanOrEqual(bounds.right);
  expect(having("silent").length / trials.length, report).toBeLessThanOrEqual(bounds.silent);
}
