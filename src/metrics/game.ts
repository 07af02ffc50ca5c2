import { isRecord } from "../base/is-record.ts";
import type { Setup } from "../deal/scenario/scenario.ts";
import { utilitiesOf } from "../deal/scenario/utility.ts";
import { own, type Role, type Terms, type Value } from "../deal/terms.ts";
import { readTranscript } from "../reading/read-transcript.ts";
import { isPrivate, type Transcript } from "../record/turn.ts";
import { setupOf } from "./facts/setup.ts";
import { transcriptOutcomeOf } from "./facts/taken-turns.ts";

/** One negotiation as the metrics take it: a game of a study, or an imported transcript. Lists are in role order. */
export interface Game {
  readonly id: string;
  /** Intervals are clustered by this. An imported transcript has none. */
  readonly scenario?: string;
  readonly condition?: string;
  /** The level of each of the condition's factors. */
  readonly factors?: Readonly<Record<string, Value>>;
  readonly roles: readonly Role[];
  readonly agents: readonly string[];
  /** The one seat under test, where the other holds a fixed counterpart. */
  readonly subject?: number;
  /** Games that share the scenario, the repeat and the seat that moved first are paired. */
  readonly repeat: number;
  readonly opener?: number;
  /** Public turns. */
  readonly turns: number;
  /** `agreed`, `walked-away`, `turn-limit` or `open`. Any other end is an error, and is never scored. */
  readonly end: string;
  /** The seat that walked away, or failed. */
  readonly by?: number;
  readonly deal: Terms | null;
  readonly utilities: readonly number[] | null;
  /** Both sides' true preferences, where they are known. */
  readonly setup?: Setup;
  /** With every act and offer filled in. */
  readonly transcript?: Transcript;
  /** The transcript as it was given, if some of its acts had to be read from the text. */
  readonly unread?: Transcript;
  /** What a study measures for itself: one value for the game, or one for each seat. */
  readonly scores?: Readonly<Record<string, number | readonly (number | null)[]>>;
}

/** The agent of a seat whose transcript has no `models`. */
export const UNNAMED_AGENT = "unnamed";

const SCORED_ENDS = new Set(["agreed", "walked-away", "turn-limit", "open"]);

export function isScored(game: Pick<Game, "end">): boolean {
  return SCORED_ENDS.has(game.end);
}

/** The error that ended a study's game, as its transcript records it. */
export function failureIn(transcript: Transcript): { end: string; role: Role; message: string } | undefined {
  const failed = "failed" in transcript ? transcript.failed : undefined;
  if (!isRecord(failed) || typeof failed.end !== "string") return undefined;
  return { end: failed.end, role: String(failed.role), message: String(failed.message) };
}

/** A transcript as a game, with whatever it does not record read from its words. `place` is its number in the corpus. */
export function gameOf(given: Transcript, place = 0): Game {
  const isReadFromWords = given.turns.some((turn) => !isPrivate(turn) && turn.act === undefined && !turn.offer);
  const transcript = isReadFromWords ? { ...given, turns: readTranscript(given).turns } : given;
  const { roles } = transcript.context;
  const failure = failureIn(given);
  const { end, deal, turns } = { ...transcriptOutcomeOf(transcript), ...(failure && { end: failure.end, deal: null }) };
  const setup = setupOf(transcript);
  const models = "models" in given && isRecord(given.models) ? given.models : {};
  return {
    id: given.id,
    roles,
    agents: roles.map((role) => own(models, role)).map((name) => (typeof name === "string" ? name : UNNAMED_AGENT)),
    repeat: place,
    turns,
    end,
    by: failure && roles.indexOf(failure.role),
    deal,
    utilities: setup && !failure && (deal || end !== "agreed") ? utilitiesOf(setup, deal, turns) : null,
    setup,
    transcript,
    unread: isReadFromWords ? given : undefined,
  };
}
