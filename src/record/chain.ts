/** An immutable list that grows at the end without copying. Null is the empty list. */
export type Chain<T> = { readonly last: T; readonly earlier: Chain<T> } | null;

export function extend<T>(chain: Chain<T>, item: T): NonNullable<Chain<T>> {
  return { last: item, earlier: chain };
}

/** The items, oldest first. */
export function toArray<T>(chain: Chain<T>): T[] {
  const items: T[] = [];
  for (let link = chain; link !== null; link = link.earlier) items.push(link.last);
  return items.reverse();
}

export function findLatest<T>(chain: Chain<T>, matches: (item: T) => boolean): T | undefined {
  for (let link = chain; link !== null; link = link.earlier) if (matches(link.last)) return link.last;
  return undefined;
}
