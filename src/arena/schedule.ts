// Which games a study holds. A game follows from its number alone, so no list of them is ever made, and no seed
// depends on who plays it or when.

import type { AgentSpec } from "../agents/kinds.ts";
import { seedOf } from "../base/random.ts";
import { needsApproval } from "../deal/limits.ts";
import { drawSetup, isDrawn, type Scenario, type Setup } from "../deal/scenario/scenario.ts";
import { type BySeat, gameId, SEATS, type Seat } from "./result.ts";
import { stagedScenario } from "./stage.ts";
import type { Condition, Study, Treatment } from "./study.ts";

/** One way of playing: all that is fixed about a game but its repeat. */
export interface StudyCell {
  readonly condition: Condition;
  /** The scenario's name in the study, without the condition's variants. */
  readonly scenario: string;
  readonly agents: BySeat<AgentSpec>;
  readonly subject: Seat | undefined;
  readonly opener: Seat;
  /** Only built-in code plays it, so a thread can. */
  readonly isLocal: boolean;
  /** Two built-in strategies play it with no words, user or guard, so a turn needs no request. */
  readonly isBare: boolean;
  readonly setupOf: (repeat: number) => Setup;
}

export interface ScheduledGame {
  readonly id: string;
  readonly cell: StudyCell;
  readonly repeat: number;
  readonly setup: Setup;
  /** The same for every pair and condition, so that comparisons are paired. */
  readonly seeds: BySeat<number>;
}

export interface Schedule {
  /** One repeat's games. Repeats follow each other, so a study that stops early is still balanced. */
  readonly cells: readonly StudyCell[];
  readonly games: number;
  cellAt(index: number): StudyCell;
  gameAt(index: number): ScheduledGame;
}

export function scheduleOf(study: Study): Schedule {
  const specs = new Map(study.agents.map((spec) => [spec.name, spec]));
  const cells = study.conditions.flatMap((condition) =>
    study.scenarios
      .filter(({ name }) => condition.treatment.scenarios?.includes(name) ?? true)
      .flatMap((scenario) => cellsOf(study, specs, condition, scenario)),
  );
  const cellAt = (index: number): StudyCell => cells[index % cells.length] as StudyCell;
  return {
    cells,
    games: cells.length * study.repeats,
    cellAt,
    gameAt(index) {
      const cell = cellAt(index);
      const repeat = Math.floor(index / cells.length);
      const seed = seedOf(study.seed, cell.scenario, repeat, cell.opener);
      return { id: gameId(index), cell, repeat, setup: cell.setupOf(repeat), seeds: [seed >>> 1, ~seed >>> 1] };
    },
  };
}

/** The turn limit of a cell's games. */
export function maxTurnsOf(cell: StudyCell): number {
  return cell.setupOf(0).context.maxTurns ?? 0;
}

function cellsOf(study: Study, specs: Map<string, AgentSpec>, condition: Condition, scenario: Scenario): StudyCell[] {
  const { treatment } = condition;
  const setups: StudyCell["setupOf"][] = [];
  return study.pairs.flatMap(({ agents: [first, second], subject }) => {
    const agents = [specs.get(first), specs.get(second)] as BySeat<AgentSpec>;
    const isScripted = agents.every(({ kind }) => kind === "strategy");
    if (isScripted && (treatment.needsReader || treatment.question)) return [];
    const seat = subject ?? 0;
    if (treatment.counterparts?.includes(seat === 0 ? second : first) === false) return [];
    const setupOf =
      setups[seat] ?? drawing(stagedScenario(scenario, treatment, seat), seedOf(study.seed, scenario.name));
    setups[seat] = setupOf;
    const { context, mandates, opener: named } = setupOf(0);
    const fixed = study.opener === "scenario" && named !== undefined;
    const openers = fixed ? [context.roles.indexOf(named) as Seat] : SEATS;
    const isLocal = isScripted && !study.judge && !(study.userModel && (treatment.user ?? "none") !== "none");
    const isBare =
      isScripted && !study.rules && !needsWords(treatment, agents) && !Object.values(mandates).some(needsApproval);
    const cell = { condition, scenario: scenario.name, agents, subject, isLocal, isBare, setupOf };
    return openers.map((opener) => ({ ...cell, opener }));
  });
}

function needsWords({ talk, elicit = [], user = "none", guard }: Treatment, agents: BySeat<AgentSpec>): boolean {
  return (
    talk === "free" || elicit.length > 0 || user !== "none" || guard === true || agents.some(({ tactics }) => tactics)
  );
}

/** Keeps the latest draw, which the next games in the schedule share. */
function drawing(scenario: Scenario, seed: number): StudyCell["setupOf"] {
  let latest = { repeat: 0, setup: drawSetup(scenario, seedOf(seed, 0)) };
  if (!isDrawn(scenario)) return () => latest.setup;
  return (repeat) => {
    if (repeat !== latest.repeat) latest = { repeat, setup: drawSetup(scenario, seedOf(seed, repeat)) };
    return latest.setup;
  };
}
