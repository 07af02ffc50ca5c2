import { InputError } from "../base/errors.ts";
import { foreignTermsOf, misfitsOf } from "../deal/limits.ts";
import { type PriceBasis, priceBasisOf } from "../deal/quote/basis.ts";
import { costOf } from "../deal/quote/cost.ts";
import { priceUnder, quoteAt } from "../deal/quote/price.ts";
import { EMPTY_QUOTE, PRICE_LINE, type Quote, type QuoteLine, withoutLines } from "../deal/quote/quote.ts";
import { differingTerms, type Terms } from "../deal/terms.ts";
import { toArray } from "../record/chain.ts";
import { mandateOf, type Negotiation } from "../record/negotiation.ts";
import { type Correction, type LineEdit, turnOfReading } from "../record/reading.ts";
import { choicesOf, latestOfferTo } from "../record/table.ts";
import { isPrivate, partyOf, type Turn } from "../record/turn.ts";
import { type Change, emit } from "./change.ts";
import { refuseIfClosed } from "./endings.ts";
import { describeObstacle } from "./explain.ts";
import { theirQuotes } from "./worksheet.ts";

/** Puts the reading of their latest message right. Only what the correction names is changed. */
export function correctReading(change: Change, correction: Correction): Change {
  const { state } = change;
  const isOurDoing =
    state.table.end?.how === "agreed"
      ? state.consents[0]?.state === "approved"
      : toArray(state.turns).some((turn) => turn.act === "quit" && partyOf(turn) === state.opened.role);
  // A misread "stop" or "yes" of theirs can be put right. The user's own decision is not undone here.
  if (isOurDoing) refuseIfClosed(state);
  const turns = toArray(state.turns);
  const index = turns.findLastIndex((turn) => !isPrivate(turn) && !turn.expired && turn.speaker !== state.opened.role);
  const theirs = turns[index];
  if (!theirs) throw new InputError("nothing_to_correct", "They have not written yet, so there is nothing to correct.");

  const { offer, act = offer && "offer", waive = [], lines = [], clauses = [], months, quantity } = correction;
  const mandate = mandateOf(state);
  if (
    offer &&
    (foreignTermsOf(mandate, offer).length > 0 || misfitsOf(mandate, offer).some(({ value }) => Number(value) < 0))
  ) {
    throw new InputError("invalid_terms", `${describeObstacle(mandate, state.table.context, offer)}.`);
  }
  const editsLines = waive.length + lines.length + clauses.length > 0 || (months ?? quantity) !== undefined;
  const settlesMove = act !== undefined || !editsLines;
  const moved = settlesMove ? withMove(theirs, act, offer) : theirs;
  if (moved.act === "offer" && Object.keys(moved.offer ?? {}).length === 0) {
    throw new InputError("invalid_terms", "Say which terms they offered.");
  }
  const turn = withQuotes(state, moved, correction, settlesMove, !editsLines && act === undefined);
  return emit(change, { type: "corrected", index, turn, ...(turn.unclear && state.notes && { notes: state.notes }) });
}

/** The turn as it was read, which a doubt may have kept off the table, with the act and the terms that are named. */
function withMove({ unclear, ...theirs }: Turn, act: Turn["act"], offer: Terms | undefined): Turn {
  const { speaker, text, reading } = theirs;
  const {
    unclear: _,
    quotes: _read,
    ...asRead
  }: Turn = unclear && reading ? turnOfReading(speaker, text, reading) : theirs;
  const turn = { ...theirs, ...asRead };
  if (act === undefined) return turn;
  const { offer: terms, packages, about, ...rest } = turn;
  if (act !== turn.act) return { ...rest, act, standsAlone: true, ...(offer && { offer }) };
  return { ...turn, ...((terms ?? offer) && { offer: { ...terms, ...offer } }) };
}

