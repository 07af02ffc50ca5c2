import { InputError } from "../base/errors.ts";
import { listOf } from "../base/words.ts";
import { includesTerms, sameTerms } from "../deal/terms.ts";
import { missingTerms } from "../deal/worth.ts";
import { type Change, emit } from "../desk/change.ts";
import { circumstancesOf } from "../desk/circumstances.ts";
import { declinedTerms } from "../desk/consent.ts";
import { endForUser, expireOffers } from "../desk/endings.ts";
import { checkedText, type Message, recordTheirs } from "../desk/incoming.ts";
import { extrasOf } from "../desk/worksheet.ts";
import { turnOfReply } from "../policy/gate.ts";
import type { Reader } from "../reading/reader.ts";
import { findLatest, toArray } from "../record/chain.ts";
import { mandateOf, type Negotiation } from "../record/negotiation.ts";
import { dealOf, otherRole, standingOfferTo } from "../record/table.ts";
import { isByUser, isPrivate, partyOf, type Turn, userOf } from "../record/turn.ts";
import { withConsentAsked, withTimePassed } from "./submit.ts";

// How what did not pass through the guard gets into its record.

export async function hearTheirs(
  change: Change,
  message: Omit<Message, "reading"> & Pick<Turn, "about">,
  reader: Reader,
): Promise<Change> {
  const before = expireOffers(change);
  const { text = "", act, offer, about } = message;
  const isSilent = text.trim() === "" && act === undefined && offer === undefined;
  // A yes to some of the terms is no yes to the deal.
  const taken: Message =
    isSilent || (act === "accept" && about) ? { text, act: "say" } : { ...message, text, reading: undefined };
  const heard = (await recordTheirs(before, taken, { reader })).change;

  const question = before.state.table.handshake ? undefined : questionOfClose(heard.state);
  if (question === undefined) return withConsentAsked(heard);
  const speaker = otherRole(before.state.table.context, before.state.opened.role);
  const { quotes, reading } = heard.state.turns?.last ?? {};
  const turn: Turn = { speaker, text, act: "say", unclear: true, quotes, reading, at: change.now };
  return emit(before, { type: "turn", turn, notes: { spans: [], questions: [question] } });
}

/** They take a firm offer with no further check, so it must not have lost a term or gained a fee on the way. */
function questionOfClose(state: Negotiation): string | undefined {
  const deal = dealOf(state.table);
  if (!deal) return undefined;
  const missing = missingTerms(mandateOf(state), deal);
  if (missing.length > 0) return `Their yes leaves ${listOf(missing)} open.`;
  const extras = extrasOf(state).map(({ label }) => label);
  return extras.length > 0 ? `Their yes may come with what they added: ${listOf(extras)}.` : undefined;
}

/** Only the words are kept. They can stop the agent, but an approval comes from the consent card alone. */
export function hearUser(change: Change, text: string): Change {
  return add(change, { speaker: userOf(change.state.opened.role), text: checkedText(text) });
}

/** Records the turns of a request that the ledger has not seen. */
export async function follow(change: Change, turns: readonly Turn[], reader: Reader): Promise<Change> {
  const { id, role } = change.state.opened;
  const live = turns.filter((turn) => !turn.draft && (partyOf(turn) === role || !isPrivate(turn)));
  if (new Set([role, ...live.map(partyOf)]).size > 2) {
    throw new InputError("invalid_request", "The guard follows two parties. Give each counterpart an id of its own.");
  }
  const isHeard = (turn: Turn): boolean =>
    isByUser(turn) ? turn.text.trim() !== "" : turn.speaker !== role && !turn.expired;
  const known = toArray(change.state.turns).filter(isHeard);
  const given = [...live.entries()].filter(([, turn]) => isHeard(turn));
  if (known.some((turn, index) => !isSameMessage(turn, given[index]?.[1]))) {
    throw new InputError(
      "history_differs",
      `The turns differ from those recorded as ${id}. Give a new negotiation a new id.`,
    );
  }

  const from = (given[known.length - 1]?.[0] ?? -1) + 1;
  const hasSpoken = toArray(change.state.turns).some(({ speaker }) => speaker === role);
  let current = change;
  let answered = live.slice(0, from).findLast(isSpoken);
  for (const turn of live.slice(from)) {
    if (isByUser(turn)) current = heedUser(current, turn);
    else if (turn.speaker === role) current = hasSpoken ? current : addOwn(current, turn, reader);
    else if (turn.expired) current = lapse(current);
    else {
      if (answered && wentRound(current.state, answered)) current = addOwn(current, answered, reader);
      current = await hearTheirs(current, turn, reader);
    }
    if (isSpoken(turn)) answered = turn;
  }
  return withConsentAsked(withTimePassed(current));
}

function add(change: Change, turn: Turn): Change {
  return emit(change, { type: "turn", turn: { ...turn, at: change.now } });
}

function addOwn(change: Change, turn: Turn, reader: Reader): Change {
  return withConsentAsked(add(change, turnOfReply(circumstancesOf(change, reader, "agent"), turn).turn));
}

function isSpoken(turn: Turn): boolean {
  return !isPrivate(turn) && !turn.expired;
}

function isSameMessage(recorded: Turn, given: Turn | undefined): boolean {
  if (recorded.text.trim() !== given?.text.trim() || isByUser(recorded) !== isByUser(given)) return false;
  return !recorded.offer || !given.offer || sameTerms(recorded.offer, given.offer);
}

/** A request is believed when it holds the agent back, and never when it would let it go further. */
function heedUser(change: Change, { speaker, text, act, offer }: Turn): Change {
  const heard = text.trim() === "" ? change : hearUser(change, text);
  const { table, opened } = heard.state;
  if (table.end) return heard;
  if (act === "quit") return endForUser(heard);
  const terms = offer ?? table.handshake?.terms ?? standingOfferTo(table, opened.role)?.terms;
  if (act !== "decline" || !terms) return heard;
  const isKnown = declinedTerms(heard.state).some((declined) => sameTerms(declined, terms));
  return isKnown ? heard : add(heard, { speaker, text: "", act, offer: terms });
}

function lapse(change: Change): Change {
  const offer = standingOfferTo(change.state.table, change.state.opened.role);
  return offer ? add(change, { speaker: offer.by, text: "", act: "withdraw", expired: true }) : change;
}

/** Whether the other side is answering a move other than the last that the guard let through. */
function wentRound({ turns, opened }: Negotiation, turn: Turn): boolean {
  if (turn.speaker !== opened.role) return false;
  const last = findLatest(turns, (one) => one.speaker === opened.role && isSpoken(one));
  if (turn.act === undefined && turn.offer === undefined) return turn.text.trim() !== last?.text.trim();
  return (turn.act ?? "offer") !== last?.act || !includesTerms(last.offer ?? {}, turn.offer ?? {});
}
