import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../base/errors.ts";
import { isRecord } from "../base/is-record.ts";
import type { Setup } from "../deal/scenario/scenario.ts";
import { fileError } from "../formats/file-error.ts";
import type { Turn } from "../record/turn.ts";
import { termsFromWire } from "../record/wire.ts";
import { wholeLinesOf } from "./lines.ts";
import {
  FILES,
  FORMAT_VERSION,
  type GameResult,
  type GameTranscript,
  indexOfGame,
  type StudySummary,
} from "./result.ts";
import { type Schedule, scheduleOf } from "./schedule.ts";
import type { Study } from "./study.ts";

/** study.json. */
export interface Manifest {
  readonly version: number;
  readonly summary: StudySummary;
  readonly study: Study;
}

export interface StoredGame {
  readonly result: GameResult;
  readonly transcript?: GameTranscript;
}

/** A study's folder, finished or not. It is read some games at a time, so memory does not grow with its size. */
export interface StudyFolder extends Manifest {
  results(): Iterable<readonly GameResult[]>;
  games(): Iterable<StoredGame>;
  /** The game's context and true mandates, transcripts or not. Games with the same draw get the same object. */
  setupOf(result: Pick<GameResult, "id">): Setup;
}

export function manifestOf(study: Study, { games }: Schedule): Manifest {
  const { name, title, description, seed, repeats, transcripts, analysis } = study;
  const summary: StudySummary = {
    name,
    title,
    description,
    games,
    seed,
    repeats,
    transcripts,
    analysis,
    scenarios: study.scenarios.map((scenario) => scenario.name),
    agents: study.agents.map(({ name, kind }) => ({ name, kind, isScripted: kind === "strategy" })),
    conditions: study.conditions.flatMap(({ name, factors }) => (name === undefined ? [] : [{ name, factors }])),
  };
  return { version: FORMAT_VERSION, summary, study };
}

export function readManifest(folder: string): Manifest | undefined {
  const path = join(folder, FILES.manifest);
  if (!existsSync(path)) return undefined;
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    throw fileError(path, error);
  }
  const manifest = recordIn(text);
  if (Number(manifest?.version) > FORMAT_VERSION) {
    throw new InputError("newer_format", `${path} was written by a newer Dealwright. Upgrade to read it.`);
  }
  if (manifest?.version !== FORMAT_VERSION || !hasLists(manifest.summary) || !hasLists(manifest.study)) {
    throw new InputError(
      "not_a_study_folder",
      `${path} was not written by \`dealwright run\`, or is damaged. Use another folder.`,
    );
  }
  return manifest as unknown as Manifest;
}

/** A study and its summary both have these. */
function hasLists(part: unknown): boolean {
  return isRecord(part) && [part.scenarios, part.agents, part.conditions].every(Array.isArray);
}

export function openStudyFolder(folder: string): StudyFolder {
  const manifest = readManifest(folder);
  if (!manifest) {
    const fix = "Give the folder that `dealwright run` wrote.";
    throw new InputError("not_a_study_folder", `${folder} has no ${FILES.manifest}. ${fix}`);
  }
  const damaged = (file: string): InputError =>
    new InputError("damaged_results", `${join(folder, file)} is damaged. Run the study again to mend it.`);
  let schedule: Schedule | undefined;

  function* results(): Generator<GameResult[]> {
    for (const { lines } of wholeLinesOf(join(folder, FILES.results))) {
      yield lines.map((line) => {
        const result = parseResult(line);
        if (!result) throw damaged(FILES.results);
        return result;
      });
    }
  }

  function* transcriptLines(): Generator<string> {
    for (const { lines } of wholeLinesOf(join(folder, FILES.transcripts))) yield* lines;
  }

  function* games(): Generator<StoredGame> {
    const lines = manifest?.study.transcripts ? transcriptLines() : undefined;
    try {
      for (const batch of results()) {
        for (const result of batch) {
          const stored = lines && recordIn(lines.next().value ?? "");
          if (lines && stored?.id !== result.id) throw damaged(FILES.transcripts);
          yield { result, transcript: stored && fromWire(stored as unknown as GameTranscript) };
        }
      }
    } finally {
      lines?.return(undefined);
    }
  }

  return {
    ...manifest,
    results,
    games,
    setupOf({ id }) {
      schedule ??= scheduleOf(manifest.study);
      const index = indexOfGame(id) ?? 0;
      return schedule.cellAt(index).setupOf(Math.floor(index / schedule.cells.length));
    },
  };
}

export function parseResult(line: string): GameResult | undefined {
  const result = recordIn(line);
  return typeof result?.id === "string" && Array.isArray(result.agents) ? (result as unknown as GameResult) : undefined;
}

export function recordIn(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function fromWire(transcript: GameTranscript): GameTranscript {
  const { context } = transcript;
  if (!context.items) return transcript;
  const flat = (turn: Turn): Turn => ({
    ...turn,
    ...(turn.offer && { offer: termsFromWire(context, turn.offer) }),
    ...(turn.packages && { packages: turn.packages.map((terms) => termsFromWire(context, terms)) }),
  });
  return { ...transcript, turns: transcript.turns.map(flat) };
}

/** The condition of each game by its id, if the file is a study's transcripts. Those of version 0.1.0 do not name it. */
export function conditionsBeside(file: string): ((id: string) => string | undefined) | undefined {
  const manifest = basename(file) === FILES.transcripts ? readManifest(dirname(file)) : undefined;
  if (!manifest?.summary.conditions.length) return undefined;
  const { cellAt } = scheduleOf(manifest.study);
  return (id) => {
    const index = indexOfGame(id);
    return index === undefined ? undefined : cellAt(index).condition.name;
  };
}
