import type { PartialMandate } from "../../deal/mandate.ts";

/** The mandate of a party that scores so much for each item it gets. A division's terms are the first role's share. */
export function mandateOfPoints(
  items: Readonly<Record<string, number>>,
  pointsEach: (item: string) => number,
  isFirstRole: boolean,
): PartialMandate {
  const terms = Object.entries(items).map(([item, count]) => {
    const worths = Array.from({ length: count + 1 }, (_, taken) => [
      taken,
      pointsEach(item) * (isFirstRole ? taken : count - taken),
    ]);
    return [item, { options: Object.fromEntries(worths) }];
  });
  return { terms: Object.fromEntries(terms) };
}
