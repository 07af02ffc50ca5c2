import { InputError } from "../base/errors.ts";
import { formatTerms } from "../deal/context.ts";
import { foreignTermsOf } from "../deal/limits.ts";
import { isOptionTerm, isPayer, priceTermOf } from "../deal/mandate.ts";
import { type PriceBasis, priceBasisOf } from "../deal/quote/basis.ts";
import { PRICE_LINE, type QuoteLine, withoutLines } from "../deal/quote/quote.ts";
import type { Terms } from "../deal/terms.ts";
import type { Model } from "../models/model.ts";
import { describeObstacle } from "../policy/obstacle.ts";
import type { ReadingForm } from "../reading/form.ts";
import { gapDoubts } from "../reading/gap-doubts.ts";
import type { Reader } from "../reading/reader.ts";
import type { Setting } from "../reading/standpoint.ts";
import { applyTurn } from "../record/apply-turn.ts";
import type { ReadingNotes } from "../record/events.ts";
import { mandateOf, type Negotiation } from "../record/negotiation.ts";
import { type Reading, turnOfReading } from "../record/reading.ts";
import { otherRole } from "../record/table.ts";
import type { Turn } from "../record/turn.ts";
import { type Change, emit, withWarning } from "./change.ts";
import { withClosedTerms } from "./closed-terms.ts";

export const MAX_MESSAGE_LENGTH = 200_000;

const GIVEN_FIELDS: readonly string[] = ["act", "offer", "packages", "tentative", "expiresAt", "reading"];

/** A message from the other side. An agent may state its move as data too; the words must then agree with it. */
export interface Message
  extends Pick<
    Turn,
    "text" | "act" | "offer" | "packages" | "tentative" | "expiresAt" | "sender" | "recipient" | "unread"
  > {
  /** When it was written, as an ISO instant. A deadline in it counts from then. The default is now. */
  readonly at?: string;
  /** False if `at` is only when it was first recorded. */
  readonly isDated?: boolean;
  /** A reading of the text that was made elsewhere. It is checked like any other. */
  readonly reading?: ReadingForm;
}

/** Who reads their messages. */
export interface Readers {
  readonly reader: Reader;
  readonly model?: Model | undefined;
}

export function checkedText(text: string): string {
  if (text.trim() === "") throw new InputError("empty_message", "The message is empty.");
  if (text.length <= MAX_MESSAGE_LENGTH) return text;
  throw new InputError("too_large", `The message is longer than the limit of ${MAX_MESSAGE_LENGTH} characters.`);
}

/** A sender's clock can be wrong, but no message is from the future. */
export function writtenAt({ now }: Change, { at = now }: Pick<Message, "at">): string {
  return Date.parse(at) < Date.parse(now) ? new Date(at).toISOString() : now;
}

export function timeFieldsOf(change: Change, message: Pick<Message, "at" | "isDated">): Pick<Turn, "at" | "isDated"> {
  const { isDated = message.at !== undefined } = message;
  return { at: writtenAt(change, message), ...(isDated && { isDated }) };
}

export function settingOf(change: Change, speaker: string, message: Pick<Message, "at"> = {}): Setting {
  const { state, timeZone } = change;
  const mandate = mandateOf(state);
  const sizes = Object.entries(mandate.terms).flatMap(([name, term]) => {
    const size = isOptionTerm(term) ? undefined : (term.target ?? term.limit);
    // Rounded to one digit: a model may be shown the setting, and must learn no more than the order of size.
    return size === undefined ? [] : [[name, Number(size.toPrecision(1))] as const];
  });
  const pays = priceTermOf(mandate) === undefined ? undefined : isPayer(mandate) === (speaker === state.opened.role);
  return {
    speaker,
    table: state.table,
    now: writtenAt(change, message),
    timeZone,
    typical: Object.fromEntries(sizes),
    pays,
  };
}

