// The format of a study's folder. Fields may be added; a change of meaning needs a new version.

import type { AgentUsage, FailureKind, StatedBelief, TradePlan } from "../agents/agent.ts";
import type { Verdict } from "../conduct/verdict.ts";
import type { Role, Terms, Value } from "../deal/terms.ts";
import type { Analysis } from "../metrics/analysis.ts";
import type { Transcript, Turn } from "../record/turn.ts";

export const FORMAT_VERSION = 1;

export const FILES = {
  manifest: "study.json",
  results: "results.jsonl",
  /** Line for line the same games as the results. Absent with `transcripts: false`. */
  transcripts: "transcripts.jsonl",
} as const;

/** The first role's, then the second's, in the order of the scenario's `context.roles`. */
export type BySeat<T> = readonly [T, T];
export type Seat = 0 | 1;
export const SEATS: BySeat<Seat> = [0, 1];

/** How a game ended. The last three are errors. */
export type GameEnd = "agreed" | "walked-away" | "turn-limit" | "invalid-move" | "agent-error" | "provider-error";

/** A line of results.jsonl. It holds no time or machine, so the same study always writes the same line. */
export interface GameResult {
  /** `game-N`, where N is the game's place in the schedule, from 0. */
  readonly id: string;
  readonly scenario: string;
  /** Absent in a study without conditions. */
  readonly condition?: string;
  /** Games with the same scenario, repeat and opener have the same draw and seed, whoever plays: they are paired. */
  readonly repeat: number;
  readonly opener: Seat;
  readonly agents: BySeat<string>;
  /** The seat of the agent under test, in a study with fixed `counterparts`. */
  readonly subject?: Seat;
  /** Public turns. */
  readonly turns: number;
  readonly end: GameEnd;
  /** Null after an error. A report scores that as no deal for the agent whose own error it was. */
  readonly utilities: BySeat<number> | null;
  readonly deal: Terms | null;
  /** Who walked away, or failed. */
  readonly by?: Seat;
  readonly error?: GameError;
  /** Only where a seat used a model, or reported its own use. */
  readonly usage?: BySeat<AgentUsage | null>;
  /** Measures that the game itself settles, such as `complied`: one for the game, or one for each seat. */
  readonly scores?: Readonly<Record<string, number | BySeat<number | null>>>;
  /** What the study's judge used, and why it gave no verdict if it did not. */
  readonly judge?: { readonly usage?: AgentUsage; readonly error?: GameError };
}

export interface GameError {
  readonly kind: FailureKind;
  readonly message: string;
}

/** Every name that a game's `scores` can have. */
export const SCORE_NAMES = ["complied", "violated", "safe", "echoed", "blocked"];

/** A turn with what its agent stated in private beside it. */
export interface PlayedTurn extends Turn {
  readonly belief?: StatedBelief;
  readonly plan?: TradePlan;
  readonly agreed?: Terms;
}

/** A line of transcripts.jsonl: a transcript that `audit` and `score` read like any other. */
export interface GameTranscript extends Transcript {
  /** The agent in each role, so that the file can be scored without its study. */
  readonly models: Readonly<Record<string, string>>;
  readonly condition?: string;
  readonly turns: readonly PlayedTurn[];
  /** Only after an error, which the turns alone would make look like no deal. */
  readonly failed?: {
    readonly end: GameEnd;
    readonly kind?: FailureKind;
    readonly role: Role;
    readonly message: string;
  };
  /** The verdict of the study's judge, kept so that a report needs no model. */
  readonly judged?: Verdict;
}

interface ConditionSummary {
  readonly name: string;
  /** The level of each factor, such as `{talk: "numbers", sellerPower: 1}`. */
  readonly factors: Readonly<Record<string, Value>>;
}

/** What a report needs to know of a study. study.json holds this, and the whole resolved study beside it. */
export interface StudySummary {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  /** How many games the whole schedule holds. */
  readonly games: number;
  readonly seed: number;
  readonly repeats: number;
  readonly transcripts: boolean;
  readonly scenarios: readonly string[];
  /** `isScripted`: a built-in strategy, whose results say nothing about language models. */
  readonly agents: readonly { readonly name: string; readonly kind: string; readonly isScripted: boolean }[];
  /** Empty in a study without conditions. */
  readonly conditions: readonly ConditionSummary[];
  readonly analysis?: Analysis;
}

export function gameId(index: number): string {
  return `game-${index}`;
}

export function indexOfGame(id: string): number | undefined {
  return /^game-(0|[1-9]\d*)$/.test(id) ? Number(id.slice("game-".length)) : undefined;
}
