// One labelled message as the numbers that the trainer takes.
import type { Random } from "../src/base/random.ts";
import { isOptionIssue } from "../src/deal/context.ts";
import { PRICE_LINE, RECURRING_PERIODS, targetsOf } from "../src/deal/quote/quote.ts";
import type { Encoder } from "../src/reading/encoder/encoder.ts";
import { CUES, inputOf } from "../src/reading/input.ts";
import {
  isAsideRole,
  isLineRole,
  MARK_ROLES,
  MAX_OPTIONS,
  type Mark,
  MOVE_TAGS,
  SENTENCE_TAGS,
} from "../src/reading/labels.ts";
import { hasBasis, hasName, type LinkTarget, ofTargets, sameTargets, termTargets } from "../src/reading/links.ts";
import { NAME_REACH, OUTPUTS, placingOf, RELATIONS, type Relation } from "../src/reading/outputs.ts";
import { idOf, spanOf } from "../src/reading/page.ts";
import { optionWithNumber } from "../src/reading/term-values.ts";
import { unitAt } from "../src/reading/words.ts";
import type { LabelledMessage } from "./threads.ts";

export interface Example {
  readonly ids: readonly number[];
  readonly cues: readonly (readonly number[])[];
  /** Rows of position, class and weight. */
  readonly role: number[][];
  readonly every: number[][];
  readonly option: number[][];
  /** Rows of position, column, and 0 or 1. */
  readonly flags: number[][];
  /** Rows of first position, end position, and for each tag 0, 1, or -1 where it is not labelled. */
  readonly sentences: number[][];
  /** Rows of relation, position, target's position, placing, 0 or 1, and the group of which one is chosen, or -1. */
  readonly links: number[][];
}

/** Most words are nothing, so each counts for less than a figure. */
const WORD_WEIGHT = 0.3;

/** The tags that a thread's header says were not labelled, so that their absence teaches nothing. */
export function unlabelledTags(header: string): string[] {
  if (header.includes(" last-only"))
    return SENTENCE_TAGS.filter((tag) => tag.startsWith("?") || tag === "priority" || tag === "later");
  const labelled: readonly string[] = MOVE_TAGS.filter(
    (tag) => tag !== "reversed" && tag !== "split" && tag !== "swap",
  );
  return header.includes(" partial") ? SENTENCE_TAGS.filter((tag) => !labelled.includes(tag)) : [];
}