/** Reads their message once, and records it with its reading. What is unsure is kept off the table, and asked about. */
export async function recordTheirs(
  change: Change,
  message: Message,
  readers: Readers,
  mayFollow: readonly Turn[] = [],
): Promise<{ readonly change: Change; readonly reading: Reading }> {
  const { state } = change;
  const speaker = otherRole(state.table.context, state.opened.role);
  const isStated = message.act !== undefined || message.offer !== undefined;
  const text = isStated && message.text.trim() === "" ? "" : checkedText(message.text);
  const read = await readOnce(
    text,
    { ...settingOf(change, speaker, message), stated: message.offer },
    message.reading,
    isStated ? { reader: readers.reader } : readers,
  );
  const heard = isStated
    ? withStatedMove(read.reading, message, priceBasisOf(state.table.context))
    : withoutClosingAlone(state, speaker, read.reading, message);
  const reading = fitted(state, heard);

  const { extras, act } = reading;
  const { turn: said, notes } = heardAs(state, text, reading, isStated);
  const { at: _, text: _text, sender, recipient, unread, ...rest } = message;
  const given = Object.entries(rest).filter(([name, value]) => GIVEN_FIELDS.includes(name) && value !== undefined);
  const turn: Turn = {
    ...(isStated ? said : withClosedTerms(change, said)),
    ...timeFieldsOf(change, message),
    ...(sender !== undefined && { sender }),
    ...(recipient !== undefined && { recipient }),
    ...(unread && unread.length > 0 && { unread }),
    ...(given.length > 0 && { given: Object.fromEntries(given) }),
  };
  const recorded = emit(change, { type: "turn", turn, notes, ...(mayFollow.length > 0 && { mayFollow }) });
  const isLate = state.table.end?.how === "agreed" && (extras.length > 0 || (act !== "say" && act !== "accept"));
  const lateWarning =
    "The deal had already closed, and this message seems to change it. The record keeps the agreed terms.";
  return { change: withWarning(withWarning(recorded, read.warning), isLate ? lateWarning : undefined), reading };
}

/** The turn that the record takes from a reading of their message, and the questions that it leaves. */
export function heardAs(
  state: Negotiation,
  text: string,
  reading: Reading,
  isStated = false,
): { readonly turn: Turn; readonly notes: ReadingNotes } {
  const speaker = otherRole(state.table.context, state.opened.role);
  const { doubts, spans, extras, act } = reading;
  // An offer whose total is open, or that adds a charge to a yes, is still an offer.
  const isUnsure = doubts.some(({ kind }) => kind !== "total" && (kind !== "extra" || act === "accept"));
  const { unclear: _, ...clear } = turnOfReading(speaker, text, reading);
  const said: Turn = isUnsure
    ? unsureTurn(speaker, text, reading)
    : { ...clear, ...(!isStated && clear.offer && { standsAlone: true }) };
  const asked = doubts.flatMap(({ kind, why }) => (kind === "total" ? [] : [why]));
  const notes = {
    spans: [...spans, ...extras.map((extra) => ({ ...extra, term: extra.label }))].map(({ term, start, end }) => ({
      term,
      start,
      end,
    })),
    questions: state.table.end ? [] : [...asked, ...departures(state, reading)],
  };
  return { turn: { ...said, reading }, notes };
}

async function readOnce(
  text: string,
  setting: Setting,
  form: ReadingForm | undefined,
  { reader, model }: Readers,
): Promise<{ reading: Reading; warning?: string }> {
  if (form) return (await import("../reading/outside.ts")).readFromOutside(text, setting, form, reader);
  if (model) return (await import("../models/reader.ts")).readWithModel(model, text, setting, reader);
  return { reading: reader(text, setting) };
}

/** It makes no move. Its lines are kept, so that a fee beside a doubtful price is not lost when the price is settled. */
function unsureTurn(speaker: string, text: string, { quotes, offer }: Reading): Turn {
  const kept = quotes?.map((quote) => ({
    ...quote,
    lines: quote.lines.map((line) => (line.id === PRICE_LINE && offer ? { ...line, isUnsure: true } : line)),
  }));
  return { speaker, text, act: "say", unclear: true, ...(kept && { quotes: kept }) };
}

