/**
 * The function, with each result kept for as long as its argument lives. Mandates, terms and turns are never changed in
 * place, so a kept result equals a fresh one.
 */
export function memoised<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const kept = results.get(key);
    if (kept !== undefined) return kept;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}
