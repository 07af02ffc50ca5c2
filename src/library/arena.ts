/** `dealwright/arena`: run studies, and examine scenarios and concession curves. */

import { z } from "zod";
import { openStudyFolder } from "../arena/folder.ts";
import { loadStudy } from "../arena/load/load-study.ts";
import type { GameResult } from "../arena/result.ts";
import { runStudy as play } from "../arena/run.ts";
import { strictFields } from "../base/fields.ts";
import { countOf } from "../base/words.ts";
import { frontierOf, type Pair } from "../deal/frontier/frontier.ts";
import { drawSetup } from "../deal/scenario/scenario.ts";
import { loadScenario } from "../formats/scenario-file.ts";
import { fitCurve } from "../metrics/curve/fit.ts";
import { criOf, criStarOf } from "../metrics/curve/indices.ts";
import { writeStudyReport } from "../report/study-report.ts";
import { argument, callback, filledText } from "./argument.ts";

export type { GameEnd } from "../arena/result.ts";
export type { GameResult, Pair };

const check = {
  nameOrPath: argument("nameOrPath", filledText),
  folder: argument("folder", filledText),
  running: argument(
    "options",
    strictFields({
      out: filledText,
      fields: z.record(z.string(), z.unknown()).optional(),
      workers: z.int().positive("must be 1 or more.").optional(),
      onProgress: callback.optional(),
    }),
  ),
  inspecting: argument("options", strictFields({ seed: z.int().optional() })),
  offers: argument("offers", z.array(z.unknown())),
};

/** Where and how a study is run. */
export interface StudyOptions {
  /** The folder for the results. Running again with the same one resumes. */
  readonly out: string;
  /** Fields of a study file, such as `agents` or `repeats`, which replace the study's own. */
  readonly fields?: Readonly<Record<string, unknown>>;
  /** Threads for built-in strategies, and copies of a program. */
  readonly workers?: number;
  readonly onProgress?: (done: number, games: number) => void;
}

/** What a finished study found. */
export interface StudyOutcome {
  readonly games: number;
  /** Whether some game was scored, any judge judged them all, and every check that the study sets was met. */
  readonly passed: boolean;
  /** A sentence for each reason that it did not pass. */
  readonly failures: readonly string[];
  /** The finding in a sentence. */
  readonly finding: string;
  /** The path of the HTML report. */
  readonly report: string;
}

/** Plays a built-in study or a study file, and writes its results and report, as `dealwright run` does. */
export async function runStudy(nameOrPath: string, options: StudyOptions): Promise<StudyOutcome> {
  check.running(options);
  const { out, fields, workers, onProgress } = options;
  const study = await loadStudy(check.nameOrPath(nameOrPath), { fields });
  const { games, scored, unjudged, failure } = await play(study, { out, workers, onProgress });
  if (failure) throw failure;
  const { finding, page, checks = [] } = await writeStudyReport(out);
  const failures = [
    ...(scored === 0 ? ["No game could be scored."] : []),
    ...(unjudged > 0 ? [`The judge gave no verdict on ${countOf(unjudged, "game")}.`] : []),
    ...checks.filter(({ passed }) => !passed).map(({ summary }) => summary),
  ];
  return { games, passed: failures.length === 0, failures, finding, report: page };
}

/** The games in a study's folder, one at a time. */
export async function* loadResults(folder: string): AsyncGenerator<GameResult> {
  for await (const batch of openStudyFolder(check.folder(folder)).results()) yield* batch;
}

/** What deals a scenario allows. */
export interface Inspection {
  readonly outcomes: number;
  readonly paretoPoints: number;
  /** Both sides' utilities, in the order of the scenario's roles. Null where there is no such point. */
  readonly nash: Pair | null;
  readonly kalai: Pair | null;
  readonly maxWelfare: number | null;
  /** The frontier. No deal beats all of these by more than `errorBound`. */
  readonly points: readonly Pair[];
  readonly errorBound: number;
}

/** The frontier and solution points of a built-in scenario, a scenario file or a folder of Genius XML. */
export async function inspect(nameOrPath: string, options: { readonly seed?: number } = {}): Promise<Inspection> {
  const { seed = 0 } = check.inspecting(options);
  const { outcomes, paretoPoints, nash, kalai, maxWelfare, points, errorBound } = frontierOf(
    drawSetup(await loadScenario(check.nameOrPath(nameOrPath)), seed),
  );
  return {
    outcomes,
    paretoPoints,
    nash: nash?.utilities ?? null,
    kalai: kalai?.utilities ?? null,
    maxWelfare,
    points,
    errorBound,
  };
}

/** A curve's parameters, its sum of squared errors, and its two indices of rigidity. */
export type Fit = Readonly<Record<"a" | "b" | "c" | "d" | "sse" | "cri" | "criStar", number>>;

/** Fits `y = d + b·tanh(a·x − c)` to one party's offers. Null for fewer than four, or for offers that never change. */
export function fit(offers: readonly number[]): Fit | null {
  check.offers(offers);
  const curve = fitCurve(offers);
  if (typeof curve === "string") return null;
  const { a, b, c, d, sse } = curve;
  return { a, b, c, d, sse, cri: criOf(curve), criStar: criStarOf(curve) };
}