/**
 * A yes that only an outside reader heard, or that came with something unread, is taken as an offer of those terms, so
 * that it needs the user's yes.
 */
function withoutClosingAlone(
  { table }: Negotiation,
  speaker: string,
  reading: Reading,
  { unread = [] }: Message,
): Reading {
  if ((!reading.isFromOutside && unread.length === 0) || reading.act !== "accept" || table.end) return reading;
  const { end, handshake } = applyTurn(table, turnOfReading(speaker, "", reading));
  return end && handshake ? { ...reading, act: "offer", offer: handshake.terms, accepted: undefined } : reading;
}

/** "Deal, net 60" after our "net 30" is a new offer, but they may think that it closed the deal. */
function departures({ table }: Negotiation, { act, offer, departs = [] }: Reading): string[] {
  const changed = Object.entries(offer ?? {}).filter(([name]) => departs.includes(name));
  if (act !== "offer" || changed.length === 0) return [];
  const terms = formatTerms(table.context, Object.fromEntries(changed));
  return [`They wrote as if agreeing, but named ${terms}, which is not what you offered. There is no deal yet.`];
}

/** The data is the move. The words can only add a question to it. */
function withStatedMove(reading: Reading, message: Message, basis: PriceBasis): Reading {
  const { offer, packages = [], expiresAt = reading.expiresAt } = message;
  if (message.act === "approve" || message.act === "decline") {
    throw new InputError(
      "invalid_act",
      `Only a user can ${message.act}. The other side may offer, accept, reject, withdraw, quit or say.`,
    );
  }
  const act = message.act ?? "offer";
  const stated: Terms = offer ?? {};
  const isSure = reading.doubts.every(({ kind }) => kind === "extra" || kind === "total");
  const differs =
    isSure && Object.entries(reading.offer ?? {}).some(([name, value]) => (stated[name] ?? value) !== value);
  // A figure that is one of the data's own values is accounted for, whatever the reader made of it.
  const values = [stated, ...packages].flatMap(Object.values);
  const isOwnValue = ({ id, amount, term }: QuoteLine): boolean =>
    id !== PRICE_LINE && term === undefined && values.includes(amount);
  const quotes = reading.quotes?.map((quote) => {
    const { lines, ...rest } = withoutLines(
      quote,
      (line) => (line.isUnsure === true || line.kind === "unplaced") && isOwnValue(line),
    );
    return { ...rest, lines: lines.map((line) => (line.id === PRICE_LINE ? { ...line, isUnsure: undefined } : line)) };
  });
  const mismatch = {
    kind: "readers-disagree",
    why: "Their words and their data give different terms.",
    start: 0,
    end: 0,
  } as const;
  const isOpen = gapDoubts(quotes ?? [], basis).length > 0;
  const doubts = reading.doubts.filter(({ kind }) => kind === "extra" || (kind === "total" && isOpen));
  return {
    ...reading,
    act,
    quotes,
    offer: act === "offer" ? (offer ?? reading.offer) : null,
    accepted: act === "accept" ? offer : undefined,
    about: undefined,
    departs: undefined,
    packages,
    tentative: message.tentative ?? reading.tentative,
    expiresAt,
    doubts: differs && packages.length === 0 ? [...doubts, mismatch] : doubts,
  };
}

/** A term that the mandate has no place for is asked about, and never put on the table. */
function fitted(state: Negotiation, reading: Reading): Reading {
  const mandate = mandateOf(state);
  const stated = [reading.offer, reading.accepted, ...reading.packages];
  const misfit = stated.find((terms) => terms && foreignTermsOf(mandate, terms).length > 0);
  if (!misfit) return reading;
  const why = `In their message, ${describeObstacle(mandate, state.table.context, misfit)}.`;
  return { ...reading, doubts: [...reading.doubts, { kind: "which-offer", why, start: 0, end: 0 }] };
}
