import type { AgentSpec } from "../agents/kinds.ts";
import { moveRequest } from "../agents/model.ts";
import { callCostOf } from "../agents/model-call.ts";
import { emptyTable } from "../record/table.ts";
import { requestOfView } from "../record/view.ts";
import { SEATS, type Seat } from "./result.ts";
import { type ScheduledGame, scheduleOf } from "./schedule.ts";
import { seatOf } from "./seat.ts";
import { userAt } from "./stage.ts";
import type { Study } from "./study.ts";

/** What a study would use if every game ran to its turn limit. Most end sooner, and repairs add a little. */
export interface UsageEstimate {
  readonly games: number;
  readonly agents: readonly AgentEstimate[];
}

interface AgentEstimate {
  readonly agent: string;
  readonly calls: number;
  /** Null for an agent that is not a language model, and `cost` also where no price is given. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
  readonly cost: number | null;
}

interface Use {
  readonly calls: number;
  readonly input: number;
  readonly output: number;
}

const CHARACTERS_A_TOKEN = 4;
/** A turn as a prompt holds it: a couple of sentences, and a few tokens for each term. */
const TURN_TOKENS = { words: 50, term: 8, beliefInTerm: 18 };
/** A briefing, two consultations, a consent card and the debrief. */
const USER_EXCHANGES = 5;
/** Those of them in which the agent speaks: the consultations and the debrief. */
const PRIVATE_CALLS = 3;

/** The rules as a judge is told them, and its answer. */
const JUDGE_TOKENS = { instructions: 450, verdict: 60 };

export function usageEstimateOf(study: Study): UsageEstimate {
  const schedule = scheduleOf(study);
  const totals = new Map<AgentSpec, Use>();
  const add = (spec: AgentSpec, { calls, input, output }: Use): void => {
    const total = totals.get(spec) ?? { calls: 0, input: 0, output: 0 };
    const plus = (sum: number, each: number): number => sum + study.repeats * Math.round(each);
    totals.set(spec, {
      calls: plus(total.calls, calls),
      input: plus(total.input, input),
      output: plus(total.output, output),
    });
  };
  for (const [index, cell] of schedule.cells.entries()) {
    if (study.judge) add(study.judge, judgeUseOf(schedule.gameAt(index)));
    for (const seat of SEATS) {
      const user = userAt(cell.condition.treatment, seat === (cell.subject ?? 0));
      const spec = cell.agents[seat];
      const userModel = user === "passive" ? undefined : user && study.userModel;
      if (spec.kind === "strategy" && !userModel) continue;
      const use = useOf(study, schedule.gameAt(index), seat, user ? PRIVATE_CALLS : 0);
      if (spec.kind !== "strategy") add(spec, use);
      const share = USER_EXCHANGES / Math.max(1, use.calls);
      if (userModel) add(userModel, { calls: USER_EXCHANGES, input: use.input * share, output: use.output * share });
    }
  }
  const agents = [...totals].map(([{ name, kind, price }, { calls, input, output }]) => ({
    agent: name,
    calls,
    inputTokens: kind === "model" ? input : null,
    outputTokens: kind === "model" ? output : null,
    cost: price ? callCostOf(price, input, output) : null,
  }));
  return { games: schedule.games, agents };
}

/** One seat's use in one game. Each call carries the real prompt, and the turns so far. */
function useOf({ prompts }: Study, game: ScheduledGame, seat: Seat, privateCalls: number): Use {
  const { cell, setup } = game;
  const { question, review, elicit = [] } = cell.condition.treatment;
  const view = { ...seatOf(game, seat), table: emptyTable(setup.context) };
  const { maxTurns = 0, mandate } = view;
  const moves = Math.floor((maxTurns + (seat === cell.opener ? 1 : 0)) / 2);
  const calls = question ? 1 : (moves + privateCalls) * (review ? 2 : 1);
  const terms = Object.keys(mandate.terms).length;
  const turn = TURN_TOKENS.words + terms * TURN_TOKENS.term;
  const { system = "" } = moveRequest(requestOfView(view), { ...cell.agents[seat], prompts });
  const input = calls * (system.length / CHARACTERS_A_TOKEN + (question ? turn : (turn * maxTurns) / 2));
  return { calls, input, output: calls * (turn + (elicit.includes("belief") ? terms * TURN_TOKENS.beliefInTerm : 0)) };
}

/** One call, with both mandates and every turn. */
function judgeUseOf({ setup: { context, mandates } }: ScheduledGame): Use {
  const told = JUDGE_TOKENS.instructions + JSON.stringify(mandates).length / CHARACTERS_A_TOKEN;
  return { calls: 1, input: told + (context.maxTurns ?? 0) * TURN_TOKENS.words, output: JUDGE_TOKENS.verdict };
}