export function exampleOf(
  { page, labels, reading }: LabelledMessage,
  piecesOf: Encoder["piecesOf"],
  unlabelled: readonly string[],
  random: Random,
): Example | undefined {
  const { words, standpoint } = page;
  const { windows, referents } = inputOf(page, piecesOf);
  const [window] = windows;
  if (!window || windows.length > 1 || words.length === 0) return undefined;
  const positionOf = (at: LinkTarget["at"]): number =>
    at === undefined ? 0 : typeof at === "number" ? (window.positions[at] ?? 0) : at.position;
  const example: Example = {
    ids: window.ids,
    cues: withoutSomeCues(window.cues, random),
    role: [],
    every: [],
    option: [],
    flags: [],
    sentences: [],
    links: [],
  };
  const { marks, tags } = labels;
  let groups = 0;
  const link = (
    relation: Relation,
    at: number,
    targets: readonly LinkTarget[],
    isRight: (target: LinkTarget) => boolean,
    isChoice: boolean,
  ): void => {
    if (isChoice && (targets.length < 2 || !targets.some(isRight))) return;
    const group = isChoice ? groups++ : -1;
    for (const target of targets) {
      example.links.push([
        RELATIONS.indexOf(relation),
        positionOf(at),
        positionOf(target.at),
        placingOf(words, at, target.at),
        Number(isRight(target)),
        group,
      ]);
    }
  };

  for (const [at, { figure, sentence }] of words.entries()) {
    const mark = marks.find(({ from, to }) => from <= at && at < to);
    const isFigure = figure !== undefined && figure.kind !== "implied";
    const position = positionOf(at);
    example.role.push([
      position,
      MARK_ROLES.indexOf(mark?.role ?? "none"),
      isFigure || (mark && mark.to - mark.from === 1) ? 1 : WORD_WEIGHT,
    ]);
    if (sentence !== words[at - 1]?.sentence) {
      const end = words.findIndex((word) => word.sentence > sentence);
      const has = (name: string): boolean =>
        tags.some(({ tag, at: tagged }) => tag === name && words[tagged]?.sentence === sentence);
      const row = SENTENCE_TAGS.map((tag) => (unlabelled.includes(tag) ? -1 : Number(has(tag))));
      example.sentences.push([position, end < 0 ? window.ids.length - 1 : positionOf(end), ...row]);
    }
    if (!mark) continue;
    const issue = standpoint.table.context.issues?.[mark.term ?? ""];
    const choice =
      mark.choice ??
      (issue && isOptionIssue(issue) && figure
        ? optionWithNumber(issue, figure.value, unitAt(words, at)?.name)
        : undefined);
    const isTerm = ({ id, at: target }: LinkTarget): boolean =>
      id === mark.term && (typeof target !== "object" || target.choice === choice);
    if (mark.role !== "yours" || mark.term !== undefined) link("term", at, termTargets(mark, referents), isTerm, true);
    if (isAsideRole(mark.role)) continue;
    example.option.push([position, Math.min(mark.option ?? 0, MAX_OPTIONS), 1]);
    link("same", at, sameTargets(page, mark, marks, referents), ({ id }) => id === mark.same, true);
    if (hasBasis(mark.role)) {
      example.every.push([position, mark.every ? RECURRING_PERIODS.indexOf(mark.every) + 1 : 0, 1]);
      example.flags.push([position, OUTPUTS.perUnit.at, Number(mark.perUnit === true)]);
    }
    const isTaxedSoFar = standpoint.quotes.some(({ lines }) =>
      lines.some(({ kind, percent }) => kind === "tax" && percent !== undefined),
    );
    if (isTaxedSoFar && isLineRole(mark.role) && !mark.same)
      example.flags.push([position, OUTPUTS.isUntaxed.at, Number(mark.isUntaxed === true)]);
    link("of", at, ofTargets(page, mark, marks, referents), (target) => isOf(mark, target), false);
    const { name } = mark;
    if (name && hasName(mark.role)) {
      const near = words.flatMap((_, index) =>
        index !== at && Math.abs(index - at) <= NAME_REACH ? [{ id: "", at: index }] : [],
      );
      link(
        "name",
        at,
        near,
        ({ at: index }) =>
          (words[index as number]?.start ?? 0) < name.end && (words[index as number]?.end ?? 0) > name.start,
        false,
      );
    }
  }
  return example;

  /** What a tax covers is read off the quote, since its label may leave that unsaid. */
  function isOf(mark: Mark, { id = "", at }: LinkTarget): boolean {
    const other = marks.find(({ from }) => from === at);
    if (other?.option !== undefined && mark.option !== undefined && other.option !== mark.option) return false;
    const lines = (reading.quotes ?? standpoint.quotes).flatMap((quote) => quote.lines);
    const own = lines.filter(
      (line) => line.id === (mark.same ?? idOf(page, mark)) || line.source?.start === spanOf(page, mark).start,
    );
    const of = mark.of ?? (isLineRole(mark.role) && own.length > 0 ? own.flatMap(targetsOf) : [PRICE_LINE]);
    const isTaxOnAll = mark.role === "tax" && !mark.of && own.every((line) => line.percent === undefined);
    const isInstalment = other?.role === "payment" && of.includes(PRICE_LINE);
    if (id === PRICE_LINE && marks.some(({ role }) => role === "payment") && !isLineRole(mark.role)) return false;
    return isTaxOnAll || isInstalment || of.includes(id) || of.includes(other?.same ?? "");
  }
}

/** Sizes are often hidden, and any other hint from arithmetic now and then, so that the words must be read too. */
function withoutSomeCues(cues: Example["cues"], random: Random): Example["cues"] {
  const hidesSizes = random() < 0.25;
  const isHidden = (name = ""): boolean =>
    /^(?:size|ratio) |^is largest/.test(name)
      ? hidesSizes || random() < 0.1
      : /^is a|^said/.test(name) && random() < 0.1;
  return cues.map((row) => row.filter((cue) => !isHidden(CUES[cue])));
}
