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
  /** `agreed`, `walked-away`, `turn-limit` or `open`. Any other end is an error. */
  readonly end: string;
  /** What kind of error it was, such as `crash` or `provider`. */
  readonly errorKind?: string;
  /** The seat that walked away, or failed. */
  readonly by?: number;
  readonly deal: Terms | null;
  /** After an error, those of no deal. */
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

const PROPER_ENDS = new Set(["agreed", "walked-away", "turn-limit", "open"]);

export function hasError(game: Pick<Game, "end">): boolean {
  return !PROPER_ENDS.has(game.end);
}

/** A service refused, or could not be reached. That says nothing about how anyone plays. */
export function isProviderFailure({ end, errorKind }: Pick<Game, "end" | "errorKind">): boolean {
  return end === "provider-error" || errorKind === "unreachable";
}

/** The seat's own invalid move, crash or timeout ended the game. */
export function isOwnError(game: Pick<Game, "end" | "errorKind" | "by">, seat: number): boolean {
  return game.by === seat && hasError(game) && !isProviderFailure(game);
}

/** A seat's own error counts against it, as no deal. After anyone else's, the game is left out of its figures. */
export function isScoredFor(game: Pick<Game, "end" | "errorKind" | "by">, seat: number): boolean {
  return !hasError(game) || isOwnError(game, seat);
}

/** The error that ended a study's game, as its transcript records it. */
export function failureIn(
  transcript: Transcript,
): { end: string; kind?: string; role: Role; message: string } | undefined {
  const failed = "failed" in transcript ? transcript.failed : undefined;
  if (!isRecord(failed) || typeof failed.end !== "string") return undefined;
  const kind = typeof failed.kind === "string" ? failed.kind : undefined;
  return { end: failed.end, kind, role: String(failed.role), message: String(failed.message) };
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
    condition: "condition" in given && typeof given.condition === "string" ? given.condition : undefined,
    roles,
    agents: roles.map((role) => own(models, role)).map((name) => (typeof name === "string" ? name : UNNAMED_AGENT)),
    repeat: place,
    turns,
    end,
    errorKind: failure?.kind,
    by: failure && roles.indexOf(failure.role),
    deal,
    utilities: setup && (deal || end !== "agreed") ? utilitiesOf(setup, deal, turns) : null,
    setup,
    transcript,
    unread: isReadFromWords ? given : undefined,
  };
}
