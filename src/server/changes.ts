import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "../desk/store.ts";
import type { Activity } from "../ledger/activity.ts";

const POLL_MS = 300;
/** A write is stamped when its request starts and by its own machine's clock, so the look back is generous. */
const LOOK_BACK_MS = 15 * 60_000;

export interface Changed {
  readonly id: string;
  /** How many events it now has. Null once it is deleted. */
  readonly sequence: number | null;
}

/** Changes to the ledger by anyone: this process, a command in a terminal, or another server. */
export interface Changes {
  /** Every change after this resolves is heard of, though several may come as one. Gives the way to stop. */
  subscribe(listener: (change: Changed) => void): Promise<() => void>;
  /** Tells of another writer's change sooner than the next poll would. */
  notice(change: { readonly id: string; readonly sequence: number }): void;
}

/** The database is polled only while someone listens. */
export function followChanges(store: Store, activity: Activity, onFailure: (error: unknown) => void): Changes {
  const listeners = new Set<(change: Changed) => void>();
  let following: { readonly ready: Promise<void>; readonly stop: AbortController } | undefined;
  let note = (_id: string, _sequence: number): void => {};

  const announce = (change: Changed): void => {
    for (const listener of listeners) listener(change);
  };

  async function follow(signal: AbortSignal): Promise<void> {
    const recent = (): ReturnType<Activity["since"]> =>
      activity.since(new Date(Date.parse(store.now()) - LOOK_BACK_MS).toISOString());
    const deleted = new Set(await activity.deleted());
    let known = new Map((await recent()).map(({ id, events }) => [id, events]));
    if (signal.aborted) return;
    note = (id, sequence) => {
      if (sequence <= (known.get(id) ?? 0) || deleted.has(id)) return;
      known.set(id, sequence);
      announce({ id, sequence });
    };

    async function poll(): Promise<void> {
      const rows = await recent();
      for (const { id, events } of rows) note(id, events);
      if (known.size > 2 * rows.length) known = new Map(rows.map(({ id, events }) => [id, known.get(id) ?? events]));
      if ((await activity.countDeleted()) === deleted.size) return;
      for (const id of await activity.deleted()) {
        if (!deleted.has(id)) announce({ id, sequence: null });
        deleted.add(id);
      }
    }

    async function keepPolling(): Promise<void> {
      const unsubscribe = store.subscribe((state) => note(state.opened.id, state.sequence));
      while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
        await poll().catch((error) => signal.aborted || onFailure(error));
      }
      unsubscribe();
    }
    void keepPolling();
  }

  return {
    notice: ({ id, sequence }) => following && note(id, sequence),
    async subscribe(listener) {
      const unsubscribe = (): void => {
        if (!listeners.delete(listener) || listeners.size > 0) return;
        following?.stop.abort();
        following = undefined;
      };
      listeners.add(listener);
      if (!following) {
        const stop = new AbortController();
        following = { stop, ready: follow(stop.signal) };
      }
      await following.ready.catch((error) => {
        unsubscribe();
        throw error;
      });
      return unsubscribe;
    },
  };
}