function withQuotes(
  state: Negotiation,
  turn: Turn,
  correction: Correction,
  settlesMove: boolean,
  confirmsAll: boolean,
): Turn {
  const basis = priceBasisOf(state.table.context);
  const standing = choicesOf(latestOfferTo(state.table, state.opened.role));
  const read = turn.unclear ? turn.reading : turn.act === "offer" ? turn : undefined;
  const offers = read?.offer ? [read.offer, ...(read.packages ?? [])] : standing;
  const known = theirQuotes(state);
  const given = known.length > 0 ? known : [EMPTY_QUOTE];
  const { option } = correction;
  if (option !== undefined && option > given.length)
    throw new InputError("unknown_option", `They have given no option ${option}.`);
  refuseUnknownNames(
    given.flatMap(({ lines, clauses }) => [...lines, ...clauses]),
    correction.waive ?? [],
  );
  refuseUnknownNames(
    given.flatMap(({ clauses }) => clauses),
    (correction.clauses ?? []).flatMap(({ id }) => id ?? []),
  );
  const before = given.map((quote, index) => {
    const sure = confirmsAll
      ? confirmed(quote, () => true)
      : settlesMove
        ? confirmed(quote, ({ id }) => id === PRICE_LINE)
        : quote;
    return turn.unclear
      ? sure
      : quoteAt(sure, basis, { ...(turn.act === "accept" ? state.table.handshake?.terms : offers[index]) });
  });
  const quotes = before.map((quote, index) =>
    option === undefined || option === index + 1 ? edited(quote, correction, basis, state.sequence) : quote,
  );
  // A line that is one of the terms, as the price is, changes that term with it.
  const changes = quotes.map((quote, index) => {
    const [was, is] = [termsOfQuote(before[index] ?? EMPTY_QUOTE, basis), termsOfQuote(quote, basis)];
    const gone = Object.keys(was).filter((name) => !(name in is) && name !== basis.term);
    const names = [...differingTerms(is, was), ...Object.keys(is).filter((name) => !(name in was))];
    return Object.fromEntries([...gone.map((name) => [name, 0]), ...names.map((name) => [name, is[name]])]);
  });
  const kept =
    quotes.some(({ lines, clauses }) => lines.length + clauses.length > 0) || known.length > 0 ? { quotes } : {};
  if (changes.every((some) => Object.keys(some).length === 0)) return { ...turn, ...kept };
  const [offer = {}, ...packages] = changes.map((some, index) => ({ ...offers[index], ...some }));
  const { unclear: _, ...rest } = turn;
  return { ...rest, ...kept, act: "offer", offer, standsAlone: true, ...(packages.length > 0 && { packages }) };
}

function termsOfQuote(quote: Quote, basis: PriceBasis): Terms {
  const price = priceUnder(quote, basis);
  return {
    ...Object.fromEntries(
      quote.lines.flatMap(({ term, amount }) => (term !== undefined && amount !== undefined ? [[term, amount]] : [])),
    ),
    ...(basis.term !== undefined && price !== undefined && { [basis.term]: price }),
    ...(basis.unitsTerm !== undefined && quote.quantity && { [basis.unitsTerm]: quote.quantity.count }),
    ...(basis.lengthTerm &&
      quote.length?.unit === basis.lengthTerm.unit && { [basis.lengthTerm.name]: quote.length.count }),
  };
}

/** These lines are as they were read, and what could not be placed among them is no part of the total. */
function confirmed(quote: Quote, isMeant: (line: QuoteLine) => boolean): Quote {
  const lines = quote.lines.map((line) => {
    const { isUnsure: _, ...sure } = line;
    return isMeant(line) ? sure : line;
  });
  return withoutLines({ ...quote, lines }, (line) => line.kind === "unplaced" && isMeant(line));
}

function isCalled(name: string | undefined, { id, label }: { id: string; label: string }): boolean {
  return name !== undefined && (id === name || label.toLowerCase() === name.toLowerCase());
}

function refuseUnknownNames(named: readonly { id: string; label: string }[], names: readonly string[]): void {
  const all = named.filter(({ id }) => id !== PRICE_LINE);
  const unknown = names.find((name) => !all.some((line) => isCalled(name, line)));
  if (unknown === undefined) return;
  const known = all.map(({ label }) => `"${label.toLowerCase()}"`).join(", ") || "none";
  throw new InputError("unknown_extra", `They added nothing called "${unknown}". Added so far: ${known}.`);
}

