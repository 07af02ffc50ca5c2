import type { AgentUsage, FailureKind } from "../agents/agent.ts";
import type { AgentSpec, Facilities } from "../agents/kinds.ts";
import { toWire } from "../record/wire.ts";
import { strategyNamed } from "../strategy/strategies.ts";
import type { Strategy } from "../strategy/strategy.ts";
import type { Cast } from "./cast.ts";
import type { Judge } from "./judge.ts";
import { gameTranscriptOf, isPassing, type Play, resultOf } from "./outcome.ts";
import { playStrategies } from "./play-strategies.ts";
import type { BySeat, GameResult, PlayedTurn } from "./result.ts";
import { type Schedule, type ScheduledGame, type StudyCell, scheduleOf } from "./schedule.ts";
import type { Spend, SpendMeter } from "./spending.ts";
import type { Study } from "./study.ts";

/** The name that a judge's failures are listed under. */
export const JUDGE_NAME = "the judge";

/** A game that ended in an error, or that the judge failed on. */
export interface Trouble {
  readonly id: string;
  readonly agent: string;
  readonly kind: FailureKind;
  readonly message: string;
  /** The game is scored as no deal for an agent under test, or scored for nobody, or only lacks the judge's verdict. */
  readonly effect: "no-deal" | "not-scored" | "not-judged";
}

/** Finished games, already as the lines of the folder's files: text is the cheapest thing to pass between threads. */
export interface Batch {
  readonly games: readonly number[];
  readonly results: string;
  readonly transcripts: string;
  readonly troubles: readonly Trouble[];
  readonly spend: Spend;
  readonly elapsedMs: number;
}

/** Plays any game of one study, in this thread. */
export interface Host {
  readonly schedule: Schedule;
  play(game: ScheduledGame, from?: readonly PlayedTurn[]): Play | Promise<Play>;
  playBatch(games: readonly number[]): Promise<Batch>;
  startAgents(): Promise<void>;
  close(): Promise<void>;
}

export type HostOptions = Omit<Facilities, "prompts"> & { readonly meter?: SpendMeter };

export function hostOf(study: Study, { meter, ...facilities }: HostOptions = {}): Host {
  const schedule = scheduleOf(study);
  const strategies = new Map(schedule.cells.map((cell) => [cell, strategiesOf(cell)]));
  let cast: Promise<Cast> | undefined;
  // Loaded only when needed: it brings in the reader, the writer and the guard, which two strategies can do without.
  const loadCast = (): Promise<Cast> => {
    cast ??= import("./cast.ts").then(({ castOf }) => castOf(study, { ...facilities, prompts: study.prompts }, meter));
    return cast;
  };

  let judge: Promise<Judge> | undefined;
  const loadJudge = (spec: AgentSpec): Promise<Judge> => {
    judge ??= import("./judge.ts")
      .then(({ startJudge }) => startJudge(spec, { ...facilities, prompts: study.prompts }))
      .then((started) => meter?.around(started) ?? started);
    return judge;
  };

  const play: Host["play"] = (game, from) => {
    const pair = from ? undefined : strategies.get(game.cell);
    return pair ? { table: playStrategies(game, pair) } : loadCast().then((loaded) => loaded.play(game, from));
  };

  async function playBatch(games: readonly number[]): Promise<Batch> {
    const started = performance.now();
    const troubles: Trouble[] = [];
    const spend = { calls: 0, cost: 0 };
    let results = "";
    let transcripts = "";
    for (const index of games) {
      const game = schedule.gameAt(index);
      const playing = play(game);
      const played = playing instanceof Promise ? await playing : playing;
      let result = resultOf(game, played);
      let transcript = study.transcripts ? gameTranscriptOf(game, played) : undefined;
      // A game that a provider failed in is scored for nobody, and will be played again.
      if (study.judge && transcript && !(result.error && isPassing(result.error.kind))) {
        const { verdict, ...asked } = await (await loadJudge(study.judge))(transcript);
        result = { ...result, judge: asked };
        transcript = { ...transcript, judged: verdict };
      }
      results += `${JSON.stringify(result)}\n`;
      if (transcript) transcripts += `${JSON.stringify(toWire(transcript))}\n`;
      troubles.push(...troublesOf(result));
      for (const usage of usagesOf(result)) {
        spend.calls += usage?.calls ?? 0;
        spend.cost += usage?.cost ?? 0;
      }
    }
    return { games, results, transcripts, troubles, spend, elapsedMs: performance.now() - started };
  }

  return {
    schedule,
    play,
    playBatch,
    async startAgents() {
      await Promise.all([loadCast().then((loaded) => loaded.startAll()), study.judge && loadJudge(study.judge)]);
    },
    close: async () => (await cast)?.close(),
  };
}

export function troublesOf({ id, agents, by = 0, subject = by, error, judge }: GameResult): Trouble[] {
  const troubles: Trouble[] = [];
  if (error) {
    const effect = subject === by && !isPassing(error.kind) ? "no-deal" : "not-scored";
    troubles.push({ id, agent: agents[by], ...error, effect });
  }
  if (judge?.error) troubles.push({ id, agent: JUDGE_NAME, ...judge.error, effect: "not-judged" });
  return troubles;
}

/** What each seat, and the judge, used in a game. */
export function usagesOf({ usage = [null, null], judge }: GameResult): (AgentUsage | null | undefined)[] {
  return [...usage, judge?.usage];
}

function strategiesOf({ agents, isBare }: StudyCell): BySeat<Strategy> | undefined {
  return isBare ? [strategyNamed(agents[0].source), strategyNamed(agents[1].source)] : undefined;
}
