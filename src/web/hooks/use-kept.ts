import { useState } from "preact/hooks";

/** The number changes when a kept shape does, so that an old one is never read. */
const PREFIX = "dealwright/1/";

/** State that outlives a reload, for what the user has typed and not yet handed in. `forget` puts it back to `initial`. */
export function useKept<T>(key: string, initial: T): [value: T, set: (value: T) => void, forget: () => void] {
  const [kept, setKept] = useState(() =>
    withStorage((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null") as T | null),
  );
  return [
    kept ?? initial,
    (value) => {
      setKept(value);
      withStorage((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)));
    },
    () => {
      setKept(null);
      withStorage((storage) => storage.removeItem(PREFIX + key));
    },
  ];
}

/** Forgets everything whose key starts so. */
export function forgetKept(start = ""): void {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX + start)) storage.removeItem(key);
  });
}

/** Storage may be full or forbidden. The page then works on, and only a reload forgets. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
