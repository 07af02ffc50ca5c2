// Works the limits and targets that a user gives in words into their mandate.
import { distinct } from "../base/lists.ts";
import { directionFrom, withUnits } from "../deal/complete-mandate.ts";
import type { Context } from "../deal/context.ts";
import { isOptionTerm, type NumberTerm, type OptionTerm, type Term } from "../deal/mandate.ts";
import { own } from "../deal/terms.ts";
import { isComparable } from "./deeds.ts";
import { changed, mainTermOf, type Party, usualDirection } from "./party.ts";
import { BOUNDS, figuresAs, type LabelledFigure, type Said } from "./said.ts";

const DIRECTIONS: Partial<Record<LabelledFigure["role"], "low" | "high">> = { max: "low", min: "high" };

export function withWishes(party: Party, context: Context, { said, turn }: { said: Said; turn: number }): Party {
  const listed = figuresAs(said, "list").find(({ term }) => term === mainTermOf(context))?.value;
  const listPrice = party.mandate.listPrice ?? (typeof listed === "number" ? listed : undefined);
  const discounts = figuresAs(said, "limit-off").flatMap((one) =>
    boundFrom(one, context, context.listPrice ?? listPrice),
  );
  const wishes = [...discounts, ...figuresAs(said, ...BOUNDS, "target", "beyond")];
  if (wishes.length === 0 && listPrice === party.mandate.listPrice) return party;

  const terms = new Map(Object.entries(party.mandate.terms));
  const limitTurns = new Map(Object.entries(party.limitTurns));
  for (const name of distinct(wishes.flatMap(({ term }) => term ?? []))) {
    const its = { sentences: [], figures: wishes.filter(({ term }) => term === name) };
    const [known, options] = [terms.get(name), own(context.issues, name)];
    const term = Array.isArray(options)
      ? withOptions(known, options, its)
      : withNumbers(known, usualDirection(context, party.role, name), its, name === mainTermOf(context));
    if (!term) continue;
    terms.set(name, term);
    if (figuresAs(its, ...BOUNDS).length > 0) limitTurns.set(name, turn);
  }
  const listing = listPrice === undefined ? {} : { listPrice };
  const mandate = withUnits({ ...party.mandate, ...listing, terms: Object.fromEntries(terms) }, context);
  return changed(party, { mandate, limitTurns: Object.fromEntries(limitTurns) });
}

/** The price that is left when a discount is taken off. */
export function priceAfter({ kind, written }: LabelledFigure, price: number): number {
  return kind === "percent" ? (price * (100 - Number(written))) / 100 : price - Number(written);
}

/** "Never discount more than 15%" is a limit on the price, once the list price is known. */
function boundFrom(figure: LabelledFigure, context: Context, list: number | undefined): LabelledFigure[] {
  return list === undefined
    ? []
    : [{ ...figure, role: "min", term: mainTermOf(context), value: priceAfter(figure, list) }];
}

function withNumbers(
  known: Term | undefined,
  usual: "low" | "high" | undefined,
  said: Said,
  isMain: boolean,
): Term | undefined {
  if (known && isOptionTerm(known)) return known;
  // "No more than $200 for shipping" leaves the limit on a price of thousands alone.
  const size = known?.limit ?? known?.target ?? Math.max(...said.figures.map(({ value }) => Number(value)));
  const figures = said.figures.filter(({ value }) => !isMain || isComparable(value, size));
  const amountOf = (figure: LabelledFigure | undefined): number | undefined =>
    figure ? Number(figure.value) : undefined;
  const target = amountOf(figures.findLast(({ role }) => role === "target")) ?? known?.target;
  const settled = known?.limit === undefined ? usual : known.prefer;
  // "Nothing under 50" from a buyer is about something else.
  const bounds = figures.filter(
    ({ role }) =>
      role === "limit" || (DIRECTIONS[role] !== undefined && (settled ?? DIRECTIONS[role]) === DIRECTIONS[role]),
  );
  // "My limit is now 1,800, not 1,950" names the old one too.
  const bound = bounds.findLast(({ value }) => value !== known?.limit) ?? bounds.at(-1);
  const prefer =
    settled ?? DIRECTIONS[bound?.role ?? "limit"] ?? directionFrom(target, amountOf(bound)) ?? known?.prefer;
  if (prefer === undefined && target === undefined) return known;
  const limit = prefer === undefined ? undefined : (amountOf(bound) ?? known?.limit);
  return { ...known, prefer: prefer ?? "low", target, limit } satisfies NumberTerm;
}

function withOptions(known: Term | undefined, options: readonly string[], said: Said): OptionTerm {
  const term: OptionTerm =
    known && isOptionTerm(known) ? known : { options: Object.fromEntries(options.map((one) => [one, 0])) };
  const wish = figuresAs(said, "target")[0]?.value ?? term.target;
  const musts = figuresAs(said, ...BOUNDS);
  // Options are usually listed in order, so "at least a year" rules out those before it.
  const allows = ({ role, value }: LabelledFigure, option: string): boolean => {
    const step = options.indexOf(option) - options.indexOf(String(value));
    const toward = Math.sign(options.indexOf(String(wish ?? value)) - options.indexOf(String(value)));
    return step === 0 || Math.sign(step) === (toward || (role === "min" ? 1 : role === "max" ? -1 : 0));
  };
  const ruledOut =
    musts.length === 0 ? (term.never ?? []) : options.filter((one) => !musts.some((must) => allows(must, one)));
  const never = distinct([...ruledOut, ...figuresAs(said, "beyond").map(({ value }) => String(value))]);
  return { ...term, ...(typeof wish === "string" && { target: wish }), ...(never.length > 0 && { never }) };
}
