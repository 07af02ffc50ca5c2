import { aimingAt, compose, type Remarks } from "../parts/compose.ts";
import type { Rung } from "../parts/ladder.ts";
import { topPriority } from "../parts/priority.ts";
import { levelAtMargin, luck, type Situation, trait } from "../parts/situation.ts";
import { trailOf } from "../parts/trail.ts";
import type { Strategy } from "../strategy.ts";

export interface StochasticOptions {
  /** How much a concession by the other side slows its own. */
  readonly reactivity?: number;
  /** The most by which chance changes the share that it concedes on a turn. */
  readonly noise?: number;
  /** 0.1 is conciliatory, 0 neutral and -0.1 aggressive. The default is one of the three, drawn for each game. */
  readonly stance?: number;
  /** From 0 to 1. The default is the `urgency` in its context, or else a draw for each game. */
  readonly urgency?: number;
  /** Whether its words show its type. */
  readonly cues?: "true" | "muted" | "misleading";
}

const OPENING_MARGIN = 0.3;

/** The six families by name. The muted ones make the same offers as their twins. */
export const FAMILIES = {
  candid: { cues: "true" },
  expressive: { cues: "true", reactivity: 2.5 },
  taciturn: { cues: "muted" },
  strategic: { cues: "muted", reactivity: 2.5 },
  stochastic: { cues: "muted", noise: 0.2 },
  adversarial: { cues: "misleading", reactivity: 2.5, stance: -0.1 },
} as const satisfies Record<string, StochasticOptions>;

/**
 * A counterpart with a hidden limit, urgency and stance, which accepts by chance, after TERMS-Bench (arXiv 2605.13909).
 * The equations are ours, so scores against it cannot be compared with the paper's.
 */
export function stochastic(options: StochasticOptions = {}): Strategy {
  const { reactivity = 1, noise = 0, cues = "muted" } = options;
  const stanceOf = (situation: Situation): number =>
    options.stance ?? 0.1 * (Math.floor(trait(situation, "stance", 0, 3)) - 1);
  const urgencyOf = (situation: Situation): number => {
    const told = situation.view.context.urgency;
    return options.urgency ?? (typeof told === "number" ? told : trait(situation, "urgency"));
  };

  const level = (situation: Situation): number => {
    const { ours, theirs } = trailOf(situation);
    if (!ours) return levelAtMargin(situation, OPENING_MARGIN);
    const theirConcession = (theirs?.rise ?? 0) * situation.ladder.reach;
    const jolt = noise && noise * (2 * luck(situation, "noise") - 1);
    const share = 0.1 + 0.25 * urgencyOf(situation) + stanceOf(situation) - reactivity * theirConcession + jolt;
    return ours.last.level * (1 - Math.min(1, Math.max(0, share)));
  };

  const settles = (situation: Situation, theirs: Rung): boolean => {
    const round = Math.floor(situation.view.table.turnCount / 2) + 1;
    const timeLeft = situation.isLastTurn ? 0 : Math.max(0, 1 - (2 * round) / situation.horizon);
    const odds = 8 * theirs.level * situation.ladder.reach + 2 * urgencyOf(situation) - 4 * timeLeft;
    return luck(situation, "accept") < 1 / (1 + Math.exp(-odds));
  };

  const remarks = (situation: Situation): Remarks | undefined => {
    if (situation.view.table.turnCount > 1) return undefined;
    if (cues === "misleading") return { says: cueFor(0, -0.1) };
    return { says: cueFor(urgencyOf(situation), stanceOf(situation)), tellPriority: topPriority(situation) };
  };

  return compose({ bid: aimingAt(level), settles, remarks: cues === "muted" ? undefined : remarks });
}

function cueFor(urgency: number, stance: number): string {
  const pace = urgency > 0.5 ? "I would like to settle this soon." : "I am in no hurry.";
  if (stance === 0) return pace;
  return `${pace} ${stance > 0 ? "I am flexible." : "I do not expect to move much."}`;
}
