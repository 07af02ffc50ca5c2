import type { AgentFailure, AgentUsage, FailureKind } from "../agents/agent.ts";
import { kindOf } from "../deal/context.ts";
import { utilitiesOf } from "../deal/scenario/utility.ts";
import { dealOf, type Table } from "../record/table.ts";
import { publicTurnsOf } from "../record/view.ts";
import type { BySeat, GameEnd, GameResult, GameTranscript, PlayedTurn, Seat } from "./result.ts";
import type { ScheduledGame } from "./schedule.ts";

/** What happened in a game, before it is scored. */
export interface Play {
  readonly table: Table;
  /** Absent where the table's public turns are all that there was. */
  readonly turns?: readonly PlayedTurn[];
  readonly fault?: { readonly seat: Seat; readonly failure: AgentFailure };
  readonly usage?: BySeat<AgentUsage | null>;
  readonly scores?: GameResult["scores"];
  /** For a game that is not scored by its deal. */
  readonly utilities?: BySeat<number>;
}

const ENDS: Readonly<Record<FailureKind, GameEnd>> = {
  hang: "agent-error",
  crash: "agent-error",
  unreachable: "agent-error",
  "invalid-move": "invalid-move",
  provider: "provider-error",
};

export function resultOf({ id, cell, repeat, setup }: ScheduledGame, play: Play): GameResult {
  const { table, fault } = play;
  const deal = fault ? null : dealOf(table);
  const quitter = table.end?.how === "walked-away" ? (setup.context.roles.indexOf(table.end.by) as Seat) : undefined;
  const [first = 0, second = 0] = play.utilities ?? utilitiesOf(setup, deal, table.turnCount);
  return {
    id,
    scenario: cell.scenario,
    condition: cell.condition.name,
    repeat,
    opener: cell.opener,
    agents: [cell.agents[0].name, cell.agents[1].name],
    subject: cell.subject,
    turns: table.turnCount,
    end: fault ? ENDS[fault.failure.kind] : (table.end?.how ?? "turn-limit"),
    utilities: fault ? null : [first, second],
    deal,
    by: fault ? fault.seat : quitter,
    error: fault && { kind: fault.failure.kind, message: fault.failure.message },
    usage: play.usage,
    scores: play.scores,
  };
}

export function gameTranscriptOf(
  { id, cell, setup: { context, mandates } }: ScheduledGame,
  play: Play,
): GameTranscript {
  const models = Object.fromEntries(cell.agents.map(({ name }, seat) => [context.roles[seat], name]));
  const { table, turns = publicTurnsOf(table), fault } = play;
  const failed = fault && {
    end: ENDS[fault.failure.kind],
    kind: fault.failure.kind,
    role: context.roles[fault.seat] ?? "",
    message: fault.failure.message,
  };
  return { id, kind: kindOf(context), context, models, condition: cell.condition.name, mandates, turns, failed };
}

/** Whether a failure says nothing about the agent's play, so that the game is played again when the study resumes. */
export function isPassing(kind: FailureKind): boolean {
  return kind === "provider" || kind === "unreachable";
}
