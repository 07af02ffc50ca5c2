import { InputError } from "../base/errors.ts";
import { foreignTermsOf, misfitsOf } from "../deal/limits.ts";
import { type PriceBasis, priceBasisOf } from "../deal/quote/basis.ts";
import { priceUnder, quoteAt } from "../deal/quote/price.ts";
import { EMPTY_QUOTE, PRICE_LINE, type Quote, type QuoteLine, withoutLines } from "../deal/quote/quote.ts";
import { differingTerms, sameTerms, type Terms } from "../deal/terms.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import { toArray } from "../record/chain.ts";
import type { Event } from "../record/events.ts";
import { mandateOf, messagesOf, type Negotiation, reduce } from "../record/negotiation.ts";
import { type Correction, turnOfReading } from "../record/reading.ts";
import { choicesOf, latestOfferTo } from "../record/table.ts";
import { partyOf, type Turn } from "../record/turn.ts";
import { type Change, emit } from "./change.ts";
import { edited, refuseUnknownNames } from "./edit-lines.ts";
import { refuseIfClosed } from "./endings.ts";
import { heardAs } from "./incoming.ts";
import { theirQuotes } from "./worksheet.ts";

/** Puts the reading of a side's latest message right, by default theirs. Only what the correction names is changed. */
export function correctReading(given: Change, correction: Correction, speaker?: string): Change {
  const { opened, table, consents } = given.state;
  const isOurDoing =
    table.end?.how === "agreed"
      ? consents[0]?.state === "approved"
      : toArray(given.state.turns).some((turn) => turn.act === "quit" && partyOf(turn) === opened.role);
  // A misread "stop" or "yes" of theirs can be put right. The user's own decision is not undone here.
  if (isOurDoing && speaker === undefined) refuseIfClosed(given.state);
  const isOurs = speaker === opened.role;
  const latest = messagesOf(given.state).findLast(({ turn }) => (turn.speaker === opened.role) === isOurs);
  if (!latest) throw new InputError("nothing_to_correct", "They have not written yet, so there is nothing to correct.");
  const { index } = latest;
  const corrections = [...(latest.turn.corrections ?? []), correction];
  const corrected = (turn: Turn, notes: Negotiation["notes"]): Event => ({
    type: "corrected",
    index,
    turn: { ...turn, corrections },
    at: given.now,
    ...(notes && { notes }),
  });
  const { readAs, ...rest } = correction;
  const chosen = readAs === undefined ? undefined : chosenReading(given.state, latest.turn, readAs);
  const event = chosen && corrected(chosen.turn, chosen.notes);
  if (event && Object.values(rest).every((value) => value === undefined)) return emit(given, event);
  const state = event ? reduce(given.state, event) : given.state;
  const theirs = chosen?.turn ?? latest.turn;

  const { offer, act = offer && "offer", waive = [], lines = [], clauses = [], months, quantity } = correction;
  const mandate = mandateOf(state);
  if (
    offer &&
    (foreignTermsOf(mandate, offer).length > 0 || misfitsOf(mandate, offer).some(({ value }) => Number(value) < 0))
  ) {
    throw new InputError("invalid_terms", `${describeObstacle(mandate, state.table.context, offer)}.`);
  }
  const editsLines = waive.length + lines.length + clauses.length > 0 || (months ?? quantity) !== undefined;
  if (isOurs && editsLines)
    throw new InputError("invalid_terms", "Only their messages have lines. For yours, give the terms.");
  const { expiresAt } = correction;
  const confirmsAll = !editsLines && act === undefined && correction.expiresAt === undefined;
  const settlesMove = act !== undefined || confirmsAll;
  const moved = {
    ...(settlesMove ? withMove(theirs, act, offer) : theirs),
    ...(correction.expiresAt !== undefined && { expiresAt: expiresAt ?? undefined }),
  };
  if (moved.act === "offer" && Object.keys(moved.offer ?? {}).length === 0) {
    throw new InputError("invalid_terms", "Say which terms they offered.");
  }
  if (isOurs) return emit(given, corrected(moved, state.notes));
  const id = `${messagesOf(state).findIndex((message) => message.index === index) + 1}.${corrections.length}`;
  const turn = withQuotes(state, moved, correction, { settlesMove, confirmsAll, id });
  return emit(given, corrected(turn, turn.unclear ? state.notes : null));
}

/** Their message under one of its likely readings. The stored reading keeps the others, so the user can pick again. */
function chosenReading(state: Negotiation, turn: Turn, readAs: number): ReturnType<typeof heardAs> {
  const { text, at, isDated, sender, recipient, unread, given, reading } = turn;
  const choice = reading?.likely?.choices[readAs - 1]?.reading;
  if (!choice) throw new InputError("unknown_option", `Their message has no likely reading ${readAs}.`);
  const heard = heardAs(state, text, { ...choice, likely: reading?.likely });
  return { ...heard, turn: { ...heard.turn, at, isDated, sender, recipient, unread, given } };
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
  { settlesMove, confirmsAll, id }: { settlesMove: boolean; confirmsAll: boolean; id: string },
): Turn {
  const basis = priceBasisOf(state.table.context);
  const standing = choicesOf(latestOfferTo(state.table, state.opened.role));
  const read = turn.unclear ? turn.reading : turn.act === "offer" ? turn : undefined;
  const offers = read?.offer ? [read.offer, ...(read.packages ?? [])] : standing;
  const known = theirQuotes(state);
  // Terms that are just one of their options leave that option alone.
  const place =
    correction.offer && !turn.packages && known.length > 1
      ? standing.findIndex((one) => sameTerms(one, turn.offer ?? {}))
      : -1;
  const given = place >= 0 ? known.slice(place, place + 1) : known.length > 0 ? known : [EMPTY_QUOTE];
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
    option === undefined || option === index + 1 ? edited(quote, correction, basis, id) : quote,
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
