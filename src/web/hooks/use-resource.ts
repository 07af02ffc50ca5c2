import { useEffect, useRef, useState } from "preact/hooks";
import { changes } from "../api/live.ts";
import { hasCode } from "../api/request.ts";

/** A burst of changes leads to one fetch. */
const SETTLE_MS = 60;

export interface Resource<T> {
  /** The last good answer. It stays through a failed fetch, unless the thing itself is gone. */
  readonly value: T | undefined;
  readonly error: unknown;
  reload(): Promise<void>;
}

/** Fetches now, when `version` changes, and when the server reports a change that `concerns` it. */
export function useResource<T>(
  load: () => Promise<T>,
  version: unknown,
  concerns: (id: string, value: T | undefined) => boolean = () => false,
): Resource<T> {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  const fetches = useRef({ started: 0, shown: 0 }).current;

  async function reload(): Promise<void> {
    const number = ++fetches.started;
    const outcome = await load().then(
      (value) => ({ value, error: undefined }),
      (error: unknown) => (hasCode(error, "not_found") ? { value: undefined, error } : { error }),
    );
    if (number < fetches.shown) return;
    fetches.shown = number;
    setState((before) => ({ ...before, ...outcome }));
  }

  const latest = useRef({ reload, concerns, state });
  latest.current = { reload, concerns, state };
  useEffect(() => void latest.current.reload(), [version]);
  useEffect(() => {
    let timer: number | undefined;
    const stop = changes.listen((id) => {
      if (id !== undefined && !latest.current.concerns(id, latest.current.state.value)) return;
      timer ??= window.setTimeout(() => {
        timer = undefined;
        void latest.current.reload();
      }, SETTLE_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return { value: state.value, error: state.error, reload };
}