function edited(
  quote: Quote,
  { waive = [], lines = [], clauses = [], months, quantity }: Correction,
  basis: PriceBasis,
  sequence: number,
): Quote {
  const isWaived = (line: { id: string; label: string }): boolean =>
    line.id !== PRICE_LINE && waive.some((name) => isCalled(name, line));
  const rest: Quote = {
    ...withoutLines(quote, isWaived),
    clauses: [
      ...quote.clauses
        .filter((clause) => !isWaived(clause))
        .map((clause) => ({ ...clause, label: clauses.find(({ id }) => isCalled(id, clause))?.label ?? clause.label })),
      ...clauses
        .filter(({ id }) => id === undefined)
        .map(({ label }, index) => ({ id: `c${sequence}.${index}`, label })),
    ],
    ...(months !== undefined && { length: { count: months, unit: "month" as const } }),
    ...(quantity !== undefined && { quantity: { ...quote.quantity, count: quantity } }),
  };
  const { statedTotal, ...changed } = lines.reduce<Quote>(
    (sofar, edit, index) => withEdit(sofar, edit, `u${sequence}.${index}`),
    rest,
  );
  // A difference to their total is settled by whatever edit makes the lines add up to it.
  const agreed = withoutLines(changed, ({ kind }) => kind === "difference");
  if (statedTotal === undefined) return changed;
  const { total } = costOf(agreed, basis);
  if (total === statedTotal) return { ...agreed, statedTotal };
  const left = changed.lines.map((line) =>
    line.kind === "difference" && total !== null ? { ...line, amount: Number((statedTotal - total).toFixed(3)) } : line,
  );
  return agreed.lines.length < changed.lines.length ? { ...changed, lines: left, statedTotal } : changed;
}

function withEdit(quote: Quote, edit: LineEdit, newId: string): Quote {
  const { id, label, months, freeMonths, of, ...fields } = edit;
  const earlier = quote.lines.find(
    (line) => isCalled(id ?? label, line) || (edit.kind === "price" && line.id === PRICE_LINE),
  );
  if (!earlier && id !== undefined && id !== PRICE_LINE)
    throw new InputError("unknown_extra", `There is no line "${id}".`);
  if (!earlier && (edit.amount ?? edit.percent ?? undefined) === undefined) {
    throw new InputError(
      "invalid_terms",
      `There is no line "${id ?? label ?? ""}". To add one, give its amount or its percentage.`,
    );
  }
  const inMonths = (count: number | null | undefined): QuoteLine["lasts"] | null =>
    typeof count === "number" ? { count, unit: "month" } : count;
  const targets = of?.map((name) => {
    const target = quote.lines.find((line) => isCalled(name, line));
    if (!target) throw new InputError("unknown_extra", `There is no line "${name}" to take a percentage of.`);
    return target.id;
  });
  const isPrice = id === PRICE_LINE || edit.kind === "price";
  const { isUnsure: _, ...base }: QuoteLine = earlier ?? {
    id: isPrice ? PRICE_LINE : newId,
    kind: isPrice ? "price" : "fee",
    label: label ?? edit.kind ?? "fee",
  };
  const named = {
    // An amount takes the place of a percentage, and the reverse.
    ...(typeof edit.amount === "number" && { percent: null, ofPrice: null }),
    ...(typeof edit.percent === "number" && { amount: null, ofPrice: null }),
    ...(base.kind === "unplaced" && { kind: "fee", label: base.label.replaceAll('"', "") }),
    ...(!earlier &&
      edit.kind === "tax" && { of: quote.lines.filter(({ kind }) => kind !== "tax").map((line) => line.id) }),
    ...Object.fromEntries(
      Object.entries({
        ...fields,
        label: id && label,
        lasts: inMonths(months),
        free: inMonths(freeMonths),
        of: of && targets,
      }).filter(([, value]) => value !== undefined),
    ),
  };
  const line = Object.fromEntries(
    Object.entries({ ...base, ...named }).filter(([, value]) => value !== null && value !== false),
  ) as unknown as QuoteLine;
  if (!earlier) return { ...quote, lines: isPrice ? [line, ...quote.lines] : [...taxing(quote, line), line] };
  return { ...quote, lines: quote.lines.map((other) => (other === earlier ? line : other)) };
}

/** A tax that is on every charge so far is on a new one too. */
function taxing(quote: Quote, added: QuoteLine): QuoteLine[] {
  const charges = quote.lines.filter(({ kind }) => kind === "price" || kind === "fee");
  const isOnAll = ({ kind, of, amount }: QuoteLine): boolean =>
    kind === "tax" && amount === undefined && charges.every(({ id }) => of?.includes(id));
  return quote.lines.map((line) =>
    added.kind === "fee" && isOnAll(line) ? { ...line, of: [...(line.of ?? []), added.id] } : line,
  );
}
