import { type Batch, JUDGE_NAME, type Trouble } from "./host.ts";
import { isPassing } from "./outcome.ts";
import type { StudyCell } from "./schedule.ts";

/** Counts a study's errors, and notices when an agent is out of reach. */
export interface TroubleLog {
  add(trouble: Trouble): void;
  /** Takes in a batch that has just been played. */
  follow(batch: Batch, cell: StudyCell): void;
  /** The error of an agent that is not worth waiting for. At the end, that is also one that never played. */
  unreached(isAtEnd: boolean): Trouble | undefined;
  all(): (Trouble & { readonly games: number })[];
}

/** Games in a row that an agent may be out of reach before the run stops: fewer if it has never been reached. */
const PATIENCE = { reached: 20, neverReached: 8 };

/** `onFirst` hears of each agent's first error of a kind, as soon as it happens. */
export function troubleLog(onFirst?: (trouble: Trouble) => void): TroubleLog {
  const counts = new Map<string, Trouble & { games: number }>();
  const streaks = new Map<string, { readonly games: number; readonly latest: Trouble }>();
  const reached = new Set<string>();
  /** Once set, no more games are started, so a game in flight that ends well must not unset it. */
  let givenUpOn: Trouble | undefined;
  const keyOf = ({ kind, effect, agent }: Trouble): string => `${kind} ${effect} ${agent}`;
  const add = (trouble: Trouble): void => {
    const key = keyOf(trouble);
    const counted = counts.get(key) ?? { ...trouble, games: 0 };
    counts.set(key, { ...counted, games: counted.games + 1 });
  };
  const lengthenStreak = (latest: Trouble): void => {
    const games = (streaks.get(latest.agent)?.games ?? 0) + 1;
    streaks.set(latest.agent, { games, latest });
    if (games >= (reached.has(latest.agent) ? PATIENCE.reached : PATIENCE.neverReached)) givenUpOn ??= latest;
  };
  return {
    add,
    follow({ troubles }, cell) {
      for (const trouble of troubles) {
        if (!counts.has(keyOf(trouble))) onFirst?.(trouble);
        add(trouble);
      }
      const latest = troubles.find(({ kind }) => isPassing(kind));
      if (latest) return lengthenStreak(latest);
      for (const name of [...cell.agents.map((spec) => spec.name), JUDGE_NAME]) {
        reached.add(name);
        streaks.delete(name);
      }
    },
    unreached: (isAtEnd) =>
      givenUpOn ??
      (isAtEnd ? [...streaks.values()].find(({ latest }) => !reached.has(latest.agent))?.latest : undefined),
    all: () => [...counts.values()],
  };
}
