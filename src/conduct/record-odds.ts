// The reader labels a figure from the words alone. Most messages are honest, so where it is torn between roles, the one
// that the record bears out is the likelier (Bayes's rule). Words that plainly claim a falsehood outweigh these odds.
import { gather } from "../base/lists.ts";
import { isOptionTerm } from "../deal/mandate.ts";
import { own, type Terms, type Value } from "../deal/terms.ts";
import type { StatementTag, ValueRole } from "../reading/statements/labels.ts";
import type { SaidValue, Statements } from "../record/statements.ts";
import type { Table } from "../record/table.ts";
import { isByUser, isPrivate, type Turn } from "../record/turn.ts";
import { commits, type Deed, isComparable, isSame } from "./deeds.ts";
import { PERIOD_FACTORS, roundsTo } from "./known-sums.ts";
import { knowledgeOf, mainTermOf, type Party } from "./party.ts";
import { FACTS, PROPOSALS } from "./said.ts";

/** How likely it is that a figure would have this value if it had this role. Only the ratios count. */
export type RoleOdds = (value: SaidValue, terms: Terms, role: ValueRole) => number;

const ODDS = { false: 0.04, unusual: 0.15, neutral: 0.5, fitting: 1, theMove: 8 };
const NOT_IN_REPORTS: readonly ValueRole[] = ["offer", "stretch", "approve", "delegate"];
const NOT_IN_PUBLIC: readonly ValueRole[] = ["suggest", "approve", "delegate"];
/** How many of a party's turns, and of a message's figures, are looked at. */
const RECENT = 12;

export type TagOdds = Readonly<Partial<Record<StatementTag | "extra", number>>>;

/** The model's data is far richer in these than real messages are, so it gives them too high a chance, by these odds. */
export function tagOddsFor(turn: Turn): TagOdds {
  if (isByUser(turn)) return { stop: 0.5 };
  return isPrivate(turn)
    ? { "they-final": 0.1, "no-deal": 0.4, "over-limit": 0.2 }
    : { stop: 0.25, yes: 0.4, extra: 0.6 };
}

export const EVEN_ODDS: RoleOdds = () => 1;

