import { sumOf } from "../base/numbers.ts";
import type { Encoder } from "./encoder/encoder.ts";
import { inputOf, type Referent } from "./input.ts";
import type { Mark } from "./labels.ts";
import { type Likely, softmax } from "./likely.ts";
import type { LinkTarget } from "./links.ts";
import { linkScore, NAME_REACH, OUTPUTS, placingOf, type Relation } from "./outputs.ts";
import type { Page } from "./page.ts";

// Runs the model on a message, and looks up what it says of each word.

/** The model's outputs for one message. */
export interface Outputs {
  readonly page: Page;
  readonly referents: readonly Referent[];
  /** A word's row, or that of something in the opening of the window that the word `near` is in. */
  rowOf(at: LinkTarget["at"], near: number): Float32Array;
  /** The mean of one column over the pieces of these words. */
  meanOf(column: number, from: number, to: number): number;
}

export function outputsOf(page: Page, encoder: Encoder): Outputs {
  const { windows, referents } = inputOf(page, encoder.piecesOf);
  const runs = windows.map((window) => ({ ...window, rows: encoder.run(window.ids, window.cues) }));
  const runOf = runs.flatMap((run) => run.positions.map(() => run));
  const { width } = encoder;
  return {
    page,
    referents,
    rowOf(at, near) {
      const { rows = new Float32Array(), positions = [], from = 0 } = runOf[typeof at === "number" ? at : near] ?? {};
      const position = at === undefined ? 0 : typeof at === "number" ? (positions[at - from] ?? 0) : at.position;
      return rows.subarray(position * width, (position + 1) * width);
    },
    meanOf(column, first, end) {
      const { rows = new Float32Array(), positions = [], from = 0, ids = [] } = runOf[first] ?? {};
      const [start = 0, stop = ids.length - 1] = [positions[first - from], positions[end - from]];
      let sum = 0;
      for (let position = start; position < stop; position++) sum += rows[position * width + column] ?? 0;
      return sum / (stop - start);
    },
  };
}

export function chancesAt(outputs: Outputs, at: number, name: "role" | "every" | "option"): number[] {
  return softmax(outputs.rowOf(at, at).subarray(OUTPUTS[name].at, OUTPUTS[name].at + OUTPUTS[name].size));
}

export function linkChances(
  outputs: Outputs,
  relation: Relation,
  { from, to }: Pick<Mark, "from" | "to">,
  targets: readonly LinkTarget[],
): number[] {
  const sources = Array.from({ length: Math.min(to - from, NAME_REACH) }, (_, step) => from + step);
  return targets.map(
    ({ at }) =>
      sumOf(
        sources.map((source) =>
          linkScore(
            relation,
            outputs.rowOf(source, source),
            outputs.rowOf(at, source),
            placingOf(outputs.page.words, source, at),
          ),
        ),
      ) / sources.length,
  );
}

export function linkChoices(
  outputs: Outputs,
  relation: Relation,
  mark: Mark,
  targets: readonly LinkTarget[],
): Likely<LinkTarget>[] {
  const chances = softmax(linkChances(outputs, relation, mark, targets));
  return targets.map((value, index) => ({ value, chance: chances[index] ?? 0 })).sort((a, b) => b.chance - a.chance);
}
