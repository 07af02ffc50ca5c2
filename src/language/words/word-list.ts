/** The words of a list that is written with white space between them. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Turns `{ meaning: "its words" }` round, so that a word finds its meaning. */
export function meanings<Meaning extends string>(
  lists: Readonly<Record<Meaning, string>>,
): ReadonlyMap<string, Meaning> {
  const entries = Object.entries(lists) as [Meaning, string][];
  return new Map(entries.flatMap(([meaning, list]) => [...wordSet(list)].map((word) => [word, meaning] as const)));
}