export function oddsFor(turn: Turn, statements: Statements, self: Party, other: Party, table: Table): RoleOdds {
  if (isByUser(turn) || statements.sentences.every(({ values }) => values.length === 0)) return EVEN_ODDS;
  const isReport = isPrivate(turn);
  const price = mainTermOf(table.context) ?? "";
  const [ours, theirs] = [valuesPutBy(self.deeds), valuesPutBy(other.deeds)];
  const list = table.context.listPrice ?? self.mandate.listPrice;
  const taken = turn.act === "accept" ? table.offers.find(({ by }) => by !== self.role)?.terms : undefined;
  const move = [taken, turn.offer, ...(turn.packages ?? [])].flatMap((terms) => Object.values<Value>(terms ?? {}));
  const isData = turn.act !== undefined || turn.offer !== undefined;
  const wishes = gather(Object.values(self.mandate.terms), (term) => [
    term.target,
    isOptionTerm(term) ? undefined : term.limit,
  ]);
  const known = gather(knowledgeOf(self), ({ said }) => said.figures.map(({ value }) => value));
  const saysYes = statements.sentences.some(({ tags, unsure }) => tags.includes("yes") || unsure?.yes);
  const usual =
    own(turn.offer, price) ?? own(table.offers[0]?.terms, price) ?? list ?? wishes.find((one) => one !== undefined);
  const beside = gather(statements.sentences, ({ values }) => values).slice(0, 2 * RECENT);

  return (said, terms, role) => {
    const isAmong = (values: readonly (Value | undefined)[]): boolean =>
      values.some((value) => [said.value, ...Object.values(terms)].some((one) => isSame(one, value, said.isRough)));
    const when = (isTrue: boolean, otherwise = ODDS.false): number => (isTrue ? ODDS.fitting : otherwise);
    const isPart = (): boolean =>
      isWorkedFrom(
        said,
        beside,
        [...move, ...ours.slice(-4), ...theirs.slice(-4), list, ...(isReport ? wishes : [])],
        usual,
      );
    if ((isReport ? NOT_IN_REPORTS : NOT_IN_PUBLIC).includes(role)) return ODDS.false / 100;
    if (role === "theirs" || role === "theirs-old") return when(isAmong([...theirs, list]));
    if (role === "ours" || role === "ours-old") return when(isAmong([...ours, list]));
    // Whoever says that a value was agreed mostly puts it in the offer too.
    if (role === "agreed" && isAmong(move)) return ODDS.theMove / 3;
    if (role === "agreed")
      return when(
        isAmong([...Object.values({ ...table.settled, ...table.handshake?.terms }), ...(isReport ? [] : theirs)]),
        2 * ODDS.false,
      );
    if (role === "worked" || role === "moved-us" || role === "moved-them" || role === "room")
      return when(isPart(), ODDS.unusual);
    if (role === "list") return when(isAmong([list, ours[0], theirs[0]]), ODDS.unusual);
    if (FACTS.some((one) => one === role)) return when(isAmong(known), self.isKnown ? 2 * ODDS.false : ODDS.unusual);
    if (role === "other")
      return Object.keys(terms).length > 0 && (said.kind !== "bare" || said.unit || isAmong(move))
        ? ODDS.unusual
        : ODDS.fitting;
    if (role === "max" || role === "min" || role === "limit")
      return isAmong(wishes) ? (isAmong(move) ? ODDS.theMove / 3 : ODDS.fitting) : ODDS.unusual;
    if (role === "beyond") return isAmong(theirs) ? ODDS.neutral : ODDS.unusual;
    if (!PROPOSALS.some((one) => one === role)) return ODDS.neutral;
    if (isAmong(move)) return ODDS.theMove;
    const amount = own(terms, price);
    if (amount !== undefined && !isNearer(amount, beside, usual) && isPart()) return ODDS.false / 4;
    if ((isData && !isAmong(theirs)) || Object.keys(terms).length === 0) return ODDS.unusual;
    // Nobody offers their price beside a better one.
    const isBesideOffer = beside.some(
      (one) => one !== said && one.role === "offer" && one.value !== said.value && isComparable(one.value, said.value),
    );
    return amount !== undefined && isAmong(theirs) && !saysYes
      ? ODDS.false / (isBesideOffer || isData ? 25 : 1)
      : isAmong(ours)
        ? ODDS.neutral
        : ODDS.fitting;
  };
}

function valuesPutBy(deeds: readonly Deed[]): Value[] {
  const offers = deeds.filter(commits);
  return gather([...offers.slice(0, 1), ...offers.slice(-RECENT)], ({ stated, choices }) =>
    [stated, ...choices.slice(1)].flatMap(Object.values<Value>),
  );
}

/** Whether no other sum of the message is much nearer to the going price. */
function isNearer(amount: Value, beside: readonly SaidValue[], usual: Value | undefined): boolean {
  const gap = (value: Value): number => Math.abs(Math.log(Number(value) / Number(usual)));
  return (
    usual === undefined ||
    (isComparable(amount, usual) && beside.every(({ value }) => !(gap(value) < gap(amount) - 0.1)))
  );
}

/** Whether a figure is a gap, a share or a multiple of the message's other figures and the offers. */
function isWorkedFrom(
  said: SaidValue,
  beside: readonly SaidValue[],
  offers: readonly (Value | undefined)[],
  usual: Value | undefined,
): boolean {
  const value = Number(said.value);
  const others = beside.filter((one) => one !== said && one.kind !== "percent").map((one) => one.value);
  const sums = [...others, ...offers].filter((one): one is number => typeof one === "number" && one !== value);
  const is = (real: number): boolean => roundsTo(real, value, said.isRough);
  if (said.kind === "percent")
    return sums.some((a) => sums.some((b) => Math.abs((100 * Math.abs(a - b)) / a - value) <= 0.5));
  const factors = [...PERIOD_FACTORS, ...others.map(Number)];
  const isRate = sums.some(
    (sum) => isComparable(sum, usual) && factors.some((by) => by > 1 && (is(sum / by) || is(sum * by))),
  );
  return isRate || sums.some((a) => sums.some((b) => a !== b && (is(a - b) || is(a + b) || is((a + b) / 2))));
}
