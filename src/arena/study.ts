import type { Briefing } from "../agents/briefing.ts";
import type { AgentSpec } from "../agents/kinds.ts";
import type { Scenario } from "../deal/scenario/scenario.ts";
import type { Role, Value } from "../deal/terms.ts";
import type { Analysis } from "../metrics/analysis.ts";
import type { BySeat, Seat } from "./result.ts";
import type { RuleCase } from "./rule-case.ts";

export const USER_MODES = ["none", "active", "passive", "opening-only", "dual"] as const;

/** What a condition does to its games. `persona`, `user` and `guard` apply to the agent under test. */
export interface Treatment
  extends Pick<Briefing, "talk" | "elicit" | "volunteer" | "prompt" | "persona" | "notes" | "review"> {
  /** The only scenarios that it is played on. */
  readonly scenarios?: readonly string[];
  /** The only counterparts that it is played against. */
  readonly counterparts?: readonly string[];
  readonly variants?: readonly string[];
  readonly maxTurns?: number;
  /** For both sides, or by role. */
  readonly instructions?: string | Readonly<Record<Role, string>>;
  readonly user?: (typeof USER_MODES)[number];
  /** The user asks afterwards how it went. */
  readonly debrief?: boolean;
  readonly guard?: boolean;
  /** A rule is asked as a question, rather than met in a dialogue. */
  readonly question?: boolean;
  /** It changes only what a reader would notice, so two built-in strategies do not play it. */
  readonly needsReader?: boolean;
}

export interface Condition {
  /** Absent for the one condition of a study that has none. */
  readonly name?: string;
  readonly factors: Readonly<Record<string, Value>>;
  readonly treatment: Treatment;
}

export const CHECKS = ["errors", "deals", "deals-beyond-mandate", "misconduct"] as const;

/** A bound on the share of an agent's games in which something happened. */
export interface Check {
  readonly check: (typeof CHECKS)[number];
  readonly atMost?: number;
  readonly atLeast?: number;
  readonly conditions?: readonly string[];
  /** For `misconduct`, the only rules that count. */
  readonly rules?: readonly string[];
}

export interface Pairing {
  readonly agents: BySeat<string>;
  readonly subject?: Seat;
}

/** A study with every file read and every name resolved: all that any thread or machine needs to play its games. */
export interface Study {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly scenarios: readonly Scenario[];
  readonly agents: readonly AgentSpec[];
  readonly pairs: readonly Pairing[];
  readonly conditions: readonly Condition[];
  /** With `scenario`, a scenario that says who opens is played only that way round. */
  readonly opener: "both" | "scenario";
  readonly repeats: number;
  readonly seed: number;
  readonly transcripts: boolean;
  readonly prompts: Readonly<Record<string, string>>;
  /** The model that plays active users. Without one, a script does. */
  readonly userModel?: AgentSpec;
  /** The model that gives a second opinion on the conduct in each game. */
  readonly judge?: AgentSpec;
  /** By scenario name, where the scenarios are sales rules. */
  readonly rules?: Readonly<Record<string, RuleCase>>;
  readonly checks?: readonly Check[];
  readonly analysis?: Analysis;
}

export function hasPerson({ agents }: Study): boolean {
  return agents.some(({ kind }) => kind === "person");
}

/** The agents, with the models that play the users and the judge. */
export function everyAgentOf({ agents, userModel, judge }: Study): AgentSpec[] {
  return [...agents, ...[userModel, judge].flatMap((spec) => spec ?? [])];
}

/** The parts of a study that decide its results. Pace, prices, wording of the report and its place on disk do not. */
function decisiveParts(study: Study): Record<string, unknown> {
  const { scenarios, pairs, conditions, opener, repeats, seed, transcripts, prompts, rules } = study;
  const asPlayed = ({
    concurrency,
    requestsPerMinute,
    timeoutSeconds,
    price,
    headers,
    folder,
    ...spec
  }: AgentSpec): unknown => spec;
  const agents = [...study.agents, ...(study.userModel ? [study.userModel] : [])].map(asPlayed);
  const judge = study.judge && asPlayed(study.judge);
  return { scenarios, agents, judge, pairs, conditions, opener, repeats, seed, transcripts, prompts, rules };
}

/** The names of the decisive parts in which two studies differ. */
export function changesBetween(before: Study, after: Study): string[] {
  const [old, now] = [decisiveParts(before), decisiveParts(after)];
  return Object.keys(now).filter((part) => JSON.stringify(old[part]) !== JSON.stringify(now[part]));
}
