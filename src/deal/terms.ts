/** A number in the term's own unit (money in major units, as people write it), or the name of an option. */
export type Value = number | string;

/** The terms of an offer or a deal, by name. */
export type Terms = Readonly<Record<string, Value>>;

/** A party to a negotiation, such as "buyer". */
export type Role = string;

/** Names come from outside, so one like "constructor" must not find something on the prototype. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;
}

/** Whether `whole` holds every term of `part`, at the same value. */
export function includesTerms(whole: Terms, part: Terms): boolean {
  for (const name in part) if (whole[name] !== part[name]) return false;
  return true;
}

export function sameTerms(a: Terms, b: Terms): boolean {
  return includesTerms(a, b) && includesTerms(b, a);
}

/** The names that both hold, at different values. */
export function differingTerms(a: Terms, b: Terms): string[] {
  return Object.keys(a).filter((name) => Object.hasOwn(b, name) && a[name] !== b[name]);
}

export function filterTerms(terms: Terms, keep: (name: string) => boolean): Terms {
  return Object.fromEntries(Object.entries(terms).filter(([name]) => keep(name)));
}
